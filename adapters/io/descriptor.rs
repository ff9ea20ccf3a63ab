//! A pipe or socket whose reads and writes never block.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::sync::Arc;

use rustix::fs::{FileType, fstat};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::net::{RecvFlags, SendFlags};

use super::readiness::Way;

/// Writing to a socket whose peer has left must not raise `SIGPIPE`. Apple's are made that way.
#[cfg(not(target_vendor = "apple"))]
pub(crate) const NO_SIGNAL: SendFlags = SendFlags::NOSIGNAL;
#[cfg(target_vendor = "apple")]
pub(crate) const NO_SIGNAL: SendFlags = SendFlags::empty();

#[derive(Debug)]
pub(crate) struct Descriptor {
    fd: Arc<OwnedFd>,
    pub way: Way,
    is_socket: bool,
}

impl Descriptor {
    /// Takes a pipe or socket that nobody else uses, so its mode is ours to change.
    pub(crate) fn own_pipe(fd: OwnedFd, way: Way) -> io::Result<Self> {
        ioctl_fionbio(&fd, true)?;
        Ok(Self { fd: fd.into(), way, is_socket: false })
    }

    /// The same descriptor, to be watched for `way`.
    #[cfg(all(feature = "blocking", feature = "websocket"))]
    pub(crate) fn for_way(&self, way: Way) -> Self {
        Self { fd: self.fd.clone(), way, is_socket: self.is_socket }
    }

    /// Opens a stream that other processes share, if that can be done without changing its mode: a
    /// shell or a later program would be left with reads that fail.
    pub(super) fn share(fd: BorrowedFd<'_>, way: Way) -> io::Result<Option<Self>> {
        Ok(match FileType::from_raw_mode(fstat(fd)?.st_mode) {
            // Apple's systems honour `MSG_DONTWAIT` for receiving only.
            FileType::Socket if way == Way::In || cfg!(not(target_vendor = "apple")) => {
                Some(Self { fd: fd.try_clone_to_owned()?.into(), way, is_socket: true })
            }
            // Opening it anew gives it flags of its own. That is refused for another user's pipe.
            #[cfg(target_os = "linux")]
            FileType::Fifo => {
                use rustix::fs::{Mode, OFlags, open};
                let access = if way == Way::In { OFlags::RDONLY } else { OFlags::WRONLY };
                let flags = access | OFlags::NONBLOCK | OFlags::CLOEXEC;
                let opened =
                    open(format!("/proc/self/fd/{}", fd.as_raw_fd()), flags, Mode::empty());
                opened.ok().map(|fd| Self { fd: fd.into(), way, is_socket: false })
            }
            _ => None,
        })
    }

    pub(super) fn read(&self, buffer: &mut [u8]) -> Result<usize, Errno> {
        if !self.is_socket {
            return rustix::io::read(&self.fd, buffer);
        }
        match rustix::net::recv(&self.fd, buffer, RecvFlags::DONTWAIT) {
            // How a socket ends when the peer leaves without reading all that we sent.
            Err(Errno::CONNRESET) => Ok(0),
            outcome => outcome.map(|(count, _)| count),
        }
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<usize, Errno> {
        if self.is_socket {
            rustix::net::send(&self.fd, bytes, SendFlags::DONTWAIT | NO_SIGNAL)
        } else {
            rustix::io::write(&self.fd, bytes)
        }
    }

    /// Lets a pipe hold a large message, which saves a switch of process for every 64 KiB. Pipes
    /// start small because they count against a quota of the user's.
    pub(super) fn grow(&self) {
        #[cfg(target_os = "linux")]
        {
            use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
            const LARGE: usize = 1024 * 1024;
            if fcntl_getpipe_size(&self.fd).is_ok_and(|size| size < LARGE) {
                // Past the quota the pipe works as it did.
                _ = fcntl_setpipe_size(&self.fd, LARGE);
            }
        }
    }
}

impl AsFd for Descriptor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }
}

impl AsRawFd for Descriptor {
    fn as_raw_fd(&self) -> RawFd {
        self.fd.as_raw_fd()
    }
}
