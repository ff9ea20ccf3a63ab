//! The entries, and the indexes that find one without a search.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::{
    Author, Block, Change, Compaction, Content, Conversation, Entry, Message, State, Status,
    Subagent, ToolCall,
};
use crate::schema::{CompactionId, CompactionStatus, MessageId, SessionId, ToolCallId};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Message(Author, MessageId),
    ToolCall(ToolCallId),
    Compaction(CompactionId),
    Subagent(SessionId),
}

/// When an entry was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Age {
    /// Before the latest turn started.
    EarlierTurn,
    /// In the latest turn, which has ended.
    EndedTurn,
    /// In the turn that is running, or since the last one ended.
    Current,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Transcript {
    entries: Vec<Entry>,
    places: BTreeMap<Key, usize>,
    /// The tool calls that a close would mark.
    unfinished: BTreeSet<usize>,
    /// The compactions that a close has yet to look at.
    compactions: Vec<usize>,
    /// The subagents that have reported since we last lost sight of them.
    observed: BTreeSet<usize>,
    /// The message that a chunk without an id continues.
    streaming: Option<usize>,
    /// The first entry of the latest turn.
    turn: usize,
    /// The first entry since a turn last started or ended. A cancel does not reach those before it.
    current: usize,
}

impl Transcript {
    pub(super) fn start_turn(&mut self) {
        self.renew_ids();
        self.end_turn();
    }

    /// Starts a turn that we hear of late, so that it has all that came since the last one ended.
    pub(super) fn backdate_turn(&mut self) {
        self.turn = self.turn.max(self.current);
    }

    pub(super) fn end_turn(&mut self) {
        self.current = self.entries.len();
        self.end_message();
    }

    /// What comes next may be of another turn, though the running one has not ended.
    pub(super) fn renew_ids(&mut self) {
        self.turn = self.entries.len();
        self.end_message();
    }

    pub(super) fn end_message(&mut self) {
        self.streaming = None;
    }

    /// The message being streamed, if a chunk of this author and id goes on with it.
    pub(super) fn continued(&self, author: Author, id: Option<&MessageId>) -> Option<usize> {
        self.streaming.filter(|&index| {
            matches!(&self.entries[index], Entry::Message(last)
                if last.author == author && (id.is_none() || last.id.as_ref() == id))
        })
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn find(&self, key: &Key) -> Option<&Entry> {
        self.entries.get(*self.places.get(key)?)
    }
}

impl Conversation {
    /// The transcript, oldest first. The indexes in a [`Change`] point into it.
    pub fn entries(&self) -> &[Entry] {
        &self.transcript.entries
    }

    /// The tool call with this id, such as the one that a permission request is about.
    pub fn tool_call(&self, id: &ToolCallId) -> Option<&ToolCall> {
        let entry = self.transcript.find(&Key::ToolCall(id.clone()))?;
        if let Entry::ToolCall(call) = entry { Some(call) } else { None }
    }

    /// The direct child with this id.
    pub fn subagent(&self, id: &SessionId) -> Option<&Subagent> {
        let entry = self.transcript.find(&Key::Subagent(id.clone()))?;
        if let Entry::Subagent(child) = entry { Some(child) } else { None }
    }

    pub(super) fn push(&mut self, entry: Entry) -> usize {
        let index = self.transcript.entries.len();
        if let Entry::Compaction(_) = entry {
            self.transcript.compactions.push(index);
        }
        self.transcript.entries.push(entry);
        self.transcript.end_message();
        self.changes.push(Change::Added(index));
        index
    }

    /// The index of the entry under `key`, and whether it had to be made.
    fn place(&mut self, key: Key, make: impl FnOnce() -> Entry) -> (usize, bool) {
        if let Some(&index) = self.transcript.places.get(&key) {
            return (index, false);
        }
        let index = self.push(make());
        self.transcript.places.insert(key, index);
        (index, true)
    }

    /// The entry under `key`, for a change other than growth.
    fn upsert(&mut self, key: Key, make: impl FnOnce() -> Entry) -> usize {
        let (index, added) = self.place(key, make);
        if !added {
            self.changes.push(Change::Updated(index));
        }
        index
    }

    fn grow(&mut self, (entry, added): (usize, bool), chunk: Block) {
        let (block, offset) = match &mut self.transcript.entries[entry] {
            // Nobody streams what a user said: agents replay it a whole block at a time.
            Entry::Message(message) => {
                message.content.append(chunk, message.author != Author::User)
            }
            Entry::Compaction(compaction) => compaction.summary.append(chunk, true),
            Entry::ToolCall(_) | Entry::Subagent(_) => return,
        };
        if !added {
            self.changes.push(Change::Appended { entry, block, offset });
        }
    }

