// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct EnvVariable {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        value: String = required("value", strict), secret redacted, new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct HttpHeader {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        value: String = required("value", strict), secret redacted, new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct McpError {
        /// Part of the protocol.
        code: i32 = required("code", strict), new plain(i32);
        /// Part of the protocol.
        message: String = required("message", strict), new into(String);
        /// Part of the protocol.
        data: Option<Value> = optional("data", null_as_value), set into(Value);
    }
}

#[cfg(feature = "unstable")]
id! {
    /// Part of the protocol.
    pub struct McpRequestId;
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct McpServerAcp {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        server_id: McpServerAcpId = required("serverId", strict), new into(McpServerAcpId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
id! {
    /// Part of the protocol.
    pub struct McpServerAcpId;
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct MessageMcpError {
        /// Part of the protocol.
        error: McpError = required("error", strict), new into(McpError);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct MessageMcpNotification {
        /// Part of the protocol.
        server_id: McpServerAcpId = required("serverId", strict), new into(McpServerAcpId);
        /// Part of the protocol.
        request_id: McpRequestId = required("requestId", strict), new into(McpRequestId);
        /// Part of the protocol.
        method: String = required("method", strict), new into(String);
        /// Part of the protocol.
        params: Option<Meta> = optional("params", strict), set into(Meta);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct MessageMcpRequest {
        /// Part of the protocol.
        server_id: McpServerAcpId = required("serverId", strict), new into(McpServerAcpId);
        /// Part of the protocol.
        request_id: McpRequestId = required("requestId", strict), new into(McpRequestId);
        /// Part of the protocol.
        method: String = required("method", strict), new into(String);
        /// Part of the protocol.
        params: Option<Meta> = optional("params", strict), set into(Meta);
        /// Part of the protocol.
        session_id: Option<SessionId> = optional("sessionId", strict), set into(SessionId);
        /// Part of the protocol.
        tool_call_id: Option<ToolCallId> = optional("toolCallId", lenient), set into(ToolCallId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
    where tool_call_id needs session_id
}

#[cfg(feature = "unstable")]
untagged! {
    /// Part of the protocol.
    pub enum MessageMcpResponse {
        /// Part of the protocol.
        Result(MessageMcpResult), from MessageMcpResult;
        /// Part of the protocol.
        Error(MessageMcpError), from MessageMcpError;
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct MessageMcpResult {
        /// Part of the protocol.
        result: Value = required("result", strict), new into(Value);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
