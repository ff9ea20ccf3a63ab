//! A running agent, whichever version it speaks.

use std::time::Duration;

use acp_sansio::blocking::{self, Attended, Handle, Pump};
use acp_sansio::conversation::{Conversation, Stop};
use acp_sansio::host::Host;
use acp_sansio::process::Launch;
use acp_sansio::rpc::{Connection, Inbound, Role};
use acp_sansio::v1::schema::{Implementation, PermissionOption, PermissionOptionId, SessionId};
use acp_sansio::{Diagnostic, Event, Reply, Request};

use crate::chat::SignIn;
use crate::console::{Console, Question, Wakeup};
use crate::options::{Options, Protocol};
use crate::v1::V1;
use crate::{Failure, Result};

/// How long events are taken before the keyboard gets its turn.
const BUDGET: Duration = Duration::from_millis(10);

/// What a chat asks of an agent.
pub(crate) trait Agent: Running {
    fn name(&self) -> String;
    fn ways_to_sign_in(&self) -> Vec<SignIn>;
    fn authenticate(&mut self, method: &str, console: &mut Console) -> Result<()>;
    /// Does nothing if there is a session already.
    fn open_session(&mut self, options: &Options, console: &mut Console) -> Result<()>;
    /// Runs one turn of the open session.
    fn prompt(&mut self, text: &str, console: &mut Console) -> Result<Stop>;
}

/// The part of that which needs no message of the protocol.
pub(crate) trait Running {
    /// Takes the events that are ready. Fails if the connection has ended.
    fn pump(&mut self, console: &mut Console) -> Result<()>;
    /// Gives the agent time to exit by itself, unless the user will not wait.
    fn close(&mut self, console: &mut Console);
}

/// What a [`Link`] asks of a version.
pub(crate) trait Version: Sized {
    type Role: Role;

    /// Deals with a request or a notification.
    fn handle(link: &Link<Self>, event: Event<Self::Role>, console: &mut Console);
    fn cancel(link: &Link<Self>, session: &SessionId, console: &mut Console) -> Result<()>;
}

/// A running agent, with at most one session. Dropping it kills the agent.
pub(crate) struct Link<V: Version> {
    pub(crate) version: V,
    pub(crate) pump: Pump<V::Role>,
    pub(crate) session: Option<SessionId>,
    verbose: bool,
    /// A turn is open, and has not been cancelled.
    cancellable: bool,
    /// The end of our one open call.
    response: Option<acp_sansio::Result<<V::Role as Inbound>::Response>>,
}

pub(crate) fn connect(options: &Options, console: &mut Console) -> Result<Box<dyn Agent>> {
    let v1 = V1(Host::new().approve_commands(console.approver()));
    match options.protocol {
        Protocol::V1 => Ok(Box::new(Link::start(v1.hello(), v1, options, console)?)),
        #[cfg(feature = "v2")]
        Protocol::V2 => {
            Ok(Box::new(Link::start(crate::v2::hello(), crate::v2::V2, options, console)?))
        }
        #[cfg(feature = "v2")]
        Protocol::Auto => crate::v2::negotiate(v1, options, console),
    }
}

pub(crate) fn launch(options: &Options) -> std::io::Result<Attended> {
    let launch = Launch::new(options.agent());
    blocking::spawn(if options.verbose { launch.forward_stderr() } else { launch })
}

impl<V: Version> Link<V> {
    fn start(
        hello: impl Request,
        version: V,
        options: &Options,
        console: &mut Console,
    ) -> Result<Self> {
        let mut link =
            Self::new(version, Connection::default(), launch(options)?, options, console)?;
        link.call(&hello, console)?;
        Ok(link)
    }

    pub(crate) fn new(
        version: V,
        core: Connection<V::Role>,
        child: Attended,
        options: &Options,
        console: &Console,
    ) -> Result<Self> {
        let (pump, verbose) = (Pump::new(core, child, console.waker())?, options.verbose);
        Ok(Self { version, pump, session: None, verbose, cancellable: false, response: None })
    }

    /// Makes a call, and serves the agent and the user until it ends.
    pub(crate) fn call<Q: Request>(
        &mut self,
        params: &Q,
        console: &mut Console,
    ) -> Result<Q::Response> {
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

    /// As [`call`](Self::call), for one that Ctrl-C cancels.
    pub(crate) fn turn<Q: Request>(
        &mut self,
        params: &Q,
        console: &mut Console,
    ) -> Result<Q::Response> {
        self.cancellable = true;
        let end = self.call(params, console);
        self.cancellable = false;
        end
    }

    /// Cancels the turn. With none, or one that was cancelled already, the user wants out.
    fn interrupt(&mut self, console: &mut Console) -> Result<()> {
        let cancellable = std::mem::take(&mut self.cancellable);
        let session = self.session.as_ref().filter(|_| cancellable).ok_or(Failure::Interrupted)?;
        V::cancel(self, session, console)?;
        console.screen.show(session, Conversation::cancel);
        console.screen.note("Cancelling. Ctrl-C again quits.");
        Ok(())
    }
}

impl<V: Version> Running for Link<V> {
    fn pump(&mut self, console: &mut Console) -> Result<()> {
        for event in self.pump.events(BUDGET) {
            match event {
                Event::Response(_, result) => {
                    // What follows has to be shown after the end of the call.
                    self.response = Some(result);
                    break;
                }
                Event::Diagnostic(it) if self.verbose || matches!(it, Diagnostic::Limit(_)) => {
                    console.screen.note(&it.to_string());
                }
                Event::Closed(cause) => return Err(Failure::Agent(cause.into())),
                other => V::handle(self, other, console),
            }
        }
        Ok(())
    }

    fn close(&mut self, console: &mut Console) {
        self.pump.close();
        console.screen.end_line();
        while !self.pump.is_stopped() && matches!(console.wait(None), Ok(Wakeup::Agent)) {}
    }
}

pub(crate) fn about_us() -> Implementation {
    Implementation::new("acp-sansio-client", env!("CARGO_PKG_VERSION"))
}

pub(crate) fn label(name: String, description: Option<String>) -> String {
    description.map_or(name.clone(), |description| format!("{name}: {description}"))
}

/// A permission request for the user, whose choice `response` turns into its answer.
pub(crate) fn question<R: Role, T: serde::Serialize + 'static>(
    label: &str,
    options: Vec<PermissionOption>,
    client: Handle<R>,
    reply: Reply<T>,
    response: fn(Option<PermissionOptionId>) -> T,
) -> Question {
    let cancellation = reply.cancellation();
    Question {
        text: format!("Allow \"{label}\"?"),
        options: options.iter().map(|it| (it.name.clone(), it.kind.clone())).collect(),
        is_withdrawn: Box::new(move || cancellation.is_cancelled()),
        answer: Box::new(move |choice| {
            // It fails only if the connection has ended, which an event reports.
            _ = client
                .respond(reply, &response(choice.map(|index| options[index].option_id.clone())));
        }),
    }
}
