//! What is unstable in version 2 alone.

use crate::handlers::{Builder, flags};
use crate::v2::schema::PromptSkillCapabilities;
use crate::v2::{AgentRole, ClientRole};

impl<H, L> Builder<AgentRole, H, L> {
    pub(super) fn offer_mcp_over_acp(&mut self) {
        self.sessions().mcp.get_or_insert_default().acp = Some(Default::default());
    }

    fn offer_skills(&mut self) -> &mut PromptSkillCapabilities {
        self.switch_on().sessions().prompt.get_or_insert_default().skill.get_or_insert_default()
    }
}

flags! { AgentRole:
    /// Takes a skill as the first block of a prompt, and may list skills as commands. Unstable.
    skills |it| it.offer_skills();
    /// As [`skills`](Self::skills), with any number of them anywhere in a prompt. Unstable.
    inline_skills |it| it.offer_skills().inline = Some(Default::default());
}

flags! { ClientRole:
    /// Shows skills among a session's commands. Unstable.
    skills |it| {
        let session = it.switch_on().offers().session.get_or_insert_default();
        session.commands.get_or_insert_default().skill = Some(Default::default());
    };
}
