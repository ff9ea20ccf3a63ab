//! Where each session works, as its client said, and the paths in requests.

use std::sync::Arc;

use super::sessions::Sessions;
use super::{Capability, Check, Effect};
use crate::Rule;
use crate::schema::{AbsolutePath, SessionId};

/// What one session's directories may take.
const MOST_BYTES: usize = 64 << 10;

/// A session's working directory, and then its additional ones.
#[derive(Debug, Clone, Default)]
pub(super) struct Directories(Arc<[AbsolutePath]>);

impl Directories {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Sessions {
    /// A subagent has those of the session at the top. What it reports is the agent's word, and an
    /// agent must not be able to grant itself more.
    pub(super) fn roots(&self, id: &SessionId) -> &[AbsolutePath] {
        self.active.get(id).map_or(&[], |session| &self.root_of(session).directories.0)
    }

    pub(super) fn cwd<'a>(&'a self, mut id: &'a SessionId) -> Option<&'a AbsolutePath> {
        // Forgetting a parent forgets its children, so the way up has no gap and no cycle.
        loop {
            let session = self.active.get(id)?;
            match &session.lineage {
                None => return session.directories.0.first(),
                Some(child) if child.cwd.is_some() => return child.cwd.as_ref(),
                Some(child) => id = &child.parent,
            }
        }
    }
}

impl Check<'_> {
    /// Checks the directories that a request gives a session.
    pub(super) fn directories(
        &mut self,
        cwd: &AbsolutePath,
        additional: &[AbsolutePath],
    ) -> Directories {
        if !additional.is_empty() {
            self.gate(Rule::GateValue, Capability::AdditionalDirectories);
        }
        let paths = || [cwd].into_iter().chain(additional);
        self.absolute(paths());
        if paths().map(|path| path.as_str().len() + size_of_val(path)).sum::<usize>() > MOST_BYTES {
            self.breach(Rule::Shape, "the session's directories come to over 64 KiB");
        }
        Directories(paths().cloned().collect())
    }

    pub(crate) fn absolute<'p>(&mut self, paths: impl IntoIterator<Item = &'p AbsolutePath>) {
        if !paths.into_iter().all(AbsolutePath::is_absolute) {
            self.breach(Rule::PathAbsolute, "a path is not absolute");
        }
    }

    pub(crate) fn read_file(
        &mut self,
        session: &SessionId,
        path: &AbsolutePath,
        line: &Option<u32>,
    ) -> Effect {
        if *line == Some(0) {
            self.breach(Rule::PathLines, "lines are counted from 1");
        }
        self.file(session, path)
    }

    pub(crate) fn file(&mut self, session: &SessionId, path: &AbsolutePath) -> Effect {
        self.session_for_agent(session);
        self.absolute([path]);
        Effect::None
    }
}
