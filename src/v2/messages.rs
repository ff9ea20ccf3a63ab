//! The roles and event types that follow from the method table.

use super::TurnEnd;
use super::rules::V2 as ThisVersion;
use super::schema::*;

macro_rules! with_turn_end {
    ($($table:tt)*) => {
        crate::rules::method_table! {
            $($table)*
            client_outcomes {
                TurnEnd TurnEnd "The end of a [`PromptAndWait`](super::PromptAndWait).";
            }
        }
    };
}

super::schema::methods!(with_turn_end);
