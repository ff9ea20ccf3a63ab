//! Fields for which absent and null differ.

use serde::{Serialize, Serializer};

use crate::wire::json::{Decode, Invalid, Node};

/// A field of an update, which may leave, clear or replace what the receiver holds.
///
/// A setter gives [`Set`](Self::Set); to clear, assign [`Clear`](Self::Clear) to the field.
///
/// ```
/// use acp_sansio::v1::schema::{Patch, SessionInfoUpdate};
///
/// let mut title = Some("Draft".to_owned());
/// SessionInfoUpdate::new().title.apply(&mut title);
/// assert_eq!(title.as_deref(), Some("Draft"));
/// Patch::Clear.apply(&mut title);
/// assert_eq!(title, None);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Patch<T> {
    /// Leave the value as it is. The field is absent on the wire.
    #[default]
    Keep,
    /// Remove the value. The field is `null` on the wire.
    Clear,
    /// Replace the value.
    Set(T),
}

impl<T> Patch<T> {
    /// Makes the change to `held`.
    pub fn apply(self, held: &mut Option<T>) {
        match self {
            Self::Keep => {}
            Self::Clear => *held = None,
            Self::Set(value) => *held = Some(value),
        }
    }

    /// The new value, if there is one.
    pub fn as_set(&self) -> Option<&T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Keep | Self::Clear => None,
        }
    }

    /// Whether this changes nothing.
    pub fn is_keep(&self) -> bool {
        matches!(self, Self::Keep)
    }
}

impl<T> From<T> for Patch<T> {
    fn from(value: T) -> Self {
        Self::Set(value)
    }
}

impl<T: Decode> Decode for Patch<T> {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        Ok(Option::decode(node)?.map_or(Self::Clear, Self::Set))
    }
}

/// Writes `null` unless it is `Set`. Leaving out `Keep` is up to the struct: see [`Patch::is_keep`].
impl<T: Serialize> Serialize for Patch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_set().serialize(serializer)
    }
}
