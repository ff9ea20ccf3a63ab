// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Switches off a provider that is not required. (Feature `unstable`.)
    pub struct DisableProviderRequest {
        /// Names a place in the agent where a provider of models plugs in.
        provider_id: ProviderId = required("providerId", strict), new into(ProviderId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The provider is switched off. (Feature `unstable`.)
    #[derive(Default)]
    pub struct DisableProviderResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Asks which providers of models the client can configure. (Feature `unstable`.)
    #[derive(Default)]
    pub struct ListProvidersRequest {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The providers that the client can configure. (Feature `unstable`.)
    pub struct ListProvidersResponse {
        /// Each with its present configuration.
        providers: Vec<ProviderInfo> = required("providers", strict), new list(ProviderInfo);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// The API through which a provider serves models. (Feature `unstable`.)
    pub enum LlmProtocol {
        /// Anthropic's API.
        Anthropic = "anthropic";
        /// OpenAI's API, or one that is compatible.
        Openai = "openai";
        /// Azure's API.
        Azure = "azure";
        /// The API of Google's Vertex AI.
        Vertex = "vertex";
        /// The API of Amazon Bedrock.
        Bedrock = "bedrock";
        ..Unknown open
    }
}

object! {
    /// Where a provider's requests go now. It has no secrets. (Feature `unstable`.)
    pub struct ProviderCurrentConfig {
        /// The API through which a provider serves models.
        api_type: LlmProtocol = required("apiType", strict), new into(LlmProtocol);
        /// Where the provider's API is.
        base_url: String = required("baseUrl", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a place in the agent where a provider of models plugs in. (Feature `unstable`.)
    pub struct ProviderId;
}

object! {
    /// A provider of models that the client can configure. (Feature `unstable`.)
    pub struct ProviderInfo {
        /// Names a place in the agent where a provider of models plugs in.
        provider_id: ProviderId = required("providerId", strict), new into(ProviderId);
        /// The APIs that the agent can speak to it.
        supported: Vec<LlmProtocol> = required("supported", lenient_sifted), new list(LlmProtocol);
        /// Whether the agent needs it, so that it must not be disabled.
        required: bool = required("required", strict), new plain(bool);
        /// Where a provider's requests go now. It has no secrets.
        current: Option<ProviderCurrentConfig> = optional("current", strict),
            set into(ProviderCurrentConfig);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// One limit of a pool. Only what the provider reported is set. (Feature `unstable`.)
    pub struct QuotaMeter {
        /// Names a meter within its pool.
        meter_id: QuotaMeterId = required("meterId", strict), new into(QuotaMeterId);
        /// A short name for the user, in plain text.
        label: Option<String> = optional("label", lenient), set into(String);
        /// How much may be spent.
        limit: Option<f64> = optional("limit", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// How much is left.
        remaining: Option<f64> = optional("remaining", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// When the allowance is renewed, as an RFC 3339 timestamp.
        resets_at: Option<String> = optional("resetsAt", lenient), set into(String);
        /// How near a meter is to its limit.
        status: Option<QuotaMeterStatus> = optional("status", lenient), set into(QuotaMeterStatus);
        /// What the amounts count: a currency code, or another unit.
        unit: Option<String> = optional("unit", lenient), set into(String);
        /// How much is spent.
        used: Option<f64> = optional("used", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// How full it is, where 100 is the limit. It can go over.
        used_percent: Option<f64> = optional("usedPercent", lenient).within_or_absent(f64::MIN, f64::MAX),
            set plain(f64);
        /// How long a period it covers, as an ISO 8601 duration.
        window: Option<String> = optional("window", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a meter within its pool. (Feature `unstable`.)
    pub struct QuotaMeterId;
}

strings! {
    /// How near a meter is to its limit. (Feature `unstable`.)
    pub enum QuotaMeterStatus {
        /// Not near.
        Ok = "ok";
        /// Near.
        Warning = "warning";
        /// At or past it.
        Exceeded = "exceeded";
        ..Unknown open
    }
}

object! {
    /// One source of allowance, such as a subscription or a balance. (Feature `unstable`.)
    pub struct QuotaPool {
        /// Names a pool of quota.
        pool_id: QuotaPoolId = required("poolId", strict), new into(QuotaPoolId);
        /// The limits that apply to it.
        meters: Vec<QuotaMeter> = required("meters", lenient_sifted), new list(QuotaMeter);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// A short name for the user, in plain text.
        label: Option<String> = optional("label", lenient), set into(String);
        /// Whether a pool can be drawn on. Treat a value that you do not know as `Unavailable`.
        state: Option<QuotaPoolState> = optional("state", lenient), set into(QuotaPoolState);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a pool of quota. (Feature `unstable`.)
    pub struct QuotaPoolId;
}

strings! {
    /// Whether a pool can be drawn on. Treat a value that you do not know as `Unavailable`.
    /// (Feature `unstable`.)
    pub enum QuotaPoolState {
        /// It can.
        Available = "available";
        /// It is spent for now.
        Exhausted = "exhausted";
        /// It cannot, for another reason.
        Unavailable = "unavailable";
        ..Unknown open
    }
}

object! {
    /// Asks how much of its allowances the user has left. (Feature `unstable`.)
    #[derive(Default)]
    pub struct QuotaStatusRequest {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The user's allowances as they stand. (Feature `unstable`.)
    pub struct QuotaStatusResponse {
        /// Every pool, replacing those reported before.
        pools: Vec<QuotaPool> = required("pools", lenient_sifted), new list(QuotaPool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Tells that the user's allowances changed. (Feature `unstable`.)
    pub struct QuotaStatusUpdateNotification {
        /// Every pool, replacing those reported before.
        pools: Vec<QuotaPool> = required("pools", lenient_sifted), new list(QuotaPool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Replaces the whole configuration of a provider. (Feature `unstable`.)
    pub struct SetProviderRequest {
        /// Names a place in the agent where a provider of models plugs in.
        provider_id: ProviderId = required("providerId", strict), new into(ProviderId);
        /// The API through which a provider serves models.
        api_type: LlmProtocol = required("apiType", strict), new into(LlmProtocol);
        /// Where the provider's API is.
        base_url: String = required("baseUrl", strict), new into(String);
        /// Headers for every request to it. Their values may be secrets.
        headers: BTreeMap<String, String> = optional("headers", strict), secret redacted,
            set map(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The provider is configured. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SetProviderResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
