//! What a client can do with a session once the unstable schema is switched on.

use std::path::Path;

use super::schema::*;
use super::{AgentResponse, ClientSession, SessionBuilder};
use crate::Result;

impl ClientSession {
    /// Makes a new session, working in `cwd`, from a copy of this one's history. Await the builder,
    /// or take its `with_updates` to see what the agent replays.
    pub fn fork(&self, cwd: impl AsRef<Path>) -> SessionBuilder<ForkSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| {
            ForkSessionRequest::new(self.id(), cwd)
        })
    }

    /// The response that made the session, if this handle comes from [`fork`](Self::fork).
    pub fn forked(&self) -> Option<&ForkSessionResponse> {
        match self.created.as_deref()? {
            AgentResponse::ForkSession(response) => Some(response),
            _ => None,
        }
    }

    /// Closes the session if it is active, which ends its streams, and hides it from the list.
    pub async fn archive(&self) -> Result<()> {
        self.peer().call(&ArchiveSessionRequest::new(self.id())).await.map(drop)
    }

    /// Puts the session back on the list, without making it active.
    pub async fn unarchive(&self) -> Result<()> {
        self.peer().call(&UnarchiveSessionRequest::new(self.id())).await.map(drop)
    }

    /// Asks whether the session is open on any connection. Any status but `Open` means saved.
    pub async fn status(&self) -> Result<SessionStatusResponse> {
        self.peer().call(&SessionStatusRequest::new(self.id())).await
    }
}

impl SessionBuilder<ForkSessionRequest> {
    /// Copies the history only up to a cursor that allows a fork.
    pub fn at(self, cursor: impl Into<CursorId>) -> Self {
        self.with(|request| request.cursor_id = Some(cursor.into()))
    }
}
