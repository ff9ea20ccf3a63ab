//! One short dialogue for each topic of the guides, with both peers in this process.
//!
//! `cargo run --example guide` runs them all, and `cargo test --example guide` makes each a test.

mod setup;

mod authentication;
mod cancellation;
mod elicitation;
mod extensions;
mod lifecycle;
mod meta;
mod options;
mod terminals;
mod transport;

use acp_sansio::{Result, blocking::block_on};

macro_rules! topics {
    ($($topic:ident),*) => {
        fn main() -> Result<()> {
            $(
                block_on($topic::run())?;
                println!("{}: ok", stringify!($topic));
            )*
            Ok(())
        }

        $(
            #[test]
            fn $topic() -> Result<()> {
                block_on($topic::run())
            }
        )*
    };
}

topics!(
    authentication,
    cancellation,
    elicitation,
    extensions,
    lifecycle,
    meta,
    options,
    terminals,
    transport
);
