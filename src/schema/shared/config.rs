// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct SessionConfigBoolean {
        /// Part of the protocol.
        current_value: bool = required("currentValue", strict), new plain(bool);
    }
}

id! {
    /// Part of the protocol.
    pub struct SessionConfigGroupId;
}

id! {
    /// Part of the protocol.
    pub struct SessionConfigId;
}

strings! {
    /// Part of the protocol.
    pub enum SessionConfigOptionCategory {
        /// Part of the protocol.
        Mode = "mode";
        /// Part of the protocol.
        Model = "model";
        /// Part of the protocol.
        ModelConfig = "model_config";
        /// Part of the protocol.
        Speed = "speed";
        /// Part of the protocol.
        ThoughtLevel = "thought_level";
        ..Unknown open
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionConfigSelectOption {
        /// Part of the protocol.
        value: SessionConfigValueId = required("value", strict), new into(SessionConfigValueId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct SessionConfigValueId;
}
