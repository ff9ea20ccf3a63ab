//! An agent's builder and handles, in every version.

use super::dispatcher::drive_alone;
use super::{Builder, Peer, Routes, Session};
use crate::protocol::{AgentRole, Capability, Config, Version};
use crate::schema::{
    ElicitationId, ElicitationRequestScope, ElicitationScope, ElicitationSessionScope,
    ElicitationUrlMode, PermissionOption, PermissionOptionKind, SessionId,
};
use crate::transport::Transport;
use crate::wire::RpcError;
use crate::{Breach, Error, Result, Rule};

impl<V: Version, H, L: Routes<AgentRole<V>, H>> Builder<AgentRole<V>, H, L> {
    /// Serves one client until the connection ends. It is `Ok` if either side simply hung up, and
    /// nothing was [lost](crate::Loss).
    pub fn serve<T: Transport>(
        self,
        transport: T,
    ) -> impl Future<Output = Result<()>> + use<V, H, L, T> {
        self.connect(transport).1
    }

    /// As [`serve`](Self::serve), with a handle for sending from outside the handlers. Nothing
    /// happens unless the future is polled.
    pub fn connect<T: Transport>(
        self,
        mut transport: T,
    ) -> (Peer<AgentRole<V>>, impl Future<Output = Result<()>> + use<V, H, L, T>) {
        let (finally, handlers, handshake) = self.start();
        finally.0.with(|state| {
            state.handshake = Some(handshake.into());
            state.connection.set_id_seed(transport.id_seed());
        });
        (Peer::new(&finally.0), drive_alone(finally, handlers, transport))
    }
}

impl<V: Version, H, L> Builder<AgentRole<V>, H, L> {
    /// Changes the answer to `initialize` in any way, as to add `_meta`.
    pub fn advertise(mut self, change: impl FnOnce(&mut V::InitializeResponse)) -> Self {
        change(&mut self.setup().handshake);
        self
    }

    /// Offers signing in by running this program again in a terminal, to clients that can.
    pub fn terminal_auth_method(self, method: V::AuthMethodTerminal) -> Self {
        self.advertise(|response| V::add_terminal_sign_in(response, method))
    }
}

/// Fits what the builder was told to this client, and then lets the handler `fit` it further.
pub(crate) fn answer_initialize<V: Version>(
    request: &V::InitializeRequest,
    (mut response, config): (V::InitializeResponse, Config),
    fit: impl FnOnce(&mut V::InitializeResponse) -> Result<(), RpcError>,
) -> Result<V::InitializeResponse, RpcError> {
    // The core would leave them out too, but with a diagnostic, and nothing is amiss here.
    if !config.assumes(Capability::TerminalAuth) {
        V::fit_sign_in_methods(&mut response, request);
    }
    fit(&mut response).map(|()| response)
}

/// What an agent can do through its handle on the client.
impl<V: Version> Peer<AgentRole<V>> {
    /// What the client sent in `initialize`. This waits only if the handshake is not over, which
    /// it is in every handler.
    pub async fn client(&self) -> Result<V::InitializeRequest> {
        self.agreed(|connection| connection.client().cloned()).await
    }

    /// An id that no other session has, on this connection or any other, in this run or another.
    pub fn fresh_session_id(&self) -> SessionId {
        self.shared.with(|state| state.connection.fresh_session_id())
    }

    /// Asks the user to fill in a form, on behalf of the request being served.
    pub async fn elicit_form(
        &self,
        message: impl Into<String>,
        form: V::ElicitationSchema,
    ) -> Result<V::CreateElicitationResponse> {
        let request = V::form_elicitation(message.into(), form, self.request_scope()?);
        self.call(&request).await
    }

    /// Asks the user to open a URL, on behalf of the request being served. Accepting is only
    /// consent; send `complete_elicitation` with `id` when the visit has done its job.
    pub async fn elicit_url(
        &self,
        message: impl Into<String>,
        id: impl Into<ElicitationId>,
        url: impl Into<String>,
    ) -> Result<V::CreateElicitationResponse> {
        let request = V::url_elicitation(
            message.into(),
            ElicitationUrlMode::new(id, url, self.request_scope()?),
        );
        self.call(&request).await
    }

