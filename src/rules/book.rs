//! The whole state of the rules, and the steps that every message takes through it.
//!
//! A request or notification is looked up, checked and, if it goes ahead, opened. A response is
//! checked and settled. None of this depends on which end keeps the book.

use std::any::Any;

use super::{Check, Config, Effect, Ledger, Method, Outcome, Side, Version};
use crate::Rule;
use crate::rpc::{ErrorCode, RpcError};

pub(crate) struct Book<V> {
    pub(crate) version: V,
    pub(crate) ledger: Ledger,
}

/// What is remembered of an open request.
pub(crate) struct Note<M> {
    /// `None` for a raw one.
    pub(crate) method: Option<M>,
    pub(crate) effect: Effect,
    /// Its turn was cancelled, which decides the answer.
    pub(crate) cancelled: bool,
}

impl<M: Method> Note<M> {
    pub(crate) fn name(&self) -> &'static str {
        self.method.map_or("", |method| method.info().name)
    }

    /// Closing or deleting what is already gone has succeeded, whatever older agents say.
    /// Archiving it, which is unstable, has not.
    pub(crate) fn is_success(&self, error: &RpcError) -> bool {
        matches!(self.effect, Effect::Close(_) | Effect::Delete)
            && error.code == ErrorCode::RESOURCE_NOT_FOUND
            && self.method.is_some_and(|method| !method.info().unstable)
    }

    pub(crate) fn check_error(&self, error: &RpcError, check: &mut Check<'_>) {
        if matches!(self.effect, Effect::AuthStatus) && error.code == ErrorCode::AUTH_REQUIRED {
            check.breach(Rule::AuthStatusPure, "it failed for want of signing in");
        }
    }
}

impl<V: Version> Book<V> {
    pub(crate) fn new(config: Config) -> Self {
        let ledger = Ledger {
            config,
            #[cfg(feature = "v2")]
            works: super::Works::new(V::NUMBER),
            ..Ledger::default()
        };
        Self { version: V::default(), ledger }
    }

    /// Finds the method, and checks what can be told from its name. `None` is a raw method.
    #[inline]
    pub(crate) fn look_up(
        &self,
        name: &str,
        sender: Side,
        is_request: bool,
        check: &mut Check<'_>,
    ) -> Option<V::Method> {
        let typed = |method: &V::Method| self.ledger.config.unstable || !method.info().unstable;
        let method = V::Method::find(name, sender, is_request).filter(typed);
        #[cfg(feature = "unstable")]
        if method.is_some_and(|it| it.info().unstable)
            && self.ledger.check_proxy_method(name, sender, check)
        {
            return method;
        }
        self.ledger.handshake.check(sender, method == Some(V::Method::INITIALIZE), check);
        if let Some(method) = method {
            if let Some(capability) = self.version.missing_capability(method) {
                check.gate(Rule::GateMethod, false, capability);
            }
        } else if V::Method::ALL.iter().any(|other| other.info().name == name && typed(other)) {
            let kind = if is_request { "request" } else { "notification" };
            check.breach(
                Rule::Direction,
                format_args!("it is not a {kind} that the {sender} sends"),
            );
        }
        method
    }

    #[inline]
    pub(crate) fn check(
        &self,
        method: Option<V::Method>,
        params: &dyn Any,
        check: &mut Check<'_>,
    ) -> Note<V::Method> {
        let effect = method.map_or(Effect::Raw, |method| {
            self.version.check(&self.ledger, method, params, check).unwrap_or_else(|| {
                check.breach(Rule::Direction, "a standard method has to be sent as its own type");
                Effect::None
            })
        });
        Note { method, effect, cancelled: false }
    }

    #[inline]
    pub(crate) fn open(&mut self, effect: &Effect, params: &dyn Any) {
        match effect {
            Effect::None => return,
            Effect::Initialize => self.remember(params),
            _ => {}
        }
        self.ledger.open(effect);
    }

    fn remember(&mut self, handshake: &dyn Any) {
        #[cfg(feature = "unstable")]
        let handshake = self.unwrap_handshake(handshake);
        self.version.remember(handshake);
    }

    /// As `open`, for a request that `sender` made.
    pub(crate) fn open_request(&mut self, sender: Side, effect: &Effect, params: &dyn Any) {
        let relies = sender == Side::Client && !matches!(effect, Effect::Initialize);
        self.ledger.handshake.relied_on |= relies;
        self.open(effect, params);
        if matches!(effect, Effect::Ask { .. })
            && let Some(effect) = V::side_effect(&self.ledger, params)
        {
            self.ledger.open(&effect);
        }
    }

    pub(crate) fn check_result(
        &self,
        note: &Note<V::Method>,
        result: &dyn Any,
        check: &mut Check<'_>,
    ) -> Outcome {
        let Some(method) = note.method else { return Outcome::None };
        let outcome = self.version.check_result(&note.effect, method, result, check);
        self.ledger.check_outcome(&note.effect, &outcome, check);
        outcome
    }

    /// Ends a request, with its outcome and result if it succeeded.
    pub(crate) fn settle(&mut self, effect: &Effect, success: Option<(Outcome, &dyn Any)>) {
        if let (Effect::Initialize, Some((_, result))) = (effect, &success) {
            self.remember(*result);
        }
        self.ledger.settle(effect, success.map(|(outcome, _)| outcome));
    }
}
