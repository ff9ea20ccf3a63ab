//! What a message does to the state, in terms that every version shares.

use std::sync::Arc;

use super::cursors::CursorChange;
use super::directories::Directories;
use super::mcp::McpRequest;
use super::questions::Question;
use super::{ActivityChange, Announcement, Capabilities, Method, Settings};
use crate::jsonrpc::{CallId, ReplyId};
use crate::schema::{AuthMethodId, ElicitationId, SessionId, TerminalId};
use crate::wire::{ErrorCode, RpcError};

/// What a request or notification does.
#[derive(Debug, Clone)]
pub(crate) enum Effect {
    None,
    /// The method is not a standard one.
    Raw,
    /// Opens the handshake. It holds what the client offers, and whether it addresses a proxy.
    Initialize {
        offer: Capabilities,
        proxied: bool,
    },
    /// A proxy initializes its successor.
    InitializeSuccessor,
    AuthStatus,
    /// Makes a session, which the response names.
    Create(SessionSetup),
    /// Loads or resumes a session.
    Attach {
        session: SessionId,
        replay: bool,
        setup: SessionSetup,
    },
    Close(SessionId),
    Delete,
    /// Starts a turn. `key` is the prompt's idempotency key.
    Prompt {
        session: SessionId,
        key: Option<Arc<str>>,
    },
    Cancel(SessionId),
    /// Puts a question to the user. A tool call in it may be a `change` too.
    Ask {
        session: Option<SessionId>,
        question: Question,
        change: Option<Box<ActivityChange>>,
    },
    CompleteElicitation(ElicitationId),
    /// With whether the session was active when it was asked for.
    CreateTerminal(SessionId, bool),
    ReleaseTerminal(SessionId, TerminalId),
    /// An update for a session that may be the one a pending request is making.
    Early(SessionId),
    /// An update that reports config options.
    Options(SessionId),
    Subagent(Box<Announcement>),
    /// An update that tells how the work in a session stands.
    Activity(SessionId, ActivityChange),
    Cursor(Box<CursorChange>),
    McpRequest(McpRequest),
}

/// What a request that opens a session gives it.
#[derive(Debug, Clone)]
pub(crate) struct SessionSetup {
    pub(super) directories: Directories,
    /// The ids of the MCP servers that the client itself serves for it.
    pub(super) servers: Arc<[Arc<str>]>,
}

/// What a result adds to the effect of its request.
#[derive(Debug)]
pub(crate) enum Outcome {
    None,
    /// The handshake is agreed. It holds what the agent offers, and the methods that a client may sign in with.
    Initialized(Capabilities, Vec<AuthMethodId>),
    Created(SessionId, Settings),
    Attached(Settings),
    Terminal(TerminalId),
    /// The user accepted an elicitation.
    Accepted,
}

/// Names an open request in either direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RequestKey {
    Ours(CallId),
    Theirs(ReplyId),
}

impl From<CallId> for RequestKey {
    fn from(id: CallId) -> Self {
        Self::Ours(id)
    }
}

impl From<ReplyId> for RequestKey {
    fn from(id: ReplyId) -> Self {
        Self::Theirs(id)
    }
}

/// What is remembered of an open request.
#[derive(Debug)]
pub(crate) struct RequestState {
    /// `None` for a raw one.
    pub(crate) method: Option<Method>,
    pub(crate) effect: Effect,
    /// The session that it names, if that was on trial when it came.
    pub(super) tries: Option<SessionId>,
}

impl RequestState {
    #[inline]
    pub(crate) fn new(method: Option<Method>, effect: Effect) -> Self {
        Self { method, effect, tries: None }
    }

    /// Closing or deleting what is already gone has succeeded, whatever older agents say.
    /// Archiving it has not.
    pub(crate) fn counts_as_success(&self, error: &RpcError) -> bool {
        matches!(self.effect, Effect::Close(_) | Effect::Delete)
            && error.code == ErrorCode::RESOURCE_NOT_FOUND
            && self.method != Some(Method::ArchiveSession)
    }
}
