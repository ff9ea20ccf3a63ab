//! A flag that is set once, and that any number of tasks can wait for.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};

use slab::Slab;

use crate::lock;

#[derive(Debug, Default)]
pub(crate) struct Latch {
    set: AtomicBool,
    wakers: Mutex<Slab<Option<Waker>>>,
}

impl Latch {
    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.set.load(Ordering::Acquire)
    }

    /// Returns whether it was not set before.
    pub(crate) fn set(&self) -> bool {
        let news = !self.set.swap(true, Ordering::AcqRel);
        let wakers: Vec<_> = lock(&self.wakers).iter_mut().flat_map(|slot| slot.1.take()).collect();
        wakers.into_iter().for_each(Waker::wake);
        news
    }

    /// `slot` is the waiter's place, which it has to [`leave`](Self::leave) when it stops waiting.
    pub(crate) fn poll(&self, slot: &mut Option<usize>, cx: &mut Context<'_>) -> Poll<()> {
        let mut wakers = lock(&self.wakers);
        if self.is_set() {
            return Poll::Ready(());
        }
        let slot = *slot.get_or_insert_with(|| wakers.insert(None));
        wakers[slot] = Some(cx.waker().clone());
        Poll::Pending
    }

    #[inline]
    pub(crate) fn leave(&self, slot: Option<usize>) {
        if let Some(slot) = slot {
            let waker = lock(&self.wakers).remove(slot);
            drop(waker);
        }
    }
}
