//! The protocol's rules by name, and what becomes of a message that breaks one.

use std::fmt;

use crate::Printable;

macro_rules! rules {
    ($($(#[$cfg:meta])? $name:ident $id:literal $send:ident $receive:ident $doc:literal;)*) => {
        /// A rule of the protocol that a connection watches over.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $id, "`: ", $doc)] $(#[$cfg])? $name,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$($(#[$cfg])? Self::$name,)*];

            /// The rule's name in the manual's table, such as `gate.method`.
            pub fn id(self) -> &'static str {
                match self { $($(#[$cfg])? Self::$name => $id,)* }
            }

            /// Whether we refuse to send a message that breaks it. If not, it is reported.
            pub(crate) fn stops_sending(self) -> bool {
                match self { $($(#[$cfg])? Self::$name => rules!(@$send),)* }
            }

            /// Whether a peer's message that breaks it is kept from the application.
            pub(crate) fn stops_delivery(self) -> bool {
                match self { $($(#[$cfg])? Self::$name => rules!(@$receive),)* }
            }
        }
    };
    (@stop) => { true };
    (@report) => { false };
}

// Each row: what becomes of our own message, then of the peer's.
rules! {
    Envelope "rpc.envelope" stop stop "a line is one JSON-RPC request, notification or response.";
    Shape "rpc.shape" stop stop "params and results have the shape that the schema gives them.";
    OneResponse "rpc.one-response" stop stop "a response answers one open request, once.";
    IdReuse "id.per-direction" stop report "an id is not used again while its request is open.";
    Direction "rpc.direction" stop stop "a standard method is sent by its own side, as its own kind and type.";
    InitFirst "init.first" stop stop "nothing else is sent until `initialize` has succeeded.";
    InitRepeat "init.repeat" stop stop "`initialize` is repeated only one at a time, before any other request.";
    InitAskLatest "init.ask-latest" stop report "the client asks for the version it speaks.";
    InitVersion "init.answer" stop stop "the agent answers with the version that the connection speaks.";
    GateMethod "gate.method" stop stop "a method is used only if it was advertised.";
    GateValue "gate.value" stop stop "a request holds only content, transports and options that were advertised.";
    GateOutput "gate.output" stop report "an agent's updates and results hold only what the client advertised.";
    AuthMethod "auth.method-id" stop stop "signing in names an advertised method, and not a terminal one.";
    AuthStatusPure "auth.status-pure" report report "`auth/status` never fails for want of signing in.";
    SessionUniqueId "session.unique-id" stop report "a new session's id is not empty and not in use.";
    SessionUnknown "session.unknown" stop stop "a request names an active session.";
    SessionUnannounced "session.active" stop report "the agent speaks only of sessions that the client knows.";
    ResumeNoReplay "resume.no-replay" report report "no history is sent while a session is being resumed.";
    SystemPrompt "sysprompt.content" stop stop "a system prompt is one or more blocks of text.";
    PromptInProgress "turn.one-at-a-time" stop report "a session takes one prompt at a time, unless both sides opt in.";
    StopReason "turn.span" report report "a turn ends with one of the five stop reasons.";
    PermissionAnswer "perm.answer" report stop "the selected option is one of those offered.";
    ModeListed "mode.listed" report report "a mode is one of those that the session lists.";
    PathAbsolute "path.absolute" report report "a request's paths are absolute.";
    PathLines "path.lines" report report "a read starts at line 1 or later.";
    TerminalUnknown "term.release" stop stop "a terminal is used only between its creation and its release.";
    TerminalUniqueId "term.unique-id" stop report "a new terminal's id is not in use in its session.";
    ElicitationMode "elicit.mode" stop stop "an elicitation's mode was advertised.";
    ElicitationScope "elicit.scope" stop report "an elicitation outside any session belongs to an open request.";
    ElicitationId "elicit.url-id" stop stop "a URL elicitation's id is not that of an outstanding one.";
    ElicitationComplete "elicit.complete" stop stop "only an outstanding URL elicitation is completed.";
    ChildAnnounce "child.announce" report report "a subagent is announced before a message refers to it.";
    ChildTree "child.tree" stop report "a subagent has one parent, and an id that no other session has.";
    ChildRestricted "child.restricted" stop stop "the client sends a subagent no request, and a cancel only if it takes one.";
    ChildMessages "child.messages" report report "a message between sessions has the updated one at exactly one end.";
    #[cfg(feature = "v2")]
    NullId "v2.id" stop stop "a request's id is not null.";
    #[cfg(feature = "v2")]
    InitUnsupported "v2.init.unsupported" stop stop "the client asks for a version no lower than the agent's lowest.";
    #[cfg(feature = "v2")]
    PromptKey "v2.prompt.key" stop stop "a prompt that is waited for has no idempotency key, as a retry starts no work.";
    #[cfg(feature = "v2")]
    BackgroundList "v2.bg.list" report report "an agent that lists background work does so in every state.";
    #[cfg(feature = "v2")]
    CancelConfirm "v2.cancel.confirm" report report "work that was cancelled does not end with `error`.";
    #[cfg(feature = "v2")]
    ItemCancel "v2.item-cancel" stop stop "a tool call or terminal is cancelled only while it offers that.";
    #[cfg(feature = "v2")]
    ResumeSequence "v2.resume.sequence" report report "a resume is answered after the end of its replay and the current state.";
    #[cfg(feature = "v2")]
    ResumeMarker "v2.resume.marker" stop report "`replay_complete` comes once for each replay that was asked for.";
    #[cfg(feature = "v2")]
    ResumeCursor "v2.resume.cursor" stop stop "a replay starts from a place that the agent knows.";
    #[cfg(feature = "v2")]
    McpValid "v2.mcp.valid" stop stop "MCP servers have distinct names, and a command is an absolute path.";
    #[cfg(feature = "v2")]
    ConfigOptions "v2.config.reject" report report "config options have distinct ids, and a select has distinct values that include its own.";
    #[cfg(feature = "v2")]
    PermissionOptions "v2.perm.request" stop stop "a permission request's options have distinct ids.";
    #[cfg(feature = "v2")]
    Commands "v2.commands" report report "commands have distinct names without whitespace.";
    #[cfg(feature = "unstable")]
    UnstableSwitch "unstable.switch" stop stop "unstable methods, fields and variants are sent only once switched on.";
    #[cfg(feature = "unstable")]
    ForkCursor "fork.cursor" stop stop "a fork starts at a cursor of its source that allows one.";
    #[cfg(feature = "unstable")]
    CursorAnchor "cursor.anchor" report report "a cursor's first update has an anchor, which never changes.";
    #[cfg(feature = "unstable")]
    ArchiveFilter "archive.filter" stop stop "a list's filter is `exclude`, `include` or `only`.";
    #[cfg(feature = "unstable")]
    ArchiveState "archive.state" report report "an agent that archives tells of each listed session whether it is.";
    #[cfg(feature = "unstable")]
    OptionsInitial "options.initial" stop stop "a session's initial values name each option once.";
    #[cfg(feature = "unstable")]
    SuggestList "suggest.list" stop report "a suggestion holds only blocks that both sides advertised.";
    #[cfg(feature = "unstable")]
    McpServerId "mcp.server-id" stop stop "an MCP server is offered under an id of its own, and used only while on offer.";
    #[cfg(feature = "unstable")]
    McpOpenRequest "mcp.open-request" stop report "an MCP notification belongs to an open MCP request.";
    #[cfg(feature = "unstable")]
    ProxyInitForward "proxy.init-forward" stop report "a proxy initializes its successor before it answers.";
    #[cfg(feature = "unstable")]
    ProxyCancel "proxy.cancel" stop stop "`$/cancel_request` is never wrapped.";
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// A message that broke a rule.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The rule.
    pub rule: Rule,
    /// The method of the message, or of the request it answers. Empty if that is not known.
    pub method: Box<str>,
    /// What was wrong. It may name ids and kinds, and never quotes content.
    pub detail: Box<str>,
}

impl Breach {
    #[cold]
    pub(crate) fn new(rule: Rule, method: &str, detail: impl fmt::Display) -> Self {
        Self { rule, method: clip(method), detail: clip(&detail.to_string()) }
    }
}

/// A peer picks the length of its names and ids, so only their start is repeated.
pub(crate) fn clip(text: &str) -> Box<str> {
    match text.char_indices().nth(300) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.method.is_empty() {
            write!(f, "`{}`: ", Printable(&self.method))?;
        }
        write!(f, "{} (rule {})", Printable(&self.detail), self.rule)
    }
}

impl std::error::Error for Breach {}
