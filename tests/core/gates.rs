//! Nothing is used that was not advertised.

use crate::pair::*;

#[test]
fn gate_method_covers_each_optional_request_of_the_client() {
    let Pair { mut client, mut agent } = Pair::plain();
    macro_rules! each {
        ($($params:expr),*) => { $(forbids(&mut client, &mut agent, &$params, Rule::GateMethod, -32601);)* };
    }
    each!(
        AuthenticateRequest::new("key"),
        LogoutRequest::new(),
        AuthStatusRequest::new(),
        attach::<LoadSessionRequest>("s"),
        attach::<ResumeSessionRequest>("s"),
        ListSessionsRequest::new(),
        CloseSessionRequest::new("s"),
        DeleteSessionRequest::new("s"),
        SetSessionTitleRequest::new("s", "title")
    );
}

#[test]
fn gate_settings_is_the_agents_to_judge() {
    let mut pair = Pair::plain();
    let mode = pair.client.request(&SetSessionModeRequest::new("s", "code")).unwrap();
    let option =
        pair.client.request(&SetSessionConfigOptionRequest::new("s", "model", "large")).unwrap();
    pair.settle();
    for _ in 0..2 {
        pair.client.admits(Rule::SettingsOffered);
        pair.agent.turns_down(Rule::SettingsOffered);
    }
    let codes = [pair.client.result(mode).unwrap_err(), pair.client.result(option).unwrap_err()]
        .map(|it| it.code());
    assert_eq!(codes, [Some(ErrorCode::METHOD_NOT_FOUND); 2]);
}

#[test]
fn gate_method_covers_each_optional_message_of_the_agent() {
    let Pair { mut client, mut agent } = Pair::plain();
    macro_rules! each {
        ($($params:expr),*) => { $(forbids(&mut agent, &mut client, &$params, Rule::GateMethod, -32601);)* };
    }
    each!(
        read_file("s"),
        write_file("s"),
        CreateTerminalRequest::new("s", "ls"),
        TerminalOutputRequest::new("s", "t"),
        WaitForTerminalExitRequest::new("s", "t"),
        KillTerminalRequest::new("s", "t"),
        ReleaseTerminalRequest::new("s", "t"),
        visit("e")
    );
    let status = AuthStatusUpdateNotification::new(AuthState::Authenticated);
    let complete = CompleteElicitationNotification::new("e");
    agent.refuses(Rule::GateMethod, |agent| agent.notify(&status));
    agent.refuses(Rule::GateMethod, |agent| agent.notify(&complete));
    for message in [notification(&status), notification(&complete)] {
        client.hear(message);
        client.turns_down(Rule::GateMethod);
    }
    assert!(client.said().is_empty());
}

#[test]
fn gate_value_covers_prompt_blocks() {
    let blocks = [
        ("image", json!({ "type": "image", "data": "", "mimeType": "image/png" })),
        ("audio", json!({ "type": "audio", "data": "", "mimeType": "audio/wav" })),
        (
            "embeddedContext",
            json!({ "type": "resource", "resource": { "uri": "a:b", "text": "" } }),
        ),
    ];
    for (capability, _) in &blocks {
        for (needs, block) in &blocks {
            let agent = json!({ "promptCapabilities": { *capability: true } });
            let mut pair = Pair::with(Config::default(), json!({}), agent);
            let params = PromptRequest::new("s", [typed::<ContentBlock>(block.clone())]);
            if needs == capability {
                pair.client.request(&params).unwrap();
                pair.settle();
                token!(pair.agent, ClientRequest::Prompt);
            } else {
                only_takes(&mut pair.client, &mut pair.agent, &params, Rule::GateValue);
            }
        }
    }
}

#[test]
fn gate_value_lets_only_private_unknown_blocks_through() {
    let mut pair = Pair::plain();
    let with = |kind| PromptRequest::new("s", [typed::<ContentBlock>(json!({ "type": kind }))]);
    only_takes(&mut pair.client, &mut pair.agent, &with("video"), Rule::GateValue);
    pair.client.request(&with("_video")).unwrap();
    pair.settle();
    token!(pair.agent, ClientRequest::Prompt);
}

#[test]
fn gate_value_covers_the_setup_of_new_load_and_resume() {
    let server =
        |kind| json!([{ "type": kind, "name": "m", "url": "https://example.com", "headers": [] }]);
    let Pair { mut client, mut agent } = Pair::capable();
    for more in [
        json!({ "mcpServers": server("http") }),
        json!({ "mcpServers": server("sse") }),
        json!({ "additionalDirectories": ["/other"] }),
    ] {
        let params = merged(attach::<Value>("t"), more);
        let (client, agent, rule) = (&mut client, &mut agent, Rule::GateValue);
        only_takes::<NewSessionRequest>(client, agent, &typed(params.clone()), rule);
        only_takes::<LoadSessionRequest>(client, agent, &typed(params.clone()), rule);
        only_takes::<ResumeSessionRequest>(client, agent, &typed(params), rule);
    }
    assert!(!agent.is_active(&"t".into()));
}

