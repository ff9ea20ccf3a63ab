//! Many connections, and more output than the peer takes.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use acp_sansio::v1;
use acp_sansio::websocket::Server;
use serde_json::json;
use tokio::sync::Barrier;
use tokio::task::JoinSet;

use crate::rig::*;

/// Makes room for a few thousand sockets, for one test at a time.
pub(crate) fn descriptors() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.current.map(|current| current.max(4096));
        setrlimit(Resource::Nofile, limit).expect("the hard limit allows 4,096 descriptors");
    }
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn a_thousand_connections_stream_at_once_with_nothing_lost() {
    const CLIENTS: usize = 1000;
    let _descriptors = descriptors();
    let serving = Serving::new(Server::new());
    runtime().block_on(async {
        let (mut clients, all_open) = (JoinSet::new(), Arc::new(Barrier::new(CLIENTS)));
        for client in 0..CLIENTS {
            let (url, all_open, end) = (serving.url.clone(), all_open.clone(), 100 + client % 100);
            clients.spawn(async move {
                let socket = acp_sansio::tokio::websocket::connect(url).await.unwrap();
                let turn = v1::client(info(), ()).run(socket, async |agent| {
                    let session = agent.start_session("/").await?;
                    all_open.wait().await;
                    session.ask(format!("count {end}")).await
                });
                assert_eq!(turn.await.unwrap().text, counted(end));
            });
        }
        clients.join_all().await;
    });
    (0..CLIENTS).for_each(|_| serving.end().unwrap());
}

#[test]
fn a_client_that_floods_without_reading_is_pushed_back() {
    let serving = Serving::new(Server::new());
    let mut client = serving.bare();
    client.start_turn("count 2000000000");
    client.0.get_ref().set_write_timeout(Some(Duration::from_secs(3))).unwrap();
    let params = json!({ "padding": "x".repeat(64 << 10) });
    let stopped = (0..2000).find_map(|id| {
        // Long ids, so that the unread answers reach the limit on output.
        let id = format!("{id:02000}");
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": "_flood", "params": params });
        client.0.send(request.to_string().into()).err()
    });
    let Some(tungstenite::Error::Io(error)) = stopped else { panic!("{stopped:?}") };
    assert!(matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{error}");
    assert_eq!(dial_and_ask(&serving.url, "others are served").unwrap(), "others are served");
}
