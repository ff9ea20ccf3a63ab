//! What an agent's connection can do in version 2 alone.

use super::schema::*;
use super::{AgentConnection, Turn};
use crate::Result;
use crate::protocol::{Call, Outgoing, Reply, Request};

/// What an agent can do in version 2.
impl AgentConnection {
    /// As [`update`](Self::update), but held back until a replay of the session has been answered.
    #[inline]
    pub fn update_live(&mut self, session: &SessionId, update: &SessionUpdate) -> Result<()> {
        self.update_for(None, session, update)
    }

    /// Inserts a prompt under `message_id`: echoes it, reports `running` and acknowledges it. The
    /// session's next prompt waits until the turn has ended. This is never blocked.
    ///
    /// It gives `None`, and there is nothing to do, if the prompt has been cancelled or repeats an
    /// idempotency key that this connection has seen. The client has then been answered.
    ///
    /// To report all this yourself, `respond` to the prompt instead.
    pub fn start_turn(
        &mut self,
        reply: Reply<PromptResponse>,
        request: &PromptRequest,
        message_id: impl Into<MessageId>,
    ) -> Result<Option<Turn>> {
        let started = !self.answer_if_already_decided(reply.untyped())?
            && self.insert(&reply, request, message_id.into())?;
        Ok(started.then(|| Reply::raw(reply.into_untyped())))
    }

    /// Starts a turn that no prompt asked for, and reports `running`.
    pub fn start_work(&mut self, session: &SessionId) -> Result<Turn> {
        self.start_unprompted_turn(session).map(Reply::raw)
    }

    /// As `request`, for a permission request or elicitation that belongs to background work.
    /// `session/cancel` withdraws all others, which then end as cancelled.
    pub fn request_in_background<Q: Request>(&mut self, params: &Q) -> Result<Call<Q::Response>> {
        self.start_call(&Outgoing::request(params).in_background()).map(Call::new)
    }

    /// Makes the prompt a turn. Returns false if it is no longer open.
    pub(super) fn insert(
        &mut self,
        reply: &Reply<PromptResponse>,
        request: &PromptRequest,
        message: MessageId,
    ) -> Result<bool> {
        let echo = UserMessage::new(message.clone()).content(request.prompt.iter().cloned());
        self.insert_prompt(reply.id(), &message, echo.into())
    }
}
