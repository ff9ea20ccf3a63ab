//! A parsed JSON value as a flat list of tokens, reusable from one message to the next.

use std::fmt;

use serde::de::value::MapDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::node::Document;

/// How `serde_json` hands over a number when another crate has switched on `arbitrary_precision`:
/// as a map with this one key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

#[derive(Debug, Clone, Copy)]
pub(super) enum Token {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    /// An index into [`Tape::exact`].
    Exact(u32),
    /// A string that stands in the source text as it is.
    Plain {
        start: u32,
        end: u32,
    },
    /// A string in [`Tape::unescaped`].
    Unescaped {
        start: u32,
        end: u32,
    },
    /// The items follow, up to the token at `end`.
    Array {
        end: u32,
    },
    /// Keys and values follow in turn, up to the token at `end`.
    Object {
        end: u32,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Tape {
    pub(super) tokens: Vec<Token>,
    pub(super) unescaped: String,
    pub(super) exact: Vec<Number>,
}

impl Tape {
    /// Parses `text`, which must hold one value and nothing else.
    pub(crate) fn parse<'a>(&'a mut self, text: &'a str) -> serde_json::Result<Document<'a>> {
        #[cfg(feature = "simd")]
        if self.parse_fast(text) {
            return Ok(Document::new(self, text));
        }
        let mut parser = serde_json::Deserializer::from_str(text);
        let document = self.record(&mut parser, text)?;
        parser.end()?;
        Ok(document)
    }

    /// Records one value. Strings that `parser` lends out of `source` are not copied.
    pub(super) fn record<'a, 'de, D: Deserializer<'de>>(
        &'a mut self,
        parser: D,
        source: &'a str,
    ) -> Result<Document<'a>, D::Error> {
        self.fill(parser, source, usize::MAX)?;
        Ok(Document::new(self, source))
    }

    #[inline]
    pub(super) fn fill<'de, D: Deserializer<'de>>(
        &mut self,
        parser: D,
        source: &str,
        depth: usize,
    ) -> Result<(), D::Error> {
        self.tokens.clear();
        self.unescaped.clear();
        self.exact.clear();
        (&mut Recorder { tape: self, source, depth }).deserialize(parser)
    }

    /// Gives the memory back if there is more than `keep` bytes of it.
    pub(crate) fn release_over(&mut self, keep: usize) {
        if self.tokens.capacity() * size_of::<Token>() + self.unescaped.capacity() > keep {
            *self = Self::default();
        }
    }
}

struct Recorder<'a> {
    tape: &'a mut Tape,
    source: &'a str,
    /// How many more arrays and objects may be opened.
    depth: usize,
}

#[inline]
fn position<E: de::Error>(index: usize) -> Result<u32, E> {
    u32::try_from(index).map_err(|_| E::custom("a value of over 4 GiB"))
}

impl Recorder<'_> {
    #[inline]
    fn push<E>(&mut self, token: Token) -> Result<(), E> {
        self.tape.tokens.push(token);
        Ok(())
    }

    /// Starts an array or object, and returns where its head belongs.
    #[inline]
    fn open<E: de::Error>(&mut self) -> Result<usize, E> {
        self.depth = self.depth.checked_sub(1).ok_or_else(|| E::custom("too deep"))?;
        self.tape.tokens.push(Token::Null);
        Ok(self.tape.tokens.len() - 1)
    }

    /// Makes the placeholder at `start` the head of everything recorded since.
    #[inline]
    fn close<E: de::Error>(&mut self, start: usize, head: fn(u32) -> Token) -> Result<(), E> {
        self.depth += 1;
        self.tape.tokens[start] = head(position(self.tape.tokens.len())?);
        Ok(())
    }

    /// Turns the one-member object at `start` back into a number, if `serde_json` takes it as one.
    fn restore_number<E: de::Error>(&mut self, start: usize) -> Result<(), E> {
        let document = Document::new(self.tape, self.source);
        let member = (document.node(start + 1).as_str(), document.node(start + 2).as_str());
        let (Some(NUMBER_KEY), Some(digits)) = member else { return Ok(()) };
        let map = MapDeserializer::<_, de::value::Error>::new([(NUMBER_KEY, digits)].into_iter());
        if let Ok(number) = Number::deserialize(map) {
            self.tape.tokens.truncate(start);
            self.tape.tokens.push(Token::Exact(position(self.tape.exact.len())?));
            self.tape.exact.push(number);
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Recorder<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Recorder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(Token::Null)
    }

    fn visit_none<E>(self) -> Result<(), E> {
        self.push(Token::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        self.deserialize(parser)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.push(Token::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.push(Token::Unsigned(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.push(Token::Signed(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.push(Token::Float(value))
    }

    #[inline]
    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<(), E> {
        let start = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        if start < self.source.len() {
            self.push(Token::Plain { start: position(start)?, end: position(start + text.len())? })
        } else {
            self.visit_str(text)
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let start = position(self.tape.unescaped.len())?;
        self.tape.unescaped.push_str(text);
        self.push(Token::Unescaped { start, end: position(self.tape.unescaped.len())? })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let start = self.open()?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.close(start, |end| Token::Array { end })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let start = self.open()?;
        while members.next_key_seed(&mut *self)?.is_some() {
            members.next_value_seed(&mut *self)?;
        }
        self.close(start, |end| Token::Object { end })?;
        if self.tape.tokens.len() == start + 3 { self.restore_number(start) } else { Ok(()) }
    }
}
