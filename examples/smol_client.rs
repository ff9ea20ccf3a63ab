//! A client on smol that prints one turn: `smol_client PROMPT AGENT [ARGUMENT]...`

use acp_sansio::Printable;
use acp_sansio::v1::{self, schema::*};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = std::env::args().skip(1);
    let (Some(prompt), Some(program)) = (words.next(), words.next()) else {
        return Err("usage: smol_client PROMPT AGENT [ARGUMENT]...".into());
    };
    let mut command = std::process::Command::new(program);
    command.args(words);

    let client = v1::client(Implementation::new("printer", "1.0"), ());
    let turn = client.run(acp_sansio::smol::spawn(command)?, async |agent| {
        let session = agent.start_session(std::env::current_dir()?).await?;
        let print = |update: SessionUpdate| {
            print!("{}", Printable(update.agent_text().unwrap_or_default()));
        };
        session.prompt_with(prompt, print).await
    });
    println!("\n[{}]", Printable(smol::block_on(turn)?.stop_reason.as_str()));
    Ok(())
}
