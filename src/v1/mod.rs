//! Version 1 of the protocol.

mod checks;
mod conversation;
#[rustfmt::skip]
mod generated;
mod handles;
mod lesser;
mod models;
mod reused_ids;
pub mod schema;
mod terminal;
mod version;

#[doc(no_inline)]
pub use crate::conversation::{Conversation, Phase};
pub use generated::*;
pub use handles::{agent, client};
pub use models::{SessionModel, SessionModels, SetModelRequest};
pub use terminal::TerminalHandle;
pub use version::Version1;

pub mod unstable {
    //! The types and handler traits of the unstable schema, any of which may change in any release.
    //!
    //! Without the feature `unstable` this is empty. With it, a connection still behaves as before
    //! until it is switched on, by `Config::unstable` or by any unstable step of a builder.

    #[cfg(feature = "unstable")]
    pub use {
        super::generated::unstable_traits::*, super::schema::unstable_types::*,
        crate::schema::unstable_types::*,
    };
}
