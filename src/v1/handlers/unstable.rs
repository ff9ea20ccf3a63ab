//! What is unstable in version 1 alone.

use crate::handlers::{Builder, flags};
use crate::v1::{AgentRole, ClientRole};

impl<H, L> Builder<AgentRole, H, L> {
    pub(super) fn offer_mcp_over_acp(&mut self) {
        self.offers().mcp_capabilities.acp = true;
    }
}

flags! { ClientRole:
    /// Takes cursors: the points in a session's history that a fork can start from. Unstable.
    cursors |it| it.switch_on().sessions().cursors = Some(Default::default());
}
