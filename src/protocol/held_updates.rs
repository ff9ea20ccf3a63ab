//! Updates that wait for a response.
//!
//! Neither application should hear of a session before it has its id. So an agent's updates for a
//! session that it is still creating go out after the response, and a client that gets them first
//! hands them on after it. An agent can also ask for an update to follow any response.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use super::check::LONGEST_ID;
use super::end::End;
use super::message::{SESSION_UPDATE, UpdateParams};
use super::{CheckParams, Outgoing, Role};
use crate::jsonrpc::{OVERHEAD, ReplyId, Urgency};
use crate::schema::SessionId;
use crate::wire::Encoded;
use crate::{Breach, Error, Limit, Result, Rule};

type OwnParams = Box<dyn CheckParams + Send>;

enum HeldUpdate<R: Role> {
    Received(R::Notification),
    /// Ours, for this session. It is dropped if the request that it follows fails.
    Ours(SessionId, OwnParams),
    /// Ours, and due however that request ends.
    Live(SessionId, OwnParams),
}

/// Updates with their sizes.
type Waiting<R> = Vec<(HeldUpdate<R>, usize)>;

pub(super) struct HeldUpdates<R: Role> {
    for_session: BTreeMap<SessionId, Waiting<R>>,
    for_reply: BTreeMap<ReplyId, Waiting<R>>,
    count: usize,
    /// Sessions whose updates are free to go. Releasing one can announce another.
    freed: VecDeque<SessionId>,
    /// Why the updates being delivered now cannot be held again.
    flushing: Option<Limit>,
    /// The sessions whose updates were over a limit, and so went ahead of the response. The key
    /// `None` stands for every session, once there are too many to list.
    flushed: BTreeMap<Option<SessionId>, Limit>,
}

impl<R: Role> Default for HeldUpdates<R> {
    fn default() -> Self {
        let (for_session, for_reply, freed, flushed) = Default::default();
        Self { for_session, for_reply, count: 0, freed, flushing: None, flushed }
    }
}

impl<R: Role> HeldUpdates<R> {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// The limit over which some of a new session's updates were delivered before its id was known.
    pub(super) fn flushed_early(&self, session: &SessionId) -> Option<Limit> {
        self.flushed.get(&Some(session.clone())).or(self.flushed.get(&None)).copied()
    }
}

impl<R: Role> End<R> {
    pub(super) fn may_hold(&self, size: usize) -> Result<(), Limit> {
        self.held.flushing.map_or(Ok(()), Err)?;
        if self.held.count >= self.state.config.limits.held_updates {
            return Err(Limit::HeldUpdates);
        }
        self.rpc.may_retain(size).then_some(()).ok_or(Limit::Retained)
    }

    pub(super) fn hold_received(
        &mut self,
        session: &SessionId,
        update: R::Notification,
        size: usize,
    ) {
        self.count_held(size);
        self.held
            .for_session
            .entry(session.clone())
            .or_default()
            .push((HeldUpdate::Received(update), size));
    }

    pub(super) fn hold_until_created(
        &mut self,
        session: &SessionId,
        params: OwnParams,
    ) -> Result<()> {
        let held = (self.size_to_hold(&*params)?, HeldUpdate::Ours(session.clone(), params));
        self.count_held(held.0);
        self.held.for_session.entry(session.clone()).or_default().push((held.1, held.0));
        Ok(())
    }

    /// Sends an update once `reply` has been answered with a result, or now if it has been answered.
    pub(super) fn send_update_after(
        &mut self,
        reply: ReplyId,
        session: &SessionId,
        update: R::SessionUpdate,
    ) -> Result<()> {
        if self.rpc.request(reply).is_none() {
            return self.send_update(session, &update, Urgency::Waits);
        }
        let params = UpdateParams::boxed(session, update);
        let size = self.size_to_hold(&*params)?;
        self.hold_for_reply(reply, HeldUpdate::Ours(session.clone(), params), size);
        Ok(())
    }

