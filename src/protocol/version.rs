//! What a version of the protocol provides to the code that serves all of them.

use std::fmt::Debug;
use std::sync::Arc;

use super::{
    Check, Notification, Notifications, Reply, Request, Requests, Response, Results, Update,
};
use crate::schema::{
    AbsolutePath, AuthMethodId, ElicitationScope, ElicitationUrlMode, Implementation, Kind,
    MessageId, PermissionOption, PermissionOptionId, ProtocolVersion, SessionConfigId, SessionId,
    SystemPromptMode,
};
use crate::wire::Encoded;
use crate::wire::json::Decode;
use crate::{Result, Sealed};

/// A version of the protocol: [`v1::Version1`](crate::v1::Version1), or `v2::Version2`. Only this
/// crate implements it.
///
/// The connection, the handles and `Chat` are each written once, over this trait. A version's module
/// names them with aliases such as [`v1::Chat`](crate::v1::Chat). What the versions do differently
/// is here, and what they spell alike is in [`Types`].
#[expect(private_interfaces, reason = "the functions are not public API")]
pub trait Version: Types {
    /// The request whose call lasts as long as a turn.
    type WholeTurn: Request<Response = Self::TurnEnd> + Send + Sync;
    /// How a turn ended.
    type TurnEnd: Debug + Clone + Send + Sync + serde::de::DeserializeOwned + 'static;
    /// The request that signs in.
    type SignInRequest: Request;
    #[doc(hidden)]
    type Answered: Answered<Self::SessionUpdate>;

    #[doc(hidden)]
    fn whole_turn(session: &SessionId, prompt: Vec<Self::ContentBlock>) -> Self::WholeTurn;
    #[doc(hidden)]
    fn as_turn_end(response: &Self::AgentResponse) -> Option<&Self::TurnEnd>;
    #[doc(hidden)]
    fn stop_reason(end: Self::TurnEnd) -> Self::StopReason;

    /// The result of a turn that outlived the response to its prompt, in a version that has those.
    /// `idle` is the update that ended it; there is none if it was cancelled with nothing running.
    #[doc(hidden)]
    fn turn_end(
        _message: Option<MessageId>,
        _idle: Option<&Encoded>,
    ) -> Option<Result<Self::AgentResponse>> {
        None
    }

    #[doc(hidden)]
    fn sign_in(method: AuthMethodId) -> Self::SignInRequest;
    #[doc(hidden)]
    fn agent_info(hello: &Self::InitializeResponse) -> Option<&Implementation>;
    #[doc(hidden)]
    fn ask_permission(
        session: &SessionId,
        tool_call: Self::ToolCallUpdate,
        options: Vec<PermissionOption>,
    ) -> Self::RequestPermissionRequest;

    /// Checks what this version alone asks of a session's MCP servers.
    #[doc(hidden)]
    fn check_servers(_servers: &[Self::McpServer], _check: &mut Check<'_>) {}
}

/// Gathers the text of the agent's messages from a turn's updates.
#[doc(hidden)]
pub trait Answered<U>: Default + Send {
    fn add(&mut self, update: U);
    fn into_text(self) -> String;
}

/// The types that every [`Version`] has under the same names, as in [`v1::schema`](crate::v1::schema)
/// and [`v1`](crate::v1). The generator implements it.
#[expect(missing_docs, reason = "each type is described under its own name")]
#[expect(private_bounds, reason = "the traits in the bounds are not public API")]
pub trait Types: Sealed + Debug + Sized + Send + Sync + 'static {
    const NUMBER: ProtocolVersion;

    type ClientRequest: Requests + Debug + Send;
    type ClientNotification: Notifications + Debug + Send;
    type ClientResponse: Results + Response;
    type AgentRequest: Requests + Debug + Send;
    type AgentNotification: Notifications + Debug + Send;
    type AgentResponse: Results + Response;

    type InitializeRequest: Request + Decode + Debug + Clone + Send + Sync;
    type InitializeResponse: Decode + Debug + Clone + Send + Sync + 'static;
    type AuthMethodAgent: Debug + Clone;
    type AuthMethodTerminal;
    type NewSessionRequest: Opening<Version = Self, Makes = NewSession> + Debug;
    type NewSessionResponse;
    type ResumeSessionRequest: Opening<Version = Self, Makes = StoredSession>;
    type SetSessionConfigOptionRequest: Request<Response: Send> + Send + Sync;
    type CancelNotification: Notification;
    type RequestPermissionRequest: Request<Response = Self::RequestPermissionResponse>
        + Debug
        + Send
        + Sync;
    type RequestPermissionResponse: serde::Serialize + serde::de::DeserializeOwned + 'static;
    type CreateElicitationRequest: Request<Response = Self::CreateElicitationResponse> + Send + Sync;
    type CreateElicitationResponse: serde::de::DeserializeOwned + 'static;

