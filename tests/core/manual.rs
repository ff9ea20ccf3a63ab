//! The manual says what the code does.

use std::collections::BTreeSet;

use crate::pair::*;

const MIB: usize = 1 << 20;

/// The cells of the rows that start with a name in backticks.
fn rows(page: &str) -> impl Iterator<Item = Vec<&str>> {
    let rows = page.lines().filter(|line| line.starts_with("| `"));
    rows.map(|row| row.split('|').skip(1).map(|cell| cell.trim().trim_matches('`')).collect())
}

#[test]
fn the_table_of_rules_has_each_rule_under_its_id_and_no_other() {
    let pages = [
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/extensions.md"),
        include_str!("../../docs/version-2.md"),
    ];
    let rows: Vec<_> =
        pages.into_iter().flat_map(rows).filter(|row| row[0].contains('.')).collect();
    let ids: BTreeSet<_> = rows.iter().map(|row| row[0]).collect();
    assert_eq!(ids.len(), rows.len(), "an id is listed twice");
    for row in &rows {
        let rule = Rule::ALL.iter().find(|rule| rule.id() == row[0]);
        assert_eq!(row[3], rule.map_or(String::new(), |rule| format!("{rule:?}")), "{}", row[0]);
    }
    assert_eq!(Rule::ALL.iter().find(|rule| !ids.contains(rule.id())), None);
}

#[test]
fn the_table_of_limits_has_each_default() {
    let page = include_str!("../../docs/limits-and-errors.md");
    let defaults = format!("{:#?}", Limits::default());
    let fields: Vec<_> = defaults.lines().filter_map(|line| line.trim().split_once(": ")).collect();
    assert!(!fields.is_empty());
    for (field, value) in fields {
        let listed = rows(page).find(|row| row[0] == field).expect(field)[2].replace(',', "");
        if let Some(seconds) = listed.strip_suffix(" s") {
            assert_eq!(format!("{seconds}s,"), value, "{field}");
            continue;
        }
        let (number, unit) = listed.strip_suffix(" MiB").map_or((&*listed, 1), |it| (it, MIB));
        assert_eq!(format!("{},", number.parse::<usize>().unwrap() * unit), value, "{field}");
    }
}

#[test]
fn every_page_is_compiled_and_no_block_is_left_out() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let pages = docs.map(|name| format!("docs/{}", name.display())).chain(["README.md".into()]);
    for page in pages.filter(|page| page.ends_with(".md") && root.join(page).exists()) {
        let listed = include_str!("../../src/manual.rs").contains(&format!("\"../{page}\""));
        assert!(listed, "add {page} to src/manual.rs");
        let text = std::fs::read_to_string(root.join(&page)).unwrap();
        let ignored = text.lines().any(|line| line.starts_with("```") && line.contains("ignore"));
        assert!(!ignored, "{page} has a block that is not compiled");
    }
}

#[test]
fn a_whole_agent_and_a_whole_client_take_30_lines_each() {
    assert!(include_str!("../../examples/tokio_agent.rs").lines().count() <= 30);
    assert!(include_str!("../../examples/smol_client.rs").lines().count() <= 30);
}
