// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Present if the agent serves `auth/status`, and may push changes to it.
    #[derive(Default)]
    pub struct AuthStatusCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The ways in which a client can ask the user. With neither set, it offers none.
    #[derive(Default)]
    pub struct ElicitationCapabilities {
        /// Present if the client shows forms.
        form: Option<ElicitationFormCapabilities> = optional("form", lenient),
            set into(ElicitationFormCapabilities);
        /// Present if the client can send the user to a URL.
        url: Option<ElicitationUrlCapabilities> = optional("url", lenient),
            set into(ElicitationUrlCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client shows forms.
    #[derive(Default)]
    pub struct ElicitationFormCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client can send the user to a URL.
    #[derive(Default)]
    pub struct ElicitationUrlCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if a session may have directories beside its `cwd`.
    #[derive(Default)]
    pub struct SessionAdditionalDirectoriesCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present while `session/cancel` may name the child.
    #[derive(Default)]
    pub struct SessionCancelCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/delete`.
    #[derive(Default)]
    pub struct SessionDeleteCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client may append text to the agent's system prompt.
    #[derive(Default)]
    pub struct SessionSystemPromptCapabilities {
        /// What may be done to the system prompt besides appending.
        mode: Option<SessionSystemPromptModeCapabilities> = optional("mode", lenient),
            set into(SessionSystemPromptModeCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What may be done to the system prompt besides appending.
    #[derive(Default)]
    pub struct SessionSystemPromptModeCapabilities {
        /// Present if the client may replace the agent's instructions.
        r#override: Option<SessionSystemPromptOverrideCapabilities> = optional("override", lenient),
            set into(SessionSystemPromptOverrideCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client may replace the agent's instructions.
    #[derive(Default)]
    pub struct SessionSystemPromptOverrideCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/set_title`.
    #[derive(Default)]
    pub struct SessionTitleCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What the client may do to a child session right now.
    #[derive(Default)]
    pub struct SubagentSessionCapabilities {
        /// Present while `session/cancel` may name the child.
        cancel: Option<SessionCancelCapabilities> = optional("cancel", lenient),
            set into(SessionCancelCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
