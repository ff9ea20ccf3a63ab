//! How a connection ends: work is cancelled first, and cut short only after the grace period.
//!
//! | Step | Starts with | Lasts until |
//! | --- | --- | --- |
//! | shutting down | `shutdown` | no turn is left. Input is still read, so a turn's calls get their answers |
//! | closing | a driver's `close`, or the end of that step | the peer's requests have their answers |
//! | input has ended | the peer, or a failure | the same. Turns are cancelled at once, and other requests after a second |
//!
//! Whatever is cut short, and output that is never written, is kept as the connection's [`Loss`].

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::end::End;
use super::{Check, CheckParams, Effect, Method, Outgoing, Role, Side};
use crate::jsonrpc::{Diagnostic, ReplyId};
use crate::schema::SessionId;
use crate::wire::RpcError;
use crate::{Closed, Loss};

#[derive(Debug, Default)]
pub(super) struct Ending {
    step: Step,
    /// How much of the grace period has passed.
    seconds: u32,
    /// How many requests had been delivered a second ago.
    delivered: Option<u64>,
    /// The first thing that was lost.
    pub(super) loss: Option<Loss>,
    /// We closed while the peer was working on a turn of ours.
    pub(super) left_a_turn: bool,
}

/// How far an end that we started has come.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Step {
    #[default]
    Open,
    ShuttingDown,
    Closing,
}

impl Ending {
    #[inline]
    pub(super) fn is_shutting_down(&self) -> bool {
        self.step == Step::ShuttingDown
    }

    #[inline]
    pub(super) fn is_closing(&self) -> bool {
        self.step == Step::Closing
    }
}

impl<R: Role> End<R> {
    /// Cancels every turn, and lets no new one start.
    pub(super) fn shut_down(&mut self) {
        if self.ending.step != Step::Open {
            return;
        }
        self.ending.step = Step::ShuttingDown;
        for session in self.busy_sessions() {
            if R::OWN_SIDE == Side::Agent {
                self.state.cancel_activity(&session);
                self.react(&Effect::Cancel(session));
            } else {
                let (method, params) =
                    (self.state.method_name(Some(Method::Cancel)), Cancel(&session));
                // It fails only if the output has ended, and then the turn is about to.
                drop(self.send_notification(Outgoing::own(method, &session, &params)));
            }
        }
    }

    /// Whether a shutdown has nothing more to wait for.
    #[inline]
    pub(super) fn has_shut_down(&self) -> bool {
        self.ending.is_shutting_down()
            && (self.is_past_grace()
                || (self.state.turns.len() == 0 && self.busy_sessions().is_empty()))
    }

    /// Ends the input, and cancels the peer's requests. Those that are being worked on stay open.
    pub(super) fn start_closing(&mut self, cause: Closed) {
        self.stop_taking_input(cause);
        for id in self.rpc.open_requests() {
            if self.rpc.is_delivered(id) && !self.only_waits(id) {
                self.rpc.withdraw(id);
            } else {
                self.dismiss(id);
            }
        }
    }

    fn stop_taking_input(&mut self, cause: Closed) {
        self.ending.left_a_turn |= R::OWN_SIDE == Side::Client
            && self.ending.step == Step::Open
            && self.rpc.input_end().is_none()
            && !self.busy_sessions().is_empty();
        self.ending.step = Step::Closing;
        self.end_input(cause);
    }

    /// Whether closing has nothing more to wait for, and the output can end.
    #[inline]
    pub(super) fn has_closed(&self) -> bool {
        self.ending.is_closing()
            && self.rpc.usage().requests == 0
            && self.rpc.output_end().is_none()
    }

    /// Ends the input and answers every open request, after which nothing more is sent.
    pub(super) fn shut(&mut self, cause: Closed) {
        self.stop_taking_input(cause.clone());
        for id in self.rpc.open_requests() {
            self.dismiss(id);
        }
        self.rpc.flush_refusals();
        self.rpc.end_output(self.rpc.input_end().cloned().unwrap_or(cause));
    }

