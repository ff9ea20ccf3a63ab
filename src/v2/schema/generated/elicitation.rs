// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Asks the user to fill in a form or to visit a URL.
    pub struct CreateElicitationRequest {
        /// What is being asked and why, for the user.
        message: String = required("message", strict), new into(String);
        /// How the user is asked. Never show an unknown mode as a known one.
        mode: ElicitationMode = flat("mode", strict), new into(ElicitationMode);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..mode
    }
}

object! {
    /// What the user did when asked.
    pub struct CreateElicitationResponse {
        /// What the user did. An unknown action is not acceptance.
        action: ElicitationAction = flat("action", strict), new into(ElicitationAction);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..action
    }
}

object! {
    /// The user sent the form, or agreed to open the URL.
    #[derive(Default)]
    pub struct ElicitationAcceptAction {
        /// The answers, by the name of the field.
        content: Option<BTreeMap<String, ElicitationContentValue>> = optional("content", strict),
            set map(ElicitationContentValue);
    }
}

tagged! {
    /// What the user did. An unknown action is not acceptance.
    pub enum ElicitationAction by "action", Inline => {
        /// The user sent the form, or agreed to open the URL.
        Accept(ElicitationAcceptAction) = "accept", from ElicitationAcceptAction;
        /// The user said no.
        Decline = "decline";
        /// The question went away without an answer.
        Cancel = "cancel";
        ..Unknown open []
    }
}

untagged! {
    /// The answer to one field of a form.
    pub enum ElicitationContentValue {
        /// Text, or a single choice.
        String(String), from String;
        /// A whole number.
        Integer(i64), from i64;
        /// Any other number.
        Number(f64).within(f64::MIN, f64::MAX), from f64;
        /// Yes or no.
        Boolean(bool), from bool;
        /// The choices of a multi-select.
        StringArray(Vec<String>), from Vec<String>;
        /// A value of any other shape.
        Unknown(Lazy<Value>), from Lazy<Value>;
    }
}

object! {
    /// With a form, which must not ask for secrets.
    pub struct ElicitationFormMode {
        /// A form: a flat list of fields, in a subset of JSON Schema.
        requested_schema: ElicitationSchema = required("requestedSchema", strict),
            new into(ElicitationSchema);
        /// What the question belongs to.
        scope: ElicitationScope = flat("scope", strict), new into(ElicitationScope);
        ..scope
    }
}

tagged! {
    /// How the user is asked. Never show an unknown mode as a known one.
    pub enum ElicitationMode by "mode", Inline => {
        /// With a form, which must not ask for secrets.
        Form(ElicitationFormMode) = "form", from ElicitationFormMode;
        /// At a URL, so that neither the client nor the model sees what is entered.
        Url(ElicitationUrlMode) = "url", from ElicitationUrlMode;
        ..Unknown open ["sessionId"]
    }
}
