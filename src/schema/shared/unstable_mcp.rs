// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// An error from an MCP server. (Feature `unstable`.)
    pub struct McpError {
        /// What kind of failure it is, in MCP's numbering.
        code: i32 = required("code", strict), new plain(i32);
        /// The server's account of it.
        message: String = required("message", strict), new into(String);
        /// Details. An explicit null is `Some`.
        data: Option<Lazy<Value>> = optional("data", null_as_value), set into(Lazy<Value>);
    }
}

id! {
    /// The id of an MCP request, which is not that of the message that carries it. (Feature
    /// `unstable`.)
    pub struct McpRequestId;
}

object! {
    /// An MCP server that the client serves over this connection. (Feature `unstable`.)
    pub struct McpServerAcp {
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// Names an MCP server of the client's, uniquely on the connection.
        server_id: McpServerAcpId = required("serverId", strict), new into(McpServerAcpId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names an MCP server of the client's, uniquely on the connection. (Feature `unstable`.)
    pub struct McpServerAcpId;
}

object! {
    /// The MCP request failed. (Feature `unstable`.)
    pub struct MessageMcpError {
        /// An error from an MCP server.
        error: McpError = required("error", strict), new into(McpError);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Carries an MCP notification about a request that is still open. (Feature `unstable`.)
    pub struct MessageMcpNotification {
        /// Names an MCP server of the client's, uniquely on the connection.
        server_id: McpServerAcpId = required("serverId", strict), new into(McpServerAcpId);
        /// The id of an MCP request, which is not that of the message that carries it.
        request_id: McpRequestId = required("requestId", strict), new into(McpRequestId);
        /// The MCP method.
        method: String = required("method", strict), new into(String);
        /// Its params.
        params: Option<Meta> = optional("params", strict), set into(Meta);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Carries an MCP request to a server of the client's. (Feature `unstable`.)
    pub struct MessageMcpRequest {
        /// Names an MCP server of the client's, uniquely on the connection.
        server_id: McpServerAcpId = required("serverId", strict), new into(McpServerAcpId);
        /// The id of an MCP request, which is not that of the message that carries it.
        request_id: McpRequestId = required("requestId", strict), new into(McpRequestId);
        /// The MCP method.
        method: String = required("method", strict), new into(String);
        /// Its params.
        params: Option<Meta> = optional("params", strict), set into(Meta);
        /// The session whose work needs it.
        session_id: Option<SessionId> = optional("sessionId", strict), set into(SessionId);
        /// The tool call that needs it. Set `session_id` too.
        tool_call_id: Option<ToolCallId> = optional("toolCallId", lenient), set into(ToolCallId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
    where tool_call_id needs session_id
}

untagged! {
    /// The MCP server's answer. A failure to reach the server is an error response instead.
    /// (Feature `unstable`.)
    pub enum MessageMcpResponse {
        /// The MCP request succeeded.
        Result(MessageMcpResult), from MessageMcpResult;
        /// The MCP request failed.
        Error(MessageMcpError), from MessageMcpError;
    }
}

object! {
    /// The MCP request succeeded. (Feature `unstable`.)
    pub struct MessageMcpResult {
        /// What it returned, which may be null.
        result: Lazy<Value> = required("result", strict), new into(Lazy<Value>);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
