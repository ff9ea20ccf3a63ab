//! `inspect check`.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;

use acp_sansio::testing::transcript::Entry;
use acp_sansio::testing::{Checker, Finding};

pub(crate) fn run(file: &Path) -> ExitCode {
    match count_breaches(file) {
        Ok(breaches) => ExitCode::from(u8::from(breaches > 0)),
        Err(cause) => {
            crate::complain("check", file, cause);
            ExitCode::from(2)
        }
    }
}

fn count_breaches(file: &Path) -> Result<usize, Box<dyn Error>> {
    let (mut checker, mut breaches) = (Checker::new(), 0);
    for (number, line) in (1..).zip(BufReader::new(File::open(file)?).split(b'\n')) {
        if let Some(entry) = Entry::parse(number, &line?)? {
            breaches += show(&checker.check(number, entry.from, entry.line))?;
        }
    }
    let messages = checker.messages();
    if messages == 0 {
        return Err("it holds no messages, so nothing was checked".into());
    }
    breaches += show(&checker.finish())?;
    print(format_args!("{messages} messages, {breaches} breaches"))?;
    Ok(breaches)
}

/// Returns how many of them are breaches.
fn show(findings: &[Finding]) -> io::Result<usize> {
    findings.iter().try_for_each(print)?;
    Ok(findings.iter().filter_map(Finding::breach).count())
}

/// A reader that has seen enough, such as `head`, does not change the verdict.
fn print(line: impl std::fmt::Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
