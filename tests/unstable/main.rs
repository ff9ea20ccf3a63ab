//! The unstable schema. A test of a rule is named for it.

mod additive;
mod archive;
mod fork;
mod gates;
mod handlers;
mod mcp;
#[path = "../core/pair.rs"]
#[expect(dead_code, unused_imports, reason = "the tests of the core use the rest")]
mod pair;
mod proxy;
mod transcripts;
#[cfg(feature = "v2")]
mod v2;

use acp_sansio::Request;
use acp_sansio::rpc::Call;
use acp_sansio::v1::unstable::*;
use pair::*;

fn on() -> Config {
    Config::default().unstable(true)
}

/// Switched on, with the session `s` and every unstable feature advertised.
fn capable(config: Config) -> Pair {
    let client = json!({ "subagents": {}, "session": { "cursors": {}, "promptSuggestions": {} } });
    let agent = json!({
        "loadSession": true,
        "providers": {},
        "quota": {},
        "mcpCapabilities": { "acp": true },
        "sessionCapabilities": {
            "fork": {}, "archive": {}, "status": {}, "options": {}, "list": {}, "close": {},
        },
    });
    Pair::with(config, client, agent)
}

/// Sends a request of the client's, and gives the call with the token of the given variant.
macro_rules! start {
    ($pair:expr, $variant:ident, $params:expr) => {{
        let call = $pair.client.request(&$params).unwrap();
        $pair.settle();
        (call, token!($pair.agent, ClientRequest::$variant))
    }};
}
pub(crate) use start;

impl Pair {
    /// Answers a call of the client's, which then gets just that.
    #[track_caller]
    fn answer<T>(&mut self, (call, reply): (Call<T>, Reply<T>), result: T)
    where
        T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug + 'static,
    {
        self.agent.respond(reply, &result).unwrap();
        self.settle();
        assert_eq!(self.client.result(call).unwrap(), result);
    }

    #[track_caller]
    fn only_takes(&mut self, params: &impl Request, rule: Rule) {
        only_takes(&mut self.client, &mut self.agent, params, rule);
    }

    #[track_caller]
    fn forbids(&mut self, params: &impl Request, rule: Rule, code: i32) {
        forbids(&mut self.client, &mut self.agent, params, rule, code);
    }

    fn entries(&self) -> [usize; 2] {
        [self.client.usage().entries, self.agent.usage().entries]
    }
}

fn fork(source: &str) -> ForkSessionRequest {
    attach(source)
}

/// The first update of a cursor that allows a fork.
fn cursor(id: &str) -> Value {
    let anchor = json!({ "type": "user_message", "messageId": "m", "position": "before" });
    json!({ "sessionUpdate": "cursor_update", "cursorId": id, "anchor": anchor, "capabilities": { "fork": {} } })
}

fn suggestion(block: Value) -> Value {
    json!({ "sessionUpdate": "prompt_suggestions_update", "suggestions": [{ "prompt": [block] }] })
}

fn server(id: &str) -> McpServerAcp {
    McpServerAcp::new("tools", id)
}
