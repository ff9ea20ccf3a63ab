//! What carries a connection's bytes. The adapters implement it; so can you.

mod driver;

use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

pub use crate::exit::Exit;
use crate::wire::{Frames, RequestId};
#[doc(hidden)]
pub use driver::SharedConnection;
pub(crate) use driver::{ByteSide, TransportDriver};

/// What a [`Transport`] took in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// The next part of a stream of lines, cut anywhere.
    Bytes(&'a [u8]),
    /// One whole message, which needs no newline.
    Message(&'a [u8]),
    /// The peer will send no more.
    End,
}

/// A two-way channel to the peer, polled like a future: a method that returns `Pending` wakes `cx`
/// when it is worth calling again, and none may block.
pub trait Transport {
    /// Takes in what the peer has sent. It is not called again after [`Input::End`] or an error.
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>>;

    /// Sends the start of `bytes`, which is never empty, and returns how many it took. The bytes
    /// are messages, each ended by a newline and holding no other.
    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>>;

    /// What a driver calls to send. A transport that routes each message implements this: it takes
    /// whole frames from the start, and returns their lengths, with one more for each newline.
    fn poll_send_frames(
        &mut self,
        cx: &mut Context<'_>,
        frames: Frames<'_>,
    ) -> Poll<io::Result<usize>> {
        self.poll_send(cx, frames.as_bytes())
    }

    /// Gives the id of a request that it took and could not carry, or whose response is lost, with
    /// the cause. That call alone fails, with [`Error::Io`](crate::Error::Io).
    fn poll_failed_call(&mut self, _cx: &mut Context<'_>) -> Poll<(RequestId, io::Error)> {
        Poll::Pending
    }

    /// Pushes out whatever [`poll_send`](Self::poll_send) took and kept.
    fn poll_flush(&mut self, _cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// Ends the channel, and the peer if it is our child process. It must finish in bounded time
    /// whatever the peer does. Nothing is sent or received once it has been called.
    fn poll_close(&mut self, _cx: &mut Context<'_>) -> Poll<()> {
        Poll::Ready(())
    }

    /// The connection's clock: ready once a second has passed since it was first called or last
    /// ready. It is polled only while the connection is ending or under pressure. Keep an `io::Grace`
    /// and poll it.
    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()>;

    /// Says, before [`poll_close`](Self::poll_close), that the peer is in the middle of a turn. If
    /// it is our child, it should get this much longer to exit by itself.
    fn allow_time_to_exit(&mut self, _time: Duration) {}

    /// What makes the ids of an agent's sessions and messages differ from those of any other
    /// connection. It is random by default; the test kit's comes from the seed.
    fn id_seed(&mut self) -> u64 {
        crate::entropy::random()
    }

    /// How the peer's process ended, if it is our child. Asked after [`Input::End`].
    fn exit(&mut self) -> Option<Exit> {
        None
    }

    /// Called with the connection before handlers run, and with `None` after, so that a transport
    /// with a thread of its own can move bytes while a handler computes.
    #[doc(hidden)]
    fn lend(&mut self, _connection: Option<&SharedConnection>) {}
}

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        T::poll_receive(self, cx)
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        T::poll_send(self, cx, bytes)
    }

    fn poll_send_frames(
        &mut self,
        cx: &mut Context<'_>,
        frames: Frames<'_>,
    ) -> Poll<io::Result<usize>> {
        T::poll_send_frames(self, cx, frames)
    }

    fn poll_failed_call(&mut self, cx: &mut Context<'_>) -> Poll<(RequestId, io::Error)> {
        T::poll_failed_call(self, cx)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        T::poll_flush(self, cx)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        T::poll_close(self, cx)
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        T::poll_grace(self, cx)
    }

    fn allow_time_to_exit(&mut self, time: Duration) {
        T::allow_time_to_exit(self, time);
    }

    fn id_seed(&mut self) -> u64 {
        T::id_seed(self)
    }

    fn exit(&mut self) -> Option<Exit> {
        T::exit(self)
    }

    fn lend(&mut self, connection: Option<&SharedConnection>) {
        T::lend(self, connection);
    }
}
