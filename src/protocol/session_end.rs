//! Telling a driver that a session has ended, so that it can free what it keeps for it.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use crate::jsonrpc::Latch;
use crate::schema::SessionId;

/// The sessions whose ends somebody has asked for.
#[derive(Debug, Default)]
pub(super) struct SessionEnds(BTreeMap<SessionId, Arc<Latch>>);

impl SessionEnds {
    pub(super) fn watch(&mut self, session: &SessionId) -> SessionEnd {
        SessionEnd { latch: self.0.entry(session.clone()).or_default().clone(), slot: None }
    }

    pub(super) fn end(&mut self, session: &SessionId) {
        self.0.remove(session).map(|latch| latch.set());
    }

    pub(super) fn end_all(&mut self) {
        std::mem::take(&mut self.0).into_values().for_each(|latch| _ = latch.set());
    }
}

impl Drop for SessionEnds {
    fn drop(&mut self) {
        self.end_all();
    }
}

/// A future that ends when its session is closed or forgotten, or the connection ends.
#[derive(Debug)]
pub(crate) struct SessionEnd {
    latch: Arc<Latch>,
    slot: Option<usize>,
}

impl SessionEnd {
    pub(crate) fn has_come(&self) -> bool {
        self.latch.is_set()
    }

    /// A number that no other session has, on any connection, for as long as this is kept.
    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.latch).addr()
    }
}

impl Future for SessionEnd {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let Self { latch, slot } = self.get_mut();
        latch.poll(slot, cx)
    }
}

impl Drop for SessionEnd {
    fn drop(&mut self) {
        self.latch.leave(self.slot);
    }
}
