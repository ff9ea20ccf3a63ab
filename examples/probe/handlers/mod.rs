//! The probe on the handler traits, which is the same code for every runtime.

mod agent;
mod client;

use std::io;
use std::process::Command;

use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::Implementation;

use crate::Failure;
use crate::arguments::Role;

/// Plays `role` with one adapter's `stdio` and `spawn`.
pub(crate) async fn run<T: Transport>(
    role: Role,
    stdio: fn() -> io::Result<T>,
    spawn: fn(Command) -> io::Result<T>,
) -> Result<(), Failure> {
    let info = Implementation::new("probe", env!("CARGO_PKG_VERSION"));
    match role {
        Role::Agent => Ok(agent::run(info, stdio()?).await?),
        Role::Client(job) => client::run(info, &job, spawn(job.agent())?).await,
    }
}
