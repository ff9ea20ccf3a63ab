//! A client's builder and handles, in every version.

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use super::builder::Open;
use super::dispatcher::{Finally, Handlers, drive, drive_alone};
use super::peer::Owner;
use super::shared::DriverState;
use super::{Builder, Peer, Routes, Session, SessionBuilder, SessionEvent, Updates};
use crate::Result;
use crate::protocol::{Answered, ClientRole, Connection, Types, Version};
use crate::schema::codec::UnknownFields;
use crate::schema::{CloseSessionRequest, Meta, SessionConfigId};
use crate::transport::Transport;

/// A whole turn, with the type `S` of a version's stop reasons.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Answer<S> {
    /// The text of the agent's messages, without its thoughts.
    pub text: String,
    /// Why the turn ended.
    pub stop_reason: S,
}

/// An elicitation whose mode is known to be `M`, as its handler gets it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Elicitation<M> {
    /// What is being asked and why, for the user.
    pub message: String,
    /// What to show, and the session or request that the question belongs to.
    pub mode: M,
    /// Custom data, to which the protocol gives no meaning.
    pub meta: Option<Meta>,
    pub(crate) unknown: UnknownFields,
}

impl<M> Elicitation<M> {
    /// The fields that came with it and that the schema does not have, if any.
    pub fn unknown_fields(&self) -> Option<&Meta> {
        self.unknown.get()
    }
}

pub(super) type SessionUpdates<V> =
    Updates<SessionEvent<<V as Types>::SessionUpdate, <V as Version>::TurnEnd>>;

impl<V: Version, H, L: Routes<ClientRole<V>, H>> Builder<ClientRole<V>, H, L> {
    /// Initializes, runs `main` while serving the agent, then closes the connection and gives what
    /// `main` returned. If the connection ends first, `main` sees its calls fail. If `main` succeeds and
    /// something is [lost](crate::Loss), that is the error.
    pub async fn run<T, F, M, X>(self, transport: X, main: M) -> Result<T>
    where
        X: Transport,
        M: FnOnce(Peer<ClientRole<V>>) -> F,
        F: Future<Output = Result<T>>,
    {
        let (finally, handlers) = self.dial();
        let peer = Peer::new(&finally.0);
        let mut main = pin!(async {
            peer.initialized().await?;
            main(peer).await
        });
        // Whatever ended the connection has reached `main` through its calls, if it matters there.
        let (ended, output) = drive(finally, handlers, transport, main.as_mut()).await;
        let output = match output {
            Some(output) => output?,
            None => main.await?,
        };
        ended.lost.map(|()| output)
    }

    /// Gives a handle, and the future that drives the connection: spawn it or join it. `initialize`
    /// is sent for you, and calls wait for it.
    ///
    /// The connection closes when the handle and every session and stream made from it have been
    /// dropped. The future is `Ok` if either side simply hung up, and nothing was [lost](crate::Loss).
    pub fn connect<T: Transport>(
        self,
        transport: T,
    ) -> (Peer<ClientRole<V>>, impl Future<Output = Result<()>> + use<V, H, L, T>) {
        let (finally, handlers) = self.dial();
        let peer =
            Peer { owner: Some(Arc::new(Owner(finally.0.clone()))), ..Peer::new(&finally.0) };
        (peer, drive_alone(finally, handlers, transport))
    }

    /// Starts the client, and sends its `initialize` unless negotiation has.
    fn dial(mut self) -> (Finally<ClientRole<V>>, Handlers<H, L>) {
        let open =
            self.setup().open.unwrap_or(|connection, hello| Ok(connection.request(&hello)?.id()));
        let (finally, handlers, hello) = self.start();
        finally.0.with(|state| {
            if state.connection.is_initialized() {
                return;
            }
            match open(&mut state.connection, hello) {
                Ok(call) => {
                    state.add_slot(call);
                    state.give_up(call);
                }
                Err(error) => {
                    state.failure = Some(error);
                    state.connection.close();
                }
            }
        });
        (finally, handlers)
    }
}

impl<V: Version, H, L> Builder<ClientRole<V>, H, L> {
    /// Changes the params of `initialize` in any way, as to add `_meta`.
    pub fn advertise(mut self, change: impl FnOnce(&mut V::InitializeRequest)) -> Self {
        change(&mut self.setup().handshake);
        self
    }

    /// Has the connection opened by another request than `initialize`.
    pub(crate) fn open_with(mut self, open: Open<ClientRole<V>, V::InitializeRequest>) -> Self {
        self.setup().open = Some(open);
        self
    }
}

/// Turns a callback for updates into one for a stream's events.
pub(super) fn updates_only<U, T>(mut on_update: impl FnMut(U)) -> impl FnMut(SessionEvent<U, T>) {
    move |event| {
        if let SessionEvent::Update(update) = event {
            on_update(update);
        }
    }
}

/// What a client can do through its handle on the agent.
impl<V: Version> Peer<ClientRole<V>> {
    /// What the agent answered `initialize` with, once it has.
    pub async fn agent(&self) -> Result<V::InitializeResponse> {
        self.agreed(|connection| connection.agent().cloned()).await
    }

