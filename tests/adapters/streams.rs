//! Transports over the user's own streams, and in memory.

use std::io::{self, ErrorKind, Read};
use std::task::{Context, Poll, Waker};
use std::thread;

use acp_sansio::transport::Transport;
use acp_sansio::{blocking, memory};

use crate::rig::*;

/// What one side sends before it closes arrives whole on another thread, and then input ends.
fn assert_carries(mut sender: impl Transport, mut receiver: impl Transport + Send + 'static) {
    let received = thread::spawn(move || blocking::block_on(receive_all(&mut receiver)));
    blocking::block_on(async {
        send(&mut sender, &lines(200_000)).await.unwrap();
        close(&mut sender).await;
    });
    assert!(received.join().unwrap() == lines(200_000));
}

#[test]
fn memory_carries_bytes_both_ways() {
    let (first, second) = memory::pair();
    assert_carries(first, second);
    let (first, second) = memory::pair();
    assert_carries(second, first);
}

#[test]
fn memory_is_bounded_and_fails_once_the_peer_is_gone() {
    let (mut sender, receiver) = memory::pair();
    let (cx, bytes) = (&mut Context::from_waker(Waker::noop()), lines(200_000));
    assert!(matches!(sender.poll_send(cx, &bytes), Poll::Ready(Ok(65_536))));
    assert!(sender.poll_send(cx, &bytes).is_pending());
    drop(receiver);
    let error = blocking::block_on(send(&mut sender, &bytes)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BrokenPipe);
}

#[test]
fn blocking_streams_carry_bytes() {
    let (reader, writer) = io::pipe().unwrap();
    let sender = blocking::streams(io::empty(), writer).unwrap();
    assert_carries(sender, blocking::streams(reader, io::sink()).unwrap());
}

#[test]
fn blocking_streams_pass_on_their_errors() {
    let unreadable = std::fs::File::open("/").unwrap();
    let full = std::fs::File::create("/dev/full").unwrap();
    let mut channel = blocking::streams(b"first\n".chain(unreadable), full).unwrap();
    blocking::block_on(async {
        assert_eq!(receive_line(&mut channel).await, "first");
        assert_eq!(receive(&mut channel).await.unwrap_err().kind(), ErrorKind::IsADirectory);
        assert_eq!(send(&mut channel, b"x\n").await.unwrap_err().kind(), ErrorKind::StorageFull);
    });
}

#[test]
fn tokio_streams_are_flushed_and_shut_down() {
    let (near, far) = tokio::io::duplex(1000);
    let (reader, writer) = tokio::io::split(near);
    let sender = acp_sansio::tokio::streams(reader, tokio::io::BufWriter::new(writer));
    assert_carries(sender, acp_sansio::tokio::streams(far, tokio::io::sink()));
}

#[test]
fn smol_streams_are_flushed() {
    use futures_lite::io::{BufWriter, empty, sink};
    let (near, far) = smol::Async::<std::os::unix::net::UnixStream>::pair().unwrap();
    let sender = acp_sansio::smol::streams(empty(), BufWriter::new(near));
    assert_carries(sender, acp_sansio::smol::streams(far, sink()));
}
