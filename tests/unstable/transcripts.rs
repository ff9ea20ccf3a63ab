//! Traffic recorded from released agents, read from the folder that `ACP_TRANSCRIPTS` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use acp_sansio::rpc::CallId;
use acp_sansio::v1::AgentResponse;

use crate::*;

/// Makes the recorded client's calls, and gives the events that the recorded agent causes.
fn replay(name: &str) -> Vec<Event<ClientRole>> {
    let folder = PathBuf::from(std::env::var_os("ACP_TRANSCRIPTS").expect("ACP_TRANSCRIPTS"));
    let file = std::fs::read_to_string(folder.join(format!("{name}-load.jsonl"))).unwrap();
    let (mut client, mut calls) =
        (End::<ClientRole>::new(on()), BTreeMap::<_, Result<CallId, Error>>::new());
    let mut events = Vec::new();
    for record in file.lines() {
        let record: Value = serde_json::from_str(record).unwrap();
        let mut message: Value = serde_json::from_str(record["line"].as_str().unwrap()).unwrap();
        let (id, params) = (message["id"].to_string(), message["params"].clone());
        macro_rules! call {
            ($($request:ty),*) => {
                match message["method"].as_str().unwrap() {
                    $(<$request>::METHOD => client.request(&typed::<$request>(params)).map(CallId::from),)*
                    other => panic!("{name} calls `{other}`"),
                }
            };
        }
        if record["from"] == "agent" {
            if message.get("method").is_none() {
                match calls.remove(&id).unwrap() {
                    Ok(call) => message["id"] = wire_id(call),
                    // The recorder also tried what was not advertised, and was told so.
                    Err(error) => {
                        assert_eq!(error.rule(), Some(Rule::GateMethod), "{name}");
                        assert_eq!(message["error"]["code"], -32601, "{name}");
                        continue;
                    }
                }
            }
            client.hear(message);
            events.extend(client.events());
        } else if message.get("method").is_some() {
            let call = call!(
                InitializeRequest,
                ListSessionsRequest,
                LoadSessionRequest,
                PromptRequest,
                CloseSessionRequest,
                ResumeSessionRequest,
                ForkSessionRequest,
                DeleteSessionRequest
            );
            calls.insert(id, call);
        }
    }
    assert!(calls.is_empty(), "{name}");
    events
}

#[test]
#[ignore = "needs recorded traffic in the folder that ACP_TRANSCRIPTS names"]
fn the_load_transcripts_decode_fully() {
    for (name, forks, usage, replayed) in [
        ("claude-0.117.1", true, true, 0),
        ("gemini-0.72.0", false, true, 0),
        ("opencode-1.19.5", true, true, 18),
        ("qwen-0.24.4", false, false, 0),
    ] {
        let (mut fork, mut used, mut history) = (None, false, 0);
        for event in replay(name) {
            match event {
                Event::Response(_, Ok(AgentResponse::ForkSession(it))) => {
                    fork = Some(it.session_id)
                }
                Event::Response(_, Ok(AgentResponse::Prompt(it))) => used |= it.usage.is_some(),
                Event::Response(_, Ok(response)) => {
                    assert!(!matches!(response, AgentResponse::Raw(_)))
                }
                Event::Notification(AgentNotification::Update(it)) => {
                    assert!(!matches!(it.update, SessionUpdate::Unknown(_)), "{name}: {it:?}");
                    let tag = it.update.tag();
                    let is_history = tag.ends_with("_chunk") || tag.starts_with("tool_call");
                    history += usize::from(is_history && fork == Some(it.session_id.clone()));
                }
                Event::Notification(AgentNotification::AuthStatusUpdate(_)) => {}
                // The agents' own extensions.
                Event::Notification(AgentNotification::Raw(it))
                    if it.method.starts_with('_') || it.method.starts_with("qwen/") => {}
                other => panic!("{name}: {other:?}"),
            }
        }
        assert_eq!((fork.is_some(), used, history), (forks, usage, replayed), "{name}");
    }
}