    type SessionUpdate: Update + Debug + Sync;
    type ContentBlock: Send;
    type StopReason: Debug + Clone + PartialEq;
    type ToolCallUpdate: Send;
    type McpServer;
    type SessionConfigOption;
    type SessionConfigValue;
    type ElicitationSchema: Send;

    #[doc(hidden)]
    fn new_session(cwd: AbsolutePath) -> Self::NewSessionRequest;
    #[doc(hidden)]
    fn resume_session(session: &SessionId, cwd: AbsolutePath) -> Self::ResumeSessionRequest;
    #[doc(hidden)]
    fn cancel(session: &SessionId) -> Self::CancelNotification;
    #[doc(hidden)]
    fn set_option(
        session: &SessionId,
        option: SessionConfigId,
        value: Self::SessionConfigValue,
    ) -> Self::SetSessionConfigOptionRequest;
    #[doc(hidden)]
    fn form_elicitation(
        message: String,
        form: Self::ElicitationSchema,
        scope: ElicitationScope,
    ) -> Self::CreateElicitationRequest;
    #[doc(hidden)]
    fn url_elicitation(message: String, mode: ElicitationUrlMode)
    -> Self::CreateElicitationRequest;
    #[doc(hidden)]
    fn select(option: PermissionOptionId) -> Self::RequestPermissionResponse;

    #[doc(hidden)]
    fn as_update(
        notification: &Self::AgentNotification,
    ) -> Option<(&SessionId, &Self::SessionUpdate)>;
    #[doc(hidden)]
    fn into_update(notification: Self::AgentNotification) -> Option<Self::SessionUpdate>;
    #[doc(hidden)]
    fn as_permission(request: &Self::AgentRequest) -> Option<&SessionId>;
    #[doc(hidden)]
    fn into_permission(
        request: Self::AgentRequest,
    ) -> Option<(Self::RequestPermissionRequest, Reply<Self::RequestPermissionResponse>)>;
    #[doc(hidden)]
    fn as_new_session(
        response: &Self::AgentResponse,
    ) -> Option<(&SessionId, &Self::NewSessionResponse)>;
    #[doc(hidden)]
    fn options(
        response: <Self::SetSessionConfigOptionRequest as Request>::Response,
    ) -> Vec<Self::SessionConfigOption>;
    #[doc(hidden)]
    fn chosen(
        request: Self::RequestPermissionRequest,
        response: Self::RequestPermissionResponse,
    ) -> Option<PermissionOption>;

    #[doc(hidden)]
    fn sign_in_methods(hello: &Self::InitializeResponse) -> Vec<Self::AuthMethodAgent>;
    #[doc(hidden)]
    fn add_terminal_sign_in(hello: &mut Self::InitializeResponse, method: Self::AuthMethodTerminal);
    /// Takes the terminal methods out, unless the client can run those.
    #[doc(hidden)]
    fn fit_sign_in_methods(hello: &mut Self::InitializeResponse, client: &Self::InitializeRequest);

    /// The server's kind and, if the client serves it over ACP, its id.
    #[doc(hidden)]
    fn server(server: &Self::McpServer) -> (Kind<'_>, Option<&Arc<str>>);
}

/// A request that opens a session: one that makes, forks, loads or resumes it. The generator
/// implements it.
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait Opening: Sealed + Request<Response: Send> + Send + Sync {
    /// The version that it belongs to.
    type Version: Version;
    /// [`NewSession`] or [`StoredSession`].
    type Makes;

    #[doc(hidden)]
    fn directories(&self) -> (&AbsolutePath, &[AbsolutePath]);
    #[doc(hidden)]
    fn servers(&self) -> &[<Self::Version as Types>::McpServer];
    /// The system prompt's mode, and the kinds of its blocks.
    #[doc(hidden)]
    fn system_prompt_kinds(&self) -> Option<(&SystemPromptMode, Vec<Kind<'_>>)>;
    /// The options that it sets, with the kinds of their values.
    #[doc(hidden)]
    fn initial_options(&self) -> Vec<(&SessionConfigId, Kind<'_>)> {
        Vec::new()
    }

    #[doc(hidden)]
    fn add_directory(&mut self, path: AbsolutePath);
    #[doc(hidden)]
    fn add_server(&mut self, server: <Self::Version as Types>::McpServer);
    #[doc(hidden)]
    fn set_system_prompt(&mut self, mode: SystemPromptMode, text: String);
    #[doc(hidden)]
    fn add_option(
        &mut self,
        _option: SessionConfigId,
        _value: <Self::Version as Types>::SessionConfigValue,
    ) {
    }
}

/// Marks an [`Opening`] whose response names the session.
#[derive(Debug)]
pub enum NewSession {}

/// Marks an [`Opening`] that names the session itself.
#[derive(Debug)]
pub enum StoredSession {}
