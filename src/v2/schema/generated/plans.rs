// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// One step of a plan.
    pub struct PlanEntry {
        /// What is to be done.
        content: String = required("content", strict), new into(String);
        /// How much a step matters.
        priority: PlanEntryPriority = required("priority", strict), new into(PlanEntryPriority);
        /// How far a step has got.
        status: PlanEntryStatus = required("status", strict), new into(PlanEntryStatus);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// How far a step has got.
    pub enum PlanEntryStatus {
        /// Not started yet.
        Pending = "pending";
        /// Under way.
        InProgress = "in_progress";
        /// Finished successfully.
        Completed = "completed";
        /// Called off before it was done.
        Cancelled = "cancelled";
        ..Unknown open
    }
}

object! {
    /// A plan as a list of steps.
    pub struct PlanItems {
        /// Names one of a session's plans.
        plan_id: PlanId = required("planId", strict), new into(PlanId);
        /// Every step of the plan, in order.
        entries: Vec<PlanEntry> = required("entries", sifted), new list(PlanEntry);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Makes a plan, or replaces the one that has its id.
    pub struct PlanUpdate {
        /// A plan, in one of its forms.
        plan: PlanUpdateContent = required("plan", strict), new into(PlanUpdateContent);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// A plan, in one of its forms.
    pub enum PlanUpdateContent by "type", Inline => {
        /// A plan as a list of steps.
        Items(PlanItems) = "items", from PlanItems;
        /// A plan as a document.
        Markdown(PlanMarkdown) = "markdown", from PlanMarkdown;
        ..Unknown open ["planId"]
    }
}
