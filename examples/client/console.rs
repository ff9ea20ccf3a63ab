//! The user's side: one place to wait for the agent, the keyboard and Ctrl-C, and the questions.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::Duration;

use acp_sansio::Printable;
use acp_sansio::host::Proposal;
use acp_sansio::v1::schema::PermissionOptionKind as Kind;

use crate::screen::{Screen, one_line};
use crate::signals::{self, Signal};
use crate::{Failure, Result};

/// Something that needs the user's permission.
pub(crate) struct Question {
    pub(crate) text: String,
    pub(crate) options: Vec<(String, Kind)>,
    pub(crate) is_withdrawn: Box<dyn Fn() -> bool + Send>,
    /// Takes the index of the option, or `None` if the user chose none.
    pub(crate) answer: Box<dyn FnOnce(Option<usize>) + Send>,
}

impl Question {
    fn first(&self, kind: &Kind) -> Option<usize> {
        self.options.iter().position(|(_, offered)| offered == kind)
    }

    /// `None` if `line` is no answer.
    fn choice(&self, line: &str) -> Option<Option<usize>> {
        match line.to_lowercase().as_str() {
            "" | "n" | "no" => Some(self.first(&Kind::RejectOnce)),
            "y" | "yes" => self.first(&Kind::AllowOnce).map(Some),
            number => index(number, self.options.len()).map(Some),
        }
    }
}

/// The index of the item that the user picked by its number.
pub(crate) fn index(number: &str, count: usize) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < count)
}

/// What [`Console::wait`] leaves to its caller.
pub(crate) enum Wakeup {
    Agent,
    /// What was typed at the caller's prompt, or `None` at the end of input.
    Line(Option<String>),
    Interrupt,
}

pub(crate) struct Console {
    pub(crate) screen: Screen,
    yes: bool,
    signals: Receiver<Signal>,
    sender: Sender<Signal>,
    want_line: Sender<()>,
    reading: bool,
    /// A line from a pipe that came after its question was withdrawn.
    early: Option<Option<String>>,
    questions: VecDeque<Question>,
    /// What the last line on the screen is waiting for.
    shown: Option<Cue>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Question,
    Prompt,
}

impl Console {
    pub(crate) fn new(yes: bool) -> io::Result<Self> {
        let (sender, signals) = mpsc::channel();
        signals::catch(sender.clone())?;
        Ok(Self {
            screen: Screen::new(),
            yes,
            signals,
            want_line: signals::read_lines(sender.clone()),
            sender,
            reading: false,
            early: None,
            questions: VecDeque::new(),
            shown: None,
        })
    }

    /// Makes [`wait`](Self::wait) return [`Wakeup::Agent`], from any thread.
    pub(crate) fn waker(&self) -> impl Fn() + Send + use<> {
        let sender = self.sender.clone();
        move || _ = sender.send(Signal::Wake)
    }

    pub(crate) fn ask(&mut self, question: Question) {
        self.questions.push_back(question);
    }

    /// Answers every open question with none of its options.
    pub(crate) fn dismiss_questions(&mut self) {
        self.questions.drain(..).for_each(|question| (question.answer)(None));
    }

    /// The host's hook, which puts each command to the user and blocks until they answer.
    pub(crate) fn approver(&self) -> impl Fn(&Proposal) -> bool + Send + Sync + use<> {
        let sender = self.sender.clone();
        move |proposal| {
            let (answer, answered) = mpsc::channel();
            let open = Arc::new(());
            let watch: Weak<()> = Arc::downgrade(&open);
            _ = sender.send(Signal::Ask(Question {
                text: format!("Run {} in {}?", command_line(proposal), proposal.cwd.display()),
                options: vec![("Run".into(), Kind::AllowOnce), ("Reject".into(), Kind::RejectOnce)],
                is_withdrawn: Box::new(move || watch.strong_count() == 0),
                answer: Box::new(move |choice| _ = answer.send(choice == Some(0))),
            }));
            while !proposal.is_withdrawn() {
                match answered.recv_timeout(Duration::from_millis(100)) {
                    Err(RecvTimeoutError::Timeout) => {}
                    outcome => return outcome == Ok(true),
                }
            }
            drop(open);
            _ = sender.send(Signal::Wake);
            false
        }
    }

