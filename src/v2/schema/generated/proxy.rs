// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
newtype! {
    /// Part of the protocol.
    pub struct InitializeProxyRequest(pub InitializeRequest);
}

#[cfg(feature = "unstable")]
newtype! {
    /// Part of the protocol.
    pub struct InitializeProxyResponse(pub InitializeResponse);
}