#[test]
fn sysprompt_content_is_one_or_more_blocks_of_text() {
    let with = |content| -> NewSessionRequest {
        typed(merged(
            new_session(),
            json!({ "systemPrompt": { "mode": "append", "content": content } }),
        ))
    };
    let mut pair = Pair::capable();
    for content in [json!([]), json!([{ "type": "resource_link", "name": "a", "uri": "a:b" }])] {
        forbids(&mut pair.client, &mut pair.agent, &with(content), Rule::SystemPrompt, -32602);
    }
    let good = with(json!([{ "type": "text", "text": "be brief" }]));
    pair.client.request(&good).unwrap();
    let mut replacing = good.clone();
    replacing.system_prompt.as_mut().unwrap().mode = SystemPromptMode::Override;
    forbids(&mut pair.client, &mut pair.agent, &replacing, Rule::SystemPrompt, -32602);
    let mut pair = Pair::plain();
    forbids(&mut pair.client, &mut pair.agent, &good, Rule::SystemPrompt, -32602);
}

fn switch() -> Value {
    json!([{ "id": "fast", "name": "Fast", "type": "boolean", "currentValue": true }])
}

#[test]
fn gate_output_covers_each_optional_update() {
    let text = json!({ "type": "text", "text": "" });
    let tool = |kind, content| json!({ "sessionUpdate": kind, "toolCallId": "t", "title": "", "content": [content] });
    let everything = json!({
        "plan": {}, "terminal": true, "subagents": {},
        "session": { "notices": {}, "compaction": {}, "configOptions": { "boolean": {} } },
    });
    for update in [
        json!({ "sessionUpdate": "plan_removed", "planId": "p" }),
        json!({ "sessionUpdate": "notice", "title": "Hi", "severity": "info" }),
        json!({ "sessionUpdate": "compaction_update", "compactionId": "c", "status": "completed" }),
        json!({ "sessionUpdate": "compaction_summary_chunk", "compactionId": "c", "content": text }),
        json!({ "sessionUpdate": "session_message", "messageId": "m" }),
        json!({ "sessionUpdate": "session_message_chunk", "messageId": "m", "content": text }),
        json!({ "sessionUpdate": "config_option_update", "configOptions": switch() }),
        subagent("child"),
        tool("tool_call", json!({ "type": "terminal", "terminalId": "t" })),
        tool("tool_call_update", json!({ "type": "session", "sessionId": "s" })),
    ] {
        Pair::plain().lessens_update("s", update.clone(), Rule::GateOutput);
        Pair::with(Config::default(), everything.clone(), json!({})).update("s", update);
    }
}

#[test]
fn gate_output_reports_the_peers_result() {
    let result = json!({ "sessionId": "t", "configOptions": switch() });
    let mut pair = Pair::plain();
    let (call, _reply) = pair.start_opening();
    pair.client.hear(response(call, result));
    pair.client.tolerates(Rule::GateOutput);
    pair.client.result(call).unwrap();
    let set = SetSessionConfigOptionRequest::new("t", "fast", true);
    pair.client.refuses(Rule::GateValue, |client| client.request(&set));
}

#[test]
fn mode_listed_is_reported_by_both() {
    let mut pair = Pair::plain();
    let modes =
        json!({ "currentModeId": "ask", "availableModes": [{ "id": "ask", "name": "Ask" }] });
    pair.open(typed(json!({ "sessionId": "t", "modes": modes })));
    pair.client.request(&SetSessionModeRequest::new("t", "ask")).unwrap();
    pair.client.is_quiet();
    pair.client.request(&SetSessionModeRequest::new("t", "code")).unwrap();
    pair.settle();
    pair.client.admits(Rule::ModeListed);
    token!(pair.agent, ClientRequest::SetSessionMode);
    pair.agent.tolerates(Rule::ModeListed);
    token!(pair.agent, ClientRequest::SetSessionMode);
}

#[test]
fn config_any_time_options_reported_by_an_update_can_be_set_mid_turn() {
    let mut pair = Pair::plain();
    let _turn = pair.start_turn();
    pair.update("s", json!({ "sessionUpdate": "config_option_update", "configOptions": [] }));
    pair.client.request(&SetSessionConfigOptionRequest::new("s", "model", "large")).unwrap();
    pair.settle();
    token!(pair.agent, ClientRequest::SetSessionConfigOption);
}

#[test]
fn path_absolute_and_path_lines_are_reported_by_both() {
    for (more, rule) in
        [(json!({ "path": "a.txt" }), Rule::PathAbsolute), (json!({ "line": 0 }), Rule::PathLines)]
    {
        let mut pair = Pair::capable();
        pair.agent.request(&typed::<ReadTextFileRequest>(merged(read_file("s"), more))).unwrap();
        pair.settle();
        pair.agent.admits(rule);
        pair.client.tolerates(rule);
        token!(pair.client, AgentRequest::ReadTextFile);
    }
}
