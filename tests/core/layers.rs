//! The shape of the source, as `docs/architecture.md` gives it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may name only those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["wire"],
    &["schema"],
    &["error", "Error", "Closed", "Loss", "Result"],
    &["jsonrpc"],
    &["protocol"],
    &["rpc"],
    &["transport"],
    &["conversation", "handlers"],
    &["v1", "v2"],
    &["negotiate", "testing"],
    &["process"],
    &["io"],
    &["memory", "websocket"],
    &["blocking", "smol", "tokio"],
    &["host"],
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|it| files(&it.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each file under `folder`, by its path there, without what only the documentation uses.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap().replace("#[cfg(doc)]\n", "//");
        let code: Vec<_> = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        (path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"), code.join("\n"))
    };
    let sources: Vec<_> = files(&root).into_iter().map(read).collect();
    assert!(sources.len() > 10);
    sources
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|it| it.contains(&module))
}

/// The first word of each path that starts with `crate::`, in a list in braces too.
fn named_modules(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let is_outside_word = |it: char| !it.is_alphanumeric() && it != '_';
    paths.filter_map(|path| path.trim_start().split(is_outside_word).next()).collect()
}

#[test]
fn no_module_names_one_above_or_beside_it() {
    for (path, code) in [sources("src"), sources("adapters")].concat() {
        let mut parts = path.trim_end_matches(".rs").split('/');
        let module = match (parts.next().unwrap(), parts.next()) {
            // These are the `websocket` modules of the adapters.
            ("websocket", Some(adapter @ ("blocking" | "smol" | "tokio"))) => adapter,
            (module, _) => module,
        };
        let Some(own) = layer(module) else {
            assert!(!path.contains('/'), "{module} is in no layer");
            continue;
        };
        for named in named_modules(&code).into_iter().filter(|named| *named != module) {
            assert!(layer(named).is_none_or(|it| it < own), "{path} names `{named}`");
        }
    }
}

#[test]
fn the_core_has_no_thread_local_no_erased_value_and_no_file_compiled_twice() {
    // A call's result takes the type that its caller names, and a panic's payload is the library's.
    let erasing = ["protocol/call.rs", "handlers/tasks.rs"];
    for (path, code) in sources("src") {
        assert!(!code.contains("dyn Any") || erasing.contains(&&*path), "{path} has `dyn Any`");
        assert!(!code.contains("thread_local"), "{path} has a thread-local");
        let includes = code.contains("#[path") || code.contains("include!");
        assert!(!includes || path == "lib.rs", "{path} includes another file");
    }
}
