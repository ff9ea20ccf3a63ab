//! The invariants of delivery: once, in order, and only what is allowed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::actor::NOTE;
use super::oracle::{Oracle, tag};

#[derive(Default)]
pub(crate) struct Order {
    /// How many lines have been read, which is the place of the last.
    place: usize,
    /// Requests and notifications that have been read and not delivered, and results, by tag.
    waiting: BTreeMap<u64, Waiting>,
    results: BTreeMap<u64, usize>,
    /// The place of the last delivery, of all and of each lane.
    reached: usize,
    lanes: BTreeMap<String, usize>,
    /// The notification handler that is running, with a place that it holds results back from.
    handling: Option<usize>,
    /// The application has handlers, so its callers resume when they are next scheduled.
    pub(super) dispatched: bool,
    /// Its notification handlers await the peer, which lets requests and their calls pass them.
    pub(super) impatient: bool,
    /// The tag of the last update sent for each session.
    updated: BTreeMap<String, u64>,
    last_may_be_late: bool,
    /// The idempotency keys that have been read, each with its lane.
    keys: BTreeSet<String>,
}

struct Waiting {
    place: usize,
    /// Messages in one lane never pass each other.
    lane: String,
    /// A turn may be queued, a close and what follows it may wait for turns, and an update may be held
    /// until its session is known.
    may_be_late: bool,
    /// No rule or limit could keep it from the application.
    is_due: bool,
    forbidden: Option<&'static str>,
}

impl Oracle {
    pub(super) fn arrived(
        &mut self,
        method: &str,
        params: &Value,
        forbidden: Option<&'static str>,
    ) {
        self.order.place += 1;
        let Some(tag) = tag(params) else { return };
        let is_chunk = params["update"]["sessionUpdate"] == "agent_message_chunk";
        let mut lane = format!("{method} {}", params["sessionId"]);
        // A prompt with a known key inserts nothing, so it does not queue behind those that do.
        if let Some(key) = params["idempotencyKey"].as_str()
            && !self.order.keys.insert(format!("{lane} {key}"))
        {
            lane = format!("retry {tag}");
        }
        let waiting = Waiting {
            place: self.order.place,
            lane,
            may_be_late: method == "session/prompt"
                || self.traffic.is_closing(&params["sessionId"])
                || (method == "session/update" && self.traffic.is_creating()),
            is_due: forbidden.is_none()
                && (method == NOTE || (is_chunk && self.side == acp_sansio::Side::Client)),
            forbidden,
        };
        self.order.waiting.insert(tag, waiting);
    }

    pub(super) fn result_arrived(&mut self, result: &Value) {
        self.order.place += 1;
        self.order.results.extend(tag(result).map(|tag| (tag, self.order.place)));
    }

    pub(super) fn delivered_in_order(&mut self, tag: u64, is_request: bool) {
        let Some(Waiting { place, lane, may_be_late, forbidden, .. }) =
            self.order.waiting.remove(&tag)
        else {
            return self.require(false, format_args!("{tag} was delivered twice, or never read"));
        };
        if let Some(subject) = forbidden {
            self.require(false, format_args!("{tag} was delivered without {subject}"));
        }
        // A request and a notification can have one name.
        let mut before =
            self.order.lanes.insert(format!("{lane} {is_request}"), place).unwrap_or(0);
        if !may_be_late {
            before = before.max(self.order.reached);
            if is_request {
                before = before.max(self.order.lanes.insert("requests".into(), place).unwrap_or(0));
            }
        } else if place < self.order.reached {
            self.saw(if is_request { "queued turn" } else { "held update" });
        }
        self.require(before < place, format_args!("{tag} was delivered after something later"));
        if !(is_request && self.order.impatient) {
            self.order.reached = self.order.reached.max(place);
        }
        self.order.last_may_be_late = may_be_late;
    }

    pub(super) fn result_in_turn(&mut self, call: u64) {
        let Some(place) = self.order.results.remove(&call) else {
            return self
                .require(false, format_args!("call {call} has a result that was never read"));
        };
        let Order { reached, handling, dispatched, .. } = self.order;
        self.require(dispatched || reached < place, format_args!("call {call} ended late"));
        let early = handling.is_some_and(|notification| notification < place);
        self.require(
            !early,
            format_args!("call {call} returned while an earlier notification ran"),
        );
        self.order.reached = reached.max(place);
    }

    /// The handler of the notification that was just delivered has started.
    pub(crate) fn handling(&mut self, tagged: bool) {
        let holds = tagged && !self.order.last_may_be_late;
        let other =
            self.order.handling.replace(if holds { self.order.reached } else { usize::MAX });
        self.require(other.is_none(), "two notifications are handled at once");
    }

    pub(crate) fn handled(&mut self) {
        self.order.handling = None;
    }

    /// Tags count up as a bare connection's application sends.
    pub(super) fn sent_in_order(&mut self, tag: u64, method: &str, params: &Value) {
        if method == "session/update" && !self.order.dispatched {
            let before = self.order.updated.insert(params["sessionId"].to_string(), tag);
            self.require(
                before < Some(tag),
                format_args!("update {tag} was sent after a later one"),
            );
        }
    }

    pub(super) fn check_all_delivered(&mut self) {
        let lost =
            self.order.waiting.iter().find(|(_, waiting)| waiting.is_due).map(|(tag, _)| *tag);
        self.require(lost.is_none(), format_args!("notification {lost:?} was never delivered"));
    }
}
