//! The far end of a connection, played by hand in raw JSON.

use std::io::{self, BufRead, BufReader, Lines, PipeReader, PipeWriter, Write};

use acp_sansio::blocking::{self, Attended};
use acp_sansio::{Notification, Request};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize, Deserialize)]
pub(crate) struct Ask(pub [usize; 1]);

impl Request for Ask {
    const METHOD: &'static str = "ask";
    type Response = usize;
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Note {
    pub text: String,
}

impl Notification for Note {
    const METHOD: &'static str = "note";
}

pub(crate) fn note(text: impl ToString) -> Note {
    Note { text: text.to_string() }
}

pub(crate) struct Peer {
    input: Lines<BufReader<PipeReader>>,
    output: Option<PipeWriter>,
}

impl Peer {
    pub(crate) fn new() -> (Self, Attended) {
        let ((input, to_peer), (from_peer, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let peer = Self { input: BufReader::new(input).lines(), output: Some(output) };
        (peer, blocking::streams(from_peer, to_peer).unwrap())
    }

    pub(crate) fn read(&mut self) -> Value {
        serde_json::from_str(&self.input.next().expect("a message").unwrap()).unwrap()
    }

    pub(crate) fn is_at_end(&mut self) -> bool {
        self.input.next().is_none()
    }

    pub(crate) fn write(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.write_line(&message.to_string());
    }

    pub(crate) fn write_line(&mut self, line: &str) {
        self.output.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub(crate) fn note(&mut self, text: impl ToString) {
        self.write(json!({ "method": "note", "params": note(text) }));
    }

    pub(crate) fn ask(&mut self, id: &str) {
        self.write(json!({ "id": id, "method": "ask", "params": [0] }));
    }

    pub(crate) fn hang_up(&mut self) {
        self.output = None;
    }
}
