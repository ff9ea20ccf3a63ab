// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// What every agent handles. Only [`prompt`](Self::prompt) has to be written; each optional
/// capability is a trait of its own. See [`handlers`](crate::handlers) for order and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Agent {
    /// Runs one turn. A session's turns come one at a time.
    ///
    /// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
    /// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
    /// this returns.
    async fn prompt(&self, request: PromptRequest, session: AgentSession) -> Result<PromptResponse, RpcError>;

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

/// An agent that the user can sign in to. Until then, fail `new_session` or `prompt` with
/// [`RpcError::auth_required`].
///
/// Switch it on with the builder's `authenticate`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Authenticate {
    /// Signs in. Fail it if the method is not one of those that were advertised.
    async fn authenticate(&self, request: AuthenticateRequest, peer: ClientHandle) -> Result<AuthenticateResponse, RpcError>;
}

/// An agent that the user can sign out of.
///
/// Switch it on with the builder's `logout`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Logout {
    /// Signs out. Live sessions may go on.
    async fn logout(&self, request: LogoutRequest, peer: ClientHandle) -> Result<LogoutResponse, RpcError>;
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

/// An agent that can bring back a stored session with its history.
///
/// Switch it on with the builder's `load_session`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait LoadSession {
    /// Sends the whole history through `session`, and then answers.
    async fn load_session(&self, request: LoadSessionRequest, session: AgentSession) -> Result<LoadSessionResponse, RpcError>;
}

/// An agent that can bring back a stored session without its history.
///
/// Switch it on with the builder's `resume_session`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait ResumeSession {
    /// Makes the session ready for a prompt, replaying nothing.
    async fn resume_session(&self, request: ResumeSessionRequest, session: AgentSession) -> Result<ResumeSessionResponse, RpcError>;
}

/// An agent that lists its stored sessions.
///
/// Switch it on with the builder's `list_sessions`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait ListSessions {
    /// Gives one page of the list.
    async fn list_sessions(&self, request: ListSessionsRequest, peer: ClientHandle) -> Result<ListSessionsResponse, RpcError>;
}

/// An agent that frees a session when the client is done with it.
///
/// Switch it on with the builder's `close_session`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait CloseSession {
    /// Frees the session, which may be unknown. Its turns have been cancelled, and have ended or
    /// outlasted the grace period.
    async fn close_session(&self, request: CloseSessionRequest, session: AgentSession) -> Result<CloseSessionResponse, RpcError>;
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

/// An agent whose sessions have modes. A session offers them in the response that opens it.
///
/// Switch it on with the builder's `set_session_mode`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait SetSessionMode {
    /// Switches the mode, perhaps in the middle of a turn.
    async fn set_session_mode(&self, request: SetSessionModeRequest, session: AgentSession) -> Result<SetSessionModeResponse, RpcError>;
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

/// A client that lets the agent read files. Keep it within `session.roots()`.
///
/// Switch it on with the builder's `read_text_file`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait ReadTextFile {
    /// Gives the text as the editor has it, from `line` on and at most `limit` lines.
    async fn read_text_file(&self, request: ReadTextFileRequest, session: ClientSession) -> Result<ReadTextFileResponse, RpcError>;
}

/// A client that lets the agent write files. Keep it within `session.roots()`.
///
/// Switch it on with the builder's `write_text_file`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait WriteTextFile {
    /// Replaces the file's text, making the file if there is none.
    async fn write_text_file(&self, request: WriteTextFileRequest, session: ClientSession) -> Result<WriteTextFileResponse, RpcError>;
}

/// A client that runs commands for the agent. Only ids that it gave out, and that have not been
/// released, reach these methods.
///
/// Switch it on with the builder's `terminals`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Terminals {
    /// Starts the command, and answers without waiting for it.
    async fn create_terminal(&self, request: CreateTerminalRequest, session: ClientSession) -> Result<CreateTerminalResponse, RpcError>;

    /// Gives all the output kept so far, without waiting.
    async fn terminal_output(&self, request: TerminalOutputRequest, session: ClientSession) -> Result<TerminalOutputResponse, RpcError>;

    /// Answers when the command has ended.
    async fn wait_for_terminal_exit(&self, request: WaitForTerminalExitRequest, session: ClientSession) -> Result<WaitForTerminalExitResponse, RpcError>;

    /// Ends the command, and keeps its output.
    async fn kill_terminal(&self, request: KillTerminalRequest, session: ClientSession) -> Result<KillTerminalResponse, RpcError>;

    /// Ends the command if it runs, and frees the terminal.
    async fn release_terminal(&self, request: ReleaseTerminalRequest, session: ClientSession) -> Result<ReleaseTerminalResponse, RpcError>;
}
