//! Recorded traffic, as a file of JSON lines in the order the recorder saw them:
//!
//! ```text
//! {"from":"client","line":"<one line of the wire, without its newline>"}
//! ```
//!
//! A transcript holds whatever was sent, secrets included.
//!
//! ```
//! use acp_sansio::Side;
//! use acp_sansio::testing::transcript::{self, Entry};
//!
//! let mut file = Vec::new();
//! Entry::new(Side::Agent, "starting up").write(&mut file);
//! assert_eq!(file, b"{\"from\":\"agent\",\"line\":\"starting up\"}\n");
//! assert_eq!(transcript::parse(&file)?, [(1, Entry::new(Side::Agent, "starting up"))]);
//! # Ok::<(), transcript::Malformed>(())
//! ```

use serde_json::Value;

use crate::wire::json::{Node, Tape};
use crate::wire::{LineSink, Lines, repair};
use crate::{Limits, Side};

/// One line of the wire, and who sent it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// The sender.
    pub from: Side,
    /// The line without its newline. It need not be JSON.
    pub line: String,
}

/// A line of a file that is no [`Entry`]. It never quotes the line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {number} is not a transcript entry: {cause}")]
pub struct Malformed {
    number: usize,
    cause: String,
}

/// Reads a whole file. Each entry comes with the number of its line, counted from 1.
pub fn parse(file: &[u8]) -> Result<Vec<(usize, Entry)>, Malformed> {
    let entry = |(number, line)| Ok(Entry::parse(number, line)?.map(|entry| (number, entry)));
    (1..).zip(file.split(|&byte| byte == b'\n')).map(entry).filter_map(Result::transpose).collect()
}

impl Entry {
    /// An entry for `line`, with U+FFFD for whatever in it is not UTF-8.
    pub fn new(from: Side, line: impl AsRef<[u8]>) -> Self {
        Self { from, line: String::from_utf8_lossy(line.as_ref()).into_owned() }
    }

    /// Reads line `number` of a file; `None` if it is blank. A byte order mark, a carriage return
    /// and other members are ignored.
    pub fn parse(number: usize, line: &[u8]) -> Result<Option<Self>, Malformed> {
        let malformed = |cause: &str| Malformed { number, cause: cause.to_owned() };
        if line.contains(&0) || str::from_utf8(line).is_err() {
            return Err(malformed("it is not UTF-8 text"));
        }
        let (text, mut tape) = (repair(line).0, Tape::default());
        if text.is_empty() {
            return Ok(None);
        }
        let document = tape.parse(&text).map_err(|error| {
            let fault = if error.is_eof() { "its JSON is cut short" } else { "it is not JSON" };
            malformed(&format!(
                "{fault} at column {}; a line holds one whole object",
                error.column()
            ))
        })?;
        let member = |key| document.root().get(key).and_then(Node::as_str);
        let from = match member("from") {
            Some("client") => Side::Client,
            Some("agent") => Side::Agent,
            _ => return Err(malformed("it needs a `from` that is \"client\" or \"agent\"")),
        };
        let line = member("line").ok_or_else(|| malformed("it needs a `line` that is a string"))?;
        Ok(Some(Self { from, line: line.to_owned() }))
    }

    /// Appends the entry to a file, newline included.
    pub fn write(&self, file: &mut Vec<u8>) {
        let line = Value::from(self.line.as_str());
        file.extend_from_slice(
            format!("{{\"from\":\"{}\",\"line\":{line}}}\n", self.from).as_bytes(),
        );
    }
}

/// Cuts what one side sends into entries. Of a line over the default [`Limits::message`], only
/// the start is kept.
#[derive(Debug)]
pub struct Recorder {
    from: Side,
    lines: Lines,
}

impl Recorder {
    /// A recorder of the bytes that `from` sends.
    pub fn new(from: Side) -> Self {
        Self { from, lines: Lines::new(Limits::default().message) }
    }

    /// Takes the next bytes, cut anywhere, and appends an entry to `file` for each line they end.
    pub fn feed(&mut self, bytes: &[u8], file: &mut Vec<u8>) {
        self.lines.feed(bytes, &mut Entries { from: self.from, file });
    }

    /// Appends the last line, if it lacks its newline.
    pub fn end(&mut self, file: &mut Vec<u8>) {
        self.lines.end(&mut Entries { from: self.from, file });
    }
}

struct Entries<'a> {
    from: Side,
    file: &'a mut Vec<u8>,
}

impl LineSink for Entries<'_> {
    fn has_room(&self) -> bool {
        true
    }

    fn line(&mut self, line: &[u8]) {
        Entry::new(self.from, line).write(self.file);
    }

    fn oversized(&mut self, head: &[u8]) {
        self.line(head);
    }
}
