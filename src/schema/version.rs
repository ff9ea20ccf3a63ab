//! The number that `initialize` negotiates.

use std::fmt;

use super::codec::*;

newtype! {
    /// A major version of the protocol. Additions within one are announced as capabilities.
    #[derive(Copy, Eq, PartialOrd, Ord, Hash)]
    pub struct ProtocolVersion(pub u16);
}

impl ProtocolVersion {
    /// Version 1.
    pub const V1: Self = Self(1);
    /// Version 2.
    pub const V2: Self = Self(2);
}

impl fmt::Display for ProtocolVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
