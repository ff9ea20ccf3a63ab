//! A program that plays either peer over stdio, for measuring and for checking against other SDKs.
//!
//! The agent does what the prompt says (see [`work`]). The client starts an agent, sends it a
//! prompt, and prints a summary of what came back as one line of JSON.

mod arguments;
mod blocking;
mod editor;
mod handlers;
#[cfg(feature = "websocket")]
mod websocket;
mod work;

use std::process::ExitCode;

use arguments::{Driver, Role, Task};

type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    match arguments::parse(std::env::args().skip(1)).and_then(|(driver, task)| start(driver, task))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("probe: {failure}");
            ExitCode::FAILURE
        }
    }
}

fn start(driver: Driver, task: Task) -> Result<(), Failure> {
    match task {
        Task::Stdio(role) => run(driver, role),
        #[cfg(feature = "websocket")]
        Task::Serve(address) => websocket::serve(driver, &address),
        #[cfg(feature = "websocket")]
        Task::Dial(job) => websocket::client(driver, &job, &job.program),
    }
}

#[cfg(feature = "tokio")]
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_io().build()
}

fn run(driver: Driver, role: Role) -> Result<(), Failure> {
    match driver {
        Driver::Blocking => match role {
            Role::Agent => blocking::agent::run(acp_sansio::blocking::stdio()?),
            Role::Client(job) => {
                blocking::client::run(&job, acp_sansio::blocking::spawn(job.agent())?)
            }
            #[cfg(feature = "v2")]
            Role::V2(_) => run(Driver::BlockOn, role),
        },
        Driver::BlockOn => {
            use acp_sansio::blocking::{block_on, spawn, stdio};
            block_on(handlers::run(role, stdio, spawn))
        }
        #[cfg(feature = "smol")]
        Driver::Smol => {
            use acp_sansio::smol::{spawn, stdio};
            smol::block_on(handlers::run(role, stdio, spawn))
        }
        #[cfg(feature = "tokio")]
        Driver::Tokio => {
            use acp_sansio::tokio::{spawn, stdio};
            runtime()?.block_on(handlers::run(role, stdio, spawn))
        }
    }
}
