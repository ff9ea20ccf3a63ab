//! A config option that the client changes: the model of each session.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::setup::*;

#[derive(Default)]
struct Models(RefCell<BTreeMap<SessionId, SessionConfigValueId>>);

impl Models {
    fn model(&self, session: &SessionId) -> SessionConfigValueId {
        self.0.borrow().get(session).cloned().unwrap_or_else(|| "small".into())
    }

    fn options(&self, session: &SessionId) -> [SessionConfigOption; 1] {
        let choices = vec![
            SessionConfigSelectOption::new("small", "Small"),
            SessionConfigSelectOption::new("large", "Large"),
        ];
        let select = SessionConfigSelect::new(self.model(session), choices);
        [SessionConfigOption::new("model", "Model", select)
            .category(SessionConfigOptionCategory::Model)]
    }
}

impl v1::Agent for Models {
    async fn new_session(
        &self,
        _: NewSessionRequest,
        client: ClientHandle,
    ) -> Handled<NewSessionResponse> {
        let id = client.fresh_session_id();
        Ok(NewSessionResponse::new(&id).config_options(self.options(&id)))
    }

    async fn prompt(&self, _: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        turn.say(format!("I am {}.", self.model(turn.id()))).await?;
        Ok(StopReason::EndTurn.into())
    }
}

impl v1::SetSessionConfigOption for Models {
    async fn set_session_config_option(
        &self,
        request: SetSessionConfigOptionRequest,
        session: AgentSession,
    ) -> Handled<SetSessionConfigOptionResponse> {
        match (request.config_id.as_str(), request.value) {
            ("model", SessionConfigValue::Id(model)) if model == "small" || model == "large" => {
                self.0.borrow_mut().insert(request.session_id, model);
                Ok(SetSessionConfigOptionResponse::new(self.options(session.id())))
            }
            _ => Err(RpcError::invalid_params("There is no such option or value")),
        }
    }
}

pub(crate) async fn run() -> Result<()> {
    let agent = v1::agent(info(), Models::default()).set_session_config_option();
    talk(agent, v1::client(info(), ()), async |agent| {
        let session = agent.start_session("/home").await?;
        let offered = session.created().and_then(|created| created.config_options.as_ref());
        assert!(offered.is_some_and(|options| options[0].id == "model"));
        assert_eq!(session.ask("Who are you?").await?.text, "I am small.");

        session.set_option("model", "large").await?;
        assert!(session.set_option("model", "huge").await.is_err());
        assert_eq!(session.ask("Who are you?").await?.text, "I am large.");
        Ok(())
    })
    .await
}
