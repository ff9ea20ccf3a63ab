//! MCP over ACP: the servers that a client offers, and the requests open on them.
//!
//! An offer is what grants the agent a server. It holds from the request that makes it, since
//! agents list tools before they answer, until that request fails or its session ends.

use std::collections::{BTreeMap, BTreeSet};

use super::{Change, repeated};
use crate::rules::check::LONGEST_ID;
use crate::rules::{Check, Effect, Ledger};
use crate::schema::{
    McpRequestId, McpServerAcpId, MessageMcpNotification, MessageMcpRequest, SessionId,
};
use crate::{Limit, Rule};

#[derive(Debug, Default)]
pub(super) struct Servers {
    /// How many sessions and open requests offer each server, and the sum of that.
    offers: BTreeMap<McpServerAcpId, usize>,
    count: usize,
    by_session: BTreeMap<SessionId, BTreeSet<McpServerAcpId>>,
    requests: BTreeMap<(McpServerAcpId, McpRequestId), usize>,
}

impl Servers {
    pub(super) fn len(&self) -> usize {
        self.count + self.requests.len()
    }

    pub(super) fn offer(&mut self, servers: &[McpServerAcpId]) {
        servers.iter().for_each(|id| *self.offers.entry(id.clone()).or_default() += 1);
        self.count += servers.len();
    }

    /// Passes a request's offers to the session that it opened, or withdraws them.
    pub(super) fn settle(&mut self, servers: &[McpServerAcpId], session: Option<&SessionId>) {
        for id in servers {
            let keep =
                |it: &SessionId| self.by_session.entry(it.clone()).or_default().insert(id.clone());
            if !session.is_some_and(keep) {
                self.withdraw(id);
            }
        }
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.by_session.remove(session).iter().flatten().for_each(|id| self.withdraw(id));
    }

    fn withdraw(&mut self, id: &McpServerAcpId) {
        self.count -= usize::from(take_one(&mut self.offers, id));
    }

    pub(super) fn open(&mut self, server: &McpServerAcpId, id: &McpRequestId) {
        *self.requests.entry((server.clone(), id.clone())).or_default() += 1;
    }

    pub(super) fn close(&mut self, server: &McpServerAcpId, id: &McpRequestId) {
        take_one(&mut self.requests, &(server.clone(), id.clone()));
    }
}

fn take_one<K: Ord>(counts: &mut BTreeMap<K, usize>, key: &K) -> bool {
    let Some(count) = counts.get_mut(key) else { return false };
    *count -= 1;
    if *count == 0 {
        counts.remove(key);
    }
    true
}

impl Ledger {
    /// Checks the servers that a request offers, and adds them to its effect.
    pub(crate) fn check_offer(
        &self,
        servers: Vec<McpServerAcpId>,
        effect: &mut Effect,
        check: &mut Check<'_>,
    ) {
        let Some(others) = servers.len().checked_sub(1) else { return };
        self.check_switch("an MCP server of type `acp`", check);
        if servers.iter().any(|id| id.as_str().len() > LONGEST_ID) {
            check.breach(Rule::Shape, format_args!("a server's id is over {LONGEST_ID} bytes"));
        } else if let Some(id) = repeated(servers.iter()) {
            check.breach(Rule::McpServerId, format_args!("two servers have the id `{id}`"));
        }
        check.within(self.unstable.servers.count + others, self.config.limits.ids, Limit::Ids);
        if let Effect::Create(directories) | Effect::Attach { directories, .. } = effect {
            directories.servers = servers.into();
        }
    }

    pub(crate) fn check_mcp_request(
        &self,
        request: &MessageMcpRequest,
        check: &mut Check<'_>,
    ) -> Effect {
        let server = &request.server_id;
        if !self.unstable.servers.offers.contains_key(server) {
            let detail = format!("no session is offered a server `{server}`");
            check.breach(Rule::McpServerId, detail);
        }
        Effect::Unstable(Change::McpRequest(server.clone(), request.request_id.clone()))
    }

    pub(crate) fn check_mcp_notification(
        &self,
        notification: &MessageMcpNotification,
        check: &mut Check<'_>,
    ) {
        let key = (notification.server_id.clone(), notification.request_id.clone());
        if !self.unstable.servers.requests.contains_key(&key) {
            let detail = format!("server `{}` has no request `{}` open", key.0, key.1);
            check.breach(Rule::McpOpenRequest, detail);
        }
    }
}
