// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CreateElicitationRequest {
        /// Part of the protocol.
        message: String = required("message", strict), new into(String);
        /// Part of the protocol.
        mode: ElicitationMode = flat("mode", strict), new into(ElicitationMode);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..mode
    }
}

object! {
    /// Part of the protocol.
    pub struct CreateElicitationResponse {
        /// Part of the protocol.
        action: ElicitationAction = flat("action", strict), new into(ElicitationAction);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..action
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ElicitationAcceptAction {
        /// Part of the protocol.
        content: Option<BTreeMap<String, ElicitationContentValue>> = optional("content", strict),
            set map(ElicitationContentValue);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum ElicitationAction by "action", Inline => {
        /// Part of the protocol.
        Accept(ElicitationAcceptAction) = "accept", from ElicitationAcceptAction;
        /// Part of the protocol.
        Decline = "decline";
        /// Part of the protocol.
        Cancel = "cancel";
        ..Unknown open []
    }
}

untagged! {
    /// Part of the protocol.
    pub enum ElicitationContentValue {
        /// Part of the protocol.
        String(String), from String;
        /// Part of the protocol.
        Integer(i64), from i64;
        /// Part of the protocol.
        Number(f64).within(f64::MIN, f64::MAX), from f64;
        /// Part of the protocol.
        Boolean(bool), from bool;
        /// Part of the protocol.
        StringArray(Vec<String>), from Vec<String>;
    }
}

object! {
    /// Part of the protocol.
    pub struct ElicitationFormMode {
        /// Part of the protocol.
        requested_schema: ElicitationSchema = required("requestedSchema", strict),
            new into(ElicitationSchema);
        /// Part of the protocol.
        scope: ElicitationScope = flat("scope", strict), new into(ElicitationScope);
        ..scope
    }
}

tagged! {
    /// Part of the protocol.
    pub enum ElicitationMode by "mode", Inline => {
        /// Part of the protocol.
        Form(ElicitationFormMode) = "form", from ElicitationFormMode;
        /// Part of the protocol.
        Url(ElicitationUrlMode) = "url", from ElicitationUrlMode;
        ..Unknown open ["sessionId"]
    }
}
