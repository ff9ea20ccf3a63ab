//! The rules that need version 1's own types.

mod gates;
mod requests;
mod results;
mod updates;

use std::any::Any;

use super::messages::{Method, Params, Results};
use super::schema::*;
use crate::rpc::Body;
use crate::rules::{Check, Effect, Ledger, Outcome, Version};

/// What each side has advertised.
pub(crate) struct V1 {
    /// The params of the `initialize` that is open.
    offer: Option<Box<InitializeRequest>>,
    client: Box<InitializeRequest>,
    agent: Box<InitializeResponse>,
    agreed: bool,
}

impl Default for V1 {
    fn default() -> Self {
        let client = InitializeRequest::new(ProtocolVersion::V1).into();
        let agent = InitializeResponse::new(ProtocolVersion::V1).into();
        Self { offer: None, client, agent, agreed: false }
    }
}

impl V1 {
    pub(super) fn client(&self) -> Option<&InitializeRequest> {
        self.agreed.then_some(&*self.client)
    }

    pub(super) fn agent(&self) -> Option<&InitializeResponse> {
        self.agreed.then_some(&*self.agent)
    }
}

impl Version for V1 {
    type Method = Method;
    type Update = SessionUpdate;

    #[inline]
    fn missing_capability(&self, method: Method) -> Option<&'static str> {
        let (advertised, path) = self.capability(method)?;
        (!advertised).then_some(path)
    }

    #[inline]
    fn check(
        &self,
        ledger: &Ledger,
        method: Method,
        params: &dyn Any,
        check: &mut Check<'_>,
    ) -> Option<Effect> {
        Some(match Params::of(method, params)? {
            Params::Update(params) => {
                self.update(ledger, &params.session_id, &params.update, check)
            }
            params => self.request(ledger, params, check),
        })
    }

    #[inline]
    fn check_update(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &SessionUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        self.update(ledger, session, update, check)
    }

    fn check_result(
        &self,
        effect: &Effect,
        method: Method,
        result: &dyn Any,
        check: &mut Check<'_>,
    ) -> Outcome {
        Results::of(method, result)
            .map_or(Outcome::None, |result| self.result(effect, result, check))
    }

    fn remember(&mut self, handshake: &dyn Any) {
        if let Some(request) = handshake.downcast_ref::<InitializeRequest>() {
            self.offer = Some(request.clone().into());
        } else if let Some(response) = handshake.downcast_ref::<InitializeResponse>()
            && let Some(offer) = self.offer.take()
        {
            (self.client, *self.agent, self.agreed) = (offer, response.clone(), true);
        }
    }

    fn amend(effect: &Effect, cancelled: bool, result: Option<&dyn Any>) -> Option<Box<dyn Body>> {
        results::amend(effect, cancelled, result)
    }

    fn undo(&self, effect: &Effect, result: &dyn Any) -> Option<(Method, Box<dyn Body>)> {
        if let Effect::CreateTerminal(session) = effect {
            let terminal = &result.downcast_ref::<CreateTerminalResponse>()?.terminal_id;
            return Some((
                Method::ReleaseTerminal,
                Box::new(ReleaseTerminalRequest::new(session, terminal)),
            ));
        }
        let session = &result.downcast_ref::<NewSessionResponse>()?.session_id;
        Some((Method::CloseSession, Box::new(CloseSessionRequest::new(session))))
    }

    fn update_params(session: SessionId, update: SessionUpdate) -> Box<dyn Body + Send> {
        Box::new(SessionNotification::new(session, update))
    }

    fn copy_update_params(params: &dyn Any) -> Option<Box<dyn Body + Send>> {
        Some(Box::new(params.downcast_ref::<SessionNotification>()?.clone()))
    }
}
