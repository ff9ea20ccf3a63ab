//! Terminal ids.

use crate::pair::*;

#[test]
fn term_kill_keeps_the_id_and_term_release_voids_it() {
    let mut pair = Pair::capable();
    pair.terminal("t");
    pair.agent.request(&KillTerminalRequest::new("s", "t")).unwrap();
    pair.agent.request(&TerminalOutputRequest::new("s", "t")).unwrap();
    pair.agent.request(&ReleaseTerminalRequest::new("s", "t")).unwrap();
    pair.settle();
    let _open = (
        token!(pair.client, AgentRequest::KillTerminal),
        token!(pair.client, AgentRequest::TerminalOutput),
        token!(pair.client, AgentRequest::ReleaseTerminal),
    );
    let (agent, client, rule) = (&mut pair.agent, &mut pair.client, Rule::TerminalUnknown);
    forbids(agent, client, &TerminalOutputRequest::new("s", "t"), rule, -32002);
    forbids(agent, client, &ReleaseTerminalRequest::new("s", "t"), rule, -32002);
}

#[test]
fn a_terminal_belongs_to_its_session() {
    let mut pair = Pair::capable();
    pair.terminal("t");
    pair.open(NewSessionResponse::new("other"));
    let wait = WaitForTerminalExitRequest::new("other", "t");
    forbids(&mut pair.agent, &mut pair.client, &wait, Rule::TerminalUnknown, -32002);
}

#[test]
fn term_unique_id_is_not_one_in_use() {
    let mut pair = Pair::capable();
    pair.terminal("t");
    let (call, reply) = pair.start_terminal();
    let refusal = pair.client.respond(reply, &CreateTerminalResponse::new("t")).unwrap_err();
    assert_eq!(refusal.rule(), Some(Rule::TerminalUniqueId));
    assert_eq!(pair.client.errors(), json!([[wire_id(call), -32603]]));
    pair.agent.hear(response(call, json!({ "terminalId": "t" })));
    pair.agent.tolerates(Rule::TerminalUniqueId);
    pair.agent.result(call).unwrap();
}

#[test]
fn an_abandoned_terminal_is_released_whenever_its_response_came() {
    for abandons_first in [true, false] {
        let mut pair = Pair::capable();
        let (call, _reply) = pair.start_terminal();
        if abandons_first {
            pair.agent.abandon(call);
        }
        pair.agent.hear(response(call, json!({ "terminalId": "t" })));
        pair.agent.abandon(call);
        let said = pair.agent.said();
        assert_eq!(said.last(), Some(&request(1, &ReleaseTerminalRequest::new("s", "t"))));
        assert_eq!(said.len(), 1 + usize::from(abandons_first));
        pair.agent.is_quiet();
    }
}
