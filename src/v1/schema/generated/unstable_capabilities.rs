// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Present if the client takes cursors. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionCursorsCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
