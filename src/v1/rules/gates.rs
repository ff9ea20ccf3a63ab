//! Which capability each method, and each kind of value, needs.

use super::{Method, V1};
use crate::Rule;
use crate::rules::{Check, Ledger};
use crate::v1::schema::*;

pub(super) const SYSTEM_PROMPT: &str = "sessionCapabilities.systemPrompt";
pub(super) const SYSTEM_PROMPT_OVERRIDE: &str = "sessionCapabilities.systemPrompt.mode.override";

impl V1 {
    pub(super) fn offered(&self) -> &ClientCapabilities {
        &self.client.client_capabilities
    }

    pub(super) fn sessions(&self) -> Option<&SessionCapabilities> {
        Some(&self.agent.agent_capabilities.session_capabilities)
    }

    /// Whether the method's capability was advertised, and its name. `None` if it needs none.
    #[inline]
    pub(super) fn capability(&self, method: Method) -> Option<(bool, &'static str)> {
        let (agent, client) = (&self.agent.agent_capabilities, &self.client.client_capabilities);
        let (session, elicitation) = (&agent.session_capabilities, client.elicitation.as_ref());
        Some(match method {
            Method::Authenticate => (!self.agent.auth_methods.is_empty(), "authMethods"),
            Method::Logout => (agent.auth.logout.is_some(), "auth.logout"),
            Method::AuthStatus | Method::AuthStatusUpdate => {
                (agent.auth.status.is_some(), "auth.status")
            }
            Method::LoadSession => (agent.load_session, "loadSession"),
            Method::ResumeSession => (session.resume.is_some(), "sessionCapabilities.resume"),
            Method::ListSessions => (session.list.is_some(), "sessionCapabilities.list"),
            Method::CloseSession => (session.close.is_some(), "sessionCapabilities.close"),
            Method::DeleteSession => (session.delete.is_some(), "sessionCapabilities.delete"),
            Method::SetSessionTitle => (session.title.is_some(), "sessionCapabilities.title"),
            Method::ReadTextFile => (client.fs.read_text_file, "fs.readTextFile"),
            Method::WriteTextFile => (client.fs.write_text_file, "fs.writeTextFile"),
            Method::CreateTerminal
            | Method::TerminalOutput
            | Method::WaitForTerminalExit
            | Method::KillTerminal
            | Method::ReleaseTerminal => (client.terminal, "terminal"),
            Method::CreateElicitation => (elicitation.is_some(), "elicitation"),
            Method::CompleteElicitation => {
                (elicitation.is_some_and(|it| it.url.is_some()), "elicitation.url")
            }
            _ => return None,
        })
    }

    pub(super) fn gate_prompt(&self, prompt: &[ContentBlock], check: &mut Check<'_>) {
        let takes = &self.agent.agent_capabilities.prompt_capabilities;
        for block in prompt {
            let (advertised, path) = match block {
                ContentBlock::Text(_) | ContentBlock::ResourceLink(_) => continue,
                ContentBlock::Image(_) => (takes.image, "promptCapabilities.image"),
                ContentBlock::Audio(_) => (takes.audio, "promptCapabilities.audio"),
                ContentBlock::Resource(_) => {
                    (takes.embedded_context, "promptCapabilities.embeddedContext")
                }
                other => (check.takes_unknown(other.tag()), other.tag()),
            };
            check.gate(Rule::GateValue, advertised, path);
        }
    }

    /// Checks what `session/new`, `session/load` and `session/resume` have in common.
    pub(super) fn gate_setup(
        &self,
        cwd: &AbsolutePath,
        directories: &[AbsolutePath],
        servers: &[McpServer],
        system_prompt: Option<&SystemPrompt>,
        check: &mut Check<'_>,
    ) {
        let agent = &self.agent.agent_capabilities;
        let takes_directories = agent.session_capabilities.additional_directories.is_some();
        let path = "sessionCapabilities.additionalDirectories";
        check.gate(Rule::GateValue, directories.is_empty() || takes_directories, path);
        check.absolute(directories.iter().chain([cwd]));
        for server in servers {
            let (advertised, path) = match server {
                McpServer::Stdio(_) => continue,
                McpServer::Http(_) => (agent.mcp_capabilities.http, "mcpCapabilities.http"),
                McpServer::Sse(_) => (agent.mcp_capabilities.sse, "mcpCapabilities.sse"),
                #[cfg(feature = "unstable")]
                McpServer::Acp(_) => self.advertised(crate::rules::unstable::Feature::Mcp),
                other => (check.takes_unknown(other.tag()), other.tag()),
            };
            check.gate(Rule::GateValue, advertised, path);
        }
        if let Some(prompt) = system_prompt {
            self.gate_system_prompt(prompt, check);
        }
    }

    pub(super) fn client_session(
        &self,
        has: impl FnOnce(&ClientSessionCapabilities) -> bool,
    ) -> bool {
        self.client.client_capabilities.session.as_ref().is_some_and(has)
    }

    pub(super) fn gate_boolean(&self, rule: Rule, check: &mut Check<'_>) {
        let takes = self.client_session(|session| {
            session.config_options.as_ref().is_some_and(|options| options.boolean.is_some())
        });
        check.gate(rule, takes, "session.configOptions.boolean");
    }

    pub(super) fn gate_options(&self, options: &[SessionConfigOption], check: &mut Check<'_>) {
        if options.iter().any(|option| matches!(option.kind, SessionConfigKind::Boolean(_))) {
            self.gate_boolean(Rule::GateOutput, check);
        }
    }

    pub(super) fn gate_tool_content(
        &self,
        ledger: &Ledger,
        content: &[ToolCallContent],
        check: &mut Check<'_>,
    ) {
        let client = &self.client.client_capabilities;
        for item in content {
            match item {
                ToolCallContent::Terminal(_) => {
                    // Zed and the Claude adapter agree on this key for terminals that the agent runs.
                    let shows = client
                        .meta
                        .as_ref()
                        .is_some_and(|meta| meta.contains_key("terminal_output"));
                    check.gate(Rule::GateOutput, client.terminal || shows, "terminal");
                }
                ToolCallContent::Session(child) => {
                    check.gate(Rule::GateOutput, client.subagents.is_some(), "subagents");
                    ledger.check_reference(&child.session_id, check);
                }
                _ => {}
            }
        }
    }
}
