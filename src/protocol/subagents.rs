//! Child sessions, which an update announces and only their root's close removes.

use super::sessions::{ActiveSession, Sessions};
use super::{Check, Effect};
use crate::Rule;
use crate::schema::{AbsolutePath, Patch, SessionId, SubagentSessionCapabilities};

/// What an update says about a subagent.
#[derive(Debug, Clone)]
pub(crate) struct Announcement {
    pub(crate) parent: SessionId,
    pub(crate) id: SessionId,
    pub(crate) capabilities: Patch<SubagentSessionCapabilities>,
    pub(crate) cwd: Patch<AbsolutePath>,
    /// It reports having stopped because it was cancelled.
    pub(crate) cancelled: bool,
}

#[derive(Debug)]
pub(super) struct Lineage {
    pub(super) parent: SessionId,
    /// The ordinary session at the top, kept so that no walk grows with the depth.
    root: SessionId,
    cancellable: bool,
    /// Its working directory, unless that is its parent's.
    pub(super) cwd: Option<AbsolutePath>,
}

impl Sessions {
    pub(super) fn root_of<'a>(&'a self, session: &'a ActiveSession) -> &'a ActiveSession {
        session.lineage.as_ref().and_then(|child| self.active.get(&child.root)).unwrap_or(session)
    }

    /// The session at the top of a subagent's tree. Any other has none above it.
    pub(super) fn root_above(&self, id: &SessionId) -> Option<&SessionId> {
        self.lineage(id).map(|child| &child.root)
    }

    fn lineage(&self, id: &SessionId) -> Option<&Lineage> {
        self.active.get(id)?.lineage.as_ref()
    }

    /// The session and its descendants, ancestors first.
    pub(super) fn tree(&self, id: &SessionId) -> Vec<SessionId> {
        let (mut tree, mut next) = (vec![id.clone()], 0);
        while let Some(parent) = tree.get(next) {
            let children =
                self.active.get(parent).into_iter().flat_map(|session| &session.children);
            tree.extend(children.cloned());
            next += 1;
        }
        tree
    }

    pub(super) fn announce(&mut self, child: &Announcement) {
        let Some(parent) = self.active.get(&child.parent) else { return };
        // What a load replays is history, and grants nothing.
        let live = self.root_of(parent).open_replays() == 0;
        if !self.has(&child.id) {
            let root = parent.lineage.as_ref().map_or(&child.parent, |it| &it.root).clone();
            let lineage =
                Lineage { parent: child.parent.clone(), root, cancellable: false, cwd: None };
            self.active.entry(child.id.clone()).or_default().lineage = Some(lineage);
            self.change(&child.parent, |parent| _ = parent.children.insert(child.id.clone()));
        }
        self.change(&child.id, |session| {
            session.lineage.iter_mut().for_each(|known| child.cwd.clone().apply(&mut known.cwd));
        });
        if !child.capabilities.is_keep() {
            let cancellable = child.capabilities.as_set().is_some_and(|it| it.cancel.is_some());
            self.set_cancellable(&child.id, cancellable && live);
        }
    }

    pub(super) fn leave_parent(&mut self, id: &SessionId) {
        if let Some(parent) = self.lineage(id).map(|child| child.parent.clone()) {
            self.change(&parent, |parent| _ = parent.children.remove(id));
        }
    }

    pub(super) fn forget_capabilities_below(&mut self, id: &SessionId) {
        for child in self.tree(id) {
            self.set_cancellable(&child, false);
        }
    }

    fn set_cancellable(&mut self, id: &SessionId, cancellable: bool) {
        self.change(id, |session| {
            session.lineage.iter_mut().for_each(|child| child.cancellable = cancellable);
        });
    }
}

impl Check<'_> {
    pub(crate) fn subagent(&mut self, child: Announcement) -> Effect {
        let sessions = &self.state.sessions;
        let cwd = child.cwd.as_set().map_or("", AbsolutePath::as_str);
        if !(self.keeps("a subagent's id", child.id.as_str()) && self.keeps("its directory", cwd)) {
            return Effect::None;
        } else if !sessions.has(&child.id) {
            self.room_for_session();
        } else if sessions.lineage(&child.id).is_none_or(|known| known.parent != child.parent) {
            let detail = format!("`{}` is not a child of `{}`", child.id, child.parent);
            self.breach(Rule::ChildTree, detail);
            return Effect::None;
        }
        Effect::Subagent(child.into())
    }

    /// Checks a session that a tool call or a message between sessions refers to.
    pub(crate) fn session_reference(&mut self, id: &SessionId) {
        if !self.state.sessions.has(id) {
            self.breach(Rule::ChildAnnounce, format_args!("session `{id}` was not announced"));
        }
    }

    /// Checks the two ends of a message in `session`'s transcript, as far as they are given.
    pub(crate) fn session_message(
        &mut self,
        session: &SessionId,
        sender: &Patch<SessionId>,
        recipient: &Patch<SessionId>,
    ) {
        let ends = [sender.as_set(), recipient.as_set()];
        ends.iter().flatten().for_each(|end| self.session_reference(end));
        if let [Some(sender), Some(recipient)] = ends
            && (sender == session) == (recipient == session)
        {
            self.breach(Rule::ChildMessages, "exactly one of its two ends has to be the session");
        }
    }

    pub(super) fn not_a_subagent(&mut self, id: &SessionId) {
        if self.state.sessions.lineage(id).is_some() {
            self.breach(Rule::ChildRestricted, format_args!("session `{id}` is a subagent's"));
        }
    }

    pub(crate) fn cancel(&mut self, id: &SessionId) -> Effect {
        if self.state.sessions.lineage(id).is_some_and(|child| !child.cancellable) {
            self.breach(Rule::ChildRestricted, format_args!("subagent `{id}` takes no cancel"));
        }
        Effect::Cancel(id.clone())
    }
}
