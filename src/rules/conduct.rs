//! Where one end of one version departs from the shared course of a message.

use super::{Check, Effect, MethodOf, Note, Seat};
use crate::Result;
use crate::rpc::{Answer, CallId, Core, OpenCall, ReplyId, RequestId, RpcError, Served};
use crate::schema::SessionId;
use crate::wire::json::Node;

/// Our call, and what the peer answered it with.
pub(crate) type Answered<'a, S> = (OpenCall<Note<MethodOf<S>>>, Result<Node<'a>>);

/// The defaults are the course that version 1 takes.
#[expect(unused_variables, reason = "the names are documentation")]
pub(crate) trait Conduct: Sized {
    /// What only this end keeps.
    type Own: Default + Send;

    fn entries(own: &Self::Own) -> usize {
        0
    }

    /// Looks at a request before it is decoded, and may give other params to decode. An error goes
    /// with a breach in `check`.
    #[inline]
    fn screen(
        own: &Self::Own,
        id: &RequestId,
        is_initialize: bool,
        params: Node<'_>,
        check: &mut Check<'_>,
    ) -> Result<Option<String>, RpcError> {
        Ok(None)
    }

    /// Whether a prompt is delivered even though its session is busy.
    fn skips_queue(core: &Core<Self>, request: &Self::Request) -> bool
    where
        Self: Seat,
    {
        false
    }

    /// Whether a question put in this session now is answered as cancelled.
    fn is_stopping(core: &Core<Self>, session: &SessionId) -> bool
    where
        Self: Seat,
    {
        core.rules.book.ledger.sessions.is_stopping(session)
    }

    /// Our request has gone.
    #[inline]
    fn called(core: &mut Core<Self>, id: CallId, effect: &Effect)
    where
        Self: Seat,
    {
    }

    /// The peer's request has been admitted.
    #[inline]
    fn admitted(core: &mut Core<Self>, id: ReplyId, effect: &Effect)
    where
        Self: Seat,
    {
    }

    /// The ledger may have dropped sessions.
    #[inline]
    fn swept(core: &mut Core<Self>)
    where
        Self: Seat,
    {
    }

    /// A message has gone or come, and is in the ledger. Returns whether to go on as usual.
    #[inline]
    fn opened(core: &mut Core<Self>, effect: &Effect) -> bool
    where
        Self: Seat,
    {
        true
    }

    /// A response has come. Returns it, unless it has been dealt with.
    #[inline]
    fn responded<'a>(
        core: &mut Core<Self>,
        answered: Answered<'a, Self>,
    ) -> Option<Answered<'a, Self>>
    where
        Self: Seat,
    {
        Some(answered)
    }

    /// A request is about to be answered. `Some` if that has been done here.
    #[inline]
    fn answering(
        core: &mut Core<Self>,
        served: &Served<Note<MethodOf<Self>>>,
        answer: &Answer<'_>,
    ) -> Option<Result<()>>
    where
        Self: Seat,
    {
        None
    }

    /// The peer has withdrawn a request.
    fn withdrawn(core: &mut Core<Self>, id: ReplyId)
    where
        Self: Seat,
    {
    }
}
