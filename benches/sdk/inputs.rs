//! Streams of updates, as the lines that a client reads.

use acp_sansio::testing::transcript;
use serde_json::{Value, json};

const WORDS: [&str; 7] = [" the", " session", ".\n\n", " naïve", " `buffer`", " 日本語", " \"is\""];

pub fn word(n: usize) -> String {
    WORDS[n % 7].to_owned() + WORDS[n / 7 % 7]
}

fn lines(count: usize, params: impl Fn(usize) -> Value) -> String {
    let line = |n| json!({ "jsonrpc": "2.0", "method": "session/update", "params": params(n) });
    (0..count).map(|n| format!("{}\n", line(n))).collect()
}

fn updates(count: usize, update: impl Fn(usize) -> Value) -> String {
    lines(count, |n| json!({ "sessionId": "s0", "update": update(n) }))
}

fn chunk(text: String) -> Value {
    json!({ "sessionUpdate": "agent_message_chunk", "content": { "type": "text", "text": text } })
}

fn tool_call(n: usize, kind: Value, line: Value) -> Value {
    json!({
        "sessionUpdate": "tool_call", "toolCallId": format!("call-{n}"), "title": word(n),
        "kind": kind, "status": "pending", "rawInput": { "path": "/src/lib.rs", "limit": n },
        "locations": [{ "path": "/src/lib.rs", "line": line }],
    })
}

/// The text with every character beyond ASCII as a `\u` escape, as Python writes it.
fn escaped(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(ascii @ ..128) => char::from(ascii).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(unit).collect()
}

/// The agents' updates in the transcripts, all moved to one session.
fn recorded() -> Option<String> {
    let mut lines = String::new();
    let mut files: Vec<_> = std::fs::read_dir(std::env::var_os("ACP_TRANSCRIPTS")?)
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    files.retain(|path| {
        path.extension().is_some_and(|it| it == "jsonl") && !path.to_string_lossy().contains("-v2-")
    });
    files.sort();
    for path in files {
        for (_, entry) in transcript::parse(&std::fs::read(path).unwrap()).unwrap() {
            let message: Value = serde_json::from_str(&entry.line).unwrap_or_default();
            if let (Some("session/update"), Some(id)) =
                (message["method"].as_str(), message["params"]["sessionId"].as_str())
            {
                lines += &(entry.line.replace(id, "s0") + "\n");
            }
        }
    }
    Some(lines)
}

/// Each stream with its name. They use the sessions `s0` to `s999`.
pub fn streams() -> Vec<(&'static str, String)> {
    let page: String = (0..75_000).map(word).collect();
    let mut streams = vec![
        ("chunks", updates(1000, |n| chunk(word(n)))),
        (
            "chunks of 1,000 sessions",
            lines(1000, |n| json!({ "sessionId": format!("s{n}"), "update": chunk(word(n)) })),
        ),
        ("chunks with escapes", escaped(&updates(1000, |n| chunk(word(n))))),
        ("tool calls", updates(1000, |n| tool_call(n, json!("read"), json!(n + 1)))),
        ("tool calls with invalid fields", updates(1000, |n| tool_call(n, json!(9), json!(-1)))),
        ("1 MiB of text", updates(1, |_| chunk(page.clone()))),
        ("1 MiB of text with escapes", escaped(&updates(1, |_| chunk(page.clone())))),
    ];
    streams.extend(recorded().map(|lines| ("transcripts", lines)));
    streams
}
