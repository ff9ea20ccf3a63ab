//! Ending a connection, and the clock that a driver lends it.

use std::time::Duration;

use super::Connection;
use crate::jsonrpc::Diagnostic;
use crate::protocol::{Role, Side};
use crate::{Closed, Loss, Result};
#[cfg(doc)]
use crate::{Event, Limits};

/// Ending.
impl<R: Role> Connection<R> {
    /// Starts ending the connection gently, as on `SIGTERM`. Every turn is cancelled and no new one
    /// starts, while calls and updates go on. Once the turns have ended, the peer's other requests are
    /// withdrawn and [`Event::Closed`] comes.
    ///
    /// A driver gives all that [`Limits::grace`]. With a loop of your own, call
    /// [`close`](Self::close) when you have waited long enough.
    pub fn shutdown(&mut self) {
        self.end.shut_down();
    }

    /// Ends the connection from our side at once. Our calls fail, the peer's open requests are
    /// cancelled and answered, and [`Event::Closed`] comes. What is in [`outbound`](Self::outbound)
    /// can still be written.
    pub fn close(&mut self) {
        let cause = self.stop_reading();
        self.end.shut(cause);
    }

    /// Writing has failed for good. Unsent output is thrown away, sends fail from now on, and the
    /// peer's requests are cancelled. Input is still taken, as it may say what went wrong.
    pub fn send_end(&mut self, cause: Closed) {
        if self.owes_output() {
            self.lose_output(cause.clone());
        }
        self.end.rpc.end_output(cause);
        for id in self.end.rpc.open_requests() {
            self.end.rpc.withdraw(id);
        }
        self.end.retry_live_updates();
        self.advance(usize::MAX);
    }

    /// Why the input has ended, once it has, even if events are still to be taken.
    pub fn closed(&self) -> Option<&Closed> {
        self.end.rpc.input_end().or(self.pending_end.as_ref())
    }

    /// Whether [`Event::Closed`] has been taken, every request answered and all output written.
    pub fn is_finished(&mut self) -> bool {
        self.end.answer_dropped();
        self.end.rpc.is_finished()
    }

    /// How the connection has gone so far: `Ok` unless it has ended for another reason than a
    /// hang-up, or something was [lost](Loss).
    pub fn outcome(&self) -> Result<()> {
        match self.closed() {
            Some(cause) if !cause.is_clean() => Err(cause.clone().into()),
            _ => self.check_nothing_lost(),
        }
    }

    pub(crate) fn check_nothing_lost(&self) -> Result<()> {
        self.end.ending.loss.clone().map_or(Ok(()), |loss| Err(loss.into()))
    }

    /// As [`close`](Self::close), but the requests that are being worked on get the grace period.
    pub(crate) fn close_after_answers(&mut self) {
        let cause = self.stop_reading();
        self.end.start_closing(cause);
        self.take_ending_step();
    }

    /// Whether we have closed it, whoever ended it first.
    pub(crate) fn is_closing(&self) -> bool {
        self.end.ending.is_closing()
    }

    /// Whether the application has to be done with the notification in hand within the grace period.
    /// A client that has not closed the connection takes as long as it likes over the last updates.
    pub(crate) fn hurries_notifications(&self) -> bool {
        self.is_closing() || (R::OWN_SIDE == Side::Agent && self.is_ending())
    }

    /// Why nothing more can be sent, once that is so.
    #[inline]
    pub(crate) fn send_ended(&self) -> Option<&Closed> {
        self.end.rpc.output_end()
    }

    /// Whether the unsent output has something that would be missed.
    pub(crate) fn owes_output(&self) -> bool {
        self.end.rpc.owes_output()
    }

    pub(crate) fn lose_output(&mut self, cause: Closed) {
        self.end.ending.loss.get_or_insert_with(|| Loss::Output(cause.into()));
    }

    /// Notes that a driver has dropped the handler of `method`, and gives what to report.
    pub(crate) fn lose_handler(&mut self, method: String) -> Diagnostic {
        self.end.lose_handler(method)
    }

    /// How long the peer may need to finish, if we have left it in the middle of a turn.
    pub(crate) fn time_owed_to_peer(&self) -> Option<Duration> {
        self.end.ending.left_a_turn.then_some(self.limits().grace)
    }

    #[inline]
    pub(super) fn has_ending_step(&self) -> bool {
        self.end.has_shut_down() || self.end.has_closed()
    }

    /// Returns whether there was one to take.
    #[inline]
    pub(super) fn take_ending_step(&mut self) -> bool {
        let is_due = self.has_ending_step();
        if is_due {
            if self.is_closing() { self.close() } else { self.close_after_answers() }
        }
        is_due
    }

    #[inline]
    fn is_ending(&self) -> bool {
        self.closed().or(self.send_ended()).is_some() || self.end.ending.is_shutting_down()
    }

    /// Drops the input that is not decoded, and gives the cause to end with.
    fn stop_reading(&mut self) -> Closed {
        self.lines.clear();
        self.drop_large_line();
        self.pending_end.take().unwrap_or(Closed::Local)
    }
}

/// Time, which only this crate's drivers tell of.
impl<R: Role> Connection<R> {
    /// Promises to call [`pass_second`](Self::pass_second) for as long as that is wanted.
    pub(crate) fn use_clock(&mut self) {
        self.end.rpc.use_clock();
    }

    #[inline]
    pub(crate) fn wants_clock(&self) -> bool {
        (self.is_ending() && (self.is_serving() || self.send_ended().is_none()))
            || self.end.ending.is_shutting_down()
            || self.end.closes.len() > 0
            || self.end.replays.holds_up_a_sender()
            || self.end.rpc.wants_clock()
    }

    pub(crate) fn pass_second(&mut self) {
        self.end.rpc.pass_second();
        self.end.age_closes();
        self.end.age_replays();
        if self.is_ending() {
            self.end.age_requests();
            self.take_ending_step();
        }
    }
}
