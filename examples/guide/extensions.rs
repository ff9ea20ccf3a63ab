//! A request and a notification of your own.

use std::cell::RefCell;

use acp_sansio::handlers::{HandleNotification, HandleRequest};
use acp_sansio::serde_json::json;
use acp_sansio::{ErrorCode, Notification, Request};
use serde::{Deserialize, Serialize};

use crate::setup::*;

#[derive(Serialize, Deserialize)]
struct Opened {
    file: String,
}

impl Notification for Opened {
    const METHOD: &'static str = "_example.com/opened";
}

#[derive(Serialize, Deserialize)]
struct ListOpened {}

impl Request for ListOpened {
    const METHOD: &'static str = "_example.com/list_opened";
    type Response = Vec<String>;
}

#[derive(Default)]
struct Watcher(RefCell<Vec<String>>);

impl v1::Agent for Watcher {
    async fn prompt(&self, request: PromptRequest, turn: AgentSession) -> Handled<PromptResponse> {
        Echo.prompt(request, turn).await
    }
}

impl HandleNotification<v1::AgentRole, Opened> for Watcher {
    async fn handle_notification(&self, opened: Opened, _: ClientHandle) -> Handled<()> {
        self.0.borrow_mut().push(opened.file);
        Ok(())
    }
}

impl HandleRequest<v1::AgentRole, ListOpened> for Watcher {
    async fn handle_request(&self, _: ListOpened, _: ClientHandle) -> Handled<Vec<String>> {
        Ok(self.0.borrow().clone())
    }
}

pub(crate) async fn run() -> Result<()> {
    let agent =
        v1::agent(info(), Watcher::default()).notification::<Opened>().request::<ListOpened>();
    talk(agent, v1::client(info(), ()), async |agent| {
        agent.notify(&Opened { file: "main.rs".into() }).await?;
        assert_eq!(agent.call(&ListOpened {}).await?, ["main.rs"]);

        let unknown = agent.call_raw("_example.com/other", &json!({})).await;
        assert!(unknown.is_err_and(|error| error.code() == Some(ErrorCode::METHOD_NOT_FOUND)));
        Ok(())
    })
    .await
}
