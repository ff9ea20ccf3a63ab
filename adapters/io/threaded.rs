//! Streams that cannot be polled, each served by a thread through a pipe in memory.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::Thread;

use super::interrupt::Interrupt;
use super::pipe::{self, pipe};
use super::{READ_SIZE, Sink, Source, thread};

/// Our end of the pipe, and what ends the thread's wait when we leave.
struct Threaded<P> {
    pipe: P,
    _interrupt: Option<Interrupt>,
}

pub(crate) fn source(
    stream: impl Read + Send + 'static,
    interrupt: Option<Interrupt>,
) -> io::Result<Box<dyn Source>> {
    let (mut writer, reader) = pipe();
    thread::spawn("acp-read", move || {
        if let Err(error) = copy_in(stream, &mut writer) {
            writer.fail(error);
        }
    })?;
    Ok(Box::new(Threaded { pipe: reader, _interrupt: interrupt }))
}

pub(crate) fn sink(
    stream: impl Write + Send + 'static,
    interrupt: Option<Interrupt>,
) -> io::Result<Box<dyn Sink>> {
    let (writer, mut reader) = pipe();
    thread::spawn("acp-write", move || {
        if let Err(error) = copy_out(&mut reader, stream) {
            reader.fail(error);
        }
    })?;
    Ok(Box::new(Threaded { pipe: writer, _interrupt: interrupt }))
}

fn copy_in(mut stream: impl Read, pipe: &mut pipe::Writer) -> io::Result<()> {
    let mut buffer = vec![0; READ_SIZE];
    loop {
        let mut bytes = match stream.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            outcome => &buffer[..outcome?],
        };
        while !bytes.is_empty() {
            bytes = &bytes[wait(|cx| pipe.poll_write(cx, bytes))?..];
        }
    }
}

fn copy_out(pipe: &mut pipe::Reader, mut stream: impl Write) -> io::Result<()> {
    let mut buffer = Vec::new();
    while wait(|cx| pipe.poll_read(cx, &mut buffer))? > 0 {
        stream.write_all(&buffer)?;
        stream.flush()?;
    }
    Ok(())
}

fn wait<T>(mut poll: impl FnMut(&mut Context<'_>) -> Poll<T>) -> T {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let waker = Waker::from(Arc::new(Unpark(std::thread::current())));
    loop {
        match poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(value) => return value,
            Poll::Pending => std::thread::park(),
        }
    }
}

impl Source for Threaded<pipe::Reader> {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        self.pipe.poll_read(cx, buffer)
    }
}

impl Sink for Threaded<pipe::Writer> {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.pipe.poll_write(cx, bytes)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.pipe.poll_consumed(cx)
    }

    fn poll_shutdown(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.pipe.poll_consumed(cx)
    }
}
