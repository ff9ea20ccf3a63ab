// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// An answer that the user can give.
    pub struct PermissionOption {
        /// Names one answer to a request for permission. Choose by kind, not by id.
        option_id: PermissionOptionId = required("optionId", strict), new into(PermissionOptionId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// What an answer means. One that you do not know is not approval.
        kind: PermissionOptionKind = required("kind", strict), new into(PermissionOptionKind);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names one answer to a request for permission. Choose by kind, not by id.
    pub struct PermissionOptionId;
}

strings! {
    /// What an answer means. One that you do not know is not approval.
    pub enum PermissionOptionKind {
        /// Yes, this time.
        AllowOnce = "allow_once";
        /// Yes, and do not ask again.
        AllowAlways = "allow_always";
        /// No, this time.
        RejectOnce = "reject_once";
        /// No, and do not ask again.
        RejectAlways = "reject_always";
        ..Unknown
    }
}

object! {
    /// One of the offered answers was chosen, which may be a refusal.
    pub struct SelectedPermissionOutcome {
        /// Names one answer to a request for permission. Choose by kind, not by id.
        option_id: PermissionOptionId = required("optionId", strict), new into(PermissionOptionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
