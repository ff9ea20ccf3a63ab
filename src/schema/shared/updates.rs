// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

id! {
    /// Part of the protocol.
    pub struct CompactionId;
}

strings! {
    /// Part of the protocol.
    pub enum CompactionStatus {
        /// Part of the protocol.
        InProgress = "in_progress";
        /// Part of the protocol.
        Completed = "completed";
        /// Part of the protocol.
        Failed = "failed";
        /// Part of the protocol.
        Cancelled = "cancelled";
        ..Unknown open
    }
}

object! {
    /// Part of the protocol.
    pub struct Cost {
        /// Part of the protocol.
        amount: f64 = required("amount", strict).within(f64::MIN, f64::MAX), new plain(f64);
        /// Part of the protocol.
        currency: String = required("currency", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct MessageId;
}

object! {
    /// Part of the protocol.
    pub struct Notice {
        /// Part of the protocol.
        severity: NoticeSeverity = required("severity", strict), new into(NoticeSeverity);
        /// Part of the protocol.
        title: String = required("title", strict).within(1.0, f64::MAX), new into(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum NoticeSeverity {
        /// Part of the protocol.
        Info = "info";
        /// Part of the protocol.
        Warning = "warning";
        /// Part of the protocol.
        Error = "error";
        ..Unknown open
    }
}
