//! The window with no display, driven through its accessibility tree against a real subprocess.

use std::thread;
use std::time::{Duration, Instant};

use acp_gui::App;
use egui::accesskit::Role;
use egui::{Key, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

const DEMO: &str = env!("CARGO_BIN_EXE_demo-agent");
const READY: &str = "What shall we work on?";
const ASKING: &str = "The agent asks for permission";

struct Window(Harness<'static, Option<App>>);

impl Window {
    fn open(command: &[&str]) -> Self {
        let (program, arguments) = (command[0].to_owned(), command[1..].iter().map(Into::into));
        let arguments: Vec<_> = arguments.collect();
        let frame = move |ui: &mut Ui, app: &mut Option<App>| {
            let start = || App::new(ui.ctx(), (&program).into(), arguments.clone());
            let app = app.get_or_insert_with(start);
            app.advance(ui.ctx());
            app.show(ui);
        };
        Self(Harness::builder().with_size([760.0, 720.0]).build_ui_state(frame, None))
    }

    fn ready(command: &[&str]) -> Self {
        let mut window = Self::open(command);
        window.wait_for(READY);
        window
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed().as_secs() < 60, "never happened: {what}\n{:#?}", self.0.root());
            thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    #[track_caller]
    fn click(&mut self, button: &str) {
        // A panel that has just grown needs a frame to find its place.
        self.0.run_steps(3);
        self.0.get_by_role_and_label(Role::Button, button).click();
        self.0.step();
    }

    fn send(&mut self, text: &str) {
        self.0.get_by_role(Role::MultilineTextInput).type_text(text);
        self.0.key_press(Key::Enter);
        self.0.step();
    }
}

#[test]
fn a_permission_is_answered_many_frames_later() {
    let mut window = Window::ready(&[DEMO]);
    window.send("Fix the greeting");
    window.wait_for(ASKING);
    window.0.run_steps(100);
    for text in [
        "The greeting ignores its argument.",
        "greet never uses name. One line will fix that.",
        "Plan: 1 of 2 done",
        "-     println!(\"Hello!\");",
        "+     println!(\"Hello, {name}!\");",
    ] {
        assert!(window.shows(text), "{text}");
    }

    window.click("Allow");
    window.wait_for("You allowed it.");
    assert!(!window.shows(ASKING) && window.shows("Plan: 2 of 2 done"));
}

#[test]
fn stop_closes_the_dialog_and_the_chat_goes_on() {
    let mut window = Window::ready(&[DEMO]);
    window.send("Fix the greeting");
    window.wait_for(ASKING);
    window.click("Stop");
    window.wait_for("Stopped.");
    assert!(
        !window.shows(ASKING) && window.shows("You did not choose.") && window.shows("cancelled")
    );

    window.send("Once more");
    window.wait_for(ASKING);
    window.click("Reject");
    window.wait_for("You rejected it.");
}

#[test]
fn stop_ends_a_flood() {
    let mut window = Window::ready(&[DEMO]);
    window.send("flood 1000000000000");
    window.wait_for("Line ");
    window.click("Stop");
    window.wait_for("Stopped.");
}

#[test]
fn a_long_conversation_follows_its_end_draws_only_that_and_then_rests() {
    let mut window = Window::ready(&[DEMO]);
    window.send("flood 20000");
    window
        .wait_until("the turn's end", |window| window.shows("Line 20000") && window.shows("Send"));
    // This fails if the window keeps asking for frames.
    window.0.run();
    assert!(window.shows("Line 20000"));
    assert!(window.0.query_all_by_label_contains("Line ").count() < 100);
}

#[test]
fn signing_in_opens_the_session() {
    let mut window = Window::open(&[DEMO, "--sign-in"]);
    window.wait_for("Who is there?");
    window.click("Sign in as a guest");
    window.wait_for(READY);
}

#[test]
fn a_dead_agent_is_reported_and_can_be_restarted() {
    let mut window = Window::ready(&[DEMO]);
    window.send("crash");
    window.wait_for("exited with status 3");
    assert!(window.shows("out of tea"));
    window.click("Restart");
    window.wait_for(READY);
}

#[test]
fn an_agent_that_cannot_start_is_named() {
    Window::open(&["/no/such/agent"]).wait_for("cannot start `/no/such/agent`");
}

#[cfg(target_os = "linux")]
#[test]
fn closing_waits_until_a_stubborn_agent_is_gone() {
    use egui::{ViewportCommand, ViewportEvent, ViewportId};

    // Its process id comes back as its name, and then it neither reads nor exits.
    let script = r#"read -r line
        echo '{"id":0,"result":{"protocolVersion":1,"agentInfo":{"name":"/proc/'$$'","version":""}}}'
        exec sleep 600"#;
    let mut window = Window::open(&["sh", "-c", script]);
    window.wait_for("/proc/");
    let process = window.0.get_by_label_contains("/proc/").value().unwrap();
    assert!(std::fs::exists(&process).unwrap());

    let asked = |window: &Window, command| {
        window.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&command)
    };
    let viewport = window.0.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    window.0.step();
    assert!(asked(&window, ViewportCommand::CancelClose));
    window.wait_until("the close", |window| asked(window, ViewportCommand::Close));
    assert!(!std::fs::exists(&process).unwrap());
}

#[test]
fn the_glue_fits_in_25_lines() {
    let glue = include_str!("../src/agent.rs").split("// ACP glue").nth(1).unwrap();
    let lines = glue.lines().skip(1).filter(|line| !line.is_empty()).count();
    assert!(lines <= 25, "{lines} lines");
}
