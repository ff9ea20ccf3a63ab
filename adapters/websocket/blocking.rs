//! [WebSocket](crate::websocket) transports for this module's drivers.

use std::io;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};

use super::{Attended, block_on};
use crate::websocket::{self, Admission, Endpoint, Server, WebSocket, raw};

/// Connects to a URL or an [`Endpoint`], and waits for the upgrade.
pub fn connect(endpoint: impl Into<Endpoint>) -> io::Result<Attended<WebSocket>> {
    block_on(endpoint.into().connect(raw::register::<Socket>)).map(Attended::new)
}

/// Listens on `address`, which must be on loopback unless `server` permits more.
pub fn listen(address: impl ToSocketAddrs, server: Server) -> io::Result<Listener> {
    websocket::Listener::bind(address, server, raw::register::<Socket>).map(Listener)
}

/// Serves a socket that your own HTTP server has upgraded with the response of [`Server::admit`].
/// That server must have read no further than the end of the request.
pub fn upgraded(socket: TcpStream, admission: Admission) -> io::Result<Attended<WebSocket>> {
    admission.upgraded(raw::register::<Socket>(socket)?).map(Attended::new)
}

/// A listening socket. Dropping it stops the listening and leaves the sockets it gave out alone.
#[derive(Debug)]
pub struct Listener(websocket::Listener);

impl Listener {
    /// Where it listens, with the port that the system chose if asked for port 0.
    pub fn address(&self) -> SocketAddr {
        self.0.address()
    }

    /// The URL to give to clients, with the server's secret if it has one. Whoever learns it can
    /// drive the agent. For a host name in place of the address, see [`Server::url`].
    pub fn url(&self) -> String {
        self.0.url()
    }

    /// Waits for the next client whose upgrade succeeds. Give it a thread and call this again, as
    /// handshakes go forward only meanwhile. Failures go to [`Server::on_failure`].
    pub fn accept(&mut self) -> Attended<WebSocket> {
        Attended::new(block_on(self.0.accept()))
    }
}

#[cfg(windows)]
type Socket = async_io::Async<TcpStream>;
/// The socket once for each way, watched by whichever thread waits for it.
#[cfg(unix)]
type Socket = [super::Registered; 2];

#[cfg(unix)]
mod watch {
    use std::task::{Context, Poll};

    use super::raw::Watched;
    use super::{Socket, TcpStream, io};
    use crate::io::descriptor::Descriptor;
    use crate::io::polled::Watch;
    use crate::io::readiness::Way;

    impl Watched for Socket {
        fn new(socket: TcpStream) -> io::Result<Self> {
            let input = Descriptor::own_pipe(socket.into(), Way::In)?;
            let output = input.for_way(Way::Out);
            Ok([Watch::new(input)?, Watch::new(output)?])
        }

        fn socket(&self) -> socket2::SockRef<'_> {
            self[0].descriptor().into()
        }

        fn poll_ready(&mut self, cx: &mut Context<'_>, way: Way) -> Poll<io::Result<()>> {
            self[way as usize].poll_ready(cx)
        }
    }
}
