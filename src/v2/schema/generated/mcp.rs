// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum McpServer by "type", Inline => {
        /// Part of the protocol.
        Http(McpServerHttp) = "http", from McpServerHttp;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        Acp(McpServerAcp) = "acp", from McpServerAcp;
        /// Part of the protocol.
        Stdio(McpServerStdio) = "stdio", from McpServerStdio;
        ..Unknown open []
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
        headers: Vec<HttpHeader> = optional("headers", null_as_empty), set list(HttpHeader);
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
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// Part of the protocol.
        env: Vec<EnvVariable> = optional("env", null_as_empty), set list(EnvVariable);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
