// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// Something that one of the two sides advertises, in any version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capability {
    /// The agent's `sessionCapabilities.additionalDirectories` in version 1, and
    /// `session.additionalDirectories` in version 2.
    AdditionalDirectories,
    /// The agent's `sessionCapabilities.archive` in version 1, and `session.archive` in version 2.
    ArchiveSession,
    /// The agent's `promptCapabilities.audio` in version 1, and `session.prompt.audio` in version
    /// 2.
    Audio,
    /// The agent's `auth.status` in version 1, and `auth.status` in version 2.
    AuthStatus,
    /// The client's `session.configOptions.boolean` in version 1.
    BooleanOptions,
    /// The agent's `sessionCapabilities.close` in version 1, and `session` in version 2.
    CloseSession,
    /// The client's `session.compaction` in version 1.
    Compaction,
    /// The client's `session.cursors` in version 1.
    Cursors,
    /// The agent's `sessionCapabilities.delete` in version 1, and `session.delete` in version 2.
    DeleteSession,
    /// The client's `elicitation` in version 1, and `elicitation` in version 2.
    Elicitation,
    /// The agent's `promptCapabilities.embeddedContext` in version 1, and
    /// `session.prompt.embeddedContext` in version 2.
    EmbeddedContext,
    /// The agent's `sessionCapabilities.fork` in version 1, and `session.fork` in version 2.
    ForkSession,
    /// The client's `elicitation.form` in version 1, and `elicitation.form` in version 2.
    FormElicitation,
    /// The agent's `promptCapabilities.image` in version 1, and `session.prompt.image` in version
    /// 2.
    Images,
    /// The agent's `session.prompt.skill.inline` in version 2.
    InlineSkills,
    /// The agent's `sessionCapabilities.list` in version 1, and `session` in version 2.
    ListSessions,
    /// The agent's `loadSession` in version 1.
    LoadSession,
    /// The agent's `auth.logout` in version 1.
    Logout,
    /// The agent's `mcpCapabilities.acp` in version 1, and `session.mcp.acp` in version 2.
    McpAcp,
    /// The agent's `mcpCapabilities.http` in version 1, and `session.mcp.http` in version 2.
    McpHttp,
    /// The agent's `mcpCapabilities.sse` in version 1.
    McpSse,
    /// The agent's `session.mcp.stdio` in version 2.
    McpStdio,
    /// The client's `session.notices` in version 1.
    Notices,
    /// The client's `plan` in version 1.
    Plans,
    /// The agent's `providers` in version 1, and `providers` in version 2.
    Providers,
    /// The agent's `quota` in version 1, and `quota` in version 2.
    Quota,
    /// The client's `fs.readTextFile` in version 1.
    ReadTextFile,
    /// The agent's `sessionCapabilities.resume` in version 1, and `session` in version 2.
    ResumeSession,
    /// The agent's `sessionCapabilities.options` in version 1, and `session.options` in version 2.
    SessionOptions,
    /// The agent's `sessionCapabilities.status` in version 1, and `session.status` in version 2.
    SessionStatus,
    /// The agent's `sessionCapabilities.title` in version 1, and `session.title` in version 2.
    SessionTitle,
    /// The agent's `session` in version 2.
    Sessions,
    /// The agent's `authMethods` in version 1, and `authMethods` in version 2.
    SignIn,
    /// The client's `session.commands.skill` in version 2.
    SkillCommands,
    /// The agent's `session.prompt.skill` in version 2.
    Skills,
    /// The client's `subagents` in version 1.
    Subagents,
    /// The client's `session.promptSuggestions.audio` in version 1, and
    /// `session.promptSuggestions.audio` in version 2.
    SuggestedAudio,
    /// The client's `session.promptSuggestions.embeddedContext` in version 1, and
    /// `session.promptSuggestions.embeddedContext` in version 2.
    SuggestedContext,
    /// The client's `session.promptSuggestions.image` in version 1, and
    /// `session.promptSuggestions.image` in version 2.
    SuggestedImages,
    /// The client's `session.promptSuggestions` in version 1, and `session.promptSuggestions` in
    /// version 2.
    Suggestions,
    /// The agent's `sessionCapabilities.systemPrompt.mode.override` in version 1, and
    /// `session.systemPrompt.mode.override` in version 2.
    SystemPromptOverride,
    /// The agent's `sessionCapabilities.systemPrompt` in version 1, and `session.systemPrompt` in
    /// version 2.
    SystemPrompts,
    /// The client's `auth.terminal` in version 1, and `auth.terminal` in version 2.
    TerminalAuth,
    /// The client's `_meta.terminal_output` in version 1.
    TerminalOutput,
    /// The client's `terminal` in version 1.
    Terminals,
    /// The client's `elicitation.url` in version 1, and `elicitation.url` in version 2.
    UrlElicitation,
    /// The client's `fs.writeTextFile` in version 1.
    WriteTextFile,
}