    /// Sends an update once `reply` has been answered, in whatever way. One that is not `bounded`
    /// ends or starts a turn, and is held even past the limits.
    pub(super) fn hold_live(
        &mut self,
        reply: ReplyId,
        session: &SessionId,
        update: R::SessionUpdate,
        bounded: bool,
    ) -> Result<()> {
        let params = UpdateParams::boxed(session, update);
        let size = if bounded { self.size_to_hold(&*params)? } else { OVERHEAD };
        self.hold_for_reply(reply, HeldUpdate::Live(session.clone(), params), size);
        Ok(())
    }

    /// Delivers a session's held updates now, so that one which cannot be held does not pass them.
    pub(super) fn flush_early(&mut self, session: &SessionId, limit: Limit) {
        // An id that is too long can name no session, so nobody will ask about it.
        if session.as_str().len() <= LONGEST_ID {
            let (key, most) = (Some(session.clone()), self.state.config.limits.sessions);
            let fits = self.held.flushed.len() < most || self.held.flushed.contains_key(&key);
            self.held.flushed.insert(key.filter(|_| fits), limit);
        }
        if let Some(waiting) = self.held.for_session.remove(session) {
            self.held.flushing = Some(limit);
            self.release(waiting, true);
            self.held.flushing = None;
        }
    }

    /// Releases the updates of a session that has become active, and all the rest once no session
    /// is being created.
    pub(super) fn release_held(&mut self, active: Option<SessionId>) {
        if !self.state.sessions.is_creating() {
            self.held.flushed.clear();
        }
        if self.held.for_session.is_empty() {
            return;
        }
        let nested = !self.held.freed.is_empty();
        self.held.freed.extend(active);
        if nested {
            return;
        }
        while let Some(session) = self.held.freed.front() {
            let waiting = self.held.for_session.remove(session);
            self.release(waiting.unwrap_or_default(), true);
            self.held.freed.pop_front();
        }
        if !self.state.sessions.is_creating() {
            for waiting in mem::take(&mut self.held.for_session).into_values() {
                self.release(waiting, true);
            }
        }
    }

    /// Releases the updates that were to follow the answer to `reply`.
    pub(super) fn release_followers(&mut self, reply: ReplyId, succeeded: bool) {
        if let Some(waiting) = self.held.for_reply.remove(&reply) {
            self.release(waiting, succeeded);
        }
    }

    /// Finds out now what would otherwise fail when nobody is there to be told.
    fn size_to_hold(&self, params: &dyn CheckParams) -> Result<usize> {
        let unfit = |fault| Error::Refused(Breach::new(Rule::Shape, SESSION_UPDATE, fault));
        let length = Encoded::new(params).map_err(unfit)?.len();
        if length > self.state.config.limits.message {
            return Err(Limit::Message.into());
        }
        self.may_hold(length + OVERHEAD)?;
        Ok(length + OVERHEAD)
    }

    fn hold_for_reply(&mut self, reply: ReplyId, update: HeldUpdate<R>, size: usize) {
        self.count_held(size);
        self.held.for_reply.entry(reply).or_default().push((update, size));
    }

    fn count_held(&mut self, size: usize) {
        self.held.count += 1;
        self.rpc.retain(size);
    }

    fn release(&mut self, waiting: Waiting<R>, succeeded: bool) {
        for (update, size) in waiting {
            self.held.count -= 1;
            self.rpc.release(size);
            match update {
                HeldUpdate::Received(update) => self.receive_held_update(update, size),
                HeldUpdate::Ours(..) if !succeeded => {}
                HeldUpdate::Ours(session, params) | HeldUpdate::Live(session, params) => {
                    let update = Outgoing::own(SESSION_UPDATE, &session, &*params);
                    let sent = self.send_notification(update.urgency(Urgency::Now));
                    self.report_unsent(sent);
                }
            }
        }
    }
}
