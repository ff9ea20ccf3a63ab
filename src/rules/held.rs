//! Updates that wait for a response.
//!
//! Neither application should hear of a session before it has its id. So an agent's updates for a
//! session that it is still creating go out after the response, and a client that gets them first
//! hands them on after it.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use super::seat::MethodOf;
use super::{Check, Method, Seat, Version};
use crate::rpc::{Body, Core, Diagnostic, OVERHEAD, Outgoing, ReplyId};
use crate::schema::SessionId;
use crate::{Breach, Error, Limit, Result, Rule};

pub(super) enum Update<S: Seat> {
    Received(S::Notification),
    Ours(Box<dyn Body + Send>),
    /// Ours, and due however the request that it waits for ends.
    #[cfg(feature = "v2")]
    Live(Box<dyn Body + Send>),
}

/// Updates with their sizes.
type Waiting<S> = Vec<(Update<S>, usize)>;

pub(super) struct Held<S: Seat> {
    for_session: BTreeMap<SessionId, Waiting<S>>,
    for_reply: BTreeMap<ReplyId, Waiting<S>>,
    count: usize,
    /// Sessions whose updates are free to go. Releasing one can announce another.
    freed: VecDeque<SessionId>,
    /// Why the updates being delivered now cannot be held again.
    spilling: Option<Limit>,
}

impl<S: Seat> Held<S> {
    pub(super) fn new() -> Self {
        let (for_session, for_reply) = Default::default();
        Self { for_session, for_reply, count: 0, freed: VecDeque::new(), spilling: None }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }
}

impl<S: Seat> Core<S> {
    pub(super) fn may_hold(&self, size: usize) -> Result<(), Limit> {
        self.rules.held.spilling.map_or(Ok(()), Err)?;
        if self.rules.held.count >= self.rpc.limits.held_updates {
            return Err(Limit::HeldUpdates);
        }
        self.rpc.may_retain(size).then_some(()).ok_or(Limit::Retained)
    }

    /// Finds out now what would otherwise fail when nobody is there to be told.
    pub(super) fn size_to_hold(&self, params: &dyn Body) -> Result<usize> {
        let mut encoded = Vec::new();
        let name = MethodOf::<S>::UPDATE.info().name;
        params
            .write(&mut encoded)
            .map_err(|fault| Error::Refused(Breach::new(Rule::Shape, name, fault)))?;
        if encoded.len() > self.rpc.limits.message {
            return Err(Limit::Message.into());
        }
        let size = encoded.len() + OVERHEAD;
        self.may_hold(size)?;
        Ok(size)
    }

    pub(super) fn hold_for_session(&mut self, session: &SessionId, update: Update<S>, size: usize) {
        self.count_held(size);
        self.rules.held.for_session.entry(session.clone()).or_default().push((update, size));
    }

    /// Delivers a session's held updates, so that one which cannot be held does not pass them.
    pub(super) fn spill(&mut self, session: &SessionId, limit: Limit) {
        if let Some(waiting) = self.rules.held.for_session.remove(session) {
            self.rules.held.spilling = Some(limit);
            self.release(waiting, true);
            self.rules.held.spilling = None;
        }
    }

    /// Sends an update once `reply` has been answered with a result.
    pub(crate) fn send_update_after(
        &mut self,
        reply: ReplyId,
        session: &SessionId,
        update: <S::Version as Version>::Update,
    ) -> Result<()> {
        if self.rpc.served.get(reply).is_none() {
            return self.send_update(session, &update);
        }
        let params = S::Version::update_params(session.clone(), update);
        let size = self.size_to_hold(&*params)?;
        self.count_held(size);
        self.rules.held.for_reply.entry(reply).or_default().push((Update::Ours(params), size));
        Ok(())
    }

    /// Sends an update once `reply` has been answered, in whatever way.
    #[cfg(feature = "v2")]
    pub(crate) fn hold_live(
        &mut self,
        reply: ReplyId,
        params: Box<dyn Body + Send>,
        bounded: bool,
    ) -> Result<()> {
        let size = if bounded { self.size_to_hold(&*params)? } else { OVERHEAD };
        self.count_held(size);
        self.rules.held.for_reply.entry(reply).or_default().push((Update::Live(params), size));
        Ok(())
    }

    fn count_held(&mut self, size: usize) {
        self.rules.held.count += 1;
        self.rpc.held_bytes += size;
    }

    /// Makes a session active that the rules did not see being made.
    pub(crate) fn adopt(&mut self, session: &SessionId) -> Result<()> {
        let ledger = &mut self.rules.book.ledger;
        if !ledger.sessions.has(session) {
            let mut check = Check::new("", true);
            ledger.check_room(&mut check);
            check.limit.map_or(Ok(()), Err)?;
            ledger.sessions.adopt(session);
            self.release_held(Some(session.clone()));
        }
        Ok(())
    }

    pub(crate) fn forget(&mut self, session: &SessionId) {
        self.rules.book.ledger.forget(session);
        S::swept(self);
    }

    /// Releases the updates of a session that has become active, and all the rest once no session
    /// is being created.
    pub(super) fn release_held(&mut self, active: Option<SessionId>) {
        if self.rules.held.for_session.is_empty() {
            return;
        }
        let nested = !self.rules.held.freed.is_empty();
        self.rules.held.freed.extend(active);
        if nested {
            return;
        }
        while let Some(session) = self.rules.held.freed.front() {
            let waiting = self.rules.held.for_session.remove(session);
            self.release(waiting.unwrap_or_default(), true);
            self.rules.held.freed.pop_front();
        }
        if self.rules.book.ledger.sessions.creating == 0 {
            for waiting in mem::take(&mut self.rules.held.for_session).into_values() {
                self.release(waiting, true);
            }
        }
    }

    pub(crate) fn release_followers(&mut self, reply: ReplyId, succeeded: bool) {
        if let Some(waiting) = self.rules.held.for_reply.remove(&reply) {
            self.release(waiting, succeeded);
        }
    }

    fn release(&mut self, waiting: Waiting<S>, pass_on: bool) {
        let method = MethodOf::<S>::UPDATE;
        let name = method.info().name;
        for (update, size) in waiting {
            self.rules.held.count -= 1;
            self.rpc.held_bytes -= size;
            match update {
                #[cfg(feature = "v2")]
                Update::Live(params) => self.send_unasked(&*params),
                _ if !pass_on => {}
                Update::Received(notification) => {
                    self.deliver_notification(
                        Some(method),
                        notification,
                        size,
                        Check::new(name, false),
                    );
                }
                Update::Ours(params) => self.send_unasked(&*params),
            }
        }
    }

    /// Sends an update that cannot wait, and whose failure only a diagnostic can tell of.
    pub(crate) fn send_unasked(&mut self, params: &dyn Body) {
        let name = MethodOf::<S>::UPDATE.info().name;
        match self.send_notification(Outgoing::urgent(name, params)) {
            Ok(()) | Err(Error::Closed(_)) => {}
            Err(error) => self.rpc.report_own(Diagnostic::unsent(name, error)),
        }
    }
}
