//! `inspect record`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use acp_sansio::Side;
use acp_sansio::testing::transcript::Recorder;

use crate::{complain, system};

pub(crate) fn run(path: &Path, command: &mut Command) -> ExitCode {
    let file = match system::create_private(path) {
        Ok(file) => Some(file),
        Err(error) => {
            complain("write", path, error);
            return ExitCode::from(2);
        }
    };
    let recorders = [Side::Client, Side::Agent].map(Recorder::new);
    let log = Log(Arc::new(Mutex::new(Transcript { path: path.to_owned(), file, recorders })));
    match system::relay(command.stdin(Stdio::piped()).stdout(Stdio::piped()), &log) {
        Ok(status) => {
            log.write(Side::Client, Recorder::end);
            // No line is left half written, and none is begun after this.
            log.lock().file = None;
            system::exit_like(status)
        }
        Err(error) => {
            complain("run", command.get_program(), &error);
            // The statuses that a shell gives.
            ExitCode::from(if error.kind() == io::ErrorKind::NotFound { 127 } else { 126 })
        }
    }
}

/// The transcript, shared by the two directions.
#[derive(Clone)]
pub(crate) struct Log(Arc<Mutex<Transcript>>);

struct Transcript {
    path: PathBuf,
    /// Gone once writing has failed: a full disk must not end the user's session.
    file: Option<File>,
    recorders: [Recorder; 2],
}

impl Log {
    /// Copies what `from` sends until either stream ends or fails, which the two programs then
    /// learn as they would from each other: by its closing.
    pub(crate) fn pump(&self, from: Side, mut source: impl Read, mut sink: impl Write) {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = source.read(&mut buffer) {
            // Recorded first, so that no answer can come before its request.
            self.write(from, |recorder, entries| recorder.feed(&buffer[..count], entries));
            if sink.write_all(&buffer[..count]).and_then(|()| sink.flush()).is_err() {
                break;
            }
        }
        self.write(from, Recorder::end);
    }

    fn write(&self, from: Side, record: impl FnOnce(&mut Recorder, &mut Vec<u8>)) {
        let Transcript { path, file, recorders } = &mut *self.lock();
        let mut entries = Vec::new();
        record(&mut recorders[from as usize], &mut entries);
        if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(&entries)) {
            complain("go on writing", path, error);
            *file = None;
        }
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Transcript> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
