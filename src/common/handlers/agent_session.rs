//! What an agent can do through its handles.

use super::schema::*;
use super::{AgentSession, ClientHandle};
use crate::{Breach, Error, Result, Rule};

impl ClientHandle {
    /// What the client sent in `initialize`. This waits only if the handshake is not over, which
    /// it is in every handler.
    pub async fn client(&self) -> Result<InitializeRequest> {
        self.agreed(|connection| connection.client().cloned()).await
    }

    /// An id of the form `session-N` that no session of this connection has or will be given. It
    /// is not unique beyond the connection, so an agent that stores sessions makes its own.
    pub fn fresh_session_id(&self) -> SessionId {
        self.next_session_id()
    }

    /// Asks the user to fill in a form, on behalf of the request being served.
    pub async fn elicit_form(
        &self,
        message: impl Into<String>,
        form: ElicitationSchema,
    ) -> Result<CreateElicitationResponse> {
        self.elicit(message.into(), ElicitationFormMode::new(form, self.scope()?).into()).await
    }

    /// Asks the user to open a URL, on behalf of the request being served. Accepting is only
    /// consent; send `complete_elicitation` with `id` when the visit has done its job.
    pub async fn elicit_url(
        &self,
        message: impl Into<String>,
        id: impl Into<ElicitationId>,
        url: impl Into<String>,
    ) -> Result<CreateElicitationResponse> {
        self.elicit(message.into(), ElicitationUrlMode::new(id, url, self.scope()?).into()).await
    }

    fn scope(&self) -> Result<ElicitationRequestScope> {
        let detail = "this handle was not given to a request's handler; elicit through a session";
        let unscoped =
            || Error::Refused(Breach::new(Rule::ElicitationScope, "elicitation/create", detail));
        self.request_id().cloned().map(ElicitationRequestScope::new).ok_or_else(unscoped)
    }

    async fn elicit(
        &self,
        message: String,
        mode: ElicitationMode,
    ) -> Result<CreateElicitationResponse> {
        self.create_elicitation(CreateElicitationRequest::new(message, mode)).await
    }
}

impl AgentSession {
    /// Sends an update. A loop of these need not wait on anything else for a cancel to get in.
    pub async fn update(&self, update: impl Into<SessionUpdate>) -> Result<()> {
        self.update_ref(&update.into()).await
    }

    /// Sends an update right after the request being served has succeeded, and not at all if it
    /// fails. With no such request it is sent now.
    pub async fn update_after_response(&self, update: impl Into<SessionUpdate>) -> Result<()> {
        let update = update.into();
        match self.reply_id() {
            Some(reply) => {
                self.peer()
                    .stream(|it| it.core.send_update_after(reply, self.id(), update.clone()))
                    .await
            }
            None => self.update_ref(&update).await,
        }
    }

    /// Asks the user about a tool call, and gives the option chosen. It is `None` if the turn is
    /// cancelled, at once and whatever the client does.
    pub async fn request_permission(
        &self,
        tool_call: ToolCallUpdate,
        options: impl IntoIterator<Item = PermissionOption>,
    ) -> Result<Option<PermissionOption>> {
        self.choose(super::super::agent_session::ask_about(self.id(), tool_call, options)).await
    }

    /// As [`request_permission`](Self::request_permission), with a request of your own making.
    pub async fn choose(
        &self,
        request: RequestPermissionRequest,
    ) -> Result<Option<PermissionOption>> {
        Ok(match self.peer().call(&request).await?.outcome {
            RequestPermissionOutcome::Selected(choice) => {
                request.options.into_iter().find(|option| option.option_id == choice.option_id)
            }
            _ => None,
        })
    }

    /// Asks the user to allow or reject a tool call this once, and tells whether it was allowed.
    pub async fn confirm(&self, tool_call: ToolCallUpdate) -> Result<bool> {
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
        form: ElicitationSchema,
    ) -> Result<CreateElicitationResponse> {
        let scope = ElicitationSessionScope::new(self.id());
        self.peer().elicit(message.into(), ElicitationFormMode::new(form, scope).into()).await
    }

    /// Asks the user to open a URL. Accepting is only consent; send `complete_elicitation` with
    /// `id` when the visit has done its job.
    pub async fn elicit_url(
        &self,
        message: impl Into<String>,
        id: impl Into<ElicitationId>,
        url: impl Into<String>,
    ) -> Result<CreateElicitationResponse> {
        let scope = ElicitationSessionScope::new(self.id());
        self.peer().elicit(message.into(), ElicitationUrlMode::new(id, url, scope).into()).await
    }
}
