//! Where each session works, as its client said.

use std::any::Any;
use std::sync::Arc;

use super::Check;
use super::sessions::Sessions;
use crate::Rule;
use crate::schema::{AbsolutePath, SessionId};

/// What one session's directories may take.
const MOST_BYTES: usize = 64 << 10;

/// Whatever an adapter keeps for a session, to be dropped with it.
pub(crate) type Tenant = Option<Box<dyn Any + Send>>;

/// Where a session may work.
#[derive(Debug, Clone, Default)]
pub(crate) struct Directories {
    /// Its working directory, and then its additional ones.
    paths: Arc<[AbsolutePath]>,
    /// The MCP servers of the client's own that it is offered.
    #[cfg(feature = "unstable")]
    pub(super) servers: Arc<[crate::schema::McpServerAcpId]>,
}

impl Directories {
    pub(crate) fn new(cwd: &AbsolutePath, additional: &[AbsolutePath]) -> Self {
        Self {
            paths: [cwd].into_iter().chain(additional).cloned().collect(),
            #[cfg(feature = "unstable")]
            servers: Arc::default(),
        }
    }

    pub(super) fn check_size(&self, check: &mut Check<'_>) {
        let size: usize =
            self.paths.iter().map(|path| path.as_str().len() + size_of_val(path)).sum();
        if size > MOST_BYTES {
            check.breach(Rule::Shape, "the session's directories come to over 64 KiB");
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }
}

impl Sessions {
    pub(super) fn locate(&mut self, id: &SessionId, directories: &Directories) {
        self.change(id, |session| session.directories = directories.clone());
    }

    /// A subagent has those of the session at the top. What it reports is the agent's word, and an
    /// agent must not be able to grant itself more.
    pub(crate) fn roots(&self, id: &SessionId) -> &[AbsolutePath] {
        self.active.get(id).map_or(&[], |session| &self.root_of(session).directories.paths)
    }

    pub(crate) fn cwd<'a>(&'a self, mut id: &'a SessionId) -> Option<&'a AbsolutePath> {
        // Forgetting a parent forgets its children, so the way up has no gap and no cycle.
        loop {
            let session = self.active.get(id)?;
            match &session.lineage {
                None => return session.directories.paths.first(),
                Some(child) if child.cwd.is_some() => return child.cwd.as_ref(),
                Some(child) => id = &child.parent,
            }
        }
    }

    /// The slot for what has to end with the session. It is emptied when the connection ends.
    #[cfg(feature = "host")]
    pub(crate) fn tenant(&mut self, id: &SessionId) -> Option<&mut Tenant> {
        Some(&mut self.active.get_mut(id)?.tenant)
    }

    pub(super) fn evict_tenants(&mut self) {
        self.active.values_mut().for_each(|session| session.tenant = None);
    }
}
