//! What a client can do through its handles.

use std::path::Path;

use super::super::client_session::{Said, TurnEnd, turn_end, whole_turn};
use super::schema::*;
use super::{AgentHandle, ClientSession, SessionBuilder};
use super::{AgentNotification, AgentResponse, ClientRole};
use crate::handlers::{self, Driven};
use crate::rules::Effect;
use crate::{Closed, Result};

/// What happened in a session.
pub type SessionEvent = handlers::SessionEvent<SessionUpdate, TurnEnd>;

/// A session as a stream.
pub type Updates = handlers::Updates<SessionEvent>;

/// A whole turn.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The text of the agent's messages, without its thoughts.
    pub text: String,
    /// Why the turn ended.
    pub stop_reason: StopReason,
}

impl AgentHandle {
    /// What the agent answered `initialize` with, once it has.
    pub async fn agent(&self) -> Result<InitializeResponse> {
        self.agreed(|connection| connection.agent().cloned()).await
    }

    /// Makes a session that works in `cwd`, which has to be absolute. Await the builder.
    pub fn start_session(&self, cwd: impl AsRef<Path>) -> SessionBuilder<NewSessionRequest> {
        SessionBuilder::new(self, cwd.as_ref(), NewSessionRequest::new)
    }
}

impl ClientSession {
    /// The response that made the session, with its first settings, if this handle
    /// comes from [`start_session`](AgentHandle::start_session).
    pub fn created(&self) -> Option<&NewSessionResponse> {
        match self.created.as_deref()? {
            AgentResponse::NewSession(response) => Some(response),
            _ => None,
        }
    }

    /// The session's updates and turn ends from now on. Take it before a load or resume to see the replay.
    pub fn updates(&self) -> Updates {
        self.subscribe().0
    }

    /// Starts a turn with one block, such as a string. The future ends with the turn, after its
    /// updates have been handled.
    ///
    /// The prompt is sent at once, so the future can be awaited later, or dropped in favour of
    /// [`updates`](Self::updates). Dropping it does not cancel the turn.
    pub fn prompt<C: Into<ContentBlock>>(
        &self,
        content: C,
    ) -> impl Future<Output = Result<TurnEnd>> + Send + use<C> {
        self.start_turn(whole_turn(PromptRequest::new(self.id(), [content.into()])))
    }

    /// As [`prompt`](Self::prompt), with any number of blocks.
    pub fn prompt_blocks(
        &self,
        blocks: Vec<ContentBlock>,
    ) -> impl Future<Output = Result<TurnEnd>> + Send + use<> {
        self.start_turn(whole_turn(PromptRequest::new(self.id(), blocks)))
    }

    /// Runs a turn, and gives `on_update` each of its updates as it comes.
    pub async fn prompt_with(
        &self,
        content: impl Into<ContentBlock>,
        mut on_update: impl FnMut(SessionUpdate),
    ) -> Result<TurnEnd> {
        // What has been read already, such as a fork's replay, is no part of this turn.
        let (mut updates, mut earlier) = self.subscribe_after(true);
        let turn = std::pin::pin!(self.prompt(content));
        let visit = |event| {
            match event {
                SessionEvent::TurnEnded(_) if earlier == 0 => return false,
                SessionEvent::TurnEnded(_) => earlier -= 1,
                SessionEvent::Update(update) if earlier == 0 => on_update(update),
                _ => {}
            }
            true
        };
        updates.beside(turn, visit).await
    }

    /// Runs a turn and collects what the agent says.
    pub async fn ask(&self, content: impl Into<ContentBlock>) -> Result<Answer> {
        let mut said = Said::default();
        let end = self.prompt_with(content, |update| said.add(update)).await?;
        Ok(Answer { text: said.into_text(), stop_reason: end.stop_reason })
    }

    /// Asks the agent to stop the turn, whose open questions end as cancelled. This does not
    /// wait: the turn has ended when its prompt's future does.
    pub fn cancel(&self) -> Result<()> {
        self.peer().change(|connection| connection.cancel(self.id()))
    }

    /// Cancels, and waits until the turns that were open have ended, in whatever way.
    pub async fn cancel_and_wait(&self) -> Result<()> {
        let (mut updates, mut open) = self.subscribe();
        self.cancel()?;
        while open > 0 {
            match updates.next().await.transpose()? {
                Some(SessionEvent::TurnEnded(_)) => open -= 1,
                Some(_) => {}
                None => {
                    return self
                        .peer()
                        .look(|it| it.closed().cloned())
                        .map_or(Ok(()), |cause: Closed| Err(cause.into()));
                }
            }
        }
        Ok(())
    }

    /// Resumes this stored session without its history. Await the builder.
    pub fn resume(&self, cwd: impl AsRef<Path>) -> SessionBuilder<ResumeSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| {
            ResumeSessionRequest::new(self.id(), cwd)
        })
    }

    /// Cancels the session's turn and frees the session. Its streams end.
    pub async fn close(&self) -> Result<()> {
        self.peer().close_session(CloseSessionRequest::new(self.id())).await.map(drop)
    }

    /// Sets a config option to a value's id or a boolean, and gives all the options as they are now.
    pub async fn set_option(
        &self,
        option: impl Into<SessionConfigId>,
        value: impl Into<SessionConfigValue>,
    ) -> Result<Vec<SessionConfigOption>> {
        let request = SetSessionConfigOptionRequest::new(self.id(), option, value);
        Ok(self.peer().set_session_config_option(request).await?.config_options)
    }
}

impl Driven for ClientRole {
    type Handshake = InitializeRequest;
    type SessionEvent = SessionEvent;

    #[inline]
    fn updated(notification: &AgentNotification) -> Option<&SessionId> {
        match notification {
            AgentNotification::Update(update) => Some(&update.session_id),
            _ => None,
        }
    }

    fn update_event(notification: &AgentNotification) -> Option<SessionEvent> {
        match notification {
            AgentNotification::Update(update) => Some(SessionEvent::Update(update.update.clone())),
            _ => None,
        }
    }

    fn call_event(call: &Effect, result: &Result<AgentResponse>) -> Option<SessionEvent> {
        Some(match (call, result) {
            (Effect::Prompt(_), Ok(response)) => {
                SessionEvent::TurnEnded(Ok(turn_end(response)?.clone()))
            }
            (Effect::Prompt(_), Err(error)) => SessionEvent::TurnEnded(Err(error.clone())),
            (_, result) => SessionEvent::Attached(result.as_ref().map(drop).map_err(Clone::clone)),
        })
    }

    fn created(response: &AgentResponse) -> Option<&SessionId> {
        match response {
            AgentResponse::NewSession(response) => Some(&response.session_id),
            #[cfg(feature = "unstable")]
            AgentResponse::ForkSession(response) => Some(&response.session_id),
            _ => None,
        }
    }
}
