//! An agent that wants the user to sign in, and a client that does so when it is told to.

use std::cell::Cell;

use crate::setup::*;

#[derive(Default)]
struct Guarded {
    signed_in: Cell<bool>,
}

impl v1::Agent for Guarded {
    async fn prompt(&self, request: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        if !self.signed_in.get() {
            return Err(RpcError::auth_required());
        }
        Echo.prompt(request, turn).await
    }
}

impl v1::Authenticate for Guarded {
    // Only a method that was advertised gets here.
    async fn authenticate(
        &self,
        _: AuthenticateRequest,
        _: ClientHandle,
    ) -> Handled<AuthenticateResponse> {
        self.signed_in.set(true);
        Ok(AuthenticateResponse::new())
    }
}

impl v1::Logout for Guarded {
    async fn logout(&self, _: LogoutRequest, _: ClientHandle) -> Handled<LogoutResponse> {
        self.signed_in.set(false);
        Ok(LogoutResponse::new())
    }
}

pub(crate) async fn run() -> Result<()> {
    let methods = [AuthMethodAgent::new("keychain", "Use the saved key")];
    let agent = v1::agent(info(), Guarded::default()).authenticate(methods).logout();
    talk(agent, v1::client(info(), ()), async |agent| {
        let session = agent.start_session("/home").await?;
        assert!(session.ask("Hello").await.is_err_and(|error| error.is_auth_required()));

        let offered = agent.agent().await?.auth_methods;
        agent.authenticate(AuthenticateRequest::new(offered[0].id())).await?;
        assert_eq!(session.ask("Hello").await?.text, "Hello");

        agent.logout(LogoutRequest::new()).await?;
        assert!(session.ask("Hello").await.is_err_and(|error| error.is_auth_required()));
        Ok(())
    })
    .await
}
