// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The session's options changed.
    pub struct ConfigOptionUpdate {
        /// Every option of the session with its current value, the most important first.
        config_options: Vec<SessionConfigOption> = required("configOptions", lenient_sifted),
            new list(SessionConfigOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// The control for an option, with its current value.
    pub enum SessionConfigKind by "type", Inline => {
        /// An option with a list of choices.
        Select(SessionConfigSelect) = "select", from SessionConfigSelect;
        /// An option that is on or off.
        Boolean(SessionConfigBoolean) = "boolean", from SessionConfigBoolean;
        ..Unknown
    }
}

object! {
    /// A setting of a session that the user can change, such as the model.
    pub struct SessionConfigOption {
        /// Names one of a session's options.
        id: SessionConfigId = required("id", strict), new into(SessionConfigId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// The control for an option, with its current value.
        kind: SessionConfigKind = flat("type", strict), new into(SessionConfigKind);
        /// What an option is for, as a hint on where to show it.
        category: Option<SessionConfigOptionCategory> = optional("category", lenient),
            set into(SessionConfigOptionCategory);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..kind
    }
}

object! {
    /// An option with a list of choices.
    pub struct SessionConfigSelect {
        /// The choice in force.
        current_value: SessionConfigValueId = required("currentValue", strict),
            new into(SessionConfigValueId);
        /// The choices of a select.
        options: SessionConfigSelectOptions = required("options", strict),
            new into(SessionConfigSelectOptions);
    }
}

object! {
    /// Choices under one heading.
    pub struct SessionConfigSelectGroup {
        /// Names a group of choices.
        group: SessionConfigGroupId = required("group", strict), new into(SessionConfigGroupId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// The choices, in the order to show them.
        options: Vec<SessionConfigSelectOption> = required("options", lenient_sifted),
            new list(SessionConfigSelectOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// The choices of a select.
    pub enum SessionConfigSelectOptions {
        /// In one list.
        Ungrouped(Vec<SessionConfigSelectOption>), from Vec<SessionConfigSelectOption>;
        /// Under headings.
        Grouped(Vec<SessionConfigSelectGroup>), from Vec<SessionConfigSelectGroup>;
    }
}

tagged! {
    /// A value for an option. It converts from `&str` and from `bool`.
    pub enum SessionConfigValue by "type", Under("value"), implied "id" => {
        /// For an option that is on or off.
        Boolean(bool) = "boolean", from bool;
        /// Names one of the choices of a select.
        Id(SessionConfigValueId) = "id" | _, from SessionConfigValueId;
    }
}

object! {
    /// A way for the agent to work, such as asking first or planning only.
    pub struct SessionMode {
        /// Names one of a session's modes.
        id: SessionModeId = required("id", strict), new into(SessionModeId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names one of a session's modes.
    pub struct SessionModeId;
}

object! {
    /// The modes of a session. A client that shows config options ignores these.
    pub struct SessionModeState {
        /// The mode in force.
        current_mode_id: SessionModeId = required("currentModeId", strict), new into(SessionModeId);
        /// All that can be chosen.
        available_modes: Vec<SessionMode> = required("availableModes", lenient_sifted),
            new list(SessionMode);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Changes one option of a session, even during a turn.
    pub struct SetSessionConfigOptionRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Names one of a session's options.
        config_id: SessionConfigId = required("configId", strict), new into(SessionConfigId);
        /// A value for an option. It converts from `&str` and from `bool`.
        value: SessionConfigValue = flat("type", strict), new into(SessionConfigValue);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..value
    }
}

object! {
    /// The options after the change, which may have altered others.
    pub struct SetSessionConfigOptionResponse {
        /// Every option of the session with its current value, the most important first.
        config_options: Vec<SessionConfigOption> = required("configOptions", lenient_sifted),
            new list(SessionConfigOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Switches a session to one of its modes, even during a turn.
    pub struct SetSessionModeRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Names one of a session's modes.
        mode_id: SessionModeId = required("modeId", strict), new into(SessionModeId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The mode is switched. No update need follow.
    #[derive(Default)]
    pub struct SetSessionModeResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
