//! The client's end of version 1: everything that names a message of the protocol.

use std::io::{self, IsTerminal};
use std::time::Duration;

use acp_sansio::blocking::{self, Pump};
use acp_sansio::conversation::{Conversation, State, Stop};
use acp_sansio::host::{Host, Terminal};
use acp_sansio::process::Launch;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{
    AgentNotification, AgentRequest, AgentResponse, ClientConnection, ClientRole,
};
use acp_sansio::{Diagnostic, Event, Reply, Request};

use crate::chat::{How, SignIn};
use crate::console::{Console, Question, Wakeup};
use crate::options::Options;
use crate::{Failure, Result};

/// How long events are taken before the keyboard gets its turn.
const BUDGET: Duration = Duration::from_millis(10);

/// A running agent, with at most one session. Dropping it kills the agent.
pub(crate) struct Agent {
    pump: Pump<ClientRole>,
    host: Host,
    verbose: bool,
    session: Option<SessionId>,
    /// The end of our one open call.
    response: Option<acp_sansio::Result<AgentResponse>>,
}

impl Agent {
    pub(crate) fn connect(options: &Options, console: &mut Console) -> Result<Self> {
        let launch = Launch::new(options.agent());
        let child =
            blocking::spawn(if options.verbose { launch.forward_stderr() } else { launch })?;
        let pump = Pump::new(ClientConnection::default(), child, console.waker())?;
        let host = Host::new().approve_commands(console.approver());

        let mut offers = ClientCapabilities::new().plan(PlanCapabilities::new());
        let session = offers.session.get_or_insert_default();
        session.notices = Some(Default::default());
        session.compaction = Some(Default::default());
        offers.auth.terminal = io::stdin().is_terminal();
        host.advertise(&mut offers);
        let hello = InitializeRequest::new(ProtocolVersion::V1)
            .client_info(Implementation::new("acp-sansio-client", env!("CARGO_PKG_VERSION")))
            .client_capabilities(offers);

        let mut agent =
            Self { pump, host, verbose: options.verbose, session: None, response: None };
        agent.call(&hello, console)?;
        Ok(agent)
    }

    pub(crate) fn name(&self) -> String {
        let info = self.pump.with(|core| core.agent()?.agent_info.clone());
        info.map_or("the agent".into(), |info| info.title.unwrap_or(info.name))
    }

    pub(crate) fn ways_to_sign_in(&self) -> Vec<SignIn> {
        let label = |name: String, description: Option<String>| {
            description.map_or(name.clone(), |description| format!("{name}: {description}"))
        };
        let way = |method| match method {
            AuthMethod::Agent(it) => Some(SignIn {
                label: label(it.name, it.description),
                how: How::Agent(it.id.to_string()),
            }),
            AuthMethod::Terminal(it) if io::stdin().is_terminal() => Some(SignIn {
                label: label(it.name, it.description),
                how: How::Terminal { args: it.args, env: it.env },
            }),
            _ => None,
        };
        let methods = self.pump.with(|core| Some(core.agent()?.auth_methods.clone()));
        methods.into_iter().flatten().filter_map(way).collect()
    }

    pub(crate) fn authenticate(&mut self, method: &str, console: &mut Console) -> Result<()> {
        self.call(&AuthenticateRequest::new(method), console).map(drop)
    }

    /// Does nothing if there is a session already.
    pub(crate) fn open_session(&mut self, options: &Options, console: &mut Console) -> Result<()> {
        if self.session.is_none() {
            let created = self.call(&NewSessionRequest::new(&options.cwd), console)?;
            console.screen.show(&created.session_id, |it| it.apply(&created));
            self.session = Some(created.session_id);
        }
        Ok(())
    }

    /// Runs one turn of the open session.
    pub(crate) fn prompt(&mut self, text: &str, console: &mut Console) -> Result<Stop> {
        let session = self.session.clone().expect("a session is open");
        let request = PromptRequest::new(&session, [text]);
        console.screen.conversation(&session).apply(&request);
        match self.call(&request, console) {
            Ok(response) => console.screen.show(&session, |it| it.apply(&response)),
            Err(Failure::Agent(error)) => {
                console.screen.show(&session, |it| it.fail(&error));
                return Err(error.into());
            }
            Err(other) => return Err(other),
        }
        Ok(match console.screen.conversation(&session).state() {
            State::Stopped(stop) => stop.clone(),
            _ => Stop::EndTurn,
        })
    }

