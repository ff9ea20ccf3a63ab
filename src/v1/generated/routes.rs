// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

impl<H: Agent> Step<AgentRole, H> for Required {
    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::Initialize(params, reply) => serve_initialize(handler, params, Responder::new(reply, peer)).await,
            ClientRequest::NewSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Agent::new_session(handler, params, peer).await);
            }
            ClientRequest::Prompt(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Agent::prompt(handler, params, session).await);
            }
            ClientRequest::Raw(message, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Agent::raw_request(handler, message, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }

    async fn notification(&self, handler: &H, job: NotificationJob<AgentRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((ClientNotification::Cancel(params), peer)) => {
                let session = peer.into_session(&params.session_id);
                Agent::cancel(handler, params, session).await
            }
            Some((ClientNotification::Raw(message), peer)) => Agent::raw_notification(handler, message, peer).await,
            _ => Ok(()),
        }
    }

    fn diagnostic(&self, handler: &H, diagnostic: Diagnostic) {
        Agent::diagnostic(handler, diagnostic);
    }
}

/// The routes of [`Authenticate`].
#[derive(Debug)]
pub struct AuthenticateStep;

impl<H: Authenticate> Step<AgentRole, H> for AuthenticateStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::Authenticate(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::Authenticate(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Authenticate::authenticate(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`Logout`].
#[derive(Debug)]
pub struct LogoutStep;

impl<H: Logout> Step<AgentRole, H> for LogoutStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::Logout(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::Logout(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Logout::logout(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`AuthStatus`].
#[derive(Debug)]
pub struct AuthStatusStep;

impl<H: AuthStatus> Step<AgentRole, H> for AuthStatusStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::AuthStatus(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::AuthStatus(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(AuthStatus::auth_status(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

impl<H: Client> Step<ClientRole, H> for Required {
    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::RequestPermission(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Client::request_permission(handler, params, session).await);
            }
            AgentRequest::Raw(message, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Client::raw_request(handler, message, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }

    async fn notification(&self, handler: &H, job: NotificationJob<ClientRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((AgentNotification::AuthStatusUpdate(params), peer)) => Client::auth_status_update(handler, params, peer).await,
            Some((AgentNotification::Update(params), peer)) => {
                let session = peer.into_session(&params.session_id);
                Client::update(handler, params, session).await
            }
            Some((AgentNotification::Raw(message), peer)) => Client::raw_notification(handler, message, peer).await,
            _ => Ok(()),
        }
    }

    fn diagnostic(&self, handler: &H, diagnostic: Diagnostic) {
        Client::diagnostic(handler, diagnostic);
    }
}

/// The routes of [`LoadSession`].
#[derive(Debug)]
pub struct LoadSessionStep;

impl<H: LoadSession> Step<AgentRole, H> for LoadSessionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::LoadSession(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::LoadSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(LoadSession::load_session(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`ResumeSession`].
#[derive(Debug)]
pub struct ResumeSessionStep;

impl<H: ResumeSession> Step<AgentRole, H> for ResumeSessionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::ResumeSession(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::ResumeSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(ResumeSession::resume_session(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`ListSessions`].
#[derive(Debug)]
pub struct ListSessionsStep;

impl<H: ListSessions> Step<AgentRole, H> for ListSessionsStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::ListSessions(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::ListSessions(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(ListSessions::list_sessions(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`CloseSession`].
#[derive(Debug)]
pub struct CloseSessionStep;

impl<H: CloseSession> Step<AgentRole, H> for CloseSessionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::CloseSession(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::CloseSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(CloseSession::close_session(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`DeleteSession`].
#[derive(Debug)]
pub struct DeleteSessionStep;

impl<H: DeleteSession> Step<AgentRole, H> for DeleteSessionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::DeleteSession(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::DeleteSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(DeleteSession::delete_session(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`SetSessionTitle`].
#[derive(Debug)]
pub struct SetSessionTitleStep;

impl<H: SetSessionTitle> Step<AgentRole, H> for SetSessionTitleStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::SetSessionTitle(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::SetSessionTitle(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(SetSessionTitle::set_session_title(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`SetSessionMode`].
#[derive(Debug)]
pub struct SetSessionModeStep;

impl<H: SetSessionMode> Step<AgentRole, H> for SetSessionModeStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::SetSessionMode(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::SetSessionMode(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(SetSessionMode::set_session_mode(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`SetSessionConfigOption`].
#[derive(Debug)]
pub struct SetSessionConfigOptionStep;

impl<H: SetSessionConfigOption> Step<AgentRole, H> for SetSessionConfigOptionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::SetSessionConfigOption(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::SetSessionConfigOption(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(SetSessionConfigOption::set_session_config_option(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`FormElicitation`].
#[derive(Debug)]
pub struct FormElicitationStep;

impl<H: FormElicitation> Step<ClientRole, H> for FormElicitationStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::CreateElicitation(CreateElicitationRequest { mode: ElicitationMode::Form(_), .. }, _))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::CreateElicitation(CreateElicitationRequest { message, mode: ElicitationMode::Form(mode), meta, unknown }, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(FormElicitation::elicit_form(handler, Elicitation { message, mode, meta, unknown }, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`UrlElicitation`].
#[derive(Debug)]
pub struct UrlElicitationStep;

impl<H: UrlElicitation> Step<ClientRole, H> for UrlElicitationStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::CreateElicitation(CreateElicitationRequest { mode: ElicitationMode::Url(_), .. }, _))
    }

    fn takes_notification(&self, notification: &AgentNotification) -> bool {
        matches!(notification, AgentNotification::CompleteElicitation(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::CreateElicitation(CreateElicitationRequest { message, mode: ElicitationMode::Url(mode), meta, unknown }, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(UrlElicitation::elicit_url(handler, Elicitation { message, mode, meta, unknown }, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }

    async fn notification(&self, handler: &H, job: NotificationJob<ClientRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((AgentNotification::CompleteElicitation(params), peer)) => UrlElicitation::complete_elicitation(handler, params, peer).await,
            _ => Ok(()),
        }
    }
}

/// The routes of [`ReadTextFile`].
#[derive(Debug)]
pub struct ReadTextFileStep;

impl<H: ReadTextFile> Step<ClientRole, H> for ReadTextFileStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::ReadTextFile(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::ReadTextFile(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(ReadTextFile::read_text_file(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`WriteTextFile`].
#[derive(Debug)]
pub struct WriteTextFileStep;

impl<H: WriteTextFile> Step<ClientRole, H> for WriteTextFileStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::WriteTextFile(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::WriteTextFile(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(WriteTextFile::write_text_file(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`Terminals`].
#[derive(Debug)]
pub struct TerminalsStep;

impl<H: Terminals> Step<ClientRole, H> for TerminalsStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::CreateTerminal(..)
            | AgentRequest::TerminalOutput(..)
            | AgentRequest::WaitForTerminalExit(..)
            | AgentRequest::KillTerminal(..)
            | AgentRequest::ReleaseTerminal(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::CreateTerminal(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Terminals::create_terminal(handler, params, session).await);
            }
            AgentRequest::TerminalOutput(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Terminals::terminal_output(handler, params, session).await);
            }
            AgentRequest::WaitForTerminalExit(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Terminals::wait_for_terminal_exit(handler, params, session).await);
            }
            AgentRequest::KillTerminal(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Terminals::kill_terminal(handler, params, session).await);
            }
            AgentRequest::ReleaseTerminal(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(Terminals::release_terminal(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`ForkSession`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct ForkSessionStep;

#[cfg(feature = "unstable")]
impl<H: ForkSession> Step<AgentRole, H> for ForkSessionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::ForkSession(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::ForkSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(ForkSession::fork_session(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`ArchiveSession`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct ArchiveSessionStep;

#[cfg(feature = "unstable")]
impl<H: ArchiveSession> Step<AgentRole, H> for ArchiveSessionStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::ArchiveSession(..)
            | ClientRequest::UnarchiveSession(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::ArchiveSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(ArchiveSession::archive_session(handler, params, session).await);
            }
            ClientRequest::UnarchiveSession(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(ArchiveSession::unarchive_session(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`GetSessionStatus`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct GetSessionStatusStep;

#[cfg(feature = "unstable")]
impl<H: GetSessionStatus> Step<AgentRole, H> for GetSessionStatusStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::SessionStatus(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::SessionStatus(params, reply) => {
                let responder = Responder::new(reply, peer);
                let session = responder.session(&params.session_id);
                responder.finish(GetSessionStatus::session_status(handler, params, session).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`SessionOptions`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct SessionOptionsStep;

#[cfg(feature = "unstable")]
impl<H: SessionOptions> Step<AgentRole, H> for SessionOptionsStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::SessionOptions(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::SessionOptions(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(SessionOptions::session_options(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`Providers`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct ProvidersStep;

#[cfg(feature = "unstable")]
impl<H: Providers> Step<AgentRole, H> for ProvidersStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::ListProviders(..)
            | ClientRequest::SetProvider(..)
            | ClientRequest::DisableProvider(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::ListProviders(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Providers::list_providers(handler, params, peer).await);
            }
            ClientRequest::SetProvider(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Providers::set_provider(handler, params, peer).await);
            }
            ClientRequest::DisableProvider(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Providers::disable_provider(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`QuotaStatus`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct QuotaStatusStep;

#[cfg(feature = "unstable")]
impl<H: QuotaStatus> Step<AgentRole, H> for QuotaStatusStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::QuotaStatus(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::QuotaStatus(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(QuotaStatus::quota_status(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`QuotaUpdates`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct QuotaUpdatesStep;

#[cfg(feature = "unstable")]
impl<H: QuotaUpdates> Step<ClientRole, H> for QuotaUpdatesStep {
    fn takes_notification(&self, notification: &AgentNotification) -> bool {
        matches!(notification, AgentNotification::QuotaStatusUpdate(..))
    }

    async fn notification(&self, handler: &H, job: NotificationJob<ClientRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((AgentNotification::QuotaStatusUpdate(params), peer)) => QuotaUpdates::quota_status_update(handler, params, peer).await,
            _ => Ok(()),
        }
    }
}

/// The routes of [`McpServers`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct McpServersStep;

#[cfg(feature = "unstable")]
impl<H: McpServers> Step<ClientRole, H> for McpServersStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::MessageMcp(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::MessageMcp(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(McpServers::message_mcp(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }
}

/// The routes of [`McpOverAcp`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct McpOverAcpStep;

#[cfg(feature = "unstable")]
impl<H: McpOverAcp> Step<AgentRole, H> for McpOverAcpStep {
    fn takes_notification(&self, notification: &ClientNotification) -> bool {
        matches!(notification, ClientNotification::NotifyMcp(..))
    }

    async fn notification(&self, handler: &H, job: NotificationJob<AgentRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((ClientNotification::NotifyMcp(params), peer)) => McpOverAcp::notify_mcp(handler, params, peer).await,
            _ => Ok(()),
        }
    }
}

/// The routes of [`Proxy`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct ProxyStep;

#[cfg(feature = "unstable")]
impl<H: Proxy> Step<AgentRole, H> for ProxyStep {
    fn takes_request(&self, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::InitializeProxy(..)
            | ClientRequest::ProxySuccessor(..))
    }

    fn takes_notification(&self, notification: &ClientNotification) -> bool {
        matches!(notification, ClientNotification::NotifyProxySuccessor(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<AgentRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            ClientRequest::InitializeProxy(params, reply) => serve_initialize_proxy(handler, params, Responder::new(reply, peer)).await,
            ClientRequest::ProxySuccessor(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Proxy::proxy_successor(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }

    async fn notification(&self, handler: &H, job: NotificationJob<AgentRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((ClientNotification::NotifyProxySuccessor(params), peer)) => Proxy::notify_proxy_successor(handler, params, peer).await,
            _ => Ok(()),
        }
    }
}

/// The routes of [`Conductor`].
#[cfg(feature = "unstable")]
#[derive(Debug)]
pub struct ConductorStep;

#[cfg(feature = "unstable")]
impl<H: Conductor> Step<ClientRole, H> for ConductorStep {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        matches!(request, AgentRequest::CallSuccessor(..))
    }

    fn takes_notification(&self, notification: &AgentNotification) -> bool {
        matches!(notification, AgentNotification::NotifySuccessor(..))
    }

    async fn request(&self, handler: &H, job: RequestJob<ClientRole>) {
        let Some((request, peer)) = job.open() else { return };
        match request {
            AgentRequest::CallSuccessor(params, reply) => {
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish(Conductor::call_successor(handler, params, peer).await);
            }
            other => peer.refuse_unrouted(&other),
        }
    }

    async fn notification(&self, handler: &H, job: NotificationJob<ClientRole>) -> Result<(), RpcError> {
        match job.open() {
            Some((AgentNotification::NotifySuccessor(params), peer)) => Conductor::notify_successor(handler, params, peer).await,
            _ => Ok(()),
        }
    }
}
