//! Stdio and child processes as channels. `W` is the adapter's way to wait for a descriptor.

pub(crate) use system::{spawn, stdio};

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::fd::AsFd;

    use crate::io::descriptor::Descriptor;
    use crate::io::interrupt::interruptible;
    use crate::io::polled::{Polled, Watch};
    use crate::io::readiness::Way;
    use crate::io::supervisor::Supervisor;
    use crate::io::{Channel, Sink, Source, threaded};
    use crate::process::Launch;

    pub(crate) fn stdio<W: Watch>() -> io::Result<Channel> {
        let source: Box<dyn Source> = match Descriptor::share(io::stdin().as_fd(), Way::In)? {
            Some(descriptor) => Polled::<W>::new(descriptor)?,
            None => {
                let (stream, interrupt) = interruptible(io::stdin())?;
                threaded::source(stream, Some(interrupt))?
            }
        };
        let sink: Box<dyn Sink> = match Descriptor::share(io::stdout().as_fd(), Way::Out)? {
            Some(descriptor) => Polled::<W>::new(descriptor)?,
            None => {
                let (stream, interrupt) = interruptible(io::stdout())?;
                threaded::sink(stream, Some(interrupt))?
            }
        };
        Ok(Channel::new(source, sink))
    }

    pub(crate) fn spawn<W: Watch>(launch: Launch) -> io::Result<Channel> {
        let (supervisor, stdin, stdout) = Supervisor::spawn(launch)?;
        let source = Polled::<W>::new(Descriptor::own_pipe(stdout.into(), Way::In)?)?;
        let sink = Polled::<W>::new(Descriptor::own_pipe(stdin.into(), Way::Out)?)?;
        Ok(Channel::new(source, sink).supervised(supervisor))
    }
}

/// Anonymous pipes and consoles cannot be polled here, so every adapter uses threads.
#[cfg(windows)]
#[expect(clippy::extra_unused_type_parameters, reason = "the callers are the same as on Unix")]
mod system {
    use std::io;

    use crate::io::supervisor::Supervisor;
    use crate::io::{Channel, threaded};
    use crate::process::Launch;

    pub(crate) fn stdio<W>() -> io::Result<Channel> {
        Ok(Channel::new(threaded::source(io::stdin(), None)?, threaded::sink(io::stdout(), None)?))
    }

    pub(crate) fn spawn<W>(launch: Launch) -> io::Result<Channel> {
        let (supervisor, stdin, stdout) = Supervisor::spawn(launch)?;
        let channel = Channel::new(threaded::source(stdout, None)?, threaded::sink(stdin, None)?);
        Ok(channel.supervised(supervisor))
    }
}
