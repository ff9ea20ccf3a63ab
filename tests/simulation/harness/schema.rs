//! The generated method tables end in a call of `crate::schema::messages!`, which implements the
//! crate's own traits. Whatever includes them has nothing to add there.

macro_rules! messages {
    ($($table:tt)*) => {};
}

pub(crate) use messages;
