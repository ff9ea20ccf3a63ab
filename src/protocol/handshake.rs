//! Initialization and signing in.

use serde_json::json;

use super::state::NO_VERSION;
use super::{
    Capabilities, Capability, Check, Effect, Method, Outcome, ProtocolState, Received,
    RequestState, Side, Viewpoint,
};
use crate::Rule;
use crate::schema::{AuthMethodId, Implementation, ProtocolVersion};
use crate::wire::json::Decode;
use crate::wire::{ErrorCode, RequestId, RpcError};

#[derive(Debug)]
pub(super) struct HandshakeState {
    /// An `initialize` is open.
    pending: bool,
    /// One has succeeded.
    done: bool,
    /// The client has made another request since, so it stands.
    relied_on: bool,
    /// It is a `proxy/initialize`.
    proxied: bool,
    /// The proxy has passed the open `proxy/initialize` on to its successor, with success.
    successor_initialized: bool,
    /// The lowest version that the agent serves, on this connection or on one beside it.
    lowest_version: ProtocolVersion,
    /// What the two sides have advertised.
    capabilities: Capabilities,
    sign_in_methods: Vec<AuthMethodId>,
}

impl HandshakeState {
    pub(super) fn new(version: ProtocolVersion) -> Self {
        Self {
            pending: false,
            done: version == NO_VERSION,
            relied_on: false,
            proxied: false,
            successor_initialized: false,
            lowest_version: version,
            capabilities: Capabilities::default(),
            sign_in_methods: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    pub(super) fn is_proxied(&self) -> bool {
        self.proxied
    }

    pub(super) fn is_successor_initialized(&self) -> bool {
        self.successor_initialized
    }

    /// Whether an agent has to answer before it reads on. What a client sends on the heels of
    /// `initialize` is judged by what the answer advertises. A proxy reads on, as it needs the
    /// answer of its successor.
    #[inline]
    pub(super) fn holds_input(&self) -> bool {
        self.pending && !self.proxied
    }

    pub(super) fn set_lowest_version(&mut self, version: ProtocolVersion) {
        self.lowest_version = version;
    }

    pub(super) fn rely_on(&mut self) {
        self.relied_on = true;
    }

    pub(super) fn start(&mut self, proxied: bool) {
        (self.pending, self.proxied, self.successor_initialized) = (true, proxied, false);
    }

    pub(super) fn note_successor(&mut self) {
        self.successor_initialized = true;
    }

    pub(super) fn settle(&mut self, client: Capabilities, outcome: Option<Outcome>) {
        self.pending = false;
        if let Some(Outcome::Initialized(agent, methods)) = outcome {
            (self.done, self.capabilities, self.sign_in_methods) =
                (true, client.union(agent), methods);
        } else {
            self.proxied = false;
        }
    }
}

impl ProtocolState {
    #[inline]
    pub(crate) fn is_initialized(&self) -> bool {
        self.handshake.done
    }
}

impl Check<'_> {
    /// Checks that the handshake has come far enough for the method, and not too far.
    #[inline]
    pub(super) fn handshake_allows(&mut self, method: Option<Method>, is_request: bool) {
        let HandshakeState { pending, done, relied_on, .. } = self.state.handshake;
        if matches!(method, Some(Method::Initialize | Method::InitializeProxy)) {
            if pending || relied_on {
                self.breach(Rule::InitRepeat, "the connection is already initialized, or being so");
            }
        } else if (!done || (pending && self.sender == Side::Client))
            && !self.reaches_successor(method)
        {
            let is_heard = !is_request
                && self.sender == Side::Agent
                && self.findings.viewpoint == Viewpoint::Receiver;
            self.breach(
                if is_heard { Rule::InitEarly } else { Rule::InitFirst },
                "`initialize` has to succeed first",
            );
        }
    }

    /// What is read of a request before its params. It may give other params to decode, as
    /// JSON text. An error is the answer to send, and goes with a breach.
    #[inline]
    pub(super) fn precheck(
        &mut self,
        id: &RequestId,
        request: Received<'_>,
    ) -> Result<Option<String>, RpcError> {
        let spoken = self.state.version;
        if spoken < ProtocolVersion::V2 {
            return Ok(self.restore_booleans(request));
        } else if *id == RequestId::Null {
            self.breach(Rule::NullId, "the id is null");
            return Err(RpcError::new(ErrorCode::INVALID_REQUEST, "The id is null"));
        }
        let params = request.params;
        let asked =
            params.get("protocolVersion").filter(|_| request.method == Some(Method::Initialize));
        let Some(Ok(asked)) = asked.map(ProtocolVersion::decode) else { return Ok(None) };
        if asked < spoken && self.findings.fatal().is_none() {
            self.breach(Rule::InitUnsupported, format_args!("version {asked} is not served here"));
            let supported: Vec<_> = (self.state.handshake.lowest_version.0..=spoken.0).collect();
            let error = RpcError::new(
                ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
                "Unsupported protocol version",
            );
            return Err(error.data(json!({ "requested": asked, "supported": supported })));
        }
        if asked <= spoken || matches!(params.get("info").map(Implementation::decode), Some(Ok(_)))
        {
            return Ok(None);
        }
        // A later version may have changed the one field that has no default.
        let mut patched = params.to_value();
        patched["info"] = json!({ "name": "unknown", "version": "unknown" });
        Ok(Some(patched.to_string()))
    }

    /// An agent answers any version with its own, so only our own request is held to that.
    pub(crate) fn initialize(
        &mut self,
        asked: ProtocolVersion,
        offer: Capabilities,
        proxied: bool,
    ) -> Effect {
        let spoken = self.state.version;
        if self.is_ours() && asked != spoken {
            let detail = format!("this connection speaks version {spoken}, not {asked}");
            self.breach(Rule::InitAskLatest, detail);
        }
        Effect::Initialize { offer, proxied }
    }

    pub(super) fn answered_version(&mut self, theirs: ProtocolVersion) {
        let ours = self.state.version;
        if theirs != ours {
            let detail = format!("the agent speaks protocol version {theirs}, and we speak {ours}");
            self.breach(Rule::InitVersion, detail);
        }
    }

    /// Checks the answer to `request`. Of the ways to sign in, `has_terminal_method` tells of those
    /// that run in a terminal, and `methods` are the rest.
    pub(crate) fn initialized(
        &mut self,
        request: &Effect,
        (version, agent): (ProtocolVersion, Capabilities),
        (methods, has_terminal_method): (Vec<AuthMethodId>, bool),
    ) -> Outcome {
        self.answered_version(version);
        if has_terminal_method
            && !self.state.assumes(Capability::TerminalAuth)
            && !matches!(request, Effect::Initialize { offer, .. } if offer.has(Capability::TerminalAuth))
        {
            self.unadvertised(Rule::GateOutput, Capability::TerminalAuth);
        }
        if agent.has(Capability::ArchiveSession) && !agent.has(Capability::ListSessions) {
            let detail = "`sessionCapabilities.archive` needs `sessionCapabilities.list`";
            self.breach(Rule::GateOutput, detail);
        }
        self.proxy_has_forwarded();
        Outcome::Initialized(agent, methods)
    }

    pub(crate) fn sign_in(&mut self, method: &AuthMethodId) -> Effect {
        if !self.state.handshake.sign_in_methods.contains(method) {
            let detail = format!("`{method}` is not a method that the agent signs in with");
            self.breach(Rule::AuthMethod, detail);
        }
        Effect::None
    }

    pub(crate) fn auth_status(&mut self) -> Effect {
        Effect::AuthStatus
    }

    /// Checks the error that `request` is answered with.
    pub(crate) fn error(&mut self, request: &RequestState, error: &RpcError) {
        if matches!(request.effect, Effect::AuthStatus) && error.code == ErrorCode::AUTH_REQUIRED {
            self.breach(Rule::AuthStatusPure, "it failed for want of signing in");
        }
    }
}
