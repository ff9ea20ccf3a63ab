// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

impl<H, L: Routes<AgentRole, H>> Builder<AgentRole, H, L> {
    /// Advertises the capability of [`Authenticate`], and routes its methods to the handler.
    pub fn authenticate<M>(self, methods: impl IntoIterator<Item = AuthMethodAgent>) -> Builder<AgentRole, H, M>
    where
        H: Authenticate,
        L: Routes<AgentRole, H, With<routes::AuthenticateStep> = M>,
    {
        self.advertise(|hello| {
            hello.auth_methods.extend(methods.into_iter().map(AuthMethod::from));
        }).step(routes::AuthenticateStep)
    }

    /// Advertises the capability of [`AuthStatus`], and routes its methods to the handler.
    pub fn auth_status<M>(self) -> Builder<AgentRole, H, M>
    where
        H: AuthStatus,
        L: Routes<AgentRole, H, With<routes::AuthStatusStep> = M>,
    {
        self.advertise(|hello| {
            hello.capabilities.auth.get_or_insert_default().status.get_or_insert_default();
        }).step(routes::AuthStatusStep)
    }

    /// Advertises the capability of [`DeleteSession`], and routes its methods to the handler.
    pub fn delete_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: DeleteSession,
        L: Routes<AgentRole, H, With<routes::DeleteSessionStep> = M>,
    {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().delete.get_or_insert_default();
        }).step(routes::DeleteSessionStep)
    }

    /// Advertises the capability of [`SetSessionTitle`], and routes its methods to the handler.
    pub fn set_session_title<M>(self) -> Builder<AgentRole, H, M>
    where
        H: SetSessionTitle,
        L: Routes<AgentRole, H, With<routes::SetSessionTitleStep> = M>,
    {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().title.get_or_insert_default();
        }).step(routes::SetSessionTitleStep)
    }

    /// Advertises the capability of [`SetSessionConfigOption`], and routes its methods to the
    /// handler.
    pub fn set_session_config_option<M>(self) -> Builder<AgentRole, H, M>
    where
        H: SetSessionConfigOption,
        L: Routes<AgentRole, H, With<routes::SetSessionConfigOptionStep> = M>,
    {
        self.step(routes::SetSessionConfigOptionStep)
    }

    /// Advertises the capability of [`CancelToolCall`], and routes its methods to the handler.
    pub fn cancel_tool_call<M>(self) -> Builder<AgentRole, H, M>
    where
        H: CancelToolCall,
        L: Routes<AgentRole, H, With<routes::CancelToolCallStep> = M>,
    {
        self.step(routes::CancelToolCallStep)
    }

    /// Advertises the capability of [`CancelTerminal`], and routes its methods to the handler.
    pub fn cancel_terminal<M>(self) -> Builder<AgentRole, H, M>
    where
        H: CancelTerminal,
        L: Routes<AgentRole, H, With<routes::CancelTerminalStep> = M>,
    {
        self.step(routes::CancelTerminalStep)
    }

    /// Advertises the capability of [`ForkSession`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn fork_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: ForkSession,
        L: Routes<AgentRole, H, With<routes::ForkSessionStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().fork.get_or_insert_default();
        }).step(routes::ForkSessionStep)
    }

    /// Advertises the capability of [`ArchiveSession`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn archive_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: ArchiveSession,
        L: Routes<AgentRole, H, With<routes::ArchiveSessionStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().archive.get_or_insert_default();
        }).step(routes::ArchiveSessionStep)
    }

    /// Advertises the capability of [`GetSessionStatus`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn session_status<M>(self) -> Builder<AgentRole, H, M>
    where
        H: GetSessionStatus,
        L: Routes<AgentRole, H, With<routes::GetSessionStatusStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().status.get_or_insert_default();
        }).step(routes::GetSessionStatusStep)
    }

    /// Advertises the capability of [`SessionOptions`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn session_options<M>(self) -> Builder<AgentRole, H, M>
    where
        H: SessionOptions,
        L: Routes<AgentRole, H, With<routes::SessionOptionsStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().options.get_or_insert_default();
        }).step(routes::SessionOptionsStep)
    }

    /// Advertises the capability of [`Providers`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn providers<M>(self) -> Builder<AgentRole, H, M>
    where
        H: Providers,
        L: Routes<AgentRole, H, With<routes::ProvidersStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.providers.get_or_insert_default();
        }).step(routes::ProvidersStep)
    }

    /// Advertises the capability of [`QuotaStatus`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn quota_status<M>(self) -> Builder<AgentRole, H, M>
    where
        H: QuotaStatus,
        L: Routes<AgentRole, H, With<routes::QuotaStatusStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.quota.get_or_insert_default();
        }).step(routes::QuotaStatusStep)
    }

    /// Advertises the capability of [`McpOverAcp`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn mcp_acp<M>(self) -> Builder<AgentRole, H, M>
    where
        H: McpOverAcp,
        L: Routes<AgentRole, H, With<routes::McpOverAcpStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().mcp.get_or_insert_default().acp.get_or_insert_default();
        }).step(routes::McpOverAcpStep)
    }

    /// Advertises the capability of [`Proxy`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn proxy<M>(self) -> Builder<AgentRole, H, M>
    where
        H: Proxy,
        L: Routes<AgentRole, H, With<routes::ProxyStep> = M>,
    {
        self.unstable().step(routes::ProxyStep)
    }
}

