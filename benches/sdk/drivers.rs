//! What users call above the core: both ends in this process, over the in-memory connection.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use acp_sansio::blocking::{Attended, Pump, block_on};
use acp_sansio::handlers::{Builder, Routes};
use acp_sansio::host::Host;
use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{
    self, AgentSession, ClientConnection, ClientRole, ClientSession, SessionEvent,
};
use acp_sansio::{Event, Result, RpcError, memory};
use criterion::{Criterion, Throughput};
use futures_lite::future::zip;

use crate::inputs::word;

fn info() -> Implementation {
    Implementation::new("bench", "1")
}

/// A prompt is a verb, a count and a path.
struct Agent;

impl v1::Agent for Agent {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        let words: Vec<_> = request.prompt[0].as_text().unwrap().splitn(3, ' ').collect();
        let (count, path) = (words[1].parse::<usize>().unwrap(), AbsolutePath::new(words[2])?);
        let update = SessionUpdate::agent_message(word(count));
        for _ in (0..count).take_while(|_| !session.is_cancelled()) {
            match words[0] {
                "say" => session.update_ref(&update).await?,
                "say-then-compute" => {
                    session.update_ref(&update).await?;
                    thread::sleep(Duration::from_millis(20));
                }
                "read" => drop(session.read_text_file(&path).await?),
                "write" => session.write_text_file(&path, "fn main() {}\n").await?,
                _ => drop(session.create_terminal("true", [""; 0]).await?.wait_for_exit().await?),
            }
        }
        Ok(StopReason::EndTurn.into())
    }
}

/// Runs `timed` with a session. The agent is on this thread, or with `apart` on one of its own.
fn time<H, L: Routes<ClientRole, H>>(
    client: Builder<ClientRole, H, L>,
    cwd: &str,
    apart: bool,
    timed: impl AsyncFnOnce(ClientSession) -> Result<Duration>,
) -> Duration {
    let (near, far) = memory::pair();
    let client = client.run(near, async |agent| timed(agent.start_session(cwd).await?).await);
    if apart {
        serve_apart(far);
        return block_on(client).unwrap();
    }
    block_on(zip(client, v1::agent(info(), Agent).serve(far))).0.unwrap()
}

fn serve_apart(transport: impl Transport + Send + 'static) {
    thread::spawn(|| block_on(v1::agent(info(), Agent).serve(Attended::new(transport))));
}

async fn turn(session: ClientSession, prompt: String) -> Result<Duration> {
    let start = Instant::now();
    session.prompt(prompt).await?;
    Ok(start.elapsed())
}

pub fn handlers(c: &mut Criterion) {
    let (mut group, client) =
        (c.benchmark_group("in memory, one thread"), || v1::client(info(), ()));
    group.throughput(Throughput::Elements(1));
    group.bench_function("update to a handler", |b| {
        b.iter_custom(|n| {
            time(client(), "/", false, async |session| turn(session, format!("say {n} /")).await)
        });
    });
    group.bench_function("update to a stream", |b| {
        b.iter_custom(|n| {
            time(client(), "/", false, async |session| {
                let (start, mut updates) = (Instant::now(), session.updates());
                drop(session.prompt(format!("say {n} /")));
                while let Some(SessionEvent::Update(_)) = updates.next().await.transpose()? {}
                Ok(start.elapsed())
            })
        });
    });
    group.throughput(Throughput::Elements(1000));
    group.bench_function("updates in 1,000 sessions at once", |b| {
        b.iter_custom(|n| {
            time(client(), "/", false, async |first| {
                let mut sessions = Vec::new();
                for _ in 0..1000 {
                    sessions.push(first.peer().start_session("/").await?);
                }
                let start = Instant::now();
                let turns: Vec<_> =
                    sessions.iter().map(|it| it.prompt(format!("say {n} /"))).collect();
                for turn in turns {
                    turn.await?;
                }
                Ok(start.elapsed())
            })
        });
    });
}

pub fn services(c: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let cwd = folder.path().to_str().unwrap();
    std::fs::write(folder.path().join("small"), "fn main() {}\n".repeat(15)).unwrap();
    std::fs::write(folder.path().join("large"), "fn main() {}\n".repeat(80_660)).unwrap();
    let mut group = c.benchmark_group("host");
    for (verb, file) in [("read", "small"), ("read", "large"), ("write", "new"), ("run", "true")] {
        group.bench_function(format!("{verb} {file}"), |b| {
            b.iter_custom(|n| {
                let client = v1::client(info(), ()).host(Host::new().approve_commands(|_| true));
                time(client, cwd, false, async |session| {
                    turn(session, format!("{verb} {n} {cwd}/{file}")).await
                })
            });
        });
    }
}

pub fn pump(c: &mut Criterion) {
    c.bench_function("update through the pump", |b| {
        b.iter_custom(|n| {
            let ((near, far), (wake, woken)) = (memory::pair(), mpsc::channel());
            serve_apart(far);
            let pump =
                Pump::new(ClientConnection::default(), near, move || _ = wake.send(())).unwrap();
            let until_a_response = || loop {
                let response =
                    pump.events(Duration::from_millis(4)).find_map(|event| match event {
                        Event::Response(_, result) => Some(result),
                        _ => None,
                    });
                match response {
                    Some(result) => break result,
                    None => woken.recv().unwrap(),
                }
            };
            pump.request(&InitializeRequest::new(ProtocolVersion::V1)).unwrap();
            until_a_response().unwrap();
            let opening =
                pump.request(&NewSessionRequest::new(AbsolutePath::new("/").unwrap())).unwrap();
            let session = opening.output(until_a_response()).unwrap().session_id;
            let start = Instant::now();
            pump.request(&PromptRequest::new(session, [format!("say {n} /")])).unwrap();
            until_a_response().unwrap();
            start.elapsed()
        });
    });
}

pub fn latency(c: &mut Criterion) {
    let mut group = c.benchmark_group("latency, two threads");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    let cases = [
        ("prompt to a lone update", "say 1 /", false),
        ("prompt to an update whose sender then computes", "say-then-compute 1 /", false),
        ("cancel to the end of a flood", "say 1000000000000 /", true),
    ];
    for (name, prompt, cancels) in cases {
        let once = async |session: &ClientSession| {
            let (mut start, mut updates) = (Instant::now(), session.updates());
            let turn = session.prompt(prompt);
            for _ in 0..if cancels { 20_000 } else { 1 } {
                updates.next().await.transpose()?;
            }
            let first = start.elapsed();
            drop(updates);
            start = Instant::now();
            if cancels {
                session.cancel()?;
            }
            turn.await.map(|_| if cancels { start.elapsed() } else { first })
        };
        group.bench_function(name, |b| {
            b.iter_custom(|n| {
                time(v1::client(info(), ()), "/", true, async |session| {
                    let mut total = Duration::ZERO;
                    for _ in 0..n {
                        total += once(&session).await?;
                    }
                    Ok(total)
                })
            });
        });
    }
}
