//! The window: its layout, and the life of its agent.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use acp_sansio::Result;
use acp_sansio::v1::Phase;
use egui::{CentralPanel, Context, Panel, Ui, ViewportCommand};

use crate::agent::{self, Action, Agent};
use crate::panels::{self, Composer, Dialog};
use crate::style;
use crate::transcript::Transcript;

/// How much of a frame goes to the agent's events.
const BUDGET: Duration = Duration::from_millis(4);

/// The chat window. Dropping it kills the agent and all that the agent started.
pub struct App {
    program: OsString,
    arguments: Vec<OsString>,
    agent: Result<Agent>,
    transcript: Transcript,
    composer: Composer,
    dialog: Dialog,
    /// Why the user's last action failed.
    problem: Option<String>,
    /// The window goes once the agent has.
    closing: bool,
}

impl App {
    /// Starts the agent. If that fails, the window says why.
    pub fn new(ctx: &Context, program: OsString, arguments: Vec<OsString>) -> Self {
        style::install(ctx);
        let mut command = Command::new(&program);
        command.args(&arguments);
        let ctx = ctx.clone();
        Self {
            program,
            arguments,
            agent: agent::start(command, move || ctx.request_repaint()),
            transcript: Transcript::default(),
            composer: Composer::default(),
            dialog: Dialog::default(),
            problem: None,
            closing: false,
        }
    }

    /// Takes a frame's worth of events. This goes on while the window is hidden.
    pub fn advance(&mut self, ctx: &Context) {
        let Ok(agent) = &mut self.agent else { return };
        self.transcript.note(agent::poll(agent, BUDGET));

        // Closing at once would kill the agent, which may have a session to save. A user who
        // asks a second time does not want to wait.
        if ctx.input(|input| input.viewport().close_requested()) && !self.closing {
            self.closing = true;
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if self.closing && agent::quit(agent) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Draws the window and does what the user asked.
    pub fn show(&mut self, ui: &mut Ui) {
        let chat = self.agent.as_ref().map(|agent| &agent.0);
        let program = self.program.to_string_lossy();
        let header = Panel::top("header").frame(style::panel(ui));
        let restart = header.show(ui, |ui| panels::header(ui, &program, chat.ok())).inner;

        let controls = Panel::bottom("controls").frame(style::panel(ui));
        let action = controls.show(ui, |ui| {
            let chat = chat.inspect_err(|error| panels::failure(ui, "No agent", error)).ok()?;
            panels::plans(ui, chat.conversation());
            let sign_in = panels::status(ui, chat);
            let answer = self.dialog.show(ui, chat);
            if let Some(problem) = &self.problem {
                panels::failure(ui, "That did not work", problem);
            }
            self.composer.show(ui, chat).or(sign_in).or(answer)
        });

        CentralPanel::default().frame(style::page(ui)).show(ui, |ui| match chat {
            Ok(chat) if !chat.conversation().entries().is_empty() => {
                self.transcript.show(ui, chat.conversation());
            }
            Ok(chat) if matches!(chat.phase(), Phase::Ready) => {
                ui.centered_and_justified(|ui| ui.weak("What shall we work on?"));
            }
            _ => {}
        });

        if restart && !self.closing {
            let fresh = Self::new(ui.ctx(), self.program.clone(), self.arguments.clone());
            *self = Self { composer: std::mem::take(&mut self.composer), ..fresh };
            self.composer.focus();
            ui.ctx().request_repaint();
        } else if let Some(action) = action.inner {
            self.act(action);
            ui.ctx().request_repaint();
        }
    }

    fn act(&mut self, action: Action) {
        let Ok(agent) = &mut self.agent else { return };
        let is_prompt = matches!(action, Action::Prompt(_));
        match agent::act(agent, action) {
            Ok(changes) => {
                self.problem = None;
                self.composer.focus();
                self.transcript.note(changes);
                if is_prompt {
                    self.composer.clear();
                    self.transcript.follow();
                }
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.advance(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
