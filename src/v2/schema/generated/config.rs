// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct ConfigOptionUpdate {
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = required("configOptions", sifted),
            new list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct InitialSessionConfigOption {
        /// Part of the protocol.
        config_id: SessionConfigId = required("configId", strict), new into(SessionConfigId);
        /// Part of the protocol.
        value: SessionConfigValue = flat("type", strict), new into(SessionConfigValue);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..value
    }
}

tagged! {
    /// Part of the protocol.
    pub enum SessionConfigKind by "type", Inline => {
        /// Part of the protocol.
        Select(SessionConfigSelect) = "select", from SessionConfigSelect;
        /// Part of the protocol.
        Boolean(SessionConfigBoolean) = "boolean", from SessionConfigBoolean;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionConfigOption {
        /// Part of the protocol.
        config_id: SessionConfigId = required("configId", strict), new into(SessionConfigId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        kind: SessionConfigKind = flat("type", strict), new into(SessionConfigKind);
        /// Part of the protocol.
        category: Option<SessionConfigOptionCategory> = optional("category", lenient),
            set into(SessionConfigOptionCategory);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..kind
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionConfigSelect {
        /// Part of the protocol.
        current_value: SessionConfigValueId = required("currentValue", strict),
            new into(SessionConfigValueId);
        /// Part of the protocol.
        options: SessionConfigSelectOptions = required("options", strict),
            new into(SessionConfigSelectOptions);
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionConfigSelectGroup {
        /// Part of the protocol.
        group_id: SessionConfigGroupId = required("groupId", strict),
            new into(SessionConfigGroupId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        options: Vec<SessionConfigSelectOption> = required("options", lenient_sifted).within(1.0, f64::MAX),
            new list(SessionConfigSelectOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// Part of the protocol.
    pub enum SessionConfigSelectOptions {
        /// Part of the protocol.
        Ungrouped(Vec<SessionConfigSelectOption>).within(1.0, f64::MAX),
            from Vec<SessionConfigSelectOption>;
        /// Part of the protocol.
        Grouped(Vec<SessionConfigSelectGroup>).within(1.0, f64::MAX),
            from Vec<SessionConfigSelectGroup>;
    }
}

tagged! {
    /// Part of the protocol.
    pub enum SessionConfigValue by "type", Under("value") => {
        /// Part of the protocol.
        Id(SessionConfigValueId) = "id", from SessionConfigValueId;
        /// Part of the protocol.
        Boolean(bool) = "boolean", from bool;
        ..Unknown open ["value"]
    }
}

object! {
    /// Part of the protocol.
    pub struct SetSessionConfigOptionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        config_id: SessionConfigId = required("configId", strict), new into(SessionConfigId);
        /// Part of the protocol.
        value: SessionConfigValue = flat("type", strict), new into(SessionConfigValue);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..value
    }
}

object! {
    /// Part of the protocol.
    pub struct SetSessionConfigOptionResponse {
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = required("configOptions", sifted),
            new list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