    /// Adds a chunk to the message with that id, or without one to the message being streamed.
    pub(crate) fn append_message(&mut self, author: Author, id: Option<MessageId>, chunk: Block) {
        let message = |id| Entry::Message(Message::new(author, id, Content::default()));
        let place = match (self.transcript.continued(author, id.as_ref()), id) {
            (Some(index), _) => (index, false),
            (None, Some(id)) => self.place(Key::Message(author, id.clone()), || message(Some(id))),
            (None, None) => (self.push(message(None)), true),
        };
        self.transcript.streaming = Some(place.0);
        self.grow(place, chunk);
    }

    /// Frees `key` for a new entry, if `is_reused` says so of the one that has it.
    pub(crate) fn release_id(&mut self, key: Key, is_reused: impl FnOnce(&Entry, Age) -> bool) {
        let Transcript { entries, places, turn, current, streaming, .. } = &mut self.transcript;
        let Some(&index) = places.get(&key) else { return };
        let age = match index {
            _ if index < *turn => Age::EarlierTurn,
            _ if index < *current => Age::EndedTurn,
            _ => Age::Current,
        };
        if is_reused(&entries[index], age) {
            places.remove(&key);
            streaming.take_if(|message| *message == index);
        }
    }

    pub(crate) fn edit_message(
        &mut self,
        author: Author,
        id: MessageId,
        edit: impl FnOnce(&mut Message),
    ) {
        let key = Key::Message(author, id.clone());
        let make = || Entry::Message(Message::new(author, Some(id), Content::default()));
        let index = self.upsert(key, make);
        if let Entry::Message(message) = &mut self.transcript.entries[index] {
            edit(message);
        }
    }

    pub(crate) fn edit_tool_call(&mut self, id: ToolCallId, edit: impl FnOnce(&mut ToolCall)) {
        let index = self.upsert(Key::ToolCall(id.clone()), || Entry::ToolCall(ToolCall::new(id)));
        let Transcript { entries, unfinished, .. } = &mut self.transcript;
        if let Entry::ToolCall(call) = &mut entries[index] {
            edit(call);
            if call.status.is_finished() {
                unfinished.remove(&index);
            } else {
                unfinished.insert(index);
            }
        }
    }

    pub(crate) fn edit_compaction(&mut self, id: CompactionId, edit: impl FnOnce(&mut Compaction)) {
        let key = Key::Compaction(id.clone());
        let index = self.upsert(key, || Entry::Compaction(Compaction::new(id)));
        if let Entry::Compaction(compaction) = &mut self.transcript.entries[index] {
            edit(compaction);
        }
    }

    pub(crate) fn append_summary(&mut self, id: CompactionId, chunk: Block) {
        let key = Key::Compaction(id.clone());
        let place = self.place(key, || Entry::Compaction(Compaction::new(id)));
        self.grow(place, chunk);
    }

    pub(crate) fn edit_subagent(&mut self, id: SessionId, edit: impl FnOnce(&mut Subagent)) {
        let index = self.upsert(Key::Subagent(id.clone()), || Entry::Subagent(Subagent::new(id)));
        self.transcript.observed.insert(index);
        if let Entry::Subagent(child) = &mut self.transcript.entries[index] {
            edit(child);
        }
    }

    /// Marks the unfinished calls of the current turn, but for those in the background.
    pub(super) fn cancel_current_calls(&mut self) {
        self.cancel_calls_from(self.transcript.current);
    }

    pub(super) fn cancel_calls_from(&mut self, first: usize) {
        let Transcript { entries, places, unfinished, .. } = &mut self.transcript;
        let spared = self.work.background.iter().flatten().filter_map(|work| match work {
            super::Background::ToolCall(id) => places.get(&Key::ToolCall(id.clone())),
            _ => None,
        });
        let spared: BTreeSet<_> = spared.collect();
        let marked = unfinished.range(first..).filter(|index| !spared.contains(index));
        for index in marked.copied().collect::<Vec<_>>() {
            unfinished.remove(&index);
            if let Entry::ToolCall(call) = &mut entries[index] {
                (call.status, call.can_cancel) = (Status::Cancelled, false);
                self.changes.push(Change::Updated(index));
            }
        }
    }

    pub(super) fn cancel_compactions(&mut self) {
        for index in mem::take(&mut self.transcript.compactions) {
            if let Entry::Compaction(compaction) = &mut self.transcript.entries[index]
                && compaction.status == CompactionStatus::InProgress
            {
                compaction.status = CompactionStatus::Cancelled;
                self.changes.push(Change::Updated(index));
            }
        }
    }

    /// Drops what we can no longer vouch for. How a child's last turn ended stays true.
    pub(crate) fn forget_subagents(&mut self) {
        for index in mem::take(&mut self.transcript.observed) {
            if let Entry::Subagent(child) = &mut self.transcript.entries[index]
                && (child.can_cancel || child.state.is_busy())
            {
                child.can_cancel = false;
                if child.state.is_busy() {
                    child.state = State::Unknown;
                }
                self.changes.push(Change::Updated(index));
            }
        }
    }
}
