//! The handle on one session.

use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::call::Waiter;
use super::shared::DriverState;
use super::{HandlerRole, Peer, Updates};
use crate::jsonrpc::{CallId, ReplyId};
use crate::protocol::{Call, CallEnd, Outgoing, Request};
use crate::schema::{AbsolutePath, SessionId};
use crate::wire::RequestId;
use crate::{Breach, Error, Result, Rule};

/// A handle on one session of a connection. It is cheap to clone, `Send` and `Sync`, and dropping
/// it does not close the session. What [`Peer`] says of sends and calls holds here too.
pub struct Session<R: HandlerRole> {
    peer: Peer<R>,
    id: SessionId,
    /// The response that made the session, if this handle stems from that call.
    pub(super) created: Option<Arc<R::Response>>,
}

/// Takes a dropped stream off its session's list.
struct Subscription<R: HandlerRole>(Session<R>);

impl<R: HandlerRole> Drop for Subscription<R> {
    fn drop(&mut self) {
        self.0.peer.shared.with(|state| state.streams.prune(&self.0.id));
    }
}

impl<R: HandlerRole> Session<R> {
    #[inline]
    pub(super) fn new(peer: Peer<R>, id: SessionId) -> Self {
        Self { peer, id, created: None }
    }

    /// The session's id.
    pub fn id(&self) -> &SessionId {
        &self.id
    }

    /// The handle on the whole connection.
    pub fn peer(&self) -> &Peer<R> {
        &self.peer
    }

    /// The session's working directory, while it is active. An adopted session has none. For a
    /// subagent it is what the agent reported, which may lie outside the [`roots`](Self::roots).
    pub fn cwd(&self) -> Option<AbsolutePath> {
        self.peer.look(|it| it.cwd(&self.id).cloned())
    }

    /// The directories that the client gave the session to work in, `cwd` first. A subagent has
    /// those of the session at the top. One that is not active, or was adopted, has none.
    pub fn roots(&self) -> Vec<AbsolutePath> {
        self.peer.look(|it| it.roots(&self.id).to_vec())
    }

    /// See [`Peer::request_id`].
    pub fn request_id(&self) -> Option<&RequestId> {
        self.peer.request_id()
    }

    /// See [`Peer::is_cancelled`].
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.peer.is_cancelled()
    }

    /// See [`Peer::cancelled`].
    pub fn cancelled(&self) -> impl Future<Output = ()> + Send + Sync + use<R> {
        self.peer.cancelled()
    }

    /// See [`Peer::until_cancelled`].
    pub async fn until_cancelled<T>(&self, work: impl IntoFuture<Output = T>) -> Option<T> {
        self.peer.until_cancelled(work).await
    }

    /// Makes the session active after a raw call has made it.
    pub fn adopt(&self) -> Result<()> {
        self.peer.change(|connection| connection.adopt(&self.id))
    }

    /// Drops what is kept about the session and ends its streams, telling the peer nothing. This
    /// is for a session that ended by a raw call, or that the agent cannot close.
    pub fn forget(&self) {
        self.peer.shared.change(|state| {
            state.streams.end(&state.connection.session_tree(&self.id), &mut state.to_wake);
            state.connection.forget(&self.id);
        });
    }

    /// The request that this handle was given for.
    pub(crate) fn reply_id(&self) -> Option<ReplyId> {
        self.peer.request.as_ref().map(|request| request.reply_id())
    }

    /// A stream of the session, and how many turns that have already been started will end in it.
    pub(super) fn subscribe(&self) -> (Updates<R::StreamItem>, usize) {
        let (updates, turns) = self.peer.shared.change(|state| {
            state.send_early_prompts();
            let updates = self.peer.new_stream(state, 0);
            state.streams.attach(&self.id, &updates.queue);
            (updates, state.connection.turns_to_come(&self.id))
        });
        (self.hold(updates), turns)
    }

    /// Makes the call that `start` sends, and shows `visit` the session's events up to its response.
    /// It does not wait for room in the output, so a cancel cannot overtake it.
    pub(super) async fn call_visiting<T: DeserializeOwned + 'static>(
        &self,
        start: impl FnOnce(&mut DriverState<R>) -> Result<CallId>,
        visit: impl FnMut(R::StreamItem),
    ) -> Result<T> {
        self.peer.initialized().await?;
        let start = |state: &mut DriverState<R>| -> Result<_> {
            state.send_early_prompts();
            // What has been read already, such as a fork's replay, is no part of this call.
            let after = state.connection.place_of_latest_input();
            let call = start(state)?;
            let updates = self.peer.new_stream(state, after);
            updates.queue.serve_callback(state.connection.is_prompt(call).then_some(call));
            state.streams.attach(&self.id, &updates.queue);
            state.slots.get_mut(&call).map(|slot| slot.stream.insert(updates.queue.clone()));
            Ok((call, updates))
        };
        let (call, updates) = self.peer.shared.change(start)?;
        let response = Waiter::new(&self.peer, call);
        self.hold(updates).visit_all(visit).await?;
        Call::new(call).output(response.await.0)
    }

    fn hold(&self, mut updates: Updates<R::StreamItem>) -> Updates<R::StreamItem> {
        updates.subscription = Some(Box::new(Subscription(self.clone())));
        updates
    }

    /// Makes a session with `params`. If `streamed`, its stream misses none of its first updates.
    pub(super) async fn create<Q: Request + Sync>(
        peer: Peer<R>,
        params: Q,
        streamed: bool,
    ) -> Result<(Self, Updates<R::StreamItem>)> {
        let start = |state: &mut DriverState<R>| {
            let id = state.start_call(&Outgoing::request(&params))?;
            let updates = peer.new_stream(state, 0);
            if let Some(slot) = state.slots.get_mut(&id).filter(|_| streamed) {
                slot.stream = Some(updates.queue.clone());
            }
            Ok((id, updates))
        };
        let (call, updates) = peer.send(start).await?;
        let (response, end) = Waiter::new(&peer, call).await;
        let (response, CallEnd::Created { session: id, flushed_early }) = (response?, end) else {
            return Err(Error::Refused(Breach::new(
                Rule::Direction,
                Q::METHOD,
                "it is not a typed method here",
            )));
        };
        if let Some(limit) = flushed_early {
            updates.queue.end(Some(limit.into()), &mut Vec::new());
        }
        let session = Self { peer, id, created: Some(Arc::new(response)) };
        let updates = session.hold(updates);
        Ok((session, updates))
    }
}

impl<R: HandlerRole> Clone for Session<R> {
    fn clone(&self) -> Self {
        Self { peer: self.peer.clone(), id: self.id.clone(), created: self.created.clone() }
    }
}

impl<R: HandlerRole> fmt::Debug for Session<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("id", &self.id).finish_non_exhaustive()
    }
}
