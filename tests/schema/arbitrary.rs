//! `Arbitrary` gives only what the grammar allows.

use arbitrary::{Arbitrary, Unstructured};
use serde::Serialize;

use crate::grammar::every_type;

pub(crate) fn make_up<T: for<'a> Arbitrary<'a> + Serialize>(entropy: &[u8]) -> String {
    crate::bytes(&T::arbitrary(&mut Unstructured::new(entropy)).unwrap())
}

#[test]
fn arbitrary_values_are_valid_and_read_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (grammar, ty) in every_type() {
        let Some(make_up) = ty.make_up else { continue };
        // With the feature, values have unstable parts.
        if cfg!(feature = "unstable") != grammar.name.ends_with("unstable") {
            continue;
        }
        for round in 0..60 {
            let entropy: Vec<_> = (0..round * 20).map(|_| rng.u8(..)).collect();
            let text = make_up(&entropy);
            let (value, case) =
                (crate::parse_written(&text), format!("{} {}", grammar.name, ty.name));
            assert!(grammar.allows(ty.name, &value), "{case}: {text}");
            assert_eq!(ty.recode(&text).unwrap(), value, "{case}");
        }
    }
}

#[test]
fn arbitrary_updates_reach_every_variant_of_the_grammar() {
    let grammar =
        crate::grammar::load(if cfg!(feature = "unstable") { "v1.unstable" } else { "v1" });
    let made: String =
        (0..=255).map(|byte| make_up::<acp_sansio::v1::schema::SessionUpdate>(&[byte])).collect();
    for variant in grammar["$defs"]["SessionUpdate"]["oneOf"].as_array().unwrap() {
        let tag = &variant["properties"]["sessionUpdate"]["const"];
        assert!(made.contains(&format!(r#""sessionUpdate":{tag}"#)), "{tag}");
    }
}
