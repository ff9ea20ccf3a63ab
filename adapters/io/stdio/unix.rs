//! Descriptors 0 and 1.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use rustix::io::{Errno, retry_on_intr};
use rustix::stdio::{dup2_stdin, dup2_stdout};

use crate::io::descriptor::Descriptor;
use crate::io::interrupt::interruptible;
use crate::io::polled::{Polled, Watch};
use crate::io::readiness::Way;
use crate::io::{Channel, Sink, Source, threaded};

/// `W` is the adapter's way to wait for a descriptor.
pub(crate) fn stdio<W: Watch>() -> io::Result<Channel> {
    super::take(|| {
        let (stdin, stdout) = (rustix::stdio::stdin(), rustix::stdio::stdout());
        let sink: Box<dyn Sink> = match Descriptor::share(stdout, Way::Out)? {
            Some(descriptor) => Polled::<W>::new(descriptor)?,
            None => {
                let (stream, interrupt) = interruptible(stdout.try_clone_to_owned()?)?;
                threaded::sink(stream, Some(interrupt))?
            }
        };
        let source: Box<dyn Source> = match Descriptor::share(stdin, Way::In)? {
            Some(descriptor) => Polled::<W>::new(descriptor)?,
            None => {
                let (stream, interrupt) = interruptible(stdin.try_clone_to_owned()?)?;
                threaded::source(stream, Some(interrupt))?
            }
        };
        Ok((source, sink))
    })
}

pub(super) fn redirect() -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    match retry_on_intr(|| dup2_stdout(io::stderr().as_fd())) {
        // The program has closed its stderr.
        Err(Errno::BADF) => retry_on_intr(|| dup2_stdout(&null))?,
        outcome => outcome?,
    }
    Ok(retry_on_intr(|| dup2_stdin(&null))?)
}
