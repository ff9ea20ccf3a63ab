//! Reading `schema/methods.txt`, whose head explains its columns.

use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;

use crate::model::Version;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Client,
    Agent,
}

impl Side {
    pub(super) fn peer(self) -> Self {
        if self == Self::Client { Self::Agent } else { Self::Client }
    }

    pub(super) fn name(self) -> &'static str {
        if self == Self::Client { "client" } else { "agent" }
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Gate {
    /// The row does not apply to the version.
    Absent,
    Open,
    /// The keys that lead to the capability, joined by dots.
    Path(String),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Handle {
    Peer,
    Session,
    Form,
    Url,
    Own,
}

#[derive(Debug, PartialEq)]
pub(super) enum ParamsCheck {
    None,
    Own,
    /// A method of `Check`, and its arguments.
    Call(String, Vec<String>),
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) method: Option<String>,
    /// With the side that advertises it.
    pub(super) capability: Option<(Side, String)>,
    gates: [Gate; 2],
    pub(super) served_by: Option<String>,
    pub(super) step: Option<String>,
    pub(super) handle: Option<Handle>,
    pub(super) params: ParamsCheck,
    pub(super) has_own_result: bool,
}

impl Row {
    pub(super) fn gate(&self, version: Version) -> &Gate {
        &self.gates[usize::from(version.number()) - 1]
    }

    pub(super) fn path(&self, version: Version) -> Option<&str> {
        if let Gate::Path(path) = self.gate(version) { Some(path) } else { None }
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Row>> {
    let lines = text
        .lines()
        .enumerate()
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    lines
        .map(|(index, line)| row(line).with_context(|| format!("schema/methods.txt:{}", index + 1)))
        .collect()
}

fn row(line: &str) -> Result<Row> {
    let cells: Vec<_> =
        line.split_whitespace().map(|cell| Some(cell).filter(|it| *it != "-")).collect();
    let &[method, capability, v1, v2, served_by, handle, params, result] = &*cells else {
        bail!("a row has 8 cells, and this one has {}", cells.len());
    };
    let capability = match capability.map(|it| it.split_once('.')) {
        None => None,
        Some(Some(("client", name))) => Some((Side::Client, name.to_owned())),
        Some(Some(("agent", name))) => Some((Side::Agent, name.to_owned())),
        Some(_) => bail!("a capability is `client.Name` or `agent.Name`"),
    };
    let gates = [v1, v2].map(|cell| match cell {
        None => Gate::Absent,
        Some("open") => Gate::Open,
        Some(path) => Gate::Path(path.into()),
    });
    let has_path = gates.iter().any(|gate| matches!(gate, Gate::Path(_)));
    ensure!(capability.is_some() || !has_path, "a path needs a capability to name it");
    let (served_by, step) = match served_by {
        None => (None, None),
        Some(step) if step.starts_with(char::is_lowercase) => (None, Some(step.to_owned())),
        Some(required @ ("Agent" | "Client")) => (Some(required), None),
        Some(name) => match name.split_once(':') {
            Some((name, step)) => (Some(name), Some(step.to_owned())),
            None => (Some(name), Some(name.to_snake_case())),
        },
    };
    let handle = match handle {
        None => None,
        Some("peer") => Some(Handle::Peer),
        Some("session") => Some(Handle::Session),
        Some("form") => Some(Handle::Form),
        Some("url") => Some(Handle::Url),
        Some("own") => Some(Handle::Own),
        Some(other) => bail!("`{other}` is no handle"),
    };
    ensure!(
        method.is_none() || (served_by.is_some() && handle.is_some()),
        "a method needs a trait and a handle"
    );
    let params = match params {
        None => ParamsCheck::None,
        Some("own") => ParamsCheck::Own,
        Some(call) => {
            let parts = call.strip_suffix(')').and_then(|it| it.split_once('('));
            let (name, arguments) =
                parts.context("the params' check is `own` or `name(field,field)`")?;
            ParamsCheck::Call(
                name.into(),
                arguments.split_terminator(',').map(Into::into).collect(),
            )
        }
    };
    ensure!(matches!(result, None | Some("own")), "the result's check is `own` or empty");
    let (method, served_by) = (method.map(Into::into), served_by.map(Into::into));
    Ok(Row {
        method,
        capability,
        gates,
        served_by,
        step,
        handle,
        params,
        has_own_result: result.is_some(),
    })
}
