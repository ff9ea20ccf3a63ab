//! Where the connection's future can run.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentHandle, AgentSession, ClientHandle, ClientSession};
use acp_sansio::{RpcError, memory};

use crate::capabilities;
use crate::peers::{CWD, info};
use crate::rigs::{Blocking, Memory, Rig};

#[derive(Clone, Default)]
struct Counter(Arc<AtomicUsize>);

impl v1::Agent for Counter {
    async fn prompt(
        &self,
        _: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        let worker = tokio::spawn(async move {
            let text = session.read_text_file(AbsolutePath::new("/work/a")?).await?;
            for _ in 0..100 {
                session.say(text.as_str()).await?;
            }
            session.until_cancelled(session.confirm(ToolCallUpdate::new("t"))).await.transpose()
        });
        worker.await.unwrap()?;
        Ok(StopReason::EndTurn.into())
    }
}

impl v1::CloseSession for Counter {
    async fn close_session(
        &self,
        _: CloseSessionRequest,
        _: AgentSession,
    ) -> Result<CloseSessionResponse, RpcError> {
        Ok(Default::default())
    }
}

impl v1::Client for Counter {
    async fn update(&self, _: SessionNotification, _: ClientSession) -> Result<(), RpcError> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
}

impl v1::ReadTextFile for Counter {
    async fn read_text_file(
        &self,
        _: ReadTextFileRequest,
        _: ClientSession,
    ) -> Result<ReadTextFileResponse, RpcError> {
        tokio::task::yield_now().await;
        Ok(ReadTextFileResponse::new("ab"))
    }
}

async fn turns(agent: AgentHandle) -> acp_sansio::Result<()> {
    let (session, _) = agent.start_session(CWD).with_updates().await?;
    for _ in 0..5 {
        assert_eq!(session.ask("go").await?.text.len(), 200);
    }
    session.cancel_and_wait().await?;
    session.close().await
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn a_send_and_sync_handler_runs_under_spawn_on_many_threads() {
    let (counter, (near, far)) = (Counter::default(), memory::pair());
    let served = tokio::spawn(v1::agent(info(), counter.clone()).close_session().serve(far));
    let (agent, connection) = v1::client(info(), counter.clone()).read_text_file().connect(near);
    let connection = tokio::spawn(connection);
    let sessions: Vec<_> = (0..50).map(|_| tokio::spawn(turns(agent.clone()))).collect();
    drop(agent);
    for task in sessions.into_iter().chain([connection, served]) {
        task.await.unwrap().unwrap();
    }
    assert_eq!(counter.0.load(Ordering::Relaxed), 50 * 5 * 100);
}

#[tokio::test(flavor = "multi_thread")]
async fn run_can_be_spawned_too() {
    let (counter, (near, far)) = (Counter::default(), memory::pair());
    tokio::spawn(v1::agent(info(), counter.clone()).close_session().serve(far));
    let client = v1::client(info(), counter.clone()).read_text_file();
    tokio::spawn(client.run(near, async |agent| turns(agent).await)).await.unwrap().unwrap();
    assert_eq!(counter.0.load(Ordering::Relaxed), 500);
}

#[test]
fn requests_are_served_on_a_stack_of_256_kib() {
    let small = std::thread::Builder::new().stack_size(256 << 10);
    let thread = small.spawn(|| {
        Memory::block_on(Box::pin(capabilities::every_agent_method_is_routed_and_advertised::<
            Memory,
        >()));
        Blocking::block_on(Box::pin(capabilities::every_client_method_is_routed_and_advertised::<
            Blocking,
        >()));
    });
    thread.unwrap().join().unwrap();
}

const _: fn() = || {
    fn shareable<T: Clone + Send + Sync + 'static>() {}
    shareable::<(AgentHandle, ClientHandle, AgentSession, ClientSession, v1::TerminalHandle)>();
};

#[test]
fn a_send_that_is_given_up_while_it_waits_leaves_nothing_behind() {
    struct Task;
    impl std::task::Wake for Task {
        fn wake(self: Arc<Self>) {}
    }
    let (task, (near, _far)) = (Arc::new(Task), memory::pair());
    let (agent, _connection) = v1::client(info(), ()).connect(near);
    for _ in 0..10 {
        let waker = task.clone().into();
        let send = std::pin::pin!(agent.notify_raw("_tick", &serde_json::Value::Null));
        assert!(send.poll(&mut std::task::Context::from_waker(&waker)).is_pending());
    }
    assert_eq!(Arc::strong_count(&task), 1);
}
