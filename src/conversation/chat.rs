//! The client's side of one session, from the handshake to the last turn.

use super::{Changes, Conversation, Input};
use crate::jsonrpc::{CallId, Event, ReplyId};
use crate::protocol::{ClientRole, Connection, Reply, Version};
use crate::schema::{AuthMethodId, Implementation, PermissionOptionId, SessionId};
use crate::{Breach, Closed, Error, Result, Rule};

type ClientConnection<V> = Connection<ClientRole<V>>;

/// All that a chat panel shows, kept up to date from a connection's events.
///
/// It shakes hands, opens a session, signs in when the agent asks for that, folds the session into
/// a [`Conversation`], and holds permission requests until the user answers. It does no I/O and
/// owns no connection, so it serves the bare core and, through their `with`, the blocking drivers.
/// Name it as [`v1::Chat`](crate::v1::Chat) or `v2::Chat`:
///
/// ```
/// use acp_sansio::v1::schema::*;
/// use acp_sansio::v1::{Chat, ClientConnection, Phase};
///
/// let mut core = ClientConnection::default();
/// let session = NewSessionRequest::new(AbsolutePath::new("/project")?);
/// let mut chat = Chat::start(&mut core, &InitializeRequest::new(ProtocolVersion::V1), session)?;
/// for line in [
///     r#"{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":1}}"#,
///     r#"{"jsonrpc":"2.0","id":1,"result":{"sessionId":"s"}}"#,
/// ] {
///     core.receive_message(line.as_bytes());
///     while let Some(event) = core.poll_event() {
///         chat.handle(&mut core, event);
///     }
/// }
/// assert!(matches!(chat.phase(), Phase::Ready));
/// chat.prompt(&mut core, ["What is here?"])?;
/// assert!(chat.conversation().state().is_busy());
/// # Ok::<(), acp_sansio::Error>(())
/// ```
///
/// Always pass it the same connection. Chats can share one: start the others once the handshake is
/// over, and offer each the events that the one before [left](Handled::event).
#[derive(Debug)]
pub struct Chat<V: Version> {
    phase: Phase,
    opening: V::NewSessionRequest,
    session: Option<SessionId>,
    conversation: Conversation,
    permissions: Vec<(V::RequestPermissionRequest, Reply<V::RequestPermissionResponse>)>,
    /// The open `initialize`, `authenticate` or `session/new`.
    setup: Option<CallId>,
    /// Our prompts whose responses have not been handled.
    prompts: Vec<CallId>,
    agent: Option<Implementation>,
    sign_in_methods: Vec<V::AuthMethodAgent>,
}

/// How far a [`Chat`] has got. What a turn is doing is in [`Conversation::state`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Phase {
    /// The handshake or the session is on its way.
    Starting,
    /// The agent wants the user to sign in, or the last attempt failed, as this error says. Go on
    /// with [`Chat::sign_in`] or [`Chat::retry`].
    SignIn(Error),
    /// The agent is signing the user in.
    SigningIn,
    /// The session is open.
    Ready,
    /// The handshake or the session was turned down.
    Failed(Error),
    /// The connection has ended.
    Closed(Closed),
}

/// What [`Chat::handle`] made of an event.
#[derive(Debug)]
#[non_exhaustive]
pub struct Handled<V: Version> {
    /// What changed in the conversation.
    pub changes: Changes,
    /// The event, unless it was for this chat alone. Dropping a request answers it with an error.
    pub event: Option<Event<ClientRole<V>>>,
}

impl<V: Version> Default for Handled<V> {
    fn default() -> Self {
        Self { changes: Changes::default(), event: None }
    }
}

/// Looking.
impl<V: Version> Chat<V> {
    /// How far it has got.
    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The session, once it is open.
    pub fn session(&self) -> Option<&SessionId> {
        self.session.as_ref()
    }

    /// What the agent calls itself, if it has said.
    pub fn agent(&self) -> Option<&Implementation> {
        self.agent.as_ref()
    }

    /// The session so far.
    pub fn conversation(&self) -> &Conversation {
        &self.conversation
    }

    /// For applying the results of calls of your own, such as a change of mode.
    pub fn conversation_mut(&mut self) -> &mut Conversation {
        &mut self.conversation
    }

    /// The permission requests that wait for an [`answer`](Self::answer), oldest first. One that
    /// is withdrawn, or whose turn is cancelled, leaves by itself.
    pub fn permissions(&self) -> impl Iterator<Item = (ReplyId, &V::RequestPermissionRequest)> {
        let open = self.permissions.iter().filter(|(_, reply)| !reply.is_cancelled());
        open.map(|(request, reply)| (reply.id(), request))
    }

