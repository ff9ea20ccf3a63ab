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

#[cfg(feature = "unstable")]
object! {
    /// What the client may do with a cursor right now. (Feature `unstable`.)
    #[derive(Default)]
    pub struct CursorCapabilities {
        /// Present while a session may be forked at the cursor.
        fork: Option<CursorForkCapabilities> = optional("fork", lenient),
            set into(CursorForkCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present while a session may be forked at the cursor. (Feature `unstable`.)
    #[derive(Default)]
    pub struct CursorForkCapabilities {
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

#[cfg(feature = "unstable")]
object! {
    /// Present if a suggestion may hold audio. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsAudioCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if the client shows suggested prompts; holds the richer blocks that they may have.
    /// (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsCapabilities {
        /// Present if a suggestion may hold audio.
        audio: Option<PromptSuggestionsAudioCapabilities> = optional("audio", lenient),
            set into(PromptSuggestionsAudioCapabilities);
        /// Present if a suggestion may hold embedded resources.
        embedded_context: Option<PromptSuggestionsEmbeddedContextCapabilities> = optional("embeddedContext", lenient),
            set into(PromptSuggestionsEmbeddedContextCapabilities);
        /// Present if a suggestion may hold images.
        image: Option<PromptSuggestionsImageCapabilities> = optional("image", lenient),
            set into(PromptSuggestionsImageCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if a suggestion may hold embedded resources. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsEmbeddedContextCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if a suggestion may hold images. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsImageCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if the agent serves the `providers/*` methods. (Feature `unstable`.)
    #[derive(Default)]
    pub struct ProvidersCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if the agent serves `quota/status`, and may push changes to it. (Feature
    /// `unstable`.)
    #[derive(Default)]
    pub struct QuotaCapabilities {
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

#[cfg(feature = "unstable")]
object! {
    /// Present if the agent archives and unarchives sessions. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionArchiveCapabilities {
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

#[cfg(feature = "unstable")]
object! {
    /// Present if the agent serves `session/fork`. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionForkCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if the agent serves `session/options`, and takes options when a session opens.
    /// (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionOptionsCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Present if the agent serves `session/status`. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionStatusCapabilities {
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
