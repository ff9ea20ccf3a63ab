//! Escaping the text of a JSON string, a block at a time, exactly as `serde_json` does byte by byte.
//!
//! The crates that do this with vector instructions by hand read past the end of the string. Here
//! the tests on a block have no branch, so the compiler makes such instructions of safe code.

use std::io;

/// A block has a bit for each byte in a `u64`.
const BLOCK: usize = 64;
/// The longest escape is `\u001f`.
const LONGEST: usize = 6;
/// How much output is gathered for one write.
const GATHERED: usize = 512;

/// For each byte that needs one, its escape, and the length of that in the last place.
const ESCAPES: [[u8; 8]; 128] = {
    let (mut escapes, mut byte) = ([[0; 8]; 128], 0);
    let digits = b"0123456789abcdef";
    while byte < escapes.len() {
        escapes[byte] = match byte as u8 {
            b'"' => *b"\\\"     \x02",
            b'\\' => *b"\\\\     \x02",
            0x08 => *b"\\b     \x02",
            b'\t' => *b"\\t     \x02",
            b'\n' => *b"\\n     \x02",
            0x0c => *b"\\f     \x02",
            b'\r' => *b"\\r     \x02",
            _ => [b'\\', b'u', b'0', b'0', digits[byte / 16], digits[byte % 16], b' ', 6],
        };
        byte += 1;
    }
    escapes
};

#[inline]
fn needs_escape(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

/// Whether it needs no escapes.
#[inline]
pub(super) fn is_plain(text: &[u8]) -> bool {
    !text.iter().fold(false, |any, byte| any | needs_escape(*byte))
}

/// A bit for each byte that needs an escape, the first byte's lowest.
#[inline]
fn places(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags: [u8; BLOCK] = std::array::from_fn(|index| needs_escape(block[index]).into());
    let bits = |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rfold(0, |places, word| places << 8 | bits(word))
}

/// Output on its way to the writer. It has room to spare, so that every copy into it has a fixed
/// length, which takes a few instructions and no call. What is copied too much is overwritten.
struct Gathered {
    bytes: [u8; GATHERED + BLOCK * LONGEST + BLOCK],
    len: usize,
}

impl Gathered {
    /// Adds the first `len` bytes of `window`, at most a block, with escapes at `places`.
    #[inline]
    fn push(&mut self, window: &[u8; 2 * BLOCK], len: usize, mut places: u64) {
        let (mut start, mut end) = (0, self.len);
        while places != 0 {
            let place = places.trailing_zeros() as usize;
            self.bytes[end..][..BLOCK].copy_from_slice(&window[start..][..BLOCK]);
            end += place - start;
            let escape = &ESCAPES[usize::from(window[place]) % ESCAPES.len()];
            self.bytes[end..][..8].copy_from_slice(escape);
            end += usize::from(escape[7]);
            start = place + 1;
            places &= places - 1;
        }
        self.bytes[end..][..BLOCK].copy_from_slice(&window[start..][..BLOCK]);
        self.len = end + len - start;
    }
}

/// Writes `text` with its escapes, and without quotes.
pub(super) fn write<W: io::Write + ?Sized>(out: &mut W, text: &[u8]) -> io::Result<()> {
    // Some long texts, such as base64, need no escapes at all.
    let mut rest = text;
    for piece in text.chunks(GATHERED).take_while(|piece| is_plain(piece)) {
        out.write_all(piece)?;
        rest = &rest[piece.len()..];
    }
    if rest.is_empty() {
        return Ok(());
    }

    let mut gathered = Gathered { bytes: [0; GATHERED + BLOCK * LONGEST + BLOCK], len: 0 };
    while !rest.is_empty() {
        let mut padded;
        let window = match rest.first_chunk() {
            Some(window) => window,
            None => {
                padded = [b' '; 2 * BLOCK];
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let len = rest.len().min(BLOCK);
        gathered.push(window, len, places(&window.as_chunks().0[0]));
        rest = &rest[len..];
        if gathered.len >= GATHERED || rest.is_empty() {
            out.write_all(&gathered.bytes[..std::mem::take(&mut gathered.len)])?;
        }
    }
    Ok(())
}
