//! Gates: a method, or a kind of value, is used only if its capability was advertised.
//!
//! The method table gives each method's capability, and where each version advertises it.

use super::{Capability, Check, Method, ProtocolState};
use crate::Rule;
use crate::schema::{Kind, SystemPromptMode};

/// A set of capabilities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Capabilities(u128);

impl Capabilities {
    pub(crate) fn set(&mut self, capability: Capability, advertised: bool) {
        self.0 |= u128::from(advertised) << capability as u32;
    }

    #[inline]
    pub(crate) fn has(self, capability: Capability) -> bool {
        self.0 >> capability as u32 & 1 == 1
    }

    pub(super) fn union(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl ProtocolState {
    /// Whether the capability was advertised, is assumed, or comes with the version.
    #[inline]
    pub(super) fn supports(&self, capability: Capability) -> bool {
        self.handshake.capabilities().has(capability)
            || self.assumes(capability)
            || capability.is_given(self.version)
    }

    /// Only the peer's capabilities can be assumed. Ours are served only if they were advertised.
    pub(super) fn assumes(&self, capability: Capability) -> bool {
        self.config.assumed.has(capability) && self.peer == Some(capability.side())
    }
}

impl Check<'_> {
    #[inline]
    pub(crate) fn has(&self, capability: Capability) -> bool {
        self.state.supports(capability)
    }

    /// Notes a breach of `rule` unless the capability was advertised.
    #[inline]
    pub(crate) fn gate(&mut self, rule: Rule, capability: Capability) {
        if !self.has(capability) {
            self.unadvertised(rule, capability);
        }
    }

    pub(super) fn unadvertised(&mut self, rule: Rule, capability: Capability) {
        self.not_in_handshake(rule, capability.path(self.state.version).unwrap_or_default());
    }

    pub(super) fn not_in_handshake(&mut self, rule: Rule, name: &str) {
        self.breach(rule, format_args!("`{name}` was not advertised in `initialize`"));
    }

    /// As `gate`, for an unstable field or variant of a stable message.
    pub(crate) fn gate_unstable(&mut self, rule: Rule, capability: Capability) {
        self.needs_unstable("a part of it");
        self.gate(rule, capability);
    }

    /// Checks that `what`, which is unstable, may be sent at all. The finding goes first: with the
    /// switch off the peer's unstable capabilities were not read, so any gate would mislead.
    pub(crate) fn needs_unstable(&mut self, what: &str) {
        if !self.state.config.unstable && !self.findings.has(Rule::UnstableSwitch) {
            let step = "switch on `Config::unstable`, or `unstable()` on the builder";
            self.breach(Rule::UnstableSwitch, format_args!("{what} is unstable; {step}"));
            self.findings.breaches.rotate_right(1);
        }
    }

    #[inline]
    pub(super) fn gate_method(&mut self, method: Method) {
        if let Some(capability) = method.gate(self.state.version) {
            self.gate(Rule::GateMethod, capability);
        }
        self.gate_successor(method);
    }

    fn gate_unknown(&mut self, rule: Rule, tag: &str) {
        if !self.takes_unknown(tag) {
            self.not_in_handshake(rule, tag);
        }
    }

    /// Checks the kinds of a prompt's blocks. One that was not advertised breaks `rule`.
    pub(crate) fn prompt_blocks<'k>(&mut self, rule: Rule, blocks: impl Iterator<Item = Kind<'k>>) {
        for (place, kind) in blocks.enumerate() {
            match kind {
                Kind::Known("image") => self.gate(rule, Capability::Images),
                Kind::Known("audio") => self.gate(rule, Capability::Audio),
                Kind::Known("resource") => self.gate(rule, Capability::EmbeddedContext),
                Kind::Known("skill") => {
                    self.needs_unstable("a `skill` block");
                    self.gate(rule, Capability::Skills);
                    if place > 0 {
                        self.gate(rule, Capability::InlineSkills);
                    }
                }
                Kind::Known(_) => {}
                Kind::Unknown(tag) => self.gate_unknown(rule, tag),
            }
        }
    }

    /// Checks the kinds of the blocks that an update suggests as the next prompt.
    pub(crate) fn suggested_blocks<'k>(&mut self, blocks: impl Iterator<Item = Kind<'k>>) {
        self.gate_unstable(Rule::GateOutput, Capability::Suggestions);
        for kind @ (Kind::Known(tag) | Kind::Unknown(tag)) in blocks {
            if !self.may_suggest(kind) {
                self.breach(Rule::SuggestList, format_args!("not both sides take `{tag}` blocks"));
            }
        }
    }

    pub(crate) fn may_suggest(&mut self, block: Kind<'_>) -> bool {
        use Capability::*;
        match block {
            Kind::Known("text" | "resource_link") => true,
            Kind::Known("image") => self.has(Images) && self.has(SuggestedImages),
            Kind::Known("audio") => self.has(Audio) && self.has(SuggestedAudio),
            Kind::Known("resource") => self.has(EmbeddedContext) && self.has(SuggestedContext),
            Kind::Known(tag) | Kind::Unknown(tag) => self.takes_unknown(tag),
        }
    }

    /// Checks the kinds of the commands that an agent lists.
    pub(crate) fn command_kinds<'k>(&mut self, mut commands: impl Iterator<Item = Kind<'k>>) {
        if commands.any(|kind| kind == Kind::Known("skill")) {
            self.needs_unstable("a `skill` entry");
            self.gate(Rule::GateOutput, Capability::SkillCommands);
            self.gate(Rule::GateOutput, Capability::Skills);
        }
    }

    pub(super) fn gate_server(&mut self, kind: Kind<'_>) {
        match kind {
            Kind::Known("stdio") => self.gate(Rule::GateValue, Capability::McpStdio),
            Kind::Known("http") => self.gate(Rule::GateValue, Capability::McpHttp),
            Kind::Known("sse") => self.gate(Rule::GateValue, Capability::McpSse),
            Kind::Known("acp") => self.gate(Rule::GateValue, Capability::McpAcp),
            Kind::Known(tag) | Kind::Unknown(tag) => self.gate_unknown(Rule::GateValue, tag),
        }
    }

    /// Checks the kind of value that a config option is being set to.
    pub(super) fn gate_option_value(&mut self, kind: Kind<'_>) {
        match kind {
            // It came as the choice of a select, and we have made it a boolean.
            Kind::Known("boolean") if !self.state.select_booleans.is_empty() => {}
            Kind::Known("boolean") => self.gate(Rule::GateValue, Capability::BooleanOptions),
            Kind::Known(_) => {}
            Kind::Unknown(tag) => self.gate_unknown(Rule::ConfigValueType, tag),
        }
    }

    pub(super) fn gate_system_prompt(&mut self, mode: &SystemPromptMode, blocks: &[Kind<'_>]) {
        self.gate(Rule::SystemPrompt, Capability::SystemPrompts);
        match mode {
            SystemPromptMode::Append => {}
            SystemPromptMode::Override => {
                self.gate(Rule::SystemPrompt, Capability::SystemPromptOverride)
            }
            other => self.gate_unknown(Rule::SystemPrompt, other.as_str()),
        }
        if blocks.is_empty() || blocks.iter().any(|kind| *kind != Kind::Known("text")) {
            self.breach(Rule::SystemPrompt, "the system prompt is empty, or is not all text");
        }
    }
}
