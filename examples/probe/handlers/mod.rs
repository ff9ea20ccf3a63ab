//! The probe on the handler traits, which is the same code for every runtime.

mod agent;
mod client;
#[cfg(feature = "v2")]
mod v2;

use std::io;
use std::process::Command;

use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::Implementation;

use crate::Failure;
use crate::arguments::{Job, Role};

/// Plays `role` with one adapter's `stdio` and `spawn`.
pub(crate) async fn run<T: Transport>(
    role: Role,
    stdio: fn() -> io::Result<T>,
    spawn: fn(Command) -> io::Result<T>,
) -> Result<(), Failure> {
    match role {
        Role::Agent => agent(stdio()?).await,
        Role::Client(job) => client(&job, spawn(job.agent())?).await,
        #[cfg(feature = "v2")]
        Role::V2(None) => Ok(v2::agent(info(), stdio()?).await?),
        #[cfg(feature = "v2")]
        Role::V2(Some(job)) => v2::client(info(), &job, spawn(job.agent())?).await,
    }
}

pub(crate) async fn agent(transport: impl Transport) -> Result<(), Failure> {
    Ok(agent::run(info(), transport).await?)
}

pub(crate) async fn client(job: &Job, transport: impl Transport) -> Result<(), Failure> {
    client::run(info(), job, transport).await
}

fn info() -> Implementation {
    Implementation::new("probe", env!("CARGO_PKG_VERSION"))
}
