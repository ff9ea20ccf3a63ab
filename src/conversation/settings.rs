//! What a session offers beside its transcript.

use std::sync::Arc;

use crate::schema::{Cost, SessionConfigId, SessionConfigOptionCategory, SessionConfigValueId};

/// A command that the user runs by starting a prompt with `/` and its name.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// Its name, without the slash.
    pub name: String,
    /// What it does.
    pub description: String,
    /// What to type after the name, if it takes input.
    pub hint: Option<String>,
}

/// A way of working that the agent offers. Where there are [`Setting`]s, show those instead.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mode {
    /// What `session/set_mode` calls it.
    pub id: String,
    /// What the user calls it.
    pub name: String,
    /// What it means.
    pub description: Option<String>,
}

/// A config option with its value.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// What `session/set_config_option` calls it.
    pub id: SessionConfigId,
    /// What the user calls it.
    pub name: String,
    /// What it means.
    pub description: Option<String>,
    /// What it is about, such as the model.
    pub category: Option<SessionConfigOptionCategory>,
    /// What it is set to, and can be.
    pub value: SettingValue,
}

/// The value of a [`Setting`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum SettingValue {
    /// On or off.
    Boolean(bool),
    /// One of a list.
    Select {
        /// The one in force. Some agents leave it out of `choices`.
        current: SessionConfigValueId,
        /// The list, with the members of a group next to each other.
        choices: Vec<Choice>,
    },
}

/// One value that a [`Setting`] can take.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What `session/set_config_option` calls it.
    pub value: SessionConfigValueId,
    /// What the user calls it.
    pub name: String,
    /// What it means.
    pub description: Option<String>,
    /// The heading it stands under.
    pub group: Option<Arc<str>>,
}

/// How full the context window is, and what the session has cost. What was never told is `None`.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Usage {
    /// The tokens in the window now.
    pub used: Option<u64>,
    /// The tokens that it can hold.
    pub size: Option<u64>,
    /// The total so far, which includes that of subagents.
    pub cost: Option<Cost>,
    /// Its `_meta`, which only version 2 keeps.
    pub meta: Option<crate::schema::Meta>,
}
