//! `acp-gui COMMAND...` starts that agent and opens a chat with it, in the current directory.

use std::process::ExitCode;

use acp_gui::App;
use egui::ViewportBuilder;

fn main() -> ExitCode {
    let mut words = std::env::args_os().skip(1);
    let Some(program) = words.next().filter(|word| word != "--help" && word != "-h") else {
        eprintln!(
            "usage: acp-gui COMMAND...\nCOMMAND starts an ACP agent, as `gemini --acp` does."
        );
        return ExitCode::from(2);
    };
    let viewport =
        ViewportBuilder::default().with_inner_size([760.0, 720.0]).with_min_inner_size([420.0; 2]);
    let outcome = eframe::run_native(
        "ACP chat",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|window| Ok(Box::new(App::new(&window.egui_ctx, program, words.collect())))),
    );
    if let Err(error) = outcome {
        eprintln!("acp-gui: cannot open a window: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
