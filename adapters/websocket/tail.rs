//! The last bytes that were read, in which a close frame can be found as the peer sent it.
//!
//! tungstenite puts a code and a reason of its own in place of any code that it does not know, such as
//! the 1014 of a gateway.

use std::io::Cursor;

use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::CloseCode;

/// The longest control frame: its header, its mask and 125 bytes.
const LONGEST: usize = 2 + 4 + 125;
/// The first byte of a close frame.
const CLOSE: u8 = 0x88;

#[derive(Default)]
pub(super) struct Tail(Vec<u8>);

impl Tail {
    pub(super) fn extend(&mut self, read: &[u8]) {
        self.0.extend_from_slice(&read[read.len().saturating_sub(LONGEST)..]);
        self.0.drain(..self.0.len().saturating_sub(LONGEST));
    }

    /// The frame that tungstenite has reported as `reported`. Nothing follows a close frame.
    pub(super) fn original(&self, reported: CloseFrame) -> CloseFrame {
        if reported.code != CloseCode::Protocol {
            return reported;
        }
        let mut starts = memchr::memchr_iter(CLOSE, &self.0);
        starts.find_map(|start| close_frame(&self.0[start..])).unwrap_or(reported)
    }
}

/// The close frame that `bytes` are, if its code is one that tungstenite replaces.
fn close_frame(bytes: &[u8]) -> Option<CloseFrame> {
    let mut cursor = Cursor::new(bytes);
    let (header, length) = FrameHeader::parse(&mut cursor).ok()??;
    let payload = bytes.get(cursor.position() as usize..)?;
    if length != payload.len() as u64 {
        return None;
    }
    let mask = header.mask.unwrap_or_default().into_iter().cycle();
    let payload: Vec<_> = payload.iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect();
    let (code, reason) = payload.split_first_chunk()?;
    let (code, reason) = (CloseCode::from(u16::from_be_bytes(*code)), str::from_utf8(reason).ok()?);
    (!code.is_allowed()).then(|| CloseFrame { code, reason: reason.into() })
}
