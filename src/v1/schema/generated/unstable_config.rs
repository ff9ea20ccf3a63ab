// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A value for an option of a session that is being opened. (Feature `unstable`.)
    pub struct InitialSessionConfigOption {
        /// Names one of a session's options.
        config_id: SessionConfigId = required("configId", strict), new into(SessionConfigId);
        /// A value for an option. It converts from `&str` and from `bool`.
        value: SessionConfigValue = flat("type", strict), new into(SessionConfigValue);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..value
    }
}
