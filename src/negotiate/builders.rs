//! Negotiation for the handler traits.

use super::{AgentHandshake, Agreed, ClientHandshake};
use crate::handlers::{Builder, HandlerRole, Routes, answer_initialize};
use crate::protocol::Connection;
use crate::transport::Transport;
use crate::{Error, Result, v1, v2};

/// Serves one client, in whichever version it asks for, until the connection ends.
///
/// ```no_run
/// # use acp_sansio::{negotiate, transport::Transport, v1, v1::schema::Implementation, v2};
/// # async fn serve(old: impl v1::Agent, new: impl v2::Agent, transport: impl Transport) -> acp_sansio::Result<()> {
/// let info = Implementation::new("both", "1.0");
/// negotiate::serve(v1::agent(info.clone(), old), v2::agent(info, new), transport).await
/// # }
/// ```
pub async fn serve<H1, L1, H2, L2>(
    v1: Builder<v1::AgentRole, H1, L1>,
    v2: Builder<v2::AgentRole, H2, L2>,
    transport: impl Transport,
) -> Result<()>
where
    H1: v1::Agent,
    H2: v2::Agent,
    L1: Routes<v1::AgentRole, H1>,
    L2: Routes<v2::AgentRole, H2>,
{
    match accept(v1, v2, transport).await {
        (Agreed::V1(agent), transport) => agent.serve(transport).await,
        (Agreed::V2(agent), transport) => agent.serve(transport).await,
    }
}

/// Waits until the client has settled on a version, as an [`AgentHandshake`] does. Go on with the
/// `serve` or `connect` of the builder that it gives, over the transport that it gives back.
pub async fn accept<H1: v1::Agent, L1, H2: v2::Agent, L2, T: Transport>(
    mut v1: Builder<v1::AgentRole, H1, L1>,
    mut v2: Builder<v2::AgentRole, H2, L2>,
    transport: T,
) -> (Agreed<Builder<v1::AgentRole, H1, L1>, Builder<v2::AgentRole, H2, L2>>, T) {
    let cores = (
        v1.replace_connection(Connection::default()),
        v2.replace_connection(Connection::default()),
    );
    let (config_v1, config_v2) = (cores.0.config(), cores.1.config());
    let handshake = AgentHandshake::new(cores.0, cores.1);
    let ((old, says_v1), (new, says_v2)) = (v1.parts(), v2.parts());
    let (agreed, transport) = handshake
        .run(
            transport,
            |request| {
                unless_it_panics(|| {
                    answer_initialize::<v1::Version1>(request, (says_v1.clone(), config_v1), |it| {
                        old.initialize(request, it)
                    })
                })
            },
            |request| {
                unless_it_panics(|| {
                    answer_initialize::<v2::Version2>(request, (says_v2.clone(), config_v2), |it| {
                        new.initialize(request, it)
                    })
                })
            },
        )
        .await;
    match agreed {
        Agreed::V1(connection) => (Agreed::V1(agreed_on(v1, connection)), transport),
        Agreed::V2(connection) => (Agreed::V2(agreed_on(v2, connection)), transport),
    }
}

fn agreed_on<R: HandlerRole, H, L>(
    mut builder: Builder<R, H, L>,
    connection: Connection<R>,
) -> Builder<R, H, L> {
    builder.replace_connection(connection);
    builder
}

/// A handler's panic fails its own request and nothing else.
fn unless_it_panics<T>(
    answer: impl FnOnce() -> Result<T, crate::RpcError>,
) -> Result<T, crate::RpcError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(answer))
        .unwrap_or_else(|_| Err(crate::RpcError::internal("The handler did not finish")))
}

/// Agrees on the highest version that the agent speaks, as a [`ClientHandshake`] does, over a
/// transport from `dial`. Go on with the `run` or `connect` of the builder that it gives, over the
/// transport that it gives back; its capabilities are all in force.
///
/// ```no_run
/// # use acp_sansio::{negotiate::{self, Agreed}, transport::Transport, v1, v1::schema::Implementation, v2};
/// # async fn ask<T: Transport>(launch: impl Fn() -> std::io::Result<T>) -> acp_sansio::Result<String> {
/// let info = Implementation::new("asker", "1.0");
/// let (old, new) = (v1::client(info.clone(), ()), v2::client(info, ()));
/// match negotiate::connect(old, new, || async { launch() }).await? {
///     (Agreed::V1(client), transport) => {
///         client.run(transport, async |agent| Ok(agent.start_session("/home").await?.ask("Hi").await?.text)).await
///     }
///     (Agreed::V2(client), transport) => {
///         client.run(transport, async |agent| Ok(agent.start_session("/home").await?.ask("Hi").await?.text)).await
///     }
/// }
/// # }
/// ```
pub async fn connect<H1, L1, H2, L2, T, F, E>(
    mut v1: Builder<v1::ClientRole, H1, L1>,
    mut v2: Builder<v2::ClientRole, H2, L2>,
    dial: impl FnMut() -> F,
) -> Result<(Agreed<Builder<v1::ClientRole, H1, L1>, Builder<v2::ClientRole, H2, L2>>, T)>
where
    T: Transport,
    F: Future<Output = Result<T, E>>,
    Error: From<E>,
{
    let (offer_v1, offer_v2) = (v1.parts().1.clone(), v2.parts().1.clone());
    let handshake = ClientHandshake::new(
        v1.replace_connection(Connection::default()),
        offer_v1,
        v2.replace_connection(Connection::default()),
        offer_v2,
    )?;
    Ok(match handshake.run(dial).await? {
        (Agreed::V1(connection), transport) => (Agreed::V1(agreed_on(v1, connection)), transport),
        (Agreed::V2(connection), transport) => (Agreed::V2(agreed_on(v2, connection)), transport),
    })
}
