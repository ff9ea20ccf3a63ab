// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Tells that the user finished at a URL. Agents need not send it.
    pub struct CompleteElicitationNotification {
        /// Names a visit to a URL, uniquely among those outstanding on the connection.
        elicitation_id: ElicitationId = required("elicitationId", strict), new into(ElicitationId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a visit to a URL, uniquely among those outstanding on the connection.
    pub struct ElicitationId;
}

object! {
    /// The question belongs to a request of the client's outside any session, such as a sign-in.
    pub struct ElicitationRequestScope {
        /// That request.
        request_id: RequestId = required("requestId", strict), new into(RequestId);
    }
}

untagged! {
    /// What the question belongs to.
    pub enum ElicitationScope flat {
        /// The question belongs to a session.
        Session(ElicitationSessionScope), from ElicitationSessionScope;
        /// The question belongs to a request of the client's outside any session, such as a
        /// sign-in.
        Request(ElicitationRequestScope), from ElicitationRequestScope;
    }
}

object! {
    /// The question belongs to a session.
    pub struct ElicitationSessionScope {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The tool call that this is about.
        tool_call_id: Option<ToolCallId> = optional("toolCallId", lenient), set into(ToolCallId);
    }
}

object! {
    /// At a URL, so that neither the client nor the model sees what is entered.
    pub struct ElicitationUrlMode {
        /// Names a visit to a URL, uniquely among those outstanding on the connection.
        elicitation_id: ElicitationId = required("elicitationId", strict), new into(ElicitationId);
        /// Where to go. Show it in full, and open it only with the user's consent.
        url: String = required("url", strict), new into(String);
        /// What the question belongs to.
        scope: ElicitationScope = flat("scope", strict), new into(ElicitationScope);
        ..scope
    }
}
