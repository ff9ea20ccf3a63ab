//! The roles and event types that follow from the method table.

use super::rules::V1 as ThisVersion;
use super::schema::*;

super::schema::methods!(crate::rules::method_table);
