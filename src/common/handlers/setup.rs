//! Building the request that opens a session.

use std::path::Path;
use std::pin::Pin;

use super::schema::*;
use super::{AgentHandle, ClientSession, Updates};
use crate::{Request, Result};

/// The request `Q` that makes, loads or resumes a session. Awaiting it sends it.
///
/// A path that is not absolute, or anything that the agent did not advertise, fails there.
#[derive(Debug)]
#[must_use = "nothing is sent until this is awaited"]
pub struct SessionBuilder<Q> {
    peer: AgentHandle,
    request: Result<Q>,
}

impl<Q> SessionBuilder<Q> {
    pub(crate) fn new(
        peer: &AgentHandle,
        cwd: &Path,
        make: impl FnOnce(AbsolutePath) -> Q,
    ) -> Self {
        Self { peer: peer.clone(), request: AbsolutePath::new(cwd).map(make).map_err(Into::into) }
    }

    /// Changes the request in any way, as to add `_meta`.
    pub fn with(mut self, change: impl FnOnce(&mut Q)) -> Self {
        self.request.iter_mut().next().map(change);
        self
    }
}

macro_rules! setup {
    ($($request:ty),*) => {$(
        impl SessionBuilder<$request> {
            /// Adds a directory that the session may work in, which has to be absolute.
            pub fn directory(self, path: impl AsRef<Path>) -> Self {
                match AbsolutePath::new(path) {
                    Ok(path) => self.with(|request| request.additional_directories.push(path)),
                    Err(error) => Self { request: Err(error.into()), ..self },
                }
            }

            /// Adds an MCP server for the agent to connect to.
            pub fn mcp_server(self, server: impl Into<McpServer>) -> Self {
                self.with(|request| request.mcp_servers.push(server.into()))
            }

            /// Adds instructions to the agent's own, or with [`SystemPromptMode::Override`]
            /// replaces them. Repeat this on a load or resume.
            pub fn system_prompt(self, mode: SystemPromptMode, text: impl Into<String>) -> Self {
                self.with(|request| request.system_prompt = Some(SystemPrompt::new(mode, [text.into()])))
            }

            /// Starts the session with a config option set, if it fits. Unstable.
            #[cfg(feature = "unstable")]
            pub fn option(self, option: impl Into<SessionConfigId>, value: impl Into<SessionConfigValue>) -> Self {
                self.with(|request| request.config_options.push(InitialSessionConfigOption::new(option, value)))
            }
        }
    )*};
}

setup!(NewSessionRequest, ResumeSessionRequest);
#[cfg(feature = "unstable")]
setup!(ForkSessionRequest);

type Sending<T> = Pin<Box<dyn Future<Output = Result<T>> + Send>>;

macro_rules! create {
    ($request:ty) => {
        impl SessionBuilder<$request> {
            /// Makes the session together with a stream that has all of its updates, even those that
            /// the agent sent before it answered. If those were past a limit, the stream ends with it.
            pub async fn with_updates(self) -> Result<(ClientSession, Updates)> {
                ClientSession::create(self.peer, self.request?, true).await
            }
        }

        impl IntoFuture for SessionBuilder<$request> {
            type Output = Result<ClientSession>;
            type IntoFuture = Sending<ClientSession>;

            fn into_future(self) -> Self::IntoFuture {
                Box::pin(async {
                    Ok(ClientSession::create(self.peer, self.request?, false).await?.0)
                })
            }
        }
    };
}

create!(NewSessionRequest);
#[cfg(feature = "unstable")]
create!(ForkSessionRequest);

macro_rules! attach {
    ($($request:ty),*) => {$(
        impl IntoFuture for SessionBuilder<$request> {
            type Output = Result<<$request as Request>::Response>;
            type IntoFuture = Sending<<$request as Request>::Response>;

            fn into_future(self) -> Self::IntoFuture {
                Box::pin(async move { self.peer.call(&self.request?).await })
            }
        }
    )*};
}

attach!(ResumeSessionRequest);
super::super::more_setups!();
