//! Telling that a wait on the peer is made by a notification handler.
//!
//! Such a wait must not queue behind later notifications, which wait for this one. The handler may
//! use any clone of any handle, under any combinator, so only the call stack can tell.

use std::cell::Cell;

use crate::{Limit, Result};

#[derive(Clone, Copy)]
struct Scope {
    connection: usize,
    /// No more can be read ahead for the handler's sake.
    starved: bool,
    waited: bool,
}

thread_local! {
    static CURRENT: Cell<Scope> = const { Cell::new(Scope { connection: 0, starved: false, waited: false }) };
}

/// Runs `poll`, which must not unwind, and returns whether it waited on this connection's peer.
#[inline]
pub(super) fn enter<T>(connection: usize, starved: bool, poll: impl FnOnce() -> T) -> (T, bool) {
    let outer = CURRENT.replace(Scope { connection, starved, waited: false });
    let polled = poll();
    (polled, CURRENT.replace(outer).waited)
}

/// Notes a wait on the peer. Returns whether a notification handler makes it, or the error that it
/// has to end with.
pub(super) fn wait(connection: usize) -> Result<bool> {
    let scope = CURRENT.get();
    if scope.connection != connection {
        return Ok(false);
    }
    CURRENT.set(Scope { waited: true, ..scope });
    if scope.starved { Err(Limit::Retained.into()) } else { Ok(true) }
}

/// Whether a notification handler of this connection is being polled.
pub(super) fn is_inside(connection: usize) -> bool {
    CURRENT.get().connection == connection
}
