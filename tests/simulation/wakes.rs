//! A transport wakes its connection once, and that wake is never lost.

use std::cell::RefCell;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};

use acp_sansio::transport::{Input, Transport};

use crate::peers::*;

#[derive(Default)]
struct Wire {
    input: String,
    /// `None` while the peer does not read.
    output: Option<Vec<u8>>,
}

struct ByHand<'a>(&'a RefCell<Wire>, String);

impl Transport for ByHand<'_> {
    fn poll_receive(&mut self, _: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.1 = std::mem::take(&mut self.0.borrow_mut().input);
        if self.1.is_empty() {
            Poll::Pending
        } else {
            Poll::Ready(Ok(Input::Bytes(self.1.as_bytes())))
        }
    }

    fn poll_send(&mut self, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Some(output) = &mut self.0.borrow_mut().output else { return Poll::Pending };
        output.extend(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_grace(&mut self, _: &mut Context<'_>) -> Poll<()> {
        Poll::Pending
    }
}

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}

#[test]
fn input_that_comes_while_a_backlog_is_being_served_is_read() {
    let request = |id| format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"_ping"}}"#) + "\n";
    let wire = RefCell::new(Wire { input: (0..5000).map(request).collect(), output: None });
    let agent = agent(async |_, _| Ok(())).config(limited(|it| it.output = 200_000));
    let mut served = pin!(agent.serve(ByHand(&wire, String::new())));
    let woken = Arc::new(Woken::default());
    let waker = Waker::from(woken.clone());
    let mut poll = || {
        assert!(served.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
        woken.0.swap(false, SeqCst)
    };
    while poll() {}

    wire.borrow_mut().output = Some(Vec::new());
    assert!(poll(), "it yields with requests left");
    // The wake for this comes together with the connection's own.
    wire.borrow_mut().input = request(5000);
    while poll() {}
    let output = wire.borrow_mut().output.take().unwrap();
    assert_eq!(String::from_utf8(output).unwrap().lines().count(), 5001);
}
