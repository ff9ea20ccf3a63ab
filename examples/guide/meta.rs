//! Custom data in `_meta`, and fields that an update can keep, set or clear.

use acp_sansio::serde_json::json;

use crate::setup::*;

const TRACE: &str = "example.com/trace";

struct Titler;

impl v1::Agent for Titler {
    async fn prompt(&self, request: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        turn.update(SessionInfoUpdate::new().title("Draft")).await?;
        // This one leaves the title as it is, and the next removes it.
        turn.update(SessionInfoUpdate::new().updated_at("2030-01-01T00:00:00Z")).await?;
        let mut clear = SessionInfoUpdate::new();
        clear.title = Patch::Clear;
        turn.update(clear).await?;

        let mut response = PromptResponse::new(StopReason::EndTurn);
        response.meta = request.meta;
        Ok(response)
    }
}

pub(crate) async fn run() -> Result<()> {
    let agent = v1::agent(info(), Titler).advertise(|hello| {
        hello.agent_capabilities.meta.get_or_insert_default().insert(TRACE.into(), json!(true));
    });
    talk(agent, v1::client(info(), ()), async |agent| {
        let offered = agent.agent().await?.agent_capabilities.meta;
        assert!(offered.is_some_and(|meta| meta.contains_key(TRACE)));

        let session = agent.start_session("/home").await?;
        let trace = Meta::from_iter([(TRACE.into(), json!("a1"))]);
        let end =
            agent.prompt(PromptRequest::new(session.id(), ["Hi"]).meta(trace.clone())).await?;
        assert_eq!(end.meta, Some(trace));

        let (mut title, mut titles) = (None, Vec::new());
        let follow = |update| {
            if let SessionUpdate::SessionInfoUpdate(info) = update {
                info.title.apply(&mut title);
                titles.push(title.clone());
            }
        };
        session.prompt_with("Again", follow).await?;
        assert_eq!(titles, [Some("Draft".into()), Some("Draft".into()), None]);
        Ok(())
    })
    .await
}
