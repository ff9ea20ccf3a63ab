// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A program's own account of what it is. Base no security decision on it.
    pub struct Implementation {
        /// A name for programs to go by, such as that of the package.
        name: String = required("name", strict), new into(String);
        /// The program's version, in any form.
        version: String = required("version", strict), new into(String);
        /// A name to show in place of `name`.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
