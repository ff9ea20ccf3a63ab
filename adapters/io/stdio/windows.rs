//! The standard handles, which Rust and children use, and the C runtime's descriptors 0 and 1.
#![expect(unsafe_code, reason = "the standard library cannot set a standard handle")]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle, OwnedHandle};

use windows::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, HANDLE_FLAGS, SetHandleInformation};
use windows::Win32::System::Console::{
    STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

use super::console::Console;
use crate::io::{Channel, threaded};

// From the C runtime, which the standard library links.
unsafe extern "C" {
    fn _open_osfhandle(handle: isize, flags: i32) -> i32;
    fn _dup2(from: i32, to: i32) -> i32;
    fn _close(descriptor: i32) -> i32;
}

/// Anonymous pipes and consoles cannot be polled here, so every adapter uses threads.
#[expect(clippy::extra_unused_type_parameters, reason = "the callers are the same as on Unix")]
pub(crate) fn stdio<W>() -> io::Result<Channel> {
    super::take(|| {
        let stdin = io::stdin().as_handle().try_clone_to_owned()?;
        let stdout = io::stdout().as_handle().try_clone_to_owned()?;
        let sink = match Console::new(stdout) {
            Ok(console) => threaded::sink(console, None)?,
            Err(other) => threaded::sink(File::from(other), None)?,
        };
        let source = match Console::new(stdin) {
            Ok(console) => threaded::source(console, None)?,
            Err(other) => threaded::source(File::from(other), None)?,
        };
        Ok((source, sink))
    })
}

pub(super) fn redirect() -> io::Result<()> {
    let null = || File::options().read(true).write(true).open("NUL").map(OwnedHandle::from);
    // A program with no console may have no stderr.
    let output = match io::stderr().as_handle().try_clone_to_owned() {
        Ok(stderr) if !stderr.as_raw_handle().is_null() => stderr,
        _ => null()?,
    };
    let input = null()?;
    replace(STD_OUTPUT_HANDLE, 1, HANDLE(io::stdout().as_raw_handle()), output)?;
    replace(STD_INPUT_HANDLE, 0, HANDLE(io::stdin().as_raw_handle()), input)
}

/// Puts `new` in the place of the standard handle `old`, and under the C runtime's `descriptor`.
fn replace(place: STD_HANDLE, descriptor: i32, old: HANDLE, new: OwnedHandle) -> io::Result<()> {
    let for_runtime = new.try_clone()?.into_raw_handle();
    // SAFETY: no call takes a pointer to memory. `for_runtime` is given to the C runtime, which
    // closes it with `spare`. `new` is never closed, as a standard handle must not be.
    unsafe {
        // The runtime closes `old` if that is what it has under `descriptor`. If the program has
        // set another, that stays open, and this keeps it from children. It may be no handle at all.
        _ = SetHandleInformation(old, HANDLE_FLAG_INHERIT.0, HANDLE_FLAGS(0));
        let spare = _open_osfhandle(for_runtime as isize, 0);
        if spare == -1 {
            return Err(io::Error::other("the C runtime has no descriptor left"));
        }
        // A runtime that had nothing under `descriptor` may have chosen just that one.
        if spare != descriptor {
            let outcome = _dup2(spare, descriptor);
            _close(spare);
            if outcome == -1 {
                return Err(io::Error::other("the C runtime cannot replace a standard stream"));
            }
        }
        Ok(SetStdHandle(place, HANDLE(new.into_raw_handle()))?)
    }
}
