//! The client's end of version 1: everything that names one of its messages.

use std::io::{self, IsTerminal};

use acp_sansio::Event;
use acp_sansio::conversation::{State, Stop};
use acp_sansio::host::{Host, Terminal};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{AgentNotification, AgentRequest, ClientRole};

use crate::chat::{How, SignIn};
use crate::console::Console;
use crate::link::{Agent, Link, Version, about_us, label, question};
use crate::options::Options;
use crate::{Failure, Result};

pub(crate) struct V1(pub(crate) Host);

impl V1 {
    pub(crate) fn hello(&self) -> InitializeRequest {
        let mut offers = ClientCapabilities::new().plan(PlanCapabilities::new());
        let session = offers.session.get_or_insert_default();
        session.notices = Some(Default::default());
        session.compaction = Some(Default::default());
        offers.auth.terminal = io::stdin().is_terminal();
        self.0.advertise(&mut offers);
        InitializeRequest::new(ProtocolVersion::V1)
            .client_info(about_us())
            .client_capabilities(offers)
    }
}

impl Version for V1 {
    type Role = ClientRole;

    fn handle(link: &Link<Self>, event: Event<ClientRole>, console: &mut Console) {
        match event {
            Event::Notification(AgentNotification::Update(it)) => link.update(it, console),
            Event::Request(request) => {
                let other = link.version.0.serve(&link.pump.handle(), request);
                let Some(AgentRequest::RequestPermission(request, reply)) = other else { return };
                console.screen.conversation(&request.session_id).apply(&request);
                let label = console
                    .screen
                    .show_for_consent(&request.session_id, &request.tool_call.tool_call_id);
                console.ask(question(
                    &label,
                    request.options,
                    link.pump.handle(),
                    reply,
                    |choice| {
                        choice.map_or_else(
                            RequestPermissionResponse::cancelled,
                            RequestPermissionResponse::selected,
                        )
                    },
                ));
            }
            _ => {}
        }
    }

    fn cancel(link: &Link<Self>, session: &SessionId, console: &mut Console) -> Result<()> {
        link.pump.with(|core| core.cancel(session))?;
        console.dismiss_questions();
        Ok(())
    }
}

impl Agent for Link<V1> {
    fn name(&self) -> String {
        let info = self.pump.with(|core| core.agent()?.agent_info.clone());
        info.map_or("the agent".into(), |info| info.title.unwrap_or(info.name))
    }

    fn ways_to_sign_in(&self) -> Vec<SignIn> {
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

    fn authenticate(&mut self, method: &str, console: &mut Console) -> Result<()> {
        self.call(&AuthenticateRequest::new(method), console).map(drop)
    }

    fn open_session(&mut self, options: &Options, console: &mut Console) -> Result<()> {
        if self.session.is_none() {
            let created = self.call(&NewSessionRequest::new(&options.cwd), console)?;
            console.screen.show(&created.session_id, |it| it.apply(&created));
            self.session = Some(created.session_id);
        }
        Ok(())
    }

    fn prompt(&mut self, text: &str, console: &mut Console) -> Result<Stop> {
        let session = self.session.clone().expect("a session is open");
        let request = PromptRequest::new(&session, [text]);
        console.screen.conversation(&session).apply(&request);
        match self.turn(&request, console) {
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
}

impl Link<V1> {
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
}
