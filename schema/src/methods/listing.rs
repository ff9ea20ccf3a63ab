//! A version's methods as a list for the simulation, which drives every one of them.

use super::table::Side;
use super::{Catalog, cfg};

/// A call of the simulation's macro `methods!`, with a section for each sender and kind.
pub(super) fn for_simulation(catalog: &Catalog<'_>) -> String {
    let mut source = String::from("methods! {\n");
    for (section, sender, is_request) in [
        ("client_requests", Side::Client, true),
        ("client_notifications", Side::Client, false),
        ("agent_requests", Side::Agent, true),
        ("agent_notifications", Side::Agent, false),
    ] {
        source += &format!("    {section} {{\n");
        for method in catalog.sent_by(sender, is_request) {
            let result = method.result.as_ref().map_or(String::new(), |it| format!(" -> {it}"));
            let (variant, name, params) = (&method.variant, &method.name, &method.params);
            source += &cfg(method.unstable, 2);
            source += &format!("        {variant} {name:?} {params}{result};\n");
        }
        source += "    }\n";
    }
    source + "}\n"
}
