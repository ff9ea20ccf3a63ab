//! Prompts of ours that the agent repeats as the user's words, which are shown once.

use std::collections::VecDeque;

use super::{Block, Entry};

/// How much of each prompt the agent has repeated. They are the latest of the open ones, in order.
#[derive(Debug, Clone, Default)]
pub(super) struct Echoes(VecDeque<Echo>);

#[derive(Debug, Clone, Copy)]
struct Echo {
    entry: usize,
    block: usize,
    offset: usize,
}

impl Echoes {
    pub(super) fn expect(&mut self, entry: usize) {
        self.0.push_back(Echo { entry, block: 0, offset: 0 });
    }

    pub(super) fn keep_latest(&mut self, count: usize) {
        self.0.drain(..self.0.len().saturating_sub(count));
    }

    pub(super) fn forget_latest(&mut self) {
        self.0.pop_back();
    }

    /// Whether `chunk` goes on with the prompt that is being repeated, or starts the next.
    pub(super) fn take(&mut self, chunk: &Block, entries: &[Entry]) -> bool {
        for position in 0..self.0.len().min(2) {
            if let Some(echo) = self.0[position].after(chunk, entries) {
                self.0.drain(..position);
                self.0[0] = echo;
                return true;
            }
        }
        false
    }
}

impl Echo {
    fn after(mut self, chunk: &Block, entries: &[Entry]) -> Option<Self> {
        let Entry::Message(prompt) = entries.get(self.entry)? else { return None };
        // Empty chunks never get here.
        while prompt.content.get(self.block)?.as_text() == Some("") {
            self.block += 1;
        }
        let next_block = Self { block: self.block + 1, offset: 0, ..self };
        match (&prompt.content[self.block], chunk) {
            (Block::Text(sent), Block::Text(part)) => {
                Some(match sent.get(self.offset..)?.strip_prefix(part)? {
                    "" => next_block,
                    _ => Self { offset: self.offset + part.len(), ..self },
                })
            }
            (sent, _) => (sent == chunk).then_some(next_block),
        }
    }
}
