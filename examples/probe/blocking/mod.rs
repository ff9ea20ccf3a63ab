//! The probe on events and blocking calls.

pub(crate) mod agent;
pub(crate) mod client;
