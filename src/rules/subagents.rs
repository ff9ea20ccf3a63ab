//! Child sessions, which an update announces and only their root's close removes.

use super::sessions::{Session, Sessions};
use super::{Check, Child, Effect, Ledger};
use crate::Rule;
use crate::schema::{AbsolutePath, SessionId};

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
    pub(super) fn root_of<'a>(&'a self, session: &'a Session) -> &'a Session {
        session.lineage.as_ref().and_then(|child| self.active.get(&child.root)).unwrap_or(session)
    }

    fn lineage(&self, id: &SessionId) -> Option<&Lineage> {
        self.active.get(id)?.lineage.as_ref()
    }

    /// The session and its descendants, ancestors first.
    pub(crate) fn tree(&self, id: &SessionId) -> Vec<SessionId> {
        let (mut tree, mut next) = (vec![id.clone()], 0);
        while let Some(parent) = tree.get(next) {
            let children =
                self.active.get(parent).into_iter().flat_map(|session| &session.children);
            tree.extend(children.cloned());
            next += 1;
        }
        tree
    }

    pub(super) fn announce(&mut self, child: &Child) {
        let Some(parent) = self.active.get(&child.parent) else { return };
        // What a load replays is history, and grants nothing.
        let live = self.root_of(parent).loading == 0;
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
        if let Some(cancellable) = child.cancellable {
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

impl Ledger {
    pub(crate) fn check_child(&self, child: Child, check: &mut Check<'_>) -> Effect {
        let cwd = child.cwd.as_set().map_or("", AbsolutePath::as_str);
        if !(check.keeps("a subagent's id", child.id.as_str()) && check.keeps("its directory", cwd))
        {
            return Effect::None;
        } else if !self.sessions.has(&child.id) {
            self.check_room(check);
        } else if self.sessions.lineage(&child.id).is_none_or(|known| known.parent != child.parent)
        {
            let detail = format!("`{}` is not a child of `{}`", child.id, child.parent);
            check.breach(Rule::ChildTree, detail);
            return Effect::None;
        }
        Effect::Child(child)
    }

    /// Checks a session that a tool call or a message between sessions refers to.
    pub(crate) fn check_reference(&self, id: &SessionId, check: &mut Check<'_>) {
        if !self.sessions.has(id) {
            check.breach(Rule::ChildAnnounce, format_args!("session `{id}` was not announced"));
        }
    }

    /// Checks the two ends of a message in `session`'s transcript, as far as they are given.
    pub(crate) fn check_message(
        &self,
        session: &SessionId,
        ends: [Option<&SessionId>; 2],
        check: &mut Check<'_>,
    ) {
        ends.iter().flatten().for_each(|end| self.check_reference(end, check));
        if let [Some(sender), Some(recipient)] = ends
            && (sender == session) == (recipient == session)
        {
            check.breach(Rule::ChildMessages, "exactly one of its two ends has to be the session");
        }
    }

    pub(crate) fn check_not_child(&self, id: &SessionId, check: &mut Check<'_>) {
        if self.sessions.lineage(id).is_some() {
            check.breach(Rule::ChildRestricted, format_args!("session `{id}` is a subagent's"));
        }
    }

    pub(crate) fn check_cancel(&self, id: &SessionId, check: &mut Check<'_>) -> Effect {
        if self.sessions.lineage(id).is_some_and(|child| !child.cancellable) {
            check.breach(Rule::ChildRestricted, format_args!("subagent `{id}` takes no cancel"));
        }
        Effect::Cancel(id.clone())
    }
}
