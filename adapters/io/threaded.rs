//! Streams that cannot be polled, each served by a thread through a pipe in memory.
//!
//! The threads are our own. `blocking::Unblock` takes them from a pool of 500, where the streams of
//! further connections would wait for ever.

use std::future::poll_fn;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};

use atomic_waker::AtomicWaker;
use pollster::block_on;

use super::interrupt::Interrupt;
use super::pipe::{Reader, Writer, pipe};
use super::{READ_SIZE, Sink, Source, thread};
use crate::lock;

/// Our end of the pipe, and what ends the thread's wait when we leave.
struct Threaded<P> {
    pipe: P,
    progress: Arc<Progress>,
    _interrupt: Option<Interrupt>,
}

/// How the thread is getting on, which the pipe cannot tell.
#[derive(Default)]
struct Progress {
    /// Why it stopped. This is set before it drops its end of the pipe.
    error: Mutex<Option<io::Error>>,
    /// The task that waits for all to be written.
    flushing: AtomicWaker,
}

impl Progress {
    /// The first caller gets the stream's own error, and later ones a copy.
    fn check(&self) -> io::Result<()> {
        let Some(error) = &mut *lock(&self.error) else { return Ok(()) };
        let copy = io::Error::new(error.kind(), error.to_string());
        Err(std::mem::replace(error, copy))
    }
}

/// Starts a thread that runs `copy` on the far end of a pipe.
fn start<Near, Far: Send + 'static>(
    name: &str,
    (pipe, mut far): (Near, Far),
    interrupt: Option<Interrupt>,
    copy: impl FnOnce(&mut Far, &Progress) -> io::Result<()> + Send + 'static,
) -> io::Result<Box<Threaded<Near>>> {
    let progress = Arc::<Progress>::default();
    let told = progress.clone();
    thread::spawn(name, move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| copy(&mut far, &told)));
        if let Err(error) = outcome.unwrap_or_else(|_| Err(io::Error::other("the stream panicked")))
        {
            *lock(&told.error) = Some(error);
        }
        drop(far);
        told.flushing.wake();
    })?;
    Ok(Box::new(Threaded { pipe, progress, _interrupt: interrupt }))
}

pub(crate) fn source(
    mut stream: impl Read + Send + 'static,
    interrupt: Option<Interrupt>,
) -> io::Result<Box<dyn Source>> {
    Ok(start("acp-read", pipe(), interrupt, move |pipe, _| {
        let mut buffer = vec![0; READ_SIZE];
        loop {
            let mut bytes = match stream.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                outcome => &buffer[..outcome?],
            };
            while !bytes.is_empty() {
                bytes = &bytes[block_on(poll_fn(|cx| pipe.poll_write(cx, bytes)))?..];
            }
        }
    })?)
}

pub(crate) fn sink(
    mut stream: impl Write + Send + 'static,
    interrupt: Option<Interrupt>,
) -> io::Result<Box<dyn Sink>> {
    let (reader, writer) = pipe();
    Ok(start("acp-write", (writer, reader), interrupt, move |pipe, progress| {
        // Bytes stay in the pipe until they are flushed, so an empty pipe means that all have left.
        while block_on(poll_fn(|cx| pipe.poll(cx))) {
            let bytes = pipe.peek_buf();
            stream.write_all(bytes)?;
            stream.flush()?;
            pipe.consume(bytes.len());
            progress.flushing.wake();
        }
        Ok(())
    })?)
}

impl Source for Threaded<Reader> {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        Poll::Ready(match ready!(self.pipe.poll_read(cx, buffer))? {
            0 => self.progress.check().map(|()| 0),
            count => Ok(count),
        })
    }
}

impl Sink for Threaded<Writer> {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.pipe
            .poll_write(cx, bytes)
            .map_err(|closed| self.progress.check().err().unwrap_or(closed))
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.progress.flushing.register(cx.waker());
        self.progress.check()?;
        if self.pipe.is_empty() { Poll::Ready(Ok(())) } else { Poll::Pending }
    }

    fn poll_shutdown(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
    }
}
