//! TLS over any stream. `rustls::Stream` will not read while a write is blocked, which would stop
//! two peers that both have much to say, so the connection is driven directly.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::{Arc, OnceLock};
use std::task::Waker;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, Connection, ServerConfig, ServerConnection};
use rustls_platform_verifier::BuilderVerifierExt;

use super::raw::{Raw, polled};

/// The handshake happens as the stream is used.
pub(super) async fn client(
    raw: Box<dyn Raw>,
    config: Option<Arc<ClientConfig>>,
    host: &str,
) -> io::Result<Box<dyn Raw>> {
    let config = match config {
        Some(config) => config,
        None => unblock::unblock(system_config).await.map_err(io::Error::other)?,
    };
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    let tls = ClientConnection::new(config, name).map_err(io::Error::other)?.into();
    Ok(Box::new(Tls { tls, raw }))
}

pub(super) fn server(raw: Box<dyn Raw>, config: Arc<ServerConfig>) -> io::Result<Box<dyn Raw>> {
    let tls = ServerConnection::new(config).map_err(io::Error::other)?.into();
    Ok(Box::new(Tls { tls, raw }))
}

/// Trusts what the system trusts.
fn system_config() -> Result<Arc<ClientConfig>, rustls::Error> {
    static CONFIG: OnceLock<Arc<ClientConfig>> = OnceLock::new();
    if let Some(config) = CONFIG.get() {
        return Ok(config.clone());
    }
    let config = ClientConfig::builder_with_provider(provider()?)
        .with_safe_default_protocol_versions()?
        .with_platform_verifier()?
        .with_no_client_auth();
    Ok(CONFIG.get_or_init(|| config.into()).clone())
}

/// The one that the process has installed, or else the default of rustls. Installing that is left
/// to the application, whose own attempt would fail after ours.
fn provider() -> Result<Arc<CryptoProvider>, rustls::Error> {
    let provider = CryptoProvider::get_default().cloned();
    #[cfg(feature = "websocket-tls")]
    let provider = provider.or_else(|| Some(rustls::crypto::aws_lc_rs::default_provider().into()));
    provider.ok_or_else(|| {
        let advice = "with `websocket-tls-no-provider`, call `CryptoProvider::install_default` \
                      before connecting, or give the endpoint a configuration with `Endpoint::tls`";
        rustls::Error::General(advice.to_owned())
    })
}

struct Tls {
    tls: Connection,
    raw: Box<dyn Raw>,
}

struct Below<'a>(&'a mut dyn Raw, Option<&'a Waker>);

impl Read for Below<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(self.1, buffer)
    }
}

impl Write for Below<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(self.1, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush(self.1)
    }
}

impl Raw for Tls {
    fn read(&mut self, waker: Option<&Waker>, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.tls.reader().read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                // Frames mark their own ends, so a cut cannot pass for a whole message.
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(0),
                outcome => return outcome,
            }
            self.tls.read_tls(&mut Below(&mut *self.raw, waker)).inspect_err(|_| {
                // Records of the handshake may still be waiting. The next write meets any failure.
                _ = self.flush(waker);
            })?;
            let processed = self.tls.process_new_packets();
            let answered = polled(self.flush(waker));
            processed.map_err(|error| io::Error::new(ErrorKind::InvalidData, error))?;
            if self.tls.is_handshaking() {
                _ = answered?;
            }
        }
    }

    fn write(&mut self, waker: Option<&Waker>, bytes: &[u8]) -> io::Result<usize> {
        self.flush(waker)?;
        match self.tls.writer().write(bytes)? {
            // Only so much is kept until the handshake is over, which reading brings about.
            0 if self.tls.is_handshaking() => Err(ErrorKind::WouldBlock.into()),
            count => Ok(count),
        }
    }

    fn flush(&mut self, waker: Option<&Waker>) -> io::Result<()> {
        while self.tls.wants_write() {
            if self.tls.write_tls(&mut Below(&mut *self.raw, waker))? == 0 {
                return Err(ErrorKind::WriteZero.into());
            }
        }
        self.raw.flush(waker)
    }

    fn shutdown(&mut self, waker: Option<&Waker>) -> io::Result<()> {
        self.tls.send_close_notify();
        self.flush(waker)?;
        self.raw.shutdown(waker)
    }
}
