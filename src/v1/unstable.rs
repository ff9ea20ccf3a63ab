//! The types and handler traits of the unstable schema, any of which may change in any release.
//!
//! Without the feature `unstable` this is empty. With it, a connection still behaves as before
//! until it is switched on, by `Config::unstable` or by any unstable step of a builder.

#[cfg(feature = "unstable")]
pub use {
    super::handlers::unstable_traits::*, super::schema::unstable_types::*,
    crate::schema::unstable_types::*,
};
