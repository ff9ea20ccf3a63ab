//! The loop. Each round gives every source one bounded try, and it sleeps only after a round in
//! which nothing moved. So it needs no record of readiness, though `mio` reports only edges.

use std::io::ErrorKind;
use std::process::{Command, ExitCode};
use std::time::Duration;

use acp_sansio::Result;
use mio::{Events, Interest, Poll, Token};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook_mio::v1_0::Signals;

use crate::agent::Agent;
use crate::pane::Pane;
use crate::terminal::{self, Keyboard, Screen};

const WAKE: Token = Token(0);
const HELP: &str = "Type a prompt, :stop, :status, a choice such as :1, or :quit.
Start with an agent's number to address that one alone, as in `2 :stop`.";

pub(crate) fn run(commands: Vec<Command>) -> Result<ExitCode> {
    let (mut poll, mut wakes) = (Poll::new()?, Events::with_capacity(16));
    // Agents lead process groups of their own, so Ctrl-C reaches only us and we have to end them.
    let mut signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    poll.registry().register(&mut signals, WAKE, Interest::READABLE)?;
    terminal::register(poll.registry(), WAKE)?;

    let (mut keyboard, mut screen) = (Keyboard::default(), Screen::default());
    let start =
        |(command, number)| Pane::new(number, Agent::spawn(command, poll.registry(), WAKE)?);
    let mut panes = commands.into_iter().zip(1..).map(start).collect::<Result<Vec<_>>>()?;
    screen.say(0, HELP);

    let mut quitting = false;
    loop {
        quitting |= signals.pending().filter(|signal| *signal != SIGCHLD).count() > 0;
        let typed = keyboard.read()?;
        let mut moved = typed.is_some();
        for line in typed.iter().flatten() {
            quitting |= line == ":quit";
            if !quitting {
                route(line, &mut panes, &mut screen);
            }
        }

        let mut pause = None;
        for pane in &mut panes {
            moved |= pane.agent.read() | pane.take_events(&mut screen);
            if quitting {
                pane.agent.core.close();
            } else if keyboard.has_ended {
                pane.finish(&mut screen);
            }
            moved |= pane.agent.write();
            pause = pause.into_iter().chain(pane.agent.wind_down()).min();
        }

        let all_gone = panes.iter().all(|pane| pane.agent.is_gone());
        if all_gone {
            screen.end_line();
        }
        moved |= screen.write()?;
        // Whoever quits does not wait for a screen that takes no more.
        let all_shown =
            screen.is_written() && !panes.iter().any(|pane| pane.agent.core.has_event());
        if all_gone && (all_shown || (quitting && !moved)) {
            return Ok(ExitCode::from(u8::from(panes.iter().any(|pane| pane.has_failed))));
        }

        match poll.poll(&mut wakes, if moved { Some(Duration::ZERO) } else { pause }) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            other => other?,
        }
    }
}

fn route(line: &str, panes: &mut [Pane], screen: &mut Screen) {
    let addressed = line.split_once(' ').and_then(|(number, rest)| {
        Some((panes.get_mut(number.parse::<usize>().ok()?.checked_sub(1)?)?, rest))
    });
    match addressed {
        Some((pane, rest)) => pane.obey(rest, screen),
        None if line.is_empty() => {}
        None => panes.iter_mut().for_each(|pane| pane.obey(line, screen)),
    }
}
