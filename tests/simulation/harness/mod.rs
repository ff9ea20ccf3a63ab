//! A client and an agent that do random things, legal and not, over a link that misbehaves, while an
//! oracle checks each end after every step. The fuzz targets share this.

mod actor;
mod bare;
mod bytes;
mod codec;
mod dispatched;
mod gates;
mod grammar;
mod link;
mod oracle;
mod order;
mod protocol;
mod run;
mod targets;
mod traffic;
mod v1;
#[cfg(feature = "v2")]
mod v2;

use acp_sansio::rpc::Usage;
use acp_sansio::testing::Sim;

use actor::Actor;
use link::Link;
use protocol::{Message, Version};
pub(crate) use run::{Layer, Options, Report, simulate};
pub(crate) use targets::TARGETS;

/// The versions that this build has.
fn versions() -> Vec<&'static Version> {
    vec![
        &v1::VERSION,
        #[cfg(feature = "v2")]
        &v2::VERSION,
    ]
}

/// One end that is running, as a run needs it for its checks and its last steps.
pub(crate) trait Player {
    fn usage(&self) -> Usage;
    fn send(&self, sim: &mut Sim, message: Message);
    fn forget(&self, session: &str);
    /// Ends the turns that a client's handles wait for in the session.
    fn give_up(&self, _session: &str) {}
    fn close(&self);
    /// Whether the connection has ended, and all that waited on it.
    fn has_ended(&self) -> bool;
}
