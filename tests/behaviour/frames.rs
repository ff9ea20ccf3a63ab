//! A transport that routes each message, under the handler traits.

use std::collections::VecDeque;
use std::io;
use std::task::{Context, Poll, ready};

use acp_sansio::io::Channel;
use acp_sansio::rpc::{Frames, RequestId};
use acp_sansio::transport::{Input, Transport};
use acp_sansio::{Error, memory};
use futures_lite::future::{block_on, zip};
use serde_json::json;

use crate::peers::*;

/// Logs where each message would go, and loses every request named `_lost`.
struct Router {
    inner: Channel,
    lost: VecDeque<RequestId>,
    log: Log,
}

impl Transport for Router {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.inner.poll_receive(cx)
    }

    fn poll_send(&mut self, _: &mut Context<'_>, _: &[u8]) -> Poll<io::Result<usize>> {
        unreachable!("drivers send frames")
    }

    fn poll_send_frames(
        &mut self,
        cx: &mut Context<'_>,
        mut frames: Frames<'_>,
    ) -> Poll<io::Result<usize>> {
        let frame = frames.next().unwrap();
        let line = [frame.bytes(), b"\n"].concat();
        if frame.method() == Some("_lost") {
            self.lost.extend(frame.id().cloned());
            cx.waker().wake_by_ref();
        } else {
            assert_eq!(ready!(self.inner.poll_send(cx, &line))?, line.len());
        }
        self.log.add(format!("{} {}", frame.method().unwrap(), frame.session().unwrap_or("-")));
        Poll::Ready(Ok(line.len()))
    }

    fn poll_failed_call(&mut self, _: &mut Context<'_>) -> Poll<(RequestId, io::Error)> {
        self.lost.pop_front().map_or(Poll::Pending, |id| Poll::Ready((id, io::Error::other("502"))))
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.inner.poll_close(cx)
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.inner.poll_grace(cx)
    }
}

#[test]
fn a_transport_routes_by_session_and_fails_one_call() {
    let (log, (near, far)) = (Log::default(), memory::pair());
    let agent = agent(&log, async |text, session| Ok(session.say(text).await?));
    let router = Router { inner: near, lost: VecDeque::new(), log: log.clone() };
    let client = plain(&log).run(router, async |agent| {
        let session = agent.start_session(CWD).await?;
        let params = json!({});
        let (lost, answer) = zip(agent.call_raw("_lost", &params), session.ask("on")).await;
        assert!(matches!(lost, Err(Error::Io(cause)) if cause.to_string() == "502"));
        Ok((answer?.text, session.id().clone()))
    });
    let (served, text) = block_on(zip(agent.serve(far), client));
    let (text, session) = served.and(text).unwrap();
    assert_eq!(text, "on");
    let prompt = format!("session/prompt {session}");
    assert_eq!(log.entries(), ["initialize -", "session/new -", "_lost -", &prompt]);
}