    /// Shows what is new, deals with questions, and returns when there is something else. With a
    /// `prompt`, it also reads a line for the caller.
    pub(crate) fn wait(&mut self, prompt: Option<&str>) -> Result<Wakeup> {
        loop {
            self.present(prompt)?;
            let early = self.early.take_if(|_| self.shown.is_some()).map(Signal::Line);
            if early.is_none() && self.shown.is_some() && !self.reading {
                self.reading = self.want_line.send(()).is_ok();
            }
            match early.map_or_else(|| self.signals.recv(), Ok).unwrap_or(Signal::Terminate) {
                Signal::Wake => return Ok(Wakeup::Agent),
                Signal::Ask(question) => self.ask(question),
                Signal::Terminate => return Err(Failure::Interrupted),
                Signal::Interrupt => {
                    // The terminal has echoed `^C`.
                    if self.shown.is_none() {
                        self.screen.break_line();
                    }
                    self.end_cue("")?;
                    return Ok(Wakeup::Interrupt);
                }
                Signal::Line(line) => {
                    self.reading = false;
                    let typed = io::stdin().is_terminal();
                    let Some(cue) = self.shown else {
                        self.early = (!typed).then_some(line);
                        continue;
                    };
                    match &line {
                        Some(_) if typed => self.shown = None,
                        line => self.end_cue(line.as_deref().unwrap_or_default())?,
                    }
                    match cue {
                        Cue::Prompt => return Ok(Wakeup::Line(line)),
                        Cue::Question => self.answer(line.as_deref().unwrap_or("no")),
                    }
                }
            }
        }
    }

    /// Ends whatever line is open, and writes what is left.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.end_cue("")?;
        self.screen.end_line();
        self.screen.flush()
    }

    /// A line that is no answer leaves the question to be asked again.
    fn answer(&mut self, line: &str) {
        if let Some(choice) = self.questions.front().and_then(|question| question.choice(line))
            && let Some(question) = self.questions.pop_front()
        {
            (question.answer)(choice);
        }
    }

    fn present(&mut self, prompt: Option<&str>) -> io::Result<()> {
        if self.shown == Some(Cue::Question) {
            // Output waits, so that the question stays the last thing on the screen.
            if self.questions.front().is_some_and(|question| !(question.is_withdrawn)()) {
                return Ok(());
            }
            self.end_cue("(withdrawn)")?;
        }
        self.questions.retain(|question| !(question.is_withdrawn)());
        while self.yes
            && let Some(question) = self.questions.pop_front()
        {
            let choice = question.first(&Kind::AllowOnce).or(question.first(&Kind::AllowAlways));
            let verdict = if choice.is_some() { "Yes (--yes)" } else { "No option allows it" };
            self.screen.note(&format!("{} {verdict}", question.text));
            (question.answer)(choice);
        }
        let (cue, text) = match (self.questions.front(), prompt) {
            (Some(question), _) => (Cue::Question, menu(question)),
            (None, Some(prompt)) => (Cue::Prompt, prompt.to_owned()),
            (None, None) => return self.screen.flush(),
        };
        if self.shown != Some(cue) || self.screen.has_news() {
            self.finish()?;
            #[cfg(unix)]
            if cue == Cue::Question && io::stdin().is_terminal() {
                // What was typed before the question could be read is not an answer to it.
                rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush)?;
            }
            write!(io::stderr(), "{text}")?;
            self.shown = Some(cue);
        }
        Ok(())
    }

    fn end_cue(&mut self, echo: &str) -> io::Result<()> {
        self.shown.take().map_or(Ok(()), |_| writeln!(io::stderr(), "{}", Printable(echo)))
    }
}

fn menu(question: &Question) -> String {
    let mut menu = format!("{}\n", one_line(&question.text));
    for (number, (name, _)) in (1..).zip(&question.options) {
        menu += &format!("  {number}. {}\n", one_line(name));
    }
    menu + "Answer y, N or a number: "
}

/// Quoted so that it is plain where each argument ends.
fn command_line(proposal: &Proposal) -> String {
    let quote = |word: &String| {
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_./:,+@".contains(c);
        if !word.is_empty() && word.chars().all(plain) { word.clone() } else { format!("{word:?}") }
    };
    let request = &proposal.request;
    let variables =
        request.env.iter().map(|it| format!("{}={}", quote(&it.name), quote(&it.value)));
    let words = variables.chain([&request.command].into_iter().chain(&request.args).map(quote));
    format!("`{}`", words.collect::<Vec<_>>().join(" "))
}
