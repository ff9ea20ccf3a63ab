//! The traits that give a method its name and types, and how the rules get to see its values.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Check, Effect, Lessening, Lesser, Outcome, Received, Update};
use crate::jsonrpc::{Message, Payload, Urgency};
use crate::schema::{ProtocolVersion, SessionId};
use crate::wire::{Body, Frame, RpcError, json};

pub(super) const SESSION_UPDATE: &str = "session/update";

/// The params of a request. The standard ones implement it; implement it for an extension.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Weather { city: String }
///
/// impl acp_sansio::Request for Weather {
///     const METHOD: &'static str = "_example.com/weather";
///     type Response = f64;
/// }
/// ```
pub trait Request: Serialize + DeserializeOwned + 'static {
    /// The name on the wire. An extension's starts with `_`.
    const METHOD: &'static str;
    /// The result of a call that succeeds.
    type Response: Serialize + DeserializeOwned + 'static;

    #[doc(hidden)]
    fn standard(&self) -> Option<Standard<'_>> {
        None
    }
}

/// The params of a notification. The standard ones implement it; implement it for an extension.
pub trait Notification: Serialize + DeserializeOwned + 'static {
    /// The name on the wire. An extension's starts with `_`.
    const METHOD: &'static str;

    #[doc(hidden)]
    fn standard(&self) -> Option<Standard<'_>> {
        None
    }
}

/// The params of a standard method, as the rules see them.
#[derive(Clone, Copy)]
pub struct Standard<'a> {
    /// The numbers of the versions that have this type.
    versions: &'static [u16],
    pub(super) session: Option<&'a SessionId>,
    pub(crate) params: &'a dyn CheckParams,
}

impl<'a> Standard<'a> {
    #[inline]
    pub(crate) fn new(
        params: &'a dyn CheckParams,
        versions: &'static [u16],
        session: Option<&'a SessionId>,
    ) -> Self {
        Self { versions, session, params }
    }

    /// The session that they name.
    pub(crate) fn session(self) -> Option<&'a SessionId> {
        self.session
    }

    #[inline]
    pub(super) fn is_in(self, version: ProtocolVersion) -> bool {
        self.versions.contains(&version.0)
    }
}

impl fmt::Debug for Standard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Standard").finish_non_exhaustive()
    }
}

/// How the params of a standard method describe themselves to the rules.
pub(crate) trait CheckParams: Body {
    fn check(&self, _check: &mut Check<'_>) -> Effect {
        Effect::None
    }

    /// What to send to a client that cannot take these, if anything will do.
    fn lessen(&self, _lessening: &mut Lessening<'_>) -> Option<Lesser<Box<dyn CheckParams>>> {
        None
    }

    /// A copy to send later. Only an update is ever held, so nothing else has one.
    fn to_held(&self) -> Option<Box<dyn CheckParams + Send>> {
        None
    }
}

/// How the result of a standard method describes itself to the rules.
pub(crate) trait CheckResult: Body {
    /// `request` is the effect of the request that it answers.
    fn check(&self, _request: &Effect, _check: &mut Check<'_>) -> Outcome {
        Outcome::None
    }

    /// What to send to a client that cannot take this, if anything will do.
    fn lessen(&self, _lessening: &mut Lessening<'_>) -> Option<Box<dyn CheckResult>> {
        None
    }

    /// What we send in place of this result, if not the result itself. `turn_cancelled` says that it
    /// ends a turn which was cancelled.
    fn amended(&self, _turn_cancelled: bool) -> Option<Box<dyn CheckResult>> {
        None
    }
}

/// A request or notification whose method is not a standard one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RawMessage {
    /// The name on the wire.
    pub method: String,
    /// The params; `{}` if they were absent or null.
    pub params: Value,
}

impl RawMessage {
    pub(crate) fn new(message: Received<'_>) -> Self {
        Self { method: message.name.to_owned(), params: message.params.to_value() }
    }

    /// Reads the params as an extension's type. The error is the one to answer with.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, RpcError> {
        from_value(&self.params).map_err(RpcError::invalid_params)
    }
}

/// Peers write "nothing" as `{}` or as `null`, and a type may want either.
pub(super) fn from_value<T: DeserializeOwned>(value: &Value) -> serde_json::Result<T> {
    T::deserialize(value).or_else(|error| match value {
        Value::Null => T::deserialize(serde_json::json!({})).or(Err(error)),
        Value::Object(map) if map.is_empty() => T::deserialize(Value::Null).or(Err(error)),
        _ => Err(error),
    })
}

