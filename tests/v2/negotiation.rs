//! One agent and one client for both versions.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use acp_sansio::negotiate::{
    self, AgentHandshake, Agreed, AgreedAgent, ClientHandshake, Handshake, Step,
};
use acp_sansio::{Closed, Limit, Result, blocking, memory, v1, v2};
use futures_lite::future::{block_on, zip};

use crate::handlers::Actor;
use crate::pair::*;

fn hear<S>(handshake: &mut Handshake<S>, message: Value) {
    format!("{message}\r\n").bytes().for_each(|byte| handshake.receive(&[byte]));
}

fn said<S>(handshake: &mut Handshake<S>) -> Vec<Value> {
    let lines = serde_json::Deserializer::from_slice(handshake.outbound())
        .into_iter()
        .map(Result::unwrap)
        .collect();
    handshake.advance(usize::MAX);
    lines
}

fn agent() -> AgentHandshake {
    AgentHandshake::new(Default::default(), Default::default())
}

fn poll(agent: &mut AgentHandshake) -> Option<AgreedAgent> {
    agent.poll(
        |_| Ok(v1::schema::InitializeResponse::new(ProtocolVersion::V1)),
        |_| Ok(InitializeResponse::new(ProtocolVersion::V2, info())),
    )
}

fn ask_for(agent: &mut AgentHandshake, params: Value) -> Value {
    hear(agent, raw_request(0, "initialize", params));
    assert!(poll(agent).is_none());
    said(agent).remove(0)
}

fn version(number: u16) -> Value {
    json!({ "protocolVersion": number, "info": info() })
}

fn rely(agent: &mut AgentHandshake) -> AgreedAgent {
    hear(agent, raw_request(1, "_go", json!({})));
    poll(agent).unwrap()
}

#[test]
fn v2_init_select_the_highest_version_not_above_the_request() {
    for (asked, chosen, key) in [(1, 1, "agentCapabilities"), (2, 2, "info"), (9, 2, "info")] {
        let mut agent = agent();
        let result = &ask_for(&mut agent, version(asked))["result"];
        assert!(result["protocolVersion"] == chosen && result.get(key).is_some(), "{result}");
        assert_eq!(matches!(rely(&mut agent), Agreed::V1(_)), chosen == 1);
    }
    let error = &ask_for(&mut agent(), version(0))["error"];
    assert_eq!(error["data"], json!({ "requested": 0, "supported": [1, 2] }));
}

#[test]
fn v2_init_repeat_the_last_success_counts_until_another_request() {
    let mut agent = agent();
    ask_for(&mut agent, version(2));
    hear(&mut agent, raw_notification("_early", json!({})));
    ask_for(&mut agent, version(1));
    hear(&mut agent, raw_notification("_kept", json!({})));
    assert_eq!(ask_for(&mut agent, json!({ "protocolVersion": 2 }))["error"]["code"], -32602);
    let Agreed::V1(mut connection) = rely(&mut agent) else { panic!("version 1") };

    let events: Vec<_> = std::iter::from_fn(|| connection.poll_event())
        .filter(|it| !matches!(it, Event::Diagnostic(_)))
        .collect();
    assert_matches!(&events[..], [Event::Notification(v1::ClientNotification::Raw(it)), Event::Request(_)] if it.method == "_kept");
    connection.receive(format!("{}\n", raw_request(2, "initialize", version(2))).as_bytes());
    while connection.poll_event().is_some() {}
    assert_eq!(
        serde_json::from_slice::<Value>(connection.outbound()).unwrap()["error"]["code"],
        -32600
    );
}

#[test]
fn a_request_before_any_success_is_refused_and_chooses_nothing() {
    let mut agent = agent();
    agent.receive(b"\xef\xbb\xbf\n\nnoise\n");
    hear(&mut agent, raw_request(1, "session/new", json!({})));
    let mut codes = Vec::new();
    for _ in 0..3 {
        assert!(poll(&mut agent).is_none());
        codes.extend(said(&mut agent).iter().map(gist));
    }
    assert_eq!(codes, ["-32700", "-32600"]);
    assert_eq!(ask_for(&mut agent, version(2))["result"]["protocolVersion"], 2);
}

#[test]
fn a_line_past_the_limit_ends_the_handshake() {
    let config = Config::default().limits(limits(|it| it.message = 100));
    let mut agent =
        AgentHandshake::new(v1::AgentConnection::new(config), v2::AgentConnection::new(config));
    agent.receive(&[b'x'; 101]);
    let Some(Agreed::V1(connection)) = poll(&mut agent) else { panic!("a closed connection") };
    assert_matches!(connection.closed(), Some(Closed::Limit(Limit::Message)));
}

