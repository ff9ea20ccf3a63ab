//! Stdio and child processes as channels. `W` is the adapter's way to wait for a descriptor.

pub(crate) use super::stdio::stdio;
pub(crate) use system::spawn;

#[cfg(unix)]
mod system {
    use std::io;

    use crate::io::Channel;
    use crate::io::descriptor::Descriptor;
    use crate::io::polled::{Polled, Watch};
    use crate::io::readiness::Way;
    use crate::io::supervisor::Supervisor;
    use crate::process::Launch;

    pub(crate) fn spawn<W: Watch>(launch: Launch) -> io::Result<Channel> {
        let (supervisor, stdin, stdout) = Supervisor::spawn(launch)?;
        let source = Polled::<W>::new(Descriptor::own_pipe(stdout.into(), Way::In)?)?;
        let sink = Polled::<W>::new(Descriptor::own_pipe(stdin.into(), Way::Out)?)?;
        Ok(Channel::new(source, sink).supervised(supervisor))
    }
}

/// Anonymous pipes cannot be polled here, so every adapter uses threads.
#[cfg(windows)]
#[expect(clippy::extra_unused_type_parameters, reason = "the callers are the same as on Unix")]
mod system {
    use std::io;

    use crate::io::supervisor::Supervisor;
    use crate::io::{Channel, threaded};
    use crate::process::Launch;

    pub(crate) fn spawn<W>(launch: Launch) -> io::Result<Channel> {
        let (supervisor, stdin, stdout) = Supervisor::spawn(launch)?;
        let channel = Channel::new(threaded::source(stdout, None)?, threaded::sink(stdin, None)?);
        Ok(channel.supervised(supervisor))
    }
}
