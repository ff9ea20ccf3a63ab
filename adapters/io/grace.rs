//! The clock of a connection that is ending, or under pressure.

use std::fmt;
use std::task::{Context, Poll};
use std::time::Duration;

use super::timer::Timer;

const PERIOD: Duration = Duration::from_secs(1);

/// The adapters' [`Transport::poll_grace`](crate::transport::Transport::poll_grace), for a
/// transport of your own. It needs no runtime, and costs nothing until it is first polled.
#[derive(Default)]
pub struct Grace(Timer);

impl Grace {
    /// Ready once a second has passed since it was first called, or first called after being ready.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.0.poll_after(cx, PERIOD).map(|()| self.0 = Timer::default())
    }
}

impl fmt::Debug for Grace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grace").finish_non_exhaustive()
    }
}
