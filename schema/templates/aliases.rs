/// The client's end of a connection.
pub type ClientRole = crate::protocol::ClientRole<ThisVersion>;

/// The agent's end of a connection.
pub type AgentRole = crate::protocol::AgentRole<ThisVersion>;

/// The client's end of a connection, as a pure state machine. See
/// [`Connection`](crate::rpc::Connection) for how to drive it. Its first request has to be
/// `initialize`.
pub type ClientConnection = crate::protocol::Connection<ClientRole>;

/// The agent's end of a connection, as a pure state machine. See
/// [`Connection`](crate::rpc::Connection) for how to drive it. Its first event is the request
/// `initialize`, and what you answer decides which others reach you. The answer always names this
/// version.
pub type AgentConnection = crate::protocol::Connection<AgentRole>;

/// What a [`ClientConnection`] tells the application.
pub type ClientEvent = crate::Event<ClientRole>;

/// What an [`AgentConnection`] tells the application.
pub type AgentEvent = crate::Event<AgentRole>;

/// A client's handle on its agent.
pub type AgentHandle = Peer<ClientRole>;

/// An agent's handle on its client.
pub type ClientHandle = Peer<AgentRole>;

/// A client's handle on a session.
pub type ClientSession = crate::handlers::Session<ClientRole>;

/// An agent's handle on a session. The one that `prompt` is given stands for the turn too.
pub type AgentSession = crate::handlers::Session<AgentRole>;

/// What happened in a session.
pub type SessionEvent = crate::handlers::SessionEvent<SessionUpdate, <ThisVersion as crate::protocol::Version>::TurnEnd>;

/// A session as a stream.
pub type Updates = crate::handlers::Updates<SessionEvent>;

/// A whole turn.
pub type Answer = crate::handlers::Answer<StopReason>;

/// A [`CreateElicitationRequest`] that asks the user to fill in a form.
pub type FormRequest = Elicitation<ElicitationFormMode>;

/// A [`CreateElicitationRequest`] that asks the user to open a URL.
pub type UrlRequest = Elicitation<ElicitationUrlMode>;

/// All that a chat panel shows, kept up to date from a connection's events.
pub type Chat = crate::conversation::Chat<ThisVersion>;

/// What a [`Chat`] made of an event.
pub type Handled = crate::conversation::Handled<ThisVersion>;

#[doc(no_inline)]
pub use crate::handlers::SessionBuilder;
