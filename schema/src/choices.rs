//! What the grammar does not say: rules that upstream gives in prose, and our names.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::model::{Type, Version};

/// The Rust name of a definition that is written by hand.
pub(crate) fn hand_written(definition: &str) -> Option<&str> {
    match definition {
        "Error" => Some("RpcError"),
        "RequestId" | "ErrorCode" | "ProtocolVersion" | "AbsolutePath" => Some(definition),
        _ => None,
    }
}

/// Whether a definition is any JSON at all, whose shape depends on a method or an error code.
pub(crate) fn is_raw(definition: &str) -> bool {
    matches!(definition, "ExtRequest" | "ExtResponse" | "ExtNotification" | "ErrorData")
}

/// Whether null clears an optional field, where absent keeps it.
pub(crate) fn is_three_state(version: Version, definition: &str, key: &str) -> bool {
    match definition {
        "CompactionUpdate" | "SubagentUpdate" | "SessionMessage" => true,
        "CursorUpdate" => key != "anchor",
        "SessionInfoUpdate" => version == Version::V2 || key != "_meta",
        "ToolCallUpdate" | "UserMessage" | "AgentMessage" | "AgentThought" | "TerminalUpdate"
        | "UsageUpdate" => version == Version::V2,
        _ => false,
    }
}

/// Whether a raw value that is null differs from none.
pub(crate) fn keeps_null(definition: &str, key: &str) -> bool {
    (definition, key) == ("McpError", "data")
}

/// A second key to read a field from, as the spec's own example spells it.
pub(crate) fn other_key(definition: &str, key: &str) -> Option<&'static str> {
    ((definition, key) == ("CurrentModeUpdate", "currentModeId")).then_some("modeId")
}

pub(crate) fn is_secret(definition: &str, key: &str, ty: &Type) -> bool {
    matches!((definition, key), ("EnvVariable" | "HttpHeader", "value"))
        || matches!((key, ty), ("env" | "headers", Type::Map(_)))
}

/// The type of a field, where it is not the grammar's.
pub(crate) fn field_type(definition: &str, key: &str, ty: Type) -> Type {
    let path = || Type::Named("AbsolutePath".into());
    match (key, &ty) {
        // Version 1 says only in prose that these are absolute.
        ("path" | "cwd", Type::String) => path(),
        ("additionalDirectories", Type::List(_)) => Type::List(path().into()),
        // Real clients give a bare program name.
        ("command", _) if definition == "McpServerStdio" => Type::String,
        // Rare, and part of every chunk.
        ("annotations", _) => Type::Boxed(ty.into()),
        // Rare, and part of the largest of the common updates.
        ("capabilities", _) if definition == "ToolCallUpdate" => Type::Boxed(ty.into()),
        _ => ty,
    }
}

/// Whether a payload is too large and rare to set the size of its union.
pub(crate) fn is_boxed(payload: &str) -> bool {
    matches!(payload, "SubagentUpdate" | "TerminalUpdate")
}

pub(crate) fn field_name(key: &str) -> String {
    match key {
        "type" | "enum" | "const" | "override" => format!("r#{key}"),
        // A setter named `default` would hide `Default::default`.
        "default" => "default_value".into(),
        _ => key.to_snake_case(),
    }
}

/// The field and the type for the union that is flattened into a struct.
pub(crate) fn flattened(definition: &str) -> Option<(&'static str, &'static str)> {
    Some(match definition {
        "CreateElicitationRequest" => ("mode", "ElicitationMode"),
        "CreateElicitationResponse" => ("action", "ElicitationAction"),
        "ElicitationFormMode" | "ElicitationUrlMode" => ("scope", "ElicitationScope"),
        "SessionConfigOption" => ("kind", "SessionConfigKind"),
        "SetSessionConfigOptionRequest" | "InitialSessionConfigOption" => {
            ("value", "SessionConfigValue")
        }
        "IdleStateUpdate" => ("reason", "IdleReason"),
        "DiffChange" => ("operation", "DiffOperation"),
        _ => return None,
    })
}

/// What stands for the tag of a variant that has only a title.
pub(crate) fn tag_for_title(title: &str) -> &str {
    match title {
        "value_id" => "id",
        "TextResourceContents" => "text",
        "BlobResourceContents" => "blob",
        "Other" => "unknown",
        _ => title,
    }
}

/// Whether the variant without a tag also stands for every unknown tag.
pub(crate) fn implied_takes_unknown(union: &str) -> bool {
    matches!(union, "AuthMethod" | "SessionConfigValue")
}

