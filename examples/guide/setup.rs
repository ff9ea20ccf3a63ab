//! What the topics share.

pub(crate) use acp_sansio::v1::{self, schema::*};
pub(crate) use acp_sansio::v1::{AgentHandle, AgentSession, ClientHandle, ClientSession};
pub(crate) use acp_sansio::{Result, RpcError};

use acp_sansio::handlers::{Builder, Routes};

/// What a handler returns.
pub(crate) type Handled<T> = Result<T, RpcError>;

pub(crate) fn info() -> Implementation {
    Implementation::new("guide", "1.0")
}

/// An agent that says each prompt back.
pub(crate) struct Echo;

impl v1::Agent for Echo {
    async fn prompt(&self, request: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        turn.say(request.text()).await?;
        Ok(StopReason::EndTurn.into())
    }
}

/// Joins an agent and a client in memory, and runs `main` on the client's side.
pub(crate) async fn talk<A, C>(
    agent: Builder<v1::AgentRole, A, impl Routes<v1::AgentRole, A>>,
    client: Builder<v1::ClientRole, C, impl Routes<v1::ClientRole, C>>,
    main: impl AsyncFnOnce(AgentHandle) -> Result<()>,
) -> Result<()> {
    let (near, far) = acp_sansio::memory::pair();
    let client = client.run(near, |agent| main(agent));
    let (ran, served) = futures_lite::future::zip(client, agent.serve(far)).await;
    ran.and(served)
}
