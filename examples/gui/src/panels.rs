//! Everything around the transcript.

use std::fmt::Display;

use acp_sansio::conversation::{Conversation, PlanBody, State, Status, Stop};
use acp_sansio::rpc::ReplyId;
use acp_sansio::transport::Exit;
use acp_sansio::v1::schema::PermissionOptionKind::{AllowAlways, AllowOnce};
use acp_sansio::v1::{Chat, Phase};
use acp_sansio::{Closed, Error, Printable};
use egui::{
    Button, CollapsingHeader, Key, KeyboardShortcut, Label, Modifiers, Response, RichText,
    ScrollArea, Sides, TextEdit, Ui, UiBuilder, vec2,
};

use crate::agent::Action;
use crate::card::{Card, title};
use crate::row::pieces;
use crate::style::{self, AMBER, BLUE, GREEN, GREY, RED, callout};
use crate::transcript::show_rows;

/// Returns whether the user wants a fresh agent.
pub(crate) fn header(ui: &mut Ui, program: &str, chat: Option<&Chat>) -> bool {
    let agent = chat.and_then(Chat::agent);
    let name = agent.map_or(program, |agent| agent.title.as_ref().unwrap_or(&agent.name));
    let conversation = chat.map(Chat::conversation);
    let left = |ui: &mut Ui| {
        ui.add(Label::new(RichText::new(title(name)).strong()).truncate());
        if let Some(topic) = conversation.and_then(Conversation::title) {
            ui.add(Label::new(RichText::new(title(topic)).color(GREY)).truncate());
        }
    };
    let right = |ui: &mut Ui| {
        let restart =
            ui.button("Restart").on_hover_text("Start the agent anew, with an empty chat");
        if let Some(usage) = conversation.map(Conversation::usage)
            && let (Some(used), Some(size @ 1..)) = (usage.used, usage.size)
        {
            let share = format!("{:.0}% of context", 100.0 * used as f64 / size as f64);
            ui.label(RichText::new(share).small().color(GREY));
        }
        restart.clicked()
    };
    Sides::new().height(26.0).shrink_left().show(ui, left, right).1
}

pub(crate) fn plans(ui: &mut Ui, conversation: &Conversation) {
    for plan in conversation.plans() {
        let heading = match &plan.body {
            PlanBody::Steps(steps) if steps.is_empty() => continue,
            PlanBody::Steps(steps) => {
                let done = steps.iter().filter(|step| step.status == Status::Completed).count();
                format!("Plan: {done} of {} done", steps.len())
            }
            _ => "Plan".into(),
        };
        CollapsingHeader::new(heading).id_salt(&plan.id).default_open(true).show(ui, |ui| {
            area("plan", 110.0).show(ui, |ui| match &plan.body {
                PlanBody::Steps(steps) => steps.iter().for_each(|step| {
                    let text = |ui: &mut Ui| ui.add(Label::new(title(&step.text)).truncate());
                    Sides::new().shrink_left().show(ui, text, |ui| {
                        ui.add_space(8.0);
                        ui.label(style::badge(step.status))
                    });
                }),
                PlanBody::Markdown { text, .. } => _ = ui.label(text),
                _ => {}
            });
        });
    }
}

/// As tall as its content up to `height`, even in a panel that was smaller in the last frame.
fn area(name: &str, height: f32) -> ScrollArea {
    let area = ScrollArea::vertical().id_salt(name).auto_shrink([false, true]);
    area.max_height(height).min_scrolled_height(height)
}

pub(crate) fn failure(ui: &mut Ui, heading: &str, cause: impl Display) {
    callout(ui, RED, |ui| {
        ui.label(RichText::new(heading).strong());
        details(ui, heading, cause);
    });
}

/// The reason is usually the last thing that the agent logged.
fn last_words(ui: &mut Ui, exit: &Exit) {
    callout(ui, RED, |ui| {
        ui.label(RichText::new("The agent has stopped").strong());
        ui.label(
            Exit::new(exit.program.clone(), exit.code, exit.signal, String::new()).to_string(),
        );
        let log = RichText::new(Printable(exit.stderr.trim()).to_string()).monospace().color(GREY);
        if !log.is_empty() {
            area("stderr", 100.0).stick_to_bottom(true).show(ui, |ui| ui.label(log));
        }
    });
}

fn details(ui: &mut Ui, name: &str, cause: impl Display) {
    let text: String = pieces(&cause.to_string()).take(200).collect();
    area(name, 120.0).show(ui, |ui| ui.label(text));
}

/// Says what the agent is doing, or why it is not.
pub(crate) fn status(ui: &mut Ui, chat: &Chat) -> Option<Action> {
    if let Some(notice) = chat.conversation().notice() {
        ui.colored_label(AMBER, title(&notice.title));
    }
    let mut say = |text| _ = ui.label(RichText::new(text).small().color(GREY));
    match (chat.phase(), chat.conversation().state()) {
        (Phase::Starting, _) => say("Starting the agent…"),
        (Phase::SignIn(error), _) => return sign_in(ui, chat, error),
        (Phase::SigningIn, _) => {
            say("Signing in…");
            return ui.button("Cancel").clicked().then_some(Action::Retry);
        }
        (Phase::Closed(Closed::Local), _) => say("Closing the agent…"),
        (Phase::Closed(Closed::Exited(exit)), _) => last_words(ui, exit),
        (Phase::Closed(cause), _) => failure(ui, "The agent has stopped", cause),
        (Phase::Failed(error), _) => failure(ui, "The agent did not open a session", error),
        (_, State::Cancelling) => say("Stopping…"),
        (_, state) if state.is_busy() && chat.permissions().next().is_none() => say("Working…"),
        (_, State::Stopped(Stop::Cancelled)) => say("Stopped."),
        (_, State::Stopped(Stop::Refusal)) => say("The agent declined."),
        (_, State::Stopped(Stop::MaxTokens | Stop::MaxTurnRequests)) => {
            say("The agent reached its limit for one turn.");
        }
        (_, State::Stopped(Stop::Failed(cause))) => failure(ui, "The turn failed", cause),
        _ => {}
    }
    None
}

