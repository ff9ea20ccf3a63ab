//! A card: one entry of the conversation, as a heading and rows.

use std::time::Duration;

use acp_sansio::Printable;
use acp_sansio::conversation::{Author, Block, Diff, Entry, Status, ToolCall, ToolContent};
use similar::{ChangeTag, TextDiff};

use crate::row::{Kind, Row, pieces, rows};

/// Past this, a diff is still right but no longer the shortest.
const DIFF_TIME: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(crate) struct Card {
    /// A card with a heading can be folded.
    pub heading: Option<(String, Option<Status>)>,
    pub rows: Vec<Row>,
    pub starts_folded: bool,
    resume: Resume,
}

/// Where the last row of a message starts, so that a chunk costs one row and not the whole text.
#[derive(Default, Clone, Copy)]
struct Resume {
    rows: usize,
    block: usize,
    offset: usize,
    in_fence: bool,
}

impl Card {
    /// Catches up with an entry that is new to this card, or has only grown at its end.
    pub(crate) fn extend(&mut self, entry: &Entry) {
        match entry {
            Entry::Message(message) => {
                let (kind, heading) = match message.author {
                    Author::User => (Kind::User, None),
                    Author::Thought => (Kind::Thought, Some("Thinking")),
                    Author::Session => (Kind::Prose, Some("Message between sessions")),
                    Author::Agent => (Kind::Prose, None),
                };
                self.heading = heading.map(|heading| (heading.into(), None));
                self.stream(kind, &message.content);
            }
            Entry::ToolCall(call) => *self = Self::of_tool(call),
            Entry::Compaction(compaction) => {
                self.heading = Some(("Context compacted".into(), None));
                self.starts_folded = true;
                self.stream(Kind::Thought, &compaction.summary);
            }
            Entry::Subagent(child) => {
                self.heading = Some((title(child.title.as_deref().unwrap_or("Subagent")), None));
                self.rows = rows(Kind::Note, child.description.as_deref().unwrap_or("")).collect();
            }
            _ => {}
        }
    }

    pub(crate) fn of_tool(call: &ToolCall) -> Self {
        let has_diff = call.content.iter().any(|content| matches!(content, ToolContent::Diff(_)));
        let mut body = Vec::new();
        let heading = title(call.label());
        if heading.ends_with('…') {
            body.extend(rows(Kind::Code, call.label()));
        }
        let arguments = call.raw_input.as_ref().and_then(|input| input.as_object());
        for (name, value) in arguments.filter(|_| !has_diff).into_iter().flatten() {
            let value = value.as_str().map_or_else(|| value.to_string(), Into::into);
            body.extend(rows(Kind::Code, &format!("{name}: {value}")));
        }
        for content in &call.content {
            match content {
                ToolContent::Diff(change) => diff(change, &mut body),
                ToolContent::Block(Block::Text(text)) => {
                    body.push(Row::new(Kind::Prose, ""));
                    body.extend(rows(Kind::Code, text).filter(|row| !is_fence(&row.text)));
                }
                ToolContent::Block(block) => body.extend(attachment(block)),
                _ => {}
            }
        }
        let starts_folded = !has_diff && call.status != Status::Failed;
        let heading = Some((heading, Some(call.status)));
        Self { heading, rows: body, starts_folded, resume: Resume::default() }
    }

    fn stream(&mut self, kind: Kind, blocks: &[Block]) {
        let Resume { rows, block: first, mut offset, mut in_fence } = self.resume;
        let mut old_heights = self.rows.split_off(rows).into_iter().map(|row| row.height);
        for (block, content) in blocks.iter().enumerate().skip(first) {
            let Block::Text(text) = content else {
                self.rows.extend(attachment(content));
                continue;
            };
            for piece in pieces(&text[offset..]) {
                self.resume = Resume { rows: self.rows.len(), block, offset, in_fence };
                offset += piece.len();
                let mut row = match kind {
                    Kind::Prose if is_fence(piece) => {
                        in_fence = !in_fence;
                        Row::new(Kind::Prose, "")
                    }
                    // A table lines up in a fixed-width font.
                    Kind::Prose if in_fence || piece.starts_with('|') => {
                        Row::new(Kind::Code, piece)
                    }
                    kind => Row::new(kind, piece),
                };
                row.height = old_heights.next().unwrap_or(row.height);
                self.rows.push(row);
            }
            offset = 0;
        }
    }
}

fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|rest| !rest.trim_start_matches('`').contains('`'))
}

/// The start of the first line.
pub(crate) fn title(text: &str) -> String {
    let head = text[..text.floor_char_boundary(200)].lines().next().unwrap_or_default();
    format!("{}{}", Printable(head), if head.len() < text.len() { "…" } else { "" })
}

fn attachment(block: &Block) -> Vec<Row> {
    let text = match block {
        Block::Link { label, uri } => format!("{label} ({uri})"),
        Block::Document { uri, .. } => format!("Document: {uri}"),
        Block::Image(_) => "An image".into(),
        Block::Audio(_) => "A sound".into(),
        _ => "An attachment".into(),
    };
    rows(Kind::Note, &text).collect()
}

fn diff(change: &Diff, body: &mut Vec<Row>) {
    body.extend(rows(Kind::Note, change.path.as_str()));
    let old = change.old_text.as_deref().unwrap_or_default();
    let lines = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, &change.new_text);
    for (index, hunk) in lines.grouped_ops(3).iter().enumerate() {
        body.extend((index > 0).then(|| Row::new(Kind::Note, "…")));
        for line in hunk.iter().flat_map(|step| lines.iter_changes(step)) {
            let kind = match line.tag() {
                ChangeTag::Insert => Kind::Added,
                ChangeTag::Delete => Kind::Removed,
                ChangeTag::Equal => Kind::Code,
            };
            body.extend(rows(kind, &format!("{} {}", line.tag(), line.value())));
        }
    }
}

#[cfg(test)]
mod tests {
    use acp_sansio::v1::Conversation;
    use acp_sansio::v1::schema::SessionUpdate;

    use super::*;

    #[test]
    fn a_message_has_the_same_rows_however_it_was_cut() {
        let (words, solid) = ("wörd ".repeat(900), "é".repeat(1500));
        let text = format!("one\r\n\n```rust\nlet two;\n```\n{words}\n{solid}\nend");
        let shown = |chunk: usize| {
            let (mut conversation, mut card) = (Conversation::new(), Card::default());
            for part in text.chars().collect::<Vec<_>>().chunks(chunk) {
                conversation.apply(SessionUpdate::agent_message(String::from_iter(part)));
                card.extend(&conversation.entries()[0]);
            }
            card.rows.into_iter().map(|row| (row.kind, row.text)).collect::<Vec<_>>()
        };
        let whole = shown(usize::MAX);
        assert_eq!(whole[3], (Kind::Code, "let two;".into()));
        assert_eq!(whole.len(), 11);
        assert_eq!([shown(1), shown(7)], [whole.clone(), whole]);
    }
}
