// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct PermissionOption {
        /// Part of the protocol.
        option_id: PermissionOptionId = required("optionId", strict), new into(PermissionOptionId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        kind: PermissionOptionKind = required("kind", strict), new into(PermissionOptionKind);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct PermissionOptionId;
}

strings! {
    /// Part of the protocol.
    pub enum PermissionOptionKind {
        /// Part of the protocol.
        AllowOnce = "allow_once";
        /// Part of the protocol.
        AllowAlways = "allow_always";
        /// Part of the protocol.
        RejectOnce = "reject_once";
        /// Part of the protocol.
        RejectAlways = "reject_always";
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct SelectedPermissionOutcome {
        /// Part of the protocol.
        option_id: PermissionOptionId = required("optionId", strict), new into(PermissionOptionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
