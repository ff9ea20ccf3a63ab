//! What a message is made of.

use std::borrow::Cow;
use std::ops::Deref;

use crate::schema::Unknown;

/// The blocks of a message or a summary, in order. It derefs to a slice of them.
///
/// Text that an agent streams is joined into one block. Each block of a user's prompt stays apart.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Content(Vec<Block>);

/// One piece of content.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Block {
    /// Text, which is usually Markdown.
    Text(String),
    /// A picture.
    Image(Media),
    /// A sound.
    Audio(Media),
    /// A pointer to a file or another resource.
    Link {
        /// What to call it: its title, or else its name.
        label: String,
        /// Where it is.
        uri: String,
    },
    /// A text resource that came with its content.
    Document {
        /// Where it is from.
        uri: String,
        /// What it holds.
        text: String,
    },
    /// A binary resource that came with its content.
    Blob(Media),
    /// A kind of block that this crate does not know.
    Unknown(Unknown),
}

/// Binary content.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Media {
    /// The bytes, in base64 as they arrived.
    pub data: String,
    /// Their format. Only a blob can lack it.
    pub mime_type: Option<String>,
    /// Where they are from.
    pub uri: Option<String>,
}

impl Block {
    /// The text, if this is a text block.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Content {
    /// The text blocks, joined with nothing between. It copies only if there are several.
    pub fn text(&self) -> Cow<'_, str> {
        match self.0.as_slice() {
            [Block::Text(text)] => Cow::Borrowed(text),
            blocks => blocks.iter().filter_map(Block::as_text).collect(),
        }
    }

    /// Adds `block`, as part of the text before it if `join`. Returns the index of the block that
    /// holds it, and the byte at which it starts there.
    pub(super) fn append(&mut self, block: Block, join: bool) -> (usize, usize) {
        let count = self.0.len();
        if let (true, Some(Block::Text(text)), Block::Text(more)) =
            (join, self.0.last_mut(), &block)
        {
            let offset = text.len();
            text.push_str(more);
            return (count - 1, offset);
        }
        self.0.push(block);
        (count, 0)
    }
}

impl Deref for Content {
    type Target = [Block];

    fn deref(&self) -> &[Block] {
        &self.0
    }
}

impl<B: Into<Block>> FromIterator<B> for Content {
    fn from_iter<I: IntoIterator<Item = B>>(blocks: I) -> Self {
        Self(blocks.into_iter().map(Into::into).collect())
    }
}
