//! An agent on tokio that repeats each prompt word by word, until it is cancelled.

use acp_sansio::RpcError;
use acp_sansio::v1::{self, AgentSession, schema::*};
use tokio::time::{Duration, sleep};

struct Echo;

impl v1::Agent for Echo {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        for word in request.text().split_inclusive(' ') {
            session.say(word).await?;
            let pause = sleep(Duration::from_millis(100));
            if session.until_cancelled(pause).await.is_none() {
                return Ok(StopReason::Cancelled.into());
            }
        }
        Ok(StopReason::EndTurn.into())
    }
}

#[tokio::main]
async fn main() -> acp_sansio::Result<()> {
    let agent = v1::agent(Implementation::new("echo", "1.0"), Echo);
    agent.serve(acp_sansio::tokio::stdio()?).await
}
