//! What the builders and handles can do with the unstable schema, in every version.

use std::path::Path;

use super::{Builder, HandlerRole, Peer, Session, SessionBuilder};
use crate::protocol::{AgentRole, ClientRole, NewSession, Opening, Request, Types, Version};
use crate::schema::{
    AbsolutePath, ArchiveSessionRequest, ProxySuccessorRequest, SessionConfigId, SessionId,
    UnarchiveSessionRequest,
};
use crate::wire::RpcError;
use crate::wire::json::deserialize;
use crate::{Error, Result};

/// The unstable types that every [`Version`] has under the same names. The generator implements it.
#[expect(missing_docs, reason = "each type is described under its own name")]
pub trait UnstableTypes: Version {
    type ForkSessionRequest: Opening<Version = Self, Makes = NewSession>;
    type SessionStatusRequest: Request + Send + Sync;

    #[doc(hidden)]
    fn fork_session(source: &SessionId, cwd: AbsolutePath) -> Self::ForkSessionRequest;
    #[doc(hidden)]
    fn session_status(session: &SessionId) -> Self::SessionStatusRequest;
    #[doc(hidden)]
    fn as_fork(
        response: &Self::AgentResponse,
    ) -> Option<&<Self::ForkSessionRequest as Request>::Response>;
}

impl<R: HandlerRole, H, L> Builder<R, H, L> {
    /// Makes unstable methods, fields and variants typed, as
    /// [`Config::unstable`](crate::Config::unstable) does. Every unstable step does this too, so it
    /// is for a side that only calls.
    pub fn unstable(mut self) -> Self {
        let config = self.setup().connection.config();
        self.config(config.unstable(true))
    }
}

impl<Q: Opening, Makes> SessionBuilder<Q, Makes> {
    /// Starts the session with a config option set, if it fits. Unstable.
    pub fn option(
        self,
        option: impl Into<SessionConfigId>,
        value: impl Into<<Q::Version as Types>::SessionConfigValue>,
    ) -> Self {
        self.with(|request| request.add_option(option.into(), value.into()))
    }
}

/// What a client can do with a session once the unstable schema is switched on.
impl<V: UnstableTypes> Session<ClientRole<V>> {
    /// Makes a new session, working in `cwd`, from a copy of this one's history. Await the builder,
    /// or take its `with_updates` to see what the agent replays.
    pub fn fork(&self, cwd: impl AsRef<Path>) -> SessionBuilder<V::ForkSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| V::fork_session(self.id(), cwd))
    }

    /// The response that made the session, if this handle comes from [`fork`](Self::fork).
    pub fn forked(&self) -> Option<&<V::ForkSessionRequest as Request>::Response> {
        V::as_fork(self.created.as_deref()?)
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
    pub async fn status(&self) -> Result<<V::SessionStatusRequest as Request>::Response> {
        self.peer().call(&V::session_status(self.id())).await
    }
}

impl<V: Version> Peer<AgentRole<V>> {
    /// Initializes a proxy's successor. A handler could not: its sends wait for the very handshake
    /// that it would be holding up.
    pub(crate) async fn initialize_successor(
        &self,
        request: &V::InitializeRequest,
    ) -> Result<V::InitializeResponse, RpcError> {
        let params = serde_json::to_value(request).map_err(RpcError::internal)?;
        let wrapped = ProxySuccessorRequest::new(V::InitializeRequest::METHOD).params(params);
        let result = self.call_at_once(&wrapped).await.map_err(|error| match error {
            Error::Peer(error) => error,
            error => error.into(),
        })?;
        let is_ours = result.0["protocolVersion"] == V::NUMBER.0;
        deserialize(result.0).ok().filter(|_| is_ours).ok_or_else(|| {
            RpcError::internal(format_args!("The successor does not speak version {}", V::NUMBER))
        })
    }
}
