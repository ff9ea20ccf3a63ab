//! The client's end of version 2, and asking an agent which version it speaks.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;

use acp_sansio::conversation::{State, Stop};
use acp_sansio::negotiate::{Agreed, ClientHandshake};
use acp_sansio::v2::schema::*;
use acp_sansio::v2::{AgentNotification, AgentRequest, ClientRole, PromptAndWait};
use acp_sansio::{Event, blocking};
use futures_util::future::abortable;

use crate::chat::{How, SignIn};
use crate::console::{Console, Wakeup};
use crate::link::{Agent, Link, Version, about_us, label, launch, question};
use crate::options::Options;
use crate::v1::V1;
use crate::{Failure, Result};

pub(crate) struct V2;

pub(crate) fn hello() -> InitializeRequest {
    let mut hello = InitializeRequest::new(ProtocolVersion::V2, about_us());
    hello.capabilities.auth.get_or_insert_default().terminal =
        io::stdin().is_terminal().then(Default::default);
    hello
}

/// The handshake has a thread of its own, so that Ctrl-C can end it.
pub(crate) fn negotiate(
    v1: V1,
    options: &Options,
    console: &mut Console,
) -> Result<Box<dyn Agent>> {
    let handshake =
        ClientHandshake::new(Default::default(), v1.hello(), Default::default(), hello())?;
    let (handshake, abort) = abortable(handshake.run(|| async { launch(options) }));
    let ((done, outcome), wake) = (mpsc::channel(), console.waker());
    thread::scope(|scope| {
        scope.spawn(move || done.send(blocking::block_on(handshake)).map(|()| wake()).is_ok());
        while matches!(console.wait(None), Ok(Wakeup::Agent)) {
            if let Ok(Ok(agreed)) = outcome.try_recv() {
                return Ok(match agreed? {
                    (Agreed::V1(core), child) => {
                        Box::new(Link::new(v1, core, child, options, console)?) as Box<dyn Agent>
                    }
                    (Agreed::V2(core), child) => {
                        Box::new(Link::new(V2, core, child, options, console)?)
                    }
                });
            }
        }
        abort.abort();
        Err(Failure::Interrupted)
    })
}

impl Version for V2 {
    type Role = ClientRole;

    fn handle(link: &Link<Self>, event: Event<ClientRole>, console: &mut Console) {
        match event {
            Event::Notification(AgentNotification::Update(it)) => match it.update {
                // The user has just typed it.
                echo @ (SessionUpdate::UserMessage(_) | SessionUpdate::UserMessageChunk(_))
                    if link.session.as_ref() == Some(&it.session_id) =>
                {
                    console.screen.conversation(&it.session_id).apply(echo);
                }
                update => console.screen.show(&it.session_id, |chat| chat.apply(update)),
            },
            Event::Request(AgentRequest::RequestPermission(request, reply)) => {
                console.screen.conversation(&request.session_id).apply(&request);
                match &request.subject {
                    Some(RequestPermissionSubject::ToolCall(it)) => {
                        console
                            .screen
                            .show_for_consent(&request.session_id, &it.tool_call.tool_call_id);
                    }
                    Some(RequestPermissionSubject::Command(it)) => {
                        console.screen.note(&format!("Run `{}` in {}", it.command, it.cwd));
                    }
                    _ => {}
                }
                request.description.inspect(|text| console.screen.note(text));
                console.ask(question(
                    &request.title,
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

    /// The agent withdraws the questions that this covers.
    fn cancel(link: &Link<Self>, session: &SessionId, _: &mut Console) -> Result<()> {
        Ok(link.pump.with(|core| core.cancel(session))?)
    }
}

impl Agent for Link<V2> {
    fn name(&self) -> String {
        let info = self.pump.with(|core| Some(core.agent()?.info.clone()));
        info.map_or("the agent".into(), |info| info.title.unwrap_or(info.name))
    }

    fn ways_to_sign_in(&self) -> Vec<SignIn> {
        let methods = self.pump.with(|core| core.agent().map(|it| it.auth_methods.clone()));
        let mut ways = Vec::new();
        for method in methods.unwrap_or_default() {
            let (name, description, how) = match method {
                AuthMethod::Agent(it) => {
                    (it.name, it.description, How::Agent(it.method_id.to_string()))
                }
                AuthMethod::Terminal(it) if io::stdin().is_terminal() => {
                    let env = it.env.into_iter().map(|it| (it.name, it.value)).collect();
                    (it.name, it.description, How::Terminal { args: it.args, env })
                }
                _ => continue,
            };
            ways.push(SignIn { label: label(name, description), how });
        }
        ways
    }

    fn authenticate(&mut self, method: &str, console: &mut Console) -> Result<()> {
        self.call(&LoginAuthRequest::new(method), console).map(drop)
    }

    fn open_session(&mut self, options: &Options, console: &mut Console) -> Result<()> {
        if self.session.is_none() {
            let created = self.call(&NewSessionRequest::new(&options.cwd), console)?;
            console
                .screen
                .show(self.session.insert(created.session_id.clone()), |it| it.apply(&created));
        }
        Ok(())
    }

    fn prompt(&mut self, text: &str, console: &mut Console) -> Result<Stop> {
        let session = self.session.clone().expect("a session is open");
        let request = PromptAndWait(PromptRequest::new(&session, [text]));
        console.screen.conversation(&session).apply(&request);
        let end = match self.turn(&request, console) {
            Ok(end) => Ok(end),
            Err(Failure::Agent(error)) => Err(error),
            Err(other) => return Err(other),
        };
        console.screen.show(&session, |it| it.apply(&end));
        end?;
        match console.screen.conversation(&session).state() {
            State::Stopped(stop) => Ok(stop.clone()),
            _ => Ok(Stop::EndTurn),
        }
    }
}
