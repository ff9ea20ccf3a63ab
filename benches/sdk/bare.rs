//! The bare core, with no driver. Throughput is in messages.

use std::hint::black_box;

use acp_sansio::Event;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{
    AgentConnection, AgentNotification, AgentRequest, ClientConnection, ClientRequest, Conversation,
};
use criterion::{Criterion, Throughput};

use crate::inputs::streams;

macro_rules! carry {
    ($from:expr => $to:expr) => {{
        let bytes = $from.outbound();
        $to.receive(bytes);
        let count = bytes.len();
        $from.advance(count);
    }};
}

/// Two initialized ends that share the sessions `s0` to `s999`, with a call open as in a turn.
fn pair() -> (ClientConnection, AgentConnection) {
    let (mut client, mut agent) = (ClientConnection::default(), AgentConnection::default());
    let mut hello = InitializeRequest::new(ProtocolVersion::V1);
    hello.client_capabilities.fs.read_text_file = true;
    client.request(&hello).unwrap();
    carry!(client => agent);
    let Some(Event::Request(ClientRequest::Initialize(_, reply))) = agent.poll_event() else {
        panic!()
    };
    agent.respond(reply, &InitializeResponse::new(ProtocolVersion::V1)).unwrap();
    carry!(agent => client);
    client.poll_event().unwrap();
    for id in (0..1000).map(|n| SessionId::from(format!("s{n}"))) {
        client.adopt(&id).and(agent.adopt(&id)).unwrap();
    }
    client.request(&PromptRequest::new("s0", ["go"])).unwrap();
    carry!(client => agent);
    (client, agent)
}

fn read(client: &mut ClientConnection, lines: &str, mut take: impl FnMut(SessionNotification)) {
    for piece in lines.as_bytes().chunks(64 << 10) {
        client.receive(piece);
        while let Some(event) = client.poll_event() {
            if let Event::Notification(AgentNotification::Update(update)) = event {
                take(update);
            }
        }
    }
}

/// Runs `bench` on each stream, as lines and decoded.
fn each_stream(
    c: &mut Criterion,
    group: &str,
    bench: impl Fn(&mut criterion::Bencher<'_>, &str, &[SessionNotification]),
) {
    let mut group = c.benchmark_group(group);
    for (name, lines) in streams() {
        let mut updates = Vec::new();
        read(&mut pair().0, &lines, |update| updates.push(update));
        assert_eq!(updates.len(), lines.lines().count());
        group.throughput(Throughput::Elements(updates.len() as u64));
        group.bench_function(name, |b| bench(b, &lines, &updates));
    }
}

pub fn decode(c: &mut Criterion) {
    each_stream(c, "decode", |b, lines, _| {
        let (mut client, _) = pair();
        b.iter(|| read(&mut client, lines, |update| drop(black_box(update))));
    });
}

pub fn encode(c: &mut Criterion) {
    each_stream(c, "encode", |b, _, updates| {
        let (_, mut agent) = pair();
        b.iter(|| {
            for update in updates {
                // A recorded update may be of a kind that this client did not advertise.
                black_box(agent.update(&update.session_id, &update.update).is_ok());
                let unsent = agent.outbound().len();
                if unsent > 32 << 10 {
                    agent.advance(unsent);
                }
            }
        });
    });
}

pub fn conversation(c: &mut Criterion) {
    each_stream(c, "conversation", |b, _, updates| {
        let fold = |updates: Vec<SessionNotification>| {
            let mut conversation = Conversation::new();
            for update in updates {
                black_box(conversation.apply(update.update));
            }
            conversation
        };
        b.iter_batched(|| updates.to_vec(), fold, criterion::BatchSize::LargeInput);
    });
}

pub fn calls(c: &mut Criterion) {
    let (mut client, mut agent) = pair();
    let _turn = agent.poll_event();
    let request = ReadTextFileRequest::new("s0", AbsolutePath::new("/src/lib.rs").unwrap());
    let response = ReadTextFileResponse::new("fn main() {}\n".repeat(15));
    c.bench_function("call, both ends", |b| {
        b.iter(|| {
            agent.request(&request).unwrap();
            carry!(agent => client);
            let Some(Event::Request(AgentRequest::ReadTextFile(_, reply))) = client.poll_event()
            else {
                panic!()
            };
            client.respond(reply, &response).unwrap();
            carry!(client => agent);
            agent.poll_event().unwrap()
        });
    });
}
