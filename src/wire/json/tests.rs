//! Whatever speeds reading or writing up, the result is `serde_json`'s.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Tape, write};

fn assert_written_alike(value: &impl Serialize) {
    let mut ours = Vec::new();
    write(&mut ours, value).unwrap();
    assert_eq!(String::from_utf8(ours).unwrap(), serde_json::to_string(value).unwrap());
}

fn assert_read_alike(text: &str) {
    let ours = Tape::default().parse(text).map(|document| document.root().to_value().to_string());
    let theirs = serde_json::from_str::<Value>(text).map(|value| value.to_string());
    let show = |error: serde_json::Error| error.to_string();
    assert_eq!(ours.map_err(show), theirs.map_err(show), "{text}");
}

#[test]
fn every_character_is_escaped_alike_at_any_length_and_place() {
    let alphabet: Vec<char> = ('\0'..='\u{a0}').chain("é\u{2028}日🦀".chars()).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for length in (0..200).chain(4000..4200).chain([100_000]) {
        let mut pick = |_| if rng.bool() { 'a' } else { alphabet[rng.usize(..alphabet.len())] };
        let text: String = (0..length).map(&mut pick).collect();
        assert_written_alike(&json!({ &text: [&text] }));
        assert_read_alike(&json!([text]).to_string());
    }
    assert_written_alike(&"🦀".repeat(5000));
    assert_written_alike(&format!("a{}", "🦀".repeat(5000)));
}

/// Each string fills its allocation, so a sanitizer sees any read past its end.
#[test]
fn a_lone_escape_and_a_run_of_the_longest_are_written_alike_at_every_place() {
    for length in (0..200).chain(500..650).chain(1020..1030) {
        assert_written_alike(&"\u{1f}".repeat(length).into_boxed_str());
        for place in 0..length {
            let text = ["a".repeat(place), "b".repeat(length - place - 1)].join("\n");
            assert_written_alike(&text.into_boxed_str());
        }
    }
}

#[test]
fn raw_values_bytes_and_exact_numbers_are_written_alike() {
    struct Bytes;
    impl Serialize for Bytes {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_bytes(&[0xff; 100])
        }
    }
    #[derive(Serialize)]
    enum Mixed {
        Fields {
            raw: Box<RawValue>,
            bytes: Bytes,
            number: Value,
            keys: BTreeMap<u8, Option<String>>,
        },
        Pair(u128, String),
    }
    let long = "a\"b".repeat(40);
    assert_written_alike(&[
        Mixed::Fields {
            raw: RawValue::from_string(format!("[ {long:?}, 1.50 ]")).unwrap(),
            bytes: Bytes,
            number: serde_json::from_str(&format!("1.{}1", "0".repeat(60))).unwrap(),
            keys: [(1, Some(long.clone()))].into(),
        },
        Mixed::Pair(u128::MAX, long),
    ]);
}

#[test]
fn numbers_are_read_alike() {
    let numbers = "0 -0 -0.0 1.0 1.50 1e2 0.1 1e400 -1e-400 2.2250738585072011e-308 9007199254740993 \
        18446744073709551615 18446744073709551616 -9223372036854775808 -9223372036854775809 \
        123456789012345678901234567890 01 1. .5 +1 1e - NaN Infinity 0x10";
    for number in numbers.split(' ') {
        assert_read_alike(number);
        assert_read_alike(&format!("{{\"n\":[{number}]}}"));
    }
}

#[test]
fn the_depth_limit_is_127_on_a_small_stack() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let check = move || {
        for depth in [15, 16, 17, 127, 128, 255, 256, 100_000] {
            assert_eq!(Tape::default().parse(&nested(depth)).is_ok(), depth <= 127, "{depth}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn damaged_text_is_judged_alike_and_never_quoted() {
    let whole = r#"{"secret":["a\n\u00e9\ud83e\udd80",-12,true,null,{"k":""}],"é":{}} "#;
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let mut text: Vec<char> = whole.chars().collect();
        for _ in 0..rng.usize(1..3) {
            let (at, other) = (
                rng.usize(..text.len()),
                rng.choice("\"\\{}[],:0-ud\0\t\r x".chars().collect::<Vec<_>>()).unwrap(),
            );
            match rng.u8(..3) {
                0 => text[at] = other,
                1 => text.insert(at, other),
                _ => drop(text.remove(at)),
            }
        }
        let text = String::from_iter(text);
        assert_read_alike(&text);
        assert!(
            !Tape::default().parse(&text).is_err_and(|error| error.to_string().contains("secret"))
        );
    }
}
