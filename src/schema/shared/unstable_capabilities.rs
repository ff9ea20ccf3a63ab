// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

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

object! {
    /// Present while a session may be forked at the cursor. (Feature `unstable`.)
    #[derive(Default)]
    pub struct CursorForkCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if a suggestion may hold audio. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsAudioCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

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

object! {
    /// Present if a suggestion may hold embedded resources. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsEmbeddedContextCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if a suggestion may hold images. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSuggestionsImageCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves the `providers/*` methods. (Feature `unstable`.)
    #[derive(Default)]
    pub struct ProvidersCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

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
    /// Present if the agent archives and unarchives sessions. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionArchiveCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/fork`. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionForkCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/options`, and takes options when a session opens.
    /// (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionOptionsCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/status`. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionStatusCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
