//! MCP over ACP, which is unstable: the servers that a client offers, and the requests open on them.
//!
//! An offer is what grants the agent a server. It holds from the request that makes it, since
//! agents list tools before they answer, until that request fails or its session ends.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::check::{LONGEST_ID, repeated};
use super::{Check, Effect};
use crate::schema::SessionId;
use crate::{Limit, Rule};

type ServerId = Arc<str>;

/// Names an MCP request.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct McpRequest {
    pub(super) server: ServerId,
    pub(super) id: Arc<str>,
}

#[derive(Debug, Default)]
pub(super) struct McpServers {
    /// How many sessions and open requests offer each server, and the sum of that.
    offers: BTreeMap<ServerId, usize>,
    count: usize,
    by_session: BTreeMap<SessionId, BTreeSet<ServerId>>,
    requests: BTreeMap<McpRequest, usize>,
}

impl McpServers {
    pub(super) fn len(&self) -> usize {
        self.count + self.requests.len()
    }

    pub(super) fn offer(&mut self, servers: &[ServerId]) {
        servers.iter().for_each(|id| *self.offers.entry(id.clone()).or_default() += 1);
        self.count += servers.len();
    }

    /// Passes a request's offers to the session that it opened, or withdraws them.
    pub(super) fn settle(&mut self, servers: &[ServerId], session: Option<&SessionId>) {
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

    fn withdraw(&mut self, id: &ServerId) {
        self.count -= usize::from(take_one(&mut self.offers, id));
    }

    pub(super) fn open(&mut self, request: &McpRequest) {
        *self.requests.entry(request.clone()).or_default() += 1;
    }

    pub(super) fn close(&mut self, request: &McpRequest) {
        take_one(&mut self.requests, request);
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

impl Check<'_> {
    /// Checks the servers that a request offers.
    pub(super) fn offer_servers(&mut self, servers: Arc<[ServerId]>) -> Arc<[ServerId]> {
        let Some(others) = servers.len().checked_sub(1) else { return servers };
        self.needs_unstable("an MCP server of type `acp`");
        if servers.iter().any(|id| id.len() > LONGEST_ID) {
            self.breach(Rule::Shape, format_args!("a server's id is over {LONGEST_ID} bytes"));
        } else if let Some(id) = repeated(servers.iter()) {
            self.breach(Rule::McpServerId, format_args!("two servers have the id `{id}`"));
        }
        self.room_for_one(
            self.state.mcp_servers.count + others,
            self.state.config.limits.ids,
            Limit::Ids,
        );
        servers
    }

    pub(super) fn start_mcp_request(&mut self, request: McpRequest) -> Effect {
        if !self.state.mcp_servers.offers.contains_key(&request.server) {
            let detail = format!("no session is offered a server `{}`", request.server);
            self.breach(Rule::McpServerId, detail);
        }
        Effect::McpRequest(request)
    }

    pub(super) fn open_mcp_request(&mut self, request: &McpRequest) {
        if !self.state.mcp_servers.requests.contains_key(request) {
            let detail =
                format!("server `{}` has no request `{}` open", request.server, request.id);
            self.breach(Rule::McpOpenRequest, detail);
        }
    }
}
