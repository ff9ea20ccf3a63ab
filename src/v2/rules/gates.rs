//! Which capability each method, and each kind of value, needs.

use std::collections::BTreeSet;

use super::{Method, V2};
use crate::Rule;
use crate::rules::{Check, Directories};
use crate::v2::schema::*;

pub(super) const SYSTEM_PROMPT: &str = "session.systemPrompt";
pub(super) const SYSTEM_PROMPT_OVERRIDE: &str = "session.systemPrompt.mode.override";

impl V2 {
    pub(super) fn offered(&self) -> &ClientCapabilities {
        &self.client.capabilities
    }

    pub(super) fn sessions(&self) -> Option<&SessionCapabilities> {
        self.agent.capabilities.session.as_ref()
    }

    /// Whether the method's capability was advertised, and its name. `None` if it needs none.
    #[inline]
    pub(super) fn capability(&self, method: Method) -> Option<(bool, &'static str)> {
        let (session, elicitation) = (self.sessions(), self.offered().elicitation.as_ref());
        Some(match method {
            Method::Update
            | Method::NewSession
            | Method::ListSessions
            | Method::ResumeSession
            | Method::CloseSession
            | Method::Prompt
            | Method::Cancel => (session.is_some(), "session"),
            Method::Login | Method::Logout => (!self.agent.auth_methods.is_empty(), "authMethods"),
            Method::AuthStatus | Method::AuthStatusUpdate => {
                let auth = self.agent.capabilities.auth.as_ref();
                (auth.is_some_and(|it| it.status.is_some()), "auth.status")
            }
            Method::DeleteSession => {
                (session.is_some_and(|it| it.delete.is_some()), "session.delete")
            }
            Method::SetSessionTitle => {
                (session.is_some_and(|it| it.title.is_some()), "session.title")
            }
            Method::CreateElicitation => (elicitation.is_some(), "elicitation"),
            Method::CompleteElicitation => {
                (elicitation.is_some_and(|it| it.url.is_some()), "elicitation.url")
            }
            _ => return None,
        })
    }

    pub(super) fn gate_prompt(&self, prompt: &[ContentBlock], check: &mut Check<'_>) {
        let takes = self.sessions().and_then(|it| it.prompt.as_ref());
        for block in prompt {
            let (advertised, path) = match block {
                ContentBlock::Text(_) | ContentBlock::ResourceLink(_) => continue,
                #[cfg(feature = "unstable")]
                ContentBlock::Skill(_) => continue,
                ContentBlock::Image(_) => {
                    (takes.is_some_and(|it| it.image.is_some()), "session.prompt.image")
                }
                ContentBlock::Audio(_) => {
                    (takes.is_some_and(|it| it.audio.is_some()), "session.prompt.audio")
                }
                ContentBlock::Resource(_) => (
                    takes.is_some_and(|it| it.embedded_context.is_some()),
                    "session.prompt.embeddedContext",
                ),
                other => (check.takes_unknown(other.tag()), other.tag()),
            };
            check.gate(Rule::GateValue, advertised, path);
        }
    }

    /// Checks what `session/new` and `session/resume` have in common.
    pub(super) fn gate_setup(
        &self,
        cwd: &AbsolutePath,
        directories: &[AbsolutePath],
        servers: &[McpServer],
        system_prompt: Option<&SystemPrompt>,
        check: &mut Check<'_>,
    ) -> Directories {
        let takes = self.sessions().is_some_and(|it| it.additional_directories.is_some());
        check.gate(
            Rule::GateValue,
            takes || directories.is_empty(),
            "session.additionalDirectories",
        );
        check.absolute(directories.iter().chain([cwd]));
        self.gate_servers(servers, check);
        system_prompt.inspect(|prompt| self.gate_system_prompt(prompt, check));
        Directories::new(cwd, directories)
    }

    fn gate_servers(&self, servers: &[McpServer], check: &mut Check<'_>) {
        let takes = self.sessions().and_then(|it| it.mcp.as_ref());
        let mut names = Vec::new();
        for server in servers {
            let (advertised, path) = match server {
                McpServer::Stdio(server) => {
                    if AbsolutePath::new(&server.command).is_err() {
                        check.breach(Rule::McpValid, "a server's command is not an absolute path");
                    }
                    names.push(&server.name);
                    (takes.is_some_and(|it| it.stdio.is_some()), "session.mcp.stdio")
                }
                McpServer::Http(server) => {
                    names.push(&server.name);
                    (takes.is_some_and(|it| it.http.is_some()), "session.mcp.http")
                }
                #[cfg(feature = "unstable")]
                McpServer::Acp(server) => {
                    names.push(&server.name);
                    self.advertised(crate::rules::unstable::Feature::Mcp)
                }
                other => (check.takes_unknown(other.tag()), other.tag()),
            };
            check.gate(Rule::GateValue, advertised, path);
        }
        if !distinct(names) {
            check.breach(Rule::McpValid, "two servers have one name");
        }
    }
}

pub(super) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}