impl<H, L> Builder<AgentRole, H, L> {
    /// Works in directories besides a session's own.
    pub fn additional_directories(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().additional_directories.get_or_insert_default();
        })
    }

    /// Takes a system prompt to add to its own.
    pub fn system_prompts(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().system_prompt.get_or_insert_default();
        })
    }

    /// Takes a system prompt to add to its own, or to use in its place.
    pub fn system_prompt_override(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().system_prompt.get_or_insert_default().mode.get_or_insert_default().r#override.get_or_insert_default();
        })
    }

    /// Starts MCP servers as programs.
    pub fn mcp_stdio(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().mcp.get_or_insert_default().stdio.get_or_insert_default();
        })
    }

    /// Connects to MCP servers over HTTP.
    pub fn mcp_http(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().mcp.get_or_insert_default().http.get_or_insert_default();
        })
    }

    /// Takes images in prompts.
    pub fn images(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().prompt.get_or_insert_default().image.get_or_insert_default();
        })
    }

    /// Takes audio in prompts.
    pub fn audio(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().prompt.get_or_insert_default().audio.get_or_insert_default();
        })
    }

    /// Takes embedded resources in prompts.
    pub fn embedded_context(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().prompt.get_or_insert_default().embedded_context.get_or_insert_default();
        })
    }

    /// Takes a skill as the first block of a prompt, and may list skills as commands.
    #[cfg(feature = "unstable")]
    pub fn skills(self) -> Self {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().prompt.get_or_insert_default().skill.get_or_insert_default();
        })
    }

    /// As [`skills`](Self::skills), with any number of them anywhere in a prompt.
    #[cfg(feature = "unstable")]
    pub fn inline_skills(self) -> Self {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().prompt.get_or_insert_default().skill.get_or_insert_default().inline.get_or_insert_default();
        })
    }
}

impl<H, L: Routes<ClientRole, H>> Builder<ClientRole, H, L> {
    /// Advertises the capability of [`FormElicitation`], and routes its methods to the handler.
    pub fn form_elicitation<M>(self) -> Builder<ClientRole, H, M>
    where
        H: FormElicitation,
        L: Routes<ClientRole, H, With<routes::FormElicitationStep> = M>,
    {
        self.advertise(|hello| {
            hello.capabilities.elicitation.get_or_insert_default();
            hello.capabilities.elicitation.get_or_insert_default().form.get_or_insert_default();
        }).step(routes::FormElicitationStep)
    }

    /// Advertises the capability of [`UrlElicitation`], and routes its methods to the handler.
    pub fn url_elicitation<M>(self) -> Builder<ClientRole, H, M>
    where
        H: UrlElicitation,
        L: Routes<ClientRole, H, With<routes::UrlElicitationStep> = M>,
    {
        self.advertise(|hello| {
            hello.capabilities.elicitation.get_or_insert_default();
            hello.capabilities.elicitation.get_or_insert_default().url.get_or_insert_default();
        }).step(routes::UrlElicitationStep)
    }

    /// Advertises the capability of [`QuotaUpdates`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn quota_updates<M>(self) -> Builder<ClientRole, H, M>
    where
        H: QuotaUpdates,
        L: Routes<ClientRole, H, With<routes::QuotaUpdatesStep> = M>,
    {
        self.unstable().step(routes::QuotaUpdatesStep)
    }

    /// Advertises the capability of [`McpServers`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn mcp_servers<M>(self) -> Builder<ClientRole, H, M>
    where
        H: McpServers,
        L: Routes<ClientRole, H, With<routes::McpServersStep> = M>,
    {
        self.unstable().step(routes::McpServersStep)
    }

    /// Advertises the capability of [`Conductor`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn conductor<M>(self) -> Builder<ClientRole, H, M>
    where
        H: Conductor,
        L: Routes<ClientRole, H, With<routes::ConductorStep> = M>,
    {
        self.unstable().open_with(|connection, hello| Ok(connection.request(&InitializeProxyRequest(hello))?.id())).step(routes::ConductorStep)
    }
}

impl<H, L> Builder<ClientRole, H, L> {
    /// Can run the agent again in a terminal for the user to sign in.
    pub fn terminal_auth(self) -> Self {
        self.advertise(|hello| {
            hello.capabilities.auth.get_or_insert_default().terminal.get_or_insert_default();
        })
    }

    /// Shows skills among a session's commands.
    #[cfg(feature = "unstable")]
    pub fn skills(self) -> Self {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().commands.get_or_insert_default().skill.get_or_insert_default();
        })
    }

    /// Shows suggestions for the next prompt: of text and links, and of what `blocks` adds.
    #[cfg(feature = "unstable")]
    pub fn prompt_suggestions(self, blocks: PromptSuggestionsCapabilities) -> Self {
        self.unstable().advertise(|hello| {
            hello.capabilities.session.get_or_insert_default().prompt_suggestions = Some(blocks);
        })
    }
}
