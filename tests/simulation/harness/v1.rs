//! Version 1 in the simulation.

use std::sync::LazyLock;

use acp_sansio::rpc::RawMessage;
use acp_sansio::testing::Sim;
use acp_sansio::v1::schema::*;
#[cfg(feature = "unstable")]
use acp_sansio::v1::unstable::*;
use acp_sansio::v1::{
    self, AgentNotification, AgentRequest, AgentResponse, AgentRole, ClientNotification,
    ClientRequest, ClientResponse, ClientRole,
};
use serde_json::json;

use super::dispatched::{self, Handled, client_session_actions, handlers};
use super::grammar::Grammar;
use super::protocol::{Version, methods};
use super::{Actor, Link, Player};

include!("../generated/v1.rs");

pub(crate) static VERSION: LazyLock<Version> = LazyLock::new(|| Version {
    number: 1,
    methods: methods(),
    grammar: Grammar::new(
        include_str!("../../../schema/grammar/v1.json"),
        include_str!("../../../schema/grammar/v1.unstable.json"),
    ),
    handshake: json!({ "client": { "protocolVersion": 1 }, "agent": { "protocolVersion": 1 } }),
    gates: GATES,
    prompts_are_turns: true,
    roles: [Ways::of::<ClientRole>(client), Ways::of::<AgentRole>(agent)],
});

impl Turns for ClientRole {}
impl Turns for AgentRole {}

const GATES: &[(&str, &str)] = &[
    ("authenticate", "/agent/authMethods"),
    ("logout", "/agent/agentCapabilities/auth/logout"),
    ("auth/status", "/agent/agentCapabilities/auth/status"),
    ("auth/status_update", "/agent/agentCapabilities/auth/status"),
    ("session/load", "/agent/agentCapabilities/loadSession!"),
    ("session/resume", "/agent/agentCapabilities/sessionCapabilities/resume"),
    ("session/list", "/agent/agentCapabilities/sessionCapabilities/list"),
    ("session/close", "/agent/agentCapabilities/sessionCapabilities/close"),
    ("session/delete", "/agent/agentCapabilities/sessionCapabilities/delete"),
    ("session/set_title", "/agent/agentCapabilities/sessionCapabilities/title"),
    (
        "setup:additionalDirectories",
        "/agent/agentCapabilities/sessionCapabilities/additionalDirectories",
    ),
    ("setup:systemPrompt", "/agent/agentCapabilities/sessionCapabilities/systemPrompt"),
    ("block:image", "/agent/agentCapabilities/promptCapabilities/image!"),
    ("block:audio", "/agent/agentCapabilities/promptCapabilities/audio!"),
    ("block:resource", "/agent/agentCapabilities/promptCapabilities/embeddedContext!"),
    ("mcp:http", "/agent/agentCapabilities/mcpCapabilities/http!"),
    ("mcp:sse", "/agent/agentCapabilities/mcpCapabilities/sse!"),
    ("fs/read_text_file", "/client/clientCapabilities/fs/readTextFile!"),
    ("fs/write_text_file", "/client/clientCapabilities/fs/writeTextFile!"),
    ("terminal/create", "/client/clientCapabilities/terminal!"),
    ("terminal/output", "/client/clientCapabilities/terminal!"),
    ("terminal/release", "/client/clientCapabilities/terminal!"),
    ("mode:form", "/client/clientCapabilities/elicitation/form"),
    ("mode:url", "/client/clientCapabilities/elicitation/url"),
    ("elicitation/complete", "/client/clientCapabilities/elicitation/url"),
    ("update:plan_update", "/client/clientCapabilities/plan"),
    ("update:plan_removed", "/client/clientCapabilities/plan"),
    ("update:notice", "/client/clientCapabilities/session/notices"),
    ("update:compaction_update", "/client/clientCapabilities/session/compaction"),
    ("update:subagent_update", "/client/clientCapabilities/subagents"),
    ("update:session_message", "/client/clientCapabilities/subagents"),
    ("?session/fork", "/agent/agentCapabilities/sessionCapabilities/fork"),
    ("?session/archive", "/agent/agentCapabilities/sessionCapabilities/archive"),
    ("?session/unarchive", "/agent/agentCapabilities/sessionCapabilities/archive"),
    ("?session/status", "/agent/agentCapabilities/sessionCapabilities/status"),
    ("?session/options", "/agent/agentCapabilities/sessionCapabilities/options"),
    ("?providers/list", "/agent/agentCapabilities/providers"),
    ("?providers/set", "/agent/agentCapabilities/providers"),
    ("?providers/disable", "/agent/agentCapabilities/providers"),
    ("?quota/status", "/agent/agentCapabilities/quota"),
    ("?quota/status_update", "/agent/agentCapabilities/quota"),
    ("?mcp:acp", "/agent/agentCapabilities/mcpCapabilities/acp!"),
    ("?mcp/message", "/agent/agentCapabilities/mcpCapabilities/acp!"),
    ("?update:prompt_suggestions_update", "/client/clientCapabilities/session/promptSuggestions"),
    ("?update:cursor_update", "/client/clientCapabilities/session/cursors"),
];

