// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// An option that is on or off.
    pub struct SessionConfigBoolean {
        /// Whether it is on.
        current_value: bool = required("currentValue", strict), new plain(bool);
    }
}

id! {
    /// Names a group of choices.
    pub struct SessionConfigGroupId;
}

id! {
    /// Names one of a session's options.
    pub struct SessionConfigId;
}

strings! {
    /// What an option is for, as a hint on where to show it.
    pub enum SessionConfigOptionCategory {
        /// How the agent works.
        Mode = "mode";
        /// Which model it uses.
        Model = "model";
        /// A parameter of the model.
        ModelConfig = "model_config";
        /// How fast the model is served.
        Speed = "speed";
        /// How much the model reasons.
        ThoughtLevel = "thought_level";
        ..Unknown open
    }
}

object! {
    /// One choice of a select.
    pub struct SessionConfigSelectOption {
        /// Names one of the choices of a select.
        value: SessionConfigValueId = required("value", strict), new into(SessionConfigValueId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names one of the choices of a select.
    pub struct SessionConfigValueId;
}
