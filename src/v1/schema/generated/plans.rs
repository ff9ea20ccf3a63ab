// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct Plan {
        /// Part of the protocol.
        entries: Vec<PlanEntry> = required("entries", lenient_sifted), new list(PlanEntry);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct PlanEntry {
        /// Part of the protocol.
        content: String = required("content", strict), new into(String);
        /// Part of the protocol.
        priority: PlanEntryPriority = required("priority", strict), new into(PlanEntryPriority);
        /// Part of the protocol.
        status: PlanEntryStatus = required("status", strict), new into(PlanEntryStatus);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum PlanEntryStatus {
        /// Part of the protocol.
        Pending = "pending";
        /// Part of the protocol.
        InProgress = "in_progress";
        /// Part of the protocol.
        Completed = "completed";
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct PlanItems {
        /// Part of the protocol.
        plan_id: PlanId = required("planId", strict), new into(PlanId);
        /// Part of the protocol.
        entries: Vec<PlanEntry> = required("entries", lenient_sifted), new list(PlanEntry);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct PlanUpdate {
        /// Part of the protocol.
        plan: PlanUpdateContent = required("plan", strict), new into(PlanUpdateContent);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum PlanUpdateContent by "type", Inline => {
        /// Part of the protocol.
        Items(PlanItems) = "items", from PlanItems;
        /// Part of the protocol.
        Markdown(PlanMarkdown) = "markdown", from PlanMarkdown;
        ..Unknown
    }
}
