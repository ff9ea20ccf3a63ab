//! Two bare connections.

use acp_sansio::Event;
use acp_sansio::rpc::{Connection, Role, Usage};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{AgentConnection, AgentResponse, ClientConnection, ClientRequest};

use crate::Rig;

pub(crate) struct Pair {
    client: ClientConnection,
    agent: AgentConnection,
    /// Every session that the agent has made.
    made: usize,
    /// What the client has been given since it was last looked at.
    opened: Vec<SessionId>,
    updates: usize,
    responses: usize,
}

/// Moves one piece, if there is one and it is wanted.
fn carry(from: &mut Connection<impl Role>, to: &mut Connection<impl Role>) -> bool {
    let count = if to.wants_read() { from.outbound().len().min(1024) } else { 0 };
    to.receive(&from.outbound()[..count]);
    from.advance(count);
    count > 0
}

impl Pair {
    /// Gives the agent all that the client has sent, and the requests that this makes.
    fn deliver(&mut self) -> Vec<ClientRequest> {
        let mut requests = Vec::new();
        while carry(&mut self.client, &mut self.agent) {
            while let Some(event) = self.agent.poll_event() {
                let Event::Request(request) = event else { panic!("{event:?}") };
                requests.push(request);
            }
        }
        requests
    }

    fn hear(&mut self) {
        while carry(&mut self.agent, &mut self.client) {
            while let Some(event) = self.client.poll_event() {
                match event {
                    Event::Notification(_) => self.updates += 1,
                    Event::Response(_, Ok(AgentResponse::NewSession(it))) => {
                        self.opened.push(it.session_id)
                    }
                    Event::Response(_, Ok(_)) => self.responses += 1,
                    other => panic!("{other:?}"),
                }
            }
        }
    }

    /// Has all the requests open at once, and then answers them.
    fn exchange<Q: acp_sansio::Request>(
        &mut self,
        params: impl IntoIterator<Item = Q>,
        updates: usize,
    ) {
        let mut open = Vec::new();
        for params in params {
            self.client.request(&params).unwrap();
            open.extend(self.deliver());
        }
        assert_eq!(self.client.usage().calls, open.len());
        for request in open {
            self.answer(request, updates).unwrap();
        }
        self.hear();
        assert_eq!(std::mem::take(&mut self.updates), updates);
    }

    fn answer(&mut self, request: ClientRequest, updates: usize) -> acp_sansio::Result<()> {
        match request {
            ClientRequest::Initialize(_, reply) => {
                let mut response = InitializeResponse::new(ProtocolVersion::V1);
                response.agent_capabilities.session_capabilities.close = Some(Default::default());
                self.agent.respond(reply, &response)
            }
            ClientRequest::NewSession(_, reply) => {
                self.made += 1;
                self.agent.respond(reply, &NewSessionResponse::new(self.made.to_string()))
            }
            ClientRequest::Prompt(prompt, reply) => {
                let update = SessionUpdate::agent_message("word");
                (0..updates).try_for_each(|_| self.agent.update(&prompt.session_id, &update))?;
                self.agent.respond(reply, &StopReason::EndTurn.into())
            }
            ClientRequest::CloseSession(_, reply) => self.agent.respond(reply, &Default::default()),
            other => panic!("{other:?}"),
        }
    }
}

impl Rig for Pair {
    fn new() -> Self {
        let config = acp_sansio::Config::default().overlapping_prompts(true);
        let (client, agent) = (Connection::new(config), Connection::new(config));
        let mut pair =
            Self { client, agent, made: 0, opened: Vec::new(), updates: 0, responses: 0 };
        pair.exchange([InitializeRequest::new(ProtocolVersion::V1)], 0);
        pair
    }

    fn turns(&mut self, sessions: usize, prompts: usize, text: &str, updates: usize) {
        let new = NewSessionRequest::new(AbsolutePath::new("/").unwrap());
        self.exchange(std::iter::repeat_n(new, sessions), 0);
        let (opened, before) = (std::mem::take(&mut self.opened), self.responses);
        let each = opened.iter().cycle().take(sessions * prompts);
        self.exchange(each.map(|session| PromptRequest::new(session, [text])), updates);
        self.exchange(opened.iter().map(CloseSessionRequest::new), 0);
        assert_eq!(self.responses - before, sessions * (prompts + 1));
    }

    fn is_empty(&self) -> bool {
        [self.client.usage(), self.agent.usage()] == [Usage::default(); 2]
    }
}
