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

    /// Advertises the capability of [`Logout`], and routes its methods to the handler.
    pub fn logout<M>(self) -> Builder<AgentRole, H, M>
    where
        H: Logout,
        L: Routes<AgentRole, H, With<routes::LogoutStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.auth.logout.get_or_insert_default();
        }).step(routes::LogoutStep)
    }

    /// Advertises the capability of [`AuthStatus`], and routes its methods to the handler.
    pub fn auth_status<M>(self) -> Builder<AgentRole, H, M>
    where
        H: AuthStatus,
        L: Routes<AgentRole, H, With<routes::AuthStatusStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.auth.status.get_or_insert_default();
        }).step(routes::AuthStatusStep)
    }

    /// Advertises the capability of [`LoadSession`], and routes its methods to the handler.
    pub fn load_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: LoadSession,
        L: Routes<AgentRole, H, With<routes::LoadSessionStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.load_session = true;
        }).step(routes::LoadSessionStep)
    }

    /// Advertises the capability of [`ResumeSession`], and routes its methods to the handler.
    pub fn resume_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: ResumeSession,
        L: Routes<AgentRole, H, With<routes::ResumeSessionStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.resume.get_or_insert_default();
        }).step(routes::ResumeSessionStep)
    }

    /// Advertises the capability of [`ListSessions`], and routes its methods to the handler.
    pub fn list_sessions<M>(self) -> Builder<AgentRole, H, M>
    where
        H: ListSessions,
        L: Routes<AgentRole, H, With<routes::ListSessionsStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.list.get_or_insert_default();
        }).step(routes::ListSessionsStep)
    }

    /// Advertises the capability of [`CloseSession`], and routes its methods to the handler.
    pub fn close_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: CloseSession,
        L: Routes<AgentRole, H, With<routes::CloseSessionStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.close.get_or_insert_default();
        }).step(routes::CloseSessionStep)
    }

    /// Advertises the capability of [`DeleteSession`], and routes its methods to the handler.
    pub fn delete_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: DeleteSession,
        L: Routes<AgentRole, H, With<routes::DeleteSessionStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.delete.get_or_insert_default();
        }).step(routes::DeleteSessionStep)
    }

    /// Advertises the capability of [`SetSessionTitle`], and routes its methods to the handler.
    pub fn set_session_title<M>(self) -> Builder<AgentRole, H, M>
    where
        H: SetSessionTitle,
        L: Routes<AgentRole, H, With<routes::SetSessionTitleStep> = M>,
    {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.title.get_or_insert_default();
        }).step(routes::SetSessionTitleStep)
    }

    /// Advertises the capability of [`SetSessionMode`], and routes its methods to the handler.
    pub fn set_session_mode<M>(self) -> Builder<AgentRole, H, M>
    where
        H: SetSessionMode,
        L: Routes<AgentRole, H, With<routes::SetSessionModeStep> = M>,
    {
        self.step(routes::SetSessionModeStep)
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

    /// Advertises the capability of [`ForkSession`], and routes its methods to the handler.
    #[cfg(feature = "unstable")]
    pub fn fork_session<M>(self) -> Builder<AgentRole, H, M>
    where
        H: ForkSession,
        L: Routes<AgentRole, H, With<routes::ForkSessionStep> = M>,
    {
        self.unstable().advertise(|hello| {
            hello.agent_capabilities.session_capabilities.fork.get_or_insert_default();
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
            hello.agent_capabilities.session_capabilities.archive.get_or_insert_default();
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
            hello.agent_capabilities.session_capabilities.status.get_or_insert_default();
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
            hello.agent_capabilities.session_capabilities.options.get_or_insert_default();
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
            hello.agent_capabilities.providers.get_or_insert_default();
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
            hello.agent_capabilities.quota.get_or_insert_default();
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
            hello.agent_capabilities.mcp_capabilities.acp = true;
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
            hello.agent_capabilities.session_capabilities.additional_directories.get_or_insert_default();
        })
    }

    /// Takes a system prompt to add to its own.
    pub fn system_prompts(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.system_prompt.get_or_insert_default();
        })
    }

    /// Takes a system prompt to add to its own, or to use in its place.
    pub fn system_prompt_override(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.session_capabilities.system_prompt.get_or_insert_default().mode.get_or_insert_default().r#override.get_or_insert_default();
        })
    }

    /// Connects to MCP servers over HTTP.
    pub fn mcp_http(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.mcp_capabilities.http = true;
        })
    }

    /// Connects to MCP servers over SSE.
    pub fn mcp_sse(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.mcp_capabilities.sse = true;
        })
    }

    /// Takes images in prompts.
    pub fn images(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.prompt_capabilities.image = true;
        })
    }

    /// Takes audio in prompts.
    pub fn audio(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.prompt_capabilities.audio = true;
        })
    }

    /// Takes embedded resources in prompts.
    pub fn embedded_context(self) -> Self {
        self.advertise(|hello| {
            hello.agent_capabilities.prompt_capabilities.embedded_context = true;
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
            hello.client_capabilities.elicitation.get_or_insert_default();
            hello.client_capabilities.elicitation.get_or_insert_default().form.get_or_insert_default();
        }).step(routes::FormElicitationStep)
    }

    /// Advertises the capability of [`UrlElicitation`], and routes its methods to the handler.
    pub fn url_elicitation<M>(self) -> Builder<ClientRole, H, M>
    where
        H: UrlElicitation,
        L: Routes<ClientRole, H, With<routes::UrlElicitationStep> = M>,
    {
        self.advertise(|hello| {
            hello.client_capabilities.elicitation.get_or_insert_default();
            hello.client_capabilities.elicitation.get_or_insert_default().url.get_or_insert_default();
        }).step(routes::UrlElicitationStep)
    }

    /// Advertises the capability of [`ReadTextFile`], and routes its methods to the handler.
    pub fn read_text_file<M>(self) -> Builder<ClientRole, H, M>
    where
        H: ReadTextFile,
        L: Routes<ClientRole, H, With<routes::ReadTextFileStep> = M>,
    {
        self.advertise(|hello| {
            hello.client_capabilities.fs.read_text_file = true;
        }).step(routes::ReadTextFileStep)
    }

    /// Advertises the capability of [`WriteTextFile`], and routes its methods to the handler.
    pub fn write_text_file<M>(self) -> Builder<ClientRole, H, M>
    where
        H: WriteTextFile,
        L: Routes<ClientRole, H, With<routes::WriteTextFileStep> = M>,
    {
        self.advertise(|hello| {
            hello.client_capabilities.fs.write_text_file = true;
        }).step(routes::WriteTextFileStep)
    }

    /// Advertises the capability of [`Terminals`], and routes its methods to the handler.
    pub fn terminals<M>(self) -> Builder<ClientRole, H, M>
    where
        H: Terminals,
        L: Routes<ClientRole, H, With<routes::TerminalsStep> = M>,
    {
        self.advertise(|hello| {
            hello.client_capabilities.terminal = true;
        }).step(routes::TerminalsStep)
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
            hello.client_capabilities.auth.terminal = true;
        })
    }

    /// Shows config options that are booleans.
    pub fn boolean_options(self) -> Self {
        self.advertise(|hello| {
            hello.client_capabilities.session.get_or_insert_default().config_options.get_or_insert_default().boolean.get_or_insert_default();
        })
    }

    /// Shows plans that have ids: the updates `plan_update` and `plan_removed`.
    pub fn plans(self) -> Self {
        self.advertise(|hello| {
            hello.client_capabilities.plan.get_or_insert_default();
        })
    }

    /// Shows notices.
    pub fn notices(self) -> Self {
        self.advertise(|hello| {
            hello.client_capabilities.session.get_or_insert_default().notices.get_or_insert_default();
        })
    }

    /// Shows the compaction of a session's context.
    pub fn compaction(self) -> Self {
        self.advertise(|hello| {
            hello.client_capabilities.session.get_or_insert_default().compaction.get_or_insert_default();
        })
    }

    /// Shows subagents, each of which is a session of its own.
    pub fn subagents(self) -> Self {
        self.advertise(|hello| {
            hello.client_capabilities.subagents.get_or_insert_default();
        })
    }

    /// Takes cursors: the points in a session's history that a fork can start from.
    #[cfg(feature = "unstable")]
    pub fn cursors(self) -> Self {
        self.unstable().advertise(|hello| {
            hello.client_capabilities.session.get_or_insert_default().cursors.get_or_insert_default();
        })
    }

    /// Shows suggestions for the next prompt: of text and links, and of what `blocks` adds.
    #[cfg(feature = "unstable")]
    pub fn prompt_suggestions(self, blocks: PromptSuggestionsCapabilities) -> Self {
        self.unstable().advertise(|hello| {
            hello.client_capabilities.session.get_or_insert_default().prompt_suggestions = Some(blocks);
        })
    }
}
