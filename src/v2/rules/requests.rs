//! What each request, and each notification but an update, may hold and does.

use std::any::Any;

use super::gates::distinct;
use super::updates::tool_call_progress;
use super::{NUMBER, Params, V2};
use crate::Rule;
use crate::rules::{Check, Effect, Item, Ledger};
use crate::v2::PromptAndWait;
use crate::v2::schema::*;

impl V2 {
    /// Checks params that are not of the type in the method table.
    pub(super) fn other_params(
        &self,
        ledger: &Ledger,
        params: &dyn Any,
        check: &mut Check<'_>,
    ) -> Option<Effect> {
        let PromptAndWait(request) = params.downcast_ref()?;
        if request.idempotency_key.is_some() {
            check.breach(Rule::PromptKey, "a retry would wait for ever; send the plain request");
        }
        Some(self.prompt(ledger, request, check))
    }

    fn prompt(&self, ledger: &Ledger, request: &PromptRequest, check: &mut Check<'_>) -> Effect {
        ledger.check_promptable(&request.session_id, check);
        self.gate_prompt(&request.prompt, check);
        #[cfg(feature = "unstable")]
        self.gate_skills(ledger, &request.prompt, check);
        Effect::Prompt(request.session_id.clone())
    }

    pub(super) fn request(
        &self,
        ledger: &Ledger,
        params: Params<'_>,
        check: &mut Check<'_>,
    ) -> Effect {
        match params {
            Params::Initialize(it) => check.asked_version(it.protocol_version, NUMBER),
            Params::Login(it) => ledger.check_sign_in(&it.method_id, check),
            Params::AuthStatus(_) => Effect::AuthStatus,
            Params::NewSession(it) => {
                let prompt = it.system_prompt.as_ref();
                let directories = self.gate_setup(
                    &it.cwd,
                    &it.additional_directories,
                    &it.mcp_servers,
                    prompt,
                    check,
                );
                ledger.check_create(directories, check)
            }
            Params::ResumeSession(it) => {
                let prompt = it.system_prompt.as_ref();
                let directories = self.gate_setup(
                    &it.cwd,
                    &it.additional_directories,
                    &it.mcp_servers,
                    prompt,
                    check,
                );
                if let Some(ReplayFrom::Unknown(cursor)) = &it.replay_from {
                    // An application that took it for the start would replay the wrong history.
                    let serves = !check.ours && check.unknown_kinds.is_none();
                    if serves || !check.takes_unknown(cursor.tag()) {
                        check.breach(
                            Rule::ResumeCursor,
                            format_args!("`{}` is no place to replay from", cursor.tag()),
                        );
                    }
                }
                ledger.check_attach(&it.session_id, it.replay_from.is_some(), directories, check)
            }
            Params::CloseSession(it) => ledger.check_close(&it.session_id, check),
            Params::DeleteSession(DeleteSessionRequest { session_id, .. })
            | Params::SetSessionTitle(SetSessionTitleRequest { session_id, .. }) => {
                ledger.check_not_child(session_id, check);
                if matches!(params, Params::DeleteSession(_)) {
                    Effect::Delete
                } else {
                    Effect::None
                }
            }
            Params::SetSessionConfigOption(it) => {
                if let SessionConfigValue::Unknown(value) = &it.value {
                    let known = check.takes_unknown(value.tag());
                    check.gate(Rule::GateValue, known, value.tag());
                }
                ledger.check_set_option(&it.session_id, check)
            }
            Params::Prompt(it) => {
                let turn = self.prompt(ledger, it, check);
                // Our plain prompt is over with its acknowledgement, and can be withdrawn.
                if check.ours { Effect::None } else { turn }
            }
            Params::Cancel(it) => ledger.check_cancel(&it.session_id, check),
            Params::CancelToolCall(it) => ledger.check_cancel_item(
                &it.session_id,
                &Item::ToolCall(it.tool_call_id.clone()),
                check,
            ),
            Params::CancelTerminal(it) => ledger.check_cancel_item(
                &it.session_id,
                &Item::Terminal(it.terminal_id.clone()),
                check,
            ),

            Params::RequestPermission(it) => {
                let offered: Vec<_> =
                    it.options.iter().map(|option| option.option_id.clone()).collect();
                if !distinct(&offered) {
                    check.breach(Rule::PermissionOptions, "two options have one id");
                }
                if let Some(RequestPermissionSubject::Command(command)) = &it.subject {
                    check.absolute([&command.cwd]);
                }
                ledger.check_permission(&it.session_id, offered, check)
            }
            Params::CreateElicitation(it) => self.elicitation(ledger, &it.mode, check),
            Params::CompleteElicitation(it) => ledger.check_complete(&it.elicitation_id, check),
            _ => Effect::None,
        }
    }

    /// What a request does besides its effect: the tool call in a permission request is an update.
    pub(super) fn embedded_update(ledger: &Ledger, params: &dyn Any) -> Option<Effect> {
        let request = params.downcast_ref::<RequestPermissionRequest>()?;
        let RequestPermissionSubject::ToolCall(subject) = request.subject.as_ref()? else {
            return None;
        };
        let progress = tool_call_progress(ledger, &request.session_id, &subject.tool_call)?;
        Some(Effect::Progress(request.session_id.clone(), progress))
    }
}
