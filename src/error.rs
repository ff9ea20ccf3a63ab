//! What can go wrong, and on whose side.

use std::sync::Arc;
use std::{fmt, io};

use crate::exit::Exit;
use crate::rpc::{ErrorCode, RpcError};
use crate::schema::PathError;
use crate::{Breach, Limit, Rule};

/// A result that fails with [`Error`] unless told otherwise. Handlers fail with [`RpcError`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a send or a call failed. Only [`Peer`](Self::Peer) is something the peer said.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Error {
    /// Our mistake: the message would break a rule, so it was not sent.
    Refused(Breach),
    /// Too much output is unsent. Try again after [`Event::Writable`](crate::Event::Writable).
    /// Only the bare core and the pump return this; the other drivers wait.
    Blocked,
    /// The peer answered with an error.
    Peer(RpcError),
    /// The peer's answer broke a rule or could not be read.
    Breach(Breach),
    /// A limit was reached. The connection goes on.
    Limit(Limit),
    /// The time that the caller allowed has passed.
    Timeout,
    /// A path is not absolute, or not Unicode.
    Path(PathError),
    /// I/O failed outside any connection, as when an agent cannot be started.
    Io(Arc<io::Error>),
    /// The connection has ended.
    Closed(Closed),
}

impl Error {
    /// Whether the agent wants the user to sign in first.
    pub fn is_auth_required(&self) -> bool {
        self.code() == Some(ErrorCode::AUTH_REQUIRED)
    }

    /// The code that the peer answered with.
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Peer(error) => Some(error.code),
            _ => None,
        }
    }

    /// The rule that we or the peer broke.
    pub fn rule(&self) -> Option<Rule> {
        match self {
            Self::Refused(breach) | Self::Breach(breach) => Some(breach.rule),
            Self::Closed(Closed::Breach(breach)) => Some(breach.rule),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(breach) => write!(f, "cannot send {breach}"),
            Self::Blocked => {
                f.write_str("too much output is unsent; try again after `Event::Writable`")
            }
            Self::Peer(error) => write!(f, "the peer answered: {error}"),
            Self::Breach(breach) => write!(f, "bad answer from the peer: {breach}"),
            Self::Limit(limit) => limit.fmt(f),
            Self::Timeout => f.write_str("the peer did not answer in time"),
            Self::Path(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
            Self::Closed(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<PathError> for Error {
    fn from(error: PathError) -> Self {
        Self::Path(error)
    }
}

impl From<Closed> for Error {
    fn from(cause: Closed) -> Self {
        Self::Closed(cause)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

/// Why a connection ended.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Closed {
    /// We closed it.
    Local,
    /// The peer's output ended, or it no longer takes ours.
    Remote,
    /// The peer was our child process, and its output ended.
    Exited(Arc<Exit>),
    /// The transport failed.
    Io(Arc<io::Error>),
    /// The peer sent something past a limit, and there is no telling what it was.
    Limit(Limit),
    /// The two sides speak no common version.
    Breach(Breach),
}

impl Closed {
    /// Whether either side simply hung up, as opposed to something failing.
    pub fn is_clean(&self) -> bool {
        match self {
            Self::Local | Self::Remote => true,
            Self::Exited(exit) => exit.code == Some(0),
            _ => false,
        }
    }
}

impl fmt::Display for Closed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local => f.write_str("the connection was closed on our side"),
            Self::Remote => f.write_str("the peer closed the connection"),
            Self::Exited(exit) => exit.fmt(f),
            Self::Io(error) => error.fmt(f),
            Self::Limit(limit) => write!(f, "the connection was closed: {limit}"),
            Self::Breach(breach) => write!(f, "the connection was closed: {breach}"),
        }
    }
}

impl std::error::Error for Closed {}

impl From<io::Error> for Closed {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

/// For `?` in a handler. The code is always -32603: the peer's own code would be read as being
/// about the request in hand.
impl From<Error> for RpcError {
    fn from(error: Error) -> Self {
        Self::internal(error)
    }
}

/// For `?` in a handler: -32603.
impl From<PathError> for RpcError {
    fn from(error: PathError) -> Self {
        Self::internal(error)
    }
}

/// For `?` in a handler: -32002 for a file that does not exist, otherwise -32603.
impl From<io::Error> for RpcError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::not_found(error),
            _ => Self::internal(error),
        }
    }
}
