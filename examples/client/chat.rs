//! The course of a run: connect, sign in if the agent asks, and take turns.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use acp_sansio::Error;
use acp_sansio::conversation::Stop;

use crate::console::{self, Console, Wakeup};
use crate::link::{self, Agent};
use crate::options::Options;
use crate::{Failure, Result};

/// A way to sign in that the agent offers.
pub(crate) struct SignIn {
    pub(crate) label: String,
    pub(crate) how: How,
}

pub(crate) enum How {
    /// The agent does it, given this id.
    Agent(String),
    /// We run the agent's command on the terminal, with these additions.
    Terminal { args: Vec<String>, env: BTreeMap<String, String> },
}

struct Chat<'a> {
    options: &'a Options,
    console: &'a mut Console,
    agent: Box<dyn Agent>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut console = Console::new(options.yes)?;
    let outcome = link::connect(options, &mut console).and_then(|agent| {
        let mut chat = Chat { options, console: &mut console, agent };
        let outcome = chat.run();
        if !matches!(outcome, Err(Failure::Interrupted)) {
            chat.agent.close(chat.console);
        }
        outcome
    });
    outcome.and(console.finish().map_err(Failure::from))
}

impl Chat<'_> {
    fn run(&mut self) -> Result<()> {
        self.signed_in(|chat| chat.agent.open_session(chat.options, chat.console))?;
        if let Some(prompt) = &self.options.prompt {
            return self.turn(prompt);
        }
        if io::stdin().is_terminal() {
            let (name, cwd) = (self.agent.name(), &self.options.cwd);
            self.console.screen.note(&format!("Talking to {name} in {cwd}. Ctrl-D quits."));
        }
        let mut failed = false;
        while let Some(line) = self.read_line("> ")? {
            match if line.is_empty() { Ok(()) } else { self.turn(&line) } {
                Ok(()) | Err(Failure::Cancelled) => {}
                Err(fatal @ (Failure::Interrupted | Failure::Agent(Error::Closed(_)))) => {
                    return Err(fatal);
                }
                Err(failure) => {
                    self.console.screen.note(&failure.to_string());
                    failed = true;
                }
            }
        }
        // A person has seen the failures, and a script needs to be told.
        if failed && !io::stdin().is_terminal() {
            return Err(Failure::Other("a turn failed".into()));
        }
        Ok(())
    }

    fn turn(&mut self, text: &str) -> Result<()> {
        let stop = self.signed_in(|chat| {
            chat.agent.open_session(chat.options, chat.console)?;
            chat.agent.prompt(text, chat.console)
        })?;
        let why = match stop {
            Stop::EndTurn => return Ok(()),
            Stop::Cancelled => {
                self.console.screen.note("Cancelled.");
                return Err(Failure::Cancelled);
            }
            Stop::Refusal => "the agent refused to go on".into(),
            Stop::MaxTokens => "the model ran out of tokens".into(),
            Stop::MaxTurnRequests => "the turn made as many requests as it may".into(),
            Stop::Failed(message) => message,
            other => format!("the turn ended with {other:?}"),
        };
        Err(Failure::Other(why))
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        let mut warned = false;
        loop {
            match self.console.wait(Some(prompt))? {
                Wakeup::Agent => self.agent.pump(self.console)?,
                Wakeup::Line(line) => return Ok(line),
                Wakeup::Interrupt if warned => return Err(Failure::Interrupted),
                Wakeup::Interrupt => {
                    self.console.screen.note("Nothing is running. Ctrl-C again quits.");
                    warned = true;
                }
            }
        }
    }

    /// Some agents ask for a sign-in at the session's start, and others at its first prompt.
    fn signed_in<T>(&mut self, step: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        match step(self) {
            Err(Failure::Agent(error)) if error.is_auth_required() => {
                self.sign_in(error)?;
                step(self)
            }
            outcome => outcome,
        }
    }

    fn sign_in(&mut self, cause: Error) -> Result<()> {
        let (mut ways, cause) = (self.agent.ways_to_sign_in(), Failure::Agent(cause));
        if ways.is_empty() {
            return Err(Failure::Other(format!("{cause}; it offers no way to sign in from here")));
        }
        self.console.screen.note(&format!("You have to sign in: {cause}"));
        for (number, way) in (1..).zip(&ways) {
            self.console.screen.note(&format!("  {number}. {}", way.label));
        }
        let mut chosen = matches!(&ways[..], [SignIn { how: How::Agent(_), .. }]).then_some(0);
        let way = loop {
            if let Some(index) = chosen {
                break ways.swap_remove(index);
            }
            let line = self.read_line("Sign in with number: ")?;
            let line = line.ok_or_else(|| Failure::Other("no way to sign in was chosen".into()))?;
            chosen = console::index(&line, ways.len());
        };
        match way.how {
            How::Agent(id) => self.agent.authenticate(&id, self.console),
            How::Terminal { args, env } => {
                self.console.finish()?;
                let status = self.options.agent().args(args).envs(env).status()?;
                if !status.success() {
                    return Err(Failure::Other(format!("signing in failed ({status})")));
                }
                // Only a new process sees the new credentials.
                self.agent.close(self.console);
                self.agent = link::connect(self.options, self.console)?;
                Ok(())
            }
        }
    }
}
