//! What can go wrong, and on whose side.

use std::io;
use std::sync::Arc;

use crate::exit::Exit;
use crate::schema::PathError;
use crate::wire::{ErrorCode, Failure, RpcError};
use crate::{Breach, Limit, Printable, Rule};

/// A result that fails with [`Error`] unless told otherwise. Handlers fail with [`RpcError`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a send or a call failed. Only [`Peer`](Self::Peer) is something the peer said.
///
/// The message tells the whole cause. `source()` gives that cause as a value, to downcast; an
/// I/O error is an `Arc<io::Error>` there.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Our mistake: the message would break a rule, so it was not sent.
    #[error("cannot send {0}")]
    Refused(#[source] Breach),
    /// Too much output is unsent. Try again after [`Event::Writable`](crate::Event::Writable).
    /// Only the bare core and the pump return this; the other drivers wait.
    #[error("too much output is unsent; try again after `Event::Writable`")]
    Blocked,
    /// The peer answered with an error.
    #[error("the peer answered: {0}")]
    Peer(#[source] RpcError),
    /// The peer's answer broke a rule or could not be read.
    #[error("bad answer from the peer: {0}")]
    Breach(#[source] Breach),
    /// A limit was reached. The connection goes on.
    #[error("{0}")]
    Limit(#[from] Limit),
    /// The time that the caller allowed has passed.
    #[error("the peer did not answer in time")]
    Timeout,
    /// A path is not absolute, or not Unicode.
    #[error("{0}")]
    Path(#[from] PathError),
    /// I/O failed and ended no connection: an agent cannot be started, or a transport could not
    /// carry this one call.
    #[error("{0}")]
    Io(#[source] Arc<io::Error>),
    /// The connection has ended.
    #[error("{0}")]
    Closed(#[from] Closed),
    /// The connection has ended, and something was left undone.
    #[error("{0}")]
    Lost(#[from] Loss),
    /// A blocking call has given up, as the agent waits for the answer to a request and no thread
    /// takes events. The request is still there to be taken.
    #[error(
        "the agent waits for an answer, and no thread takes events; make this call with `call_with`"
    )]
    Unattended,
}

/// What was left undone when a session or the connection ended.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// A handler was given up on, as it was still running after [`Limits::grace`](crate::Limits::grace).
    #[error(
        "the handler of `{}` was cut short; have it heed the cancel, or raise `Limits::grace`",
        Printable(method)
    )]
    Handler {
        /// The method that it was handling.
        method: String,
    },
    /// A notification or an answer was never written, for this reason. Cancels, and the answers to
    /// cancelled requests, do not count.
    #[error("some output was never written: {0}")]
    Output(#[source] Box<Closed>),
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

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Error(error) => Self::Peer(error),
            Failure::Malformed(detail) => Self::Breach(Breach::new(Rule::Envelope, "", detail)),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

/// Why a connection ended.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Closed {
    /// We closed it.
    #[error("the connection was closed on our side")]
    Local,
    /// The peer's output ended, or it no longer takes ours.
    #[error("the peer closed the connection")]
    Remote,
    /// The peer was our child process, and its output ended.
    #[error("{0}")]
    Exited(Arc<Exit>),
    /// The transport failed.
    #[error("{0}")]
    Io(#[source] Arc<io::Error>),
    /// The peer sent something past a limit, and there is no telling what it was.
    #[error("the connection was closed: {0}")]
    Limit(#[source] Limit),
    /// The two sides speak no common version.
    #[error("the connection was closed: {0}")]
    Breach(#[source] Breach),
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

/// For `?` in a handler: -32603. Only a file that does not exist, in the answer to `fs/read_text_file`
/// or `fs/write_text_file`, goes out as -32002: anywhere else, peers take that code to mean that the
/// session or terminal is gone.
impl From<io::Error> for RpcError {
    fn from(error: io::Error) -> Self {
        Self { is_missing_file: error.kind() == io::ErrorKind::NotFound, ..Self::internal(error) }
    }
}