/// A request or notification on its way out.
#[derive(Clone)]
pub(crate) struct Outgoing<'a> {
    pub(super) message: Message<'a>,
    pub(super) standard: Option<Standard<'a>>,
    /// It is a question that belongs to background work, which a cancel spares.
    pub(super) in_background: bool,
    /// It is the lesser form of another, and has none itself.
    pub(super) is_lesser: bool,
}

impl<'a> Outgoing<'a> {
    #[inline]
    fn new(
        method: Cow<'static, str>,
        params: &'a dyn Body,
        standard: Option<Standard<'a>>,
    ) -> Self {
        let session = standard.and_then(|it| it.session).map(SessionId::shared);
        let message =
            Message { method, session, payload: Payload::Body(params), urgency: Urgency::Waits };
        Self { message, standard, in_background: false, is_lesser: false }
    }

    #[inline]
    pub(crate) fn request<Q: Request>(params: &'a Q) -> Self {
        Self::new(Q::METHOD.into(), params, params.standard())
    }

    #[inline]
    pub(crate) fn notification<N: Notification>(params: &'a N) -> Self {
        Self::new(N::METHOD.into(), params, params.standard())
    }

    pub(crate) fn raw(method: &str, params: &'a Value) -> Self {
        Self::new(method.to_owned().into(), params, None)
    }

    pub(super) fn frame(frame: &'a Frame<'a>) -> Self {
        let (method, session) = (frame.subject().method.clone(), frame.subject().session.as_ref());
        let (method, payload) = (method.unwrap_or_default(), Payload::Frame(frame));
        let message = Message { method, session, payload, urgency: Urgency::Waits };
        Self { message, standard: None, in_background: false, is_lesser: false }
    }

    /// A standard message whose params this layer has put together.
    #[inline]
    pub(super) fn own(
        method: &'static str,
        session: &'a SessionId,
        params: &'a dyn CheckParams,
    ) -> Self {
        Self::new(method.into(), params, Some(Standard::new(params, &[1, 2], Some(session))))
    }

    #[inline]
    pub(crate) fn urgency(mut self, urgency: Urgency) -> Self {
        self.message.urgency = urgency;
        self
    }

    /// The same message, with the lesser form of its params.
    pub(super) fn lesser<'b>(&self, params: &'b dyn CheckParams) -> Outgoing<'b>
    where
        'a: 'b,
    {
        let message = Message { payload: Payload::Body(params), ..self.message.clone() };
        let standard = self.standard.map(|it| Standard { params, ..it });
        Outgoing { message, standard, in_background: self.in_background, is_lesser: true }
    }

    pub(crate) fn in_background(self) -> Self {
        Self { in_background: true, ..self }
    }
}

/// The params of `session/update`, so that sending one takes no copy of the update.
pub(super) struct UpdateParams<'a, U: Update> {
    session: Cow<'a, SessionId>,
    update: Cow<'a, U>,
}

impl<'a, U: Update> UpdateParams<'a, U> {
    #[inline]
    pub(super) fn new(session: &'a SessionId, update: &'a U) -> Self {
        Self { session: Cow::Borrowed(session), update: Cow::Borrowed(update) }
    }

    pub(super) fn boxed(session: &SessionId, update: U) -> Box<dyn CheckParams + Send> {
        Box::new(UpdateParams {
            session: Cow::Owned(session.clone()),
            update: Cow::<U>::Owned(update),
        })
    }
}

/// Most of what an agent sends is these, so their keys are not escaped anew each time.
impl<U: Update> Body for UpdateParams<'_, U> {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        out.extend_from_slice(b"{\"sessionId\":");
        json::write(out, self.session.as_str())?;
        out.extend_from_slice(b",\"update\":");
        json::write(out, &*self.update)?;
        out.push(b'}');
        Ok(())
    }
}

impl<U: Update> CheckParams for UpdateParams<'_, U> {
    #[inline]
    fn check(&self, check: &mut Check<'_>) -> Effect {
        self.update.check(&self.session, check)
    }

    fn lessen(&self, lessening: &mut Lessening<'_>) -> Option<Lesser<Box<dyn CheckParams>>> {
        let lesser = self.update.lessen(&self.session, lessening)?;
        Some(lesser.map(|update| Self::boxed(&self.session, update) as _))
    }

    fn to_held(&self) -> Option<Box<dyn CheckParams + Send>> {
        Some(Self::boxed(&self.session, self.update.clone().into_owned()))
    }
}
