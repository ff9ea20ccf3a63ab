//! The rules that read the same in every version, though for each version's own types.

use std::any::Any;

use super::gates::{SYSTEM_PROMPT, SYSTEM_PROMPT_OVERRIDE};
use super::schema::*;
use super::{Method, NUMBER, Params, Results, results};
use crate::Rule;
use crate::rpc::Body;
use crate::rules::{Ask, Check, Child, Effect, Ledger, Outcome, Version};

/// What each side has advertised.
pub(crate) struct Advertised {
    /// The params of the `initialize` that is open.
    pub(super) offer: Option<Box<InitializeRequest>>,
    pub(super) client: Box<InitializeRequest>,
    pub(super) agent: Box<InitializeResponse>,
    agreed: bool,
}

impl Default for Advertised {
    fn default() -> Self {
        let (client, agent) = results::blank_handshake();
        Self { offer: None, client: client.into(), agent: agent.into(), agreed: false }
    }
}

impl Advertised {
    pub(crate) fn client(&self) -> Option<&InitializeRequest> {
        self.agreed.then_some(&*self.client)
    }

    pub(crate) fn agent(&self) -> Option<&InitializeResponse> {
        self.agreed.then_some(&*self.agent)
    }
}

impl Version for Advertised {
    type Method = Method;
    type Update = SessionUpdate;
    const NUMBER: ProtocolVersion = NUMBER;

    #[inline]
    fn missing_capability(&self, method: Method) -> Option<&'static str> {
        let capability = self.capability(method);
        #[cfg(feature = "unstable")]
        let capability = capability.or_else(|| self.unstable_capability(method));
        let (advertised, path) = capability?;
        (!advertised).then_some(path)
    }

    #[inline]
    fn check(
        &self,
        ledger: &Ledger,
        method: Method,
        params: &dyn Any,
        check: &mut Check<'_>,
    ) -> Option<Effect> {
        let Some(params) = Params::of(method, params) else {
            return self.other_params(ledger, params, check);
        };
        Some(match params {
            Params::Update(params) => {
                self.update(ledger, &params.session_id, &params.update, check)
            }
            params => {
                let effect = self.request(ledger, params, check);
                #[cfg(feature = "unstable")]
                let effect = self.unstable_request(ledger, params, effect, check);
                effect
            }
        })
    }

    #[inline]
    fn check_update(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &SessionUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        self.update(ledger, session, update, check)
    }

    fn check_result(
        &self,
        effect: &Effect,
        method: Method,
        result: &dyn Any,
        check: &mut Check<'_>,
    ) -> Outcome {
        let Some(result) = Results::of(method, result) else { return Outcome::None };
        #[cfg(feature = "unstable")]
        if let Some(outcome) = self.unstable_result(result, check) {
            return outcome;
        }
        self.result(effect, result, check)
    }

    fn side_effect(ledger: &Ledger, params: &dyn Any) -> Option<Effect> {
        Self::embedded_update(ledger, params)
    }

    fn remember(&mut self, handshake: &dyn Any) {
        if let Some(request) = handshake.downcast_ref::<InitializeRequest>() {
            self.offer = Some(request.clone().into());
        } else if let Some(response) = handshake.downcast_ref::<InitializeResponse>()
            && let Some(offer) = self.offer.take()
        {
            (self.client, *self.agent, self.agreed) = (offer, response.clone(), true);
        }
    }

    #[cfg(feature = "unstable")]
    fn unwrap_proxy(half: &dyn Any) -> Option<&dyn Any> {
        super::common_unstable::unwrap_proxy(half)
    }

    fn amend(effect: &Effect, cancelled: bool, result: Option<&dyn Any>) -> Option<Box<dyn Body>> {
        Some(match effect {
            // An application that echoes the client's number would claim a version it does not speak.
            Effect::Initialize => {
                let mut response = result?.downcast_ref::<InitializeResponse>()?.clone();
                response.protocol_version = NUMBER;
                Box::new(response)
            }
            _ if !cancelled => return None,
            Effect::Prompt(_) => return results::cancelled_prompt(result),
            Effect::Ask { ask: Ask::Permission(_), .. } => {
                Box::new(RequestPermissionResponse::cancelled())
            }
            Effect::Ask { .. } => {
                Box::new(CreateElicitationResponse::new(ElicitationAction::Cancel))
            }
            _ => return None,
        })
    }

    fn undo(&self, effect: &Effect, result: &dyn Any) -> Option<(Method, Box<dyn Body>)> {
        let undo = results::undo(effect, result);
        #[cfg(feature = "unstable")]
        let undo = undo.or_else(|| super::common_unstable::undo(result));
        undo
    }

    fn update_params(session: SessionId, update: SessionUpdate) -> Box<dyn Body + Send> {
        Box::new(SessionNotification::new(session, update))
    }

    fn copy_update_params(params: &dyn Any) -> Option<Box<dyn Body + Send>> {
        Some(Box::new(params.downcast_ref::<SessionNotification>()?.clone()))
    }
}

impl Advertised {
    pub(super) fn elicitation(
        &self,
        ledger: &Ledger,
        mode: &ElicitationMode,
        check: &mut Check<'_>,
    ) -> Effect {
        let takes = self.offered().elicitation.as_ref();
        let (scope, ask) = match mode {
            ElicitationMode::Form(form) => {
                check.gate(
                    Rule::ElicitationMode,
                    takes.is_some_and(|it| it.form.is_some()),
                    "elicitation.form",
                );
                (&form.scope, Ask::Form)
            }
            ElicitationMode::Url(url) => {
                check.gate(
                    Rule::ElicitationMode,
                    takes.is_some_and(|it| it.url.is_some()),
                    "elicitation.url",
                );
                (&url.scope, Ask::Url(url.elicitation_id.clone()))
            }
            other => {
                check.gate(Rule::ElicitationMode, false, other.tag());
                return Effect::None;
            }
        };
        ledger.check_elicitation(scope, ask, check)
    }

    pub(super) fn gate_system_prompt(&self, prompt: &SystemPrompt, check: &mut Check<'_>) {
        let takes = self.sessions().and_then(|it| it.system_prompt.as_ref());
        check.gate(Rule::GateValue, takes.is_some(), SYSTEM_PROMPT);
        let (advertised, path) = match &prompt.mode {
            SystemPromptMode::Append => (true, ""),
            SystemPromptMode::Override => (
                takes
                    .and_then(|takes| takes.mode.as_ref())
                    .is_some_and(|it| it.r#override.is_some()),
                SYSTEM_PROMPT_OVERRIDE,
            ),
            other => (check.takes_unknown(other.as_str()), other.as_str()),
        };
        check.gate(Rule::GateValue, advertised, path);
        if prompt.content.is_empty() || prompt.content.iter().any(|block| block.as_text().is_none())
        {
            check.breach(Rule::SystemPrompt, "the system prompt is empty, or is not all text");
        }
    }
}

pub(super) fn announcement(parent: &SessionId, update: &SubagentUpdate) -> Child {
    let capabilities = &update.capabilities;
    let cancellable = capabilities.as_set().is_some_and(|it| it.cancel.is_some());
    Child {
        parent: parent.clone(),
        id: update.session_id.clone(),
        cancellable: (!capabilities.is_keep()).then_some(cancellable),
        cwd: update.cwd.clone(),
        cancelled: false,
    }
}