impl Capability {
    /// The side that advertises it.
    pub(crate) fn side(self) -> Side {
        match self {
            Self::AdditionalDirectories => Side::Agent,
            Self::ArchiveSession => Side::Agent,
            Self::Audio => Side::Agent,
            Self::AuthStatus => Side::Agent,
            Self::BooleanOptions => Side::Client,
            Self::CloseSession => Side::Agent,
            Self::Compaction => Side::Client,
            Self::Cursors => Side::Client,
            Self::DeleteSession => Side::Agent,
            Self::Elicitation => Side::Client,
            Self::EmbeddedContext => Side::Agent,
            Self::ForkSession => Side::Agent,
            Self::FormElicitation => Side::Client,
            Self::Images => Side::Agent,
            Self::InlineSkills => Side::Agent,
            Self::ListSessions => Side::Agent,
            Self::LoadSession => Side::Agent,
            Self::Logout => Side::Agent,
            Self::McpAcp => Side::Agent,
            Self::McpHttp => Side::Agent,
            Self::McpSse => Side::Agent,
            Self::McpStdio => Side::Agent,
            Self::Notices => Side::Client,
            Self::Plans => Side::Client,
            Self::Providers => Side::Agent,
            Self::Quota => Side::Agent,
            Self::ReadTextFile => Side::Client,
            Self::ResumeSession => Side::Agent,
            Self::SessionOptions => Side::Agent,
            Self::SessionStatus => Side::Agent,
            Self::SessionTitle => Side::Agent,
            Self::Sessions => Side::Agent,
            Self::SignIn => Side::Agent,
            Self::SkillCommands => Side::Client,
            Self::Skills => Side::Agent,
            Self::Subagents => Side::Client,
            Self::SuggestedAudio => Side::Client,
            Self::SuggestedContext => Side::Client,
            Self::SuggestedImages => Side::Client,
            Self::Suggestions => Side::Client,
            Self::SystemPromptOverride => Side::Agent,
            Self::SystemPrompts => Side::Agent,
            Self::TerminalAuth => Side::Client,
            Self::TerminalOutput => Side::Client,
            Self::Terminals => Side::Client,
            Self::UrlElicitation => Side::Client,
            Self::WriteTextFile => Side::Client,
        }
    }

