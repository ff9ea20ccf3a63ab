// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// What the client has advertised.
pub(super) fn client_capabilities(hello: &InitializeRequest) -> Capabilities {
    let mut offered = Capabilities::default();
    offered.set(Capability::BooleanOptions, hello.client_capabilities.session.as_ref().and_then(|it| it.config_options.as_ref()).and_then(|it| it.boolean.as_ref()).is_some());
    offered.set(Capability::Compaction, hello.client_capabilities.session.as_ref().and_then(|it| it.compaction.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Cursors, hello.client_capabilities.session.as_ref().and_then(|it| it.cursors.as_ref()).is_some());
    offered.set(Capability::Elicitation, hello.client_capabilities.elicitation.as_ref().is_some());
    offered.set(Capability::FormElicitation, hello.client_capabilities.elicitation.as_ref().and_then(|it| it.form.as_ref()).is_some());
    offered.set(Capability::Notices, hello.client_capabilities.session.as_ref().and_then(|it| it.notices.as_ref()).is_some());
    offered.set(Capability::Plans, hello.client_capabilities.plan.as_ref().is_some());
    offered.set(Capability::ReadTextFile, hello.client_capabilities.fs.read_text_file);
    offered.set(Capability::Subagents, hello.client_capabilities.subagents.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SuggestedAudio, hello.client_capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).and_then(|it| it.audio.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SuggestedContext, hello.client_capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).and_then(|it| it.embedded_context.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SuggestedImages, hello.client_capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).and_then(|it| it.image.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Suggestions, hello.client_capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).is_some());
    offered.set(Capability::TerminalAuth, hello.client_capabilities.auth.terminal);
    offered.set(Capability::TerminalOutput, hello.client_capabilities.meta.as_ref().is_some_and(|it| it.contains_key("terminal_output")));
    offered.set(Capability::Terminals, hello.client_capabilities.terminal);
    offered.set(Capability::UrlElicitation, hello.client_capabilities.elicitation.as_ref().and_then(|it| it.url.as_ref()).is_some());
    offered.set(Capability::WriteTextFile, hello.client_capabilities.fs.write_text_file);
    offered
}

/// What the agent has advertised.
pub(super) fn agent_capabilities(hello: &InitializeResponse) -> Capabilities {
    let mut offered = Capabilities::default();
    offered.set(Capability::AdditionalDirectories, hello.agent_capabilities.session_capabilities.additional_directories.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::ArchiveSession, hello.agent_capabilities.session_capabilities.archive.as_ref().is_some());
    offered.set(Capability::Audio, hello.agent_capabilities.prompt_capabilities.audio);
    offered.set(Capability::AuthStatus, hello.agent_capabilities.auth.status.as_ref().is_some());
    offered.set(Capability::CloseSession, hello.agent_capabilities.session_capabilities.close.as_ref().is_some());
    offered.set(Capability::DeleteSession, hello.agent_capabilities.session_capabilities.delete.as_ref().is_some());
    offered.set(Capability::EmbeddedContext, hello.agent_capabilities.prompt_capabilities.embedded_context);
    #[cfg(feature = "unstable")]
    offered.set(Capability::ForkSession, hello.agent_capabilities.session_capabilities.fork.as_ref().is_some());
    offered.set(Capability::Images, hello.agent_capabilities.prompt_capabilities.image);
    offered.set(Capability::ListSessions, hello.agent_capabilities.session_capabilities.list.as_ref().is_some());
    offered.set(Capability::LoadSession, hello.agent_capabilities.load_session);
    offered.set(Capability::Logout, hello.agent_capabilities.auth.logout.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::McpAcp, hello.agent_capabilities.mcp_capabilities.acp);
    offered.set(Capability::McpHttp, hello.agent_capabilities.mcp_capabilities.http);
    offered.set(Capability::McpSse, hello.agent_capabilities.mcp_capabilities.sse);
    #[cfg(feature = "unstable")]
    offered.set(Capability::Providers, hello.agent_capabilities.providers.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Quota, hello.agent_capabilities.quota.as_ref().is_some());
    offered.set(Capability::ResumeSession, hello.agent_capabilities.session_capabilities.resume.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SessionOptions, hello.agent_capabilities.session_capabilities.options.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SessionStatus, hello.agent_capabilities.session_capabilities.status.as_ref().is_some());
    offered.set(Capability::SessionTitle, hello.agent_capabilities.session_capabilities.title.as_ref().is_some());
    offered.set(Capability::SignIn, !hello.auth_methods.is_empty());
    offered.set(Capability::SystemPromptOverride, hello.agent_capabilities.session_capabilities.system_prompt.as_ref().and_then(|it| it.mode.as_ref()).and_then(|it| it.r#override.as_ref()).is_some());
    offered.set(Capability::SystemPrompts, hello.agent_capabilities.session_capabilities.system_prompt.as_ref().is_some());
    offered
}
