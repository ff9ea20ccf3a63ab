//! The grammar's limits on numbers and lengths. They hold when reading and when writing, so
//! whatever was read can be written again.

use std::fmt;

use crate::schema::Patch;

/// The least and the greatest that a number, or the length of a string or list, may be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds(pub(crate) f64, pub(crate) f64);

impl Bounds {
    /// No NaN or infinity is within any bounds.
    pub(crate) fn admit(self, value: &impl Measured) -> bool {
        value.measure().is_none_or(|size| (self.0..=self.1).contains(&size))
    }

    /// Fails the encoding of `value`, under the name `what`, if it is out of bounds.
    pub(crate) fn check<T: Measured, E: serde::ser::Error>(
        self,
        what: &str,
        value: &T,
    ) -> Result<(), E> {
        if self.admit(value) {
            return Ok(());
        }
        Err(E::custom(format_args!("`{what}` is not {}: {self}", T::EXPECTED)))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(f64::MIN, f64::MAX) => f.write_str("any that is finite"),
            Self(least, f64::MAX) => write!(f, "at least {least}"),
            Self(f64::MIN, most) => write!(f, "at most {most}"),
            Self(least, most) => write!(f, "from {least} to {most}"),
        }
    }
}

/// A value that [`Bounds`] can apply to.
pub(crate) trait Measured {
    /// What a value out of bounds fails to be.
    const EXPECTED: &str;

    /// `None` for a field that holds nothing.
    fn measure(&self) -> Option<f64>;
}

macro_rules! measured {
    ($($(<$item:ident $(: $bound:ident)?>)? for $ty:ty, $expected:expr, |$value:ident| $size:expr;)*) => {$(
        impl$(<$item $(: $bound)?>)? Measured for $ty {
            const EXPECTED: &str = $expected;

            fn measure(&self) -> Option<f64> {
                let $value = self;
                $size
            }
        }
    )*};
}

const NUMBER: &str = "a number in the allowed range";

measured! {
    for f64, NUMBER, |number| Some(*number);
    for u16, NUMBER, |number| Some(f64::from(*number));
    for u32, NUMBER, |number| Some(f64::from(*number));
    for String, "a string of an allowed length", |text| Some(text.chars().count() as f64);
    <T> for Vec<T>, "a list of an allowed length", |list| Some(list.len() as f64);
    <T: Measured> for Option<T>, T::EXPECTED, |value| value.as_ref()?.measure();
    <T: Measured> for Patch<T>, T::EXPECTED, |patch| patch.as_set()?.measure();
}
