// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// What every agent handles. Only [`prompt`](Self::prompt) has to be written; each optional
/// capability is a trait of its own. See [`handlers`](crate::handlers) for order and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Agent {
    /// Runs one turn. A session's turns come one at a time. By now the prompt has been echoed and
    /// acknowledged and `running` reported, and what this returns goes out as the idle state.
    ///
    /// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
    /// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
    /// this returns. An error or a panic ends it with `error`.
    async fn prompt(&self, request: PromptRequest, session: AgentSession) -> Result<IdleStateUpdate, RpcError>;

    /// Names the prompt's message before its turn starts, or rejects it. The default gives it
    /// [a fresh id](ClientHandle::fresh_message_id).
    ///
    /// Idempotency keys are remembered for you while the session is active. An agent that stores
    /// sessions stores the keys too, looks them up here, and makes ids that stay unique.
    async fn accept(&self, request: &PromptRequest, session: &AgentSession) -> Result<Accepted, RpcError> {
        Ok(Accepted::New(session.peer().fresh_message_id()))
    }

    /// Gives one page of the sessions. The default lists those that are active.
    async fn list_sessions(&self, request: ListSessionsRequest, peer: ClientHandle) -> Result<ListSessionsResponse, RpcError> {
        Ok(list_active_sessions(&request, &peer))
    }

    /// Brings back a stored session. If `replay_from` is set, send its history through `session`;
    /// updates sent through any other handle wait until the replay is over. The marker and the
    /// current state are sent for you.
    ///
    /// The default knows only the sessions that are active, and has kept no history.
    async fn resume_session(&self, request: ResumeSessionRequest, session: AgentSession) -> Result<ResumeSessionResponse, RpcError> {
        resume_active_session(&session)
    }

    /// Frees the session, which may be unknown, and stops its background work. Its turns have been
    /// cancelled, and any that is still running when this returns is ended for you.
    async fn close_session(&self, request: CloseSessionRequest, session: AgentSession) -> Result<CloseSessionResponse, RpcError> {
        Ok(CloseSessionResponse::new())
    }

    /// Makes a session. Updates sent for it from here go out right after the response. The default
    /// gives it [a fresh id](ClientHandle::fresh_session_id) and keeps nothing.
    async fn new_session(&self, request: NewSessionRequest, peer: ClientHandle) -> Result<NewSessionResponse, RpcError> {
        Ok(NewSessionResponse::new(peer.fresh_session_id()))
    }

    /// The client has sent `session/cancel`. The session's turns have been marked already, so this
    /// is for work outside a turn, such as a subagent's.
    async fn cancel(&self, notification: CancelNotification, session: AgentSession) -> Result<(), RpcError> {
        Ok(())
    }

    /// Fits the answer to `initialize`, which holds what the builder was told, to this client.
    fn initialize(&self, request: &InitializeRequest, response: &mut InitializeResponse) -> Result<(), RpcError> {
        Ok(())
    }

    /// Answers a request that is neither standard nor a routed extension. The default is -32601.
    async fn raw_request(&self, request: RawMessage, peer: ClientHandle) -> Result<Value, RpcError> {
        Err(RpcError::method_not_found())
    }

    /// Handles a notification that is neither standard nor a routed extension.
    async fn raw_notification(&self, notification: RawMessage, peer: ClientHandle) -> Result<(), RpcError> {
        Ok(())
    }

    /// Hears of whatever was amiss, panics and failed notification handlers included.
    fn diagnostic(&self, diagnostic: Diagnostic) {}
}

/// An agent that the user can sign in to and out of. Until then, fail `new_session` or `accept`
/// with [`RpcError::auth_required`].
///
/// Switch it on with the builder's `authenticate`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Authenticate {
    /// Signs in. If that fails, or the method is not one of those that were advertised, answer with
    /// `auth_required`.
    async fn login(&self, request: LoginAuthRequest, peer: ClientHandle) -> Result<LoginAuthResponse, RpcError>;

    /// Signs out. Live sessions may go on.
    async fn logout(&self, request: LogoutAuthRequest, peer: ClientHandle) -> Result<LogoutAuthResponse, RpcError>;
}

/// An agent that tells whether the user is signed in. It may also push that, with the handle's
/// `auth_status_update`.
///
/// Switch it on with the builder's `auth_status`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait AuthStatus {
    /// Reports the status, changing nothing.
    async fn auth_status(&self, request: AuthStatusRequest, peer: ClientHandle) -> Result<AuthStatusResponse, RpcError>;
}

