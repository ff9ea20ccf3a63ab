//! An agent that serves whichever version its client asks for. It says each prompt back, with the
//! user's permission.

use std::process::ExitCode;

use acp_sansio::v1::schema as old;
use acp_sansio::v2::schema as new;
use acp_sansio::{RpcError, blocking, negotiate, v1, v2};

struct Parrot;

impl v1::Agent for Parrot {
    async fn prompt(
        &self,
        request: old::PromptRequest,
        session: v1::AgentSession,
    ) -> Result<old::PromptResponse, RpcError> {
        let call = old::ToolCallUpdate::new("repeat").title("Repeat it in version 1");
        if !session.confirm(call).await? {
            return Ok(old::StopReason::Refusal.into());
        }
        for block in request.prompt {
            session.say(block).await?;
        }
        Ok(old::StopReason::EndTurn.into())
    }
}

impl v2::Agent for Parrot {
    async fn prompt(
        &self,
        request: new::PromptRequest,
        session: v2::AgentSession,
    ) -> Result<new::IdleStateUpdate, RpcError> {
        let allow = new::PermissionOption::new("yes", "Yes", new::PermissionOptionKind::AllowOnce);
        let reject = new::PermissionOption::new("no", "No", new::PermissionOptionKind::RejectOnce);
        let question = new::RequestPermissionRequest::new(
            session.id(),
            "Repeat it in version 2",
            [allow.clone(), reject],
        );
        if session.requires_action(session.choose(question)).await? != Some(allow) {
            return Ok(new::StopReason::Refusal.into());
        }
        for block in request.prompt {
            session.say(block).await?;
        }
        Ok(new::StopReason::EndTurn.into())
    }
}

fn main() -> ExitCode {
    let info = new::Implementation::new("parrot", env!("CARGO_PKG_VERSION"));
    let (old, new) = (v1::agent(info.clone(), Parrot), v2::agent(info, Parrot));
    match blocking::block_on(async { negotiate::serve(old, new, blocking::stdio()?).await }) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("parrot: {error}");
            ExitCode::FAILURE
        }
    }
}
