//! Serving whichever version the client asks for.

use super::{Agreed, AgreedAgent, Handshake};
use crate::schema::ProtocolVersion;
use crate::transport::Transport;
use crate::wire::json::{Decode, Tape};
use crate::wire::repair;
use crate::wire::{Envelope, Head, RpcError};
use crate::{Diagnostic, v1, v2};

/// An agent's side of a [`Handshake`].
///
/// It answers each `initialize` in the highest version that is not above the one asked for. The
/// client may ask again until it makes any other request. Only then is the connection handed over,
/// with that request as its next one; notifications since the last `initialize` are waiting in it.
pub type AgentHandshake = Handshake<Accepting>;

#[doc(hidden)]
#[derive(Debug)]
pub struct Accepting {
    v1: v1::AgentConnection,
    v2: v2::AgentConnection,
    /// The version of the last `initialize` that succeeded.
    chosen: Option<ProtocolVersion>,
}

enum LineKind {
    Initialize(ProtocolVersion),
    InitializeProxy(ProtocolVersion),
    /// Something else that is owed an answer.
    Request,
    Other,
}

fn classify(line: &[u8]) -> LineKind {
    let (text, mut tape) = (repair(line).0, Tape::default());
    let Ok(document) = tape.parse(&text) else {
        return if Head::scan(&text).id.is_some() { LineKind::Request } else { LineKind::Other };
    };
    // Version 2 has the rules for a number that is missing or too low.
    let asked = |params: crate::wire::json::Node<'_>| {
        let asked = params.get("protocolVersion").and_then(|it| Decode::decode(it).ok());
        asked.filter(|it| *it == ProtocolVersion::V1).unwrap_or(ProtocolVersion::V2)
    };
    match Envelope::read(document.root()) {
        Envelope::Request { method: "initialize", params, .. } => {
            LineKind::Initialize(asked(params))
        }
        Envelope::Request { method: "proxy/initialize", params, .. } => {
            LineKind::InitializeProxy(asked(params))
        }
        Envelope::Request { .. } | Envelope::Invalid { .. } => LineKind::Request,
        _ => LineKind::Other,
    }
}

impl AgentHandshake {
    /// Starts with a connection of each version, on which nothing has been said.
    pub fn new(v1: v1::AgentConnection, mut v2: v2::AgentConnection) -> Self {
        v2.serve_beside(ProtocolVersion::V1);
        let limit = v1.limits().message.max(v2.limits().message);
        Self::with(Accepting { v1, v2, chosen: None }, limit)
    }

    /// Deals with what has been received, answering `initialize` through the function for its
    /// version. It gives the connection once the choice is final or the input has ended.
    pub fn poll(
        &mut self,
        mut answer_v1: impl FnMut(
            &v1::schema::InitializeRequest,
        ) -> Result<v1::schema::InitializeResponse, RpcError>,
        mut answer_v2: impl FnMut(
            &v2::schema::InitializeRequest,
        ) -> Result<v2::schema::InitializeResponse, RpcError>,
    ) -> Option<AgreedAgent> {
        let Self { side: Accepting { v1, v2, chosen }, buffers } = self;
        // Gives a line to one version's connection, and tells whether that took it.
        macro_rules! feed {
            ($version:ident, $number:ident, $answer:ident, $line:ident, $kind:ident) => {{
                $version.receive($line);
                buffers.skip();
                if matches!($kind, LineKind::Other) && chosen.is_some() {
                    buffers.collect($version);
                } else if let Some($version::ClientRequest::Initialize(request, reply)) =
                    buffers.drain($version)
                {
                    let answered = match $answer(&request) {
                        Ok(response) => $version
                            .respond(reply, &response)
                            .map(|()| *chosen = Some(ProtocolVersion::$number)),
                        Err(error) => $version.reject(reply, error),
                    };
                    if let Err(error) = answered {
                        $version.report_own(Diagnostic::unsent("initialize", error));
                    }
                    buffers.drain($version);
                }
                $version.wants_read()
            }};
        }
        while buffers.is_written() {
            let mut goes_on = false;
            if let Some(line) = buffers.line() {
                let kind = classify(line);
                // A proxy answers only after its successor, so its connection takes over from here.
                let kind = match kind {
                    LineKind::InitializeProxy(asked) => {
                        if v1.config().is_unstable() || v2.config().is_unstable() {
                            chosen.get_or_insert(asked);
                        }
                        LineKind::Request
                    }
                    kind => kind,
                };
                let version = match kind {
                    LineKind::Initialize(version) => Some(version),
                    _ => *chosen,
                };
                goes_on = match (&kind, version) {
                    (LineKind::Request, Some(_)) => false,
                    (_, Some(ProtocolVersion::V2)) => feed!(v2, V2, answer_v2, line, kind),
                    _ => feed!(v1, V1, answer_v1, line, kind),
                };
            } else if buffers.ended.is_none() {
                return None;
            }
            if !goes_on && buffers.is_written() {
                return Some(match *chosen {
                    Some(ProtocolVersion::V2) => Agreed::V2(buffers.hand_over(v2)),
                    _ => Agreed::V1(buffers.hand_over(v1)),
                });
            }
        }
        None
    }

    /// Does the handshake over `transport`, and gives that back with the connection.
    pub async fn run<T: Transport>(
        mut self,
        transport: T,
        mut answer_v1: impl FnMut(
            &v1::schema::InitializeRequest,
        ) -> Result<v1::schema::InitializeResponse, RpcError>,
        mut answer_v2: impl FnMut(
            &v2::schema::InitializeRequest,
        ) -> Result<v2::schema::InitializeResponse, RpcError>,
    ) -> (AgreedAgent, T) {
        self.drive(transport, |handshake| handshake.poll(&mut answer_v1, &mut answer_v2)).await
    }
}