fn sign_in(ui: &mut Ui, chat: &Chat, error: &Error) -> Option<Action> {
    callout(ui, AMBER, |ui| {
        ui.label(RichText::new("Sign in to go on").strong());
        match error {
            Error::Peer(error) => details(ui, "sign-in", &error.message),
            other => details(ui, "sign-in", other),
        }
        let mut action = None;
        ui.horizontal_wrapped(|ui| {
            for method in chat.sign_in_methods() {
                let button = ui.button(title(&method.name));
                if button
                    .on_hover_text(method.description.as_ref().unwrap_or(&method.name))
                    .clicked()
                {
                    action = Some(Action::SignIn(method.id.clone()));
                }
            }
            if ui.button("I signed in elsewhere").clicked() {
                action = Some(Action::Retry);
            }
        });
        action
    })
}

/// The oldest permission request. It is not modal, so Stop and the transcript stay in reach.
#[derive(Default)]
pub(crate) struct Dialog(Option<(ReplyId, Card)>);

impl Dialog {
    pub(crate) fn show(&mut self, ui: &mut Ui, chat: &Chat) -> Option<Action> {
        let (id, request) = chat.permissions().next()?;
        let call = chat.conversation().tool_call(&request.tool_call.tool_call_id)?;
        self.0.take_if(|(shown, _)| *shown != id);
        let (_, card) = self.0.get_or_insert_with(|| (id, Card::of_tool(call)));
        // With ids of their own, one request's buttons never inherit a press or the focus.
        let scope = ui.push_id(id, |ui| {
            callout(ui, AMBER, |ui| {
                ui.label(RichText::new("The agent asks for permission").small().color(AMBER));
                ui.label(RichText::new(title(call.label())).strong());
                area("request", 140.0).show(ui, |ui| show_rows(ui, &mut card.rows));
                let mut action = None;
                ui.horizontal_wrapped(|ui| {
                    for option in &request.options {
                        let allows = matches!(option.kind, AllowOnce | AllowAlways);
                        let fill = if allows { GREEN } else { RED }.gamma_multiply(0.35);
                        if is_first_click(&ui.add(Button::new(title(&option.name)).fill(fill))) {
                            action = Some(Action::Answer(id, option.option_id.clone()));
                        }
                    }
                });
                action
            })
        });
        scope.inner
    }
}

/// The second half of a double click would hit what took the button's place, such as the next
/// request's Allow.
fn is_first_click(button: &Response) -> bool {
    button.clicked() && !button.double_clicked() && !button.triple_clicked()
}

/// The message being written, with Send or Stop.
#[derive(Default)]
pub(crate) struct Composer {
    draft: String,
    has_had_focus: bool,
}

impl Composer {
    pub(crate) fn clear(&mut self) {
        self.draft.clear();
    }

    pub(crate) fn focus(&mut self) {
        self.has_had_focus = false;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, chat: &Chat) -> Option<Action> {
        let busy = chat.conversation().state().is_busy();
        let can_send = matches!(chat.phase(), Phase::Ready) && !busy;
        // What stands above comes and goes, and must not change the ids here.
        let scope = UiBuilder::new().scope_id(ui.scope_id().with("composer"));
        let row = |ui: &mut Ui| {
            let size = vec2(ui.available_width() - 78.0, 0.0);
            let entered = ui.allocate_ui(size, |ui| self.edit(ui)).inner;
            let ready = can_send && !self.draft.trim().is_empty();
            let (text, color) = if busy { ("Stop", RED) } else { ("Send", BLUE) };
            let button = Button::new(text).fill(color.gamma_multiply(0.35));
            let button = ui.add_enabled_ui(busy || ready, |ui| ui.add_sized([70.0, 46.0], button));
            let clicked = is_first_click(&button.inner);
            if busy && (clicked || ui.input(|input| input.key_pressed(Key::Escape))) {
                Some(Action::Stop)
            } else {
                (ready && (clicked || entered)).then(|| Action::Prompt(self.draft.clone()))
            }
        };
        ui.scope_builder(scope, |ui| ui.horizontal_top(row).inner).inner
    }

    /// Returns whether Enter was pressed.
    fn edit(&mut self, ui: &mut Ui) -> bool {
        let mut entered = false;
        area("draft", 140.0).show(ui, |ui| {
            let editor = TextEdit::multiline(&mut self.draft)
                .hint_text("Enter sends, Shift+Enter starts a line, Esc stops")
                .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
                .desired_rows(2)
                .desired_width(f32::INFINITY)
                .margin(6);
            let editor = ui.add(editor);
            if !std::mem::replace(&mut self.has_had_focus, true) {
                editor.request_focus();
            }
            let enter = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
            entered = editor.has_focus() && enter;
        });
        entered
    }
}
