//! JSON-RPC with no protocol on top.

use serde_json::Value;

use super::{
    Answer, CallId, Core, Event, Inbound, OpenCall, Outgoing, RawMessage, Reply, RpcError, Rules,
    Served, Ticket,
};
use crate::wire::json::Node;
use crate::{Limits, Result};

/// The role of a [`Connection`](super::Connection) that knows no methods and keeps only the rules
/// of JSON-RPC: for proxies, recorders and tests.
#[derive(Debug)]
pub enum Untyped {}

impl AsRef<Limits> for Limits {
    fn as_ref(&self) -> &Limits {
        self
    }
}

impl Inbound for Untyped {
    type Config = Limits;
    type Request = (RawMessage, Reply<Value>);
    type Notification = RawMessage;
    type Response = Value;
}

impl Rules for Untyped {
    type State = ();
    type Note = ();

    fn new(_: Limits) {}

    fn on_request(
        core: &mut Core<Self>,
        method: &str,
        params: Node<'_>,
        ticket: Ticket,
        size: usize,
    ) -> Result<(), RpcError> {
        let id = core.rpc.served.admit(&ticket.cancellation(), (), size);
        core.rpc.deliver_request(id, (RawMessage::new(method, params), Reply::new(ticket)));
        Ok(())
    }

    fn on_notification(core: &mut Core<Self>, method: &str, params: Node<'_>, size: usize) {
        core.rpc.inbox.push(Event::Notification(RawMessage::new(method, params)), size);
    }

    fn on_response(
        core: &mut Core<Self>,
        call: OpenCall<()>,
        result: Result<Node<'_>>,
        size: usize,
    ) {
        core.rpc.settle(call, result.map(Node::to_value), size);
    }

    fn call(core: &mut Core<Self>, request: Outgoing<'_>) -> Result<CallId> {
        let id = core.rpc.write_request(request)?;
        core.rpc.calls.open(id, ());
        Ok(id)
    }

    fn notify(core: &mut Core<Self>, notification: Outgoing<'_>) -> Result<()> {
        core.rpc.output.notify(notification)
    }

    fn answer(core: &mut Core<Self>, served: Served<()>, answer: Answer<'_>) -> Result<()> {
        core.rpc.write_answer(&served, answer, RpcError::method_not_found)
    }
}
