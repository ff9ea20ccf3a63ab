//! Conversations as a scrolling log. Every piece of the agent's text goes through [`Printable`].

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::mem;
use std::time::Duration;

use acp_sansio::Printable;
use acp_sansio::conversation::*;
use acp_sansio::host::Terminal;
use acp_sansio::v1::schema::{SessionId, TerminalId, ToolCallId};

const PLAIN: &str = "";
const BOLD: &str = "1";
const DIM: &str = "2";
const RED: &str = "31";
const GREEN: &str = "32";
const YELLOW: &str = "33";

/// How much of a tool's output is shown. What the user is asked to allow is shown whole.
const MOST_LINES: usize = 12;

pub(crate) struct Screen {
    sessions: BTreeMap<SessionId, Conversation>,
    pub(crate) terminals: BTreeMap<TerminalId, Terminal>,
    /// The output of the terminals that the agent runs, for the call being shown.
    outputs: BTreeMap<TerminalId, Lines>,
    /// The heading and the details last shown of each call, so that only news is shown again.
    shown: BTreeMap<(SessionId, ToolCallId), (String, Lines)>,
    /// The plan last shown. Of a checklist that moves on, only the steps that changed are shown.
    plan: Lines,
    /// The entry whose text the cursor is in.
    streaming: Option<(SessionId, usize)>,
    unwritten: String,
    mid_line: bool,
    colour: bool,
}

