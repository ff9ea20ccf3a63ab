//! What the two ends can do in version 2 alone.

use super::schema::*;
use super::{AgentConnection, ClientConnection, PromptAndWait, Turn};
use crate::rpc::{Call, Outgoing, Reply, Request};
use crate::{Breach, Error, Result, Rule};

pub(super) use super::{TurnEnd, schema::LoginAuthRequest as SignInRequest};

/// The request whose call lasts as long as the turn.
pub(super) fn whole_turn(prompt: PromptRequest) -> PromptAndWait {
    PromptAndWait(prompt)
}

pub(super) fn agent_info(hello: &InitializeResponse) -> Option<&Implementation> {
    Some(&hello.info)
}

impl ClientConnection {
    /// Asks the agent to stop the session's foreground work, and to drop the prompts that it has
    /// not inserted. It is never blocked.
    ///
    /// The agent withdraws the questions that belong to that work. Each is then answered as
    /// cancelled for you, with an [`Event::Withdrawn`](crate::Event::Withdrawn).
    pub fn cancel(&mut self, session: &SessionId) -> Result<()> {
        self.notify(&CancelNotification::new(session))
    }
}

impl AgentConnection {
    /// Sends a `session/update`, encoding it straight from the references.
    ///
    /// While a `session/new` is being served, an update for a session that is not active yet is
    /// held, and goes out after the response that names it. While the session is being replayed,
    /// this is for the history: send anything else with [`update_live`](Self::update_live).
    #[inline]
    pub fn update(&mut self, session: &SessionId, update: &SessionUpdate) -> Result<()> {
        self.core.send_update(session, update)?;
        self.core.rules.own.note_update(session, update);
        Ok(())
    }

    /// As [`update`](Self::update), but held back until a replay of the session has been answered.
    #[inline]
    pub fn update_live(&mut self, session: &SessionId, update: &SessionUpdate) -> Result<()> {
        let Some(replay) = self.core.rules.own.replay_of(session) else {
            return self.update(session, update);
        };
        self.core.hold_live(
            replay,
            Box::new(SessionNotification::new(session, update.clone())),
            true,
        )?;
        self.core.rules.own.note_update(session, update);
        Ok(())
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
        if !self.core.rpc.owns(&reply.ticket) {
            let detail = "the token is another connection's";
            return Err(Error::Refused(Breach::new(
                Rule::OneResponse,
                PromptRequest::METHOD,
                detail,
            )));
        }
        if self.core.answer_if_moot(reply.id(), request) {
            return Ok(None);
        }
        let started = self.core.insert(reply.id(), request, message_id.into())?;
        Ok(started.then(|| Reply::new(reply.ticket)))
    }

    /// Starts a turn that no prompt asked for, and reports `running`.
    pub fn start_work(&mut self, session: &SessionId) -> Result<Turn> {
        self.core.start_work(session).map(Reply::new)
    }

    /// As `request`, for a permission request or elicitation that belongs to background work.
    /// `session/cancel` withdraws all others, which then end as cancelled.
    pub fn request_in_background<Q: Request>(&mut self, params: &Q) -> Result<Call<Q::Response>> {
        self.core.rules.own.in_background = true;
        let call = self.start_call(Outgoing::new(Q::METHOD, params));
        self.core.rules.own.in_background = false;
        call.map(Call::new)
    }
}