    /// Takes the events that are ready. Fails if the connection has ended.
    pub(crate) fn pump(&mut self, console: &mut Console) -> Result<()> {
        for event in self.pump.events(BUDGET) {
            match event {
                Event::Notification(AgentNotification::Update(it)) => self.update(it, console),
                Event::Request(request) => {
                    let other = self.host.serve(&self.pump.handle(), request);
                    if let Some(AgentRequest::RequestPermission(request, reply)) = other {
                        self.ask(request, reply, console);
                    }
                }
                Event::Response(_, result) => {
                    // What follows has to be shown after the end of the call.
                    self.response = Some(result);
                    break;
                }
                Event::Diagnostic(it) if self.verbose || matches!(it, Diagnostic::Limit(_)) => {
                    console.screen.note(&it.to_string());
                }
                Event::Closed(cause) => return Err(Failure::Agent(cause.into())),
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives the agent time to exit by itself, unless the user will not wait.
    pub(crate) fn close(&mut self, console: &mut Console) {
        self.pump.close();
        console.screen.end_line();
        while !self.pump.is_stopped() && matches!(console.wait(None), Ok(Wakeup::Agent)) {}
    }

    /// Makes a call, and serves the agent and the user until it ends.
    fn call<Q: Request>(&mut self, params: &Q, console: &mut Console) -> Result<Q::Response> {
        let call = self.pump.request(params)?;
        loop {
            if let Some(response) = self.response.take() {
                return Ok(call.output(response)?);
            }
            match console.wait(None)? {
                Wakeup::Interrupt => self.interrupt(console)?,
                Wakeup::Agent | Wakeup::Line(_) => self.pump(console)?,
            }
        }
    }

    /// Cancels the turn. With none, or one that was cancelled already, the user wants out.
    fn interrupt(&self, console: &mut Console) -> Result<()> {
        let running = |id: &&SessionId| *console.screen.conversation(id).state() == State::Running;
        let session = self.session.as_ref().filter(running).ok_or(Failure::Interrupted)?;
        self.pump.with(|core| core.cancel(session))?;
        console.dismiss_questions();
        console.screen.show(session, Conversation::cancel);
        console.screen.note("Cancelling. Ctrl-C again quits.");
        Ok(())
    }

    fn update(&self, notification: SessionNotification, console: &mut Console) {
        let SessionNotification { session_id, update, .. } = notification;
        let content = match &update {
            SessionUpdate::ToolCall(call) => call.content.as_slice(),
            SessionUpdate::ToolCallUpdate(call) => call.content.as_deref().unwrap_or_default(),
            _ => &[],
        };
        for content in content {
            if let ToolCallContent::Terminal(it) = content
                && let Some(view) =
                    self.pump.with(|core| Terminal::find(core, &session_id, &it.terminal_id))
            {
                console.screen.terminals.insert(it.terminal_id.clone(), view);
            }
        }
        console.screen.show(&session_id, |it| it.apply(update));
    }

    fn ask(
        &self,
        request: RequestPermissionRequest,
        reply: Reply<RequestPermissionResponse>,
        console: &mut Console,
    ) {
        console.screen.conversation(&request.session_id).apply(&request);
        let label =
            console.screen.show_for_consent(&request.session_id, &request.tool_call.tool_call_id);
        let (client, cancellation) = (self.pump.handle(), reply.cancellation());
        console.ask(Question {
            text: format!("Allow \"{label}\"?"),
            options: request.options.iter().map(|it| (it.name.clone(), it.kind.clone())).collect(),
            is_withdrawn: Box::new(move || cancellation.is_cancelled()),
            answer: Box::new(move |choice| {
                let response = choice.map_or_else(RequestPermissionResponse::cancelled, |index| {
                    RequestPermissionResponse::selected(&request.options[index].option_id)
                });
                // It fails only if the connection has ended, which an event reports.
                _ = client.respond(reply, &response);
            }),
        });
    }
}
