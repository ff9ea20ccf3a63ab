// Generated from the manual's tables of rules by `cargo run -p acp-sansio-schema`. Do not edit.

/// A rule of the protocol that a connection watches over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// `rpc.envelope`: A line is one request, notification or response. A bad request gets -32600,
    /// or -32700 if it is not JSON.
    Envelope,
    /// `rpc.shape`: Params and results fit the schema, as leniently as it allows (-32602). Our
    /// params are an object or an array.
    Shape,
    /// `rpc.direction`: A standard method comes from its own side, as its own kind of message
    /// (-32601), and is not sent raw.
    Direction,
    /// `rpc.one-response`: Every request is answered once; a dropped token answers too. A surplus
    /// response gives `Diagnostic::StrayResponse`.
    OneResponse,
    /// `id.per-direction`: Each side has its own ids and does not reuse an open one. If the peer
    /// does, both requests are served.
    IdReuse,
    /// `init.first`: Neither side sends anything else until `initialize` has succeeded.
    InitFirst,
    /// `init.early`: The agent sends no notification before it has answered `initialize`. The
    /// peer's is delivered unless it needs a capability; ours breaks `init.first`.
    InitEarly,
    /// `init.repeat`: `initialize` may be repeated until the client makes another request (then
    /// -32600).
    InitRepeat,
    /// `init.ask-latest`: The client asks for the version that its connection speaks. An agent
    /// takes any number.
    InitAskLatest,
    /// `init.answer`: The agent answers with a version that it speaks, whatever the application
    /// wrote.
    InitVersion,
    /// `gate.method`: An optional method needs its capability (-32601).
    GateMethod,
    /// `gate.settings`: Setting a mode or an option needs a session that reported some (-32601).
    /// Some agents serve it without, so ours is sent.
    SettingsOffered,
    /// `gate.value`: Image, audio and resource blocks, HTTP and SSE servers, further directories
    /// and boolean values each need their capability. An unknown kind needs none only if it starts
    /// with `_`.
    GateValue,
    /// `gate.output`: The agent's optional updates, terminal and session tool content, boolean
    /// options and terminal sign-in methods each need the client's capability. Without it, ours go
    /// in a [lesser form](#capabilities-that-a-peer-lacks). Terminal content also passes if the
    /// client's `_meta` has `terminal_output`.
    GateOutput,
    /// `auth.method-id`: `authenticate` names a listed method that is not a terminal one.
    AuthMethod,
    /// `auth.status-pure`: Asking for the status never demands a sign-in. That it changes nothing
    /// is up to you.
    AuthStatusPure,
    /// `session.unique-id`: A new session's id is neither empty nor in use.
    SessionUniqueId,
    /// `session.active`: The agent's updates and requests name a session that was made, loaded,
    /// resumed or adopted, and not closed. During `session/new` updates are held until the
    /// response. The peer's updates are reported once for each session.
    SessionUnannounced,
    /// `session.unknown`: A client's request that works in a session names an active one (-32002,
    /// with `data.sessionId`). An agent can take any with `Config::adopt_sessions`, and a client
    /// can `adopt` one.
    SessionUnknown,
    /// `resume.no-replay`: A resume sends no history.
    ResumeNoReplay,
    /// `sysprompt.content`: A system prompt needs its capability, and is one or more blocks of text
    /// in a mode that the agent has (-32602).
    SystemPrompt,
    /// `turn.span`: A turn runs from its prompt to the response, which is an error or one of five
    /// stop reasons.
    StopReason,
    /// `turn.one-at-a-time`: A client's second prompt is refused, and an agent queues the peer's,
    /// unless `Config::overlapping_prompts` is set.
    PromptInProgress,
    /// `perm.answer`: The chosen option is one of those offered.
    PermissionAnswer,
    /// `mode.listed`: A mode being set is one that the session lists.
    ModeListed,
    /// `path.absolute`: Paths are absolute, in POSIX or Windows form. `AbsolutePath` cannot be
    /// built otherwise; a received one is checked in requests, not in updates.
    PathAbsolute,
    /// `path.lines`: A read counts lines from 1.
    PathLines,
    /// `term.unique-id`: A new terminal's id is not in use in its session.
    TerminalUniqueId,
    /// `term.release`: A released terminal's id is void (-32002). Releasing is up to you, except
    /// after an abandoned `terminal/create`.
    TerminalUnknown,
    /// `elicit.mode`: The mode was advertised by name (-32602).
    ElicitationMode,
    /// `elicit.scope`: An elicitation outside any session names an open request of the client's.
    ElicitationScope,
    /// `elicit.url-id`: Its id is not used again until it is completed, declined, cancelled or
    /// failed, or its session closes.
    ElicitationId,
    /// `elicit.complete`: Only an outstanding one is completed.
    ElicitationComplete,
    /// `child.announce`: A child is announced before a tool call or message refers to it. Its own
    /// updates before that break `session.active`.
    ChildAnnounce,
    /// `child.tree`: A child has one parent, and an id that no other session has.
    ChildTree,
    /// `child.restricted`: A client sends a child no request (-32602), and a cancel only while the
    /// child advertises that.
    ChildRestricted,
    /// `child.messages`: A message between sessions has the updated session at exactly one end.
    ChildMessages,
    /// `v2.id`: A request's id is not null (-32600).
    NullId,
    /// `v2.init.unsupported`: If it has none, it answers -32022 with those it has.
    InitUnsupported,
    /// `v2.prompt.content`: A prompt is not empty, and holds only what was advertised (-32602). In
    /// this version the agent has to refuse the rest.
    PromptContent,
    /// `v2.prompt.key`: A known idempotency key gets the first id and inserts nothing. Up to
    /// `Limits::ids` keys are kept while their sessions are active. `PromptAndWait` takes none,
    /// since a retry starts no work.
    PromptKey,
    /// `v2.bg.list`: An agent that lists background work does so in every state. A turn's states
    /// repeat the last list.
    BackgroundList,
    /// `v2.cancel.confirm`: Cancelled work ends with `cancelled`. A client does not wait for that
    /// if nothing ran. A state sent by hand is only reported.
    CancelConfirm,
    /// `v2.item-cancel`: A tool call or terminal is cancelled only while it offers that (-32602).
    /// Past `Limits::ids` such items, the application judges.
    ItemCancel,
    /// `v2.resume.sequence`: The replay, its marker, the current state, then the response. Ours
    /// adds what is missing.
    ResumeSequence,
    /// `v2.resume.marker`: Each replay has one marker, and live updates wait for it.
    ResumeMarker,
    /// `v2.resume.cursor`: An unknown place to replay from gets -32602.
    ResumeCursor,
    /// `v2.mcp.valid`: Servers have distinct names, and a command is an absolute path (-32602).
    McpValid,
    /// `v2.config.reject`: Options have distinct ids, and a select has distinct values that include
    /// its own. Checking the ids and values being set is the application's.
    ConfigOptions,
    /// `v2.config.type`: A value of an unknown type gets -32602.
    ConfigValueType,
    /// `v2.commands`: Commands have distinct names without whitespace.
    Commands,
    /// `v2.perm.request`: Options have distinct ids (-32602), and a tool call in the request is an
    /// update.
    PermissionOptions,
    /// `unstable.switch`: An unstable method, update or request field is sent typed only once
    /// switched on.
    UnstableSwitch,
    /// `fork.cursor`: A fork's cursor was announced on the source and allows one now (-32602). An
    /// unknown cursor of a session that was not made on this connection, or past `Limits::ids`, is
    /// left to the agent.
    ForkCursor,
    /// `cursor.anchor`: A cursor's first update has an anchor, which never changes.
    CursorAnchor,
    /// `archive.filter`: A list's filter is `exclude`, `include` or `only` (-32602). Applying it is
    /// up to you.
    ArchiveFilter,
    /// `archive.state`: An agent that archives sets `archived` on every listed session.
    ArchiveState,
    /// `options.initial`: Initial values name each option once (-32602). Applying them is up to
    /// you.
    OptionsInitial,
    /// `suggest.list`: A suggestion holds only blocks that both sides take. Keeping the latest
    /// list, and sending one only when the user asks, is up to you.
    SuggestList,
    /// `mcp.server-id`: A request offers each id once. The agent reaches a server only from that
    /// request until it fails or its session ends (-32602).
    McpServerId,
    /// `mcp.open-request`: An MCP notification belongs to an MCP request that is open.
    McpOpenRequest,
    /// `proxy.init-forward`: A proxy has initialized its successor before it answers.
    ProxyInitForward,
    /// `proxy.cancel`: `$/cancel_request` names the wrapper, and is never wrapped.
    ProxyCancel,
}

