// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

strings! {
    /// Part of the protocol.
    pub enum PlanEntryPriority {
        /// Part of the protocol.
        High = "high";
        /// Part of the protocol.
        Medium = "medium";
        /// Part of the protocol.
        Low = "low";
        ..Unknown
    }
}

id! {
    /// Part of the protocol.
    pub struct PlanId;
}

object! {
    /// Part of the protocol.
    pub struct PlanMarkdown {
        /// Part of the protocol.
        plan_id: PlanId = required("planId", strict), new into(PlanId);
        /// Part of the protocol.
        content: String = required("content", strict), new into(String);
        /// Part of the protocol.
        path: Option<AbsolutePath> = optional("path", lenient), set into(AbsolutePath);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct PlanRemoved {
        /// Part of the protocol.
        plan_id: PlanId = required("planId", strict), new into(PlanId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
