//! What an agent can do through its handles in version 2 alone.

use super::{AgentSession, ClientHandle};
use crate::v2::AgentConnection;
use crate::v2::rules::Speech;
use crate::v2::schema::*;
use crate::{Request, Result, RpcError};

/// The question takes its title from the call.
pub(super) fn ask_about(
    session: &SessionId,
    tool_call: ToolCallUpdate,
    options: impl IntoIterator<Item = PermissionOption>,
) -> RequestPermissionRequest {
    let title = tool_call.title.as_set().or(tool_call.name.as_set());
    let title = title.map_or("Allow this tool call?", String::as_str);
    RequestPermissionRequest::new(session, title, options)
        .subject(ToolCallPermissionSubject::new(tool_call))
}

impl ClientHandle {
    /// An id of the form `message-N` that this connection gives out once. It is not unique beyond
    /// the connection, so an agent that stores sessions makes its own.
    pub fn fresh_message_id(&self) -> MessageId {
        self.change(|connection| connection.core.rules.own.fresh_message_id())
    }

    /// As [`call`](Self::call), for a permission request or elicitation that belongs to
    /// background work. `session/cancel` withdraws all others, which then end as cancelled.
    pub async fn call_in_background<Q: Request>(&self, params: &Q) -> Result<Q::Response> {
        self.call_marked(params, |connection, on| connection.core.rules.own.in_background = on)
            .await
    }
}

impl AgentSession {
    /// As [`update`](Self::update), for one that you keep.
    #[inline]
    pub fn update_ref(&self, update: &SessionUpdate) -> impl Future<Output = Result<()>> {
        self.peer().stream(|connection| self.send(connection, update))
    }

    /// Sends the next piece of the reply. It starts a new message after a tool call or a thought,
    /// with an id made from the prompt's. To choose the ids, use [`update`](Self::update).
    pub async fn say(&self, content: impl Into<ContentBlock>) -> Result<()> {
        self.speak(Speech::Message, content.into()).await
    }

    /// Sends the next piece of reasoning, under an id chosen as for [`say`](Self::say).
    pub async fn think(&self, content: impl Into<ContentBlock>) -> Result<()> {
        self.speak(Speech::Thought, content.into()).await
    }

    /// Reports `requires_action` while `waiting` runs, and `running` once it has ended or been
    /// dropped. Use it in a turn, around
    /// a question that holds up all of the session's foreground work.
    pub async fn requires_action<T>(
        &self,
        waiting: impl IntoFuture<Output = Result<T>>,
    ) -> Result<T> {
        self.report(RequiresActionStateUpdate::new().into())?;
        let _resumes = Resumes(self);
        waiting.await
    }

    /// Runs `work` as a turn that no prompt asked for: `running` is reported, the handle that it is
    /// given can be cancelled, and its end is reported as that of [`prompt`](super::Agent::prompt).
    pub async fn start_work<F>(&self, work: impl FnOnce(Self) -> F) -> Result<()>
    where
        F: Future<Output = Result<IdleStateUpdate, RpcError>>,
    {
        let turn = self.peer().change(|connection| connection.start_work(self.id()))?;
        let end = work(self.peer().serving(turn.cancellation()).session(self.id())).await;
        self.peer().change(|connection| match end {
            Ok(idle) => connection.respond(turn, &idle),
            Err(error) => connection.reject(turn, error),
        })
    }

    /// A turn that has been cancelled, or has ended, must not seem to go on.
    fn report(&self, state: StateUpdate) -> Result<()> {
        self.peer().change(|connection| {
            let ended =
                self.reply_id().is_some_and(|id| connection.core.rpc.served.get(id).is_none());
            if ended || self.is_cancelled() {
                return Ok(());
            }
            connection.core.report_state(self.id(), state)
        })
    }

    #[inline]
    fn speak(&self, speech: Speech, content: ContentBlock) -> impl Future<Output = Result<()>> {
        let mut content = Some(content);
        self.peer().stream(move |connection| {
            let Some(content) = content.take() else { return Ok(()) };
            let rules = &mut connection.core.rules;
            let id =
                rules.own.speak(self.id(), speech, || rules.book.ledger.sessions.has(self.id()));
            let update = match speech {
                Speech::Message => SessionUpdate::agent_message(id, content),
                Speech::Thought => SessionUpdate::agent_thought(id, content),
            };
            self.send(connection, &update)
        })
    }

    #[inline]
    fn send(&self, connection: &mut AgentConnection, update: &SessionUpdate) -> Result<()> {
        if connection.core.rules.own.is_replay(self.id(), self.reply_id()) {
            connection.update(self.id(), update)
        } else {
            connection.update_live(self.id(), update)
        }
    }
}

/// Reports `running` when dropped.
struct Resumes<'a>(&'a AgentSession);

impl Drop for Resumes<'_> {
    fn drop(&mut self) {
        // It fails only if the session or the connection has ended, which the next send tells.
        drop(self.0.report(RunningStateUpdate::new().into()));
    }
}
