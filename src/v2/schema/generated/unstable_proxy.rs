// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

newtype! {
    /// Stands in for `initialize` to a component that has a successor in a chain of proxies.
    /// (Feature `unstable`.)
    pub struct InitializeProxyRequest(pub InitializeRequest);
}

newtype! {
    /// A proxy's answer to its initialization, given once its successor has answered. (Feature
    /// `unstable`.)
    pub struct InitializeProxyResponse(pub InitializeResponse);
}
