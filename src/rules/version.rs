//! What the shared rules ask of a version of the protocol.

use std::any::Any;
use std::fmt;

use serde::Serialize;

use super::{Check, Effect, Ledger, Outcome};
use crate::rpc::Body;
use crate::schema::{ProtocolVersion, SessionId};

/// One of the two peers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The editor.
    Client,
    /// The coding agent.
    Agent,
}

impl Side {
    /// The other one.
    #[must_use]
    pub const fn peer(self) -> Self {
        match self {
            Self::Client => Self::Agent,
            Self::Agent => Self::Client,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Client => "client",
            Self::Agent => "agent",
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct MethodInfo {
    pub(crate) name: &'static str,
    pub(crate) unstable: bool,
}

/// A row of a version's method table.
pub(crate) trait Method: Copy + PartialEq + Send + 'static {
    const ALL: &'static [Self];
    const INITIALIZE: Self;
    const UPDATE: Self;

    fn find(name: &str, sender: Side, is_request: bool) -> Option<Self>;
    fn info(self) -> MethodInfo;

    /// Encodes the params or the result of this method.
    #[cfg(feature = "testing")]
    fn to_value(self, body: &dyn Any) -> Option<serde_json::Value>;
}

/// The rules that need a version's own types. Its state is what the two sides have advertised.
///
/// Params and results come as `dyn Any`, of the type that the table gives for `method`.
pub(crate) trait Version: Default + Send + 'static {
    type Method: Method;
    type Update: Serialize + Clone;
    const NUMBER: ProtocolVersion;

    /// The capability that `method` needs, if it was not advertised.
    fn missing_capability(&self, method: Self::Method) -> Option<&'static str>;

    /// Checks a request or notification. `None` if `params` is not of the method's type.
    fn check(
        &self,
        ledger: &Ledger,
        method: Self::Method,
        params: &dyn Any,
        check: &mut Check<'_>,
    ) -> Option<Effect>;

    fn check_update(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &Self::Update,
        check: &mut Check<'_>,
    ) -> Effect;

    fn check_result(
        &self,
        effect: &Effect,
        method: Self::Method,
        result: &dyn Any,
        check: &mut Check<'_>,
    ) -> Outcome;

    /// What a request does besides its effect.
    fn side_effect(ledger: &Ledger, params: &dyn Any) -> Option<Effect>;

    /// Keeps what the params or the result of `initialize` advertise.
    fn remember(&mut self, handshake: &dyn Any);

    /// The params or the result of `initialize`, if `half` is that of `proxy/initialize`.
    #[cfg(feature = "unstable")]
    fn unwrap_proxy(half: &dyn Any) -> Option<&dyn Any>;

    /// What to send in place of the application's result, or of none. `cancelled` says that the
    /// request's turn was cancelled.
    fn amend(effect: &Effect, cancelled: bool, result: Option<&dyn Any>) -> Option<Box<dyn Body>>;

    /// The request that frees what an abandoned call made.
    fn undo(&self, effect: &Effect, result: &dyn Any) -> Option<(Self::Method, Box<dyn Body>)>;

    /// The params of `session/update`.
    fn update_params(session: SessionId, update: Self::Update) -> Box<dyn Body + Send>;

    /// A copy of the params of `session/update`.
    fn copy_update_params(params: &dyn Any) -> Option<Box<dyn Body + Send>>;
}
