//! Building the request that opens a session.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::pin::Pin;

use super::client::{SessionUpdates, updates_only};
use super::shared::DriverState;
use super::{Peer, Session};
use crate::Result;
use crate::jsonrpc::Urgency;
use crate::protocol::{ClientRole, NewSession, Opening, Outgoing, Standard, StoredSession, Types};
use crate::schema::{AbsolutePath, SystemPromptMode};

type Sending<T> = Pin<Box<dyn Future<Output = Result<T>> + Send>>;

/// The request `Q` that makes, loads or resumes a session. Awaiting it sends it, and gives the new
/// session, or the response for a stored one.
///
/// A path that is not absolute, or anything that the agent did not advertise, fails there.
#[must_use = "nothing is sent until this is awaited"]
pub struct SessionBuilder<Q: Opening, Makes = <Q as Opening>::Makes> {
    peer: Peer<ClientRole<Q::Version>>,
    request: Result<Q>,
    makes: PhantomData<fn() -> Makes>,
}

impl<Q: Opening, Makes> SessionBuilder<Q, Makes> {
    pub(crate) fn new(
        peer: &Peer<ClientRole<Q::Version>>,
        cwd: &Path,
        make: impl FnOnce(AbsolutePath) -> Q,
    ) -> Self {
        Self {
            peer: peer.clone(),
            request: AbsolutePath::new(cwd).map(make).map_err(Into::into),
            makes: PhantomData,
        }
    }

    /// Changes the request in any way, as to add `_meta`.
    pub fn with(mut self, change: impl FnOnce(&mut Q)) -> Self {
        self.request.iter_mut().next().map(change);
        self
    }

    /// Adds a directory that the session may work in, which has to be absolute.
    pub fn directory(self, path: impl AsRef<Path>) -> Self {
        match AbsolutePath::new(path) {
            Ok(path) => self.with(|request| request.add_directory(path)),
            Err(error) => Self { request: Err(error.into()), ..self },
        }
    }

    /// Adds an MCP server for the agent to connect to.
    pub fn mcp_server(self, server: impl Into<<Q::Version as Types>::McpServer>) -> Self {
        self.with(|request| request.add_server(server.into()))
    }

    /// Adds instructions to the agent's own, or with [`SystemPromptMode::Override`] replaces them.
    /// Repeat this on a load or resume.
    pub fn system_prompt(self, mode: SystemPromptMode, text: impl Into<String>) -> Self {
        self.with(|request| request.set_system_prompt(mode, text.into()))
    }
}

impl<Q: Opening> SessionBuilder<Q, NewSession> {
    /// Makes the session together with a stream that has all of its updates, even those that the
    /// agent sent before it answered. If those were past a limit, the stream ends with it.
    pub async fn with_updates(
        self,
    ) -> Result<(Session<ClientRole<Q::Version>>, SessionUpdates<Q::Version>)> {
        Session::create(self.peer, self.request?, true).await
    }
}

impl<Q: Opening> SessionBuilder<Q, StoredSession> {
    /// Sends the request, and gives `on_update` each of the session's updates up to the response. A
    /// slow one slows the agent, so a replay of any length takes little memory.
    pub async fn each_update(
        self,
        on_update: impl FnMut(<Q::Version as Types>::SessionUpdate),
    ) -> Result<Q::Response> {
        let request = self.request?;
        let Some(id) = request.standard().and_then(Standard::session) else {
            return self.peer.call(&request).await;
        };
        let start = |state: &mut DriverState<_>| {
            state.start_call(&Outgoing::request(&request).urgency(Urgency::Now))
        };
        self.peer.into_session(id).call_visiting(start, updates_only(on_update)).await
    }
}

impl<Q: Opening> IntoFuture for SessionBuilder<Q, NewSession> {
    type Output = Result<Session<ClientRole<Q::Version>>>;
    type IntoFuture = Sending<Session<ClientRole<Q::Version>>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { Ok(Session::create(self.peer, self.request?, false).await?.0) })
    }
}

impl<Q: Opening> IntoFuture for SessionBuilder<Q, StoredSession> {
    type Output = Result<Q::Response>;
    type IntoFuture = Sending<Q::Response>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.peer.call(&self.request?).await })
    }
}

impl<Q: Opening + fmt::Debug, Makes> fmt::Debug for SessionBuilder<Q, Makes> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionBuilder").field("request", &self.request).finish_non_exhaustive()
    }
}
