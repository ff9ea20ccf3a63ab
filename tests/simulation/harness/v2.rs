//! Version 2 in the simulation.

use std::any::Any;
use std::sync::LazyLock;

use acp_sansio::rpc::RawMessage;
use acp_sansio::testing::Sim;
use acp_sansio::v2::schema::*;
#[cfg(feature = "unstable")]
use acp_sansio::v2::unstable::*;
use acp_sansio::v2::{
    self, AgentNotification, AgentRequest, AgentResponse, AgentRole, ClientNotification,
    ClientRequest, ClientResponse, ClientRole,
};
use serde_json::json;

use super::actor::TURN;
use super::dispatched::{self, Handled, client_session_actions, handlers};
use super::grammar::Grammar;
use super::protocol::{Version, methods};
use super::{Actor, Link, Player};

include!("../generated/v2.rs");

pub(crate) static VERSION: LazyLock<Version> = LazyLock::new(|| {
    let least = json!({ "protocolVersion": 2, "info": { "name": "sim", "version": "1" } });
    Version {
        number: 2,
        methods: methods(),
        grammar: Grammar::new(
            include_str!("../../../schema/grammar/v2.json"),
            include_str!("../../../schema/grammar/v2.unstable.json"),
        ),
        handshake: json!({ "client": least, "agent": least }),
        gates: GATES,
        prompts_are_turns: false,
        roles: [Ways::of::<ClientRole>(client), Ways::of::<AgentRole>(agent)],
    }
});

const GATES: &[(&str, &str)] = &[
    ("auth/login", "/agent/authMethods"),
    ("auth/logout", "/agent/authMethods"),
    ("auth/status", "/agent/capabilities/auth/status"),
    ("auth/status_update", "/agent/capabilities/auth/status"),
    ("session/new", "/agent/capabilities/session"),
    ("session/close", "/agent/capabilities/session"),
    ("session/update", "/agent/capabilities/session"),
    ("session/delete", "/agent/capabilities/session/delete"),
    ("session/set_title", "/agent/capabilities/session/title"),
    ("setup:additionalDirectories", "/agent/capabilities/session/additionalDirectories"),
    ("setup:systemPrompt", "/agent/capabilities/session/systemPrompt"),
    ("block:image", "/agent/capabilities/session/prompt/image"),
    ("block:audio", "/agent/capabilities/session/prompt/audio"),
    ("block:resource", "/agent/capabilities/session/prompt/embeddedContext"),
    ("mcp:stdio", "/agent/capabilities/session/mcp/stdio"),
    ("mcp:http", "/agent/capabilities/session/mcp/http"),
    ("mode:form", "/client/capabilities/elicitation/form"),
    ("mode:url", "/client/capabilities/elicitation/url"),
    ("elicitation/complete", "/client/capabilities/elicitation/url"),
    ("?session/fork", "/agent/capabilities/session/fork"),
    ("?session/archive", "/agent/capabilities/session/archive"),
    ("?session/unarchive", "/agent/capabilities/session/archive"),
    ("?session/status", "/agent/capabilities/session/status"),
    ("?session/options", "/agent/capabilities/session/options"),
    ("?providers/list", "/agent/capabilities/providers"),
    ("?providers/set", "/agent/capabilities/providers"),
    ("?providers/disable", "/agent/capabilities/providers"),
    ("?quota/status", "/agent/capabilities/quota"),
    ("?quota/status_update", "/agent/capabilities/quota"),
    ("?mcp:acp", "/agent/capabilities/session/mcp/acp"),
    ("?mcp/message", "/agent/capabilities/session/mcp/acp"),
    ("?update:prompt_suggestions_update", "/client/capabilities/session/promptSuggestions"),
];

impl Turns for ClientRole {}

impl Turns for AgentRole {
    fn start_turn(
        end: &mut v2::AgentConnection,
        request: &mut Message,
        token: Box<dyn Token<Self>>,
    ) -> Option<Box<dyn Token<Self>>> {
        if request.method != "session/prompt" {
            return Some(token);
        }
        let reply = (token as Box<dyn Any>).downcast().unwrap();
        let prompt = PromptRequest::deserialize(&request.params).unwrap();
        let turn = end.start_turn(*reply, &prompt, format!("m{}", request.params["_meta"]["n"]));
        request.method = TURN.into();
        Some(Box::new(turn.ok()??))
    }

    fn start_work(end: &mut v2::AgentConnection, session: &str) -> Option<Box<dyn Token<Self>>> {
        Some(Box::new(end.start_work(&session.into()).ok()?))
    }
}

fn client(sim: &mut Sim, actor: Actor, link: Link) -> Box<dyn Player> {
    let client = v2::client(Implementation::new("sim", "1"), actor.clone());
    dispatched::start!(sim, actor, link, client.form_elicitation().url_elicitation(), Client)
}

fn agent(sim: &mut Sim, actor: Actor, link: Link) -> Box<dyn Player> {
    let agent = v2::agent(Implementation::new("sim", "1"), actor.clone());
    dispatched::start!(
        sim,
        actor,
        link,
        agent.authenticate([]).delete_session().cancel_tool_call(),
        Agent
    )
}

handlers! { ClientRole:
    v2::Client {
        baseline raw(RawMessage, peer);
        notification update(SessionNotification, session);
        request request_permission(RequestPermissionRequest, session);
    }
    v2::FormElicitation { elicitation elicit_form(v2::FormRequest, peer); }
    v2::UrlElicitation { elicitation elicit_url(v2::UrlRequest, peer); }
}

handlers! { AgentRole:
    v2::Agent {
        baseline raw(RawMessage, peer);
        turn prompt(PromptRequest, session);
        request new_session(NewSessionRequest, peer);
        request resume_session(ResumeSessionRequest, session);
        request close_session(CloseSessionRequest, session);
        notification cancel(CancelNotification, session);
    }
    v2::Authenticate {
        request login(LoginAuthRequest, peer);
        request logout(LogoutAuthRequest, peer);
    }
    v2::DeleteSession { request delete_session(DeleteSessionRequest, session); }
    v2::CancelToolCall { request cancel_tool_call(CancelToolCallRequest, session); }
}

client_session_actions!();

impl Handled for AgentRole {
    async fn session_action(actor: &Actor, peer: &v2::ClientHandle) -> acp_sansio::Result<()> {
        let session = peer.session(actor.session());
        match actor.dice.below(3) {
            0 => session.think("hm").await,
            1 => {
                let question = actor.plain_params("session/request_permission").unwrap_or_default();
                let mut question = RequestPermissionRequest::deserialize(question).unwrap();
                question.session_id = session.id().clone();
                peer.call_in_background(&question).await.map(drop)
            }
            _ => {
                let work = async |turn: v2::AgentSession| {
                    turn.until_cancelled(actor.pause()).await;
                    Ok(IdleStateUpdate::new())
                };
                session.start_work(work).await
            }
        }
    }
}
