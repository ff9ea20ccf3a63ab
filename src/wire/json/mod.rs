//! The one seam between this crate and a JSON library.
//!
//! The library parses a message once, into a flat [`Tape`]. Typed values are then read from the
//! tape with [`Decode`], which may look at a member twice or not at all. So key order, late tags,
//! fields that fall back to a default and unknown variants that keep their payload all take the
//! same path at the same cost.

mod audit;
mod decode;
mod encode;
mod escape;
mod node;
mod packed;
mod reader;
#[cfg(feature = "simd")]
mod simd;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use audit::{Audit, Remark};
pub(crate) use decode::{Decode, Invalid, deserialize};
pub(crate) use encode::write;
pub(crate) use node::{Document, Node};
pub(crate) use packed::Packed;
pub(crate) use reader::Reader;
pub(crate) use tape::Tape;
