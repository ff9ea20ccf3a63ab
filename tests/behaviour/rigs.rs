//! The transports that the suite runs over, each on its own executor.

use std::sync::mpsc;
use std::time::Duration;

use acp_sansio::transport::Transport;

pub(crate) trait Rig: 'static {
    /// The client's end, and the agent's.
    async fn pair() -> (impl Transport, impl Transport);

    fn block_on(future: impl Future<Output = ()>) {
        futures_lite::future::block_on(future);
    }
}

/// Runs a scenario, and fails it if it hangs.
pub(crate) fn run<R: Rig>(scenario: impl AsyncFnOnce() + Send + 'static) {
    let (done, finished) = mpsc::channel::<()>();
    let thread = std::thread::spawn(move || {
        let _done = done;
        R::block_on(scenario());
    });
    let outcome = finished.recv_timeout(Duration::from_secs(120));
    assert_ne!(outcome, Err(mpsc::RecvTimeoutError::Timeout), "the scenario hangs");
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

pub(crate) enum Memory {}

impl Rig for Memory {
    async fn pair() -> (impl Transport, impl Transport) {
        acp_sansio::memory::pair()
    }
}

/// Joins two ends with a pipe in each direction.
fn crossed<R, W, T>(pipe: impl Fn() -> (R, W), end: impl Fn(R, W) -> T) -> (T, T) {
    let ((first_in, second_out), (second_in, first_out)) = (pipe(), pipe());
    (end(first_in, first_out), end(second_in, second_out))
}

pub(crate) enum Blocking {}

impl Rig for Blocking {
    async fn pair() -> (impl Transport, impl Transport) {
        let end = |reader, writer| acp_sansio::blocking::streams(reader, writer).unwrap();
        crossed(|| std::io::pipe().unwrap(), end)
    }

    fn block_on(future: impl Future<Output = ()>) {
        acp_sansio::blocking::block_on(future);
    }
}

pub(crate) enum Tokio {}

impl Rig for Tokio {
    async fn pair() -> (impl Transport, impl Transport) {
        let pipe =
            || tokio::net::unix::pipe::pipe().map(|(writer, reader)| (reader, writer)).unwrap();
        crossed(pipe, acp_sansio::tokio::streams)
    }

    fn block_on(future: impl Future<Output = ()>) {
        tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap().block_on(future);
    }
}

pub(crate) enum Smol {}

impl Rig for Smol {
    fn block_on(future: impl Future<Output = ()>) {
        smol::block_on(future);
    }

    async fn pair() -> (impl Transport, impl Transport) {
        let pipe = || {
            let (reader, writer) = std::io::pipe().unwrap();
            let file =
                |end: std::os::fd::OwnedFd| smol::Async::new(std::fs::File::from(end)).unwrap();
            (file(reader.into()), file(writer.into()))
        };
        crossed(pipe, acp_sansio::smol::streams)
    }
}

#[cfg(feature = "websocket")]
pub(crate) mod websocket {
    use acp_sansio::websocket::{Listener, Server, WebSocket};
    use acp_sansio::{blocking, smol, tokio};

    use super::{Rig, Transport};

    const ANY_PORT: &str = "127.0.0.1:0";

    async fn joined(
        mut listener: Listener,
        connect: impl AsyncFnOnce(String) -> std::io::Result<WebSocket>,
    ) -> (WebSocket, WebSocket) {
        let url = listener.url();
        futures_lite::future::zip(async { connect(url).await.unwrap() }, listener.accept()).await
    }

    pub(crate) enum Blocking {}

    impl Rig for Blocking {
        async fn pair() -> (impl Transport, impl Transport) {
            let mut listener = blocking::websocket::listen(ANY_PORT, Server::new()).unwrap();
            let url = listener.url();
            let agent = std::thread::spawn(move || listener.accept());
            (blocking::websocket::connect(url).unwrap(), agent.join().unwrap())
        }

        fn block_on(future: impl Future<Output = ()>) {
            super::Blocking::block_on(future);
        }
    }

    pub(crate) enum Tokio {}

    impl Rig for Tokio {
        async fn pair() -> (impl Transport, impl Transport) {
            let listener = tokio::websocket::listen(ANY_PORT, Server::new()).unwrap();
            joined(listener, tokio::websocket::connect).await
        }

        fn block_on(future: impl Future<Output = ()>) {
            super::Tokio::block_on(future);
        }
    }

    pub(crate) enum Smol {}

    impl Rig for Smol {
        fn block_on(future: impl Future<Output = ()>) {
            super::Smol::block_on(future);
        }

        async fn pair() -> (impl Transport, impl Transport) {
            let listener = smol::websocket::listen(ANY_PORT, Server::new()).unwrap();
            joined(listener, smol::websocket::connect).await
        }
    }
}
