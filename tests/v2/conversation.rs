//! What version 2's updates mean.

use acp_sansio::conversation::{
    Author, Change, Changes, Conversation, Entry, FileChange, State, Status, Stop, ToolCall,
    ToolContent,
};

use crate::ends::merged;
use crate::pair::*;

fn apply(chat: &mut Conversation, update: Value) -> Changes {
    chat.apply(typed::<SessionUpdate>(update))
}

fn after(updates: impl IntoIterator<Item = Value>) -> Conversation {
    let mut chat = Conversation::new();
    updates.into_iter().for_each(|update| drop(apply(&mut chat, update)));
    chat
}

fn chunk(kind: &str, id: &str, text: &str) -> Value {
    json!({ "sessionUpdate": format!("{kind}_chunk"), "messageId": id, "content": { "type": "text", "text": text } })
}

fn tool(more: Value) -> Value {
    merged(json!({ "sessionUpdate": "tool_call_update", "toolCallId": "t" }), more)
}

fn replay_complete() -> Value {
    json!({ "sessionUpdate": "replay_complete" })
}

fn call(chat: &Conversation) -> &ToolCall {
    chat.tool_call(&"t".into()).unwrap()
}

fn messages(chat: &Conversation) -> Vec<(Author, String)> {
    let message = |entry: &Entry| match entry {
        Entry::Message(it) => Some((it.author, it.content.text().into())),
        _ => None,
    };
    chat.entries().iter().filter_map(message).collect()
}

#[test]
fn v2_entity_key_holds_the_type_as_well_as_the_id() {
    let chat = after(
        ["user_message", "agent_message", "agent_thought", "session_message"]
            .map(|kind| chunk(kind, "1", "x")),
    );
    let authors: Vec<_> = messages(&chat).into_iter().map(|it| it.0).collect();
    assert_eq!(authors, [Author::User, Author::Agent, Author::Thought, Author::Session]);
}

#[test]
fn v2_entity_upsert_fixes_the_place_and_goes_on_after_idle() {
    let said = |id, text| chunk("agent_message", id, text);
    let mut chat = after([
        state("running"),
        said("a", "1"),
        said("b", "2"),
        idle("end_turn"),
        echo("m"),
        state("running"),
    ]);
    assert_eq!(
        apply(&mut chat, said("a", "3")),
        [Change::Appended { entry: 0, block: 0, offset: 1 }]
    );
    assert_eq!(messages(&chat)[..2], [(Author::Agent, "13".into()), (Author::Agent, "2".into())]);
}

#[test]
fn v2_patch_keeps_clears_and_replaces() {
    let item = json!({ "type": "content", "content": { "type": "text", "text": "x" } });
    let first = json!({ "title": "T", "kind": "read", "status": "paused", "rawInput": 1, "content": [item, item] });
    let more =
        json!({ "sessionUpdate": "tool_call_content_chunk", "toolCallId": "t", "content": item });
    let chat = after([
        tool(first),
        tool(json!({ "kind": null, "rawInput": null, "content": [item] })),
        more,
    ]);
    let call = call(&chat);
    assert_eq!((&*call.title, &call.kind, call.status), ("T", &ToolKind::Other, Status::Paused));
    assert_eq!((&call.raw_input, call.content.len()), (&None, 2));

    let usage = |more| merged(json!({ "sessionUpdate": "usage_update" }), more);
    let chat = after([usage(json!({ "used": 1, "size": 9 })), usage(json!({ "used": null }))]);
    assert_eq!((chat.usage().used, chat.usage().size), (None, Some(9)));
}

#[test]
fn v2_patch_meta_merges_by_top_level_key() {
    let meta = |meta| tool(json!({ "_meta": meta }));
    let mut chat = after([
        meta(json!({ "a": 1, "b": { "x": 1 }, "c": 3 })),
        meta(json!({ "a": null, "b": { "y": 2 } })),
        tool(json!({})),
    ]);
    assert_eq!(json!(call(&chat).meta), json!({ "b": { "y": 2 }, "c": 3 }));
    apply(&mut chat, meta(Value::Null));
    assert_eq!(call(&chat).meta, None);

    let info = |meta| json!({ "sessionUpdate": "session_info_update", "_meta": meta });
    assert_eq!(
        json!(after([info(json!({ "a": 1 })), info(json!({ "b": 2 }))]).meta()),
        json!({ "a": 1, "b": 2 })
    );
}

