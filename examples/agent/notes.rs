//! The note-keeping agent: it appends each prompt to `NOTES.md` in the session's directory, through
//! the client and with the user's permission.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession, ClientHandle};
use acp_sansio::{Diagnostic, ErrorCode, Result, RpcError, blocking};

/// Serves one client on stdin and stdout, until it hangs up.
pub(crate) fn serve() -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("notes: waiting for an ACP client on stdin; to chat, run the example `client`");
    }
    let agent =
        v1::agent(Implementation::new("notes", env!("CARGO_PKG_VERSION")), Notes::default());
    match blocking::block_on(async { agent.serve(blocking::stdio()?).await }) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("notes: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Handlers share one thread, so their state needs no lock.
#[derive(Default)]
struct Notes {
    files: RefCell<BTreeMap<SessionId, AbsolutePath>>,
    calls: Cell<u64>,
}

impl v1::Agent for Notes {
    async fn new_session(
        &self,
        request: NewSessionRequest,
        client: ClientHandle,
    ) -> Result<NewSessionResponse, RpcError> {
        let id = client.fresh_session_id();
        self.files.borrow_mut().insert(id.clone(), request.cwd.join("NOTES.md"));
        Ok(NewSessionResponse::new(id))
    }

    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        // Prompts for sessions that we did not make never get here.
        let file = self.files.borrow()[session.id()].clone();
        let parts = request.prompt.iter().filter_map(|block| match block {
            ContentBlock::ResourceLink(link) => Some(link.uri.as_str()),
            other => other.as_text(),
        });
        let note = parts.collect::<Vec<_>>().join(" ");
        match session.until_cancelled(self.take_note(&session, file, note.trim())).await {
            Some(outcome) => Ok(outcome.map(|()| StopReason::EndTurn)?.into()),
            None => Ok(StopReason::Cancelled.into()),
        }
    }

    fn diagnostic(&self, diagnostic: Diagnostic) {
        eprintln!("notes: {diagnostic}");
    }
}

impl Notes {
    async fn take_note(
        &self,
        session: &AgentSession,
        file: AbsolutePath,
        note: &str,
    ) -> Result<()> {
        use PlanEntryStatus::{Completed, InProgress, Pending};
        if note.is_empty() {
            return session.say("Tell me what to note.").await;
        }
        session.think("This belongs at the end of the notes.").await?;
        session.update(plan(InProgress, Pending)).await?;
        let old = read(session, &file).await?;
        session.update(plan(Completed, InProgress)).await?;

        let id = ToolCallId::new(format!("note-{}", self.calls.replace(self.calls.get() + 1)));
        let mut diff = Diff::new(&file, appended(old.as_deref(), note));
        diff.old_text = old;
        let call = ToolCall::new(&id, "Add a note to NOTES.md").kind(ToolKind::Edit);
        session.update(call.locations([ToolCallLocation::new(&file)]).content([diff])).await?;

        let status = |status| ToolCallUpdate::new(&id).status(status);
        if !session.confirm(ToolCallUpdate::new(&id).title("Add a note to NOTES.md")).await? {
            session.update(status(ToolCallStatus::Failed)).await?;
            session.update(plan(Completed, Pending)).await?;
            return session.say("I left the notes as they were.").await;
        }
        // The user may have edited the file while the question was open.
        let text = appended(read(session, &file).await?.as_deref(), note);
        if let Err(error) = session.write_text_file(&file, text).await {
            session.update(status(ToolCallStatus::Failed)).await?;
            return Err(error);
        }
        session.update(status(ToolCallStatus::Completed)).await?;
        session.update(plan(Completed, Completed)).await?;
        session.say("Noted in ").await?;
        session.say(format!("{file}.")).await
    }
}

fn plan(read: PlanEntryStatus, add: PlanEntryStatus) -> Plan {
    let entry = |text, status| PlanEntry::new(text, PlanEntryPriority::Medium, status);
    Plan::new([entry("Read the notes", read), entry("Add the new one", add)])
}

/// Only a missing file counts as no notes: writing after any other failure would lose them.
async fn read(session: &AgentSession, file: &AbsolutePath) -> Result<Option<String>> {
    match session.read_text_file(file).await {
        Err(error) if error.code() == Some(ErrorCode::RESOURCE_NOT_FOUND) => Ok(None),
        other => other.map(Some),
    }
}

fn appended(notes: Option<&str>, note: &str) -> String {
    let notes = notes.unwrap_or_default();
    let ending = if notes.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if notes.is_empty() || notes.ends_with('\n') { "" } else { ending };
    format!("{notes}{gap}{}{ending}", note.lines().collect::<Vec<_>>().join(ending))
}
