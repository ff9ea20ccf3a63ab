//! Both roles in version 2, where an agent reads no file through its client.

use std::cell::RefCell;
use std::env;
use std::time::Instant;

use acp_sansio::transport::Transport;
use acp_sansio::v2::schema::*;
use acp_sansio::v2::{self, AgentSession, ClientSession};
use acp_sansio::{Result, RpcError};

use crate::Failure;
use crate::arguments::Job;
use crate::editor::Editor;
use crate::work::replay;

pub(super) async fn agent(info: Implementation, transport: impl Transport) -> Result<()> {
    v2::agent(info, Agent).images().embedded_context().serve(transport).await
}

struct Agent;

impl v2::Agent for Agent {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<IdleStateUpdate, RpcError> {
        let text = request.prompt.iter().find_map(ContentBlock::as_text).unwrap_or_default();
        if let Some((passes, updates)) = replay(text)? {
            for update in (0..passes).flat_map(|_| &updates).take_while(|_| !session.is_cancelled())
            {
                session.update_ref(update).await?;
            }
        } else if text == "ask" {
            let kinds = [
                ("yes", PermissionOptionKind::AllowOnce),
                ("no", PermissionOptionKind::RejectOnce),
            ];
            let options = kinds.map(|(id, kind)| PermissionOption::new(id, id, kind));
            let chosen = session
                .request_permission(ToolCallUpdate::new("ask").title("Ask"), options)
                .await?;
            session.say(chosen.as_ref().map_or("cancelled", |it| it.option_id.as_str())).await?;
        } else if text == "wait" {
            session.say("waiting").await?;
            session.cancelled().await;
        } else {
            for block in request.prompt {
                session.say(block).await?;
            }
        }
        Ok(StopReason::EndTurn.into())
    }
}

pub(super) async fn client(
    info: Implementation,
    job: &Job,
    transport: impl Transport,
) -> Result<(), Failure> {
    let (editor, here) = (RefCell::new(Editor::new(job.print)), env::current_dir()?);
    let turns = v2::client(info, Client(&editor)).run(transport, async |agent| {
        let (session, mut stop) = (agent.start_session(here).await?, StopReason::EndTurn);
        let (start, session) = (Instant::now(), &session);
        for _ in 0..job.turns {
            let cancel = |session: ClientSession| move || session.cancel();
            let _timer = job.cancel_timer(|| cancel(session.clone()));
            stop = session.prompt(job.prompt.as_str()).await?.stop_reason;
        }
        Ok((stop, start.elapsed()))
    });
    let (stop, time) = turns.await?;
    Ok(editor.into_inner().summarize(stop.tag(), time)?)
}

struct Client<'a>(&'a RefCell<Editor>);

impl v2::Client for Client<'_> {
    async fn update(&self, note: SessionNotification, _: ClientSession) -> Result<(), RpcError> {
        let text = match &note.update {
            SessionUpdate::AgentMessageChunk(chunk) => chunk.content.as_text(),
            _ => None,
        };
        Ok(self.0.borrow_mut().count(&note.update, text)?)
    }

    async fn request_permission(
        &self,
        request: RequestPermissionRequest,
        _: ClientSession,
    ) -> Result<RequestPermissionResponse, RpcError> {
        let first = request.options.into_iter().next().map(|option| option.option_id);
        Ok(first
            .map_or_else(RequestPermissionResponse::cancelled, RequestPermissionResponse::selected))
    }
}
