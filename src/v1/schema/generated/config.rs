// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct ConfigOptionUpdate {
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = required("configOptions", lenient_sifted),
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
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionConfigOption {
        /// Part of the protocol.
        id: SessionConfigId = required("id", strict), new into(SessionConfigId);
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
        group: SessionConfigGroupId = required("group", strict), new into(SessionConfigGroupId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        options: Vec<SessionConfigSelectOption> = required("options", lenient_sifted),
            new list(SessionConfigSelectOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// Part of the protocol.
    pub enum SessionConfigSelectOptions {
        /// Part of the protocol.
        Ungrouped(Vec<SessionConfigSelectOption>), from Vec<SessionConfigSelectOption>;
        /// Part of the protocol.
        Grouped(Vec<SessionConfigSelectGroup>), from Vec<SessionConfigSelectGroup>;
    }
}

tagged! {
    /// Part of the protocol.
    pub enum SessionConfigValue by "type", Under("value"), implied "id" => {
        /// Part of the protocol.
        Boolean(bool) = "boolean", from bool;
        /// Part of the protocol.
        Id(SessionConfigValueId) = "id" | _, from SessionConfigValueId;
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionMode {
        /// Part of the protocol.
        id: SessionModeId = required("id", strict), new into(SessionModeId);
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
    pub struct SessionModeId;
}

object! {
    /// Part of the protocol.
    pub struct SessionModeState {
        /// Part of the protocol.
        current_mode_id: SessionModeId = required("currentModeId", strict), new into(SessionModeId);
        /// Part of the protocol.
        available_modes: Vec<SessionMode> = required("availableModes", lenient_sifted),
            new list(SessionMode);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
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
        config_options: Vec<SessionConfigOption> = required("configOptions", lenient_sifted),
            new list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SetSessionModeRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        mode_id: SessionModeId = required("modeId", strict), new into(SessionModeId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SetSessionModeResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
