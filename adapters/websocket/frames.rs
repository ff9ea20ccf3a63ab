//! An open WebSocket: messages, pings and the close.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem;
use std::task::{Context, Poll, Waker};

use tungstenite::error::ProtocolError;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Bytes, Error, Message};

use super::stream::Stream;
use super::{Close, CloseWatch, Options, io_error};
use crate::io::READ_SIZE;
use crate::jsonrpc::OVERHEAD;

/// The pings that a peer may leave unanswered.
pub(super) const PINGS: u32 = 6;
/// A silent peer may be working through what is ahead of our pings. For each such amount of that,
/// it may leave as many pings again unanswered.
const BACKLOG: u64 = 256 * 1024;
/// How often at most, as a peer that has frozen looks no different.
const EXTENSIONS: u64 = 4;

type Received = io::Result<Option<Bytes>>;

pub(super) fn config(options: &Options) -> WebSocketConfig {
    WebSocketConfig::default()
        // It is zeroed before every read, so a larger one slows each round trip.
        .read_buffer_size(READ_SIZE / 2)
        .write_buffer_size(0)
        .max_write_buffer_size(1024)
        .max_message_size(Some(options.message))
        .max_frame_size(Some(options.message))
}

pub(super) struct FrameCodec {
    socket: tungstenite::WebSocket<Stream>,
    role: Role,
    /// What was read on the way to the peer's pings or its close frame.
    early: VecDeque<Received>,
    /// No more frames will be read.
    ended: bool,
    /// The code to close with, until that frame is queued.
    close_code: Option<CloseCode>,
    peer_close: CloseWatch,
    /// The keepalive has given up on the peer.
    vanished: bool,
    /// Bytes of messages sent. Each ping carries this, so a pong tells how many the peer has read.
    sent: u64,
    confirmed: u64,
    /// The task that last found nothing to read, if one has since the keepalive's last visit.
    listener: Option<Waker>,
    /// Visits between which we listened and heard nothing.
    silences: u32,
}

impl FrameCodec {
    pub(super) fn new(
        socket: tungstenite::WebSocket<Stream>,
        role: Role,
        peer_close: CloseWatch,
    ) -> Self {
        Self {
            socket,
            role,
            early: VecDeque::new(),
            ended: false,
            close_code: Some(CloseCode::Normal),
            peer_close,
            vanished: false,
            sent: 0,
            confirmed: 0,
            listener: None,
            silences: 0,
        }
    }

    pub(super) fn stream(&mut self, cx: &Context<'_>) -> &mut Stream {
        self.socket.get_mut().attach(cx)
    }

    pub(super) fn poll_receive(&mut self, cx: &Context<'_>) -> Poll<Received> {
        self.stream(cx);
        let received = self.early.pop_front().map_or_else(|| self.read(), Poll::Ready);
        if received.is_pending() {
            self.listener.get_or_insert_with(|| cx.waker().clone()).clone_from(cx.waker());
        }
        received
    }

