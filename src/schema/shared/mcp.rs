// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// An environment variable.
    pub struct EnvVariable {
        /// The variable to set.
        name: String = required("name", strict), new into(String);
        /// Its value, which `Debug` does not show.
        value: String = required("value", strict), secret redacted, new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// An HTTP header.
    pub struct HttpHeader {
        /// The header to send.
        name: String = required("name", strict), new into(String);
        /// Its value, which `Debug` does not show.
        value: String = required("value", strict), secret redacted, new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
