//! Switching a capability on advertises it and routes it.

use acp_sansio::handlers::{HandleNotification, HandleRequest};
use acp_sansio::rpc::RawMessage;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentHandle, AgentRole, AgentSession, ClientHandle, ClientSession};
use acp_sansio::{Diagnostic, ErrorCode, Notification, Request, RpcError, Rule};
use futures_lite::FutureExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::peers::*;
use crate::rigs::Rig;

/// Logs the name of each method that reaches it.
struct Everything(Log);

macro_rules! handles {
    ($($name:ident { $($method:ident($request:ty, $handle:ty) => $response:expr;)* })*) => {$(
        impl v1::$name for Everything {$(
            async fn $method(&self, _: $request, _: $handle) -> Result<<$request as Request>::Response, RpcError> {
                self.0.add(stringify!($method));
                Ok($response)
            }
        )*}
    )*};
}

fn options() -> Vec<SessionConfigOption> {
    vec![SessionConfigOption::new("fast", "Fast", SessionConfigBoolean::new(true))]
}

handles! {
    Agent {
        prompt(PromptRequest, AgentSession) => StopReason::EndTurn.into();
        new_session(NewSessionRequest, ClientHandle) => NewSessionResponse::new("s")
            .modes(SessionModeState::new("ask", [SessionMode::new("ask", "Ask")]))
            .config_options(options());
    }
    Logout { logout(LogoutRequest, ClientHandle) => Default::default(); }
    AuthStatus { auth_status(AuthStatusRequest, ClientHandle) => AuthStatusResponse::new(AuthState::Authenticated); }
    LoadSession { load_session(LoadSessionRequest, AgentSession) => Default::default(); }
    ResumeSession { resume_session(ResumeSessionRequest, AgentSession) => Default::default(); }
    ListSessions { list_sessions(ListSessionsRequest, ClientHandle) => ListSessionsResponse::new(Vec::<SessionInfo>::new()); }
    CloseSession { close_session(CloseSessionRequest, AgentSession) => Default::default(); }
    DeleteSession { delete_session(DeleteSessionRequest, AgentSession) => Default::default(); }
    SetSessionTitle { set_session_title(SetSessionTitleRequest, AgentSession) => SetSessionTitleResponse::new("T"); }
    SetSessionMode { set_session_mode(SetSessionModeRequest, AgentSession) => Default::default(); }
    SetSessionConfigOption {
        set_session_config_option(SetSessionConfigOptionRequest, AgentSession) => SetSessionConfigOptionResponse::new(options());
    }
    ReadTextFile { read_text_file(ReadTextFileRequest, ClientSession) => ReadTextFileResponse::new("text"); }
    WriteTextFile { write_text_file(WriteTextFileRequest, ClientSession) => Default::default(); }
    Terminals {
        create_terminal(CreateTerminalRequest, ClientSession) => CreateTerminalResponse::new("t");
        terminal_output(TerminalOutputRequest, ClientSession) => TerminalOutputResponse::new("out", false);
        wait_for_terminal_exit(WaitForTerminalExitRequest, ClientSession) => WaitForTerminalExitResponse::new().exit_code(3);
        kill_terminal(KillTerminalRequest, ClientSession) => Default::default();
        release_terminal(ReleaseTerminalRequest, ClientSession) => Default::default();
    }
}

impl v1::FormElicitation for Everything {
    async fn elicit_form(
        &self,
        request: v1::FormRequest,
        _: AgentHandle,
    ) -> Result<CreateElicitationResponse, RpcError> {
        self.0.add("elicit_form");
        assert_eq!(request.message, "Name?");
        Ok(CreateElicitationResponse::decline())
    }
}

impl v1::Authenticate for Everything {
    async fn authenticate(
        &self,
        _: AuthenticateRequest,
        peer: ClientHandle,
    ) -> Result<AuthenticateResponse, RpcError> {
        self.0.add("authenticate");
        peer.elicit_url("Sign in", "visit", "https://example.com/").await?;
        peer.complete_elicitation(CompleteElicitationNotification::new("visit")).await?;
        peer.auth_status_update(AuthStatusUpdateNotification::new(AuthState::Authenticated))
            .await?;
        Ok(Default::default())
    }
}

impl v1::UrlElicitation for Everything {
    async fn elicit_url(
        &self,
        _: v1::UrlRequest,
        _: AgentHandle,
    ) -> Result<CreateElicitationResponse, RpcError> {
        self.0.add("elicit_url");
        Ok(CreateElicitationResponse::accept())
    }

