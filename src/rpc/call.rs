//! Our requests, from the caller's side.

use std::fmt;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{RequestId, Response};
use crate::{Breach, Error, Result, Rule};

/// Names one of our calls. Ids count up from 0 and are never reused on a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(pub(crate) i64);

impl From<CallId> for RequestId {
    fn from(call: CallId) -> Self {
        Self::Number(call.0)
    }
}

/// A call whose result is a `T`. It is only a name: dropping it does nothing.
pub struct Call<T> {
    id: CallId,
    result: PhantomData<fn() -> T>,
}

impl<T> Call<T> {
    pub(crate) fn new(id: CallId) -> Self {
        Self { id, result: PhantomData }
    }

    /// The id that its [`Event::Response`](super::Event::Response) will carry.
    pub fn id(&self) -> CallId {
        self.id
    }
}

impl<T: DeserializeOwned + 'static> Call<T> {
    /// Turns the result in this call's [`Event::Response`](super::Event::Response) into a `T`.
    pub fn output(&self, result: Result<impl Response>) -> Result<T> {
        let mut typed = None;
        let unfit = |detail: &dyn fmt::Display| Error::Breach(Breach::new(Rule::Shape, "", detail));
        match result?.put(&mut typed) {
            Some(raw) => from_raw(raw).map_err(|error| unfit(&error)),
            None => typed.ok_or_else(|| unfit(&"the result belongs to another call")),
        }
    }
}

fn from_raw<T: DeserializeOwned + 'static>(raw: Value) -> Result<T, String> {
    let mut raw = Some(raw);
    if let Some(same) = (&mut raw as &mut dyn std::any::Any).downcast_mut().and_then(Option::take) {
        return Ok(same);
    }
    // serde's own message would quote the value.
    super::message::from_value(&raw.unwrap_or_default())
        .map_err(|_| format!("the result is not a `{}`", std::any::type_name::<T>()))
}

impl<T> Clone for Call<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Call<T> {}

impl<T> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Call").field(&self.id.0).finish()
    }
}

impl<T> From<Call<T>> for CallId {
    fn from(call: Call<T>) -> Self {
        call.id
    }
}