fn client() -> ClientHandshake {
    let old = typed(json!({ "protocolVersion": 1, "clientCapabilities": { "terminal": true } }));
    let new = InitializeRequest::new(ProtocolVersion::V2, info());
    ClientHandshake::new(Default::default(), old, Default::default(), new).unwrap()
}

/// Answers the client's request, which has to ask for `asked`, with a result or else an error.
fn answer(client: &mut ClientHandshake, asked: u16, result: Option<Value>) -> Option<Result<Step>> {
    let [request] = &said(client)[..] else { panic!("one request") };
    assert_eq!(request["params"]["protocolVersion"], asked);
    assert_eq!(request["params"]["clientCapabilities"]["terminal"] == true, asked == 1);
    let error = json!({ "code": -32600, "message": "once only" });
    let (key, value) = result.map_or(("error", error), |result| ("result", result));
    hear(client, json!({ "jsonrpc": "2.0", "id": request["id"], key: value }));
    client.poll()
}

#[test]
fn a_client_that_is_answered_with_1_initializes_again_with_its_capabilities() {
    let mut client = client();
    assert!(answer(&mut client, 2, Some(version(1))).is_none());
    assert_matches!(
        answer(&mut client, 1, Some(version(1))),
        Some(Ok(Step::Agreed(Agreed::V1(_))))
    );
}

#[test]
fn a_refused_repeat_or_first_attempt_is_made_on_a_new_connection_and_only_once() {
    let mut client = client();
    assert!(answer(&mut client, 2, Some(version(1))).is_none());
    assert_matches!(answer(&mut client, 1, None), Some(Ok(Step::Reconnect)));
    assert_matches!(
        answer(&mut client, 1, Some(version(1))),
        Some(Ok(Step::Agreed(Agreed::V1(_))))
    );

    let mut client = self::client();
    said(&mut client);
    client.receive_end(Closed::Remote);
    assert_matches!(client.poll(), Some(Ok(Step::Reconnect)));
    assert_matches!(answer(&mut client, 1, None), Some(Err(Error::Peer(_))));
}

/// An agent of version 1 that says what the client has in a file.
struct Reader;

impl v1::Agent for Reader {
    async fn prompt(
        &self,
        _: v1::schema::PromptRequest,
        session: v1::AgentSession,
    ) -> Result<v1::schema::PromptResponse, RpcError> {
        session.say(session.read_text_file(AbsolutePath::new("/a")?).await?).await?;
        Ok(v1::schema::StopReason::EndTurn.into())
    }
}

struct Files;

impl v1::Client for Files {}

impl v1::ReadTextFile for Files {
    async fn read_text_file(
        &self,
        _: v1::schema::ReadTextFileRequest,
        _: v1::ClientSession,
    ) -> Result<v1::schema::ReadTextFileResponse, RpcError> {
        Ok(v1::schema::ReadTextFileResponse::new("from the file"))
    }
}

async fn ask_either(transports: Vec<acp_sansio::io::Channel>) -> Result<String> {
    let (old, new) = (v1::client(info(), Files).read_text_file(), v2::client(info(), ()));
    let mut transports = transports.into_iter();
    let dial = move || std::future::ready(transports.next().ok_or(Closed::Local));
    match negotiate::connect(old, new, dial).await? {
        (Agreed::V1(client), it) => {
            client
                .run(it, async |agent| Ok(agent.start_session("/w").await?.ask("two").await?.text))
                .await
        }
        (Agreed::V2(client), it) => {
            client
                .run(it, async |agent| Ok(agent.start_session("/w").await?.ask("two").await?.text))
                .await
        }
    }
}

#[test]
fn handlers_for_both_versions_agree_on_2() {
    let (near, far) = memory::pair();
    let agent = negotiate::serve(v1::agent(info(), Reader), v2::agent(info(), Actor), far);
    let agent = std::thread::spawn(|| block_on(agent));
    let client = ask_either(vec![near]);
    assert_eq!(std::thread::spawn(|| block_on(client)).join().unwrap().unwrap(), "two");
    agent.join().unwrap().unwrap();
}

