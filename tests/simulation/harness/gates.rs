//! What has to be advertised, written down apart from the crate's own rules.
//!
//! A gate pairs a subject with a JSON pointer into `{ "client": params, "agent": result }` of the
//! handshake. A subject is a method, or a value such as `block:image`; one that starts with `?` is
//! unstable. A pointer that ends in `!` is to a boolean.

use acp_sansio::testing::Dice;
use serde_json::{Value, json};

use super::protocol::Version;

/// A handshake that advertises all but one in `gaps` of the capabilities, or all for 0.
pub(crate) fn advertise(version: &Version, dice: &Dice, gaps: usize) -> Value {
    let mut handshake = version.handshake.clone();
    for (_, pointer) in version.gates.iter().filter(|_| !dice.one_in(gaps)) {
        let path = pointer.trim_end_matches('!').split('/').skip(1);
        let slot = path.fold(&mut handshake, |object, key| &mut object[key]);
        if slot.is_null() {
            *slot = match *pointer {
                "/agent/authMethods" => {
                    json!([{ "type": "agent", "id": "id-0", "methodId": "id-0", "name": "Key" }])
                }
                _ if pointer.ends_with('!') => true.into(),
                _ => json!({}),
            };
        }
    }
    handshake
}

/// The first subject in a message that was not advertised. Values are gated only on their way out,
/// but for those that the receiver has to refuse too: a system prompt, an elicitation's mode, and a
/// prompt's blocks from version 2 on.
pub(crate) fn unadvertised(
    version: &Version,
    handshake: &Value,
    unstable: bool,
    method: &str,
    params: &Value,
    sending: bool,
) -> Option<&'static str> {
    let lists = |key: &str, tag: &str| {
        params[key].as_array().is_some_and(|items| items.iter().any(|item| item["type"] == tag))
    };
    let is_setup = matches!(method, "session/new" | "session/load" | "session/resume");
    let holds = |subject: &str| match subject.split_once(':') {
        None => subject == method,
        Some(("block", tag)) => {
            (sending || version.number > 1) && method == "session/prompt" && lists("prompt", tag)
        }
        Some(("mcp", tag)) => sending && is_setup && lists("mcpServers", tag),
        Some(("setup", key)) => {
            (sending || key == "systemPrompt")
                && is_setup
                && !params[key].is_null()
                && params[key] != json!([])
        }
        Some(("mode", tag)) => method == "elicitation/create" && params["mode"] == tag,
        Some(("update", tag)) => {
            sending && method == "session/update" && params["update"]["sessionUpdate"] == tag
        }
        Some(_) => unreachable!("{subject} is no subject"),
    };
    let missing = |(subject, pointer): &&(&str, &str)| {
        subject.strip_prefix('?').map_or_else(|| holds(subject), |it| unstable && holds(it))
            && handshake.pointer(pointer.trim_end_matches('!')).is_none()
    };
    version.gates.iter().find(missing).map(|(subject, _)| *subject)
}
