//! Paths as the protocol wants them.

use std::fmt;
use std::path::{Path, PathBuf};

use super::codec::*;
use crate::Printable;

/// A path on the machine where the session runs, which need not be this one.
///
/// It can only be *built* absolute, in POSIX form (`/a`) or Windows form (`C:\a`, `C:/a`,
/// `\\host\share`), whatever the local system. One that was *received* is delivered as the peer
/// wrote it and can be passed on, so ask [`is_absolute`](Self::is_absolute) before you open it.
/// Nothing is normalised: `..` stays in.
///
/// ```
/// use acp_sansio::v1::schema::AbsolutePath;
///
/// let project = AbsolutePath::new(r"C:\project")?;
/// assert_eq!(project.join("NOTES.md").as_str(), r"C:\project\NOTES.md");
/// assert!(AbsolutePath::new("NOTES.md").is_err());
/// # Ok::<(), acp_sansio::v1::schema::PathError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AbsolutePath(String);

/// Why a path cannot be an [`AbsolutePath`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// It does not start at a root.
    #[error("`{}` is not an absolute path; `std::path::absolute` makes it one", Printable(.0))]
    Relative(String),
    /// JSON cannot carry it.
    #[error("`{}` is not valid Unicode, so it cannot be sent", Printable(&.0.to_string_lossy()))]
    NotUnicode(PathBuf),
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

fn in_windows_form(path: &str) -> bool {
    has_drive(path) || path.starts_with(r"\\")
}

fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || in_windows_form(path)
}

impl AbsolutePath {
    /// Takes `path` if it is absolute and valid Unicode. The file system is not consulted.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, PathError> {
        let path = path.as_ref();
        path.to_str().ok_or_else(|| PathError::NotUnicode(path.into()))?.to_owned().try_into()
    }

    /// The path of `tail` under this one, with the separator that this one uses. As with
    /// [`Path::join`], a `tail` that is absolute replaces it.
    #[must_use]
    pub fn join(&self, tail: impl AsRef<str>) -> Self {
        let (head, tail) = (self.as_str(), tail.as_ref());
        if is_absolute(tail) {
            return Self(tail.to_owned());
        }
        let backslashes = in_windows_form(head) && head.contains('\\');
        let separator = if backslashes { r"\" } else { "/" };
        let ended = head.is_empty() || head.ends_with('/') || head.ends_with(separator);
        // Windows takes `/` as an ordinary character in a verbatim (`\\?\`) path.
        let tail = tail.replace('/', separator);
        Self([head, if ended { "" } else { separator }, &tail].concat())
    }

    /// The path as it stands on the wire.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same text as a local path. One in another system's form is relative here.
    pub fn as_path(&self) -> &Path {
        Path::new(&self.0)
    }

    /// Whether it is absolute in either form: false only for a path that came from a peer.
    pub fn is_absolute(&self) -> bool {
        is_absolute(&self.0)
    }
}

impl TryFrom<String> for AbsolutePath {
    type Error = PathError;

    fn try_from(path: String) -> Result<Self, PathError> {
        if is_absolute(&path) { Ok(Self(path)) } else { Err(PathError::Relative(path)) }
    }
}

macro_rules! try_from {
    ($($ty:ty),*) => {$(
        impl TryFrom<$ty> for AbsolutePath {
            type Error = PathError;

            fn try_from(path: $ty) -> Result<Self, PathError> {
                Self::new(path)
            }
        }
    )*};
}

try_from!(&str, &Path, PathBuf);

impl From<&Self> for AbsolutePath {
    fn from(path: &Self) -> Self {
        path.clone()
    }
}

impl From<AbsolutePath> for PathBuf {
    fn from(path: AbsolutePath) -> Self {
        path.0.into()
    }
}

impl AsRef<Path> for AbsolutePath {
    fn as_ref(&self) -> &Path {
        self.as_path()
    }
}

impl fmt::Debug for AbsolutePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl fmt::Display for AbsolutePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

codec! {
    AbsolutePath,
    decode(node) { String::decode(node).map(Self) }
    serialize(self, serializer) { serializer.serialize_str(&self.0) }
    generate(source) {
        let root = source.choose(&["/", "/home/", r"C:\", r"\\host\share\"])?;
        Ok(Self(format!("{root}{}", String::generate(source)?)))
    }
}
