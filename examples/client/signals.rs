//! The threads that turn what happens outside into [`Signal`]s for the main loop.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::console::Question;

/// A failed send of one of these means that the main loop has ended, and nobody is left to tell.
pub(crate) enum Signal {
    /// The connection has events, or a question may have been withdrawn.
    Wake,
    /// `None` at the end of input.
    Line(Option<String>),
    Ask(Question),
    Interrupt,
    Terminate,
}

/// Reads one line for each message sent to it. Between them it leaves the terminal alone, for the
/// agent's sign-in program to use.
pub(crate) fn read_lines(signals: Sender<Signal>) -> Sender<()> {
    let (wanted, orders) = mpsc::channel();
    thread::spawn(move || {
        for () in orders {
            let mut bytes = Vec::new();
            let read =
                io::stdin().lock().read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0);
            let line = String::from_utf8_lossy(&bytes);
            let line = read.then(|| line.trim_start_matches('\u{feff}').trim().to_owned());
            _ = signals.send(Signal::Line(line));
        }
    });
    wanted
}

/// The agent and its commands have process groups of their own, so we must outlive a signal for
/// long enough to end them.
#[cfg(unix)]
pub(crate) fn catch(signals: Sender<Signal>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut caught = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    thread::spawn(move || {
        for signal in &mut caught {
            _ = signals.send(if signal == SIGINT { Signal::Interrupt } else { Signal::Terminate });
        }
    });
    Ok(())
}

#[cfg(windows)]
pub(crate) fn catch(signals: Sender<Signal>) -> io::Result<()> {
    ctrlc::set_handler(move || _ = signals.send(Signal::Interrupt)).map_err(io::Error::other)
}
