//! Where version 2 advertises each unstable feature, and what it alone asks of them.

use super::{Params, Results, V2, results};
use crate::Rule;
use crate::rules::unstable::Feature;
use crate::rules::{Check, Effect, Ledger, Outcome};
use crate::v2::schema::*;

impl V2 {
    pub(super) fn advertised(&self, feature: Feature) -> (bool, &'static str) {
        let (agent, session) = (&self.agent.capabilities, self.sessions());
        let has = |has: fn(&SessionCapabilities) -> bool| session.is_some_and(has);
        match feature {
            Feature::Fork => (has(|it| it.fork.is_some()), "session.fork"),
            Feature::Archive => (has(|it| it.archive.is_some()), "session.archive"),
            Feature::Status => (has(|it| it.status.is_some()), "session.status"),
            Feature::Options => (has(|it| it.options.is_some()), "session.options"),
            Feature::Providers => (agent.providers.is_some(), "providers"),
            Feature::Quota => (agent.quota.is_some(), "quota"),
            Feature::Mcp => {
                (has(|it| it.mcp.as_ref().is_some_and(|it| it.acp.is_some())), "session.mcp.acp")
            }
            Feature::Cursors => (true, ""),
            Feature::Suggestions => (self.suggests().is_some(), "session.promptSuggestions"),
        }
    }

    fn suggests(&self) -> Option<&PromptSuggestionsCapabilities> {
        self.offered().session.as_ref()?.prompt_suggestions.as_ref()
    }

    fn prompts(&self) -> Option<&PromptCapabilities> {
        self.sessions()?.prompt.as_ref()
    }

    /// No request that is this version's alone has an unstable part.
    pub(super) fn own_request(&self, _: &Ledger, _: Params<'_>, _: &mut Effect, _: &mut Check<'_>) {
    }

    /// Every agent with sessions can resume one, so any may be previewed.
    pub(super) fn gate_preview(&self, _: &SessionOptionsRequest, _: &mut Check<'_>) {}

    pub(super) fn gate_initial(&self, option: &InitialSessionConfigOption, check: &mut Check<'_>) {
        if let SessionConfigValue::Unknown(value) = &option.value {
            let known = check.takes_unknown(value.tag());
            check.gate(Rule::GateValue, known, value.tag());
        }
    }

    pub(super) fn gate_suggested(&self, block: &ContentBlock, check: &mut Check<'_>) {
        let allowed = match (block, self.prompts().zip(self.suggests())) {
            (ContentBlock::Text(_) | ContentBlock::ResourceLink(_), _) => true,
            (ContentBlock::Image(_), Some((agent, client))) => {
                agent.image.is_some() && client.image.is_some()
            }
            (ContentBlock::Audio(_), Some((agent, client))) => {
                agent.audio.is_some() && client.audio.is_some()
            }
            (ContentBlock::Resource(_), Some((agent, client))) => {
                agent.embedded_context.is_some() && client.embedded_context.is_some()
            }
            (other, _) => check.takes_unknown(other.tag()),
        };
        check.suggested(allowed, block.tag());
    }

    /// Checks the skills that a prompt invokes.
    pub(super) fn gate_skills(
        &self,
        ledger: &Ledger,
        prompt: &[ContentBlock],
        check: &mut Check<'_>,
    ) {
        let is_skill = |block: &ContentBlock| matches!(block, ContentBlock::Skill(_));
        if let Some(last) = prompt.iter().rposition(is_skill) {
            ledger.check_switch("a `skill` block", check);
            let takes = self.prompts().and_then(|it| it.skill.as_ref());
            check.gate(Rule::GateValue, takes.is_some(), "session.prompt.skill");
            let inline = takes.is_some_and(|it| it.inline.is_some());
            check.gate(Rule::GateValue, last == 0 || inline, "session.prompt.skill.inline");
        }
    }

    /// Checks the skills among a session's commands, and returns whether there are any.
    pub(super) fn gate_skill_entries(
        &self,
        commands: &[AvailableCommand],
        check: &mut Check<'_>,
    ) -> bool {
        let listed = commands.iter().any(|command| matches!(command, AvailableCommand::Skill(_)));
        if listed {
            let shows = self.offered().session.as_ref().and_then(|it| it.commands.as_ref());
            let shows = shows.is_some_and(|it| it.skill.is_some());
            check.gate(Rule::GateOutput, shows, "session.commands.skill");
            let takes = self.prompts().is_some_and(|it| it.skill.is_some());
            check.gate(Rule::GateOutput, takes, "session.prompt.skill");
        }
        listed
    }

    pub(super) fn own_result(&self, result: Results<'_>, check: &mut Check<'_>) -> Option<Outcome> {
        let (commands, outcome) = match result {
            Results::NewSession(it) => (&it.available_commands, None),
            Results::ResumeSession(it) => (&it.available_commands, None),
            Results::ForkSession(it) => {
                let setup = results::setup(&it.config_options, &it.available_commands, check);
                (&it.available_commands, Some(Outcome::Created(it.session_id.clone(), setup)))
            }
            Results::SessionOptions(it) => {
                results::setup(&it.config_options, &it.available_commands, check);
                (&it.available_commands, None)
            }
            _ => return None,
        };
        self.gate_skill_entries(commands, check);
        outcome
    }
}