    /// Where it stands in that side's capabilities. `None` if the version does not advertise it.
    pub(crate) fn path(self, version: ProtocolVersion) -> Option<&'static str> {
        Some(match (version.0, self) {
            (1, Self::AdditionalDirectories) => "sessionCapabilities.additionalDirectories",
            (1, Self::ArchiveSession) => "sessionCapabilities.archive",
            (1, Self::Audio) => "promptCapabilities.audio",
            (1, Self::AuthStatus) => "auth.status",
            (1, Self::BooleanOptions) => "session.configOptions.boolean",
            (1, Self::CloseSession) => "sessionCapabilities.close",
            (1, Self::Compaction) => "session.compaction",
            (1, Self::Cursors) => "session.cursors",
            (1, Self::DeleteSession) => "sessionCapabilities.delete",
            (1, Self::Elicitation) => "elicitation",
            (1, Self::EmbeddedContext) => "promptCapabilities.embeddedContext",
            (1, Self::ForkSession) => "sessionCapabilities.fork",
            (1, Self::FormElicitation) => "elicitation.form",
            (1, Self::Images) => "promptCapabilities.image",
            (1, Self::ListSessions) => "sessionCapabilities.list",
            (1, Self::LoadSession) => "loadSession",
            (1, Self::Logout) => "auth.logout",
            (1, Self::McpAcp) => "mcpCapabilities.acp",
            (1, Self::McpHttp) => "mcpCapabilities.http",
            (1, Self::McpSse) => "mcpCapabilities.sse",
            (1, Self::Notices) => "session.notices",
            (1, Self::Plans) => "plan",
            (1, Self::Providers) => "providers",
            (1, Self::Quota) => "quota",
            (1, Self::ReadTextFile) => "fs.readTextFile",
            (1, Self::ResumeSession) => "sessionCapabilities.resume",
            (1, Self::SessionOptions) => "sessionCapabilities.options",
            (1, Self::SessionStatus) => "sessionCapabilities.status",
            (1, Self::SessionTitle) => "sessionCapabilities.title",
            (1, Self::SignIn) => "authMethods",
            (1, Self::Subagents) => "subagents",
            (1, Self::SuggestedAudio) => "session.promptSuggestions.audio",
            (1, Self::SuggestedContext) => "session.promptSuggestions.embeddedContext",
            (1, Self::SuggestedImages) => "session.promptSuggestions.image",
            (1, Self::Suggestions) => "session.promptSuggestions",
            (1, Self::SystemPromptOverride) => "sessionCapabilities.systemPrompt.mode.override",
            (1, Self::SystemPrompts) => "sessionCapabilities.systemPrompt",
            (1, Self::TerminalAuth) => "auth.terminal",
            (1, Self::TerminalOutput) => "_meta.terminal_output",
            (1, Self::Terminals) => "terminal",
            (1, Self::UrlElicitation) => "elicitation.url",
            (1, Self::WriteTextFile) => "fs.writeTextFile",
            (2, Self::AdditionalDirectories) => "session.additionalDirectories",
            (2, Self::ArchiveSession) => "session.archive",
            (2, Self::Audio) => "session.prompt.audio",
            (2, Self::AuthStatus) => "auth.status",
            (2, Self::CloseSession) => "session",
            (2, Self::DeleteSession) => "session.delete",
            (2, Self::Elicitation) => "elicitation",
            (2, Self::EmbeddedContext) => "session.prompt.embeddedContext",
            (2, Self::ForkSession) => "session.fork",
            (2, Self::FormElicitation) => "elicitation.form",
            (2, Self::Images) => "session.prompt.image",
            (2, Self::InlineSkills) => "session.prompt.skill.inline",
            (2, Self::ListSessions) => "session",
            (2, Self::McpAcp) => "session.mcp.acp",
            (2, Self::McpHttp) => "session.mcp.http",
            (2, Self::McpStdio) => "session.mcp.stdio",
            (2, Self::Providers) => "providers",
            (2, Self::Quota) => "quota",
            (2, Self::ResumeSession) => "session",
            (2, Self::SessionOptions) => "session.options",
            (2, Self::SessionStatus) => "session.status",
            (2, Self::SessionTitle) => "session.title",
            (2, Self::Sessions) => "session",
            (2, Self::SignIn) => "authMethods",
            (2, Self::SkillCommands) => "session.commands.skill",
            (2, Self::Skills) => "session.prompt.skill",
            (2, Self::SuggestedAudio) => "session.promptSuggestions.audio",
            (2, Self::SuggestedContext) => "session.promptSuggestions.embeddedContext",
            (2, Self::SuggestedImages) => "session.promptSuggestions.image",
            (2, Self::Suggestions) => "session.promptSuggestions",
            (2, Self::SystemPromptOverride) => "session.systemPrompt.mode.override",
            (2, Self::SystemPrompts) => "session.systemPrompt",
            (2, Self::TerminalAuth) => "auth.terminal",
            (2, Self::UrlElicitation) => "elicitation.url",
            _ => return None,
        })
    }

    /// Whether every peer of the version has it.
    pub(crate) fn is_given(self, version: ProtocolVersion) -> bool {
        matches!((version.0, self), (1, Self::McpStdio)
            | (1, Self::Sessions)
            | (2, Self::BooleanOptions)
            | (2, Self::Compaction)
            | (2, Self::Cursors)
            | (2, Self::Notices)
            | (2, Self::Plans)
            | (2, Self::Subagents))
    }
}
