//! Reading a [`Tape`].

use serde_json::{Map, Number, Value};

use super::tape::{Tape, Token};
use super::{Audit, Remark};

/// A recorded value, with the text that its strings point into.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Document<'a> {
    tokens: &'a [Token],
    unescaped: &'a str,
    exact: &'a [Number],
    source: &'a str,
    reads_additions: bool,
    audit: Option<&'a Audit>,
}

impl<'a> Document<'a> {
    pub(super) fn new(tape: &'a Tape, source: &'a str) -> Self {
        Self {
            tokens: &tape.tokens,
            unescaped: &tape.unescaped,
            exact: &tape.exact,
            source,
            reads_additions: true,
            audit: None,
        }
    }

    /// Sets whether a type decodes the fields and variants that it marks as additions, which it does
    /// at first. If not, they read as unknown ones do.
    pub(crate) fn reading_additions(self, reads_additions: bool) -> Self {
        Self { reads_additions, ..self }
    }

    /// Has decoding tell `audit` what it passes over.
    pub(crate) fn audited(self, audit: &'a Audit) -> Self {
        Self { audit: Some(audit), ..self }
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node { document: self, index }
    }
}

/// One value in a [`Document`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl<'a> Node<'a> {
    /// `{}`, which stands in for params or a result that is absent or null.
    pub(crate) const EMPTY: Node<'static> = Node {
        document: &Document {
            tokens: &[Token::Object { end: 1 }],
            unescaped: "",
            exact: &[],
            source: "",
            reads_additions: true,
            audit: None,
        },
        index: 0,
    };

    #[inline]
    fn token(self) -> Token {
        self.document.tokens[self.index]
    }

    /// The index just past this value.
    #[inline]
    fn end(self) -> usize {
        match self.token() {
            Token::Array { end } | Token::Object { end } => end as usize,
            _ => self.index + 1,
        }
    }

    /// See [`Document::reading_additions`].
    pub(crate) fn reads_additions(self) -> bool {
        self.document.reads_additions
    }

    /// Tells the document's audit, if it has one, something about this value.
    #[inline]
    pub(crate) fn remark(self, remark: impl FnOnce() -> Remark) {
        self.document.audit.inspect(|audit| audit.add(self.index, remark()));
    }

    /// Takes what the audit has been told about this value and its parts.
    pub(crate) fn take_remarks(self) -> Vec<(String, Self, Remark)> {
        self.document.audit.map_or(Vec::new(), |audit| audit.take(self))
    }

    pub(super) fn place(self) -> usize {
        self.index
    }

    /// Whether the value at `place` is this one or a part of it.
    pub(super) fn holds(self, place: usize) -> bool {
        (self.index..self.end()).contains(&place)
    }

    #[inline]
    pub(crate) fn is_null(self) -> bool {
        matches!(self.token(), Token::Null)
    }

    pub(crate) fn as_bool(self) -> Option<bool> {
        match self.token() {
            Token::Bool(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        let Document { unescaped, source, .. } = *self.document;
        match self.token() {
            Token::Plain { start, end } => source.get(start as usize..end as usize),
            Token::Unescaped { start, end } => unescaped.get(start as usize..end as usize),
            _ => None,
        }
    }

    pub(crate) fn as_number(self) -> Option<Number> {
        match self.token() {
            Token::Unsigned(value) => Some(value.into()),
            Token::Signed(value) => Some(value.into()),
            Token::Float(value) => Number::from_f64(value),
            Token::Exact(index) => Some(self.document.exact[index as usize].clone()),
            _ => None,
        }
    }

    /// The value as an integer. As in JSON Schema, `2.0` is one.
    #[inline]
    pub(crate) fn as_integer(self) -> Option<i128> {
        /// Past this, a float no longer tells one integer from the next.
        const EXACT: f64 = (1u64 << 53) as f64;
        match self.token() {
            Token::Unsigned(value) => Some(value.into()),
            Token::Signed(value) => Some(value.into()),
            _ => {
                let value = self.as_number()?.as_f64()?;
                (value.fract() == 0.0 && value.abs() <= EXACT).then_some(value as i128)
            }
        }
    }

    /// The items, if this is an array.
    #[inline]
    pub(crate) fn items(self) -> Option<Items<'a>> {
        matches!(self.token(), Token::Array { .. }).then(|| self.children())
    }

    /// The members in wire order, if this is an object.
    #[inline]
    pub(crate) fn members(self) -> Option<Members<'a>> {
        matches!(self.token(), Token::Object { .. }).then(|| Members(self.children()))
    }

    /// The member named `key`; the last, if the peer wrote it twice.
    #[inline(always)]
    pub(crate) fn get(self, key: &str) -> Option<Node<'a>> {
        let mut found = None;
        for (name, value) in self.members()? {
            if name == key {
                found = Some(value);
            }
        }
        found
    }

    #[inline]
    fn children(self) -> Items<'a> {
        Items { next: Node { index: self.index + 1, ..self }, end: self.end() }
    }

    pub(crate) fn to_map(self) -> Option<Map<String, Value>> {
        let mut map = Map::new();
        for (key, value) in self.members()? {
            map.insert(key.to_owned(), value.to_value());
        }
        Some(map)
    }

    pub(crate) fn to_value(self) -> Value {
        match self.token() {
            Token::Null => Value::Null,
            Token::Bool(value) => value.into(),
            Token::Plain { .. } | Token::Unescaped { .. } => self.as_str().into(),
            Token::Array { .. } => self.children().map(Node::to_value).collect(),
            Token::Object { .. } => self.to_map().into(),
            _ => self.as_number().into(),
        }
    }
}

/// The items of an array.
#[derive(Debug, Clone)]
pub(crate) struct Items<'a> {
    next: Node<'a>,
    end: usize,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let item = self.next;
        (item.index < self.end).then(|| {
            self.next.index = item.end();
            item
        })
    }
}

/// The members of an object.
#[derive(Debug, Clone)]
pub(crate) struct Members<'a>(Items<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, Node<'a>);

    // Left to itself, the compiler calls this once for every member of every message.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Items { next: key, end } = self.0;
        if key.index >= end {
            return None;
        }
        let value = Node { index: key.index + 1, ..key };
        self.0.next.index = value.end();
        Some((key.as_str().unwrap_or_default(), value))
    }
}
