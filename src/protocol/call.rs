//! Our requests, from the caller's side.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::message::from_value;
use crate::jsonrpc::CallId;
use crate::schema::{SessionId, TerminalId};
use crate::{Breach, Error, Limit, Result, Rule, Sealed};

/// A call whose result is a `T`. It is only a name: dropping it does nothing.
pub struct Call<T> {
    id: CallId,
    result: PhantomData<fn() -> T>,
}

impl<T> Call<T> {
    pub(crate) fn new(id: CallId) -> Self {
        Self { id, result: PhantomData }
    }

    /// The id that its [`Event::Response`](crate::Event::Response) will carry.
    pub fn id(&self) -> CallId {
        self.id
    }
}

impl<T: DeserializeOwned + 'static> Call<T> {
    /// Turns the result in this call's [`Event::Response`](crate::Event::Response) into a `T`.
    pub fn output(&self, result: Result<impl Response>) -> Result<T> {
        let unfit = |detail: &dyn fmt::Display| Error::Breach(Breach::new(Rule::Shape, "", detail));
        let mut typed = None;
        match (result?.unless_error()?.put(&mut ResultSlot(&mut typed)), typed) {
            (_, Some(typed)) => Ok(typed),
            // serde's own message would quote the value.
            (Some(raw), None) => from_value(&raw).map_err(|_| {
                unfit(&format_args!("the result is not a `{}`", std::any::type_name::<T>()))
            }),
            (None, None) => Err(unfit(&"the result belongs to another call")),
        }
    }
}

impl<T> Clone for Call<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Call<T> {}

impl<T> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Call").field(&self.id).finish()
    }
}

impl<T> From<Call<T>> for CallId {
    fn from(call: Call<T>) -> Self {
        call.id
    }
}

/// The result of any call of a role. [`Call::output`] gives it its type. Only this crate
/// implements it.
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait Response: Sealed + Sized + fmt::Debug + Send + Sync {
    /// Fails if this is a whole response that holds an error.
    #[doc(hidden)]
    fn unless_error(self) -> Result<Self> {
        Ok(self)
    }

    /// Moves the result into `slot` if it has that type. A raw one that has not is returned.
    #[doc(hidden)]
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value>;
}

/// The caller's variable for the result of a [`Call`]. A call does not name its role, so only a
/// comparison of types can match it with a variant of that role's results.
#[derive(Debug)]
pub struct ResultSlot<'a>(&'a mut dyn Any);

impl ResultSlot<'_> {
    /// Returns the value if the slot is for another type.
    #[inline]
    pub(crate) fn fill<T: 'static>(&mut self, value: T) -> Option<T> {
        match self.0.downcast_mut::<Option<T>>() {
            Some(slot) => slot.replace(value).and(None),
            None => Some(value),
        }
    }
}

/// What the end of a call means beyond its result.
#[derive(Debug, Clone)]
pub(crate) enum CallEnd {
    Other,
    Initialize,
    /// A turn has ended in this session. Its updates were those after the place `start`.
    Turn {
        session: SessionId,
        start: u64,
    },
    /// A load or resume of this session has ended.
    Attach(SessionId),
    /// The call made this session. With `flushed_early`, some of its updates were over that limit,
    /// and were delivered before the response.
    Created {
        session: SessionId,
        flushed_early: Option<Limit>,
    },
    /// The call closed these sessions.
    Closed(Vec<SessionId>),
    /// The call made this terminal.
    Terminal(SessionId, TerminalId),
}

/// What becomes of a call whose caller goes away, for a driver that keeps sessions' streams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhenDropped {
    /// It is abandoned.
    Abandon,
    /// The peer is asked to stop, and its end still has to be seen.
    Withdraw,
    /// It goes on, and its end still has to be seen.
    GoOn,
}
