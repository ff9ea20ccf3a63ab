//! An agent's handle on a terminal that the client runs.

use std::sync::Arc;

use super::schema::*;
use super::{AgentSession, ClientHandle};
use crate::Result;
use crate::protocol::CallEnd;

/// A terminal that the client runs. It is released, which ends its command, when the last clone is
/// dropped. To keep its output on show, put [`content`](Self::content) in a tool call first.
#[derive(Debug, Clone)]
pub struct TerminalHandle(Arc<Live>);

#[derive(Debug)]
struct Live {
    session: AgentSession,
    id: TerminalId,
    released: std::sync::atomic::AtomicBool,
}

impl Live {
    /// The request that releases it, the first time.
    fn release(&self) -> Option<ReleaseTerminalRequest> {
        let released = self.released.swap(true, std::sync::atomic::Ordering::Relaxed);
        (!released).then(|| ReleaseTerminalRequest::new(self.session.id(), &self.id))
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        if let Some(release) = self.release() {
            let terminal = CallEnd::Terminal(release.session_id, release.terminal_id);
            self.session.peer().change(|connection| connection.discard(&terminal));
        }
    }
}

impl TerminalHandle {
    /// Starts the command that `request` describes. If the future is dropped, the terminal is
    /// released as soon as the client names it.
    pub async fn create(peer: &ClientHandle, request: CreateTerminalRequest) -> Result<Self> {
        let id = peer.call(&request).await?.terminal_id;
        let session = peer.session(request.session_id);
        Ok(Self(Arc::new(Live { session, id, released: false.into() })))
    }

    /// The id that the client gave it.
    pub fn id(&self) -> &TerminalId {
        &self.0.id
    }

    /// Tool call content that shows its output live.
    pub fn content(&self) -> ToolCallContent {
        Terminal::new(self.id()).into()
    }

    /// All the output that the client has kept so far.
    pub async fn output(&self) -> Result<TerminalOutputResponse> {
        let Live { session, id, .. } = &*self.0;
        session.peer().call(&TerminalOutputRequest::new(session.id(), id)).await
    }

    /// Waits for the command to end.
    pub async fn wait_for_exit(&self) -> Result<WaitForTerminalExitResponse> {
        let Live { session, id, .. } = &*self.0;
        session.peer().call(&WaitForTerminalExitRequest::new(session.id(), id)).await
    }

    /// Ends the command. Its output can still be read.
    pub async fn kill(&self) -> Result<()> {
        let Live { session, id, .. } = &*self.0;
        session.peer().call(&KillTerminalRequest::new(session.id(), id)).await.map(drop)
    }

    /// Releases it now, for every clone, and waits until the client has done so.
    pub async fn release(self) -> Result<()> {
        match self.0.release() {
            Some(release) => self.0.session.peer().call_at_once(&release).await.map(drop),
            None => Ok(()),
        }
    }
}