impl Rule {
    /// Every rule, of every version.
    pub const ALL: &[Self] = &[
        Self::Envelope,
        Self::Shape,
        Self::Direction,
        Self::OneResponse,
        Self::IdReuse,
        Self::InitFirst,
        Self::InitEarly,
        Self::InitRepeat,
        Self::InitAskLatest,
        Self::InitVersion,
        Self::GateMethod,
        Self::SettingsOffered,
        Self::GateValue,
        Self::GateOutput,
        Self::AuthMethod,
        Self::AuthStatusPure,
        Self::SessionUniqueId,
        Self::SessionUnannounced,
        Self::SessionUnknown,
        Self::ResumeNoReplay,
        Self::SystemPrompt,
        Self::StopReason,
        Self::PromptInProgress,
        Self::PermissionAnswer,
        Self::ModeListed,
        Self::PathAbsolute,
        Self::PathLines,
        Self::TerminalUniqueId,
        Self::TerminalUnknown,
        Self::ElicitationMode,
        Self::ElicitationScope,
        Self::ElicitationId,
        Self::ElicitationComplete,
        Self::ChildAnnounce,
        Self::ChildTree,
        Self::ChildRestricted,
        Self::ChildMessages,
        Self::NullId,
        Self::InitUnsupported,
        Self::PromptContent,
        Self::PromptKey,
        Self::BackgroundList,
        Self::CancelConfirm,
        Self::ItemCancel,
        Self::ResumeSequence,
        Self::ResumeMarker,
        Self::ResumeCursor,
        Self::McpValid,
        Self::ConfigOptions,
        Self::ConfigValueType,
        Self::Commands,
        Self::PermissionOptions,
        Self::UnstableSwitch,
        Self::ForkCursor,
        Self::CursorAnchor,
        Self::ArchiveFilter,
        Self::ArchiveState,
        Self::OptionsInitial,
        Self::SuggestList,
        Self::McpServerId,
        Self::McpOpenRequest,
        Self::ProxyInitForward,
        Self::ProxyCancel,
    ];

