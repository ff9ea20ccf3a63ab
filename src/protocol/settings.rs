//! A session's modes and config options.

use super::check::repeated;
use super::sessions::Sessions;
use super::{Capability, Check, Effect};
use crate::Rule;
use crate::schema::{Kind, SessionConfigId, SessionId};

/// What a session has reported that it can be configured with.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    /// The ids of its modes.
    modes: Option<Vec<Box<str>>>,
    has_options: bool,
    /// It was adopted, so what it reported is not known.
    unknown: bool,
}

impl Settings {
    pub(crate) fn new(modes: Option<Vec<Box<str>>>, has_options: bool) -> Self {
        Self { modes, has_options, unknown: false }
    }

    pub(super) fn unknown() -> Self {
        Self { unknown: true, ..Self::default() }
    }

    pub(super) fn replace_with(&mut self, reported: Self) {
        // A response that says nothing, as `null` does, takes nothing away. And options may have
        // been reported by an update during the replay.
        let modes = reported.modes.or(self.modes.take());
        *self = Self { modes, has_options: reported.has_options || self.has_options, ..reported };
    }
}

impl Sessions {
    pub(super) fn note_options(&mut self, id: &SessionId) {
        self.change(id, |session| session.settings.has_options = true);
    }
}

impl<'a> Check<'a> {
    pub(crate) fn set_mode(&mut self, id: &SessionId, mode: &str) -> Effect {
        match self.known_settings(id).map(|settings| &settings.modes) {
            Some(None) => self.breach(Rule::SettingsOffered, "the session has reported no modes"),
            Some(Some(modes)) if modes.iter().all(|listed| **listed != *mode) => {
                self.breach(Rule::ModeListed, format_args!("the session lists no mode `{mode}`"));
            }
            _ => {}
        }
        Effect::None
    }

    pub(crate) fn set_option(&mut self, id: &SessionId, value: Kind<'_>) -> Effect {
        if self.known_settings(id).is_some_and(|settings| !settings.has_options) {
            self.breach(Rule::SettingsOffered, "the session has reported no config options");
        }
        self.gate_option_value(value);
        Effect::None
    }

    /// Checks the options that a request sets as it opens a session.
    pub(super) fn initial_options(&mut self, options: &[(&SessionConfigId, Kind<'_>)]) {
        if !options.is_empty() {
            self.gate_unstable(Rule::GateValue, Capability::SessionOptions);
        }
        if let Some(id) = repeated(options.iter().map(|(id, _)| id)) {
            self.breach(Rule::OptionsInitial, format_args!("option `{id}` is given twice"));
        }
        options.iter().for_each(|(_, value)| self.gate_option_value(*value));
    }

    /// What the session reported, unless that cannot be known yet.
    fn known_settings(&mut self, id: &SessionId) -> Option<&'a Settings> {
        let session = self.session_for_client(id)?;
        (!session.settings.unknown && !session.is_attaching()).then_some(&session.settings)
    }
}
