//! The cookies that servers have set, to be returned to them. Load balancers route by them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use cookie::Cookie;
use cookie::time::OffsetDateTime;
use tungstenite::http::{HeaderMap, HeaderValue, Request, header};

use crate::lock;

/// How many are kept for one server, and how long each may be: what RFC 6265 asks of a client.
const COUNT: usize = 50;
const LENGTH: usize = 4096;

/// A jar of cookies, in memory, for [`Endpoint::cookies`](super::Endpoint::cookies). Clones share it.
///
/// A cookie goes back only to the host and port that set it, and as its path, its expiry and `Secure`
/// allow. Each server may keep its latest 50 here, of 4 KiB each.
#[derive(Clone, Default)]
pub struct Cookies(Arc<Mutex<BTreeMap<String, Vec<StoredCookie>>>>);

#[derive(Clone)]
struct StoredCookie {
    name: String,
    value: String,
    path: String,
    secure: bool,
    /// In seconds of Unix time.
    expiry: i64,
}

/// Where a request goes, as far as cookies care.
struct Destination<'a> {
    /// The host and port that the server knows itself by.
    server: String,
    path: &'a str,
    secure: bool,
}

impl Cookies {
    /// A jar of its own, with the same cookies to begin with.
    pub(super) fn copy(&self) -> Self {
        Self(Arc::new(Mutex::new(lock(&self.0).clone())))
    }

    /// Keeps what the `response` to `request` sets.
    pub(super) fn store<B>(&self, request: &Request<B>, response: &HeaderMap) {
        let (from, now, mut servers) = (Destination::of(request), now(), lock(&self.0));
        let lines = response.get_all(header::SET_COOKIE).iter();
        for new in lines.filter_map(|line| StoredCookie::parse(line, &from, now)) {
            let kept = servers.entry(from.server.clone()).or_default();
            match kept.iter_mut().find(|old| old.name == new.name && old.path == new.path) {
                Some(old) => *old = new,
                None => kept.push(new),
            }
            kept.retain(|cookie| cookie.expiry > now);
            kept.drain(..kept.len().saturating_sub(COUNT));
        }
    }

    /// Adds those that are due to the request's `Cookie` header, of which there must be only one.
    /// A name that the application has put there is left to it.
    pub(super) fn apply<B>(&self, request: &mut Request<B>) {
        let (to, now, servers) = (Destination::of(request), now(), lock(&self.0));
        let given = request.headers().get_all(header::COOKIE).iter();
        let given: Vec<_> = given.map(|it| String::from_utf8_lossy(it.as_bytes())).collect();
        let given = given.join("; ");
        let is_given = |name| Cookie::split_parse(&given).flatten().any(|it| it.name() == name);

        let kept = servers.get(&to.server).into_iter().flatten();
        let mut due: Vec<_> =
            kept.filter(|it| it.is_due(&to, now) && !is_given(&it.name)).collect();
        due.sort_by_key(|cookie| std::cmp::Reverse(cookie.path.len()));
        let pairs = due.iter().map(|cookie| format!("{}={}", cookie.name, cookie.value));
        let all: Vec<_> =
            (!given.is_empty()).then(|| given.clone()).into_iter().chain(pairs).collect();
        if !all.is_empty() {
            let value = HeaderValue::from_bytes(all.join("; ").as_bytes())
                .expect("each part was in a header");
            request.headers_mut().insert(header::COOKIE, value);
        }
    }
}

impl fmt::Debug for Cookies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cookies").finish_non_exhaustive()
    }
}

fn now() -> i64 {
    OffsetDateTime::now_utc().unix_timestamp()
}

impl<'a> Destination<'a> {
    fn of<B>(request: &'a Request<B>) -> Self {
        let uri = request.uri();
        let named = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
        let server = named.or(uri.authority().map(|it| it.as_str())).unwrap_or_default();
        let secure = matches!(uri.scheme_str(), Some("wss" | "https"));
        Self { server: server.to_ascii_lowercase(), path: uri.path(), secure }
    }

    fn is_in(&self, domain: &str) -> bool {
        let with_port = self.server.rsplit_once(':').filter(|(_, port)| !port.ends_with(']'));
        let host = with_port.map_or(&*self.server, |(host, _)| host);
        let rest = host.strip_suffix(&domain.to_ascii_lowercase());
        rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

impl StoredCookie {
    fn parse(line: &HeaderValue, from: &Destination<'_>, now: i64) -> Option<Self> {
        let line = str::from_utf8(line.as_bytes()).ok().filter(|line| line.len() <= LENGTH)?;
        let cookie = Cookie::parse(line).ok()?;
        let secure = cookie.secure() == Some(true);
        if secure && !from.secure || cookie.domain().is_some_and(|domain| !from.is_in(domain)) {
            return None;
        }
        let folder = from.path.rsplit_once('/').map(|it| it.0).filter(|it| !it.is_empty());
        let path = cookie.path().filter(|path| path.starts_with('/')).or(folder).unwrap_or("/");
        let by_age = cookie.max_age().map(|age| now.saturating_add(age.whole_seconds()));
        let by_date = cookie.expires_datetime().map(OffsetDateTime::unix_timestamp);
        Some(Self {
            name: cookie.name().to_owned(),
            value: cookie.value().to_owned(),
            path: path.to_owned(),
            secure,
            expiry: by_age.or(by_date).unwrap_or(i64::MAX),
        })
    }

    fn is_due(&self, to: &Destination<'_>, now: i64) -> bool {
        let is_below =
            |rest: &str| rest.is_empty() || rest.starts_with('/') || self.path.ends_with('/');
        self.expiry > now
            && (to.secure || !self.secure)
            && to.path.strip_prefix(&self.path).is_some_and(is_below)
    }
}
