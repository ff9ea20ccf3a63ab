//! One agent as the user sees it: what is typed at it, and what it prints.

use std::collections::VecDeque;

use acp_sansio::conversation::{Author, Change, Entry, State, Stop};
use acp_sansio::rpc::ReplyId;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{Chat, Phase};
use acp_sansio::{Closed, Error, Event, Result};

use crate::agent::Agent;
use crate::terminal::Screen;

/// One agent's share of a round of the loop.
const EVENTS_A_ROUND: usize = 256;
const MOST_WAITING: usize = 64;

pub(crate) struct Pane {
    pub agent: Agent,
    pub has_failed: bool,
    number: usize,
    chat: Chat,
    /// Prompts that wait for the session, the end of a turn, or room in the connection.
    waiting: VecDeque<String>,
    /// The permission request that is on the screen.
    asked: Option<ReplyId>,
    /// What was last said of the phase and of a tool call, which is not said again.
    phase: String,
    tool_call: String,
}

impl Pane {
    pub(crate) fn new(number: usize, mut agent: Agent) -> Result<Self> {
        let session = NewSessionRequest::new(AbsolutePath::new(std::env::current_dir()?)?);
        let hello = InitializeRequest::new(ProtocolVersion::V1);
        let chat = Chat::start(&mut agent.core, &hello, session)?;
        let (waiting, asked, phase, tool_call) = Default::default();
        Ok(Self { agent, has_failed: false, number, chat, waiting, asked, phase, tool_call })
    }

    /// Takes a round's events, for as long as the screen has room. Returns whether there were any.
    pub(crate) fn take_events(&mut self, screen: &mut Screen) -> bool {
        let mut taken = 0;
        while taken < EVENTS_A_ROUND
            && screen.has_room()
            && let Some(event) = self.agent.core.poll_event()
        {
            taken += 1;
            let handled = self.chat.handle(&mut self.agent.core, event);
            self.show(&handled.changes, screen);
            if let Some(Event::Diagnostic(diagnostic)) = handled.event {
                screen.say(self.number, diagnostic);
            }
        }
        self.show_phase(screen);
        self.show_permission(screen);
        self.send_waiting(screen);
        taken > 0
    }

    /// Does what a typed line says.
    pub(crate) fn obey(&mut self, line: &str, screen: &mut Screen) {
        let core = &mut self.agent.core;
        let outcome = match line.strip_prefix(':') {
            None if self.waiting.len() == MOST_WAITING => Err("too many prompts wait".into()),
            None => return self.waiting.push_back(line.into()),
            Some("stop") => {
                self.waiting.clear();
                let changes = self.chat.cancel(core);
                changes.map(|changes| self.show(&changes, screen)).map_err(Into::into)
            }
            Some("status") => {
                let (unsent, waiting) = (core.usage().unsent, self.waiting.len());
                let (pid, state) = (self.agent.id(), self.chat.conversation().state());
                let status =
                    format!("pid {pid}, {state:?}, {waiting} waiting, {unsent} bytes unsent");
                return screen.say(self.number, status);
            }
            Some(choice) => self.choose(choice),
        };
        if let Err(error) = outcome {
            screen.say(self.number, error);
        }
    }

    /// For when the keyboard has ended: finishes what was typed, and then closes.
    pub(crate) fn finish(&mut self, screen: &mut Screen) {
        let state = self.chat.conversation().state();
        let working = match self.chat.phase() {
            Phase::Starting | Phase::SigningIn => true,
            Phase::Ready => state.is_busy() || !self.waiting.is_empty(),
            _ => false,
        };
        if self.chat.permissions().next().is_some() {
            self.obey(":stop", screen);
        } else if !working {
            self.has_failed |= !self.waiting.is_empty();
            self.agent.core.close();
        }
    }

    fn choose(&mut self, choice: &str) -> Result<(), Box<dyn std::error::Error>> {
        let index = choice.parse::<usize>().map_err(|_| "no such command")?.wrapping_sub(1);
        let core = &mut self.agent.core;
        if let Phase::SignIn(_) = self.chat.phase() {
            let method = self.chat.sign_in_methods().get(index).ok_or("no such choice")?;
            return Ok(self.chat.sign_in(core, method.id.clone())?);
        }
        let shown = self.chat.permissions().find(|(id, _)| Some(*id) == self.asked);
        let (id, request) = shown.ok_or("nothing is being asked")?;
        let option = request.options.get(index).ok_or("no such choice")?.option_id.clone();
        Ok(self.chat.answer(core, id, option)?)
    }

    fn send_waiting(&mut self, screen: &mut Screen) {
        let is_free = matches!(self.chat.phase(), Phase::Ready)
            && !self.chat.conversation().state().is_busy()
            && !self.agent.core.is_blocked();
        if is_free
            && let Some(prompt) = self.waiting.pop_front()
            && let Err(error) = self.chat.prompt(&mut self.agent.core, [prompt])
        {
            screen.say(self.number, error);
        }
    }

    fn show(&mut self, changes: &[Change], screen: &mut Screen) {
        let conversation = self.chat.conversation();
        for change in changes {
            let (entry, block, offset) = match *change {
                Change::Added(entry) | Change::Updated(entry) => (entry, 0, 0),
                Change::Appended { entry, block, offset } => (entry, block, offset),
                Change::State => {
                    match conversation.state() {
                        State::Stopped(Stop::Failed(cause)) => screen.say(self.number, cause),
                        State::Stopped(stop) => screen.say(self.number, format_args!("{stop:?}")),
                        _ => {}
                    }
                    continue;
                }
                _ => continue,
            };
            match &conversation.entries()[entry] {
                Entry::Message(message) if message.author == Author::Agent => {
                    let text = message.content.get(block).and_then(|block| block.as_text());
                    screen.stream(self.number, text.map_or("", |text| &text[offset..]));
                }
                Entry::ToolCall(call) => {
                    let line = format!("{}: {:?}", call.label(), call.status);
                    if line != self.tool_call {
                        screen.say(self.number, &line);
                        self.tool_call = line;
                    }
                }
                _ => {}
            }
        }
    }

    fn show_phase(&mut self, screen: &mut Screen) {
        let failure = |cause: &dyn std::fmt::Display| (format!("gone: {cause}"), true);
        let (phase, failed) = match self.chat.phase() {
            Phase::Ready => ("ready".into(), false),
            Phase::SignIn(error) => {
                let methods = self.chat.sign_in_methods().iter().map(|method| &method.name);
                (format!("{error}\nsign in?{}", choices(methods)), false)
            }
            Phase::SigningIn => ("signing in".into(), false),
            // `Event::Closed` follows with the same cause.
            Phase::Closed(Closed::Local) | Phase::Failed(Error::Closed(_)) => return,
            Phase::Closed(cause) => failure(cause),
            Phase::Failed(error) => {
                self.agent.core.close();
                failure(error)
            }
            _ => return,
        };
        if phase != self.phase {
            screen.say(self.number, &phase);
            self.phase = phase;
            self.has_failed |= failed;
        }
    }

    fn show_permission(&mut self, screen: &mut Screen) {
        if let Some((id, request)) = self.chat.permissions().next()
            && self.asked.replace(id) != Some(id)
            && let Some(call) = self.chat.conversation().tool_call(&request.tool_call.tool_call_id)
        {
            let options = choices(request.options.iter().map(|option| &option.name));
            screen.say(self.number, format_args!("allow {}?{options}", call.label()));
        }
    }
}

fn choices<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.zip(1..).map(|(name, number)| format!("  :{number} {name}")).collect()
}
