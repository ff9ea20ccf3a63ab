//! The fuzz targets. Their bodies are those that `tests/simulation` runs without a fuzzer.

#[path = "../../tests/simulation/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "a part of it is for the seeded runs alone")]
mod harness;

use harness::TARGETS;

fn position(name: &str) -> usize {
    TARGETS.iter().position(|target| target.name == name).expect("a target of this name")
}

/// Checks the properties of the target `name` on one input.
pub fn run(name: &str, input: &[u8]) {
    (TARGETS[position(name)].run)(input);
}

/// Writes the target's seeds into the directory that `ACP_FUZZ_SEEDS` names, if it is set.
pub fn write_seeds(name: &str) {
    let Some(directory) = std::env::var_os("ACP_FUZZ_SEEDS") else { return };
    for (index, seed) in (TARGETS[position(name)].seeds)().into_iter().enumerate() {
        let path = std::path::Path::new(&directory).join(format!("seed-{index}"));
        std::fs::write(&path, seed).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    }
}

/// Makes the binary the target that it is named for.
#[macro_export]
macro_rules! target {
    () => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::write_seeds(env!("CARGO_BIN_NAME")),
            |input: &[u8]| $crate::run(env!("CARGO_BIN_NAME"), input)
        );
    };
}
