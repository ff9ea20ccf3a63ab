//! Showing a peer's text on a terminal.

use std::fmt::{self, Write};

/// Displays text with its control characters escaped, so that a peer cannot move the cursor,
/// retitle the window or reverse what the user reads. Newlines and tabs pass.
///
/// ```
/// assert_eq!(acp_sansio::Printable("a\x1b[2J\n").to_string(), "a\\u{1b}[2J\n");
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\n' | '\t' => f.write_char(character),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => character.escape_default().fmt(f),
            _ if character.is_control() => character.escape_default().fmt(f),
            _ => f.write_char(character),
        })
    }
}
