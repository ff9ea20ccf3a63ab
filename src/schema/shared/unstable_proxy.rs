// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Carries a notification to or from the next component in a chain of proxies. (Feature
    /// `unstable`.)
    pub struct ProxySuccessorNotification {
        /// The method of the notification inside.
        method: String = required("method", strict), new into(String);
        /// Its params, an object or an array.
        params: Option<Lazy<Value>> = optional("params", strict), set into(Lazy<Value>);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Carries a request to or from the next component in a chain of proxies. (Feature `unstable`.)
    pub struct ProxySuccessorRequest {
        /// The method of the request inside.
        method: String = required("method", strict), new into(String);
        /// Its params, an object or an array.
        params: Option<Lazy<Value>> = optional("params", strict), set into(Lazy<Value>);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

newtype! {
    /// The result of the request that was carried, unchanged. (Feature `unstable`.)
    pub struct ProxySuccessorResponse(pub Value);
}
