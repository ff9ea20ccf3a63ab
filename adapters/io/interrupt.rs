//! Blocking reads and writes on a system stream, for a thread that must end when it is told to.

pub(crate) use system::{Interrupt, interruptible};

#[cfg(unix)]
mod system {
    use std::io::{self, PipeReader, PipeWriter, Read, Write};
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::{Errno, retry_on_intr};

    /// Dropping it makes the stream's reads and writes fail rather than wait.
    pub(crate) struct Interrupt {
        _open: PipeWriter,
    }

    /// Waits whether or not the descriptor is in non-blocking mode.
    pub(crate) struct Interruptible<S> {
        stream: S,
        interrupt: PipeReader,
    }

    pub(crate) fn interruptible<S: AsFd>(stream: S) -> io::Result<(Interruptible<S>, Interrupt)> {
        let (interrupt, open) = io::pipe()?;
        Ok((Interruptible { stream, interrupt }, Interrupt { _open: open }))
    }

    impl<S: AsFd> Interruptible<S> {
        fn when(
            &self,
            ready: PollFlags,
            mut operation: impl FnMut() -> Result<usize, Errno>,
        ) -> io::Result<usize> {
            loop {
                let mut watched =
                    [PollFd::new(&self.interrupt, PollFlags::IN), PollFd::new(&self.stream, ready)];
                retry_on_intr(|| poll(&mut watched, None))?;
                if !watched[0].revents().is_empty() {
                    return Err(io::ErrorKind::ConnectionAborted.into());
                }
                match operation() {
                    Err(Errno::AGAIN | Errno::INTR) => {}
                    outcome => return Ok(outcome?),
                }
            }
        }
    }

    impl<S: AsFd> Read for Interruptible<S> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.when(PollFlags::IN, || rustix::io::read(&self.stream, &mut *buffer))
        }
    }

    impl<S: AsFd> Write for Interruptible<S> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.when(PollFlags::OUT, || rustix::io::write(&self.stream, bytes))
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}

/// A child's pipes end with its job, which no descendant can leave, so nothing needs interrupting.
#[cfg(windows)]
mod system {
    pub(crate) struct Interrupt;

    pub(crate) fn interruptible<S>(stream: S) -> std::io::Result<(S, Interrupt)> {
        Ok((stream, Interrupt))
    }
}