    /// The rule's name in the manual's table, such as `gate.method`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Envelope => "rpc.envelope",
            Self::Shape => "rpc.shape",
            Self::Direction => "rpc.direction",
            Self::OneResponse => "rpc.one-response",
            Self::IdReuse => "id.per-direction",
            Self::InitFirst => "init.first",
            Self::InitEarly => "init.early",
            Self::InitRepeat => "init.repeat",
            Self::InitAskLatest => "init.ask-latest",
            Self::InitVersion => "init.answer",
            Self::GateMethod => "gate.method",
            Self::SettingsOffered => "gate.settings",
            Self::GateValue => "gate.value",
            Self::GateOutput => "gate.output",
            Self::AuthMethod => "auth.method-id",
            Self::AuthStatusPure => "auth.status-pure",
            Self::SessionUniqueId => "session.unique-id",
            Self::SessionUnannounced => "session.active",
            Self::SessionUnknown => "session.unknown",
            Self::ResumeNoReplay => "resume.no-replay",
            Self::SystemPrompt => "sysprompt.content",
            Self::StopReason => "turn.span",
            Self::PromptInProgress => "turn.one-at-a-time",
            Self::PermissionAnswer => "perm.answer",
            Self::ModeListed => "mode.listed",
            Self::PathAbsolute => "path.absolute",
            Self::PathLines => "path.lines",
            Self::TerminalUniqueId => "term.unique-id",
            Self::TerminalUnknown => "term.release",
            Self::ElicitationMode => "elicit.mode",
            Self::ElicitationScope => "elicit.scope",
            Self::ElicitationId => "elicit.url-id",
            Self::ElicitationComplete => "elicit.complete",
            Self::ChildAnnounce => "child.announce",
            Self::ChildTree => "child.tree",
            Self::ChildRestricted => "child.restricted",
            Self::ChildMessages => "child.messages",
            Self::NullId => "v2.id",
            Self::InitUnsupported => "v2.init.unsupported",
            Self::PromptContent => "v2.prompt.content",
            Self::PromptKey => "v2.prompt.key",
            Self::BackgroundList => "v2.bg.list",
            Self::CancelConfirm => "v2.cancel.confirm",
            Self::ItemCancel => "v2.item-cancel",
            Self::ResumeSequence => "v2.resume.sequence",
            Self::ResumeMarker => "v2.resume.marker",
            Self::ResumeCursor => "v2.resume.cursor",
            Self::McpValid => "v2.mcp.valid",
            Self::ConfigOptions => "v2.config.reject",
            Self::ConfigValueType => "v2.config.type",
            Self::Commands => "v2.commands",
            Self::PermissionOptions => "v2.perm.request",
            Self::UnstableSwitch => "unstable.switch",
            Self::ForkCursor => "fork.cursor",
            Self::CursorAnchor => "cursor.anchor",
            Self::ArchiveFilter => "archive.filter",
            Self::ArchiveState => "archive.state",
            Self::OptionsInitial => "options.initial",
            Self::SuggestList => "suggest.list",
            Self::McpServerId => "mcp.server-id",
            Self::McpOpenRequest => "mcp.open-request",
            Self::ProxyInitForward => "proxy.init-forward",
            Self::ProxyCancel => "proxy.cancel",
        }
    }

    /// Whether we refuse to send a message that breaks it. If not, it is reported.
    pub(crate) fn stops_sending(self) -> bool {
        match self {
            Self::Envelope => true,
            Self::Shape => true,
            Self::Direction => true,
            Self::OneResponse => true,
            Self::IdReuse => true,
            Self::InitFirst => true,
            Self::InitEarly => true,
            Self::InitRepeat => true,
            Self::InitAskLatest => true,
            Self::InitVersion => true,
            Self::GateMethod => true,
            Self::SettingsOffered => false,
            Self::GateValue => true,
            Self::GateOutput => true,
            Self::AuthMethod => false,
            Self::AuthStatusPure => false,
            Self::SessionUniqueId => true,
            Self::SessionUnannounced => true,
            Self::SessionUnknown => true,
            Self::ResumeNoReplay => false,
            Self::SystemPrompt => true,
            Self::StopReason => false,
            Self::PromptInProgress => true,
            Self::PermissionAnswer => false,
            Self::ModeListed => false,
            Self::PathAbsolute => false,
            Self::PathLines => false,
            Self::TerminalUniqueId => true,
            Self::TerminalUnknown => true,
            Self::ElicitationMode => true,
            Self::ElicitationScope => true,
            Self::ElicitationId => true,
            Self::ElicitationComplete => true,
            Self::ChildAnnounce => false,
            Self::ChildTree => true,
            Self::ChildRestricted => true,
            Self::ChildMessages => false,
            Self::NullId => true,
            Self::InitUnsupported => true,
            Self::PromptContent => true,
            Self::PromptKey => true,
            Self::BackgroundList => false,
            Self::CancelConfirm => false,
            Self::ItemCancel => true,
            Self::ResumeSequence => false,
            Self::ResumeMarker => true,
            Self::ResumeCursor => true,
            Self::McpValid => true,
            Self::ConfigOptions => false,
            Self::ConfigValueType => true,
            Self::Commands => false,
            Self::PermissionOptions => true,
            Self::UnstableSwitch => true,
            Self::ForkCursor => true,
            Self::CursorAnchor => false,
            Self::ArchiveFilter => true,
            Self::ArchiveState => false,
            Self::OptionsInitial => true,
            Self::SuggestList => true,
            Self::McpServerId => true,
            Self::McpOpenRequest => true,
            Self::ProxyInitForward => true,
            Self::ProxyCancel => true,
        }
    }

    /// Whether a peer's message that breaks it is kept from the application.
    pub(crate) fn stops_delivery(self) -> bool {
        match self {
            Self::Envelope => true,
            Self::Shape => true,
            Self::Direction => true,
            Self::OneResponse => true,
            Self::IdReuse => false,
            Self::InitFirst => true,
            Self::InitEarly => false,
            Self::InitRepeat => true,
            Self::InitAskLatest => true,
            Self::InitVersion => true,
            Self::GateMethod => true,
            Self::SettingsOffered => true,
            Self::GateValue => false,
            Self::GateOutput => false,
            Self::AuthMethod => false,
            Self::AuthStatusPure => false,
            Self::SessionUniqueId => false,
            Self::SessionUnannounced => false,
            Self::SessionUnknown => true,
            Self::ResumeNoReplay => false,
            Self::SystemPrompt => true,
            Self::StopReason => false,
            Self::PromptInProgress => true,
            Self::PermissionAnswer => true,
            Self::ModeListed => false,
            Self::PathAbsolute => false,
            Self::PathLines => false,
            Self::TerminalUniqueId => false,
            Self::TerminalUnknown => true,
            Self::ElicitationMode => true,
            Self::ElicitationScope => false,
            Self::ElicitationId => false,
            Self::ElicitationComplete => true,
            Self::ChildAnnounce => false,
            Self::ChildTree => false,
            Self::ChildRestricted => true,
            Self::ChildMessages => false,
            Self::NullId => true,
            Self::InitUnsupported => true,
            Self::PromptContent => true,
            Self::PromptKey => true,
            Self::BackgroundList => false,
            Self::CancelConfirm => false,
            Self::ItemCancel => true,
            Self::ResumeSequence => false,
            Self::ResumeMarker => false,
            Self::ResumeCursor => true,
            Self::McpValid => true,
            Self::ConfigOptions => false,
            Self::ConfigValueType => true,
            Self::Commands => false,
            Self::PermissionOptions => true,
            Self::UnstableSwitch => true,
            Self::ForkCursor => true,
            Self::CursorAnchor => false,
            Self::ArchiveFilter => true,
            Self::ArchiveState => false,
            Self::OptionsInitial => true,
            Self::SuggestList => false,
            Self::McpServerId => true,
            Self::McpOpenRequest => false,
            Self::ProxyInitForward => false,
            Self::ProxyCancel => true,
        }
    }
}
