//! An agent with handlers in version 2: how it serves a prompt, its defaults, and its handles.

use super::schema::*;
use super::{Agent, AgentRole, AgentSession, ClientHandle};
use crate::handlers::{Builder, Responder};
use crate::jsonrpc::Diagnostic;
use crate::protocol::{Outgoing, Request, Speech, WorkReport};
use crate::wire::RpcError;
use crate::{Error, Result};

/// What an agent has done with a prompt.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accepted {
    /// It is a new message with this id, and its turn starts.
    New(MessageId),
    /// Its idempotency key is that of this earlier message, so nothing more happens.
    Before(MessageId),
}

/// Starts building an agent that calls itself `info`. It is used like
/// [version 1's](crate::v1::agent).
pub fn agent<H: Agent>(info: Implementation, handler: H) -> Builder<AgentRole, H> {
    let capabilities = AgentCapabilities::new().session(SessionCapabilities::new());
    Builder::new(
        handler,
        InitializeResponse::new(ProtocolVersion::V2, info).capabilities(capabilities),
    )
}

pub(super) async fn serve_prompt(
    handler: &impl Agent,
    request: PromptRequest,
    responder: Responder<AgentRole, PromptResponse>,
) {
    let (session, Some(reply)) = (responder.session(&request.session_id), responder.reply()) else {
        return;
    };
    if !matches!(
        session.peer().change(|it| it.answer_if_already_decided(reply.untyped())),
        Ok(false)
    ) {
        return;
    }
    let message = match handler.accept(&request, &session).await {
        Ok(Accepted::New(message)) => message,
        Ok(Accepted::Before(message)) => return responder.finish(Ok(PromptResponse::new(message))),
        Err(error) => return responder.finish(Err(error)),
    };
    match session.peer().change(|connection| connection.insert(reply, &request, message)) {
        Ok(true) => {
            let turn = responder.retype::<IdleStateUpdate>();
            turn.finish(handler.prompt(request, session).await);
        }
        Ok(false) | Err(Error::Closed(_)) => {}
        Err(error) => handler.diagnostic(Diagnostic::unsent(PromptRequest::METHOD, error)),
    }
}

pub(super) fn list_active_sessions(
    request: &ListSessionsRequest,
    peer: &ClientHandle,
) -> ListSessionsResponse {
    let active = peer.look(|connection| connection.established_sessions());
    let wanted =
        active.into_iter().filter(|(_, cwd)| request.cwd.as_ref().is_none_or(|it| it == cwd));
    ListSessionsResponse::new(wanted.map(|(id, cwd)| SessionInfo::new(id, cwd)))
}

pub(super) fn resume_active_session(
    session: &AgentSession,
) -> Result<ResumeSessionResponse, RpcError> {
    let id = session.id();
    if session.peer().look(|connection| connection.is_established(id)) {
        return Ok(ResumeSessionResponse::new());
    }
    Err(RpcError::not_found("No such session").data(serde_json::json!({ "sessionId": id })))
}

/// What an agent can do through its handle on the client in version 2.
impl ClientHandle {
    /// An id that no other message has, on this connection or any other, in this run or another.
    pub fn fresh_message_id(&self) -> MessageId {
        self.change(|connection| connection.fresh_message_id())
    }

    /// As [`call`](Self::call), for a permission request or elicitation that belongs to
    /// background work. `session/cancel` withdraws all others, which then end as cancelled.
    pub async fn call_in_background<Q: Request>(&self, params: &Q) -> Result<Q::Response> {
        self.call_with(|| Outgoing::request(params).in_background()).await
    }
}

/// What an agent can do with a session in version 2.
impl AgentSession {
    /// Sends the next piece of the reply. It starts a new message after a tool call or a thought,
    /// with an id made from the prompt's. To choose the ids, use [`update`](Self::update).
    pub async fn say(&self, content: impl Into<ContentBlock>) -> Result<()> {
        self.speak(Speech::Message, content.into()).await
    }

    /// Sends the next piece of reasoning, under an id chosen as for `say`.
    pub async fn think(&self, content: impl Into<ContentBlock>) -> Result<()> {
        self.speak(Speech::Thought, content.into()).await
    }

    /// Reports `requires_action` while `waiting` runs, and `running` once it has ended or been
    /// dropped. Use it in a turn, around a question that holds up all of the session's foreground
    /// work.
    pub async fn requires_action<T>(
        &self,
        waiting: impl IntoFuture<Output = Result<T>>,
    ) -> Result<T> {
        self.report(WorkReport::RequiresAction)?;
        let _resumes = Resumes(self);
        waiting.await
    }

    /// Runs `work` as a turn that no prompt asked for: `running` is reported, the handle that it is
    /// given can be cancelled, and its end is reported as that of [`prompt`](Agent::prompt).
    pub async fn start_work<F>(&self, work: impl FnOnce(Self) -> F) -> Result<()>
    where
        F: Future<Output = Result<IdleStateUpdate, RpcError>>,
    {
        let turn = self.peer().change(|connection| connection.start_work(self.id()))?;
        let end = work(self.peer().serving(turn.cancellation()).into_session(self.id())).await;
        self.peer().change(|connection| match end {
            Ok(idle) => connection.respond(turn, &idle),
            Err(error) => connection.reject(turn, error),
        })
    }

    /// A turn that has been cancelled, or has ended, must not seem to go on.
    fn report(&self, report: WorkReport<'_>) -> Result<()> {
        self.peer().change(|connection| {
            if self.reply_id().is_some_and(|id| !connection.is_open(id)) || self.is_cancelled() {
                return Ok(());
            }
            connection.report_work(self.id(), report)
        })
    }

    #[inline]
    fn speak(&self, speech: Speech, content: ContentBlock) -> impl Future<Output = Result<()>> {
        // The id is chosen when it first may be sent, and kept if it then has to wait.
        let (mut content, mut update) = (Some(content), None);
        self.peer().stream(move |connection| {
            if let Some(content) = content.take() {
                let id = connection.next_chunk_id(self.id(), speech);
                update = Some(match speech {
                    Speech::Message => SessionUpdate::agent_message(id, content),
                    Speech::Thought => SessionUpdate::agent_thought(id, content),
                });
            }
            update
                .as_ref()
                .map_or(Ok(()), |it| connection.update_for(self.reply_id(), self.id(), it))
        })
    }
}

/// Reports `running` when dropped.
struct Resumes<'a>(&'a AgentSession);

impl Drop for Resumes<'_> {
    fn drop(&mut self) {
        // It fails only if the session or the connection has ended, which the next send tells.
        drop(self.0.report(WorkReport::Running));
    }
}
