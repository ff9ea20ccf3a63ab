//! From the inbox to the application, and the end of the connection.

use super::inbox::Lane;
use super::{Answer, Core, Diagnostic, Event, OVERHEAD, ReplyId, RpcError, Rules, Stage, Work};
use crate::{Closed, Limit, Result};

/// Which events a driver can take at the moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Take {
    All,
    /// The next in order, unless it has to wait for a notification to be handled.
    NextRequest,
}

impl<R: Rules> Core<R> {
    /// Answers a request, unless the connection has done so already.
    pub(crate) fn answer(&mut self, id: ReplyId, answer: Answer<'_>) -> Result<()> {
        match self.rpc.served.take(id) {
            Some(served) => R::answer(self, served, answer),
            None => Ok(()),
        }
    }

    /// Answers on the application's behalf. That fails only when the output has ended, which the
    /// application learns from `Event::Closed`.
    pub(crate) fn answer_unasked(&mut self, id: ReplyId, answer: Answer<'_>) {
        drop(self.answer(id, answer));
    }

    /// Cancels a request and answers it at once.
    pub(crate) fn dismiss(&mut self, id: ReplyId) {
        if self.rpc.served.get(id).is_some_and(|served| served.stage == Stage::Delivered) {
            self.rpc.withdraw(id);
        }
        if let Some(served) = self.rpc.served.get(id) {
            served.status.cancel();
        }
        self.answer_unasked(id, Answer::Dropped);
    }

    #[inline]
    pub(super) fn collect_dropped(&mut self) {
        if self.rpc.mailbox.has_mail() {
            for id in self.rpc.mailbox.take() {
                self.answer_unasked(id, Answer::Dropped);
            }
        }
    }

    /// The lane that `take` can be served from now.
    #[inline]
    pub(super) fn open_lane(&self, take: Take) -> Option<Lane> {
        let inbox = &self.rpc.inbox;
        let lane = inbox.next_lane()?;
        let open = match lane {
            Lane::Work => !self.rpc.output.is_blocked() || self.is_jammed(),
            Lane::Events if take == Take::All => true,
            Lane::Events => !matches!(
                inbox.peek_event(),
                Some(Event::Notification(_) | Event::Response(..) | Event::Closed(_))
            ),
        };
        open.then_some(lane)
    }

    /// Output is blocked, a request is held back for that reason, and what lies behind it has used
    /// up every budget. A peer in the same state would wait for us as we wait for it, and then
    /// each has a call open, so such an end refuses requests to get past them. That too is bounded.
    fn is_jammed(&self) -> bool {
        let rpc = &self.rpc;
        rpc.calls.len() > 0
            && rpc.forced <= rpc.flood_size()
            && rpc.inbox.work_len() <= rpc.flood_size()
            && !rpc.has_room()
    }

    /// Takes one piece of work, which may or may not make an event.
    pub(super) fn do_work(&mut self) -> Option<Box<Event<R>>> {
        let jammed = self.rpc.output.is_blocked();
        match self.rpc.inbox.pop_work()? {
            Work::Deliver(id, request) => {
                let full = self.rpc.is_full();
                let served = self.rpc.served.set_stage(id, Stage::Delivered)?;
                let limit = match (jammed, full) {
                    (false, false) => return Some(request),
                    (true, _) => Limit::Retained,
                    (false, true) => Limit::Requests,
                };
                self.rpc.forced +=
                    usize::from(jammed) * (1 + served.status.request_id().len() / OVERHEAD);
                self.answer_unasked(id, Answer::Error(RpcError::internal(limit)));
                Some(Event::Diagnostic(Diagnostic::Limit(limit)).into())
            }
            Work::Refuse(id, error) => {
                self.rpc.forced += usize::from(jammed) * (1 + id.len() / OVERHEAD);
                self.rpc.output.error(&id, &error);
                None
            }
            Work::Dismiss(id, _request) => {
                self.rpc.forced += usize::from(jammed);
                let served = self.rpc.served.get(id)?;
                let news = served.status.cancel() && served.stage == Stage::Delivered;
                self.answer_unasked(id, Answer::Dropped);
                news.then(|| Event::Withdrawn(id).into())
            }
        }
    }

    /// No more input is taken. What was read is still delivered.
    pub(super) fn end_input(&mut self, cause: Closed) {
        if self.rpc.ended.is_none() {
            self.rpc.ended = Some(cause.clone());
            R::on_end(self);
            while let Some(call) = self.rpc.calls.take_oldest() {
                R::on_response(self, call, Err(cause.clone().into()), OVERHEAD);
            }
        }
    }

    /// Ends the input and answers every open request, after which nothing more is sent.
    pub(super) fn shut(&mut self, cause: Closed) {
        self.end_input(cause.clone());
        for id in self.rpc.served.ids() {
            self.dismiss(id);
        }
        while let Some(work) = self.rpc.inbox.pop_work() {
            if let Work::Refuse(id, error) = work {
                self.rpc.output.error(&id, &error);
            }
        }
        self.rpc.output.ended.get_or_insert(self.rpc.ended.clone().unwrap_or(cause));
    }
}
