//! What each request, and each notification but an update, may hold and does.

use std::any::Any;

use super::{Params, V1};
use crate::Rule;
use crate::rules::{Check, Directories, Effect, Ledger};
use crate::v1::schema::*;

impl V1 {
    /// Every method has one type of params.
    pub(super) fn other_params(
        &self,
        _: &Ledger,
        _: &dyn Any,
        _: &mut Check<'_>,
    ) -> Option<Effect> {
        None
    }

    /// No update inside a request changes what the rules know.
    pub(super) fn embedded_update(_: &Ledger, _: &dyn Any) -> Option<Effect> {
        None
    }

    pub(super) fn request(
        &self,
        ledger: &Ledger,
        params: Params<'_>,
        check: &mut Check<'_>,
    ) -> Effect {
        macro_rules! gate_setup {
            ($it:ident) => {{
                let system_prompt = $it.system_prompt.as_ref();
                self.gate_setup(
                    &$it.cwd,
                    &$it.additional_directories,
                    &$it.mcp_servers,
                    system_prompt,
                    check,
                );
                Directories::new(&$it.cwd, &$it.additional_directories)
            }};
        }
        match params {
            Params::Initialize(it) => check.asked_version(it.protocol_version, ProtocolVersion::V1),
            Params::Authenticate(it) => ledger.check_sign_in(&it.method_id, check),
            Params::AuthStatus(_) => Effect::AuthStatus,
            Params::NewSession(it) => {
                let directories = gate_setup!(it);
                ledger.check_create(directories, check)
            }
            Params::LoadSession(it) => {
                let directories = gate_setup!(it);
                ledger.check_attach(&it.session_id, true, directories, check)
            }
            Params::ResumeSession(it) => {
                let directories = gate_setup!(it);
                ledger.check_attach(&it.session_id, false, directories, check)
            }
            Params::CloseSession(it) => ledger.check_close(&it.session_id, check),
            Params::DeleteSession(it) => {
                ledger.check_not_child(&it.session_id, check);
                Effect::Delete
            }
            Params::SetSessionTitle(it) => {
                ledger.check_not_child(&it.session_id, check);
                Effect::None
            }
            Params::SetSessionMode(it) => {
                ledger.check_set_mode(&it.session_id, it.mode_id.as_str(), check)
            }
            Params::SetSessionConfigOption(it) => {
                let effect = ledger.check_set_option(&it.session_id, check);
                if matches!(it.value, SessionConfigValue::Boolean(_)) {
                    self.gate_boolean(Rule::GateValue, check);
                }
                effect
            }
            Params::Prompt(it) => {
                let effect = ledger.check_prompt(&it.session_id, check);
                self.gate_prompt(&it.prompt, check);
                effect
            }
            Params::Cancel(it) => ledger.check_cancel(&it.session_id, check),

            Params::RequestPermission(it) => {
                self.gate_tool_content(
                    ledger,
                    it.tool_call.content.as_deref().unwrap_or_default(),
                    check,
                );
                let offered = it.options.iter().map(|option| option.option_id.clone()).collect();
                ledger.check_permission(&it.session_id, offered, check)
            }
            Params::CreateElicitation(it) => self.elicitation(ledger, &it.mode, check),
            Params::CompleteElicitation(it) => ledger.check_complete(&it.elicitation_id, check),
            Params::ReadTextFile(ReadTextFileRequest { session_id, path, .. })
            | Params::WriteTextFile(WriteTextFileRequest { session_id, path, .. }) => {
                if let Params::ReadTextFile(ReadTextFileRequest { line: Some(0), .. }) = params {
                    check.breach(Rule::PathLines, "lines are counted from 1");
                }
                ledger.check_agent_request(session_id, check);
                check.absolute([path]);
                Effect::None
            }
            Params::CreateTerminal(it) => {
                check.absolute(&it.cwd);
                ledger.check_create_terminal(&it.session_id, check)
            }
            Params::TerminalOutput(TerminalOutputRequest { session_id, terminal_id, .. })
            | Params::WaitForTerminalExit(WaitForTerminalExitRequest {
                session_id,
                terminal_id,
                ..
            })
            | Params::KillTerminal(KillTerminalRequest { session_id, terminal_id, .. }) => {
                ledger.check_terminal(session_id, terminal_id, check)
            }
            Params::ReleaseTerminal(it) => {
                ledger.check_terminal(&it.session_id, &it.terminal_id, check);
                Effect::ReleaseTerminal(it.session_id.clone(), it.terminal_id.clone())
            }
            _ => Effect::None,
        }
    }
}
