//! The handle on one session.

use std::fmt;
use std::sync::Arc;

use super::call::Waiter;
use super::shared::State;
use super::{HandlerRole, Peer, Updates};
use crate::Result;
use crate::rpc::{Call, Outgoing, Request, RequestId};
use crate::schema::{AbsolutePath, SessionId};

/// A handle on one session of a connection. It is cheap to clone, `Send` and `Sync`, and dropping
/// it does not close the session. What [`Peer`] says of sends and calls holds here too.
pub struct Session<R: HandlerRole> {
    peer: Peer<R>,
    id: SessionId,
    /// The response that made the session, if this handle stems from that call.
    pub(crate) created: Option<Arc<R::Response>>,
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
    pub(crate) fn new(peer: Peer<R>, id: SessionId) -> Self {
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
        self.peer.look(|it| it.core.rules.book.ledger.sessions.cwd(&self.id).cloned())
    }

    /// The directories that the client gave the session to work in, `cwd` first. A subagent has
    /// those of the session at the top. One that is not active, or was adopted, has none.
    pub fn roots(&self) -> Vec<AbsolutePath> {
        self.peer.look(|it| it.core.rules.book.ledger.sessions.roots(&self.id).to_vec())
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
        self.peer.change(|connection| connection.core.adopt(&self.id))
    }

    /// Drops what is kept about the session and ends its streams, telling the peer nothing. This
    /// is for a session that ended by a raw call, or that the agent cannot close.
    pub fn forget(&self) {
        self.peer.shared.change(|state| {
            let core = &mut state.connection.core;
            state.streams.end(&core.rules.book.ledger.sessions.tree(&self.id), &mut state.to_wake);
            core.forget(&self.id);
        });
    }

    /// The request that this handle was given for.
    pub(crate) fn reply_id(&self) -> Option<crate::rpc::ReplyId> {
        self.peer.request.as_ref().map(|request| request.reply_id())
    }

    /// A stream of the session, and how many turns will end in it that have already been started.
    pub(crate) fn subscribe(&self) -> (Updates<R::SessionEvent>, usize) {
        self.subscribe_after(false)
    }

    /// As `subscribe`. With `unread`, it leaves out the updates that wait to be dispatched.
    pub(crate) fn subscribe_after(&self, unread: bool) -> (Updates<R::SessionEvent>, usize) {
        let shared = &self.peer.shared;
        let (updates, turns) = shared.change(|state| {
            let mut after = 0;
            if unread {
                // What has been read has no place until it is decoded.
                state.connection.decode_backlog(false);
                after = state.connection.core.rpc.inbox.places;
            }
            let updates = state.streams.create(shared.scope.clone(), self.peer.origin, after);
            state.streams.attach(&self.id, &updates.queue);
            (updates, state.turns.get(&self.id).copied().unwrap_or(0))
        });
        (self.hold(updates), turns)
    }

    fn hold(&self, mut updates: Updates<R::SessionEvent>) -> Updates<R::SessionEvent> {
        updates.subscription = Some(Box::new(Subscription(self.clone())));
        updates
    }

    /// Makes a session with `params`. If `streamed`, its stream misses none of its first updates.
    pub(crate) async fn create<Q: Request>(
        peer: Peer<R>,
        params: Q,
        streamed: bool,
    ) -> Result<(Self, Updates<R::SessionEvent>)> {
        let start = |state: &mut State<R>| {
            let id = state.start_call(Outgoing::new(Q::METHOD, &params))?;
            let updates = state.streams.create(peer.shared.scope.clone(), peer.origin, 0);
            if let Some(slot) = state.slots.get_mut(&id).filter(|_| streamed) {
                slot.stream = Some(updates.queue.clone());
            }
            Ok((id, updates, state.connection.core.rules.last_spill))
        };
        let (call, updates, spill) = peer.send(start).await?;
        let response = Waiter::new(&peer, call).await?;
        let last_spill = peer.look(|connection| connection.core.rules.last_spill);
        if let Some((_, limit)) = last_spill.filter(|_| last_spill != spill) {
            updates.queue.end(Some(limit.into()), &mut Vec::new());
        }
        let unnamed = || {
            crate::Error::Refused(crate::Breach::new(
                crate::Rule::Direction,
                Q::METHOD,
                "it is not a typed method here",
            ))
        };
        let id = R::created(&response).ok_or_else(unnamed)?.clone();
        let session = Self { peer, id, created: Some(Arc::new(response)) };
        let updates = session.hold(updates);
        Ok((session, updates))
    }

    /// Sends a prompt before the future is polled, so that a cancel cannot overtake it and reading
    /// the stream first cannot hang. A session's only prompt does not wait for room in the output.
    pub(crate) fn start_turn<Q: Request>(
        &self,
        params: Q,
    ) -> impl Future<Output = Result<Q::Response>> + use<R, Q> {
        let sent = self.peer.shared.change(|state| {
            let (connection, mut request) = (&state.connection, Outgoing::new(Q::METHOD, &params));
            let ledger = &connection.core.rules.book.ledger;
            request.urgent = ledger.handshake.done
                && !ledger.sessions.is_busy(&self.id)
                && connection.usage().calls < connection.limits().calls;
            (state.failure.is_none() && (request.urgent || state.may_send())).then(|| {
                state.start_call(request).inspect_err(|error| state.refuse_turn(&self.id, error))
            })
        });
        let peer = self.peer.clone();
        let sent = match sent {
            Some(sent) => Ok(sent.map(|id| (id, Waiter::new(peer, id)))),
            None => Err((peer, Box::new(params))),
        };
        async move {
            match sent {
                Ok(sent) => {
                    let (id, waiter) = sent?;
                    Call::new(id).output(waiter.await)
                }
                Err((peer, params)) => peer.call(&*params).await,
            }
        }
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
