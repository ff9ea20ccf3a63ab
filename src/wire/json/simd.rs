//! Parsing with `sonic-rs`, where it is sure to agree with `serde_json`.
//!
//! It only ever says yes. Whatever it refuses goes to `serde_json`, whose verdict and message
//! stand, and so does a text that is nested deeply or holds a number that is not an integer: the
//! two differ in their depth limits, and `serde_json` may have been built to keep exact digits.

use super::tape::{Tape, Token};

/// Far below either library's limit, and little enough stack in a debug build.
const DEPTH: usize = 16;

impl Tape {
    /// Returns whether the tape now holds `text`.
    #[inline]
    pub(super) fn parse_fast(&mut self, text: &str) -> bool {
        let mut parser = sonic_rs::Deserializer::from_str(text);
        self.fill(&mut parser, text, DEPTH).is_ok()
            && parser.end().is_ok()
            && !self.tokens.iter().any(|token| matches!(token, Token::Float(_) | Token::Signed(0)))
    }
}
