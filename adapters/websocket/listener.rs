//! Accepting clients, and taking all their handshakes forward at once.

use std::collections::VecDeque;
use std::fmt;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use async_io::{Async, Timer};
use socket2::SockRef;
use tungstenite::handshake::server::write_response;
use tungstenite::http::{Request, StatusCode};

use super::raw::{Register, polled};
use super::stream::Stream;
use super::{Refusal, Server, WebSocket, head, io_error, within};

/// Handshakes under way. One more pushes the oldest out, so stalled ones cannot bar the door.
const HANDSHAKES: usize = 1024;
/// Clients that the system keeps waiting for us. The standard library asks for only 128.
const BACKLOG: i32 = 4096;
/// Clients accepted before the handshakes under way get another turn.
const BURST: usize = 64;
/// The rest after a failure to accept, such as for want of descriptors.
const PAUSE: Duration = Duration::from_millis(100);
/// The age at which a handshake gives up its descriptor to a client that may be waiting for one.
const STALLED: Duration = Duration::from_secs(2);

/// It gives `None` for a client that was refused, which has been reported.
type PendingUpgrade = Pin<Box<dyn Future<Output = io::Result<Option<WebSocket>>> + Send>>;

/// A listening socket, from `listen` of `tokio` or `smol`. Dropping it stops the listening and
/// leaves the sockets it gave out alone.
pub struct Listener {
    socket: Async<TcpListener>,
    address: SocketAddr,
    server: Arc<Server>,
    register: Register,
    handshakes: VecDeque<(SocketAddr, Instant, PendingUpgrade)>,
    upgraded: VecDeque<WebSocket>,
    pause: Option<Timer>,
}

impl Listener {
    pub(crate) fn bind(
        address: impl ToSocketAddrs,
        server: Server,
        register: Register,
    ) -> io::Result<Self> {
        let addresses: Vec<_> = address.to_socket_addrs()?.collect();
        addresses.iter().try_for_each(|address| server.access.check_address(address))?;
        let socket = TcpListener::bind(&*addresses)?;
        SockRef::from(&socket).listen(BACKLOG)?;
        Ok(Self {
            address: socket.local_addr()?,
            socket: Async::new(socket)?,
            server: server.into(),
            register,
            handshakes: VecDeque::new(),
            upgraded: VecDeque::new(),
            pause: None,
        })
    }

    /// Where it listens, with the port that the system chose if asked for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The URL to give to clients, with the server's secret if it has one. Whoever learns it can
    /// drive the agent. For a host name in place of the address, see [`Server::url`].
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(match address.ip() {
                IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
            });
        }
        self.server.url(address)
    }

    /// The next client whose upgrade has succeeded. Spawn its connection and call this again, as
    /// handshakes go forward only meanwhile. Failures go to [`Server::on_failure`].
    ///
    /// It is cancel-safe: dropping the future loses no client.
    pub async fn accept(&mut self) -> WebSocket {
        poll_fn(|cx| self.poll_accept(cx)).await
    }

    fn poll_accept(&mut self, cx: &mut Context<'_>) -> Poll<WebSocket> {
        if self.upgraded.is_empty() {
            if self.poll_arrivals(cx).is_ready() {
                cx.waker().wake_by_ref();
            }
            self.handshakes.retain_mut(|(peer, _, handshake)| {
                let Poll::Ready(outcome) = handshake.as_mut().poll(cx) else { return true };
                match outcome {
                    Ok(socket) => self.upgraded.extend(socket),
                    Err(error) => (self.server.report)(Some(*peer), &error),
                }
                false
            });
        }
        self.upgraded.pop_front().map_or(Poll::Pending, Poll::Ready)
    }

    /// Ready if more may be waiting.
    fn poll_arrivals(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        for _ in 0..BURST {
            if let Some(pause) = &mut self.pause {
                ready!(Pin::new(pause).poll(cx));
                self.pause = None;
            }
            match ready!(self.poll_arrival(cx)) {
                Ok((socket, peer)) => {
                    if self.handshakes.len() == HANDSHAKES {
                        self.drop_oldest();
                    }
                    let handshake = handshake(self.server.clone(), self.register, socket, peer);
                    let limited = within(self.server.options.handshake, handshake);
                    self.handshakes.push_back((peer, Instant::now(), Box::pin(limited)));
                }
                Err(error) => {
                    (self.server.report)(None, &error);
                    if error.kind() != ErrorKind::ConnectionAborted {
                        if self.handshakes.front().is_some_and(|it| it.1.elapsed() > STALLED) {
                            self.drop_oldest();
                        }
                        self.pause = Some(Timer::after(PAUSE));
                    }
                }
            }
        }
        Poll::Ready(())
    }

    fn poll_arrival(&self, cx: &mut Context<'_>) -> Poll<io::Result<(TcpStream, SocketAddr)>> {
        loop {
            match polled(self.socket.get_ref().accept()) {
                Poll::Pending => ready!(self.socket.poll_readable(cx))?,
                arrival => return arrival,
            }
        }
    }

    fn drop_oldest(&mut self) {
        if let Some((peer, ..)) = self.handshakes.pop_front() {
            let error = io::Error::other("the handshake was dropped to make room for another");
            (self.server.report)(Some(peer), &error);
        }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").field("address", &self.address).finish_non_exhaustive()
    }
}

async fn handshake(
    server: Arc<Server>,
    register: Register,
    socket: TcpStream,
    peer: SocketAddr,
) -> io::Result<Option<WebSocket>> {
    let raw = register(socket)?;
    #[cfg(feature = "websocket-tls-no-provider")]
    let raw = match &server.tls {
        Some(config) => super::tls::server(raw, config.clone())?,
        None => raw,
    };
    let mut stream = Stream::new(raw);
    let verdict = match head::read::<Request<()>>(&mut stream).await {
        Err(tungstenite::Error::Io(error)) => return Err(error),
        Err(error) => Err(Refusal::new(StatusCode::BAD_REQUEST, error)),
        Ok((request, _)) if request.uri().path() != server.path => {
            Err(Refusal::new(StatusCode::NOT_FOUND, "no agent is served at this path"))
        }
        Ok((mut request, early)) => {
            request.extensions_mut().insert(peer);
            server.admit(&request).map(|admitted| (admitted, early))
        }
    };
    match verdict {
        Ok(((response, admission), early)) => {
            write_response(&mut stream.unsent, &response).map_err(io_error)?;
            poll_fn(|cx| stream.attach(cx).poll_push()).await?;
            admission.open(stream, early).map(Some)
        }
        Err(refusal) => {
            let response = refusal.response();
            (server.report)(Some(peer), &refusal.into());
            write_response(&mut stream.unsent, &response).map_err(io_error)?;
            stream.unsent.extend_from_slice(response.body().as_bytes());
            poll_fn(|cx| stream.attach(cx).poll_part()).await;
            Ok(None)
        }
    }
}
