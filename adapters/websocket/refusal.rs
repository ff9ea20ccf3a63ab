//! An upgrade that was turned down.

use std::io::{self, ErrorKind};

use tungstenite::http::{HeaderValue, Response, StatusCode, header};

use crate::Printable;

/// Why a server turned an upgrade down. On a client it is inside the `io::Error` from `connect`,
/// whose kind is `PermissionDenied` for 401 and 403 and otherwise `ConnectionRefused`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the upgrade was refused with {status}{}{}", if reason.is_empty() { "" } else { ": " }, Printable(reason))]
pub struct Refusal {
    status: StatusCode,
    reason: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl ToString) -> Self {
        Self { status, reason: reason.to_string() }
    }

    /// The HTTP status.
    pub fn status(&self) -> StatusCode {
        self.status
    }

    /// The response to send, with the reason as plain text.
    pub fn response(&self) -> Response<String> {
        let mut response = Response::new(format!("{}\n", self.reason));
        *response.status_mut() = self.status;
        let (length, headers) = (response.body().len(), response.headers_mut());
        headers.insert(header::CONTENT_LENGTH, length.into());
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
        if self.status == StatusCode::UPGRADE_REQUIRED {
            headers.insert(header::UPGRADE, HeaderValue::from_static("websocket"));
            headers.insert(header::SEC_WEBSOCKET_VERSION, 13.into());
        }
        response
    }
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        let kind = match refusal.status {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => ErrorKind::PermissionDenied,
            _ => ErrorKind::ConnectionRefused,
        };
        Self::new(kind, refusal)
    }
}
