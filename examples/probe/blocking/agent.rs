//! The agent: one loop over events. A turn that waits on the client is put aside, so other sessions
//! are served meanwhile.

use std::collections::BTreeMap;

use acp_sansio::blocking::{Connection, Handle};
use acp_sansio::rpc::{CallId, ReplyId};
use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{AgentConnection, AgentEvent, AgentRole, ClientRequest, ClientResponse};
use acp_sansio::{Event, Reply, Result, RpcError};

use crate::Failure;
use crate::work::{Work, choice, prompt_capabilities};

pub(crate) fn run(transport: impl Transport + Send + 'static) -> Result<(), Failure> {
    let connection = Connection::new(AgentConnection::default(), transport)?;
    let (turns, calls) = Default::default();
    let mut agent = Agent { client: connection.handle(), sessions: 0, turns, calls };
    while let Some(event) = connection.next_event() {
        if let Err(error) = agent.serve(event) {
            eprintln!("probe: could not answer: {error}");
        }
    }
    drop(agent);
    Ok(connection.close()?)
}

struct Agent {
    client: Handle<AgentRole>,
    sessions: u64,
    turns: BTreeMap<ReplyId, Turn>,
    /// The turn that each open call belongs to.
    calls: BTreeMap<CallId, ReplyId>,
}

struct Turn {
    session: SessionId,
    reply: Reply<PromptResponse>,
    work: Work,
    reads_answered: usize,
    bytes_read: usize,
}

/// Whether a turn is over. The connection makes its stop reason `cancelled` if it was.
type Progress = Result<bool, RpcError>;

impl Agent {
    fn serve(&mut self, event: AgentEvent) -> Result<()> {
        match event {
            Event::Request(ClientRequest::Initialize(_, reply)) => {
                let can = AgentCapabilities::new().prompt_capabilities(prompt_capabilities());
                let hello = InitializeResponse::new(ProtocolVersion::V1).agent_capabilities(can);
                self.client.respond(reply, &hello)
            }
            Event::Request(ClientRequest::NewSession(_, reply)) => {
                self.sessions += 1;
                let session = NewSessionResponse::new(format!("session-{}", self.sessions));
                self.client.respond(reply, &session)
            }
            Event::Request(ClientRequest::Prompt(request, reply)) => {
                let work = match Work::of(&request) {
                    Ok(work) => work,
                    Err(error) => return self.client.reject(reply, error),
                };
                let session = request.session_id;
                let turn = Turn { session, reply, work, reads_answered: 0, bytes_read: 0 };
                let progress = self.start(&turn, request.prompt);
                self.settle(turn, progress)
            }
            Event::Response(call, result) => {
                let turn = self.calls.remove(&call).and_then(|id| self.turns.remove(&id));
                let Some(mut turn) = turn else { return Ok(()) };
                let progress = self.resume(&mut turn, result);
                self.settle(turn, progress)
            }
            Event::Withdrawn(id) => match self.turns.remove(&id) {
                Some(turn) => {
                    let over = matches!(turn.work, Work::Wait);
                    self.settle(turn, Ok(over))
                }
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn start(&mut self, turn: &Turn, prompt: Vec<ContentBlock>) -> Progress {
        match &turn.work {
            Work::Replay { passes, updates } => {
                let stream = (0..*passes).flat_map(|_| updates);
                for update in stream.take_while(|_| !turn.reply.is_cancelled()) {
                    self.client.update(&turn.session, update)?;
                }
            }
            Work::Read { count: 0, .. } => self.say(turn, "0")?,
            Work::Read { count, width, request } => {
                (0..*width.min(count)).try_for_each(|_| self.call(turn, request))?;
                return Ok(false);
            }
            Work::Ask(request) => {
                self.call(turn, &**request)?;
                return Ok(false);
            }
            Work::Wait => {
                self.say(turn, "waiting")?;
                return Ok(turn.reply.is_cancelled());
            }
            Work::Echo => prompt.into_iter().try_for_each(|block| self.say(turn, block))?,
        }
        Ok(true)
    }

    fn resume(&mut self, turn: &mut Turn, result: Result<ClientResponse>) -> Progress {
        match (result?, &turn.work) {
            (ClientResponse::ReadTextFile(file), Work::Read { count, width, request }) => {
                turn.reads_answered += 1;
                turn.bytes_read += file.content.len();
                if *width <= count - turn.reads_answered {
                    self.call(turn, request)?;
                }
                if turn.reads_answered < *count {
                    return Ok(false);
                }
                self.say(turn, turn.bytes_read.to_string())?;
            }
            (ClientResponse::RequestPermission(answer), _) => self.say(turn, choice(&answer))?,
            _ => return Err(RpcError::internal("an answer to a call that was not made")),
        }
        Ok(true)
    }

    fn settle(&mut self, turn: Turn, progress: Progress) -> Result<()> {
        match progress {
            Ok(true) => self.client.respond(turn.reply, &StopReason::EndTurn.into()),
            Ok(false) => {
                self.turns.insert(turn.reply.id(), turn);
                Ok(())
            }
            Err(error) => self.client.reject(turn.reply, error),
        }
    }

    fn call(&mut self, turn: &Turn, request: &impl acp_sansio::Request) -> Result<()> {
        self.calls.insert(self.client.request(request)?.id(), turn.reply.id());
        Ok(())
    }

    fn say(&self, turn: &Turn, content: impl Into<ContentBlock>) -> Result<()> {
        self.client.update(&turn.session, &SessionUpdate::agent_message(content))
    }
}
