//! Runs a turn, forks the session, and runs another in the fork.
//!
//! `fork FIRST_PROMPT SECOND_PROMPT -- AGENT [ARGUMENT...]` prints the first answer, and then the
//! fork's messages: any history that the agent replays, followed by the second answer.

use std::process::{Command, ExitCode};

use acp_sansio::v1::schema::{Implementation, SessionUpdate};
use acp_sansio::v1::{self, SessionEvent};
use acp_sansio::{Printable, Result, blocking};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (first, second, agent) = match arguments.as_slice() {
        [first, second, dashes, program, rest @ ..] if dashes == "--" => {
            let mut agent = Command::new(program);
            agent.args(rest);
            (first.to_string_lossy(), second.to_string_lossy(), agent)
        }
        _ => {
            eprintln!("usage: fork FIRST_PROMPT SECOND_PROMPT -- AGENT [ARGUMENT...]");
            return ExitCode::from(2);
        }
    };
    match blocking::block_on(run(&first, &second, agent)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("fork: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(first: &str, second: &str, agent: Command) -> Result<()> {
    let cwd = std::env::current_dir()?;
    let client = v1::client(Implementation::new("fork", env!("CARGO_PKG_VERSION")), ()).unstable();
    let talk = async |agent: v1::AgentHandle| {
        let session = agent.start_session(&cwd).await?;
        println!("source: {}", Printable(&session.ask(first).await?.text));

        let (fork, mut updates) = session.fork(&cwd).with_updates().await?;
        // The prompt is sent at once, and its end shows in the stream.
        let turn = fork.prompt(second);
        while let Some(SessionEvent::Update(update)) = updates.next().await.transpose()? {
            let (who, chunk) = match &update {
                SessionUpdate::UserMessageChunk(chunk) => ("user", chunk),
                SessionUpdate::AgentMessageChunk(chunk) => ("agent", chunk),
                _ => continue,
            };
            println!("fork, {who}: {}", Printable(chunk.content.as_text().unwrap_or_default()));
        }
        println!("fork ended: {}", Printable(turn.await?.stop_reason.as_str()));
        Ok(())
    };
    client.run(blocking::spawn(agent)?, talk).await
}
