//! The only code here that speaks ACP. The rest draws what [`Chat`] holds.
//!
//! Nothing in it waits for the agent. `quit` begins an orderly exit and says whether it is over.

use std::env;
use std::process::Command;
use std::time::Duration;

use acp_sansio::Result;
use acp_sansio::blocking::{self, Pump};
use acp_sansio::conversation::Changes;
use acp_sansio::rpc::ReplyId;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{Chat, ClientConnection, ClientRole};

/// What the user asks of the agent.
pub(crate) enum Action {
    Prompt(String),
    Stop,
    Answer(ReplyId, PermissionOptionId),
    SignIn(AuthMethodId),
    Retry,
}

// ACP glue: begin
pub(crate) struct Agent(pub Chat, Pump<ClientRole>);

pub(crate) fn start(command: Command, wake: impl FnMut() + Send + 'static) -> Result<Agent> {
    let pump = Pump::new(ClientConnection::default(), blocking::spawn(command)?, wake)?;
    let hello = InitializeRequest::new(ProtocolVersion::V1);
    let session = NewSessionRequest::new(AbsolutePath::new(env::current_dir()?)?);
    Ok(Agent(pump.with(|core| Chat::start(core, &hello, session))?, pump))
}

pub(crate) fn poll(Agent(chat, pump): &mut Agent, budget: Duration) -> Changes {
    let handle = |event| pump.with(|core| chat.handle(core, event)).changes;
    pump.events(budget).flat_map(handle).collect()
}

pub(crate) fn act(Agent(chat, pump): &mut Agent, action: Action) -> Result<Changes> {
    let unchanged = |()| Changes::default();
    pump.with(|core| match action {
        Action::Prompt(text) => chat.prompt(core, [text]),
        Action::Stop => chat.cancel(core),
        Action::Answer(request, option) => chat.answer(core, request, option).map(unchanged),
        Action::SignIn(method) => chat.sign_in(core, method).map(unchanged),
        Action::Retry => chat.retry(core).map(unchanged),
    })
}

pub(crate) fn quit(Agent(_, pump): &Agent) -> bool {
    pump.close();
    pump.is_stopped()
}
// ACP glue: end
