//! One handler's failure is not the connection's.

use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession, ClientHandle};
use acp_sansio::{Diagnostic, Error, ErrorCode, RpcError};
use futures_lite::future::zip;
use serde_json::json;

use crate::peers::*;
use crate::rigs::Rig;

pub(crate) async fn a_handlers_error_fails_its_request_alone<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |prompt, _| match prompt {
        "fail" => Err(RpcError::auth_required().data("why")),
        _ => Ok(()),
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let error = session.prompt("fail").await.unwrap_err();
        assert!(error.is_auth_required());
        assert!(matches!(error, Error::Peer(error) if error.data == Some("why".into())));
        session.prompt("go").await.map(drop)
    })
    .await;
}

pub(crate) async fn a_handlers_panic_fails_its_request_alone<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |prompt, session| {
        session.peer().call_raw("_echo", &json!({})).await?;
        assert_ne!(prompt, "panic", "secret");
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let other = session.peer().start_session(CWD).await?;
        let (failed, fine) = zip(session.prompt("panic"), other.prompt("go")).await;
        let error = failed.unwrap_err();
        assert_eq!(error.code(), Some(ErrorCode::INTERNAL_ERROR));
        assert!(!error.to_string().contains("secret"));
        let raw = session.peer().call_raw("_panic", &json!({})).await;
        assert_eq!(raw.unwrap_err().code(), Some(ErrorCode::INTERNAL_ERROR));
        fine.and(session.prompt("go").await).map(drop)
    })
    .await;
    assert!(
        log.has("agent: the handler of `session/prompt` failed: it panicked") && log.has("secret")
    );
    assert!(log.has("agent: the handler of `_panic` failed"));
}

pub(crate) async fn a_notification_handlers_failure_is_a_diagnostic<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        for word in ["fail", "panic", "fine"] {
            session.say(word).await?;
        }
        Ok(())
    });
    let client = client(&log, async |text, _| match text {
        "fail" => Err(RpcError::internal("no")),
        "panic" => panic!("no"),
        _ => {
            log.add(text);
            Ok(())
        }
    });
    talk(None::<R>, agent, client, async |session| session.prompt("go").await.map(drop)).await;
    let failed =
        |how| format!("client: the handler of `session/update` failed: {how} (code -32603)");
    assert_eq!(log.entries(), [failed("no"), failed("it panicked: no"), "fine".into()]);
}

/// Gives every session the same id, and turns down a client without a title.
struct Careless(Log);

impl v1::Agent for Careless {
    async fn prompt(&self, _: PromptRequest, _: AgentSession) -> Result<PromptResponse, RpcError> {
        Ok(StopReason::EndTurn.into())
    }

    async fn new_session(
        &self,
        _: NewSessionRequest,
        _: ClientHandle,
    ) -> Result<NewSessionResponse, RpcError> {
        Ok(NewSessionResponse::new("same"))
    }

    fn initialize(
        &self,
        request: &InitializeRequest,
        _: &mut InitializeResponse,
    ) -> Result<(), RpcError> {
        let title = request.client_info.as_ref().and_then(|info| info.title.as_ref());
        title.map(drop).ok_or_else(|| RpcError::invalid_params("Who are you?"))
    }

    fn diagnostic(&self, diagnostic: Diagnostic) {
        self.0.add(diagnostic.to_string());
    }
}

pub(crate) async fn a_result_that_breaks_a_rule_fails_the_call_and_is_reported<R: Rig>() {
    let log = Log::default();
    let (agent, client) =
        (v1::agent(info(), Careless(log.clone())), v1::client(info().title("T"), ()));
    talk(None::<R>, agent, client, async |session| {
        let second = session.peer().start_session(CWD).await;
        assert_eq!(second.unwrap_err().code(), Some(ErrorCode::INTERNAL_ERROR));
        session.prompt("go").await.map(drop)
    })
    .await;
    assert!(log.has("could not send `session/new`") && log.has("session.unique-id"));
}

pub(crate) async fn a_refused_handshake_fails_every_call<R: Rig>() {
    let (near, far) = R::pair().await;
    let (agent, connection) = v1::client(info(), ()).connect(near);
    let served = v1::agent(info(), Careless(Log::default())).serve(far);
    let (call, (ended, served)) =
        zip(agent.start_session(CWD).into_future(), zip(connection, served)).await;
    for error in [call.unwrap_err(), ended.unwrap_err(), agent.agent().await.unwrap_err()] {
        assert!(matches!(error, Error::Peer(error) if error.message == "Who are you?"));
    }
    served.unwrap();
}
