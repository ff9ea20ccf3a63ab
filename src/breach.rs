//! The protocol's rules by name, and what becomes of a message that breaks one.

use std::fmt;

use crate::Printable;

macro_rules! rules {
    ($($name:ident $id:literal $send:ident $receive:ident $doc:literal;)*) => {
        /// A rule of the protocol that a connection watches over.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $id, "`: ", $doc)] $name,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The rule's name in the manual's table, such as `gate.method`.
            pub fn id(self) -> &'static str {
                match self { $(Self::$name => $id,)* }
            }

            /// Whether we refuse to send a message that breaks it. If not, it is reported.
            pub(crate) fn stops_sending(self) -> bool {
                match self { $(Self::$name => rules!(@$send),)* }
            }

            /// Whether a peer's message that breaks it is kept from the application.
            pub(crate) fn stops_delivery(self) -> bool {
                match self { $(Self::$name => rules!(@$receive),)* }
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
fn clip(text: &str) -> Box<str> {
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