    /// Makes a session that works in `cwd`, which has to be absolute. Await the builder.
    pub fn start_session(&self, cwd: impl AsRef<Path>) -> SessionBuilder<V::NewSessionRequest> {
        SessionBuilder::new(self, cwd.as_ref(), V::new_session)
    }
}

/// What a client can do through its handle on a session.
impl<V: Version> Session<ClientRole<V>> {
    /// The response that made the session, with its first settings, if this handle
    /// comes from [`start_session`](Peer::start_session).
    pub fn created(&self) -> Option<&V::NewSessionResponse> {
        Some(V::as_new_session(self.created.as_deref()?)?.1)
    }

    /// The session's updates and turn ends from now on. Take it before a load or resume to see the replay.
    pub fn updates(&self) -> SessionUpdates<V> {
        self.subscribe().0
    }

    /// Starts a turn with one block, such as a string. The future ends with the turn, after its
    /// updates have been handled.
    ///
    /// The prompt is sent at once, so the future can be awaited later, or dropped in favour of
    /// [`updates`](Self::updates). Dropping it does not cancel the turn.
    pub fn prompt<C: Into<V::ContentBlock>>(
        &self,
        content: C,
    ) -> impl Future<Output = Result<V::TurnEnd>> + Send + use<V, C> {
        self.prompt_blocks(vec![content.into()])
    }

    /// As [`prompt`](Self::prompt), with any number of blocks.
    pub fn prompt_blocks(
        &self,
        blocks: Vec<V::ContentBlock>,
    ) -> impl Future<Output = Result<V::TurnEnd>> + Send + use<V> {
        self.start_turn(V::whole_turn(self.id(), blocks))
    }

    /// Runs a turn, and gives `on_update` each of its updates as it comes. A slow one slows the
    /// agent.
    ///
    /// Updates do not name their prompt. If the session has other work, this turn's are those that
    /// follow its start, and they come once that is known. In version 2 a turn starts where the agent
    /// inserts its message, and in version 1 where the turn before it ends, if that one ends first.
    pub async fn prompt_with(
        &self,
        content: impl Into<V::ContentBlock>,
        on_update: impl FnMut(V::SessionUpdate),
    ) -> Result<V::TurnEnd> {
        let prompt = V::whole_turn(self.id(), vec![content.into()]);
        let start = move |state: &mut DriverState<_>| state.send_prompt(self.id(), &prompt);
        self.call_visiting(start, updates_only(on_update)).await
    }

    /// Runs a turn and collects what the agent says.
    pub async fn ask(&self, content: impl Into<V::ContentBlock>) -> Result<Answer<V::StopReason>> {
        let mut answered = V::Answered::default();
        let end = self.prompt_with(content, |update| answered.add(update)).await?;
        Ok(Answer { text: answered.into_text(), stop_reason: V::stop_reason(end) })
    }

    /// Asks the agent to stop the turn, whose open questions end as cancelled. This does not
    /// wait: the turn has ended when its prompt's future does.
    pub fn cancel(&self) -> Result<()> {
        self.peer().shared.change(|state| {
            state.send_early_prompts();
            state.connection.cancel(self.id())
        })
    }

    /// Cancels, and ends the turn at once as cancelled, as [`Connection::give_up`] does.
    pub fn give_up(&self) -> Result<()> {
        self.peer().shared.change(|state| {
            state.send_early_prompts();
            state.connection.give_up(self.id())
        })
    }

    /// Cancels, and waits until the turns that were open have ended, in whatever way.
    pub async fn cancel_and_wait(&self) -> Result<()> {
        let (mut updates, mut open) = self.subscribe();
        self.cancel()?;
        while open > 0 {
            match updates.next().await.transpose()? {
                Some(SessionEvent::TurnEnded(_)) => open -= 1,
                Some(_) => {}
                None => return self.check_connection(),
            }
        }
        Ok(())
    }

    /// Resumes this stored session without its history. Await the builder.
    pub fn resume(&self, cwd: impl AsRef<Path>) -> SessionBuilder<V::ResumeSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| V::resume_session(self.id(), cwd))
    }

    /// Cancels the session's turn and frees the session. Its streams end.
    pub async fn close(&self) -> Result<()> {
        self.peer().call(&CloseSessionRequest::new(self.id())).await.map(drop)
    }

    /// Sets a config option to a value's id or a boolean, and gives all the options as they are now.
    pub async fn set_option(
        &self,
        option: impl Into<SessionConfigId>,
        value: impl Into<V::SessionConfigValue>,
    ) -> Result<Vec<V::SessionConfigOption>> {
        let request = V::set_option(self.id(), option.into(), value.into());
        self.peer().call(&request).await.map(V::options)
    }

    /// For a stream that has ended: fails if the whole connection has, and not just the session.
    pub(crate) fn check_connection(&self) -> Result<()> {
        let closed = |connection: &Connection<_>| connection.closed().cloned();
        self.peer().look(closed).map_or(Ok(()), |cause| Err(cause.into()))
    }
}
