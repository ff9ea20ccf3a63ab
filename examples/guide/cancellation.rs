//! Stopping a turn that waits for a model, and tidying up after it.

use acp_sansio::v1::SessionEvent;

use crate::setup::*;

struct Slow;

impl v1::Agent for Slow {
    async fn prompt(&self, _: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        turn.say("Thinking").await?;
        let model = std::future::pending::<String>();
        match turn.until_cancelled(model).await {
            Some(reply) => turn.say(reply).await?,
            // The turn is open until this returns, so it can still report.
            None => turn.say("Stopped").await?,
        }
        // After a cancel the client gets `cancelled` in place of this.
        Ok(StopReason::EndTurn.into())
    }
}

pub(crate) async fn run() -> Result<()> {
    talk(v1::agent(info(), Slow), v1::client(info(), ()), async |agent| {
        let (session, mut updates) = agent.start_session("/home").with_updates().await?;
        let turn = session.prompt("Think hard");

        let mut said = String::new();
        while let Some(SessionEvent::Update(update)) = updates.next().await.transpose()? {
            said.extend(update.agent_text());
            if said == "Thinking" {
                session.cancel()?;
            }
        }
        assert_eq!(said, "ThinkingStopped");
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        Ok(())
    })
    .await
}
