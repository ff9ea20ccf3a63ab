//! What each result may hold and does, and the results that the connection decides itself.

use std::any::Any;

use super::{Method, Results, V1};
use crate::Rule;
use crate::rpc::Body;
use crate::rules::{Check, Effect, Outcome, Setup};
use crate::v1::schema::*;

impl V1 {
    pub(super) fn result(
        &self,
        request: &Effect,
        result: Results<'_>,
        check: &mut Check<'_>,
    ) -> Outcome {
        match result {
            Results::Initialize(it) => return self.initialized(it, check),
            Results::NewSession(it) => {
                let setup = self.setup(&it.modes, &it.config_options, check);
                return Outcome::Created(it.session_id.clone(), setup);
            }
            Results::LoadSession(LoadSessionResponse { modes, config_options, .. })
            | Results::ResumeSession(ResumeSessionResponse { modes, config_options, .. }) => {
                return Outcome::Attached(self.setup(modes, config_options, check));
            }
            Results::SetSessionConfigOption(it) => self.gate_options(&it.config_options, check),
            Results::Prompt(PromptResponse {
                stop_reason: reason @ StopReason::Unknown(_),
                ..
            }) => {
                check.breach(
                    Rule::StopReason,
                    format_args!("`{}` is no stop reason", reason.as_str()),
                );
            }
            Results::CreateTerminal(it) => return Outcome::Terminal(it.terminal_id.clone()),
            Results::RequestPermission(it) => {
                if let RequestPermissionOutcome::Selected(choice) = &it.outcome {
                    check.selected(request, &choice.option_id);
                }
            }
            Results::CreateElicitation(it) if matches!(it.action, ElicitationAction::Accept(_)) => {
                return Outcome::Accepted;
            }
            _ => {}
        }
        Outcome::None
    }

    pub(super) fn initialized(
        &self,
        response: &InitializeResponse,
        check: &mut Check<'_>,
    ) -> Outcome {
        check.answered_version(response.protocol_version, ProtocolVersion::V1);
        let takes_terminal =
            self.offer.as_ref().is_some_and(|it| it.client_capabilities.auth.terminal);
        let mut sign_in_methods = Vec::new();
        for method in &response.auth_methods {
            match method {
                AuthMethod::Terminal(_) => {
                    check.gate(Rule::GateOutput, takes_terminal, "auth.terminal")
                }
                method => sign_in_methods.push(method.id().clone()),
            }
        }
        Outcome::Initialized(sign_in_methods)
    }

    pub(super) fn setup(
        &self,
        modes: &Option<SessionModeState>,
        options: &Option<Vec<SessionConfigOption>>,
        check: &mut Check<'_>,
    ) -> Setup {
        self.gate_options(options.as_deref().unwrap_or_default(), check);
        let ids = |modes: &SessionModeState| {
            modes.available_modes.iter().map(|mode| mode.id.as_str().into()).collect()
        };
        Setup { modes: modes.as_ref().map(ids), options: options.is_some(), unknown: false }
    }
}

pub(super) fn blank_handshake() -> (InitializeRequest, InitializeResponse) {
    (InitializeRequest::new(ProtocolVersion::V1), InitializeResponse::new(ProtocolVersion::V1))
}

pub(super) fn cancelled_prompt(result: Option<&dyn Any>) -> Option<Box<dyn Body>> {
    let given = result.and_then(|result| result.downcast_ref::<PromptResponse>()).cloned();
    let mut response = given.unwrap_or_else(|| StopReason::Cancelled.into());
    response.stop_reason = StopReason::Cancelled;
    Some(Box::new(response))
}

pub(super) fn undo(effect: &Effect, result: &dyn Any) -> Option<(Method, Box<dyn Body>)> {
    if let Effect::CreateTerminal(session) = effect {
        let terminal = &result.downcast_ref::<CreateTerminalResponse>()?.terminal_id;
        return Some((
            Method::ReleaseTerminal,
            Box::new(ReleaseTerminalRequest::new(session, terminal)),
        ));
    }
    let session = &result.downcast_ref::<NewSessionResponse>()?.session_id;
    Some((Method::CloseSession, Box::new(CloseSessionRequest::new(session))))
}
