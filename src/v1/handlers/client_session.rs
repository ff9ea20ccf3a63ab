//! What a client can do through its handles.

use std::path::Path;

use super::{AgentHandle, ClientSession, SessionBuilder};
use crate::handlers::{self, Driven};
use crate::rules::Effect;
use crate::v1::schema::*;
use crate::v1::{AgentNotification, AgentResponse, ClientRole};
use crate::{Closed, Result};

/// What happened in a session.
pub type SessionEvent = handlers::SessionEvent<SessionUpdate, PromptResponse>;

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
    /// The response that made the session, with its first modes and config options, if this handle
    /// comes from [`start_session`](AgentHandle::start_session).
    pub fn created(&self) -> Option<&NewSessionResponse> {
        match self.created.as_deref()? {
            AgentResponse::NewSession(response) => Some(response),
            _ => None,
        }
    }

    /// The session's updates and turn ends from now on. Take it before a load to see the replay.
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
    ) -> impl Future<Output = Result<PromptResponse>> + Send + use<C> {
        self.start_turn(PromptRequest::new(self.id(), [content.into()]))
    }

    /// As [`prompt`](Self::prompt), with any number of blocks.
    pub fn prompt_blocks(
        &self,
        blocks: Vec<ContentBlock>,
    ) -> impl Future<Output = Result<PromptResponse>> + Send + use<> {
        self.start_turn(PromptRequest::new(self.id(), blocks))
    }

    /// Runs a turn and collects what the agent says.
    pub async fn ask(&self, content: impl Into<ContentBlock>) -> Result<Answer> {
        let (mut updates, earlier) = self.subscribe();
        let mut turn = std::pin::pin!(self.prompt(content));
        let mut text = String::new();
        let mut skip = earlier;
        let response = updates.beside(turn.as_mut(), |event| match event {
            SessionEvent::TurnEnded(_) if skip == 0 => false,
            SessionEvent::TurnEnded(_) => {
                skip -= 1;
                true
            }
            SessionEvent::Update(SessionUpdate::AgentMessageChunk(chunk)) if skip == 0 => {
                text.push_str(chunk.content.as_text().unwrap_or_default());
                true
            }
            _ => true,
        });
        let stop_reason = response.await?.stop_reason;
        Ok(Answer { text, stop_reason })
    }

    /// Asks the agent to stop the turn, and answers its open questions as cancelled. This does not
    /// wait: the turn ends when its prompt does.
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

    /// Loads this stored session, whose history is replayed as updates. Await the builder.
    pub fn load(&self, cwd: impl AsRef<Path>) -> SessionBuilder<LoadSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| {
            LoadSessionRequest::new(cwd, self.id())
        })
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

    /// Switches to one of the modes that the session lists.
    pub async fn set_mode(&self, mode: impl Into<SessionModeId>) -> Result<()> {
        self.peer().set_session_mode(SetSessionModeRequest::new(self.id(), mode)).await.map(drop)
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
            (_, Ok(AgentResponse::Prompt(response))) => {
                SessionEvent::TurnEnded(Ok(response.clone()))
            }
            (Effect::Prompt(_), Err(error)) => SessionEvent::TurnEnded(Err(error.clone())),
            (_, result) => SessionEvent::Attached(result.as_ref().map(drop).map_err(Clone::clone)),
        })
    }

    fn created(response: &AgentResponse) -> Option<&SessionId> {
        match response {
            AgentResponse::NewSession(response) => Some(&response.session_id),
            _ => None,
        }
    }
}
