//! A Windows console as a stream of UTF-8. Read or written as a file, it would use a code page.
#![expect(unsafe_code, reason = "the standard library does this only for the standard handles")]

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, OwnedHandle};

use windows::Win32::Foundation::HANDLE;
use windows::Win32::System::Console::{CONSOLE_MODE, GetConsoleMode, ReadConsoleW, WriteConsoleW};

/// The most that one call moves, in units of UTF-16 or in bytes. Old consoles refuse much more.
const PIECE: usize = 4096;
/// Ctrl-Z, with which a user ends the input.
const END: u16 = 0x1a;

/// It is either read or written, never both.
pub(super) struct Console {
    handle: OwnedHandle,
    /// What was typed and is not read yet, or the start of a character that is not written yet.
    kept: VecDeque<u8>,
}

impl Console {
    /// Gives `handle` back if it is no console.
    pub(super) fn new(handle: OwnedHandle) -> Result<Self, OwnedHandle> {
        // SAFETY: the mode is written to a value that outlives the call.
        match unsafe { GetConsoleMode(HANDLE(handle.as_raw_handle()), &mut CONSOLE_MODE(0)) } {
            Ok(()) => Ok(Self { handle, kept: VecDeque::new() }),
            Err(_) => Err(handle),
        }
    }

    fn read_units(&self, units: &mut [u16]) -> io::Result<usize> {
        let (handle, mut count) = (HANDLE(self.handle.as_raw_handle()), 0);
        // SAFETY: at most as many units are asked for as there is room for.
        unsafe {
            ReadConsoleW(handle, units.as_mut_ptr().cast(), units.len() as u32, &mut count, None)
        }?;
        Ok(count as usize)
    }
}

impl Read for Console {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.kept.is_empty() {
            let mut units = [0; PIECE + 1];
            let mut count = self.read_units(&mut units[..PIECE])?;
            if let Some(0xd800..0xdc00) = units[..count].last() {
                count += self.read_units(&mut units[count..=count])?;
            }
            if units[0] != END {
                self.kept = String::from_utf16_lossy(&units[..count]).into_bytes().into();
            }
        }
        self.kept.read(buffer)
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(PIECE);
        self.kept.extend(&bytes[..taken]);
        let kept = self.kept.make_contiguous();
        let whole = match str::from_utf8(kept) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => kept.len(),
        };
        let units: Vec<u16> = String::from_utf8_lossy(&kept[..whole]).encode_utf16().collect();
        self.kept.drain(..whole);
        let mut rest = &units[..];
        while !rest.is_empty() {
            let mut count = 0;
            // SAFETY: the count is written to a value that outlives the call.
            unsafe {
                WriteConsoleW(HANDLE(self.handle.as_raw_handle()), rest, Some(&mut count), None)
            }?;
            rest =
                rest.get(count as usize..).filter(|_| count > 0).ok_or(io::ErrorKind::WriteZero)?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
