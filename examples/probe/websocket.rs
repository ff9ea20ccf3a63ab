//! The same two peers over WebSocket. The server takes its clients one at a time.

use acp_sansio::blocking::{block_on, websocket};
use acp_sansio::websocket::Server;

use crate::arguments::{Driver, Job};
use crate::{Failure, blocking, handlers};

pub(crate) fn serve(driver: Driver, address: &str) -> Result<(), Failure> {
    match driver {
        Driver::Blocking | Driver::BlockOn => {
            let mut listener = websocket::listen(address, Server::new())?;
            println!("{}", listener.url());
            loop {
                report(match driver {
                    Driver::Blocking => blocking::agent::run(listener.accept()),
                    _ => block_on(handlers::agent(listener.accept())),
                });
            }
        }
        #[cfg(feature = "smol")]
        Driver::Smol => {
            smol::block_on(accept(acp_sansio::smol::websocket::listen(address, Server::new())?))
        }
        #[cfg(feature = "tokio")]
        Driver::Tokio => crate::runtime()?
            .block_on(accept(acp_sansio::tokio::websocket::listen(address, Server::new())?)),
    }
}

pub(crate) fn client(driver: Driver, job: &Job, url: &str) -> Result<(), Failure> {
    match driver {
        Driver::Blocking => blocking::client::run(job, websocket::connect(url)?),
        Driver::BlockOn => block_on(handlers::client(job, websocket::connect(url)?)),
        #[cfg(feature = "smol")]
        Driver::Smol => smol::block_on(async {
            handlers::client(job, acp_sansio::smol::websocket::connect(url).await?).await
        }),
        #[cfg(feature = "tokio")]
        Driver::Tokio => crate::runtime()?.block_on(async {
            handlers::client(job, acp_sansio::tokio::websocket::connect(url).await?).await
        }),
    }
}

#[cfg(any(feature = "smol", feature = "tokio"))]
async fn accept(mut listener: acp_sansio::websocket::Listener) -> Result<(), Failure> {
    println!("{}", listener.url());
    loop {
        report(handlers::agent(listener.accept().await).await);
    }
}

fn report(outcome: Result<(), Failure>) {
    if let Err(failure) = outcome {
        eprintln!("probe: {failure}");
    }
}
