//! Reading the head of an HTTP request or response.

use std::future::poll_fn;
use std::task::Poll;

use tungstenite::handshake::machine::{HandshakeMachine, RoundResult, StageResult, TryParse};

use super::stream::Stream;

/// The head, which tungstenite keeps under 64 KiB, and what followed it in the same read.
pub(super) async fn read<H: TryParse>(stream: &mut Stream) -> tungstenite::Result<(H, Vec<u8>)> {
    let mut waiting = Some(HandshakeMachine::start_read(stream));
    poll_fn(|cx| {
        while let Some(mut machine) = waiting.take() {
            machine.get_mut().attach(cx);
            match machine.single_round()? {
                RoundResult::Incomplete(machine) => waiting = Some(machine),
                RoundResult::WouldBlock(machine) => {
                    waiting = Some(machine);
                    return Poll::Pending;
                }
                RoundResult::StageFinished(StageResult::DoneReading { result, tail, .. }) => {
                    return Poll::Ready(Ok((result, tail)));
                }
                RoundResult::StageFinished(StageResult::DoneWriting(_)) => {}
            }
        }
        unreachable!("a machine that starts by reading ends with a head")
    })
    .await
}