type Lines = Vec<(&'static str, String)>;

/// Text that cannot start a line of its own, and so pass for ours.
pub(crate) fn one_line(text: &str) -> String {
    Printable(text).to_string().replace('\n', "\\n")
}

impl Screen {
    pub(crate) fn new() -> Self {
        Self {
            sessions: BTreeMap::new(),
            terminals: BTreeMap::new(),
            outputs: BTreeMap::new(),
            shown: BTreeMap::new(),
            plan: Lines::new(),
            streaming: None,
            unwritten: String::new(),
            mid_line: false,
            colour: io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none(),
        }
    }

    /// For changes that need no showing, such as the prompt that the user has just typed.
    pub(crate) fn conversation(&mut self, session: &SessionId) -> &mut Conversation {
        self.sessions.entry(session.clone()).or_default()
    }

    /// Changes a session's conversation, and shows what changed.
    pub(crate) fn show(
        &mut self,
        session: &SessionId,
        step: impl FnOnce(&mut Conversation) -> Changes,
    ) {
        let mut conversation = mem::take(self.conversation(session));
        for change in step(&mut conversation) {
            self.change(session, &conversation, change);
        }
        *self.conversation(session) = conversation;
    }

    /// Shows all there is to know of a call that needs permission, and returns its label.
    pub(crate) fn show_for_consent(&mut self, session: &SessionId, id: &ToolCallId) -> String {
        let Some(call) = self.conversation(session).tool_call(id).cloned() else {
            return id.to_string();
        };
        self.tool_call(session, &call, true);
        call.label().to_owned()
    }

    /// A remark of the client's own.
    pub(crate) fn note(&mut self, text: &str) {
        self.line(YELLOW, text);
    }

    pub(crate) fn has_news(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(mem::take(&mut self.unwritten).as_bytes())?;
        stdout.flush()
    }

    /// Notes that something else has written on the terminal's current line.
    pub(crate) fn break_line(&mut self) {
        self.mid_line |= io::stdout().is_terminal();
    }

    pub(crate) fn end_line(&mut self) {
        self.streaming = None;
        if mem::take(&mut self.mid_line) {
            self.unwritten.push('\n');
        }
    }

    fn change(&mut self, session: &SessionId, conversation: &Conversation, change: Change) {
        let entries = conversation.entries();
        match change {
            Change::Appended { entry, block, offset } => {
                if let Entry::Message(message) = &entries[entry] {
                    self.message((session, entry), message, block, offset);
                }
            }
            Change::Added(index) | Change::Updated(index) => match &entries[index] {
                Entry::Message(message) => {
                    self.end_line();
                    self.message((session, index), message, 0, 0);
                }
                Entry::ToolCall(call) => {
                    let output = |content: &ToolContent| {
                        let ToolContent::Terminal(id) = content else { return None };
                        let bytes = &conversation
                            .terminal(id)
                            .filter(|_| call.status.is_finished())?
                            .output;
                        Some((id.clone(), plain(&String::from_utf8_lossy(bytes))))
                    };
                    self.outputs = call.content.iter().filter_map(output).collect();
                    self.tool_call(session, call, false);
                }
                Entry::Compaction(it) => {
                    self.line(DIM, &format!("Compacting the context: {}", it.status))
                }
                Entry::Subagent(child) => {
                    let name = child.title.as_deref().unwrap_or(child.id.as_str());
                    self.line(BOLD, &format!("Subagent {name}: {:?}", child.state));
                    self.show(&child.id, |own| own.apply(child));
                }
                _ => {}
            },
            Change::Plan(id) => {
                conversation.plan(id.as_ref()).into_iter().for_each(|plan| self.plan(plan))
            }
            Change::Notice => {
                if let Some(notice) = conversation.notice() {
                    self.note(&format!("{}: {}", notice.severity, notice.title));
                    self.indented(plain(notice.description.as_deref().unwrap_or_default()));
                }
            }
            _ => {}
        }
    }

    fn message(
        &mut self,
        at: (&SessionId, usize),
        message: &Message,
        block: usize,
        mut offset: usize,
    ) {
        let (style, lead) = match message.author {
            Author::Agent => (PLAIN, ""),
            Author::Thought => (DIM, "Thinking: "),
            Author::User => (BOLD, "You: "),
            Author::Session => (DIM, "Between sessions: "),
        };
        let here = Some((at.0.clone(), at.1));
        if self.streaming != here {
            self.end_line();
            self.write(style, lead);
            self.streaming = here;
        }
        for block in &message.content[block..] {
            match block {
                Block::Text(text) => self.write(style, &text[mem::take(&mut offset)..]),
                other => self.write(style, &describe(other)),
            }
        }
    }

    fn plan(&mut self, plan: &Plan) {
        let mut lines: Lines = match &plan.body {
            PlanBody::Steps(steps) => steps
                .iter()
                .map(|it| (PLAIN, format!("{} {}", mark(it.status).1, it.text)))
                .collect(),
            PlanBody::Markdown { text, .. } => plain(text),
            _ => Vec::new(),
        };
        let old = mem::replace(&mut self.plan, lines.clone());
        if matches!(plan.body, PlanBody::Steps(_)) && old.len() == lines.len() && old != lines {
            let mut old = old.into_iter();
            lines.retain(|line| old.next().as_ref() != Some(line));
        }
        self.line(BOLD, "Plan");
        self.indented(lines);
    }

    fn tool_call(&mut self, session: &SessionId, call: &ToolCall, for_consent: bool) {
        let (style, mark) = mark(call.status);
        let outcome = match call.status {
            Status::Failed => " (failed)",
            Status::Cancelled => " (cancelled)",
            _ => "",
        };
        let heading = format!("{mark} {}{outcome}", call.label());
        let key = (session.clone(), call.id.clone());
        let (old_heading, mut old_details) = self.shown.remove(&key).unwrap_or_default();
        // Content is replaced whole while a call runs, so it is shown only when it matters.
        let mut details = Lines::new();
        if for_consent || call.status.is_finished() {
            details = call.content.iter().flat_map(|content| self.details(content)).collect();
        }
        if for_consent
            && !call.content.iter().any(|it| {
                matches!(it, ToolContent::Diff(_) | ToolContent::Patch(Patch { text: Some(_), .. }))
            })
        {
            details.extend(call.raw_input.iter().map(|input| (DIM, input.to_string())));
        }
        let news = !details.is_empty() && (for_consent || details != old_details);
        if heading != old_heading {
            self.line(style, &heading);
        }
        if news {
            old_details.clone_from(&details);
            if !for_consent && details.len() > MOST_LINES + 1 {
                let hidden = details.split_off(MOST_LINES).len();
                details.push((DIM, format!("... and {hidden} more lines")));
            }
            self.indented(details);
        }
        self.shown.insert(key, (heading, old_details));
    }

    fn details(&self, content: &ToolContent) -> Lines {
        match content {
            ToolContent::Block(block) => plain(&describe(block)),
            ToolContent::Diff(diff) => difference(diff),
            ToolContent::Patch(patch) => changes(patch),
            ToolContent::Terminal(id) if self.outputs.contains_key(id) => self.outputs[id].clone(),
            ToolContent::Terminal(id) => {
                self.terminals.get(id).map_or_else(Vec::new, |it| plain(&it.output().output))
            }
            _ => Vec::new(),
        }
    }

    fn indented(&mut self, lines: Lines) {
        for (style, text) in lines {
            self.line(style, &format!("    {text}"));
        }
    }

    fn line(&mut self, style: &str, text: &str) {
        self.end_line();
        self.write(style, &one_line(text));
        self.end_line();
    }

    fn write(&mut self, style: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        self.mid_line = !text.ends_with('\n');
        let text = Printable(&text.replace("\r\n", "\n")).to_string();
        if self.colour && style != PLAIN {
            self.unwritten += &format!("\x1b[{style}m{text}\x1b[0m");
        } else {
            self.unwritten += &text;
        }
    }
}

fn mark(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Pending => (BOLD, "[ ]"),
        Status::Completed => (GREEN, "[x]"),
        Status::Failed | Status::Cancelled => (RED, "[!]"),
        _ => (BOLD, "[>]"),
    }
}

