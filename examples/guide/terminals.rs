//! An agent that asks permission and runs a command, and a client that lets `Host` run it.

use acp_sansio::host::Host;

use crate::setup::*;

const CARGO: &str = env!("CARGO");

struct Runner;

impl v1::Agent for Runner {
    async fn prompt(&self, _: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        let call = || ToolCallUpdate::new("call-1");
        turn.update(ToolCall::new("call-1", "cargo --version").kind(ToolKind::Execute)).await?;

        let mut status = ToolCallStatus::Failed;
        if turn.confirm(call()).await? {
            // However this block is left, dropping the handle releases the terminal.
            let terminal = turn.create_terminal(CARGO, ["--version"]).await?;
            turn.update(call().status(ToolCallStatus::InProgress).content([terminal.content()]))
                .await?;
            let exit = turn.until_cancelled(terminal.wait_for_exit()).await.transpose()?;
            if exit.is_some_and(|exit| exit.exit_code == Some(0)) {
                status = ToolCallStatus::Completed;
            }
            turn.say(terminal.output().await?.output).await?;
        }
        turn.update(call().status(status)).await?;
        Ok(StopReason::EndTurn.into())
    }
}

struct Trusting;

impl v1::Client for Trusting {
    async fn request_permission(
        &self,
        request: RequestPermissionRequest,
        _: ClientSession,
    ) -> Handled<RequestPermissionResponse> {
        Ok(request.select(PermissionOptionKind::AllowOnce))
    }
}

pub(crate) async fn run() -> Result<()> {
    // An agent need not ask before it makes a terminal, so the host has a check of its own.
    let host = Host::new().approve_commands(|proposal| {
        proposal.request.command == CARGO && proposal.request.args == ["--version"]
    });
    talk(v1::agent(info(), Runner), v1::client(info(), Trusting).host(host), async |agent| {
        let session = agent.start_session(std::env::current_dir()?).await?;
        assert!(session.ask("Which version?").await?.text.starts_with("cargo 1."));
        Ok(())
    })
    .await
}