#[test]
fn v2_terminal_bytes_are_decoded_piece_by_piece_and_replaced_by_a_snapshot() {
    let piece =
        |data| json!({ "sessionUpdate": "terminal_output_chunk", "terminalId": "t", "data": data });
    let (mut chat, id) = (after([piece("ww==")]), TerminalId::from("t"));
    assert_eq!(
        apply(&mut chat, piece("qQ==")),
        [Change::Output { terminal: id.clone(), offset: 1 }]
    );
    apply(&mut chat, piece("AAAA!not base64"));
    let terminal = chat.terminal(&id).unwrap();
    assert_eq!((&*terminal.output, terminal.incomplete), ("é".as_bytes(), true));

    let ended = json!({ "sessionUpdate": "terminal_update", "terminalId": "t", "output": { "data": "b2s=" }, "exitStatus": {}, "capabilities": { "cancel": {} } });
    apply(&mut chat, ended);
    let terminal = chat.terminal(&id).unwrap();
    assert_eq!(terminal.output, b"ok");
    assert!(terminal.exit.is_some() && !terminal.can_cancel && !terminal.incomplete);
}

#[test]
fn a_diff_shows_its_files_and_its_patch() {
    let diff = json!({ "type": "diff", "changes": [{ "operation": "move", "oldPath": "/a", "path": "/b" }], "patch": { "format": "git_patch", "text": "@@" } });
    let chat = after([tool(json!({ "content": [diff] }))]);
    assert_matches!(&call(&chat).content[..], [ToolContent::Patch(it)]
        if it.text.as_deref() == Some("@@") && matches!(&it.files[..], [FileChange::Moved { from, .. }] if from.as_str() == "/a"));
}

#[test]
fn a_cancel_spares_background_calls_and_a_repeated_idle_changes_nothing() {
    let background = json!({ "background": [{ "type": "tool_call", "toolCallId": "t" }] });
    let other = json!({ "sessionUpdate": "tool_call_update", "toolCallId": "other" });
    let mut chat = after([tool(json!({})), other, merged(state("running"), background.clone())]);
    assert_eq!(chat.cancel(), [Change::State, Change::Updated(1)]);
    apply(&mut chat, merged(idle("cancelled"), background.clone()));
    assert_eq!(apply(&mut chat, merged(idle("end_turn"), background)), []);
    assert_eq!(
        (chat.state(), call(&chat).status),
        (&State::Stopped(Stop::Cancelled), Status::Pending)
    );
    chat.close();
    assert_eq!(call(&chat).status, Status::Cancelled);
}

#[test]
fn the_users_message_is_there_once_and_a_replay_starts_afresh() {
    let mut chat = Conversation::new();
    chat.apply(&prompt());
    apply(&mut chat, echo("m"));
    chat.apply(&resume("s", false));
    assert_eq!(messages(&chat), [(Author::User, "hello".into())]);
    chat.apply(&resume("s", true));
    assert_eq!(apply(&mut chat, replay_complete()), [Change::Cleared]);
    chat.apply(&Err::<TurnEnd, _>(Error::Peer(RpcError::internal("no"))));
    assert_eq!(chat.state(), &State::Stopped(Stop::Failed("no".into())));
}

#[test]
fn a_cancel_or_a_rejected_prompt_spares_the_calls_of_earlier_turns() {
    let mut chat = after([state("running"), tool(json!({})), idle("end_turn")]);
    chat.apply(&prompt());
    chat.apply(&Err::<TurnEnd, _>(Error::Peer(RpcError::internal("no"))));
    let other = json!({ "sessionUpdate": "tool_call_update", "toolCallId": "other" });
    for update in [echo("m"), other, state("running")] {
        apply(&mut chat, update);
    }
    assert_eq!(chat.cancel(), [Change::State, Change::Updated(2)]);
    apply(&mut chat, idle("cancelled"));
    assert_eq!(call(&chat).status, Status::Pending);
}

#[test]
fn a_cancel_after_a_replay_spares_the_calls_of_its_earlier_turns() {
    let other = json!({ "sessionUpdate": "tool_call_update", "toolCallId": "other" });
    let mut chat =
        after([echo("a"), tool(json!({})), echo("b"), other, replay_complete(), state("running")]);
    assert_eq!(chat.cancel(), [Change::State, Change::Updated(3)]);
}

#[test]
fn a_prompt_that_is_rejected_does_not_end_the_work_under_way() {
    let mut chat = after([state("running"), tool(json!({}))]);
    assert_eq!(chat.fail(&Error::Peer(RpcError::internal("no"))), []);
}

#[test]
fn an_update_finds_a_finished_call_of_an_earlier_turn() {
    let done = tool(json!({ "title": "Read", "status": "completed" }));
    let mut chat = after([state("running"), done, idle("end_turn"), echo("m"), state("running")]);
    let again = tool(json!({ "title": "Read it", "status": "in_progress" }));
    assert_eq!(apply(&mut chat, again), [Change::Updated(0)]);
}

