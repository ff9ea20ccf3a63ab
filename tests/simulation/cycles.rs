//! Handlers on both sides that wait on each other, in ways that the simulation has found.

use acp_sansio::RpcError;
use acp_sansio::rpc::RawMessage;
use acp_sansio::testing::{ScriptedPeer, check};
use acp_sansio::v1::{self, schema::Implementation};
use serde_json::{Value, json};

struct Caller;

impl v1::Client for Caller {
    async fn raw_notification(
        &self,
        _: RawMessage,
        agent: v1::AgentHandle,
    ) -> Result<(), RpcError> {
        Ok(agent.call_raw("_outer", &json!({})).await.map(drop)?)
    }

    async fn raw_request(&self, _: RawMessage, agent: v1::AgentHandle) -> Result<Value, RpcError> {
        Ok(agent.call_raw("_inner", &json!({})).await?)
    }
}

#[test]
fn a_request_handlers_call_returns_while_a_notification_handler_waits_for_its_answer() {
    check(0..20, |sim| {
        let (near, far) = sim.link();
        let (_handle, client) = v1::client(Implementation::new("test", "1"), Caller).connect(near);
        sim.spawn(client);
        let mut agent = ScriptedPeer::new(far);
        sim.run(async {
            let hello = agent.expect(json!({ "method": "initialize" })).await?;
            agent.respond(&hello, json!({ "protocolVersion": 1 }));
            agent.notify("_start", json!({}));
            agent.expect(json!({ "method": "_outer" })).await?;
            let needed = agent.request("_needed_for_outer", json!({}));
            let inner = agent.expect(json!({ "method": "_inner" })).await?;
            agent.respond(&inner, json!(7));
            agent.expect(json!({ "id": needed, "result": 7 })).await
        })??;
        Ok(())
    });
}
