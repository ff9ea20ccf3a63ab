//! A sans-IO SDK for the Agent Client Protocol.

mod json;
mod printable;
pub mod rpc;
pub mod transport;

pub use json::Invalid;
pub use printable::Printable;
