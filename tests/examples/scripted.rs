//! The client with agents that are a few lines of shell.

use rustix::process::Signal;
use tempfile::{TempDir, tempdir};

use crate::*;

/// `call` waits for a request and `result` or `fail` answers it. `ask` makes one of the agent's,
/// and keeps the answer in `$line` and in the file `answers`.
const PRELUDE: &str = r#"
send() { printf '{"jsonrpc":"2.0",%s}\n' "$1"; }
call() { read -r line || exit; id=${line#*\"id\":}; id=${id%%[,\}]*}; }
result() { send "\"id\":$id,\"result\":$1"; }
fail() { send "\"id\":$id,\"error\":{\"code\":$1,\"message\":\"$2\"}"; }
update() { send "\"method\":\"session/update\",\"params\":{\"sessionId\":\"s\",\"update\":{$1}}"; }
say() { update "\"sessionUpdate\":\"agent_message_chunk\",\"content\":{\"type\":\"text\",\"text\":\"$1\"}"; }
ask() { send "\"id\":0,\"method\":\"$1\",\"params\":{\"sessionId\":\"s\",$2}"; read -r line; echo "$line" >>answers; }
greet() { call; result '{"protocolVersion":1,"authMethods":[{"id":"a","name":"Key"},{"id":"b","name":"Browser"}]}'; }
session() { call; result '{"sessionId":"s"}'; }
turn() { greet; session; call; }
end() { result "{\"stopReason\":\"${1:-end_turn}\"}"; read -r line; }
"#;

fn against(folder: &TempDir, options: &[&str], script: &str) -> Client {
    let script = format!("{PRELUDE}{script}");
    Client::start(folder, &[options, &["-p", "go", "--", "sh", "-c", &script]].concat())
}

#[test]
fn a_command_runs_only_when_allowed_and_its_output_is_shown() {
    let script = r#"turn
        ask terminal/create '"command":"sh","args":["-c","echo $A | tee ran"],"env":[{"name":"A","value":"hi"}]'
        case $line in *error*) end;; *)
            term=${line#*\"result\":\{}; term=${term%%\}*}
            update '"sessionUpdate":"tool_call","toolCallId":"t","title":"Greet","content":[{"type":"terminal",'"$term}]"
            ask terminal/wait_for_exit "$term"
            ask terminal/release "$term"
            update '"sessionUpdate":"tool_call_update","toolCallId":"t","status":"completed"'
            end;;
        esac"#;
    for (options, input, runs) in [(&[][..], "", false), (&[], "y\n", true), (&["--yes"], "", true)]
    {
        let folder = tempdir().unwrap();
        let mut client = against(&folder, options, script);
        client.shows(r#"Run `A=hi sh -c "echo $A | tee ran"` in "#);
        let output = client.types(input).ends_input().exits(0);
        assert_eq!(file(&folder, "ran").is_some(), runs);
        assert_eq!(output.contains("[x] Greet\n    hi\n"), runs, "{output}");
    }
}

#[test]
fn it_signs_in_when_the_session_or_the_first_prompt_needs_it() {
    let sign_in = r#"call; fail -32000 who; call; echo "$line" >answers; result '{}'"#;
    for script in [
        format!("greet; {sign_in}; session; call; say welcome; end"),
        format!("greet; session; {sign_in}; call; say welcome; end"),
    ] {
        let folder = tempdir().unwrap();
        against(&folder, &[], &script)
            .shows("2. Browser")
            .types("9\n2\n")
            .shows("welcome")
            .exits(0);
        assert!(file(&folder, "answers").unwrap().contains(r#""methodId":"b""#));
        against(&folder, &[], &script).ends_input().shows("no way to sign in was chosen").exits(1);
    }
}

#[test]
fn the_agents_text_cannot_drive_the_terminal() {
    let script = r#"turn; say 'a\u001b[2J'
        update '"sessionUpdate":"plan","entries":[{"content":"b\u001b[2J","priority":"low","status":"pending"}]'
        ask session/request_permission '"toolCall":{"toolCallId":"t","title":"c\u001b[2J\nfake"},"options":[{"optionId":"o","kind":"reject_once","name":"d\u001b[2J"}]'
        fail 1 'e\u001b[2J'"#;
    let output = against(&tempdir().unwrap(), &[], script).ends_input().exits(1);
    assert!(!output.contains('\x1b') && !output.contains("\nfake"), "{output:?}");
    for letter in 'a'..='e' {
        assert!(output.contains(&format!("{letter}\\u{{1b}}[2J")), "{letter} in {output}");
    }
}

#[test]
fn a_question_that_the_agent_withdraws_is_closed() {
    let script = r#"turn
        send '"id":7,"method":"session/request_permission","params":{"sessionId":"s","toolCall":{"toolCallId":"t"},"options":[]}'
        until [ -e go ]; do sleep 0.01; done
        send '"method":"$/cancel_request","params":{"requestId":7}'; read -r line; say later; end"#;
    let folder = tempdir().unwrap();
    let mut client = against(&folder, &[], script);
    client.shows("Answer y, N");
    fs::write(folder.path().join("go"), "").unwrap();
    client.shows("(withdrawn)").shows("later").exits(0);
}

#[test]
fn an_agent_that_dies_or_stops_short_is_a_failure_with_its_reason() {
    let folder = tempdir().unwrap();
    let dies = "turn; say half; echo 'missing API key' >&2; exit 3";
    against(&folder, &[], dies).shows("half\n").shows("status 3").shows("missing API key").exits(1);
    against(&folder, &[], "turn; end refusal").shows("refused").exits(1);
}

#[test]
fn an_agent_that_ignores_the_cancel_does_not_hold_the_user() {
    let folder = tempdir().unwrap();
    let deaf = || against(&folder, &[], "turn; say busy; sleep 600");
    deaf().shows("busy").gets(Signal::INT).shows("Cancelling").gets(Signal::INT).exits(130);
    deaf().shows("busy").gets(Signal::TERM).exits(130);
}
