// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

strings! {
    /// How much a step matters.
    pub enum PlanEntryPriority {
        /// It matters most.
        High = "high";
        /// It matters as usual.
        Medium = "medium";
        /// It matters least.
        Low = "low";
        ..Unknown
    }
}

id! {
    /// Names one of a session's plans.
    pub struct PlanId;
}

object! {
    /// A plan as a document.
    pub struct PlanMarkdown {
        /// Names one of a session's plans.
        plan_id: PlanId = required("planId", strict), new into(PlanId);
        /// The whole document, in Markdown.
        content: String = required("content", strict), new into(String);
        /// The file that it is kept in, if any.
        path: Option<AbsolutePath> = optional("path", lenient), set into(AbsolutePath);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A plan no longer applies. Ignore an id that you do not know.
    pub struct PlanRemoved {
        /// Names one of a session's plans.
        plan_id: PlanId = required("planId", strict), new into(PlanId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
