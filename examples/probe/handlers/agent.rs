//! The agent: one handler.

use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession};
use acp_sansio::{Result, RpcError};
use futures_util::stream::{self, StreamExt, TryStreamExt};

use crate::work::{Work, choice, prompt_capabilities};

pub(super) async fn run(info: Implementation, transport: impl Transport) -> Result<()> {
    let agent = v1::agent(info, Agent)
        .advertise(|hello| hello.agent_capabilities.prompt_capabilities = prompt_capabilities());
    agent.serve(transport).await
}

struct Agent;

impl v1::Agent for Agent {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        match Work::of(&request)? {
            Work::Replay { passes, updates } => {
                for update in (0..passes).flat_map(|_| &updates) {
                    if session.is_cancelled() {
                        break;
                    }
                    session.update_ref(update).await?;
                }
            }
            Work::Read { count, width, request } => {
                let reads = stream::iter(0..count).map(|_| session.peer().call(&request));
                let add = async |sum, file: ReadTextFileResponse| Ok(sum + file.content.len());
                let bytes = reads.buffer_unordered(width).try_fold(0, add).await?;
                session.say(bytes.to_string()).await?;
            }
            Work::Ask(request) => {
                session.say(choice(&session.peer().call(&*request).await?)).await?;
            }
            Work::Wait => {
                session.say("waiting").await?;
                session.cancelled().await;
            }
            Work::Echo => {
                for block in request.prompt {
                    session.say(block).await?;
                }
            }
        }
        Ok(StopReason::EndTurn.into())
    }
}
