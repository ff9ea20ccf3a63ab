//! JSON-RPC 2.0.

mod error_object;
mod id;

pub use error_object::{ErrorCode, RpcError};
pub use id::RequestId;
