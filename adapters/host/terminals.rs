//! The five terminal methods.
//!
//! Each looks its terminal up at once, in wire order, and gives back the rest of the work.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use super::Host;
use super::roots::{Roots, failure};
use super::sessions::{Table, table};
use super::terminal::{Running, Terminal};
use super::work::{Job, Rest, contained};
use crate::v1::ClientConnection;
use crate::v1::schema::*;
use crate::{RpcError, lock};

/// A command that the agent wants run, for [`Host::approve_commands`] to judge.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proposal {
    /// The program, its arguments and what is added to its environment. Show all three: a variable
    /// such as `PATH` decides what really runs.
    pub request: CreateTerminalRequest,
    /// Where it would run, which is inside the session's directories.
    pub cwd: PathBuf,
    wanted: Weak<()>,
    session: Weak<Mutex<Table>>,
}

impl Proposal {
    /// Whether the request was withdrawn, or its session or connection has ended. The command will
    /// not run then, whatever the answer, so its dialog can close.
    pub fn is_withdrawn(&self) -> bool {
        self.wanted.strong_count() == 0 || self.session.strong_count() == 0
    }
}

fn find<T>(
    connection: &mut ClientConnection,
    (session, id): (&SessionId, &TerminalId),
    work: impl FnOnce(&mut Table) -> Option<T>,
) -> Result<T, RpcError> {
    table(connection, session)
        .and_then(|table| work(&mut lock(&table)))
        .ok_or_else(|| RpcError::not_found(format_args!("the session has no terminal `{id}`")))
}

impl Terminal {
    /// The terminal that a tool call shows, unless it has been released. Ask as soon as an update
    /// names it, and keep it for as long as the tool call is on screen.
    pub fn find(
        connection: &mut ClientConnection,
        session: &SessionId,
        id: &TerminalId,
    ) -> Option<Self> {
        view(connection, (session, id)).ok()
    }
}

fn view(
    connection: &mut ClientConnection,
    key: (&SessionId, &TerminalId),
) -> Result<Terminal, RpcError> {
    find(connection, key, |table| Some(table.get(key.1)?.terminal.clone()))
}

impl Host {
    pub(super) fn create(
        &self,
        connection: &mut ClientConnection,
        request: CreateTerminalRequest,
    ) -> impl Rest<CreateTerminalResponse> + use<> {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        let id = &request.session_id;
        let roots = Roots::of(connection, id);
        let cwd = request.cwd.as_ref().or(connection.cwd(id)).cloned();
        let session = table(connection, id).as_ref().map_or_else(Weak::new, Arc::downgrade);
        let host = self.clone();
        async move {
            let (roots, cwd) = (roots?, cwd.ok_or_else(RpcError::cancelled)?);
            // Taken before asking, so that open questions are bounded too.
            let slot = host.slots.try_acquire_arc().ok_or_else(|| {
                RpcError::internal("too many terminals are open; release one that has finished")
            })?;
            let (awaited, table) = (Arc::new(()), session.clone());
            let wanted = Arc::downgrade(&awaited);
            let start = move || {
                let place = roots.confine(&cwd)?;
                place
                    .root
                    .open_dir(&place.below)
                    .map_err(|error| failure("enter", &cwd, &error))?;
                let proposal = Proposal { request, cwd: place.path, wanted, session };
                let command = host.approved(&proposal)?;
                let asked =
                    proposal.request.output_byte_limit.and_then(|limit| limit.try_into().ok());
                let limit = asked.unwrap_or(usize::MAX).min(host.most_output);
                Running::start(command, limit, slot).map_err(|error| not_started(&proposal, &error))
            };
            let running = unblock::unblock(|| contained(start)).await?;
            let id = TerminalId::new(format!("terminal-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
            let table = table.upgrade().ok_or_else(RpcError::cancelled)?;
            lock(&table).insert(id.clone(), running);
            Ok(CreateTerminalResponse::new(id))
        }
    }

    fn approved(&self, proposal: &Proposal) -> Result<Command, RpcError> {
        let approve = self.approve_command.as_ref().ok_or_else(|| {
            RpcError::internal("the client runs no commands: `Host::approve_commands` is not set")
        })?;
        let Proposal { request, cwd, .. } = proposal;
        // `A=B` as a name would set `A` to something other than what was shown.
        if request
            .env
            .iter()
            .any(|variable| variable.name.is_empty() || variable.name.contains('='))
        {
            return Err(RpcError::invalid_params("a variable's name is empty or holds `=`"));
        }
        let allowed = !proposal.is_withdrawn() && approve(proposal);
        if proposal.is_withdrawn() {
            return Err(RpcError::cancelled());
        }
        if !allowed {
            return Err(RpcError::internal("the client declined to run the command"));
        }
        let mut command = Command::new(&request.command);
        command.args(&request.args).current_dir(cwd).env("PWD", cwd);
        command.envs(request.env.iter().map(|variable| (&variable.name, &variable.value)));
        Ok(command)
    }
}

fn not_started(proposal: &Proposal, error: &io::Error) -> RpcError {
    let is_line = error.kind() == io::ErrorKind::NotFound && proposal.request.command.contains(' ');
    let hint = if is_line { "; no shell is used, so put the arguments in `args`" } else { "" };
    RpcError::internal(format_args!("{error}{hint}"))
}

pub(super) fn output(
    connection: &mut ClientConnection,
    request: &TerminalOutputRequest,
) -> impl Job<TerminalOutputResponse> + use<> {
    let terminal = view(connection, (&request.session_id, &request.terminal_id));
    move || Ok(terminal?.output())
}

pub(super) fn wait(
    connection: &mut ClientConnection,
    request: &WaitForTerminalExitRequest,
) -> impl Rest<WaitForTerminalExitResponse> + use<> {
    let terminal = view(connection, (&request.session_id, &request.terminal_id));
    async move {
        let TerminalExitStatus { exit_code, signal, meta, unknown } = terminal?.exited().await;
        Ok(WaitForTerminalExitResponse { exit_code, signal, meta, unknown })
    }
}

pub(super) fn kill(
    connection: &mut ClientConnection,
    request: &KillTerminalRequest,
) -> impl Rest<KillTerminalResponse> + use<> {
    let id = &request.terminal_id;
    after_death(find(connection, (&request.session_id, id), |table| Some(table.get(id)?.kill())))
}

pub(super) fn release(
    connection: &mut ClientConnection,
    request: &ReleaseTerminalRequest,
) -> impl Rest<ReleaseTerminalResponse> + use<> {
    let id = &request.terminal_id;
    after_death(find(connection, (&request.session_id, id), |table| Some(table.remove(id)?.kill())))
}

async fn after_death<T: Default>(killed: Result<Terminal, RpcError>) -> Result<T, RpcError> {
    killed?.died().await;
    Ok(T::default())
}
