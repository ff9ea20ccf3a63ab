//! An executor whose every choice follows from a seed.

use std::cell::RefCell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};

use slab::Slab;

use super::{Clock, Conditions, Dice, Pipe};
use crate::lock;

/// The key of the future that `run` was given.
const MAIN: usize = usize::MAX;

/// Runs `test` once for each seed, on a fresh [`Sim`].
///
/// # Panics
///
/// At the first seed for which `test` fails or panics, with a message that starts
/// `failed with seed N`. Pass `[N]` as the seeds to replay that run exactly.
#[track_caller]
pub fn check(
    seeds: impl IntoIterator<Item = u64>,
    mut test: impl FnMut(&mut Sim) -> Result<(), Box<dyn std::error::Error>>,
) {
    for seed in seeds {
        let cause = match catch_unwind(AssertUnwindSafe(|| test(&mut Sim::new(seed)))) {
            Ok(Ok(())) => continue,
            Ok(Err(error)) => error.to_string(),
            Err(panic) => crate::handlers::panic_text(&*panic).to_owned(),
        };
        panic!("failed with seed {seed}: {cause}");
    }
}

/// Why a future will never end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stuck {
    /// Every task waits, and nothing is left that could wake one.
    #[error("deadlock: every task waits, and nothing is left to wake one")]
    Deadlock,
    /// Tasks are still busy after this many steps. See [`Sim::set_step_limit`].
    #[error("tasks are still busy after {0} steps")]
    Endless(u64),
}

type Erased = Pin<Box<dyn Future<Output = ()>>>;

/// Tasks on one thread, links between them and a virtual clock. Its [`Dice`] decide which task runs
/// next and how bytes are split and delayed, so the same seed gives the same run.
///
/// Only the simulation may wake its tasks: one that waits on a thread, a file or a real timer
/// looks deadlocked. Dropping it drops the tasks.
pub struct Sim {
    tasks: Slab<(Erased, Waker)>,
    woken: Arc<Mutex<Vec<usize>>>,
    dice: Dice,
    clock: Clock,
    step_limit: u64,
}

impl Sim {
    /// A simulation that follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::with_dice(Dice::new(seed))
    }

    /// A simulation that follows from `dice`, which may be [a fuzzer's](Dice::from_bytes).
    pub fn with_dice(dice: Dice) -> Self {
        let (tasks, woken) = Default::default();
        Self { tasks, woken, dice, clock: Clock::new(), step_limit: 10_000_000 }
    }

    /// The source of its choices, for those of a test and its handlers.
    pub fn dice(&self) -> Dice {
        self.dice.clone()
    }

    /// Its virtual time, for a handler that stands for slow work.
    pub fn clock(&self) -> Clock {
        self.clock.clone()
    }

    /// Sets how many steps one [`run`](Self::run) or [`settle`](Self::settle) may take. The
    /// default is ten million.
    pub fn set_step_limit(&mut self, steps: u64) {
        self.step_limit = steps;
    }

    /// The two ends of a link that loses nothing. The dice pick its [`Conditions`].
    pub fn link(&self) -> (Pipe, Pipe) {
        self.link_with(Conditions::pick(&self.dice))
    }

    /// As [`link`](Self::link), but it is cut off somewhere in its first `bytes` bytes.
    pub fn failing_link(&self, bytes: usize) -> (Pipe, Pipe) {
        let cut_after = Some(self.dice.below(bytes));
        self.link_with(Conditions { cut_after, ..Conditions::pick(&self.dice) })
    }

    /// The two ends of a link with the given conditions.
    pub fn link_with(&self, conditions: Conditions) -> (Pipe, Pipe) {
        Pipe::pair(conditions, &self.dice, &self.clock)
    }

    /// Adds a task, which runs whenever the simulation does. Its panic is the simulation's.
    pub fn spawn<T: 'static>(&mut self, future: impl Future<Output = T> + 'static) -> Task<T> {
        let outcome = Rc::new(RefCell::new(Outcome { value: None, waker: None, ended: false }));
        let task = Task(outcome.clone());
        let future = async move {
            let value = Some(future.await);
            let waiting = outcome.replace(Outcome { value, waker: None, ended: true }).waker;
            waiting.into_iter().for_each(Waker::wake);
        };
        let waker = self.waker(self.tasks.vacant_key());
        self.tasks.insert((Box::pin(future), waker));
        task
    }

    /// Runs `future`, and the tasks beside it, until it ends or never can.
    pub fn run<T>(&mut self, future: impl IntoFuture<Output = T>) -> Result<T, Stuck> {
        let (mut future, waker) = (pin!(future.into_future()), self.waker(MAIN));
        for _ in 0..self.step_limit {
            match self.next_task().ok_or(Stuck::Deadlock)? {
                MAIN => match future.as_mut().poll(&mut Context::from_waker(&waker)) {
                    Poll::Ready(value) => return Ok(value),
                    Poll::Pending => {}
                },
                key => self.poll(key),
            }
        }
        Err(Stuck::Endless(self.step_limit))
    }

    /// Runs the tasks until each has ended or waits for good.
    pub fn settle(&mut self) -> Result<(), Stuck> {
        let limit = self.step_limit;
        (0..limit).any(|_| !self.step()).then_some(()).ok_or(Stuck::Endless(limit))
    }

    /// Polls one task, and returns false if none can go on. Check an invariant between steps.
    pub fn step(&mut self) -> bool {
        self.next_task().map(|key| self.poll(key)).is_some()
    }

    fn next_task(&mut self) -> Option<usize> {
        self.clock.tick(false);
        while lock(&self.woken).is_empty() {
            self.clock.tick(true).then_some(())?;
        }
        let mut woken = lock(&self.woken);
        let chosen = self.dice.below(woken.len());
        Some(woken.swap_remove(chosen))
    }

    fn poll(&mut self, key: usize) {
        if let Some((future, waker)) = self.tasks.get_mut(key)
            && future.as_mut().poll(&mut Context::from_waker(waker)).is_ready()
        {
            drop(self.tasks.remove(key));
        }
    }

    /// The waker of a new task, which starts out woken.
    fn waker(&self, key: usize) -> Waker {
        let waker = Waker::from(Arc::new(Enqueue { key, woken: self.woken.clone() }));
        waker.wake_by_ref();
        waker
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sim").field("tasks", &self.tasks.len()).finish_non_exhaustive()
    }
}

struct Enqueue {
    key: usize,
    woken: Arc<Mutex<Vec<usize>>>,
}

impl Wake for Enqueue {
    fn wake(self: Arc<Self>) {
        let mut woken = lock(&self.woken);
        if !woken.contains(&self.key) {
            woken.push(self.key);
        }
    }
}

/// The output of a spawned future. Dropping it leaves the task running.
#[derive(Debug)]
pub struct Task<T>(Rc<RefCell<Outcome<T>>>);

#[derive(Debug)]
struct Outcome<T> {
    value: Option<T>,
    waker: Option<Waker>,
    ended: bool,
}

impl<T> Task<T> {
    /// Whether the future has ended.
    pub fn is_finished(&self) -> bool {
        self.0.borrow().ended
    }
}

impl<T> Future for Task<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let mut outcome = self.0.borrow_mut();
        outcome.waker = Some(cx.waker().clone());
        outcome.value.take().map_or(Poll::Pending, Poll::Ready)
    }
}
