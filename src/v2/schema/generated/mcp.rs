// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// An MCP server for the agent to use, and how to reach it.
    pub enum McpServer by "type", Inline => {
        /// An MCP server that is reached over HTTP.
        Http(McpServerHttp) = "http", from McpServerHttp;
        /// An MCP server that the client serves over this connection. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        Acp(McpServerAcp) = "acp", from McpServerAcp;
        /// An MCP server that the agent launches, without a shell.
        Stdio(McpServerStdio) = "stdio", from McpServerStdio;
        ..Unknown open []
    }
}

object! {
    /// An MCP server that is reached over HTTP.
    pub struct McpServerHttp {
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// Its endpoint.
        url: String = required("url", strict), new into(String);
        /// Headers for every request to it. Their values may be secrets.
        headers: Vec<HttpHeader> = optional("headers", null_as_empty), set list(HttpHeader);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// An MCP server that the agent launches, without a shell.
    pub struct McpServerStdio {
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// The program. The protocol wants an absolute path; real clients also give a bare name.
        command: String = required("command", strict), new into(String);
        /// Its arguments.
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// Variables to set for it.
        env: Vec<EnvVariable> = optional("env", null_as_empty), set list(EnvVariable);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
