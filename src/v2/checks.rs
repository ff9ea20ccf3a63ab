//! The checks that have to look into version 2's own requests and results. The method table names
//! the rest.

use super::PromptAndWait;
use super::schema::*;
use super::updates::tool_call_change;
use crate::Rule;
use crate::protocol::{
    ActivityChange, Check, CheckParams, CheckResult, Effect, Lessening, Outcome, Settings, distinct,
};

fn prompt(request: &PromptRequest, check: &mut Check<'_>) -> Effect {
    let turn = check
        .prompt(&request.session_id, request.idempotency_key.as_ref().map(IdempotencyKey::shared));
    check.prompt_blocks(Rule::PromptContent, request.prompt.iter().map(ContentBlock::kind));
    turn
}

impl CheckParams for PromptRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        let turn = prompt(self, check);
        // Our plain prompt is over with its acknowledgement, and can be withdrawn.
        let submitted = || Effect::Activity(self.session_id.clone(), ActivityChange::Submitted);
        if check.is_ours() { submitted() } else { turn }
    }
}

impl CheckParams for PromptAndWait {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        if self.0.idempotency_key.is_some() {
            check.breach(Rule::PromptKey, "a retry would wait for ever; send the plain request");
        }
        prompt(&self.0, check)
    }
}

impl CheckParams for ResumeSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        let effect = match self.replay_from {
            Some(_) => check.load_session(self, &self.session_id),
            None => check.resume_session(self, &self.session_id),
        };
        if let Some(ReplayFrom::Unknown(start)) = &self.replay_from {
            check.unknown_replay_start(start.tag());
        }
        effect
    }
}

impl CheckParams for RequestPermissionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        if !distinct(self.options.iter().map(|option| &option.option_id)) {
            check.breach(Rule::PermissionOptions, "two options have one id");
        }
        let mut change = None;
        match &self.subject {
            Some(RequestPermissionSubject::Command(command)) => check.absolute([&command.cwd]),
            Some(RequestPermissionSubject::ToolCall(subject)) => {
                change = tool_call_change(&self.session_id, &subject.tool_call, check);
            }
            _ => {}
        }
        check.permission(&self.session_id, &self.options, change)
    }
}

/// Implements [`CheckResult`] for the results that list options and commands.
macro_rules! listing_settings {
    ($($(#[$cfg:meta])? $result:ident: |$it:pat_param, $settings:pat_param| $outcome:expr;)*) => {$(
        $(#[$cfg])?
        impl CheckResult for $result {
            fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
                let ($it, $settings) = (self, settings(&self.config_options, &self.available_commands, check));
                $outcome
            }

            fn lessen(&self, _: &mut Lessening<'_>) -> Option<Box<dyn CheckResult>> {
                let mut result = self.clone();
                without_skills(&mut result.available_commands);
                Some(Box::new(result))
            }
        }
    )*};
}

listing_settings! {
    NewSessionResponse: |it, settings| Outcome::Created(it.session_id.clone(), settings);
    ResumeSessionResponse: |_, settings| Outcome::Attached(settings);
    #[cfg(feature = "unstable")]
    ForkSessionResponse: |it, settings| Outcome::Created(it.session_id.clone(), settings);
    #[cfg(feature = "unstable")]
    SessionOptionsResponse: |_, _| Outcome::None;
}

impl CheckResult for SetSessionConfigOptionResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        options(&self.config_options, check);
        Outcome::None
    }
}

fn settings(
    offered: &[SessionConfigOption],
    listed: &[AvailableCommand],
    check: &mut Check<'_>,
) -> Settings {
    options(offered, check);
    commands(listed, check);
    Settings::new(None, !offered.is_empty())
}

pub(super) fn servers(servers: &[McpServer], check: &mut Check<'_>) {
    if servers
        .iter()
        .any(|it| matches!(it, McpServer::Stdio(it) if AbsolutePath::new(&it.command).is_err()))
    {
        check.breach(Rule::McpValid, "a server's command is not an absolute path");
    }
    let names = servers.iter().filter_map(|server| match server {
        McpServer::Stdio(server) => Some(&server.name),
        McpServer::Http(server) => Some(&server.name),
        #[cfg(feature = "unstable")]
        McpServer::Acp(server) => Some(&server.name),
        _ => None,
    });
    if !distinct(names) {
        check.breach(Rule::McpValid, "two servers have one name");
    }
}

pub(super) fn commands(commands: &[AvailableCommand], check: &mut Check<'_>) {
    let mut names = commands.iter().filter_map(|command| match command {
        AvailableCommand::Command(command) => Some(&command.name),
        #[cfg(feature = "unstable")]
        AvailableCommand::Skill(skill) => Some(&skill.name),
        _ => None,
    });
    if !distinct(names.clone()) || names.any(|name| name.contains(char::is_whitespace)) {
        check.breach(Rule::Commands, "a command's name is repeated, or holds whitespace");
    }
    check.command_kinds(commands.iter().map(AvailableCommand::kind));
}

pub(super) fn without_skills(commands: &mut Vec<AvailableCommand>) {
    commands.retain(|command| command.kind() != Kind::Known("skill"));
}

pub(super) fn options(options: &[SessionConfigOption], check: &mut Check<'_>) {
    if !distinct(options.iter().map(|option| &option.config_id)) {
        check.breach(Rule::ConfigOptions, "two options have one id");
    }
    for option in options {
        let SessionConfigKind::Select(select) = &option.kind else { continue };
        let values: Vec<_> = match &select.options {
            SessionConfigSelectOptions::Ungrouped(choices) => {
                choices.iter().map(|it| &it.value).collect()
            }
            SessionConfigSelectOptions::Grouped(groups) => {
                groups.iter().flat_map(|group| &group.options).map(|it| &it.value).collect()
            }
        };
        if !values.contains(&&select.current_value) || !distinct(values) {
            let detail =
                format!("`{}` repeats a value, or lacks its current one", option.config_id);
            check.breach(Rule::ConfigOptions, detail);
        }
    }
}
