//! Any bytes into each role.

use std::iter::from_fn;

use acp_sansio::rpc::Connection;
use acp_sansio::testing::Dice;
use acp_sansio::{Config, Event, Side};
use serde_json::{Value, json};

use super::actor::SESSIONS;
use super::gates::advertise;
use super::protocol::{AnyRole, Message, Method, Version};
use super::run::pick_config;

/// A connection on which everything is advertised and a session is active, with nothing pending.
pub(crate) fn ready<R: AnyRole>(version: &Version, config: Config) -> Connection<R> {
    let (mut end, handshake) = (Connection::<R>::new(config), advertise(version, &Dice::new(0), 0));
    let session = [json!({ "cwd": "/", "mcpServers": [] }), json!({ "sessionId": SESSIONS[0] })];
    let handshake = [handshake["client"].clone(), handshake["agent"].clone()];
    for (id, (method, [params, result])) in
        [("initialize", handshake), ("session/new", session)].into_iter().enumerate()
    {
        if R::SIDE == Side::Client {
            R::send(&mut end, &Message::new(method, true, params)).unwrap();
            end.receive_message(json!({ "id": id, "result": result }).to_string().as_bytes());
            assert!(matches!(from_fn(|| end.poll_event()).last(), Some(Event::Response(_, Ok(_)))));
        } else {
            let request = json!({ "id": id, "method": method, "params": params });
            end.receive_message(request.to_string().as_bytes());
            let Some(Event::Request(request)) = end.poll_event() else { panic!("no {method}") };
            R::open_request(request).1.respond(&mut end, &result).unwrap();
        }
        take_output(&mut end);
    }
    end
}

/// Calls `method` with the least params, if the rules allow that, and gives the id.
pub(crate) fn call<R: AnyRole>(
    end: &mut Connection<R>,
    method: &Method,
    mut params: Value,
) -> Option<Value> {
    if let Some(id) = params.get_mut("sessionId") {
        *id = SESSIONS[0].into();
    }
    let call = R::send(end, &Message::new(method.name, true, params)).ok()??;
    Some(json!(acp_sansio::rpc::RequestId::from(call)))
}

fn take_output<R: AnyRole>(end: &mut Connection<R>) -> Vec<u8> {
    let output = end.outbound().to_vec();
    end.advance(output.len());
    output
}

/// With nothing answered meanwhile, events and output do not depend on how `bytes` are split. And
/// whatever they were, closing leaves no request or call open.
pub(crate) fn split<R: AnyRole>(version: &Version, [setup, limits, pieces]: [u8; 3], bytes: &[u8]) {
    let (config, _) = pick_config(&Dice::new(limits.into()));
    let outcome = |next_piece: &dyn Fn() -> usize| {
        let mut end =
            if setup % 8 == 7 { Connection::new(config) } else { ready::<R>(version, config) };
        let ours = version.methods.iter().filter(|it| it.sender == R::SIDE && it.result.is_some());
        // Which calls are open, and under which ids, follows from `setup`.
        for method in ours.cycle().skip(setup.into()).take(6) {
            call(&mut end, method, method.params.least());
            take_output(&mut end);
        }
        let mut rest = bytes;
        while let Some(piece) =
            rest.split_off(..next_piece().min(rest.len())).filter(|it| !it.is_empty())
        {
            end.receive(piece);
        }
        end.receive_end();
        let (mut events, mut output) = (Vec::new(), Vec::new());
        for closing in [false, true] {
            if closing {
                end.close();
            }
            while end.has_event() || !end.outbound().is_empty() {
                events.extend(from_fn(|| end.poll_event()));
                output.extend(take_output(&mut end));
            }
        }
        let usage = end.usage();
        assert!(end.is_finished() && usage.calls + usage.undelivered == 0, "{usage:?}");
        (format!("{events:?}"), String::from_utf8(output).unwrap())
    };
    let dice = Dice::new(pieces.into());
    assert_eq!(outcome(&|| usize::MAX), outcome(&|| 1 + dice.below(pieces.into())));
}
