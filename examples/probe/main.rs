//! A program that plays either peer over stdio, for measuring and for checking against other SDKs.
//!
//! The agent does what the prompt says (see [`work`]). The client starts an agent, sends it a
//! prompt, and prints a summary of what came back as one line of JSON.

mod arguments;
mod blocking;
mod editor;
mod handlers;
mod work;

use std::process::ExitCode;

use arguments::{Driver, Role};

type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    match arguments::parse(std::env::args().skip(1)).and_then(|(driver, role)| run(driver, role)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("probe: {failure}");
            ExitCode::FAILURE
        }
    }
}

fn run(driver: Driver, role: Role) -> Result<(), Failure> {
    match driver {
        Driver::Blocking => match role {
            Role::Agent => blocking::agent::run(),
            Role::Client(job) => blocking::client::run(&job),
        },
        Driver::BlockOn => {
            use acp_sansio::blocking::{block_on, spawn, stdio};
            block_on(handlers::run(role, stdio, spawn))
        }
        #[cfg(feature = "smol")]
        Driver::Smol => {
            use acp_sansio::smol::{spawn, stdio};
            async_io::block_on(handlers::run(role, stdio, spawn))
        }
        #[cfg(feature = "tokio")]
        Driver::Tokio => {
            use acp_sansio::tokio::{spawn, stdio};
            let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
            runtime.block_on(handlers::run(role, stdio, spawn))
        }
    }
}
