//! How the adapters start threads and share state with them.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Starts a named thread that ends by itself.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().name(name.to_owned()).spawn(work).map(drop)
}

/// Locks even after a panic elsewhere: closing and killing must still work while it unwinds.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
