// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum McpServer by "type", Inline, implied "stdio" => {
        /// Part of the protocol.
        Http(McpServerHttp) = "http", from McpServerHttp;
        /// Part of the protocol.
        Sse(McpServerSse) = "sse", from McpServerSse;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        Acp(McpServerAcp) = "acp", from McpServerAcp;
        /// Part of the protocol.
        Stdio(McpServerStdio) = "stdio", from McpServerStdio;
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct McpServerHttp {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        url: String = required("url", strict), new into(String);
        /// Part of the protocol.
        headers: Vec<HttpHeader> = required("headers", null_as_empty), set list(HttpHeader);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct McpServerSse {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        url: String = required("url", strict), new into(String);
        /// Part of the protocol.
        headers: Vec<HttpHeader> = required("headers", null_as_empty), set list(HttpHeader);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct McpServerStdio {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        command: String = required("command", strict), new into(String);
        /// Part of the protocol.
        args: Vec<String> = required("args", null_as_empty), set list(String);
        /// Part of the protocol.
        env: Vec<EnvVariable> = required("env", null_as_empty), set list(EnvVariable);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
