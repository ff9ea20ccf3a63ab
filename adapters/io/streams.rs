//! A runtime's own readers and writers as the halves of a channel.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_io::{AsyncRead, AsyncWrite};

use super::{Channel, READ_SIZE, Sink, Source};

pub(crate) fn channel(
    reader: impl AsyncRead + Send + 'static,
    writer: impl AsyncWrite + Send + 'static,
) -> Channel {
    Channel::new(Box::new(Half(Box::pin(reader))), Box::new(Half(Box::pin(writer))))
}

struct Half<S>(Pin<Box<S>>);

impl<S: AsyncRead + Send> Source for Half<S> {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        buffer.resize(READ_SIZE, 0);
        self.0.as_mut().poll_read(cx, buffer)
    }
}

impl<S: AsyncWrite + Send> Sink for Half<S> {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.as_mut().poll_write(cx, bytes)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.0.as_mut().poll_flush(cx)
    }

    fn poll_shutdown(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.0.as_mut().poll_close(cx)
    }
}
