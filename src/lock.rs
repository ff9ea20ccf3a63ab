//! Locking that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The only code of a user's that runs under our locks (a `Serialize`, a tap, a waker) does so at
/// points where the state is whole, so its panic need not poison them.
#[inline]
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
