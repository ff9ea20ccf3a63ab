// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The session has no work in the foreground. It may start again.
    #[derive(Default)]
    pub struct IdleStateUpdate {
        /// Why the work stopped.
        reason: Option<IdleReason> = flat_optional("stopReason", strict), set into(IdleReason);
        /// The tokens that one turn took. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        usage: Option<Usage> = optional("usage", lenient), set into(Usage);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..reason
    }
}

object! {
    /// The session can do nothing until the user answers.
    #[derive(Default)]
    pub struct RequiresActionStateUpdate {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session is working.
    #[derive(Default)]
    pub struct RunningStateUpdate {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// What a session is doing now. A repeat is not a new event.
    pub enum StateUpdate by "state", Inline => {
        /// The session is working.
        Running(RunningStateUpdate) = "running", from RunningStateUpdate;
        /// The session has no work in the foreground. It may start again.
        Idle(IdleStateUpdate) = "idle", from IdleStateUpdate;
        /// The session can do nothing until the user answers.
        RequiresAction(RequiresActionStateUpdate) = "requires_action",
            from RequiresActionStateUpdate;
        /// The agent cannot see what the session is doing. Do not take it for idle.
        Unknown(UnknownStateUpdate) = "unknown", from UnknownStateUpdate;
        ..Other open []
    }
}

object! {
    /// Announces or changes a child of the session that this update is sent on.
    pub struct SubagentUpdate {
        /// The child.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Its other directories. Until some are set, it has its parent's.
        additional_directories: Patch<Vec<AbsolutePath>> = optional("additionalDirectories", strict),
            set list(AbsolutePath);
        /// What the client may do to a child session right now.
        capabilities: Patch<SubagentSessionCapabilities> = optional("capabilities", lenient),
            set into(SubagentSessionCapabilities);
        /// Its base directory. Until one is set, it has its parent's.
        cwd: Patch<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// A longer explanation for the user.
        description: Patch<String> = optional("description", lenient), set into(String);
        /// What a session is doing now. A repeat is not a new event.
        state: Patch<StateUpdate> = optional("state", lenient), set into(StateUpdate);
        /// A heading for the user.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The agent cannot see what the session is doing. Do not take it for idle.
    #[derive(Default)]
    pub struct UnknownStateUpdate {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
