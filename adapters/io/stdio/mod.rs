//! Taking the process's stdin and stdout for one connection.
//!
//! The connection gets private copies, which no child inherits. In their old places go an empty
//! input and stderr, so nothing else can read the peer's messages or write among ours. That is never
//! undone: with the copies the only ones left, closing them is what shows the peer the end.

#[cfg(windows)]
mod console;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, BufRead};
use std::mem;
use std::sync::{Mutex, mpsc};
use std::task::{Context, Poll};
use std::time::Duration;

use super::{Channel, Sink, Source, thread};
use crate::lock;
pub(crate) use system::stdio;

/// How long another reader may keep the standard library's stdin locked.
const LOCK_WAIT: Duration = Duration::from_secs(1);

type Halves = (Box<dyn Source>, Box<dyn Sink>);

/// `copy` opens the private copies.
fn take(copy: impl FnOnce() -> io::Result<Halves>) -> io::Result<Channel> {
    static TAKEN: Mutex<bool> = Mutex::new(false);
    let mut taken = lock(&TAKEN);
    if *taken {
        let message = "stdin and stdout carry one connection, and `stdio` has been called before";
        return Err(io::Error::new(io::ErrorKind::ResourceBusy, message));
    }
    let (rest, sink) = copy()?;
    // Text that waits in the buffer of `io::stdout` needs no flush: it now leads to stderr too.
    system::redirect()?;
    *taken = true;
    Ok(Channel::new(Box::new(Resumed { first: buffered_input()?, rest }), sink))
}

/// What `io::stdin` has read beyond what the program asked of it. It waits for no more, as an empty
/// input is behind it by now. A thread fetches it, since our caller may be holding the lock.
fn buffered_input() -> io::Result<Vec<u8>> {
    let (give, given) = mpsc::channel();
    thread::spawn("acp-stdin", move || {
        let mut stdin = io::stdin().lock();
        let bytes = stdin.fill_buf().map(<[u8]>::to_vec);
        let count = bytes.as_ref().map_or(0, Vec::len);
        if give.send(bytes).is_ok() {
            stdin.consume(count);
        }
    })?;
    // What is in the buffer belongs to a reader that keeps it locked.
    given.recv_timeout(LOCK_WAIT).unwrap_or(Ok(Vec::new()))
}

/// A source whose start was read before we took it.
struct Resumed {
    first: Vec<u8>,
    rest: Box<dyn Source>,
}

impl Source for Resumed {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        if self.first.is_empty() {
            return self.rest.poll_read(cx, buffer);
        }
        *buffer = mem::take(&mut self.first);
        Poll::Ready(Ok(buffer.len()))
    }
}