    fn read(&mut self) -> Poll<Received> {
        while !self.ended {
            let end = match self.socket.read() {
                Ok(Message::Text(text)) => return Poll::Ready(Ok(Some(text.into()))),
                Ok(Message::Pong(payload)) => {
                    let read = (*payload).try_into().map_or(0, u64::from_be_bytes);
                    self.confirmed = read.clamp(self.confirmed, self.sent);
                    continue;
                }
                // tungstenite answers pings, and the official SDKs ignore binary frames too.
                Ok(Message::Ping(_) | Message::Binary(_) | Message::Frame(_)) => continue,
                Ok(Message::Close(frame)) => self.closed_by_peer(frame),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    return Poll::Pending;
                }
                Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => Ok(None),
                Err(error) => Err(self.failed(error)),
            };
            self.ended = true;
            return Poll::Ready(end);
        }
        Poll::Ready(Ok(None))
    }

    /// Answers at once, so that the peer need not wait for our handlers.
    fn closed_by_peer(&mut self, frame: Option<CloseFrame>) -> Received {
        self.queue_close();
        // If this does not get through now, closing tries again.
        _ = self.socket.get_mut().poll_shut();
        let frame = frame.map(|frame| self.socket.get_ref().tail.original(frame));
        frame.and_then(|frame| self.peer_close.record(frame).failure()).map_or(Ok(None), Err)
    }

    fn failed(&mut self, error: Error) -> io::Error {
        let (code, error) = match error {
            Error::Capacity(error) => {
                let advice = "raise `websocket::Options::message` if that is expected";
                (CloseCode::Size, io::Error::other(format!("{error}; {advice}")))
            }
            Error::Utf8(_) => (CloseCode::Invalid, io::Error::other("a text frame is not UTF-8")),
            error => (CloseCode::Protocol, io_error(error)),
        };
        self.close_code = self.close_code.and(Some(code));
        error
    }

    pub(super) fn poll_flush(&mut self, cx: &Context<'_>) -> Poll<io::Result<()>> {
        self.stream(cx).poll_push().map_err(|error| self.explain(error))
    }

    /// Why nothing can be sent. A write may fail before the close frame that says why has been read.
    fn explain(&mut self, error: io::Error) -> io::Error {
        self.read_ahead();
        self.listener.take().into_iter().for_each(Waker::wake);
        match self.vanished {
            true => vanished(),
            false => self.peer_close.get().and_then(Close::failure).unwrap_or(error),
        }
    }

    pub(super) fn send(&mut self, message: &str) -> io::Result<()> {
        if self.close_code.is_none() {
            return Err(self.explain(ErrorKind::BrokenPipe.into()));
        }
        self.sent += message.len() as u64;
        self.queue(OpCode::Data(Data::Text), message.as_bytes());
        Ok(())
    }

    fn queue(&mut self, opcode: OpCode, payload: &[u8]) {
        let mask = (self.role == Role::Client).then(rand::random::<[u8; 4]>);
        let unsent = &mut self.socket.get_mut().unsent;
        let header = FrameHeader { opcode, mask, ..FrameHeader::default() };
        header.format(payload.len() as u64, unsent).expect("a vector takes every write");
        let start = unsent.len();
        unsent.extend_from_slice(payload);
        if let Some(mask) = mask {
            let (words, rest) = unsent[start..].as_chunks_mut();
            for word in words {
                *word = (u32::from_ne_bytes(*word) ^ u32::from_ne_bytes(mask)).to_ne_bytes();
            }
            rest.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
        }
    }

    fn queue_close(&mut self) {
        if let Some(code) = self.close_code.take() {
            let reason = match code {
                CloseCode::Size => "a message is over the limit",
                CloseCode::Invalid => "a text frame is not UTF-8",
                CloseCode::Protocol => "a frame breaks the rules",
                _ => "",
            };
            let payload = [&u16::from(code).to_be_bytes(), reason.as_bytes()].concat();
            self.queue(OpCode::Control(Control::Close), &payload);
        }
    }

    pub(super) fn poll_close(&mut self, cx: &Context<'_>) -> Poll<()> {
        self.ended = true;
        self.queue_close();
        self.stream(cx).poll_part()
    }

    /// Reads on, as far as there is room. Returns whether the peer has nothing more to say for now.
    fn read_ahead(&mut self) -> bool {
        let size = |received: &Received| {
            OVERHEAD + received.as_ref().map_or(0, |text| text.as_ref().map_or(0, Bytes::len))
        };
        let mut held: usize = self.early.iter().map(size).sum();
        while held < READ_SIZE && !self.ended {
            let Poll::Ready(received) = self.read() else { return true };
            held += size(&received);
            self.early.push_back(received);
        }
        false
    }

    /// The keepalive's turn: answers the peer's pings, sends ours, and judges a silence. Returns the
    /// tasks to wake, as it may have taken what they were waiting for.
    pub(super) fn visit(&mut self) -> [Option<Waker>; 2] {
        let wakers = [self.listener.take(), self.socket.get_mut().waker.take()];
        let is_drained = self.read_ahead();

        let stream = self.socket.get_mut();
        if stream.unsent.is_empty() {
            stream.unsent.shrink_to(READ_SIZE);
        }
        // With no task waiting, it may be our runtime that is held up, and not the peer.
        let is_awaited = wakers[0].is_some() || is_drained && stream.blocked && wakers[1].is_some();
        if mem::take(&mut stream.heard) {
            self.silences = 0;
        } else if is_awaited {
            self.silences += 1;
        }
        let extensions = ((self.sent - self.confirmed) / BACKLOG).min(EXTENSIONS) as u32;
        if self.silences >= PINGS * (1 + extensions) && !mem::replace(&mut self.ended, true) {
            (stream.broken, self.vanished) = (Some(ErrorKind::TimedOut), true);
            self.early.push_back(Err(vanished()));
        }
        if self.close_code.is_some() && stream.broken.is_none() && !stream.is_full() {
            self.queue(OpCode::Control(Control::Ping), &self.sent.to_be_bytes());
        }
        self.socket.get_mut().nudge();
        wakers
    }
}

fn vanished() -> io::Error {
    let message = "the peer has vanished: it left every ping of `keep_alive` unanswered";
    io::Error::new(ErrorKind::TimedOut, message)
}
