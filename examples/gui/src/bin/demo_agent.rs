//! A scripted agent, for trying the window with no account and for its tests. It changes no file.
//!
//! The prompt `flood N` gets N lines, `crash` ends the process, and any other gets a short turn that
//! asks for permission. With `--sign-in` it opens no session until the user has signed in.

use acp_sansio::blocking::{self, Connection};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{AgentConnection, AgentRole, ClientRequest};
use acp_sansio::{ErrorCode, Event, Result, RpcError};

fn main() -> Result<()> {
    let client = Connection::new(AgentConnection::default(), blocking::stdio()?)?;
    let mut signed_in = std::env::args().all(|word| word != "--sign-in");
    while let Some(event) = client.next_event() {
        let Event::Request(request) = event else { continue };
        match request {
            ClientRequest::Initialize(_, reply) => {
                let hello = InitializeResponse::new(ProtocolVersion::V1)
                    .agent_info(Implementation::new("Demo agent", env!("CARGO_PKG_VERSION")))
                    .auth_methods([AuthMethodAgent::new("guest", "Sign in as a guest")]);
                client.respond(reply, &hello)?;
            }
            ClientRequest::Authenticate(_, reply) => {
                signed_in = true;
                client.respond(reply, &AuthenticateResponse::new())?;
            }
            ClientRequest::NewSession(_, reply) if signed_in => {
                client.respond(reply, &NewSessionResponse::new("demo"))?;
            }
            ClientRequest::NewSession(_, reply) => {
                client.reject(reply, RpcError::new(ErrorCode::AUTH_REQUIRED, "Who is there?"))?;
            }
            ClientRequest::Prompt(prompt, reply) => {
                let text = prompt.prompt.iter().find_map(ContentBlock::as_text).unwrap_or_default();
                if text == "crash" {
                    eprintln!("out of tea");
                    std::process::exit(3);
                } else if let Some(Ok(lines)) = text.strip_prefix("flood ").map(str::parse::<u64>) {
                    for line in (1..=lines).take_while(|_| !reply.is_cancelled()) {
                        let chunk = SessionUpdate::agent_message(format!("Line {line}\n"));
                        client.update(&prompt.session_id, &chunk)?;
                    }
                } else {
                    let call = format!("edit-{}", reply.request_id());
                    propose_an_edit(&client, &prompt.session_id, &call)?;
                }
                client.respond(reply, &StopReason::EndTurn.into())?;
            }
            _ => {}
        }
    }
    client.close()
}

fn propose_an_edit(client: &Connection<AgentRole>, session: &SessionId, id: &str) -> Result<()> {
    let send = |update: SessionUpdate| client.update(session, &update);
    let plan = |edit| {
        let step = |text, status| PlanEntry::new(text, PlanEntryPriority::Medium, status);
        let steps = [step("Find the greeting", PlanEntryStatus::Completed), step("Edit it", edit)];
        send(SessionUpdate::Plan(Plan::new(steps)))
    };
    send(SessionUpdate::agent_thought("The greeting ignores its argument."))?;
    plan(PlanEntryStatus::InProgress)?;
    send(SessionUpdate::agent_message("`greet` never uses **name**. "))?;
    send(SessionUpdate::agent_message("One line will fix that."))?;

    let source = |text| format!("fn greet(name: &str) {{\n    println!(\"{text}\");\n}}\n");
    let diff = Diff::new(AbsolutePath::new("/project/src/greet.rs")?, source("Hello, {name}!"));
    let call =
        ToolCallUpdate::new(id).title("Edit greet.rs").content([diff.old_text(source("Hello!"))]);
    let options = [
        PermissionOption::new("allow", "Allow", PermissionOptionKind::AllowOnce),
        PermissionOption::new("reject", "Reject", PermissionOptionKind::RejectOnce),
    ];
    let (status, verdict) =
        match client.call(&RequestPermissionRequest::new(session, call, options))?.outcome {
            RequestPermissionOutcome::Selected(choice) if choice.option_id.as_str() == "allow" => {
                plan(PlanEntryStatus::Completed)?;
                (ToolCallStatus::Completed, "You allowed it.")
            }
            RequestPermissionOutcome::Selected(_) => (ToolCallStatus::Failed, "You rejected it."),
            _ => return send(SessionUpdate::agent_message("You did not choose.")),
        };
    send(SessionUpdate::ToolCallUpdate(ToolCallUpdate::new(id).status(status)))?;
    send(SessionUpdate::agent_message(verdict))
}
