// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

types! {
    #[cfg(feature = "unstable")] ArchiveSessionRequest
    #[cfg(feature = "unstable")] ArchiveSessionResponse
    AuthAccount
    AuthMethodId
    AuthState
    AuthStatusCapabilities
    AuthStatusRequest
    AuthStatusResponse
    AuthStatusUpdateNotification
    BooleanPropertySchema
    CancelRequestNotification
    CloseSessionRequest
    CloseSessionResponse
    CompactionId
    CompactionStatus
    CompleteElicitationNotification
    Cost
    #[cfg(feature = "unstable")] CursorAnchor
    #[cfg(feature = "unstable")] CursorAnchorPosition
    #[cfg(feature = "unstable")] CursorCapabilities
    #[cfg(feature = "unstable")] CursorCompactionAnchor
    #[cfg(feature = "unstable")] CursorForkCapabilities
    #[cfg(feature = "unstable")] CursorId
    #[cfg(feature = "unstable")] CursorMessageAnchor
    #[cfg(feature = "unstable")] CursorToolCallAnchor
    #[cfg(feature = "unstable")] CursorUpdate
    DeleteSessionRequest
    DeleteSessionResponse
    #[cfg(feature = "unstable")] DisableProviderRequest
    #[cfg(feature = "unstable")] DisableProviderResponse
    ElicitationCapabilities
    ElicitationFormCapabilities
    ElicitationId
    ElicitationRequestScope
    ElicitationSchemaType
    ElicitationScope
    ElicitationSessionScope
    ElicitationUrlCapabilities
    ElicitationUrlMode
    EnumOption
    EnvVariable
    ErrorStopReason
    HttpHeader
    IdleReason
    Implementation
    IntegerPropertySchema
    #[cfg(feature = "unstable")] ListProvidersRequest
    #[cfg(feature = "unstable")] ListProvidersResponse
    #[cfg(feature = "unstable")] LlmProtocol
    #[cfg(feature = "unstable")] McpError
    #[cfg(feature = "unstable")] McpRequestId
    #[cfg(feature = "unstable")] McpServerAcp
    #[cfg(feature = "unstable")] McpServerAcpId
    MessageId
    #[cfg(feature = "unstable")] MessageMcpError
    #[cfg(feature = "unstable")] MessageMcpNotification
    #[cfg(feature = "unstable")] MessageMcpRequest
    #[cfg(feature = "unstable")] MessageMcpResponse
    #[cfg(feature = "unstable")] MessageMcpResult
    Notice
    NoticeSeverity
    NumberPropertySchema
    PermissionOption
    PermissionOptionId
    PermissionOptionKind
    PlanEntryPriority
    PlanId
    PlanMarkdown
    PlanRemoved
    #[cfg(feature = "unstable")] PromptSuggestionsAudioCapabilities
    #[cfg(feature = "unstable")] PromptSuggestionsCapabilities
    #[cfg(feature = "unstable")] PromptSuggestionsEmbeddedContextCapabilities
    #[cfg(feature = "unstable")] PromptSuggestionsImageCapabilities
    #[cfg(feature = "unstable")] ProviderCurrentConfig
    #[cfg(feature = "unstable")] ProviderId
    #[cfg(feature = "unstable")] ProviderInfo
    #[cfg(feature = "unstable")] ProvidersCapabilities
    #[cfg(feature = "unstable")] ProxySuccessorNotification
    #[cfg(feature = "unstable")] ProxySuccessorRequest
    #[cfg(feature = "unstable")] ProxySuccessorResponse
    #[cfg(feature = "unstable")] QuotaCapabilities
    #[cfg(feature = "unstable")] QuotaMeter
    #[cfg(feature = "unstable")] QuotaMeterId
    #[cfg(feature = "unstable")] QuotaMeterStatus
    #[cfg(feature = "unstable")] QuotaPool
    #[cfg(feature = "unstable")] QuotaPoolId
    #[cfg(feature = "unstable")] QuotaPoolState
    #[cfg(feature = "unstable")] QuotaStatusRequest
    #[cfg(feature = "unstable")] QuotaStatusResponse
    #[cfg(feature = "unstable")] QuotaStatusUpdateNotification
    Role
    SelectedPermissionOutcome
    SessionAdditionalDirectoriesCapabilities
    #[cfg(feature = "unstable")] SessionArchiveCapabilities
    #[cfg(feature = "unstable")] SessionArchiveFilter
    SessionCancelCapabilities
    SessionConfigBoolean
    SessionConfigGroupId
    SessionConfigId
    SessionConfigOptionCategory
    SessionConfigSelectOption
    SessionConfigValueId
    SessionDeleteCapabilities
    #[cfg(feature = "unstable")] SessionForkCapabilities
    SessionId
    #[cfg(feature = "unstable")] SessionOptionsCapabilities
    SessionReference
    #[cfg(feature = "unstable")] SessionStatus
    #[cfg(feature = "unstable")] SessionStatusCapabilities
    SessionSystemPromptCapabilities
    SessionSystemPromptModeCapabilities
    SessionSystemPromptOverrideCapabilities
    SessionTitleCapabilities
    #[cfg(feature = "unstable")] SetProviderRequest
    #[cfg(feature = "unstable")] SetProviderResponse
    SetSessionTitleRequest
    SetSessionTitleResponse
    StringFormat
    SubagentSessionCapabilities
    SystemPromptMode
    Terminal
    TerminalId
    ToolCallId
    ToolKind
    #[cfg(feature = "unstable")] UnarchiveSessionRequest
    #[cfg(feature = "unstable")] UnarchiveSessionResponse
    #[cfg(feature = "unstable")] Usage
    AgentAuthCapabilities
    AgentCapabilities
    Annotations
    AudioContent
    AuthCapabilities
    AuthMethod
    AuthMethodAgent
    AuthMethodTerminal
    AuthenticateRequest
    AuthenticateResponse
    AvailableCommand
    AvailableCommandInput
    AvailableCommandsUpdate
    BlobResourceContents
    BooleanConfigOptionCapabilities
    CancelNotification
    ClientCapabilities
    ClientSessionCapabilities
    CompactionCapabilities
    CompactionSummaryChunk
    CompactionUpdate
    ConfigOptionUpdate
    Content
    ContentBlock
    ContentChunk
    CreateElicitationRequest
    CreateElicitationResponse
    CreateTerminalRequest
    CreateTerminalResponse
    CurrentModeUpdate
    Diff
    ElicitationAcceptAction
    ElicitationAction
    ElicitationContentValue
    ElicitationFormMode
    ElicitationMode
    ElicitationPropertySchema
    ElicitationSchema
    EmbeddedResource
    EmbeddedResourceResource
    FileSystemCapabilities
    #[cfg(feature = "unstable")] ForkSessionRequest
    #[cfg(feature = "unstable")] ForkSessionResponse
    IdleStateUpdate
    ImageContent
    #[cfg(feature = "unstable")] InitialSessionConfigOption
    #[cfg(feature = "unstable")] InitializeProxyRequest
    #[cfg(feature = "unstable")] InitializeProxyResponse
    InitializeRequest
    InitializeResponse
    KillTerminalRequest
    KillTerminalResponse
    ListSessionsRequest
    ListSessionsResponse
    LoadSessionRequest
    LoadSessionResponse
    LogoutCapabilities
    LogoutRequest
    LogoutResponse
    McpCapabilities
    McpServer
    McpServerHttp
    McpServerSse
    McpServerStdio
    MultiSelectItems
    MultiSelectPropertySchema
    NewSessionRequest
    NewSessionResponse
    NoticeCapabilities
    Plan
    PlanCapabilities
    PlanEntry
    PlanEntryStatus
    PlanItems
    PlanUpdate
    PlanUpdateContent
    PromptCapabilities
    PromptRequest
    PromptResponse
    #[cfg(feature = "unstable")] PromptSuggestion
    #[cfg(feature = "unstable")] PromptSuggestionsUpdate
    ReadTextFileRequest
    ReadTextFileResponse
    ReleaseTerminalRequest
    ReleaseTerminalResponse
    RequestPermissionOutcome
    RequestPermissionRequest
    RequestPermissionResponse
    RequiresActionStateUpdate
    ResourceLink
    ResumeSessionRequest
    ResumeSessionResponse
    RunningStateUpdate
    SessionCapabilities
    SessionCloseCapabilities
    SessionConfigKind
    SessionConfigOption
    SessionConfigOptionsCapabilities
    SessionConfigSelect
    SessionConfigSelectGroup
    SessionConfigSelectOptions
    SessionConfigValue
    #[cfg(feature = "unstable")] SessionCursorsCapabilities
    SessionInfo
    SessionInfoUpdate
    SessionListCapabilities
    SessionMessage
    SessionMessageChunk
    SessionMode
    SessionModeId
    SessionModeState
    SessionNotification
    #[cfg(feature = "unstable")] SessionOptionsRequest
    #[cfg(feature = "unstable")] SessionOptionsResponse
    SessionResumeCapabilities
    #[cfg(feature = "unstable")] SessionStatusRequest
    #[cfg(feature = "unstable")] SessionStatusResponse
    SessionUpdate
    SetSessionConfigOptionRequest
    SetSessionConfigOptionResponse
    SetSessionModeRequest
    SetSessionModeResponse
    StateUpdate
    StopReason
    StringMultiSelectItems
    StringPropertySchema
    SubagentCapabilities
    SubagentUpdate
    SystemPrompt
    TerminalExitStatus
    TerminalOutputRequest
    TerminalOutputResponse
    TextContent
    TextResourceContents
    TitledMultiSelectItems
    ToolCall
    ToolCallContent
    ToolCallLocation
    ToolCallStatus
    ToolCallUpdate
    UnknownStateUpdate
    UnstructuredCommandInput
    UsageUpdate
    WaitForTerminalExitRequest
    WaitForTerminalExitResponse
    WriteTextFileRequest
    WriteTextFileResponse
}
