//! An agent that keeps notes. Any ACP client can run it, as `client` does by default.

mod notes;

fn main() -> std::process::ExitCode {
    notes::serve()
}
