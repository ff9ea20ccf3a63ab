//! What the client does with what the agent sends, whichever driver runs it.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Stdout, Write};
use std::time::Duration;

use acp_sansio::RpcError;
use acp_sansio::v1::schema::*;
use serde_json::json;

pub(crate) struct Editor {
    print: bool,
    output: BufWriter<Stdout>,
    updates: u64,
    text_bytes: usize,
    files: BTreeMap<String, ReadTextFileResponse>,
}

impl Editor {
    pub(crate) fn new(print: bool) -> Self {
        let output = BufWriter::new(io::stdout());
        Self { print, output, updates: 0, text_bytes: 0, files: BTreeMap::new() }
    }

    pub(crate) fn show(&mut self, update: &SessionUpdate) -> io::Result<()> {
        let SessionUpdate::AgentMessageChunk(chunk) = update else {
            return self.count(update, None);
        };
        self.count(update, chunk.content.as_text())
    }

    /// Takes an update of any version, with its text if it is a chunk of the agent's message.
    pub(crate) fn count(
        &mut self,
        update: &impl serde::Serialize,
        text: Option<&str>,
    ) -> io::Result<()> {
        self.updates += 1;
        self.text_bytes += text.map_or(0, str::len);
        if self.print {
            serde_json::to_writer(&mut self.output, update)?;
            writeln!(self.output)?;
        }
        Ok(())
    }

    /// Each path is read from disk once.
    pub(crate) fn read(&mut self, path: &AbsolutePath) -> io::Result<&ReadTextFileResponse> {
        if !self.files.contains_key(path.as_str()) {
            let file = ReadTextFileResponse::new(std::fs::read_to_string(path)?);
            self.files.insert(path.to_string(), file);
        }
        Ok(&self.files[path.as_str()])
    }

    pub(crate) fn summarize(
        &mut self,
        stop: &(impl serde::Serialize + ?Sized),
        time: Duration,
    ) -> io::Result<()> {
        let summary = json!({
            "stopReason": stop,
            "updates": self.updates,
            "textBytes": self.text_bytes,
            "seconds": time.as_secs_f64(),
        });
        writeln!(self.output, "{summary}")?;
        self.output.flush()
    }
}

pub(crate) fn first_option(
    request: &RequestPermissionRequest,
) -> Result<RequestPermissionResponse, RpcError> {
    let option = request.options.first().ok_or_else(|| RpcError::invalid_params("no options"))?;
    Ok(RequestPermissionResponse::selected(&option.option_id))
}