/// What every client handles. Each method has a default, and `()` is the client that keeps them
/// all; each optional capability is a trait of its own. See [`handlers`](crate::handlers) for order
/// and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Client {
    /// Handles an update, which may come at any time. The next waits until this returns.
    async fn update(&self, notification: SessionNotification, session: ClientSession) -> Result<(), RpcError> {
        Ok(())
    }

    /// Asks the user about a tool call. The default rejects it.
    ///
    /// If the turn is cancelled or the agent withdraws the question, the answer is given for you,
    /// `session.cancelled()` ends, and this future is dropped.
    async fn request_permission(&self, request: RequestPermissionRequest, session: ClientSession) -> Result<RequestPermissionResponse, RpcError> {
        Ok(request.select(PermissionOptionKind::RejectOnce))
    }

    /// The agent says whether the user is signed in, which replaces what it said before.
    async fn auth_status_update(&self, notification: AuthStatusUpdateNotification, peer: AgentHandle) -> Result<(), RpcError> {
        Ok(())
    }

    /// Answers a request that is neither standard nor a routed extension. The default is -32601.
    async fn raw_request(&self, request: RawMessage, peer: AgentHandle) -> Result<Value, RpcError> {
        Err(RpcError::method_not_found())
    }

    /// Handles a notification that is neither standard nor a routed extension.
    async fn raw_notification(&self, notification: RawMessage, peer: AgentHandle) -> Result<(), RpcError> {
        Ok(())
    }

    /// Hears of whatever was amiss, panics and failed notification handlers included.
    fn diagnostic(&self, diagnostic: Diagnostic) {}
}

/// An agent that deletes stored sessions.
///
/// Switch it on with the builder's `delete_session`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait DeleteSession {
    /// Takes the session, which need not be active, off the list.
    async fn delete_session(&self, request: DeleteSessionRequest, session: AgentSession) -> Result<DeleteSessionResponse, RpcError>;
}

/// An agent that lets the user name a session.
///
/// Switch it on with the builder's `set_session_title`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait SetSessionTitle {
    /// Stores the title of a session, which need not be active, and answers with it as stored.
    async fn set_session_title(&self, request: SetSessionTitleRequest, session: AgentSession) -> Result<SetSessionTitleResponse, RpcError>;
}

/// An agent whose sessions have config options. A session offers them in the response that opens
/// it, or in an update.
///
/// Switch it on with the builder's `set_session_config_option`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait SetSessionConfigOption {
    /// Sets one option, perhaps in the middle of a turn, and answers with all of them.
    async fn set_session_config_option(&self, request: SetSessionConfigOptionRequest, session: AgentSession) -> Result<SetSessionConfigOptionResponse, RpcError>;
}

/// An agent that can stop one tool call. Each call offers that in its `capabilities`.
///
/// Switch it on with the builder's `cancel_tool_call`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait CancelToolCall {
    /// Accepts the cancellation of a call that offers it now. Report its final status later.
    async fn cancel_tool_call(&self, request: CancelToolCallRequest, session: AgentSession) -> Result<CancelToolCallResponse, RpcError>;
}

/// An agent that can stop one terminal. Each terminal offers that in its `capabilities`.
///
/// Switch it on with the builder's `cancel_terminal`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait CancelTerminal {
    /// Accepts the cancellation of a terminal that offers it now. Report its exit later.
    async fn cancel_terminal(&self, request: CancelTerminalRequest, session: AgentSession) -> Result<CancelTerminalResponse, RpcError>;
}

/// A client that shows the agent's forms to the user.
///
/// Switch it on with the builder's `form_elicitation`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait FormElicitation {
    /// Asks the user to fill in the form. This is dropped if it is withdrawn.
    async fn elicit_form(&self, request: FormRequest, peer: AgentHandle) -> Result<CreateElicitationResponse, RpcError>;
}

/// A client that sends the user to the agent's URLs.
///
/// Switch it on with the builder's `url_elicitation`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait UrlElicitation {
    /// Shows the whole URL and asks for consent to open it. This is dropped if it is withdrawn.
    async fn elicit_url(&self, request: UrlRequest, peer: AgentHandle) -> Result<CreateElicitationResponse, RpcError>;

    /// The visit to an accepted URL has done its job. An agent need not say so.
    async fn complete_elicitation(&self, notification: CompleteElicitationNotification, peer: AgentHandle) -> Result<(), RpcError> {
        Ok(())
    }
}
