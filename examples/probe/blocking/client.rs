//! The client: blocking calls that serve the agent while they wait.

use std::env;
use std::time::Instant;

use acp_sansio::blocking::{Connection, Handle};
use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{AgentNotification, AgentRequest, ClientConnection, ClientEvent, ClientRole};
use acp_sansio::{Event, Result};

use crate::Failure;
use crate::arguments::Job;
use crate::editor::{Editor, first_option};

pub(crate) fn run(job: &Job, transport: impl Transport + Send + 'static) -> Result<(), Failure> {
    let client = Connection::new(ClientConnection::default(), transport)?;
    let mut editor = Editor::new(job.print);
    let mut on_event = |event| serve(&client, &mut editor, event);

    let files = FileSystemCapabilities::new().read_text_file(true);
    let hello = InitializeRequest::new(ProtocolVersion::V1)
        .client_capabilities(ClientCapabilities::new().fs(files));
    client.call_with(&hello, &mut on_event)?;
    let here = NewSessionRequest::new(AbsolutePath::new(env::current_dir()?)?);
    let session = client.call_with(&here, &mut on_event)?.session_id;

    let prompt = PromptRequest::new(&session, [job.prompt.as_str()]);
    let (start, mut stop) = (Instant::now(), StopReason::EndTurn);
    for _ in 0..job.turns {
        let _timer = job.cancel_timer(|| {
            let (client, session) = (client.handle(), session.clone());
            move || client.cancel(&session)
        });
        stop = client.call_with(&prompt, &mut on_event)?.stop_reason;
    }
    Ok(editor.summarize(&stop, start.elapsed())?)
}

fn serve(client: &Handle<ClientRole>, editor: &mut Editor, event: ClientEvent) -> Result<()> {
    let answered = match event {
        Event::Notification(AgentNotification::Update(note)) => {
            return Ok(editor.show(&note.update)?);
        }
        Event::Request(AgentRequest::ReadTextFile(request, reply)) => {
            match editor.read(&request.path) {
                Ok(file) => client.respond(reply, file),
                Err(error) => client.reject(reply, error.into()),
            }
        }
        Event::Request(AgentRequest::RequestPermission(request, reply)) => {
            match first_option(&request) {
                Ok(choice) => client.respond(reply, &choice),
                Err(error) => client.reject(reply, error),
            }
        }
        _ => Ok(()),
    };
    // The turn goes on, and its own result tells if the connection has ended.
    if let Err(error) = answered {
        eprintln!("probe: could not answer: {error}");
    }
    Ok(())
}
