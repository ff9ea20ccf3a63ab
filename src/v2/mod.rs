//! Version 2 of the protocol, which is a preview and may change.

pub mod schema;
pub mod unstable;
