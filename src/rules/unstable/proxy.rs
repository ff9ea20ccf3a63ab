//! The connection between a conductor, which is its client, and a proxy, which is its agent.

use std::any::Any;

use serde_json::Value;

use super::Change;
use crate::Rule;
use crate::rpc::CANCEL_REQUEST;
use crate::rules::{Book, Check, Effect, Ledger, Outcome, Side, Version};

const INITIALIZE_PROXY: &str = "proxy/initialize";
const SUCCESSOR: &str = "proxy/successor";

impl<V: Version> Book<V> {
    /// Notes which of the two handshakes this is half of, and gives it as the plain one.
    pub(in crate::rules) fn unwrap_handshake<'a>(&mut self, half: &'a dyn Any) -> &'a dyn Any {
        let plain = V::unwrap_proxy(half);
        self.ledger.handshake.proxied = plain.is_some();
        plain.unwrap_or(half)
    }
}

impl Ledger {
    /// Checks when a proxy method may be sent. Returns false if `name` is not one.
    pub(in crate::rules) fn check_proxy_method(
        &self,
        name: &str,
        sender: Side,
        check: &mut Check<'_>,
    ) -> bool {
        let handshake = &self.handshake;
        match name {
            INITIALIZE_PROXY => handshake.check(sender, true, check),
            // From the request on, since a proxy answers only after its successor has.
            SUCCESSOR if handshake.proxied => {}
            SUCCESSOR => {
                handshake.check(sender, false, check);
                let detail = format!("the connection was not opened by `{INITIALIZE_PROXY}`");
                check.breach(Rule::GateMethod, detail);
            }
            _ => return false,
        }
        true
    }

    pub(in crate::rules) fn check_forwarded(&self, outcome: &Outcome, check: &mut Check<'_>) {
        let is_proxy = matches!(outcome, Outcome::Initialized(_)) && self.handshake.proxied;
        if is_proxy && !self.unstable.forwarded {
            check.breach(Rule::ProxyInitForward, "the proxy has not initialized its successor");
        }
    }
}

impl Check<'_> {
    /// Checks the message inside a `proxy/successor`.
    pub(crate) fn wrapped(&mut self, method: &str, params: Option<&Value>) {
        if method == CANCEL_REQUEST {
            self.breach(Rule::ProxyCancel, "cancel the `proxy/successor` call itself");
        }
        if params.is_some_and(|it| !(it.is_object() || it.is_array() || it.is_null())) {
            self.breach(Rule::Shape, "the params inside have to be an object or an array");
        }
    }

    /// As `wrapped`, for a request that the proxy makes.
    pub(crate) fn forwarded(&mut self, method: &str, params: Option<&Value>) -> Effect {
        self.wrapped(method, params);
        if method == "initialize" { Effect::Unstable(Change::Forward) } else { Effect::None }
    }
}
