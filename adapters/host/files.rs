//! Reading and writing text files.

use std::io::{self, BufRead, BufReader, Read, Write};

use cap_std::fs::{File, Metadata, OpenOptions};
use cap_tempfile::TempFile;

use super::Host;
use super::roots::{Place, Roots, failure};
use super::work::{Job, contained};
use crate::RpcError;
use crate::v1::ClientConnection;
use crate::v1::schema::{
    ReadTextFileRequest, ReadTextFileResponse, WriteTextFileRequest, WriteTextFileResponse,
};

impl Host {
    pub(super) fn read(
        &self,
        connection: &ClientConnection,
        request: ReadTextFileRequest,
    ) -> impl Job<ReadTextFileResponse> + use<> {
        let (host, roots) = (self.clone(), Roots::of(connection, &request.session_id));
        let agent = connection.agent().and_then(|agent| agent.agent_info.as_ref());
        let is_gemini = agent.is_some_and(|agent| agent.name == "gemini-cli");
        let missing_as_empty = self.missing_as_empty.unwrap_or(is_gemini);
        move || contained(|| host.read_now(&roots?, &request, missing_as_empty))
    }

    pub(super) fn write(
        &self,
        connection: &ClientConnection,
        request: WriteTextFileRequest,
    ) -> impl Job<WriteTextFileResponse> + use<> {
        let (host, roots) = (self.clone(), Roots::of(connection, &request.session_id));
        move || contained(|| host.write_now(&roots?, &request))
    }

    fn read_now(
        &self,
        roots: &Roots,
        request: &ReadTextFileRequest,
        missing_as_empty: bool,
    ) -> Result<ReadTextFileResponse, RpcError> {
        let place = roots.confine(&request.path)?;
        let text = match (self.unsaved)(&place.path) {
            Some(buffer) => select(buffer.as_bytes(), request, self.most_read),
            None => open(&place, OpenOptions::new().read(true))
                .and_then(|(file, _)| select(BufReader::new(file), request, self.most_read)),
        };
        match text {
            Err(error) if error.kind() == io::ErrorKind::NotFound && missing_as_empty => {
                Ok(ReadTextFileResponse::new(""))
            }
            Err(error) => Err(failure("read", &request.path, &error)),
            Ok(text) => Ok(ReadTextFileResponse::new(text)),
        }
    }

    fn write_now(
        &self,
        roots: &Roots,
        request: &WriteTextFileRequest,
    ) -> Result<WriteTextFileResponse, RpcError> {
        let place = roots.confine(&request.path)?;
        let failed = |error| failure("write", &request.path, &error);
        if request.path.as_str().ends_with(std::path::is_separator) {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        if !(self.approve_write)(&place.path, &request.content) {
            return Err(failed(io::Error::other("the client declined")));
        }
        replace(&place, &request.content).map_err(failed)?;
        (self.written)(&place.path, &request.content);
        Ok(WriteTextFileResponse::new())
    }
}

/// Opens a regular file, and nothing else.
fn open(place: &Place, options: &mut OpenOptions) -> io::Result<(File, Metadata)> {
    let regular = |metadata: Metadata| match metadata {
        _ if metadata.is_file() => Ok(metadata),
        _ if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is a pipe, socket or device, not a regular file")),
    };
    // Opening a device can have effects, so look first. In case a FIFO takes the file's place
    // after that, do not wait for its other end, and look again.
    regular(place.root.metadata(&place.below)?)?;
    #[cfg(unix)]
    cap_std::fs::OpenOptionsExt::custom_flags(
        options,
        (rustix::fs::OFlags::NONBLOCK | rustix::fs::OFlags::NOCTTY).bits().cast_signed(),
    );
    let file = place.root.open_with(&place.below, options)?;
    let metadata = regular(file.metadata()?)?;
    Ok((file, metadata))
}

/// The lines asked for, byte for byte. Only they are held in memory.
fn select(
    mut source: impl BufRead,
    request: &ReadTextFileRequest,
    most: usize,
) -> io::Result<String> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = source.fill_buf()? {
        return Err(io::Error::other("it is in UTF-16, and only UTF-8 text can be read"));
    }
    for _ in 1..request.line.unwrap_or(1) {
        if source.skip_until(b'\n')? == 0 {
            break;
        }
    }
    let (mut source, mut bytes) = (source.take((most as u64).saturating_add(1)), Vec::new());
    if request.limit.is_none() {
        source.read_to_end(&mut bytes)?;
    }
    for _ in 0..request.limit.unwrap_or(0) {
        if source.read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
    }
    if memchr::memchr(0, &bytes).is_some() {
        return Err(io::Error::other("it is binary, not text"));
    }
    if bytes.len() > most {
        let why = format!("that is more than {most} bytes; ask for a part with `line` and `limit`");
        return Err(io::Error::other(why));
    }
    String::from_utf8(bytes)
        .map_err(|_| io::Error::other("it is binary, or text in an encoding other than UTF-8"))
}

/// Puts a complete new file in the old one's place, so that no failure leaves half of one.
fn replace(place: &Place, text: &str) -> io::Result<()> {
    // A rename needs no right to the file itself, so check that we have it.
    let old = match open(place, OpenOptions::new().write(true)) {
        Ok((_, old)) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        Ok((_, old)) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let (parent, name) =
        place.below.parent().zip(place.below.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
    place.root.create_dir_all(parent)?;
    let folder = place.root.open_dir(parent)?;
    let mut new = TempFile::new(&folder)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use cap_std::fs::MetadataExt;
            // Only root may give a file away, and only a member may choose its group. The rest of
            // us end up owning the file, as with any editor that saves this way.
            _ = std::os::unix::fs::fchown(new.as_file(), None, Some(old.gid()));
            _ = std::os::unix::fs::fchown(new.as_file(), Some(old.uid()), None);
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.replace(name)
}
