//! Any JSON as the params or the result of each method.

use std::iter::from_fn;

use acp_sansio::rpc::Connection;
use acp_sansio::testing::Dice;
use acp_sansio::{Config, Diagnostic, Error, Event, Rule, Side};
use serde_json::Value;

use super::bytes::{call, ready};
use super::protocol::{AnyRole, Method, Type, Version};

/// What is decoded can be encoded, and that decodes and encodes to itself. Returns whether
/// `text` decodes at all.
pub(crate) fn fixed_point(ty: &Type, text: &str) -> bool {
    let Some(once) = (ty.recode)(text) else { return false };
    assert_eq!((ty.recode)(&once), Some(once), "{}", ty.name);
    true
}

/// A connection decodes the text, and the same JSON in another order of keys, to what serde makes
/// of it by way of a `Value`. Returns whether the rules let that be seen.
pub(crate) fn agree(
    version: &Version,
    method: &Method,
    is_result: bool,
    text: &str,
    seed: u8,
) -> bool {
    // A null stands for no params, or for an empty result.
    let Some(value) = serde_json::from_str::<Value>(text).ok().filter(|it| !it.is_null()) else {
        return false;
    };
    let reader = if is_result { method.sender } else { method.sender.peer() };
    let read = version.roles[usize::from(reader == Side::Agent)].read;
    // Of another version's handshake, more is forgiven.
    if method.name == "initialize" && value["protocolVersion"] != version.number {
        return false;
    }
    let expected = (method.body(is_result).recode_value)(&value);
    [text, &shuffled(&value, &Dice::new(seed.into()))].into_iter().all(|text| {
        read(version, method, text).inspect(|got| assert_eq!(*got, expected, "{text}")).is_some()
    })
}

fn shuffled(value: &Value, dice: &Dice) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|it| shuffled(it, dice)).collect::<Vec<_>>().join(","))
        }
        Value::Object(object) => {
            let mut members = Vec::new();
            for (key, value) in object {
                let member = format!("{}:{}", Value::from(&**key), shuffled(value, dice));
                members.insert(dice.below(members.len() + 1), member);
            }
            format!("{{{}}}", members.join(","))
        }
        scalar => scalar.to_string(),
    }
}

/// What a connection makes of `body`: a result if `method` is its own, and otherwise params. It is
/// `Some(None)` if it does not decode, and `None` if another rule or a limit is in the way.
pub(crate) fn read<R: AnyRole>(
    version: &Version,
    method: &Method,
    body: &str,
) -> Option<Option<Value>> {
    let config = Config::default();
    #[cfg(feature = "unstable")]
    let config = config.unstable(true);
    let is_handshake = method.name == "initialize";
    let mut end = if is_handshake { Connection::new(config) } else { ready::<R>(version, config) };
    let line = if method.sender == R::SIDE {
        let params =
            if is_handshake { version.handshake["client"].clone() } else { method.params.least() };
        format!(r#"{{"result":{body},"id":{}}}"#, call(&mut end, method, params)?)
    } else {
        let id = if method.result.is_some() { r#","id":9"# } else { "" };
        format!(r#"{{"params":{body},"method":"{}"{id}}}"#, method.name)
    };
    end.receive_message(line.as_bytes());
    // An id that is too long to keep is also a matter of shape, but it has been decoded.
    let is_unfit = |breach: &acp_sansio::Breach| {
        breach.rule == Rule::Shape && !breach.detail.contains("bytes")
    };
    from_fn(|| end.poll_event()).find_map(|event| match event {
        Event::Request(request) => Some(Some(R::open_request(request).0.params)),
        Event::Notification(notification) => Some(Some(R::open_notification(notification).params)),
        Event::Response(_, Ok(result)) => Some(Some(R::open_response(result))),
        Event::Response(_, Err(Error::Breach(breach)))
        | Event::Diagnostic(Diagnostic::Breach { breach, .. }) => is_unfit(&breach).then_some(None),
        _ => None,
    })
}
