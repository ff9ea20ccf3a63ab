//! A session that is made, closed, listed, loaded and deleted.

use std::cell::RefCell;
use std::collections::BTreeMap;

use acp_sansio::ErrorCode;
use acp_sansio::v1::SessionEvent;

use crate::setup::*;

/// Each session's directory and prompts. An agent that keeps them on disk makes its own ids.
#[derive(Default)]
struct Archive(RefCell<BTreeMap<SessionId, (AbsolutePath, Vec<String>)>>);

fn unknown() -> RpcError {
    RpcError::not_found("There is no such session")
}

impl v1::Agent for Archive {
    async fn new_session(
        &self,
        request: NewSessionRequest,
        client: ClientHandle,
    ) -> Handled<NewSessionResponse> {
        let id = client.fresh_session_id();
        self.0.borrow_mut().insert(id.clone(), (request.cwd, Vec::new()));
        Ok(NewSessionResponse::new(id))
    }

    async fn prompt(&self, request: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        self.0.borrow_mut().get_mut(turn.id()).ok_or_else(unknown)?.1.push(request.text());
        Ok(StopReason::EndTurn.into())
    }
}

impl v1::LoadSession for Archive {
    async fn load_session(
        &self,
        _: LoadSessionRequest,
        session: AgentSession,
    ) -> Handled<LoadSessionResponse> {
        // A copy, since other requests run while this one awaits.
        let (_, prompts) = self.0.borrow().get(session.id()).cloned().ok_or_else(unknown)?;
        for prompt in prompts {
            session.update(SessionUpdate::user_message(prompt)).await?;
        }
        Ok(LoadSessionResponse::new())
    }
}

impl v1::ListSessions for Archive {
    async fn list_sessions(
        &self,
        request: ListSessionsRequest,
        _: ClientHandle,
    ) -> Handled<ListSessionsResponse> {
        let sessions = self.0.borrow();
        let all = sessions.iter().map(|(id, (cwd, _))| SessionInfo::new(id, cwd));
        let wanted = |info: &SessionInfo| request.cwd.as_ref().is_none_or(|cwd| *cwd == info.cwd);
        Ok(ListSessionsResponse::new(all.filter(wanted)))
    }
}

impl v1::CloseSession for Archive {
    async fn close_session(
        &self,
        _: CloseSessionRequest,
        _: AgentSession,
    ) -> Handled<CloseSessionResponse> {
        Ok(CloseSessionResponse::new())
    }
}

impl v1::DeleteSession for Archive {
    async fn delete_session(
        &self,
        _: DeleteSessionRequest,
        session: AgentSession,
    ) -> Handled<DeleteSessionResponse> {
        self.0.borrow_mut().remove(session.id());
        Ok(DeleteSessionResponse::new())
    }
}

pub(crate) async fn run() -> Result<()> {
    let agent = v1::agent(info(), Archive::default());
    let agent = agent.load_session().list_sessions().close_session().delete_session();
    talk(agent, v1::client(info(), ()), async |agent| {
        let session = agent.start_session("/home").await?;
        session.prompt("Remember this").await?;
        session.close().await?;

        let stored = agent.list_sessions(ListSessionsRequest::new()).await?.sessions.remove(0);
        let session = agent.session(stored.session_id);
        let mut updates = session.updates();
        session.load(&stored.cwd).await?;

        // The replay ends with `SessionEvent::Attached`.
        let mut history = Vec::new();
        while let Some(SessionEvent::Update(update)) = updates.next().await.transpose()? {
            history.push(update);
        }
        assert_eq!(history, [SessionUpdate::user_message("Remember this")]);

        session.close().await?;
        agent.delete_session(DeleteSessionRequest::new(session.id())).await?;
        let gone = session.load(&stored.cwd).await;
        assert!(gone.is_err_and(|error| error.code() == Some(ErrorCode::RESOURCE_NOT_FOUND)));
        Ok(())
    })
    .await
}
