//! Paths are built absolute, and delivered as they come.

use acp_sansio::v1::schema::{AbsolutePath, Diff, PathError};
use serde_json::json;

use crate::{read, written};

#[test]
fn posix_and_windows_forms_are_absolute_on_any_system() {
    for path in ["/", "/a/../b", r"C:\a", "c:/a", r"\\host\share", r"\\?\C:\a"] {
        assert_eq!(AbsolutePath::new(path).unwrap().as_str(), path);
    }
}

#[test]
fn no_other_path_can_be_built() {
    for path in ["", "a", "./a", "~/a", "C:", "C:a", r"\a", "1:/a", "file:///a", "é:/"] {
        assert_eq!(AbsolutePath::try_from(path), Err(PathError::Relative(path.into())));
    }
}

#[cfg(unix)]
#[test]
fn a_path_that_is_not_unicode_is_refused() {
    use std::os::unix::ffi::OsStrExt;

    let error = AbsolutePath::new(std::ffi::OsStr::from_bytes(b"/\xff")).unwrap_err();
    assert!(matches!(error, PathError::NotUnicode(_)));
}

#[test]
fn a_relative_path_is_delivered_and_can_be_passed_on() {
    let json = json!({ "path": "notes.md", "newText": "" });
    let diff: Diff = read(json.clone());
    assert!(!diff.path.is_absolute());
    assert_eq!(written(&Diff::new(&diff.path, "")), json);
}

#[test]
fn join_uses_the_separator_of_the_path() {
    for (head, tail, joined) in [
        ("/", "a", "/a"),
        ("/a", "b/c", "/a/b/c"),
        (r"/a\", "b", r"/a\/b"),
        (r"C:\", "b/c", r"C:\b\c"),
        (r"\\?\C:\a", "b/c", r"\\?\C:\a\b\c"),
        ("C:/a", "b", "C:/a/b"),
        ("/a", "/b", "/b"),
    ] {
        assert_eq!(AbsolutePath::new(head).unwrap().join(tail).as_str(), joined);
    }
}
