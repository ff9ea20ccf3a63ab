//! Each session's terminals, kept until the connection tells that the session has ended.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Wake, Waker};

use super::terminal::Running;
use crate::lock;
use crate::protocol::SessionEnd;
use crate::v1::ClientConnection;
use crate::v1::schema::{SessionId, TerminalId};

/// A session's terminals. Dropping one kills its command.
pub(super) type Table = BTreeMap<TerminalId, Running>;
type SharedTable = Arc<Mutex<Table>>;

/// The only lasting reference to each table, by the key of its session's end. It is one list for
/// the whole process because `Terminal::find` is given a connection and no host.
static SESSIONS: Mutex<BTreeMap<usize, (SessionEnd, SharedTable)>> = Mutex::new(BTreeMap::new());

/// `None` if the session is not active, or the connection has ended.
pub(super) fn table(connection: &mut ClientConnection, session: &SessionId) -> Option<SharedTable> {
    let mut end = connection.session_end(session)?;
    let mut sessions = lock(&SESSIONS);
    let (_, table) = sessions.entry(end.key()).or_insert_with(|| {
        // It is pending: the session cannot end while we hold its connection.
        let waker = Waker::from(Arc::new(KillTerminals(end.key())));
        _ = Pin::new(&mut end).poll(&mut Context::from_waker(&waker));
        (end, Arc::default())
    });
    Some(table.clone())
}

/// Acts in the wake itself. A task might not run before the program exits, and killing never blocks.
struct KillTerminals(usize);

impl Wake for KillTerminals {
    fn wake(self: Arc<Self>) {
        let session = lock(&SESSIONS).remove(&self.0);
        drop(session);
    }
}
