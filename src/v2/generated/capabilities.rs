// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// What the client has advertised.
pub(super) fn client_capabilities(hello: &InitializeRequest) -> Capabilities {
    let mut offered = Capabilities::default();
    offered.set(Capability::Elicitation, hello.capabilities.elicitation.as_ref().is_some());
    offered.set(Capability::FormElicitation, hello.capabilities.elicitation.as_ref().and_then(|it| it.form.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SkillCommands, hello.capabilities.session.as_ref().and_then(|it| it.commands.as_ref()).and_then(|it| it.skill.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SuggestedAudio, hello.capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).and_then(|it| it.audio.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SuggestedContext, hello.capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).and_then(|it| it.embedded_context.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SuggestedImages, hello.capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).and_then(|it| it.image.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Suggestions, hello.capabilities.session.as_ref().and_then(|it| it.prompt_suggestions.as_ref()).is_some());
    offered.set(Capability::TerminalAuth, hello.capabilities.auth.as_ref().and_then(|it| it.terminal.as_ref()).is_some());
    offered.set(Capability::UrlElicitation, hello.capabilities.elicitation.as_ref().and_then(|it| it.url.as_ref()).is_some());
    offered
}

/// What the agent has advertised.
pub(super) fn agent_capabilities(hello: &InitializeResponse) -> Capabilities {
    let mut offered = Capabilities::default();
    offered.set(Capability::AdditionalDirectories, hello.capabilities.session.as_ref().and_then(|it| it.additional_directories.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::ArchiveSession, hello.capabilities.session.as_ref().and_then(|it| it.archive.as_ref()).is_some());
    offered.set(Capability::Audio, hello.capabilities.session.as_ref().and_then(|it| it.prompt.as_ref()).and_then(|it| it.audio.as_ref()).is_some());
    offered.set(Capability::AuthStatus, hello.capabilities.auth.as_ref().and_then(|it| it.status.as_ref()).is_some());
    offered.set(Capability::CloseSession, hello.capabilities.session.as_ref().is_some());
    offered.set(Capability::DeleteSession, hello.capabilities.session.as_ref().and_then(|it| it.delete.as_ref()).is_some());
    offered.set(Capability::EmbeddedContext, hello.capabilities.session.as_ref().and_then(|it| it.prompt.as_ref()).and_then(|it| it.embedded_context.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::ForkSession, hello.capabilities.session.as_ref().and_then(|it| it.fork.as_ref()).is_some());
    offered.set(Capability::Images, hello.capabilities.session.as_ref().and_then(|it| it.prompt.as_ref()).and_then(|it| it.image.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::InlineSkills, hello.capabilities.session.as_ref().and_then(|it| it.prompt.as_ref()).and_then(|it| it.skill.as_ref()).and_then(|it| it.inline.as_ref()).is_some());
    offered.set(Capability::ListSessions, hello.capabilities.session.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::McpAcp, hello.capabilities.session.as_ref().and_then(|it| it.mcp.as_ref()).and_then(|it| it.acp.as_ref()).is_some());
    offered.set(Capability::McpHttp, hello.capabilities.session.as_ref().and_then(|it| it.mcp.as_ref()).and_then(|it| it.http.as_ref()).is_some());
    offered.set(Capability::McpStdio, hello.capabilities.session.as_ref().and_then(|it| it.mcp.as_ref()).and_then(|it| it.stdio.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Providers, hello.capabilities.providers.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Quota, hello.capabilities.quota.as_ref().is_some());
    offered.set(Capability::ResumeSession, hello.capabilities.session.as_ref().is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SessionOptions, hello.capabilities.session.as_ref().and_then(|it| it.options.as_ref()).is_some());
    #[cfg(feature = "unstable")]
    offered.set(Capability::SessionStatus, hello.capabilities.session.as_ref().and_then(|it| it.status.as_ref()).is_some());
    offered.set(Capability::SessionTitle, hello.capabilities.session.as_ref().and_then(|it| it.title.as_ref()).is_some());
    offered.set(Capability::Sessions, hello.capabilities.session.as_ref().is_some());
    offered.set(Capability::SignIn, !hello.auth_methods.is_empty());
    #[cfg(feature = "unstable")]
    offered.set(Capability::Skills, hello.capabilities.session.as_ref().and_then(|it| it.prompt.as_ref()).and_then(|it| it.skill.as_ref()).is_some());
    offered.set(Capability::SystemPromptOverride, hello.capabilities.session.as_ref().and_then(|it| it.system_prompt.as_ref()).and_then(|it| it.mode.as_ref()).and_then(|it| it.r#override.as_ref()).is_some());
    offered.set(Capability::SystemPrompts, hello.capabilities.session.as_ref().and_then(|it| it.system_prompt.as_ref()).is_some());
    offered
}
