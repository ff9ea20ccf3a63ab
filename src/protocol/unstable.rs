//! The checks that take types of the unstable schema. The state that they consult is in the files
//! of its topics, which need no such type.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::cursors::CursorChange;
use super::mcp::McpRequest;
use super::{Capability, Check, Effect, Opening};
use crate::Rule;
use crate::schema::{
    AbsolutePath, CursorAnchor, CursorId, CursorUpdate, McpRequestId, McpServerAcpId,
    SessionArchiveFilter, SessionId,
};

impl Check<'_> {
    /// The source need not be active: a saved session can be forked too.
    pub(crate) fn fork_session(
        &mut self,
        request: &impl Opening,
        source: &SessionId,
        cursor: &Option<CursorId>,
    ) -> Effect {
        let effect = self.new_session(request);
        self.not_a_subagent(source);
        cursor.iter().for_each(|id| self.fork_cursor(source, id.as_str()));
        effect
    }

    pub(crate) fn cursor(&mut self, session: &SessionId, update: &CursorUpdate) -> Effect {
        let allows_fork = update.capabilities.as_set().is_some_and(|it| it.fork.is_some());
        self.cursor_change(CursorChange {
            session: session.clone(),
            id: update.cursor_id.shared().clone(),
            anchor: update.anchor.as_ref().map(fingerprint),
            forkable: (!update.capabilities.is_keep()).then_some(allows_fork),
        })
    }

    pub(crate) fn archive_filter(&mut self, filter: &Option<SessionArchiveFilter>) -> Effect {
        if let Some(filter) = filter {
            self.gate_unstable(Rule::GateValue, Capability::ArchiveSession);
            if let SessionArchiveFilter::Unknown(_) = filter {
                self.breach(
                    Rule::ArchiveFilter,
                    format_args!("`{}` is no filter", filter.as_str()),
                );
            }
        }
        Effect::None
    }

    /// Checks whether each listed session says that it is archived.
    pub(crate) fn archive_states(&mut self, mut states: impl Iterator<Item = Option<bool>>) {
        if self.has(Capability::ArchiveSession) && states.any(|archived| archived.is_none()) {
            self.breach(Rule::ArchiveState, "a listed session lacks `archived`");
        }
    }

    /// Checks a preview of the options of a new session, or of the stored `session`.
    pub(crate) fn preview_options(
        &mut self,
        session: &Option<SessionId>,
        cwd: &AbsolutePath,
        additional: &[AbsolutePath],
    ) -> Effect {
        session.iter().for_each(|id| self.not_a_subagent(id));
        self.directories(cwd, additional);
        if session.is_some()
            && !self.has(Capability::LoadSession)
            && !self.has(Capability::ResumeSession)
        {
            self.not_in_handshake(Rule::GateValue, "loadSession` or `sessionCapabilities.resume");
        }
        Effect::None
    }

    pub(crate) fn mcp_request(&mut self, server: &McpServerAcpId, id: &McpRequestId) -> Effect {
        self.start_mcp_request(McpRequest {
            server: server.shared().clone(),
            id: id.shared().clone(),
        })
    }

    pub(crate) fn mcp_notification(
        &mut self,
        server: &McpServerAcpId,
        id: &McpRequestId,
    ) -> Effect {
        self.open_mcp_request(&McpRequest {
            server: server.shared().clone(),
            id: id.shared().clone(),
        });
        Effect::None
    }
}

/// The hasher has fixed keys, so every run gives the same number.
fn fingerprint(anchor: &CursorAnchor) -> u64 {
    let place = match anchor {
        CursorAnchor::UserMessage(it)
        | CursorAnchor::AgentMessage(it)
        | CursorAnchor::AgentThought(it)
        | CursorAnchor::SessionMessage(it) => (it.message_id.as_str(), it.position.as_str()),
        CursorAnchor::ToolCall(it) => (it.tool_call_id.as_str(), it.position.as_str()),
        CursorAnchor::Compaction(it) => (it.compaction_id.as_str(), it.position.as_str()),
        CursorAnchor::Unknown(_) => ("", ""),
    };
    let mut hasher = DefaultHasher::new();
    (anchor.tag(), place).hash(&mut hasher);
    hasher.finish()
}
