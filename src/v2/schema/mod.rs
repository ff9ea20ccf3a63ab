//! The messages of version 2, which is a preview and may change.
//!
//! They are built and read like [those of version 1](crate::v1::schema). A definition that means
//! the same in both versions is one type.

mod conveniences;
mod generated;

pub use crate::schema::IdleReason as StopReason;
#[cfg(feature = "unstable")]
pub(crate) use generated::unstable_types;
pub use generated::*;
pub use generated::{
    CancelSessionNotification as CancelNotification,
    UpdateSessionNotification as SessionNotification,
};

pub use crate::schema::*;