    /// The ways to [`sign_in`](Self::sign_in). Some agents offer none.
    pub fn sign_in_methods(&self) -> &[V::AuthMethodAgent] {
        &self.sign_in_methods
    }
}

/// Acting. A method that fails has changed nothing.
impl<V: Version> Chat<V>
where
    V::SessionUpdate: Input,
    for<'a> &'a V::WholeTurn: Input,
    for<'a> &'a V::RequestPermissionRequest: Input,
    for<'a> &'a V::AgentResponse: Input,
    for<'a> &'a Result<V::TurnEnd>: Input,
{
    /// Sends `hello`, unless the handshake is over already, and then `session`.
    pub fn start(
        core: &mut ClientConnection<V>,
        hello: &V::InitializeRequest,
        session: V::NewSessionRequest,
    ) -> Result<Self> {
        let mut chat = Self {
            phase: Phase::Starting,
            opening: session,
            session: None,
            conversation: Conversation::new(),
            permissions: Vec::new(),
            setup: None,
            prompts: Vec::new(),
            agent: None,
            sign_in_methods: Vec::new(),
        };
        match core.agent() {
            Some(_) => chat.open(core)?,
            None => chat.setup = Some(core.request(hello)?.id()),
        }
        Ok(chat)
    }

    /// Starts a turn. It fails while there is no session, and as [`Connection::request`]
    /// does: in version 1 during another turn, or with [`Error::Blocked`].
    pub fn prompt(
        &mut self,
        core: &mut ClientConnection<V>,
        blocks: impl IntoIterator<Item = impl Into<V::ContentBlock>>,
    ) -> Result<Changes> {
        let unopened = || Breach::new(Rule::SessionUnknown, "session/prompt", "no session is open");
        let session = self.session.as_ref().ok_or_else(|| Error::Refused(unopened()))?;
        let prompt = V::whole_turn(session, blocks.into_iter().map(Into::into).collect());
        self.prompts.push(core.request(&prompt)?.id());
        Ok(self.conversation.apply(&prompt))
    }

    /// Stops the turn, if there is one, and closes its permission requests. It is never blocked.
    pub fn cancel(&mut self, core: &mut ClientConnection<V>) -> Result<Changes> {
        let Some(session) = &self.session else { return Ok(Changes::default()) };
        core.cancel(session)?;
        Ok(self.conversation.cancel())
    }

    /// As [`cancel`](Self::cancel), but the turn ends with the next events whatever the agent does.
    pub fn give_up(&mut self, core: &mut ClientConnection<V>) -> Result<Changes> {
        let Some(session) = &self.session else { return Ok(Changes::default()) };
        core.give_up(session)?;
        Ok(self.conversation.give_up())
    }

    /// Answers one of the [`permissions`](Self::permissions). If it has left meanwhile, nothing
    /// happens: a late click never answers the next one.
    pub fn answer(
        &mut self,
        core: &mut ClientConnection<V>,
        request: ReplyId,
        option: impl Into<PermissionOptionId>,
    ) -> Result<()> {
        let choice = V::select(option.into());
        self.take_permission(request).map_or(Ok(()), |reply| core.respond(reply, &choice))
    }

    /// In [`Phase::SignIn`], has the agent sign the user in, and then opens the session if it is
    /// not open yet. A prompt that failed is not sent again. In any other phase nothing happens.
    pub fn sign_in(
        &mut self,
        core: &mut ClientConnection<V>,
        method: impl Into<AuthMethodId>,
    ) -> Result<()> {
        if let Phase::SignIn(_) = self.phase {
            self.setup = Some(core.request(&V::sign_in(method.into()))?.id());
            self.phase = Phase::SigningIn;
        }
        Ok(())
    }

    /// Goes on as if signed in, for a user who did that elsewhere, and gives up on a
    /// [`sign_in`](Self::sign_in) that is under way. In any other phase nothing happens.
    pub fn retry(&mut self, core: &mut ClientConnection<V>) -> Result<()> {
        if let Phase::SignIn(_) | Phase::SigningIn = self.phase {
            let signing_in = self.setup;
            self.open(core)?;
            signing_in.into_iter().for_each(|call| core.abandon(call));
        }
        Ok(())
    }

    /// Takes the connection's next event. Give it all of them, in order.
    pub fn handle(
        &mut self,
        core: &mut ClientConnection<V>,
        event: Event<ClientRole<V>>,
    ) -> Handled<V> {
        let changes = match event {
            Event::Notification(it)
                if V::as_update(&it).is_some_and(|(id, _)| self.session() == Some(id)) =>
            {
                V::into_update(it).map(|update| self.conversation.apply(update)).unwrap_or_default()
            }
            Event::Request(it)
                if V::as_permission(&it).is_some_and(|id| self.answers_for(core, id)) =>
            {
                let permission = V::into_permission(it);
                let changes =
                    permission.as_ref().map(|(request, _)| self.conversation.apply(request));
                self.permissions.extend(permission);
                changes.unwrap_or_default()
            }
            Event::Response(call, result) if self.setup == Some(call) => self.set_up(core, result),
            Event::Response(call, result) if self.prompts.contains(&call) => {
                self.end_turn(call, result)
            }
            event => return Handled { changes: self.overhear(core, &event), event: Some(event) },
        };
        Handled { changes, event: None }
    }

    /// Some agents ask for their subagents under ids that they never announce. No other chat will
    /// claim such a request, so one that has a turn running does.
    fn answers_for(&self, core: &ClientConnection<V>, session: &SessionId) -> bool {
        self.session() == Some(session) || (!self.prompts.is_empty() && !core.is_active(session))
    }

    /// Events that others may need too.
    fn overhear(
        &mut self,
        core: &mut ClientConnection<V>,
        event: &Event<ClientRole<V>>,
    ) -> Changes {
        match event {
            // Dropping the token answers, unless the connection has.
            Event::Withdrawn(request) => drop(self.take_permission(*request)),
            Event::Writable if matches!((&self.phase, self.setup), (Phase::Starting, None)) => {
                self.go_on(core);
            }
            Event::Closed(cause) => {
                self.phase = Phase::Closed(cause.clone());
                self.permissions.clear();
                return self.conversation.close();
            }
            _ => {}
        }
        Changes::default()
    }

    fn take_permission(&mut self, id: ReplyId) -> Option<Reply<V::RequestPermissionResponse>> {
        let index = self.permissions.iter().position(|(_, reply)| reply.id() == id)?;
        Some(self.permissions.remove(index).1)
    }

    /// Moves on from the handshake or a sign-in.
    fn go_on(&mut self, core: &mut ClientConnection<V>) {
        match self.open(core) {
            Ok(()) => {}
            // `Event::Writable` leads back here.
            Err(Error::Blocked) => self.phase = Phase::Starting,
            Err(error) => self.phase = Phase::Failed(error),
        }
    }

    fn open(&mut self, core: &mut ClientConnection<V>) -> Result<()> {
        if let Some(hello) = core.agent() {
            self.sign_in_methods = V::sign_in_methods(hello);
            self.agent = V::agent_info(hello).cloned();
        }
        (self.phase, self.setup) = match self.session {
            Some(_) => (Phase::Ready, None),
            None => (Phase::Starting, Some(core.request(&self.opening)?.id())),
        };
        Ok(())
    }

    fn set_up(
        &mut self,
        core: &mut ClientConnection<V>,
        result: Result<V::AgentResponse>,
    ) -> Changes {
        self.setup = None;
        match result {
            Ok(response) => match V::as_new_session(&response) {
                Some((session, _)) => {
                    (self.session, self.phase) = (Some(session.clone()), Phase::Ready);
                    return self.conversation.apply(&response);
                }
                None => self.go_on(core),
            },
            Err(error) if matches!(self.phase, Phase::SigningIn) => {
                self.phase = Phase::SignIn(error);
            }
            Err(error) if error.is_auth_required() && core.agent().is_some() => {
                self.phase = Phase::SignIn(error);
            }
            Err(error) => self.phase = Phase::Failed(error),
        }
        Changes::default()
    }

    fn end_turn(&mut self, call: CallId, result: Result<V::AgentResponse>) -> Changes {
        let is_oldest = self.prompts.first() == Some(&call);
        self.prompts.retain(|prompt| *prompt != call);
        match result {
            Ok(response) => self.apply_result(&response, is_oldest),
            Err(error) => {
                // Claude Code opens a session for anyone, and asks at the first prompt.
                if error.is_auth_required() && matches!(self.phase, Phase::Ready) {
                    self.phase = Phase::SignIn(error.clone());
                }
                self.apply_result(&Err::<V::TurnEnd, _>(error), is_oldest)
            }
        }
    }

    fn apply_result(&mut self, result: impl Input, is_oldest: bool) -> Changes {
        match is_oldest {
            true => self.conversation.apply(result),
            false => self.conversation.apply_out_of_order(result),
        }
    }
}