#[test]
fn handlers_for_both_versions_meet_a_peer_of_version_1() {
    let (near, far) = memory::pair();
    let (served, text) =
        block_on(zip(v1::agent(info(), Reader).serve(far), ask_either(vec![near])));
    assert_eq!(served.and(text).unwrap(), "from the file");

    let (near, far) = memory::pair();
    let agent = negotiate::serve(v1::agent(info(), Reader), v2::agent(info(), Actor), far);
    let client = v1::client(info(), Files)
        .read_text_file()
        .run(near, async |agent| agent.start_session("/w").await?.ask("").await);
    let (served, answer) = block_on(zip(agent, client));
    assert_eq!(served.and(answer).unwrap().text, "from the file");
}

#[test]
fn a_client_dials_again_for_an_agent_that_takes_one_initialize() {
    struct Once(AtomicUsize);
    impl v1::Agent for Once {
        fn initialize(
            &self,
            _: &v1::schema::InitializeRequest,
            _: &mut v1::schema::InitializeResponse,
        ) -> Result<(), RpcError> {
            if self.0.fetch_add(1, Relaxed) == 0 {
                Ok(())
            } else {
                Err(RpcError::internal("once only"))
            }
        }

        async fn prompt(
            &self,
            request: v1::schema::PromptRequest,
            session: v1::AgentSession,
        ) -> Result<v1::schema::PromptResponse, RpcError> {
            Reader.prompt(request, session).await
        }
    }
    let ((first, first_far), (second, second_far)) = (memory::pair(), memory::pair());
    let serve = |transport| v1::agent(info(), Once(0.into())).serve(transport);
    let (_, text) =
        block_on(zip(zip(serve(first_far), serve(second_far)), ask_either(vec![first, second])));
    assert_eq!(text.unwrap(), "from the file");
}

#[test]
fn blocking_connections_go_on_from_a_handshake() {
    let (near, far) = memory::pair();
    let server = std::thread::spawn(|| {
        let hello = InitializeResponse::new(ProtocolVersion::V2, info())
            .capabilities(AgentCapabilities::new().session(SessionCapabilities::new()));
        let handshake =
            agent().run(far, |_| Err(RpcError::internal("not this one")), |_| Ok(hello.clone()));
        let (Agreed::V2(core), transport) = blocking::block_on(handshake) else {
            panic!("version 2")
        };
        let agent = blocking::Connection::new(core, transport).unwrap();
        while let Some(event) = agent.next_event() {
            match event {
                Event::Request(ClientRequest::NewSession(_, reply)) => {
                    agent.respond(reply, &NewSessionResponse::new("s")).unwrap()
                }
                Event::Request(ClientRequest::Prompt(request, reply)) => {
                    let turn =
                        agent.with(|core| core.start_turn(reply, &request, "m")).unwrap().unwrap();
                    agent.respond(turn, &StopReason::Refusal.into()).unwrap();
                }
                _ => {}
            }
        }
    });
    let mut near = Some(near);
    let handshake = client().run(|| std::future::ready(near.take().ok_or(Closed::Local)));
    let Ok((Agreed::V2(core), transport)) = blocking::block_on(handshake) else {
        panic!("version 2")
    };
    let client = blocking::Connection::new(core, transport).unwrap();
    client.call(&NewSessionRequest::new(AbsolutePath::new("/w").unwrap())).unwrap();
    assert_eq!(client.call(&PromptAndWait(prompt())).unwrap().stop_reason, StopReason::Refusal);
    drop(client);
    server.join().unwrap();
}

#[test]
fn a_negotiated_builder_takes_a_config_and_a_tap() {
    let (near, far) = memory::pair();
    let agent = negotiate::serve(v1::agent(info(), Reader), v2::agent(info(), Actor), far);
    let (tap, tapped) = std::sync::mpsc::channel();
    let client = async {
        let mut near = Some(near);
        let dial = move || std::future::ready(near.take().ok_or(Closed::Local));
        let agreed = negotiate::connect(v1::client(info(), ()), v2::client(info(), ()), dial).await;
        let (Agreed::V2(client), transport) = agreed? else { panic!("version 2") };
        let client = client
            .config(Config::default().limits(limits(|it| it.sessions = 1)))
            .tap(move |_, frame| tap.send(String::from_utf8_lossy(frame).into_owned()).unwrap());
        let open_two = async |agent: v2::AgentHandle| {
            agent.start_session("/w").await?;
            Ok(agent.start_session("/w").await.map(drop))
        };
        client.run(transport, open_two).await
    };
    let (served, second) = block_on(zip(agent, client));
    assert_matches!(served.and(second), Ok(Err(Error::Limit(Limit::Sessions))));
    assert!(tapped.try_iter().any(|frame| frame.contains("session/new")));
}
