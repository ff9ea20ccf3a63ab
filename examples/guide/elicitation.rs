//! Asking the user to fill in a form, and to open a URL.

use crate::setup::*;

struct Curious;

impl v1::Agent for Curious {
    async fn prompt(&self, _: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        let form = ElicitationSchema::new().field("branch", StringPropertySchema::new());
        let answers = turn.elicit_form("Where do I push?", form.required(["branch"])).await?;
        if let Some(ElicitationContentValue::String(branch)) = answers.get("branch") {
            turn.say(format!("Pushing to {branch}.")).await?;
        }

        // A secret goes through a URL, where neither the client nor the model sees it.
        let consent =
            turn.elicit_url("Grant access", "grant-1", "https://example.com/grant").await?;
        if consent.is_accepted() {
            turn.peer()
                .complete_elicitation(CompleteElicitationNotification::new("grant-1"))
                .await?;
            turn.say(" Done.").await?;
        }
        Ok(StopReason::EndTurn.into())
    }
}

struct User;

impl v1::Client for User {}

impl v1::FormElicitation for User {
    async fn elicit_form(
        &self,
        request: v1::FormRequest,
        _: AgentHandle,
    ) -> Handled<CreateElicitationResponse> {
        let fields = request.mode.requested_schema.properties.into_keys();
        Ok(CreateElicitationResponse::submit(fields.map(|name| (name, "main"))))
    }
}

impl v1::UrlElicitation for User {
    async fn elicit_url(
        &self,
        request: v1::UrlRequest,
        _: AgentHandle,
    ) -> Handled<CreateElicitationResponse> {
        Ok(match request.mode.url.starts_with("https://example.com/") {
            true => CreateElicitationResponse::accept(),
            false => CreateElicitationResponse::decline(),
        })
    }
}

pub(crate) async fn run() -> Result<()> {
    let client = v1::client(info(), User).form_elicitation().url_elicitation();
    talk(v1::agent(info(), Curious), client, async |agent| {
        let answer = agent.start_session("/home").await?.ask("Push").await?;
        assert_eq!(answer.text, "Pushing to main. Done.");
        Ok(())
    })
    .await
}
