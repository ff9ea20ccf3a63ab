//! Parsing one message after another, most of which are the last one with other text in it.
//!
//! A model's reply is thousands of messages that differ only in the string under `text`. If a line
//! is an earlier line with some other JSON string in that place, then its tape is the earlier tape
//! with that string, and the string is all that the library has to parse.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, Visitor};

use super::tape::Token;
use super::{Document, Tape};

/// Enough for a reply, its reasoning and a subagent or two.
const PATTERNS: usize = 4;
/// A longer line is mostly content, and is not worth a copy.
const LONGEST: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Reader {
    tape: Tape,
    patterns: Vec<Pattern>,
    /// The pattern that matched last, and the one to be replaced next.
    latest: usize,
    oldest: usize,
}

#[derive(Debug, Default)]
struct Pattern {
    line: String,
    /// Where the string stands in `line`, quotes included.
    gap: Range<usize>,
    tape: Tape,
    /// The string's token, and where its text starts in `tape.unescaped`.
    token: usize,
    start: usize,
}

impl Reader {
    /// Parses `line`, with the same outcome as [`Tape::parse`].
    #[inline]
    pub(crate) fn parse<'a>(&'a mut self, line: &'a str) -> serde_json::Result<Document<'a>> {
        if line.len() > LONGEST {
            return self.tape.parse(line);
        }
        let mut order = (self.latest..self.patterns.len()).chain(0..self.latest);
        if let Some(index) = order.find(|&index| self.patterns[index].fill(line)) {
            self.latest = index;
            let pattern = &self.patterns[index];
            return Ok(Document::new(&pattern.tape, &pattern.line));
        }
        self.tape.parse(line)?;
        self.learn(line);
        Ok(Document::new(&self.tape, line))
    }

    pub(crate) fn release_over(&mut self, keep: usize) {
        self.tape.release_over(keep);
    }

    fn learn(&mut self, line: &str) {
        let text =
            self.tape.tokens.windows(2).enumerate().rev().find_map(|(index, pair)| match *pair {
                [Token::Plain { start: key, end: key_end }, Token::Plain { start, end }]
                    if line.as_bytes().get(key as usize..key_end as usize) == Some(b"text")
                        && line.as_bytes().get(key_end as usize + 1) == Some(&b':') =>
                {
                    Some((index + 1, start as usize - 1..end as usize + 1))
                }
                _ => None,
            });
        let Some((token, gap)) = text.filter(|_| self.tape.exact.is_empty()) else { return };
        if self.patterns.len() < PATTERNS {
            self.patterns.push(Pattern::default());
        }
        (self.latest, self.oldest) = (self.oldest, (self.oldest + 1) % PATTERNS);
        let pattern = &mut self.patterns[self.latest];
        (pattern.token, pattern.gap, pattern.start) = (token, gap, self.tape.unescaped.len());
        line.clone_into(&mut pattern.line);
        pattern.tape.tokens.clone_from(&self.tape.tokens);
        pattern.tape.unescaped.clone_from(&self.tape.unescaped);
    }
}

impl Pattern {
    /// Makes the tape that of `line`, if it can.
    #[inline]
    fn fill(&mut self, line: &str) -> bool {
        let (before, after) = (&self.line[..self.gap.start], &self.line[self.gap.end..]);
        let Some(string) = line.strip_prefix(before).and_then(|rest| rest.strip_suffix(after))
        else {
            return false;
        };
        let texts = &mut self.tape.unescaped;
        texts.truncate(self.start);
        let mut parser = serde_json::Deserializer::from_str(string);
        let parsed = parser.deserialize_str(Append(texts)).is_ok() && parser.end().is_ok();
        // Both are under twice `LONGEST`.
        self.tape.tokens[self.token] =
            Token::Unescaped { start: self.start as u32, end: texts.len() as u32 };
        parsed
    }
}

struct Append<'a>(&'a mut String);

impl Visitor<'_> for Append<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn a_line_that_resembles_an_earlier_one_reads_as_it_would_alone() {
        let shapes = [
            r#"{"a":"x\n","text":@,"b":[1,2.5]}"#,
            r#"{"content":{"type":"text","text":@}}"#,
            r#"{"content":{"text":@,"type":"text"}}"#,
            r#"["text",@]"#,
            r#"{"text":"first","text":@}"#,
            r#"{"text" : @ }"#,
            r#"{"text":@}"#,
        ];
        let fillings = [
            r#""plain""#,
            r#""""#,
            r#""é🦀""#,
            r#""a\"b\\""#,
            r#""\ud83e\udd80""#,
            r#""\ud83e""#,
            r#" "spaced" "#,
            r#""x","more":"y""#,
            r#""open"#,
            r#""\""#,
            "\"",
            "",
            "null",
            "7",
            r#"{"text":"inner"}"#,
            "\"tab\t\"",
        ];
        let (mut reader, mut rng, mut reused) = (Reader::default(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let line = rng.choice(shapes).unwrap().replace('@', rng.choice(fillings).unwrap());
            reused += usize::from(reader.patterns.iter_mut().any(|pattern| pattern.fill(&line)));
            let read = reader.parse(&line).ok().map(|document| document.root().to_value());
            assert_eq!(read, serde_json::from_str::<Value>(&line).ok(), "{line}");
        }
        assert!(reused > 1000, "only {reused} lines took the short way");
    }
}
