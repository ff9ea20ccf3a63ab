// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

id! {
    /// Names one compaction within its session.
    pub struct CompactionId;
}

strings! {
    /// How far a compaction has got.
    pub enum CompactionStatus {
        /// Under way.
        InProgress = "in_progress";
        /// Finished successfully.
        Completed = "completed";
        /// Ended in an error.
        Failed = "failed";
        /// Called off before it was done.
        Cancelled = "cancelled";
        ..Unknown open
    }
}

object! {
    /// What a session and its children have cost so far.
    pub struct Cost {
        /// The sum.
        amount: f64 = required("amount", strict).within(f64::MIN, f64::MAX), new plain(f64);
        /// A code such as `USD`, or another unit.
        currency: String = required("currency", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a message within its session.
    pub struct MessageId;
}

object! {
    /// A passing remark for the user. It changes nothing and is not replayed.
    pub struct Notice {
        /// How much attention a notice deserves.
        severity: NoticeSeverity = required("severity", strict), new into(NoticeSeverity);
        /// The remark. An empty one cannot be sent.
        title: String = required("title", strict).within(1.0, f64::MAX), new into(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// How much attention a notice deserves.
    pub enum NoticeSeverity {
        /// It is only for information.
        Info = "info";
        /// Something may need attention.
        Warning = "warning";
        /// Something went wrong, though the turn may go on.
        Error = "error";
        ..Unknown open
    }
}
