//! The unstable rules that read the same in every version, though for each version's own types.

use std::any::Any;

use super::common::Advertised;
use super::schema::*;
use super::{Method, NUMBER, Params, Results};
use crate::Rule;
use crate::rpc::Body;
use crate::rules::unstable::Feature;
use crate::rules::{Check, Directories, Effect, Ledger, Outcome};

/// The plain half of a handshake inside a proxy's.
pub(super) fn unwrap_proxy(half: &dyn Any) -> Option<&dyn Any> {
    match half.downcast_ref() {
        Some(InitializeProxyRequest(request)) => Some(request),
        None => half.downcast_ref().map(|InitializeProxyResponse(response)| response as _),
    }
}

impl Advertised {
    #[inline]
    pub(super) fn unstable_capability(&self, method: Method) -> Option<(bool, &'static str)> {
        Some(self.advertised(match method {
            Method::ForkSession => Feature::Fork,
            Method::ArchiveSession | Method::UnarchiveSession => Feature::Archive,
            Method::SessionStatus => Feature::Status,
            Method::SessionOptions => Feature::Options,
            Method::ListProviders | Method::SetProvider | Method::DisableProvider => {
                Feature::Providers
            }
            Method::QuotaStatus | Method::QuotaStatusUpdate => Feature::Quota,
            Method::MessageMcp | Method::NotifyMcp => Feature::Mcp,
            _ => return None,
        }))
    }

    /// Checks an unstable message, or the unstable parts of a stable one with this `effect`.
    pub(super) fn unstable_request(
        &self,
        ledger: &Ledger,
        params: Params<'_>,
        mut effect: Effect,
        check: &mut Check<'_>,
    ) -> Effect {
        match params {
            Params::NewSession(NewSessionRequest { mcp_servers, config_options, .. })
            | Params::ResumeSession(ResumeSessionRequest { mcp_servers, config_options, .. }) => {
                self.unstable_setup(ledger, (mcp_servers, config_options), &mut effect, check);
            }
            Params::ForkSession(it) => {
                let (cwd, more) = (&it.cwd, &it.additional_directories);
                self.gate_setup(cwd, more, &it.mcp_servers, it.system_prompt.as_ref(), check);
                ledger.check_fork(&it.session_id, it.cursor_id.as_ref(), check);
                effect = ledger.check_create(Directories::new(cwd, more), check);
                self.unstable_setup(
                    ledger,
                    (&it.mcp_servers, &it.config_options),
                    &mut effect,
                    check,
                );
            }
            Params::ListSessions(ListSessionsRequest { archived: Some(filter), .. }) => {
                self.gate_part(ledger, Feature::Archive, Rule::GateValue, check);
                if let SessionArchiveFilter::Unknown(_) = filter {
                    let detail = format!("`{}` is no filter", filter.as_str());
                    check.breach(Rule::ArchiveFilter, detail);
                }
            }
            Params::ArchiveSession(it) => return ledger.check_close(&it.session_id, check),
            Params::UnarchiveSession(UnarchiveSessionRequest { session_id, .. })
            | Params::SessionStatus(SessionStatusRequest { session_id, .. }) => {
                ledger.check_not_child(session_id, check);
            }
            Params::SessionOptions(it) => {
                it.session_id.iter().for_each(|id| ledger.check_not_child(id, check));
                self.gate_setup(&it.cwd, &it.additional_directories, &[], None, check);
                self.gate_preview(it, check);
            }
            Params::MessageMcp(it) => return ledger.check_mcp_request(it, check),
            Params::NotifyMcp(it) => ledger.check_mcp_notification(it, check),
            Params::InitializeProxy(it) => {
                return check.asked_version(it.0.protocol_version, NUMBER);
            }
            Params::CallSuccessor(it) => return check.forwarded(&it.method, it.params.as_ref()),
            Params::ProxySuccessor(it) => check.wrapped(&it.method, it.params.as_ref()),
            Params::NotifySuccessor(it) | Params::NotifyProxySuccessor(it) => {
                check.wrapped(&it.method, it.params.as_ref());
            }
            _ => self.own_request(ledger, params, &mut effect, check),
        }
        effect
    }

    /// Checks an unstable update, and lets any other pass.
    pub(super) fn unstable_update(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &SessionUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        match update {
            SessionUpdate::CursorUpdate(cursor) => {
                self.gate_part(ledger, Feature::Cursors, Rule::GateOutput, check);
                return ledger.check_cursor(session, cursor, check);
            }
            SessionUpdate::PromptSuggestionsUpdate(it) => {
                self.gate_part(ledger, Feature::Suggestions, Rule::GateOutput, check);
                for block in it.suggestions.iter().flat_map(|it| &it.prompt) {
                    self.gate_suggested(block, check);
                }
            }
            _ => {}
        }
        Effect::None
    }

    /// Checks an unstable result, or the unstable parts of a stable one.
    pub(super) fn unstable_result(
        &self,
        result: Results<'_>,
        check: &mut Check<'_>,
    ) -> Option<Outcome> {
        if let Results::ListSessions(list) = result
            && self.advertised(Feature::Archive).0
            && list.sessions.iter().any(|session| session.archived.is_none())
        {
            check.breach(Rule::ArchiveState, "a listed session lacks `archived`");
        }
        self.own_result(result, check).or_else(|| match result {
            Results::InitializeProxy(it) => Some(self.initialized(&it.0, check)),
            _ => None,
        })
    }

    pub(super) fn unstable_setup(
        &self,
        ledger: &Ledger,
        (servers, options): (&[McpServer], &[InitialSessionConfigOption]),
        effect: &mut Effect,
        check: &mut Check<'_>,
    ) {
        if !options.is_empty() {
            self.gate_part(ledger, Feature::Options, Rule::GateValue, check);
            check.initial_options(options.iter().map(|option| &option.config_id));
            options.iter().for_each(|option| self.gate_initial(option, check));
        }
        let offered = servers.iter().filter_map(|server| match server {
            McpServer::Acp(server) => Some(server.server_id.clone()),
            _ => None,
        });
        ledger.check_offer(offered.collect(), effect, check);
    }

    /// Checks an unstable field or variant of a stable message.
    fn gate_part(&self, ledger: &Ledger, feature: Feature, rule: Rule, check: &mut Check<'_>) {
        ledger.check_switch("a part of it", check);
        let (advertised, path) = self.advertised(feature);
        check.gate(rule, advertised, path);
    }
}

/// The request that closes the session which an abandoned fork made.
pub(super) fn undo(result: &dyn Any) -> Option<(Method, Box<dyn Body>)> {
    let session = &result.downcast_ref::<ForkSessionResponse>()?.session_id;
    Some((Method::CloseSession, Box::new(CloseSessionRequest::new(session))))
}
