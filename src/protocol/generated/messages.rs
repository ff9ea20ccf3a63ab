// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

impl Request for AuthStatusRequest {
    const METHOD: &'static str = "auth/status";
    type Response = AuthStatusResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

impl CheckParams for AuthStatusRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.auth_status()
    }
}

impl CheckResult for AuthStatusResponse {}

impl Notification for AuthStatusUpdateNotification {
    const METHOD: &'static str = "auth/status_update";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

impl CheckParams for AuthStatusUpdateNotification {}

impl Notification for CompleteElicitationNotification {
    const METHOD: &'static str = "elicitation/complete";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

impl CheckParams for CompleteElicitationNotification {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.complete_elicitation(&self.elicitation_id)
    }
}

#[cfg(feature = "unstable")]
impl Notification for MessageMcpNotification {
    const METHOD: &'static str = "mcp/message";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for MessageMcpNotification {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.mcp_notification(&self.server_id, &self.request_id)
    }
}

#[cfg(feature = "unstable")]
impl Request for MessageMcpRequest {
    const METHOD: &'static str = "mcp/message";
    type Response = MessageMcpResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], self.session_id.as_ref()))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for MessageMcpRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.mcp_request(&self.server_id, &self.request_id)
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for MessageMcpResponse {}

#[cfg(feature = "unstable")]
impl Request for DisableProviderRequest {
    const METHOD: &'static str = "providers/disable";
    type Response = DisableProviderResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for DisableProviderRequest {}

#[cfg(feature = "unstable")]
impl CheckResult for DisableProviderResponse {}

#[cfg(feature = "unstable")]
impl Request for ListProvidersRequest {
    const METHOD: &'static str = "providers/list";
    type Response = ListProvidersResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for ListProvidersRequest {}

#[cfg(feature = "unstable")]
impl CheckResult for ListProvidersResponse {}

#[cfg(feature = "unstable")]
impl Request for SetProviderRequest {
    const METHOD: &'static str = "providers/set";
    type Response = SetProviderResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for SetProviderRequest {}

#[cfg(feature = "unstable")]
impl CheckResult for SetProviderResponse {}

#[cfg(feature = "unstable")]
impl Notification for ProxySuccessorNotification {
    const METHOD: &'static str = "proxy/successor";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for ProxySuccessorNotification {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.wrapped(&self.method, &self.params)
    }
}

#[cfg(feature = "unstable")]
impl Request for ProxySuccessorRequest {
    const METHOD: &'static str = "proxy/successor";
    type Response = ProxySuccessorResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for ProxySuccessorRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.wrapped_request(&self.method, &self.params)
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for ProxySuccessorResponse {}

#[cfg(feature = "unstable")]
impl Request for QuotaStatusRequest {
    const METHOD: &'static str = "quota/status";
    type Response = QuotaStatusResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for QuotaStatusRequest {}

#[cfg(feature = "unstable")]
impl CheckResult for QuotaStatusResponse {}

#[cfg(feature = "unstable")]
impl Notification for QuotaStatusUpdateNotification {
    const METHOD: &'static str = "quota/status_update";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], None))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for QuotaStatusUpdateNotification {}

#[cfg(feature = "unstable")]
impl Request for ArchiveSessionRequest {
    const METHOD: &'static str = "session/archive";
    type Response = ArchiveSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], Some(&self.session_id)))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for ArchiveSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.close_session(&self.session_id)
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for ArchiveSessionResponse {}

impl Request for CloseSessionRequest {
    const METHOD: &'static str = "session/close";
    type Response = CloseSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], Some(&self.session_id)))
    }
}

impl CheckParams for CloseSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.close_session(&self.session_id)
    }
}

impl CheckResult for CloseSessionResponse {}

impl Request for DeleteSessionRequest {
    const METHOD: &'static str = "session/delete";
    type Response = DeleteSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], Some(&self.session_id)))
    }
}

impl CheckParams for DeleteSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.delete_session(&self.session_id)
    }
}

impl CheckResult for DeleteSessionResponse {}

impl Request for SetSessionTitleRequest {
    const METHOD: &'static str = "session/set_title";
    type Response = SetSessionTitleResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], Some(&self.session_id)))
    }
}

impl CheckParams for SetSessionTitleRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.stored_session(&self.session_id)
    }
}

impl CheckResult for SetSessionTitleResponse {}

#[cfg(feature = "unstable")]
impl Request for UnarchiveSessionRequest {
    const METHOD: &'static str = "session/unarchive";
    type Response = UnarchiveSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1, 2], Some(&self.session_id)))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for UnarchiveSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.stored_session(&self.session_id)
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for UnarchiveSessionResponse {}