    async fn complete_elicitation(
        &self,
        _: CompleteElicitationNotification,
        _: AgentHandle,
    ) -> Result<(), RpcError> {
        self.0.add("complete_elicitation");
        Ok(())
    }
}

impl v1::Client for Everything {
    async fn auth_status_update(
        &self,
        _: AuthStatusUpdateNotification,
        _: AgentHandle,
    ) -> Result<(), RpcError> {
        self.0.add("auth_status_update");
        Ok(())
    }

    fn diagnostic(&self, diagnostic: Diagnostic) {
        self.0.add(diagnostic.to_string());
    }
}

pub(crate) async fn every_agent_method_is_routed_and_advertised<R: Rig>() {
    let log = Log::default();
    let agent = v1::agent(info(), Everything(log.clone()))
        .authenticate([AuthMethodAgent::new("key", "Key")])
        .terminal_auth_method(AuthMethodTerminal::new("tty", "Terminal"))
        .logout()
        .auth_status()
        .load_session()
        .resume_session()
        .list_sessions()
        .close_session()
        .delete_session()
        .set_session_title()
        .set_session_mode()
        .set_session_config_option()
        .additional_directories()
        .system_prompt_override()
        .mcp_http()
        .advertise(|hello| _ = hello.meta.get_or_insert_default().insert("k".into(), json!(1)));
    let client = v1::client(info(), Everything(log.clone())).url_elicitation().boolean_options();
    talk(None::<R>, agent, client, async |session| {
        let agent = session.peer();
        let hello = agent.agent().await?;
        assert_eq!(hello.auth_methods.len(), 1, "the client runs no terminal");
        assert_eq!((hello.agent_info, &hello.meta.unwrap()["k"]), (Some(info()), &json!(1)));
        agent.authenticate(AuthenticateRequest::new("key")).await?;
        agent.auth_status(Default::default()).await?;
        agent.list_sessions(Default::default()).await?;
        agent.set_session_title(SetSessionTitleRequest::new("s", "T")).await?;
        session.set_mode("ask").await?;
        assert_eq!(session.set_option("fast", false).await?, options());
        session.prompt("go").await?;
        session.close().await?;
        let server = McpServerHttp::new("docs", "https://example.com/mcp");
        session.load(CWD).directory("/more").mcp_server(server).await?;
        session.resume(CWD).system_prompt(SystemPromptMode::Override, "Be brief.").await?;
        agent.delete_session(DeleteSessionRequest::new("s")).await?;
        agent.logout(Default::default()).await.map(drop)
    })
    .await;
    let expected = "new_session authenticate elicit_url complete_elicitation auth_status_update \
        auth_status list_sessions set_session_title set_session_mode set_session_config_option \
        prompt close_session load_session resume_session delete_session logout";
    assert_eq!(log.entries().join(" "), expected);
}

pub(crate) async fn every_client_method_is_routed_and_advertised<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        assert!(session.peer().client().await?.client_capabilities.terminal);
        assert!(session.request_id().is_some());
        let path = AbsolutePath::new("/work/a")?;
        session.write_text_file(&path, session.read_text_file(&path).await?).await?;
        let terminal = session.create_terminal("ls", ["-l"]).await?;
        session.update(ToolCall::new("c", "List").content([terminal.content()])).await?;
        terminal.kill().await?;
        assert_eq!(terminal.wait_for_exit().await?.exit_code, Some(3));
        assert_eq!(terminal.output().await?.output, "out");
        terminal.clone().release().await?;
        assert_eq!(terminal.output().await.unwrap_err().rule(), Some(Rule::TerminalUnknown));
        let form = session.elicit_form("Name?", ElicitationSchema::new()).await?;
        assert_eq!(form.action, ElicitationAction::Decline);
        session.elicit_url("Pay", "visit", "https://example.com/").await?;
        assert!(!session.confirm(ToolCallUpdate::new("c")).await?, "the default rejects");
        Ok(())
    });
    let client = v1::client(info(), Everything(log.clone()));
    let client =
        client.read_text_file().write_text_file().terminals().form_elicitation().url_elicitation();
    talk(None::<R>, agent, client, async |session| session.prompt("go").await.map(drop)).await;
    let expected = "read_text_file write_text_file create_terminal kill_terminal \
        wait_for_terminal_exit terminal_output release_terminal elicit_form elicit_url";
    assert_eq!(log.entries().join(" "), expected);
}

