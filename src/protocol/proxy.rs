//! The connection between a conductor, which is its client, and a proxy, which is its agent. It is
//! unstable.

use serde_json::Value;

use super::{Check, Effect, Method, Side};
use crate::Rule;
use crate::jsonrpc::CANCEL_REQUEST;
use crate::schema::Lazy;

fn is_for_successor(method: Method) -> bool {
    use Method::*;
    matches!(method, ProxySuccessor | NotifyProxySuccessor | CallSuccessor | NotifySuccessor)
}

impl Check<'_> {
    /// Whether this is a message to or from a proxy's successor. Those pass from the proxy's
    /// handshake on, since it answers only after its successor has.
    pub(super) fn reaches_successor(&self, method: Option<Method>) -> bool {
        self.state.handshake.is_proxied() && method.is_some_and(is_for_successor)
    }

    #[inline]
    pub(super) fn gate_successor(&mut self, method: Method) {
        if is_for_successor(method) && !self.state.handshake.is_proxied() {
            self.breach(Rule::GateMethod, "the connection was not opened by `proxy/initialize`");
        }
    }

    pub(super) fn proxy_has_forwarded(&mut self) {
        if self.state.handshake.is_proxied() && !self.state.handshake.is_successor_initialized() {
            self.breach(Rule::ProxyInitForward, "the proxy has not initialized its successor");
        }
    }

    /// Checks the request inside a `proxy/successor`.
    pub(crate) fn wrapped_request(&mut self, method: &str, params: &Option<Lazy<Value>>) -> Effect {
        self.wrapped(method, params);
        let initializes = self.sender == Side::Agent && method == "initialize";
        if initializes { Effect::InitializeSuccessor } else { Effect::None }
    }

    /// Checks the message inside a `proxy/successor`.
    pub(crate) fn wrapped(&mut self, method: &str, params: &Option<Lazy<Value>>) -> Effect {
        if method == CANCEL_REQUEST {
            self.breach(Rule::ProxyCancel, "cancel the `proxy/successor` call itself");
        }
        if params.as_ref().is_some_and(Lazy::is_scalar) {
            self.breach(Rule::Shape, "the params inside have to be an object or an array");
        }
        Effect::None
    }
}
