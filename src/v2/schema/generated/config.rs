// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The session's options changed.
    pub struct ConfigOptionUpdate {
        /// Every option of the session with its current value, the most important first.
        config_options: Vec<SessionConfigOption> = required("configOptions", sifted),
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
        ..Unknown open []
    }
}

object! {
    /// A setting of a session that the user can change, such as the model.
    pub struct SessionConfigOption {
        /// Names one of a session's options.
        config_id: SessionConfigId = required("configId", strict), new into(SessionConfigId);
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
        group_id: SessionConfigGroupId = required("groupId", strict),
            new into(SessionConfigGroupId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// The choices, in the order to show them.
        options: Vec<SessionConfigSelectOption> = required("options", lenient_sifted).within(1.0, f64::MAX),
            new list(SessionConfigSelectOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// The choices of a select.
    pub enum SessionConfigSelectOptions {
        /// In one list.
        Ungrouped(Vec<SessionConfigSelectOption>).within(1.0, f64::MAX),
            from Vec<SessionConfigSelectOption>;
        /// Under headings.
        Grouped(Vec<SessionConfigSelectGroup>).within(1.0, f64::MAX),
            from Vec<SessionConfigSelectGroup>;
    }
}

tagged! {
    /// A value for an option. It converts from `&str` and from `bool`.
    pub enum SessionConfigValue by "type", Under("value") => {
        /// Names one of the choices of a select.
        Id(SessionConfigValueId) = "id", from SessionConfigValueId;
        /// For an option that is on or off.
        Boolean(bool) = "boolean", from bool;
        ..Unknown open ["value"]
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
        config_options: Vec<SessionConfigOption> = required("configOptions", sifted),
            new list(SessionConfigOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