pub(crate) async fn what_is_not_switched_on_is_neither_advertised_nor_sent<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        let read = session.read_text_file(AbsolutePath::new("/work/a")?).await;
        assert_eq!(read.unwrap_err().rule(), Some(Rule::GateMethod));
        let url = session.elicit_url("Pay", "visit", "https://example.com/").await;
        assert_eq!(url.unwrap_err().rule(), Some(Rule::ElicitationMode));
        let write = session.write_text_file(AbsolutePath::new("/work/a")?, "").await;
        assert_eq!(write.unwrap_err().code(), Some(ErrorCode::METHOD_NOT_FOUND));
        Ok(())
    });
    let client = v1::client(info(), Everything(log.clone())).form_elicitation();
    let client = client.advertise(|hello| hello.client_capabilities.fs.write_text_file = true);
    talk(None::<R>, agent, client, async |session| {
        assert_eq!(session.close().await.unwrap_err().rule(), Some(Rule::GateMethod));
        session.prompt("go").await.map(drop)
    })
    .await;
    assert_eq!(log.entries(), [""; 0]);
}

pub(crate) async fn a_terminal_is_released_when_dropped_or_abandoned<R: Rig>() {
    for how in ["drop", "abandon", "abandon late"] {
        let log = Log::default();
        let agent = agent(&log, async |_, session| {
            let mut create = Box::pin(session.create_terminal("ls", ["-l"]));
            if how == "drop" {
                drop(create.await?);
            } else {
                async { panic!("{:?}", create.as_mut().await) }.or(async {}).await;
                if how == "abandon late" {
                    session.confirm(ToolCallUpdate::new("c")).await?;
                }
                drop(create);
            }
            log.until("release_terminal").await;
            Ok(())
        });
        let client = v1::client(info(), Everything(log.clone())).terminals();
        talk(None::<R>, agent, client, async |session| session.prompt("go").await.map(drop)).await;
        assert_eq!(log.entries(), ["create_terminal", "release_terminal"], "{how}");
    }
}

#[derive(Serialize, Deserialize)]
struct Double {
    n: u32,
}

impl Request for Double {
    const METHOD: &'static str = "_test/double";
    type Response = u32;
}

#[derive(Serialize, Deserialize)]
struct Ping;

impl Notification for Ping {
    const METHOD: &'static str = "_test/ping";
}

struct Extended(Log);

impl v1::Agent for Extended {
    async fn prompt(&self, _: PromptRequest, _: AgentSession) -> Result<PromptResponse, RpcError> {
        Ok(StopReason::EndTurn.into())
    }

    async fn raw_notification(
        &self,
        notification: RawMessage,
        _: ClientHandle,
    ) -> Result<(), RpcError> {
        self.0.add(notification.method);
        Ok(())
    }
}

impl HandleRequest<AgentRole, Double> for Extended {
    async fn handle_request(&self, request: Double, _: ClientHandle) -> Result<u32, RpcError> {
        Ok(request.n * 2)
    }
}

impl HandleNotification<AgentRole, Ping> for Extended {
    async fn handle_notification(&self, _: Ping, _: ClientHandle) -> Result<(), RpcError> {
        self.0.add("pinged");
        Ok(())
    }
}

pub(crate) async fn extensions_are_typed_and_the_rest_is_raw<R: Rig>() {
    let log = Log::default();
    let agent = v1::agent(info(), Extended(log.clone())).request::<Double>().notification::<Ping>();
    talk(None::<R>, agent, plain(&log), async |session| {
        let agent = session.peer();
        agent.notify(&Ping).await?;
        agent.notify_raw("nes/accept", &Value::Null).await?;
        assert_eq!(agent.call(&Double { n: 21 }).await?, 42);
        let unfit = agent.call_raw(Double::METHOD, &json!({ "n": "x" })).await;
        assert_eq!(unfit.unwrap_err().code(), Some(ErrorCode::INVALID_PARAMS));
        let unknown = agent.call_raw("nes/start", &json!({})).await;
        assert_eq!(unknown.unwrap_err().code(), Some(ErrorCode::METHOD_NOT_FOUND));
        Ok(())
    })
    .await;
    assert_eq!(log.entries(), ["pinged", "nes/accept"]);
}
