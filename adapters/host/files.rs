//! Reading and writing text files.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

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

    /// The job is skipped if the agent withdraws it in time. It is not if the cancel only means that
    /// its session or connection has ended: an agent's last writes are made.
    pub(super) fn write<F: FnOnce() -> bool + Send + 'static>(
        &self,
        connection: &mut ClientConnection,
        request: WriteTextFileRequest,
        is_cancelled: F,
    ) -> impl Job<WriteTextFileResponse> + use<F> {
        let (host, roots) = (self.clone(), Roots::of(connection, &request.session_id));
        let end = connection.session_end(&request.session_id);
        move || match is_cancelled() && end.is_some_and(|end| !end.has_come()) {
            true => Err(RpcError::cancelled()),
            false => contained(|| host.write_now(&roots?, &request)),
        }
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

/// Gives a file a new text, and keeps all else about it.
fn replace(place: &Place, text: &str) -> io::Result<()> {
    match open(place, OpenOptions::new().write(true)) {
        Ok((_, old)) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok((file, old)) if can_be_swapped(&file, &old) => swap_in(place, text, Some(&old)),
        Ok((file, old)) => overwrite(file, old.len(), text.as_bytes()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => swap_in(place, text, None),
        Err(error) => Err(error),
    }
}

/// Whether a new file can be made like it: it is ours, with no other name and no extended attribute.
#[cfg(any(target_os = "linux", target_vendor = "apple"))]
fn can_be_swapped(file: &File, metadata: &Metadata) -> bool {
    use cap_std::fs::MetadataExt;
    use rustix::io::Errno;
    use rustix::process::{getegid, geteuid};
    metadata.nlink() == 1
        && (metadata.uid(), metadata.gid()) == (geteuid().as_raw(), getegid().as_raw())
        && matches!(rustix::fs::flistxattr(file, &mut [0_u8; 64]), Ok(0) | Err(Errno::NOTSUP))
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn can_be_swapped(_: &File, _: &Metadata) -> bool {
    false
}

/// Renames a complete new file into place, so that not even a crash leaves half of one.
fn swap_in(place: &Place, text: &str, old: Option<&Metadata>) -> io::Result<()> {
    let (parent, name) =
        place.below.parent().zip(place.below.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
    place.root.create_dir_all(parent)?;
    let folder = place.root.open_dir(parent)?;
    let mut new = TempFile::new(&folder)?;
    if let Some(old) = old {
        // The folder may have given it a group of its own.
        #[cfg(unix)]
        std::os::unix::fs::fchown(new.as_file(), None, Some(cap_std::fs::MetadataExt::gid(old)))?;
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.replace(name)
}

/// Writes into the file itself. What needs new space goes first, so a full disk leaves the old text.
fn overwrite(mut file: File, old_length: u64, text: &[u8]) -> io::Result<()> {
    let (start, growth) = text.split_at(old_length.min(text.len() as u64) as usize);
    file.seek(SeekFrom::Start(old_length))?;
    file.write_all(growth).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(text.len() as u64)?;
    file.sync_all()
}