    pub(crate) fn answer_initialize(
        &self,
        request: &V::InitializeRequest,
        fit: impl FnOnce(&mut V::InitializeResponse) -> Result<(), RpcError>,
    ) -> Result<V::InitializeResponse, RpcError> {
        let offer = self.shared.with(|it| Some((*it.handshake.clone()?, it.connection.config())));
        answer_initialize::<V>(request, offer.ok_or_else(RpcError::method_not_found)?, fit)
    }

    fn request_scope(&self) -> Result<ElicitationScope> {
        let detail = "this handle was not given to a request's handler; elicit through a session";
        let unscoped =
            || Error::Refused(Breach::new(Rule::ElicitationScope, "elicitation/create", detail));
        self.request_id()
            .map(|id| ElicitationRequestScope::new(id.clone()).into())
            .ok_or_else(unscoped)
    }
}

/// What an agent can do through its handle on a session.
impl<V: Version> Session<AgentRole<V>> {
    /// Sends an update. A loop of these need not wait on anything else for a cancel to get in. It is
    /// cancel-safe: a future that is dropped before it is ready has sent nothing.
    pub async fn update(&self, update: impl Into<V::SessionUpdate>) -> Result<()> {
        self.update_ref(&update.into()).await
    }

    /// As [`update`](Self::update), for one that you keep.
    #[inline]
    pub fn update_ref(&self, update: &V::SessionUpdate) -> impl Future<Output = Result<()>> {
        self.peer().stream(|connection| connection.update_for(self.reply_id(), self.id(), update))
    }

    /// Sends an update right after the request being served has succeeded, and not at all if it
    /// fails. With no such request it is sent now.
    pub async fn update_after_response(&self, update: impl Into<V::SessionUpdate>) -> Result<()> {
        let update = update.into();
        match self.reply_id() {
            Some(reply) => {
                self.peer().stream(|it| it.update_after_id(reply, self.id(), update.clone())).await
            }
            None => self.update_ref(&update).await,
        }
    }

    /// Asks the user about a tool call, and gives the option chosen. It is `None` if the turn is
    /// cancelled, at once and whatever the client does.
    pub async fn request_permission(
        &self,
        tool_call: V::ToolCallUpdate,
        options: impl IntoIterator<Item = PermissionOption>,
    ) -> Result<Option<PermissionOption>> {
        let request = V::ask_permission(self.id(), tool_call, options.into_iter().collect());
        self.choose(request).await
    }

    /// As [`request_permission`](Self::request_permission), with a request of your own making.
    pub async fn choose(
        &self,
        request: V::RequestPermissionRequest,
    ) -> Result<Option<PermissionOption>> {
        let response = self.peer().call(&request).await?;
        Ok(V::chosen(request, response))
    }

    /// Asks the user to allow or reject a tool call this once, and tells whether it was allowed.
    pub async fn confirm(&self, tool_call: V::ToolCallUpdate) -> Result<bool> {
        let options = [
            PermissionOption::new("allow", "Allow", PermissionOptionKind::AllowOnce),
            PermissionOption::new("reject", "Reject", PermissionOptionKind::RejectOnce),
        ];
        let choice = self.request_permission(tool_call, options).await?;
        Ok(choice.is_some_and(|option| option.kind == PermissionOptionKind::AllowOnce))
    }

    /// Asks the user to fill in a form. Never ask for a secret this way.
    pub async fn elicit_form(
        &self,
        message: impl Into<String>,
        form: V::ElicitationSchema,
    ) -> Result<V::CreateElicitationResponse> {
        let request = V::form_elicitation(
            message.into(),
            form,
            ElicitationSessionScope::new(self.id()).into(),
        );
        self.peer().call(&request).await
    }

    /// Asks the user to open a URL. Accepting is only consent; send `complete_elicitation` with
    /// `id` when the visit has done its job.
    pub async fn elicit_url(
        &self,
        message: impl Into<String>,
        id: impl Into<ElicitationId>,
        url: impl Into<String>,
    ) -> Result<V::CreateElicitationResponse> {
        let mode = ElicitationUrlMode::new(id, url, ElicitationSessionScope::new(self.id()));
        let request = V::url_elicitation(message.into(), mode);
        self.peer().call(&request).await
    }
}