/// The struct for a variant that the grammar spells out in place.
pub(crate) fn hoisted_name(union: &str, title: &str) -> String {
    format!("{}{}", union.trim_end_matches("Response"), title.to_upper_camel_case())
}

/// The name of a method in events and traits.
pub(crate) fn method_name(params: &str) -> &str {
    match params {
        "SessionNotification" | "UpdateSessionNotification" => "Update",
        "CancelSessionNotification" => "Cancel",
        "LoginAuthRequest" => "Login",
        "LogoutAuthRequest" => "Logout",
        "MessageMcpNotification" => "NotifyMcp",
        "ProxySuccessorNotification" => "NotifyProxySuccessor",
        _ => params.trim_end_matches("Request").trim_end_matches("Notification"),
    }
}

/// The name of a method's second row, if a proxy sends it as well as handling it. A proxy is the
/// agent of its connection.
pub(crate) fn sent_by_proxy(params: &str) -> Option<&'static str> {
    match params {
        "ProxySuccessorRequest" => Some("CallSuccessor"),
        "ProxySuccessorNotification" => Some("NotifySuccessor"),
        _ => None,
    }
}

/// The file for a definition: that of the first topic with a word that is in its name.
pub(crate) fn topic(definition: &str) -> &'static str {
    const TOPICS: &[(&str, &[&str])] = &[
        ("capabilities", &["Capabilities"]),
        ("proxy", &["Proxy"]),
        ("initialize", &["Initialize", "Implementation"]),
        ("auth", &["Auth", "Logout"]),
        ("providers", &["Provider", "Llm", "Quota"]),
        ("mcp", &["Mcp", "HttpHeader", "EnvVariable"]),
        ("forms", &["Schema", "MultiSelect", "EnumOption", "StringFormat"]),
        ("elicitation", &["Elicitation"]),
        ("permissions", &["Permission"]),
        ("config", &["Config", "SessionMode"]),
        ("sessions", &["SessionListCursor"]),
        ("cursors", &["Cursor"]),
        ("state", &["StateUpdate", "Idle", "ErrorStopReason", "Background", "Subagent"]),
        ("terminals", &["Terminal"]),
        ("files", &["TextFile"]),
        ("tools", &["Tool", "Diff", "SessionReference"]),
        ("plans", &["Plan"]),
        ("commands", &["Command", "Skill", "Suggestion"]),
        ("errors", &["ErrorData", "CancelRequest"]),
        ("updates", &["Update", "Chunk", "Message", "Thought", "Notice", "Compaction", "Cost"]),
        ("turns", &["CancelSession"]),
        ("updates", &["SessionNotification", "ReplayComplete"]),
        ("content", &["Content", "Resource", "Annotations", "Role", "Icon", "MediaType"]),
        ("turns", &["Prompt", "StopReason", "Cancel", "Usage", "Idempotency"]),
    ];
    let topic = TOPICS.iter().find(|(_, words)| words.iter().any(|word| definition.contains(word)));
    topic.map_or("sessions", |(topic, _)| topic)
}

/// Whether an event holds a method's params and result in boxes. The handshake's are several times
/// the size of any other, and every event would pay for that.
pub(crate) fn is_boxed_in_events(method: &str) -> bool {
    matches!(method, "Initialize" | "InitializeProxy")
}

/// A result that a client's connection makes up itself: its type and its doc line.
pub(crate) fn own_result(version: Version) -> Option<(&'static str, &'static str)> {
    (version == Version::V2).then_some(("TurnEnd", "The end of a [`PromptAndWait`]."))
}

pub(crate) fn supertrait(name: &str) -> Option<&'static str> {
    (name == "Proxy").then_some("Agent")
}

/// The argument of a builder step that takes one, and how it is stored at the capability's place.
pub(crate) fn step_argument(step: &str) -> Option<(&'static str, &'static str)> {
    Some(match step {
        "authenticate" => (
            "methods: impl IntoIterator<Item = AuthMethodAgent>",
            ".extend(methods.into_iter().map(AuthMethod::from))",
        ),
        "prompt_suggestions" => ("blocks: PromptSuggestionsCapabilities", " = Some(blocks)"),
        _ => return None,
    })
}

/// What a builder step does besides advertising and routing.
pub(crate) fn step_extra(step: &str) -> Option<&'static str> {
    (step == "conductor").then_some(".open_with(|connection, hello| Ok(connection.request(&InitializeProxyRequest(hello))?.id()))")
}
