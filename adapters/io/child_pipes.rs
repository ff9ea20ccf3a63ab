//! A child's exit and the ends of its pipes, which come in any order, made into one report.

use std::io;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use super::Source;
use super::supervisor::Supervisor;
use super::timer::Timer;
use crate::{Closed, Printable};

/// How long the exit may trail the end of a pipe, or the other way round.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct ChildPipes {
    pub supervisor: Supervisor,
    stdout: Stdout,
    patience: Timer,
}

enum Stdout {
    Open,
    /// The child has exited, and the source will end by itself.
    Ending,
    /// The child has exited, but the source cannot tell how much it left.
    Orphaned,
    Ended,
}

impl ChildPipes {
    pub(super) fn new(supervisor: Supervisor) -> Self {
        Self { supervisor, stdout: Stdout::Open, patience: Timer::default() }
    }

    /// Reads the child's output. Its end is reported once the exit is known.
    pub(super) fn poll_read(
        &mut self,
        cx: &mut Context<'_>,
        source: &mut dyn Source,
        buffer: &mut Vec<u8>,
    ) -> Poll<io::Result<usize>> {
        if matches!(self.stdout, Stdout::Open) && self.supervisor.poll_exit(cx).is_ready() {
            self.stdout =
                if source.end_after_pending() { Stdout::Ending } else { Stdout::Orphaned };
        }
        match self.stdout {
            Stdout::Ended => {}
            _ => match source.poll_read(cx, buffer)? {
                Poll::Ready(0) => self.stdout = Stdout::Ended,
                Poll::Pending if matches!(self.stdout, Stdout::Orphaned) => {
                    ready!(self.patience.poll_after(cx, PATIENCE));
                }
                outcome => return outcome.map(Ok),
            },
        }
        self.poll_exited(cx).map(|_| Ok(0))
    }

    /// Says why a write has failed: that the child has exited, if it has.
    pub(super) fn poll_write_error(
        &mut self,
        cx: &mut Context<'_>,
        error: io::Error,
    ) -> Poll<io::Error> {
        if ready!(self.poll_exited(cx)) {
            return Poll::Ready(self.exit_as_error());
        }
        let program = self.supervisor.report().program;
        let message = format!("cannot write to `{}`: {error}", Printable(&program));
        Poll::Ready(io::Error::new(error.kind(), message))
    }

    pub(super) fn exit_as_error(&self) -> io::Error {
        io::Error::new(io::ErrorKind::BrokenPipe, Closed::Exited(self.supervisor.report().into()))
    }

    /// Whether the child exits within our patience.
    fn poll_exited(&mut self, cx: &mut Context<'_>) -> Poll<bool> {
        match self.supervisor.poll_exit(cx) {
            Poll::Ready(()) => Poll::Ready(true),
            Poll::Pending => self.patience.poll_after(cx, PATIENCE).map(|()| false),
        }
    }
}
