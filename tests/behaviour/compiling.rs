//! What must not compile.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn a_capability_without_its_trait_does_not_compile_and_the_message_names_the_trait() {
    let (root, package) =
        (env!("CARGO_MANIFEST_DIR"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-trait"));
    fs::create_dir_all(package.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'no-trait'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nacp-sansio = {{ path = '{root}', default-features = false }}\n"
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(Path::new(root).join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let source = "use acp_sansio::v1::{client, schema::Implementation};\n\
                  fn main() { let _ = client(Implementation::new(\"a\", \"1\"), ()).terminals(); }";
    fs::write(package.join("src/main.rs"), source).unwrap();

    let mut check = Command::new(env!("CARGO"));
    check.args(["check", "--offline", "--quiet", "--color=never", "--target-dir=target"]);
    let output = check.current_dir(&package).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(message.contains("Terminals` is not implemented for `()`"), "{message}");
}
