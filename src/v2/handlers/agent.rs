//! What every agent handles.

use super::common::agent_methods;
use super::{AgentSession, ClientHandle};
use crate::handlers::{Builder, RequestJob, Session, capabilities};
use crate::v2::AgentRole;
use crate::v2::schema::*;
use crate::{Diagnostic, Error, Request, RpcError};

/// What an agent has done with a prompt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Accepted {
    /// It is a new message with this id, and its turn starts.
    New(MessageId),
    /// Its idempotency key is that of this earlier message, so nothing more happens.
    Before(MessageId),
}

/// What every agent handles. Only [`prompt`](Self::prompt) has to be written; each optional
/// capability is a trait of its own. See [`handlers`](crate::handlers) for order and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Agent {
    /// Runs one turn. A session's turns come one at a time. By now the prompt has been echoed and
    /// acknowledged and `running` reported, and what this returns goes out as the idle state.
    ///
    /// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
    /// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
    /// this returns. An error or a panic ends it with `error`.
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<IdleStateUpdate, RpcError>;

    /// Names the prompt's message before its turn starts, or rejects it. The default gives it
    /// [a fresh id](ClientHandle::fresh_message_id).
    ///
    /// Idempotency keys are remembered for you while the session is active. An agent that stores
    /// sessions stores the keys too, looks them up here, and makes ids that stay unique.
    async fn accept(
        &self,
        request: &PromptRequest,
        session: &AgentSession,
    ) -> Result<Accepted, RpcError> {
        Ok(Accepted::New(session.peer().fresh_message_id()))
    }

    /// Gives one page of the sessions. The default lists those that are active.
    async fn list_sessions(
        &self,
        request: ListSessionsRequest,
        peer: ClientHandle,
    ) -> Result<ListSessionsResponse, RpcError> {
        let active = peer.look(|connection| connection.core.rules.book.ledger.sessions.list());
        let wanted =
            active.into_iter().filter(|(_, cwd)| request.cwd.as_ref().is_none_or(|it| it == cwd));
        Ok(ListSessionsResponse::new(wanted.map(|(id, cwd)| SessionInfo::new(id, cwd))))
    }

    /// Brings back a stored session. If `replay_from` is set, send its history through `session`;
    /// updates sent through any other handle wait until the replay is over. The marker and the
    /// current state are sent for you.
    ///
    /// The default knows only the sessions that are active, and has kept no history.
    async fn resume_session(
        &self,
        request: ResumeSessionRequest,
        session: AgentSession,
    ) -> Result<ResumeSessionResponse, RpcError> {
        let id = session.id();
        if session.peer().look(|it| it.core.rules.book.ledger.sessions.is_established(id)) {
            return Ok(ResumeSessionResponse::new());
        }
        Err(RpcError::not_found("No such session").data(serde_json::json!({ "sessionId": id })))
    }

    /// Frees the session, which may be unknown, and stops its background work. Its turns have been
    /// cancelled, and any that is still running when this returns is ended for you.
    async fn close_session(
        &self,
        request: CloseSessionRequest,
        session: AgentSession,
    ) -> Result<CloseSessionResponse, RpcError> {
        Ok(CloseSessionResponse::new())
    }

    agent_methods!();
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

/// Serves the baseline requests that differ between versions.
pub(super) async fn serve(handler: &impl Agent, job: &mut RequestJob<AgentRole>) {
    if let Some((request, peer)) = job.take::<PromptRequest>() {
        let session = Session::new(peer, request.session_id.clone());
        return run_turn(handler, job, request, session).await;
    }
    capabilities!(@serve job, ListSessionsRequest, peer, |request, peer| handler.list_sessions(request, peer));
    capabilities!(@serve job, ResumeSessionRequest, session, |request, session| handler.resume_session(request, session));
    capabilities!(@serve job, CloseSessionRequest, session, |request, session| handler.close_session(request, session));
}

async fn run_turn(
    handler: &impl Agent,
    job: &mut RequestJob<AgentRole>,
    request: PromptRequest,
    session: AgentSession,
) {
    let Some(id) = session.reply_id() else { return };
    if session.peer().change(|connection| connection.core.answer_if_moot(id, &request)) {
        return;
    }
    let message = match handler.accept(&request, &session).await {
        Ok(Accepted::New(message)) => message,
        Ok(Accepted::Before(message)) => return job.finish(Ok(PromptResponse::new(message))),
        Err(error) => return job.finish::<PromptResponse>(Err(error)),
    };
    match session.peer().change(|connection| connection.core.insert(id, &request, message)) {
        Ok(true) => {
            let idle = handler.prompt(request, session).await;
            job.finish(idle);
        }
        Ok(false) | Err(Error::Closed(_)) => {}
        Err(error) => handler.diagnostic(Diagnostic::unsent(PromptRequest::METHOD, error)),
    }
}

pub(super) fn takes_terminal_auth(request: &InitializeRequest) -> bool {
    request.capabilities.auth.as_ref().is_some_and(|auth| auth.terminal.is_some())
}
