//! What every agent handles.

use super::common::agent_methods;
use super::{AgentSession, ClientHandle};
use crate::RpcError;
use crate::handlers::{Builder, RequestJob, capabilities};
use crate::v1::AgentRole;
use crate::v1::schema::*;

/// What every agent handles. Only [`prompt`](Self::prompt) has to be written; each optional
/// capability is a trait of its own. See [`handlers`](crate::handlers) for order and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Agent {
    /// Runs one turn. A session's turns come one at a time.
    ///
    /// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
    /// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
    /// this returns.
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError>;

    agent_methods!();
}

/// Starts building an agent that calls itself `info`.
///
/// ```no_run
/// # use acp_sansio::{RpcError, transport::Transport, v1::{self, schema::*}};
/// struct Polite;
///
/// impl v1::Agent for Polite {
///     async fn prompt(&self, _: PromptRequest, session: v1::AgentSession) -> Result<PromptResponse, RpcError> {
///         session.say("Good day.").await?;
///         Ok(StopReason::EndTurn.into())
///     }
/// }
///
/// # async fn serve(transport: impl Transport) -> acp_sansio::Result<()> {
/// v1::agent(Implementation::new("polite", "1.0"), Polite).images().serve(transport).await
/// # }
/// ```
pub fn agent<H: Agent>(info: Implementation, handler: H) -> Builder<AgentRole, H> {
    Builder::new(handler, InitializeResponse::new(ProtocolVersion::V1).agent_info(info))
}

/// Serves the baseline requests that differ between versions.
pub(super) async fn serve(handler: &impl Agent, job: &mut RequestJob<AgentRole>) {
    capabilities!(@serve job, PromptRequest, session, |request, session| handler.prompt(request, session));
}

pub(super) fn takes_terminal_auth(request: &InitializeRequest) -> bool {
    request.client_capabilities.auth.terminal
}
