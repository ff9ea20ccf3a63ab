//! A client and an agent with handlers, on a simulated link.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use acp_sansio::rpc::Usage;
use acp_sansio::testing::{Clock, Conditions, Sim};
use acp_sansio::v1::{self, schema::*};
use acp_sansio::{Config, RpcError};

use crate::Rig;

pub(crate) struct Pair {
    sim: Sim,
    agent: v1::AgentHandle,
    client: v1::ClientHandle,
    handler: Handler,
}

/// Both sides' handler.
#[derive(Clone)]
struct Handler {
    clock: Clock,
    /// The updates to send in a turn, and those that have come.
    updates: Rc<[Cell<usize>; 2]>,
}

impl v1::Agent for Handler {
    async fn prompt(
        &self,
        _: PromptRequest,
        session: v1::AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        // Virtual time passes only when all else waits, so every turn starts before any ends.
        self.clock.sleep(Duration::from_secs(3600)).await;
        for _ in 0..self.updates[0].get() {
            session.say("word").await?;
        }
        Ok(StopReason::EndTurn.into())
    }
}

impl v1::CloseSession for Handler {
    async fn close_session(
        &self,
        _: CloseSessionRequest,
        _: v1::AgentSession,
    ) -> Result<CloseSessionResponse, RpcError> {
        Ok(CloseSessionResponse::new())
    }
}

impl v1::Client for Handler {
    async fn update(&self, _: SessionNotification, _: v1::ClientSession) -> Result<(), RpcError> {
        self.updates[1].set(self.updates[1].get() + 1);
        Ok(())
    }
}

impl Rig for Pair {
    fn new() -> Self {
        let (mut sim, mut conditions) = (Sim::new(0), Conditions::default());
        conditions.piece = 1024;
        let (near, far) = sim.link_with(conditions);
        let handler = Handler { clock: sim.clock(), updates: Rc::default() };
        let (info, config) =
            (Implementation::new("scale", "1"), Config::default().overlapping_prompts(true));
        let (agent, one) = v1::client(info.clone(), handler.clone()).config(config).connect(near);
        let (client, other) =
            v1::agent(info, handler.clone()).close_session().config(config).connect(far);
        sim.spawn(one);
        sim.spawn(other);
        sim.settle().unwrap();
        Self { sim, agent, client, handler }
    }

    fn turns(&mut self, sessions: usize, prompts: usize, text: &str, updates: usize) {
        let Self { sim, agent, client, handler } = self;
        handler.updates[0].set(updates);
        let work = async {
            let (mut opened, mut turns) = (Vec::new(), Vec::new());
            for _ in 0..sessions {
                opened.push(agent.start_session("/").with_updates().await?);
            }
            for (session, _) in opened.iter().cycle().take(sessions * prompts) {
                turns.push(session.prompt(text));
                // So that the output is never blocked, and each prompt goes before it is awaited.
                handler.clock.sleep(Duration::from_millis(1)).await;
            }
            handler.clock.sleep(Duration::from_secs(60)).await;
            assert_eq!([agent.usage().calls, client.usage().requests], [turns.len(); 2]);
            for turn in turns {
                assert_eq!(turn.await?.stop_reason, StopReason::EndTurn);
            }
            for (session, mut stream) in opened {
                session.close().await?;
                let mut events = 0;
                while stream.next().await.transpose()?.is_some() {
                    events += 1;
                }
                assert_eq!(events, updates + prompts);
            }
            acp_sansio::Result::Ok(())
        };
        sim.run(work).unwrap().unwrap_or_else(|error: acp_sansio::Error| panic!("{error}"));
        assert_eq!(handler.updates[1].take(), updates);
    }

    fn is_empty(&self) -> bool {
        [self.agent.usage(), self.client.usage()] == [Usage::default(); 2]
    }
}
