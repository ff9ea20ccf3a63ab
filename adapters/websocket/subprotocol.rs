//! Choosing one of the subprotocols that a client offers.
//!
//! ACP needs none, but browsers and `ws` fail unless the answer names one of those that they offered.
//! A page can set no other header, so it often puts a token among them, as in `bearer.TOKEN` or
//! `bearer, TOKEN`. That must not come back, where proxies and the page's other scripts would see it.

use tungstenite::http::{HeaderMap, header};

const PREFERRED: &str = "acp.v1";
/// Names that by custom announce a token in the next entry, and are themselves what is answered.
const ANNOUNCERS: [&str; 4] = ["access_token", "authorization", "bearer", "token"];
/// A name that has one of these in it is taken to hold a token.
const HINTS: [&str; 12] = [
    "auth", "basic", "bearer", "cookie", "cred", "jwt", "key", "pass", "secret", "session",
    "ticket", "token",
];

pub(super) fn offered(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lists = headers.get_all(header::SEC_WEBSOCKET_PROTOCOL).iter();
    let entries = lists.flat_map(|list| list.as_bytes().split(|byte| *byte == b','));
    entries.filter_map(|entry| str::from_utf8(entry.trim_ascii()).ok())
}

/// `known` are the names that the application has given.
pub(super) fn choose<'a>(headers: &'a HeaderMap, known: &[String]) -> Option<&'a str> {
    let find = |wanted: &dyn Fn(&str) -> bool| offered(headers).find(|name| wanted(name));
    find(&|name| name == PREFERRED)
        .or_else(|| find(&|name| known.iter().any(|known| known == name)))
        .or_else(|| {
            find(&|name| name == "acp" || name.strip_prefix("acp.").is_some_and(is_version))
        })
        .or_else(|| first_harmless(headers))
}

fn first_harmless(headers: &HeaderMap) -> Option<&str> {
    let mut announced = false;
    offered(headers).find(|name| {
        let lower = name.to_ascii_lowercase();
        let hinted = HINTS.iter().any(|hint| lower.contains(hint));
        // A hint with no value after a dot, as in `x-api-key`, is about the next entry.
        let is_announced = std::mem::replace(&mut announced, hinted && !name.contains('.'));
        !is_announced && (ANNOUNCERS.contains(&&*lower) || !hinted && reads_as_name(name))
    })
}

/// Whether it is a few words and versions, such as `jsonrpc-2.0`, which a random token is not.
fn reads_as_name(name: &str) -> bool {
    let is_word = |part: &str| {
        let letters = part.trim_end_matches(|it: char| it.is_ascii_digit());
        let is_cased = letters.bytes().skip(1).all(|it| it.is_ascii_lowercase())
            || letters.len() <= 4 && letters.bytes().all(|it| it.is_ascii_uppercase());
        let starts_well = letters.starts_with(|it: char| it.is_ascii_alphabetic());
        starts_well && is_cased && letters.len() <= 20 && part.len() - letters.len() <= 2
    };
    let mut parts = name.split(['.', '-', '_', '+']);
    name.len() <= 40
        && parts.next().is_some_and(is_word)
        && parts.all(|part| is_word(part) || is_version(part))
}

fn is_version(part: &str) -> bool {
    let digits = part.strip_prefix('v').unwrap_or(part);
    (1..=2).contains(&digits.len()) && digits.bytes().all(|it| it.is_ascii_digit())
}
