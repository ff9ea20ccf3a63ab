//! What each result may hold and does.

use std::any::Any;

use super::updates::{check_commands, check_options};
use super::{Method, NUMBER, Results, V2};
use crate::Rule;
use crate::rpc::Body;
use crate::rules::{Check, Effect, Outcome, Setup};
use crate::v2::schema::*;

impl V2 {
    pub(super) fn result(
        &self,
        request: &Effect,
        result: Results<'_>,
        check: &mut Check<'_>,
    ) -> Outcome {
        match result {
            Results::Initialize(it) => self.initialized(it, check),
            Results::NewSession(it) => {
                let setup = setup(&it.config_options, &it.available_commands, check);
                Outcome::Created(it.session_id.clone(), setup)
            }
            Results::ResumeSession(it) => {
                Outcome::Attached(setup(&it.config_options, &it.available_commands, check))
            }
            Results::SetSessionConfigOption(it) => {
                check_options(&it.config_options, check);
                Outcome::None
            }
            Results::RequestPermission(RequestPermissionResponse {
                outcome: RequestPermissionOutcome::Selected(choice),
                ..
            }) => {
                check.selected(request, &choice.option_id);
                Outcome::None
            }
            Results::CreateElicitation(CreateElicitationResponse {
                action: ElicitationAction::Accept(_),
                ..
            }) => Outcome::Accepted,
            _ => Outcome::None,
        }
    }

    pub(super) fn initialized(
        &self,
        response: &InitializeResponse,
        check: &mut Check<'_>,
    ) -> Outcome {
        check.answered_version(response.protocol_version, NUMBER);
        let (terminal, others): (Vec<_>, Vec<_>) =
            response.auth_methods.iter().partition(|it| matches!(it, AuthMethod::Terminal(_)));
        let auth = self.offer.as_ref().and_then(|offer| offer.capabilities.auth.as_ref());
        let takes_terminal = auth.is_some_and(|auth| auth.terminal.is_some());
        check.gate(Rule::GateOutput, takes_terminal || terminal.is_empty(), "auth.terminal");
        Outcome::Initialized(others.into_iter().filter_map(AuthMethod::id).collect())
    }
}

pub(super) fn setup(
    options: &[SessionConfigOption],
    commands: &[AvailableCommand],
    check: &mut Check<'_>,
) -> Setup {
    check_options(options, check);
    check_commands(commands, check);
    Setup { options: !options.is_empty(), ..Setup::default() }
}

pub(super) fn blank_handshake() -> (InitializeRequest, InitializeResponse) {
    let nobody = Implementation::new("", "");
    (InitializeRequest::new(NUMBER, nobody.clone()), InitializeResponse::new(NUMBER, nobody))
}

/// A success says that the message was inserted, which no cancel undoes.
pub(super) fn cancelled_prompt(_: Option<&dyn Any>) -> Option<Box<dyn Body>> {
    None
}

pub(super) fn undo(_: &Effect, result: &dyn Any) -> Option<(Method, Box<dyn Body>)> {
    let session = &result.downcast_ref::<NewSessionResponse>()?.session_id;
    Some((Method::CloseSession, Box::new(CloseSessionRequest::new(session))))
}