    /// No more input is taken. What was read is still delivered.
    pub(super) fn end_input(&mut self, cause: Closed) {
        if self.rpc.end_input(cause.clone()) {
            self.cancel_all_prompts();
            self.withdraw_all_questions();
            self.retry_live_updates();
            self.state.session_ends.end_all();
            self.fail_open_calls(&cause.into());
        }
    }

    /// A second has passed on a connection that is ending.
    pub(super) fn age_requests(&mut self) {
        // A request that was read before the end, and is delivered after it, gets its full time.
        let delivered = self.rpc.delivered();
        let has_new_work =
            self.ending.delivered.replace(delivered).is_some_and(|it| it < delivered);
        self.ending.seconds = match has_new_work && !self.ending.is_shutting_down() {
            true => 0,
            false => self.ending.seconds.saturating_add(1),
        };
        for id in self.rpc.open_requests() {
            let has_no_input = self.rpc.input_end().is_some();
            if !self.rpc.is_delivered(id) {
                continue;
            } else if self.is_past_grace() || (has_no_input && self.only_waits(id)) {
                self.cut_short(id);
            } else if has_no_input && self.ending.seconds > 0 {
                // A peer that has only ended its output wants its answers, so this is not done at once.
                self.rpc.withdraw(id);
            }
        }
        // End the output too, or a task that never stops sending would keep the connection open.
        if self.is_past_grace()
            && self.rpc.usage().requests == 0
            && self.rpc.output_end().is_none()
            && let Some(cause) = self.rpc.input_end().cloned()
        {
            self.rpc.flush_refusals();
            self.rpc.end_output(cause);
        }
    }

    /// Answers a request that has had its time, and has the application stop working on it.
    pub(super) fn cut_short(&mut self, id: ReplyId) {
        if let Some(method) = self.rpc.method_of(id).filter(|_| self.rpc.is_delivered(id)) {
            if !self.only_waits(id) {
                let diagnostic = self.lose_handler(method);
                self.rpc.report(diagnostic);
            }
            self.rpc.withdraw_again(id);
        }
        self.dismiss(id);
    }

    /// Notes that the handler of `method` has outlasted the grace period.
    pub(super) fn lose_handler(&mut self, method: String) -> Diagnostic {
        self.ending.loss.get_or_insert_with(|| Loss::Handler { method: method.clone() });
        let error = RpcError::internal("it was still running when the grace period ended");
        Diagnostic::HandlerFailed { method, error }
    }

    /// Whether the peer's request is open and has no work that could be lost: it waits for the user,
    /// or for a command to exit.
    pub(super) fn only_waits(&self, id: ReplyId) -> bool {
        let method = self.rpc.request(id).and_then(|request| request.state.method);
        method == Some(Method::WaitForTerminalExit) || self.is_question(id)
    }

    fn is_past_grace(&self) -> bool {
        self.ending.seconds >= self.state.config.limits.grace_seconds()
    }

    /// The sessions that have a turn or, for a client, work that the agent has reported.
    fn busy_sessions(&self) -> Vec<SessionId> {
        let mut sessions = self.state.turns.sessions();
        sessions.retain(|id| self.state.turns.is_busy(id));
        if R::OWN_SIDE == Side::Client {
            let reported = self.state.activities.busy_sessions().filter(|id| {
                !self.state.turns.is_busy(id) && self.state.sessions.root_above(id).is_none()
            });
            sessions.extend(reported.cloned());
        }
        sessions
    }
}

/// The params of `session/cancel`, which are the same in every version.
struct Cancel<'a>(&'a SessionId);

impl Serialize for Cancel<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("sessionId", self.0)?;
        map.end()
    }
}

impl CheckParams for Cancel<'_> {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.cancel(self.0)
    }
}
