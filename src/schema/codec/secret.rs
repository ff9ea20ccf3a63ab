//! Keeping the values of environment variables and headers out of `Debug`.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};

/// Stands where a secret would.
pub(crate) struct Redacted;

impl Debug for Redacted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<redacted>")
    }
}

/// A field that may hold a credential.
pub(crate) trait Secret {
    /// What `Debug` may show of it.
    fn redacted(&self) -> impl Debug;
}

impl Secret for String {
    fn redacted(&self) -> impl Debug {
        Redacted
    }
}

impl Secret for BTreeMap<String, String> {
    fn redacted(&self) -> impl Debug {
        self.keys().map(|name| (name, Redacted)).collect::<BTreeMap<_, _>>()
    }
}
