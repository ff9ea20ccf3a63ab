//! Where version 1 advertises each unstable feature, and what it alone asks of them.

use super::{Params, Results, V1};
use crate::Rule;
use crate::rules::unstable::Feature;
use crate::rules::{Check, Effect, Ledger, Outcome};
use crate::v1::schema::*;

impl V1 {
    pub(super) fn advertised(&self, feature: Feature) -> (bool, &'static str) {
        let agent = &self.agent.agent_capabilities;
        let session = &agent.session_capabilities;
        match feature {
            Feature::Fork => (session.fork.is_some(), "sessionCapabilities.fork"),
            Feature::Archive => (session.archive.is_some(), "sessionCapabilities.archive"),
            Feature::Status => (session.status.is_some(), "sessionCapabilities.status"),
            Feature::Options => (session.options.is_some(), "sessionCapabilities.options"),
            Feature::Providers => (agent.providers.is_some(), "providers"),
            Feature::Quota => (agent.quota.is_some(), "quota"),
            Feature::Mcp => (agent.mcp_capabilities.acp, "mcpCapabilities.acp"),
            Feature::Cursors => (self.client_session(|it| it.cursors.is_some()), "session.cursors"),
            Feature::Suggestions => (self.suggests(|_| true), "session.promptSuggestions"),
        }
    }

    fn suggests(&self, has: impl FnOnce(&PromptSuggestionsCapabilities) -> bool) -> bool {
        self.client_session(|it| it.prompt_suggestions.as_ref().is_some_and(has))
    }

    pub(super) fn own_request(
        &self,
        ledger: &Ledger,
        params: Params<'_>,
        effect: &mut Effect,
        check: &mut Check<'_>,
    ) {
        if let Params::LoadSession(it) = params {
            self.unstable_setup(ledger, (&it.mcp_servers, &it.config_options), effect, check);
        }
    }

    pub(super) fn gate_preview(&self, request: &SessionOptionsRequest, check: &mut Check<'_>) {
        let agent = &self.agent.agent_capabilities;
        let reopens = agent.load_session || agent.session_capabilities.resume.is_some();
        let path = "loadSession` or `sessionCapabilities.resume";
        check.gate(Rule::GateValue, request.session_id.is_none() || reopens, path);
    }

    pub(super) fn gate_initial(&self, option: &InitialSessionConfigOption, check: &mut Check<'_>) {
        if matches!(option.value, SessionConfigValue::Boolean(_)) {
            self.gate_boolean(Rule::GateValue, check);
        }
    }

    pub(super) fn gate_suggested(&self, block: &ContentBlock, check: &mut Check<'_>) {
        let agent = &self.agent.agent_capabilities.prompt_capabilities;
        let allowed = match block {
            ContentBlock::Text(_) | ContentBlock::ResourceLink(_) => true,
            ContentBlock::Image(_) => agent.image && self.suggests(|it| it.image.is_some()),
            ContentBlock::Audio(_) => agent.audio && self.suggests(|it| it.audio.is_some()),
            ContentBlock::Resource(_) => {
                agent.embedded_context && self.suggests(|it| it.embedded_context.is_some())
            }
            other => check.takes_unknown(other.tag()),
        };
        check.suggested(allowed, block.tag());
    }

    pub(super) fn own_result(&self, result: Results<'_>, check: &mut Check<'_>) -> Option<Outcome> {
        match result {
            Results::Initialize(it) | Results::InitializeProxy(InitializeProxyResponse(it)) => {
                let session = &it.agent_capabilities.session_capabilities;
                if session.archive.is_some() && session.list.is_none() {
                    let detail = "`sessionCapabilities.archive` needs `sessionCapabilities.list`";
                    check.breach(Rule::GateOutput, detail);
                }
            }
            Results::ForkSession(it) => {
                let setup = self.setup(&it.modes, &it.config_options, check);
                return Some(Outcome::Created(it.session_id.clone(), setup));
            }
            Results::SessionOptions(it) => {
                self.gate_options(it.config_options.as_deref().unwrap_or_default(), check);
            }
            _ => {}
        }
        None
    }
}
