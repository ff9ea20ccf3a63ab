//! The second try at a line that did not parse.

use std::borrow::Cow;

/// Returns the line without byte order marks or terminal escapes and with U+FFFD for whatever is
/// not Unicode, and whether that changed more than the marks.
pub(crate) fn repair(line: &[u8]) -> (Cow<'_, str>, bool) {
    let mut line = line.trim_ascii();
    while let Some(rest) = line.strip_prefix("\u{feff}".as_bytes()) {
        line = rest.trim_ascii();
    }
    let mut text = String::from_utf8_lossy(line);
    if text.contains('\x1b') {
        let mut plain = String::new();
        vte::Parser::new().advance(&mut Printed(&mut plain), text.as_bytes());
        text = plain.trim_matches(|c: char| c == '\u{feff}' || c.is_whitespace()).to_owned().into();
    }
    replace_lone_surrogates(&mut text);
    let changed = matches!(text, Cow::Owned(_));
    (text, changed)
}

/// What a terminal would show.
struct Printed<'a>(&'a mut String);

impl vte::Perform for Printed<'_> {
    fn print(&mut self, character: char) {
        self.0.push(character);
    }
}

/// JavaScript writes a lone surrogate as an escape when a string was cut inside an emoji.
fn replace_lone_surrogates(text: &mut Cow<'_, str>) {
    let unit = |text: &str, at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut from = 0;
    while let Some(at) = text.as_bytes().get(from..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        let at = from + at;
        from = match (unit(text, at), unit(text, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 12,
            (Some(0xD800..=0xDFFF), _) => {
                text.to_mut().replace_range(at..at + 6, "\\ufffd");
                at + 6
            }
            _ => at + 2,
        };
    }
}
