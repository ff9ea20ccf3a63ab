//! What a prompt asks of the agent, whichever driver runs it.

use acp_sansio::RpcError;
use acp_sansio::v1::schema::*;

/// Chosen by the prompt's first text block.
pub(crate) enum Work {
    /// `replay N FILE`: send the file's updates, one JSON object a line, N times over.
    Replay { passes: usize, updates: Vec<SessionUpdate> },
    /// `read N K PATH`: read the file through the client N times, K at once, and say the bytes.
    Read { count: usize, width: usize, request: ReadTextFileRequest },
    /// `ask`: ask for permission, and say the answer.
    Ask(Box<RequestPermissionRequest>),
    /// `wait`: say `waiting`, and wait to be cancelled.
    Wait,
    /// Anything else: say it back.
    Echo,
}

impl Work {
    pub(crate) fn of(prompt: &PromptRequest) -> Result<Self, RpcError> {
        let text = prompt.prompt.iter().find_map(ContentBlock::as_text).unwrap_or_default();
        let session = &prompt.session_id;
        if let Some((passes, updates)) = replay(text)? {
            return Ok(Self::Replay { passes, updates });
        }
        if let Some((count, rest)) = text.strip_prefix("read ").and_then(number)
            && let Some((width @ 1.., path)) = number(rest)
        {
            let path = AbsolutePath::new(path).map_err(RpcError::invalid_params)?;
            let request = ReadTextFileRequest::new(session, path);
            return Ok(Self::Read { count, width, request });
        }
        Ok(match text {
            "ask" => {
                let options = [
                    PermissionOption::new("yes", "Yes", PermissionOptionKind::AllowOnce),
                    PermissionOption::new("no", "No", PermissionOptionKind::RejectOnce),
                ];
                let call = ToolCallUpdate::new("ask").title("Ask");
                Self::Ask(Box::new(RequestPermissionRequest::new(session, call, options)))
            }
            "wait" => Self::Wait,
            _ => Self::Echo,
        })
    }
}

/// The passes and the updates, of any version, that `replay N FILE` asks for.
pub(crate) fn replay<U: serde::de::DeserializeOwned>(
    text: &str,
) -> Result<Option<(usize, Vec<U>)>, RpcError> {
    let Some((passes, file)) = text.strip_prefix("replay ").and_then(number) else {
        return Ok(None);
    };
    let lines = std::fs::read_to_string(file)?;
    let updates = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>();
    Ok(Some((passes, updates.map_err(RpcError::internal)?)))
}

/// The number that `text` starts with, and what follows its space.
fn number(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.split_once(' ')?;
    Some((number.parse().ok()?, rest))
}

pub(crate) fn prompt_capabilities() -> PromptCapabilities {
    PromptCapabilities::new().image(true).embedded_context(true)
}

/// What the agent says once it has asked.
pub(crate) fn choice(answer: &RequestPermissionResponse) -> &str {
    match &answer.outcome {
        RequestPermissionOutcome::Selected(selected) => selected.option_id.as_str(),
        _ => "cancelled",
    }
}