// Every route is on whatever is advertised, so only the connection keeps a request from a handler.

fn client(sim: &mut Sim, actor: Actor, link: Link) -> Box<dyn Player> {
    let client = v1::client(Implementation::new("sim", "1"), actor.clone())
        .read_text_file()
        .write_text_file()
        .terminals()
        .form_elicitation()
        .url_elicitation();
    dispatched::start!(sim, actor, link, client, Client)
}

fn agent(sim: &mut Sim, actor: Actor, link: Link) -> Box<dyn Player> {
    let agent = v1::agent(Implementation::new("sim", "1"), actor.clone())
        .authenticate([])
        .load_session()
        .resume_session()
        .list_sessions()
        .close_session()
        .delete_session()
        .set_session_mode();
    dispatched::start!(sim, actor, link, agent, Agent)
}

handlers! { ClientRole:
    v1::Client {
        baseline raw(RawMessage, peer);
        notification update(SessionNotification, session);
        notification auth_status_update(AuthStatusUpdateNotification, peer);
        request request_permission(RequestPermissionRequest, session);
    }
    v1::ReadTextFile { request read_text_file(ReadTextFileRequest, session); }
    v1::WriteTextFile { request write_text_file(WriteTextFileRequest, session); }
    v1::Terminals {
        request create_terminal(CreateTerminalRequest, session);
        request terminal_output(TerminalOutputRequest, session);
        request wait_for_terminal_exit(WaitForTerminalExitRequest, session);
        request kill_terminal(KillTerminalRequest, session);
        request release_terminal(ReleaseTerminalRequest, session);
    }
    v1::FormElicitation { elicitation elicit_form(v1::FormRequest, peer); }
    v1::UrlElicitation {
        elicitation elicit_url(v1::UrlRequest, peer);
        notification complete_elicitation(CompleteElicitationNotification, peer);
    }
}

handlers! { AgentRole:
    v1::Agent {
        baseline raw(RawMessage, peer);
        request prompt(PromptRequest, session);
        request new_session(NewSessionRequest, peer);
        notification cancel(CancelNotification, session);
    }
    v1::Authenticate { request authenticate(AuthenticateRequest, peer); }
    v1::LoadSession { request load_session(LoadSessionRequest, session); }
    v1::ResumeSession { request resume_session(ResumeSessionRequest, session); }
    v1::ListSessions { request list_sessions(ListSessionsRequest, peer); }
    v1::CloseSession { request close_session(CloseSessionRequest, session); }
    v1::DeleteSession { request delete_session(DeleteSessionRequest, session); }
    v1::SetSessionMode { request set_session_mode(SetSessionModeRequest, session); }
}

client_session_actions!();

impl Handled for AgentRole {
    async fn session_action(actor: &Actor, peer: &v1::ClientHandle) -> acp_sansio::Result<()> {
        let session = peer.session(actor.session());
        match actor.dice.below(4) {
            0 => session.say("hi").await,
            1 => session.update_after_response(SessionUpdate::agent_message("hi")).await,
            2 => session.confirm(ToolCallUpdate::new("t")).await.map(drop),
            _ => {
                let terminal = session.create_terminal("ls", ["-l"]).await?;
                terminal.output().await?;
                if actor.one_in(2) { terminal.release().await } else { Ok(()) }
            }
        }
    }
}
