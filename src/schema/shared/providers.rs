// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct DisableProviderRequest {
        /// Part of the protocol.
        provider_id: ProviderId = required("providerId", strict), new into(ProviderId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct DisableProviderResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ListProvidersRequest {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ListProvidersResponse {
        /// Part of the protocol.
        providers: Vec<ProviderInfo> = required("providers", strict), new list(ProviderInfo);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
strings! {
    /// Part of the protocol.
    pub enum LlmProtocol {
        /// Part of the protocol.
        Anthropic = "anthropic";
        /// Part of the protocol.
        Openai = "openai";
        /// Part of the protocol.
        Azure = "azure";
        /// Part of the protocol.
        Vertex = "vertex";
        /// Part of the protocol.
        Bedrock = "bedrock";
        ..Unknown open
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ProviderCurrentConfig {
        /// Part of the protocol.
        api_type: LlmProtocol = required("apiType", strict), new into(LlmProtocol);
        /// Part of the protocol.
        base_url: String = required("baseUrl", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
id! {
    /// Part of the protocol.
    pub struct ProviderId;
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ProviderInfo {
        /// Part of the protocol.
        provider_id: ProviderId = required("providerId", strict), new into(ProviderId);
        /// Part of the protocol.
        supported: Vec<LlmProtocol> = required("supported", lenient_sifted), new list(LlmProtocol);
        /// Part of the protocol.
        required: bool = required("required", strict), new plain(bool);
        /// Part of the protocol.
        current: Option<ProviderCurrentConfig> = optional("current", strict),
            set into(ProviderCurrentConfig);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct QuotaMeter {
        /// Part of the protocol.
        meter_id: QuotaMeterId = required("meterId", strict), new into(QuotaMeterId);
        /// Part of the protocol.
        label: Option<String> = optional("label", lenient), set into(String);
        /// Part of the protocol.
        limit: Option<f64> = optional("limit", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        remaining: Option<f64> = optional("remaining", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        resets_at: Option<String> = optional("resetsAt", lenient), set into(String);
        /// Part of the protocol.
        status: Option<QuotaMeterStatus> = optional("status", lenient), set into(QuotaMeterStatus);
        /// Part of the protocol.
        unit: Option<String> = optional("unit", lenient), set into(String);
        /// Part of the protocol.
        used: Option<f64> = optional("used", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        used_percent: Option<f64> = optional("usedPercent", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// Part of the protocol.
        window: Option<String> = optional("window", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
id! {
    /// Part of the protocol.
    pub struct QuotaMeterId;
}

#[cfg(feature = "unstable")]
strings! {
    /// Part of the protocol.
    pub enum QuotaMeterStatus {
        /// Part of the protocol.
        Ok = "ok";
        /// Part of the protocol.
        Warning = "warning";
        /// Part of the protocol.
        Exceeded = "exceeded";
        ..Unknown open
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct QuotaPool {
        /// Part of the protocol.
        pool_id: QuotaPoolId = required("poolId", strict), new into(QuotaPoolId);
        /// Part of the protocol.
        meters: Vec<QuotaMeter> = required("meters", lenient_sifted), new list(QuotaMeter);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        label: Option<String> = optional("label", lenient), set into(String);
        /// Part of the protocol.
        state: Option<QuotaPoolState> = optional("state", lenient), set into(QuotaPoolState);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
id! {
    /// Part of the protocol.
    pub struct QuotaPoolId;
}

#[cfg(feature = "unstable")]
strings! {
    /// Part of the protocol.
    pub enum QuotaPoolState {
        /// Part of the protocol.
        Available = "available";
        /// Part of the protocol.
        Exhausted = "exhausted";
        /// Part of the protocol.
        Unavailable = "unavailable";
        ..Unknown open
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct QuotaStatusRequest {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct QuotaStatusResponse {
        /// Part of the protocol.
        pools: Vec<QuotaPool> = required("pools", lenient_sifted), new list(QuotaPool);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct QuotaStatusUpdateNotification {
        /// Part of the protocol.
        pools: Vec<QuotaPool> = required("pools", lenient_sifted), new list(QuotaPool);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct SetProviderRequest {
        /// Part of the protocol.
        provider_id: ProviderId = required("providerId", strict), new into(ProviderId);
        /// Part of the protocol.
        api_type: LlmProtocol = required("apiType", strict), new into(LlmProtocol);
        /// Part of the protocol.
        base_url: String = required("baseUrl", strict), new into(String);
        /// Part of the protocol.
        headers: BTreeMap<String, String> = optional("headers", strict), secret redacted,
            set map(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SetProviderResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
