//! What a message does to the state, in terms that every version shares.

use super::Directories;
use crate::schema::{
    AbsolutePath, AuthMethodId, ElicitationId, Patch, PermissionOptionId, SessionId, TerminalId,
};

/// What a request or notification does.
#[derive(Debug, Clone)]
pub(crate) enum Effect {
    None,
    /// The method is not a standard one.
    Raw,
    Initialize,
    AuthStatus,
    /// Makes a session, which the response names.
    Create(Directories),
    /// Loads or resumes a session.
    Attach {
        session: SessionId,
        replay: bool,
        directories: Directories,
    },
    Close(SessionId),
    Delete,
    Prompt(SessionId),
    Cancel(SessionId),
    /// Puts a question to the user.
    Ask {
        session: Option<SessionId>,
        ask: Ask,
    },
    CompleteElicitation(ElicitationId),
    CreateTerminal(SessionId),
    ReleaseTerminal(SessionId, TerminalId),
    /// An update for a session that may be the one a pending request is making.
    Early(SessionId),
    /// An update that reports config options.
    Options(SessionId),
    Child(Child),
    /// An update that tells how the work in a session stands.
    #[cfg(feature = "v2")]
    Progress(SessionId, super::Progress),
    #[cfg(feature = "unstable")]
    Unstable(super::unstable::Change),
}

#[derive(Debug, Clone)]
pub(crate) enum Ask {
    Permission(Vec<PermissionOptionId>),
    Form,
    Url(ElicitationId),
}

/// An update about a subagent.
#[derive(Debug, Clone)]
pub(crate) struct Child {
    pub(crate) parent: SessionId,
    pub(crate) id: SessionId,
    /// Whether it takes `session/cancel`, if the update says.
    pub(crate) cancellable: Option<bool>,
    /// It reports having stopped because it was cancelled.
    pub(crate) cancelled: bool,
    pub(crate) cwd: Patch<AbsolutePath>,
}

/// What a result adds to the effect of its request.
#[derive(Debug)]
pub(crate) enum Outcome {
    None,
    /// With the methods that a client may sign in with.
    Initialized(Vec<AuthMethodId>),
    Created(SessionId, Setup),
    Attached(Setup),
    Terminal(TerminalId),
    /// The user accepted an elicitation.
    Accepted,
}

/// What a session reported that it can be configured with.
#[derive(Debug, Default)]
pub(crate) struct Setup {
    /// The ids of its modes.
    pub(crate) modes: Option<Vec<Box<str>>>,
    pub(crate) options: bool,
    /// It was adopted, so what it reported is not known.
    pub(crate) unknown: bool,
}
