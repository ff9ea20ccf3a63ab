//! The agent's plans.

use std::collections::BTreeMap;

use super::{Change, Conversation, Status};
use crate::schema::{AbsolutePath, PlanEntryPriority, PlanId};

/// What the agent means to do.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The agent's name for it. A session has at most one plan without.
    pub id: Option<PlanId>,
    /// What it says.
    pub body: PlanBody,
}

/// What a [`Plan`] says.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum PlanBody {
    /// A checklist.
    Steps(Vec<Step>),
    /// Prose.
    Markdown {
        /// The whole text.
        text: String,
        /// The file it is kept in.
        path: Option<AbsolutePath>,
    },
}

/// One line of a checklist.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What is to be done.
    pub text: String,
    /// How much it matters.
    pub priority: PlanEntryPriority,
    /// How far it has got.
    pub status: Status,
}

/// Plans in the order they came, such that removing one moves no other.
#[derive(Debug, Clone, Default)]
pub(super) struct Plans {
    ranks: BTreeMap<Option<PlanId>, u64>,
    ranked: BTreeMap<u64, Plan>,
}

impl Conversation {
    /// The plans in force, oldest first.
    pub fn plans(&self) -> impl ExactSizeIterator<Item = &Plan> {
        self.plans.ranked.values()
    }

    /// The plan that a [`Change::Plan`] names, unless it was removed.
    pub fn plan(&self, id: Option<&PlanId>) -> Option<&Plan> {
        self.plans.ranked.get(self.plans.ranks.get(&id.cloned())?)
    }

    pub(crate) fn set_plan(&mut self, id: Option<PlanId>, body: PlanBody) {
        let Plans { ranks, ranked } = &mut self.plans;
        let next = ranked.last_key_value().map_or(0, |(last, _)| last + 1);
        let rank = *ranks.entry(id.clone()).or_insert(next);
        let plan = Plan { id, body };
        if ranked.get(&rank) != Some(&plan) {
            self.changes.push(Change::Plan(plan.id.clone()));
            ranked.insert(rank, plan);
        }
    }

    pub(crate) fn remove_plan(&mut self, id: PlanId) {
        let id = Some(id);
        if let Some(rank) = self.plans.ranks.remove(&id) {
            self.plans.ranked.remove(&rank);
            self.changes.push(Change::Plan(id));
        }
    }
}