#[test]
fn after_a_close_no_call_or_terminal_runs_until_the_agent_says_so() {
    let cancellable = json!({ "capabilities": { "cancel": {} } });
    let terminal = json!({ "sessionUpdate": "terminal_update", "terminalId": "t" });
    let mut chat = after([tool(cancellable.clone()), merged(terminal, cancellable)]);
    let id = TerminalId::from("t");
    assert_eq!(chat.close(), [Change::Terminal(id.clone()), Change::Updated(0)]);
    let terminal = chat.terminal(&id).unwrap();
    assert!(terminal.exit.is_some() && !terminal.can_cancel && !call(&chat).can_cancel);

    let more =
        json!({ "sessionUpdate": "terminal_output_chunk", "terminalId": "t", "data": "b2s=" });
    assert_eq!(apply(&mut chat, more), [Change::Terminal(id.clone())]);
    assert_eq!(chat.terminal(&id).unwrap().exit, None);
}

#[test]
fn a_replay_replaces_the_history_only_once_it_is_whole() {
    let [mut failed, mut closed, mut marked, mut answered] = [(); 4].map(|()| {
        let mut chat = after([echo("m")]);
        chat.apply(&resume("s", true));
        apply(&mut chat, chunk("user_message", "m", "again"));
        chat
    });
    failed.fail(&Error::Peer(RpcError::internal("no")));
    closed.close();
    apply(&mut marked, replay_complete());
    answered.apply(&ResumeSessionResponse::new());
    for (mut chat, first) in
        [(failed, "hello"), (closed, "hello"), (marked, "again"), (answered, "again")]
    {
        apply(&mut chat, chunk("agent_message", "a", "live"));
        assert_eq!(messages(&chat), [(Author::User, first.into()), (Author::Agent, "live".into())]);
    }
}

fn step(pair: &mut Pair, chat: &mut acp_sansio::v2::Chat) {
    pair.settle();
    for event in pair.client.events() {
        assert!(chat.handle(&mut pair.client, event).event.is_none());
    }
}

/// A chat that has sent its first prompt.
fn prompted_chat() -> (Pair, acp_sansio::v2::Chat) {
    let mut pair = Pair::new();
    let (hello, opening) =
        (InitializeRequest::new(ProtocolVersion::V2, info()), typed(json!({ "cwd": "/work" })));
    let mut chat = acp_sansio::v2::Chat::start(&mut pair.client, &hello, opening).unwrap();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::NewSession);
    pair.agent.respond(reply, &NewSessionResponse::new("chat")).unwrap();
    step(&mut pair, &mut chat);

    chat.prompt(&mut pair.client, ["hello"]).unwrap();
    pair.settle();
    (pair, chat)
}

#[test]
fn a_chat_that_gives_up_is_no_longer_busy() {
    let (mut pair, mut chat) = prompted_chat();
    let _turn = pair.insert("m").unwrap();
    step(&mut pair, &mut chat);
    chat.give_up(&mut pair.client).unwrap();
    step(&mut pair, &mut chat);
    assert_eq!(chat.conversation().state(), &State::Stopped(Stop::Cancelled));
}

#[test]
fn a_chats_history_outlives_a_replay_whose_connection_dies() {
    let (mut pair, mut chat) = prompted_chat();
    drop(pair.insert("m"));
    step(&mut pair, &mut chat);
    pair.client.request(&resume("chat", true)).unwrap();
    chat.conversation_mut().apply(&resume("chat", true));
    pair.client.receive_end();
    for event in pair.client.events() {
        chat.handle(&mut pair.client, event);
    }
    assert_eq!(messages(chat.conversation()), [(Author::User, "hello".into())]);
}

#[test]
fn a_chat_runs_a_turn_with_a_question_from_the_agents_updates_alone() {
    let (mut pair, mut chat) = prompted_chat();
    let turn = pair.insert("m").unwrap();
    pair.agent
        .request(&RequestPermissionRequest::new("chat", "May I?", permission().options))
        .unwrap();
    step(&mut pair, &mut chat);
    assert_eq!((chat.conversation().state(), chat.permissions().count()), (&State::Running, 1));

    pair.agent.reject(turn, RpcError::internal("no")).unwrap();
    step(&mut pair, &mut chat);
    assert_eq!(chat.conversation().state(), &State::Stopped(Stop::Failed("no".into())));
    assert_eq!(messages(chat.conversation()), [(Author::User, "hello".into())]);
}
