//! A transport of your own, here over a pair of queues that carry whole messages.
//!
//! For a byte stream there is nothing to write: give its halves to an adapter's `streams`.

use std::io;
use std::task::{Context, Poll};

use acp_sansio::io::{MessageTransport, Messages};
use async_channel::{Receiver, Sender};
use futures_lite::future::{Boxed, zip};
use futures_lite::{FutureExt, StreamExt};

use crate::setup::*;

struct Queues {
    incoming: std::pin::Pin<Box<Receiver<String>>>,
    outgoing: Sender<String>,
    /// The message that waits for room in the queue.
    sending: Option<Boxed<io::Result<()>>>,
}

impl MessageTransport for Queues {
    type Message = String;

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Option<String>>> {
        self.incoming.poll_next(cx).map(Ok)
    }

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
    }

    fn send(&mut self, message: &str) -> io::Result<()> {
        let (queue, message) = (self.outgoing.clone(), message.to_owned());
        let hung_up = |_| io::ErrorKind::BrokenPipe.into();
        self.sending = Some(async move { queue.send(message).await.map_err(hung_up) }.boxed());
        Ok(())
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Some(sending) = &mut self.sending else { return Poll::Ready(Ok(())) };
        let sent = std::task::ready!(sending.poll(cx));
        self.sending = None;
        Poll::Ready(sent)
    }
}

pub(crate) async fn run() -> Result<()> {
    let end = |incoming, outgoing| {
        Messages::new(Queues { incoming: Box::pin(incoming), outgoing, sending: None })
    };
    let (to_agent, from_client) = async_channel::bounded(1);
    let (to_client, from_agent) = async_channel::bounded(1);

    let agent = v1::agent(info(), Echo).serve(end(from_client, to_client));
    let client = v1::client(info(), ()).run(end(from_agent, to_agent), async |agent| {
        agent.start_session("/home").await?.ask("Over a queue").await
    });
    let (answer, served) = zip(client, agent).await;
    assert_eq!(answer?.text, "Over a queue");
    served
}
