//! The optional capabilities that every version has.

use super::schema::*;
use super::{AgentRole, ClientRole, FormRequest, UrlRequest};
use crate::handlers::{capabilities, flags};

capabilities! { AgentRole:
    /// An agent that tells whether the user is signed in. It may also push that, with the handle's
    /// `auth_status_update`.
    trait AuthStatus for AuthStatusRequest {
        /// Reports the status, changing nothing.
        request auth_status(AuthStatusRequest, peer) -> AuthStatusResponse;
    }
    switch auth_status() |it| it.auth().status = Some(Default::default());

    /// An agent that deletes stored sessions.
    trait DeleteSession for DeleteSessionRequest {
        /// Takes the session, which need not be active, off the list.
        request delete_session(DeleteSessionRequest, session) -> DeleteSessionResponse;
    }
    switch delete_session() |it| it.sessions().delete = Some(Default::default());

    /// An agent that lets the user name a session.
    trait SetSessionTitle for SetSessionTitleRequest {
        /// Stores the title of a session, which need not be active, and answers with it as stored.
        request set_session_title(SetSessionTitleRequest, session) -> SetSessionTitleResponse;
    }
    switch set_session_title() |it| it.sessions().title = Some(Default::default());

    /// An agent whose sessions have config options. A session offers them in the response that
    /// opens it, or in an update.
    trait SetSessionConfigOption for SetSessionConfigOptionRequest {
        /// Sets one option, perhaps in the middle of a turn, and answers with all of them.
        request set_session_config_option(SetSessionConfigOptionRequest, session) -> SetSessionConfigOptionResponse;
    }
    switch set_session_config_option() |it| {};
}

flags! { AgentRole:
    /// Works in directories besides a session's own.
    additional_directories |it| it.sessions().additional_directories = Some(Default::default());
    /// Takes a system prompt to add to its own.
    system_prompts |it| it.sessions().system_prompt.get_or_insert_default();
    /// Takes a system prompt to add to its own, or to use in its place.
    system_prompt_override |it| {
        let prompts = it.sessions().system_prompt.get_or_insert_default();
        prompts.mode.get_or_insert_default().r#override = Some(Default::default());
    };
}

capabilities! { ClientRole:
    /// A client that shows the agent's forms to the user.
    trait FormElicitation for ElicitationFormMode {
        /// Asks the user to fill in the form. This is dropped if it is withdrawn.
        request elicit_form(CreateElicitationRequest, peer) -> CreateElicitationResponse as FormRequest;
    }
    switch form_elicitation() |it| it.offers().elicitation.get_or_insert_default().form = Some(Default::default());

    /// A client that sends the user to the agent's URLs.
    trait UrlElicitation for ElicitationUrlMode {
        /// Shows the whole URL and asks for consent to open it. This is dropped if it is withdrawn.
        request elicit_url(CreateElicitationRequest, peer) -> CreateElicitationResponse as UrlRequest;
        @
        /// The visit to an accepted URL has done its job. An agent need not say so.
        notification complete_elicitation(CompleteElicitationNotification, peer);
    }
    switch url_elicitation() |it| it.offers().elicitation.get_or_insert_default().url = Some(Default::default());
}