fn plain(text: &str) -> Lines {
    text.lines().map(|line| (PLAIN, line.to_owned())).collect()
}

fn describe(block: &Block) -> String {
    match block {
        Block::Text(text) | Block::Document { text, .. } => text.clone(),
        Block::Link { label, uri } => format!("[{label}]({uri})"),
        Block::Image(media) | Block::Audio(media) | Block::Blob(media) => {
            format!("[{}]", media.mime_type.as_deref().unwrap_or("binary data"))
        }
        _ => "[content of an unknown kind]".into(),
    }
}

fn difference(diff: &Diff) -> Lines {
    let old = diff.old_text.as_deref().unwrap_or_default();
    let changes = similar::TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_lines(old, &diff.new_text);
    let mut lines = vec![(BOLD, diff.path.to_string())];
    for hunk in changes.unified_diff().context_radius(2).iter_hunks() {
        lines.push((DIM, hunk.header().to_string()));
        lines.extend(hunk.iter_changes().map(|change| {
            let style = match change.tag() {
                similar::ChangeTag::Insert => GREEN,
                similar::ChangeTag::Delete => RED,
                similar::ChangeTag::Equal => PLAIN,
            };
            (style, format!("{}{}", change.tag(), change.value().trim_end_matches(['\r', '\n'])))
        }));
    }
    lines
}

fn changes(patch: &Patch) -> Lines {
    let file = |file: &FileChange| match file {
        FileChange::Added(path) => format!("{path} (new)"),
        FileChange::Deleted(path) => format!("{path} (deleted)"),
        FileChange::Modified(path) => path.to_string(),
        FileChange::Moved { from, to } => format!("{to} (moved from {from})"),
        FileChange::Copied { from, to } => format!("{to} (copied from {from})"),
        _ => "a change of an unknown kind".into(),
    };
    let text =
        patch.text.iter().flat_map(|text| text.lines()).map(|line| match line.bytes().next() {
            Some(b'+') => (GREEN, line.to_owned()),
            Some(b'-') => (RED, line.to_owned()),
            _ => (PLAIN, line.to_owned()),
        });
    patch.files.iter().map(|it| (BOLD, file(it))).chain(text).collect()
}
