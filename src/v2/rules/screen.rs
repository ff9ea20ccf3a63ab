//! What is read of a request before its params are.

use serde_json::json;

use super::NUMBER;
use crate::Rule;
use crate::rpc::{ErrorCode, RequestId, RpcError};
use crate::rules::Check;
use crate::schema::{Implementation, ProtocolVersion};
use crate::wire::json::{Decode, Node};

pub(super) fn id(id: &RequestId, check: &mut Check<'_>) -> Result<(), RpcError> {
    if *id != RequestId::Null {
        return Ok(());
    }
    check.breach(Rule::NullId, "the id is null");
    Err(RpcError::new(ErrorCode::INVALID_REQUEST, "The id is null"))
}

/// Refuses a version below `lowest`. For one above ours, it gives params with nothing left that a
/// later version may have changed beyond our reading.
pub(super) fn initialize(
    params: Node<'_>,
    lowest: ProtocolVersion,
    check: &mut Check<'_>,
) -> Result<Option<String>, RpcError> {
    let Some(Ok(asked)) = params.get("protocolVersion").map(ProtocolVersion::decode) else {
        return Ok(None);
    };
    if asked < NUMBER && check.fatal().is_none() {
        check.breach(Rule::InitUnsupported, format_args!("version {asked} is not served here"));
        let supported: Vec<_> = (lowest.0..=NUMBER.0).collect();
        let error =
            RpcError::new(ErrorCode::UNSUPPORTED_PROTOCOL_VERSION, "Unsupported protocol version");
        return Err(error.data(json!({ "requested": asked, "supported": supported })));
    }
    if asked <= NUMBER || matches!(params.get("info").map(Implementation::decode), Some(Ok(_))) {
        return Ok(None);
    }
    let mut mended = params.to_value();
    mended["info"] = json!({ "name": "unknown", "version": "unknown" });
    Ok(Some(mended.to_string()))
}
