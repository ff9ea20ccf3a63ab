//! Choosing a model in the way that came before config options.
//!
//! The schema has dropped it, but many agents list their models only so: in a field `models` of the
//! response that opens a session, with the method `session/set_model`.

use super::ClientSession;
use super::schema::*;
use crate::schema::codec::*;
use crate::{Request, Result};

object! {
    /// The models that a session offers.
    pub struct SessionModels {
        /// All that can be chosen.
        available_models: Vec<SessionModel> = required("availableModels", lenient_sifted), new list(SessionModel);
        /// The id of the one in use.
        current_model_id: Option<String> = optional("currentModelId", lenient), set into(String);
    }
}

object! {
    /// One of the [`SessionModels`].
    pub struct SessionModel {
        /// What [`SetModelRequest`] calls it.
        model_id: String = required("modelId", strict), new into(String);
        /// What the user calls it.
        name: Option<String> = optional("name", lenient), set into(String);
        /// What it is good for.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The params of `session/set_model`. It is sent and served as an extension is.
    pub struct SetModelRequest {
        /// The session.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The model to use from now on.
        model_id: String = required("modelId", strict), new into(String);
    }
}

impl Request for SetModelRequest {
    const METHOD: &'static str = "session/set_model";
    type Response = Value;
}

fn models(fields: Option<&Meta>) -> Option<SessionModels> {
    serde::Deserialize::deserialize(fields?.get("models")?).ok()
}

macro_rules! lists_models {
    ($($response:ident),*) => {$(
        impl $response {
            /// The models in the old field `models`, which many agents have in place of an option.
            pub fn models(&self) -> Option<SessionModels> {
                models(self.unknown_fields())
            }
        }
    )*};
}

lists_models!(NewSessionResponse, LoadSessionResponse, ResumeSessionResponse);

impl ClientSession {
    /// Switches to one of the [`models`](NewSessionResponse::models). An agent that does not have
    /// the method answers -32601.
    pub async fn set_model(&self, model: impl Into<String>) -> Result<()> {
        self.peer().call(&SetModelRequest::new(self.id(), model)).await.map(drop)
    }
}
