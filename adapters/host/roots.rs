//! Keeping a path inside a session's directories.
//!
//! A path is first resolved as the system would, so that links and roots behind links work. What is
//! left of it below a root is then opened through a handle on that root, which no `..` or link can
//! leave, even one that is swapped in meanwhile.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::Dir;

use crate::RpcError;
use crate::schema::{AbsolutePath, SessionId};
use crate::v1::ClientConnection;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// Longer than any system takes.
const LONGEST_PATH: usize = 32 * 1024;

/// A session's directories, as its client named them.
pub(super) struct Roots(Vec<PathBuf>);

/// A path that lies inside a root. It need not exist.
pub(super) struct Place {
    pub root: Dir,
    /// The way down from `root`, with no link or `..` in it. It is `.` for the root itself.
    pub below: PathBuf,
    /// The same place under the root as the client named it, which is how an editor knows it.
    pub path: PathBuf,
}

impl Roots {
    pub(super) fn of(connection: &ClientConnection, session: &SessionId) -> Result<Self, RpcError> {
        match connection.roots(session) {
            [] => Err(RpcError::invalid_params(format_args!(
                "session `{session}` has no directories: it was not made, loaded or resumed on \
                 this connection, or it has been closed"
            ))),
            roots => Ok(Self(roots.iter().map(|root| root.as_path().into()).collect())),
        }
    }

    /// The error is the same whether or not something is there outside.
    pub(super) fn confine(&self, path: &AbsolutePath) -> Result<Place, RpcError> {
        if path.as_str().len() > LONGEST_PATH {
            return Err(RpcError::invalid_params("the path is too long"));
        }
        let refusal = |why| RpcError::invalid_params(format_args!("`{path}` {why}"));
        if !path.as_path().is_absolute() {
            return Err(refusal("is not an absolute path on this system"));
        }
        let outside = || refusal("is outside the session's directories");
        let roots = self.0.iter().filter_map(|named| Some((named, fs::canonicalize(named).ok()?)));
        let roots: Vec<_> = roots.collect();
        // On Windows, merely resolving a path on a share that the agent chose would contact it.
        let same_start =
            |root: &Path| root.components().next() == path.as_path().components().next();
        if !roots.iter().any(|(named, real)| same_start(named) || same_start(real)) {
            return Err(outside());
        }
        let target = resolve(path.as_path()).ok_or_else(outside)?;
        let (named, real, below) = roots
            .iter()
            .find_map(|(named, real)| Some((named, real, target.strip_prefix(real).ok()?)))
            .ok_or_else(outside)?;
        let root = Dir::open_ambient_dir(real, ambient_authority())
            .map_err(|error| failure("open the directory of", path, &error))?;
        Ok(Place {
            root,
            below: Path::new(".").join(below).components().collect(),
            path: named.join(below).components().collect(),
        })
    }
}

/// Where `path` leads or, once made, would lead. `None` if that cannot be told.
fn resolve(path: &Path) -> Option<PathBuf> {
    let (mut head, mut missing, mut links) = (path.to_owned(), Vec::new(), 0..MOST_LINKS);
    loop {
        if let Ok(mut real) = fs::canonicalize(&head) {
            real.extend(missing.into_iter().rev());
            return Some(real);
        }
        let Component::Normal(name) = head.components().next_back()? else { return None };
        let (name, parent) = (name.to_owned(), head.parent()?.to_owned());
        head = match fs::read_link(parent.join(&name)) {
            Ok(dangling) => links.next().map(|_| parent.join(dangling))?,
            Err(_) => {
                missing.push(name);
                parent
            }
        };
    }
}

/// Names the path and the cause, with the code that tells a missing file from other failures.
pub(super) fn failure(verb: &str, path: &AbsolutePath, error: &io::Error) -> RpcError {
    io::Error::new(error.kind(), format!("cannot {verb} `{path}`: {error}")).into()
}
