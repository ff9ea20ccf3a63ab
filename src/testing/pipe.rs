//! A link in memory that treats bytes as badly as a real one may.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use super::{Clock, Dice, Sleep};
use crate::lock;
use crate::transport::{Input, Transport};

/// What a link does to its bytes. The default is a quick pipe that is never cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conditions {
    /// The bytes that each direction holds before its writer has to wait. At least 1 is used.
    pub capacity: usize,
    /// The most bytes that one read gives. At least 1 is used.
    pub piece: usize,
    /// One read in this many is late, by up to 100 virtual microseconds. With 0, none is.
    pub delays: usize,
    /// The bytes that it takes, in both directions together, before it breaks. Each end then reads
    /// what was sent and the end of input, and its writes fail.
    pub cut_after: Option<usize>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { capacity: 64 << 10, piece: 64 << 10, delays: 0, cut_after: None }
    }
}

impl Conditions {
    /// Any conditions under which nothing is lost, down to a byte at a time.
    pub fn pick(dice: &Dice) -> Self {
        Self {
            capacity: *dice.pick(&[64 << 10, 64 << 10, 4096, 512, 64, 16]),
            piece: *dice.pick(&[64 << 10, 64 << 10, 64 << 10, 1024, 200, 200, 30, 1]),
            delays: *dice.pick(&[0, 2, 8, 32]),
            cut_after: None,
        }
    }
}

/// One end of a [`Sim`](super::Sim)'s link. Its clock is the simulation's, and dropping it hangs up.
#[derive(Debug)]
pub struct Pipe {
    cable: Arc<Mutex<Cable>>,
    /// The lane that this end writes. It reads the other.
    lane: usize,
    conditions: Conditions,
    dice: Dice,
    clock: Clock,
    piece: Vec<u8>,
    delay: Option<Sleep>,
    grace: Option<Sleep>,
}

#[derive(Debug)]
struct Cable {
    lanes: [OneWay; 2],
    /// The bytes that it will still take.
    life: usize,
}

#[derive(Debug, Default)]
struct OneWay {
    bytes: VecDeque<u8>,
    reader: Option<Waker>,
    writer: Option<Waker>,
}

impl Cable {
    fn cut(&mut self) {
        self.life = 0;
        let waiting = self.lanes.iter_mut().flat_map(|it| [it.reader.take(), it.writer.take()]);
        waiting.flatten().for_each(Waker::wake);
    }
}

impl Pipe {
    pub(super) fn pair(conditions: Conditions, dice: &Dice, clock: &Clock) -> (Self, Self) {
        let life = conditions.cut_after.unwrap_or(usize::MAX);
        let cable = Arc::new(Mutex::new(Cable { lanes: Default::default(), life }));
        let end = |lane| Self {
            cable: cable.clone(),
            lane,
            conditions,
            dice: dice.clone(),
            clock: clock.clone(),
            piece: Vec::new(),
            delay: None,
            grace: None,
        };
        (end(0), end(1))
    }

    /// Half of the time all of `most`, which is at least 1, and otherwise any part of it.
    fn part_of(&self, most: usize) -> usize {
        if most > 1 && self.dice.one_in(2) { 1 + self.dice.below(most) } else { most }
    }
}

impl Transport for Pipe {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        let cable = &mut *lock(&self.cable);
        let lane = &mut cable.lanes[1 - self.lane];
        if lane.bytes.is_empty() {
            lane.reader = Some(cx.waker().clone());
            return if cable.life == 0 { Poll::Ready(Ok(Input::End)) } else { Poll::Pending };
        }
        if self.delay.is_none() && self.dice.one_in(self.conditions.delays) {
            let micros = 1 + self.dice.below(100) as u64;
            self.delay = Some(self.clock.sleep(Duration::from_micros(micros)));
        }
        ready!(poll_sleep(&mut self.delay, cx));
        let count = self.part_of(lane.bytes.len().min(self.conditions.piece.max(1)));
        self.piece.resize(count, 0);
        io::Read::read_exact(&mut lane.bytes, &mut self.piece)?;
        lane.writer.take().into_iter().for_each(Waker::wake);
        Poll::Ready(Ok(Input::Bytes(&self.piece)))
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let cable = &mut *lock(&self.cable);
        if cable.life == 0 {
            return Poll::Ready(Err(ErrorKind::BrokenPipe.into()));
        }
        let lane = &mut cable.lanes[self.lane];
        let room = self.conditions.capacity.max(1) - lane.bytes.len();
        if room == 0 {
            lane.writer = Some(cx.waker().clone());
            return Poll::Pending;
        }
        let count = self.part_of(bytes.len().min(room).min(cable.life));
        lane.bytes.extend(&bytes[..count]);
        lane.reader.take().into_iter().for_each(Waker::wake);
        cable.life -= count;
        if cable.life == 0 {
            cable.cut();
        }
        Poll::Ready(Ok(count))
    }

    fn poll_close(&mut self, _: &mut Context<'_>) -> Poll<()> {
        lock(&self.cable).cut();
        Poll::Ready(())
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.grace.get_or_insert_with(|| self.clock.sleep(Duration::from_secs(1)));
        poll_sleep(&mut self.grace, cx)
    }

    fn id_seed(&mut self) -> u64 {
        self.dice.below(u32::MAX as usize) as u64
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        lock(&self.cable).cut();
    }
}

/// Waits for the sleep in `slot`, if there is one, and empties it.
fn poll_sleep(slot: &mut Option<Sleep>, cx: &mut Context<'_>) -> Poll<()> {
    if let Some(sleep) = slot {
        ready!(Pin::new(sleep).poll(cx));
    }
    *slot = None;
    Poll::Ready(())
}
