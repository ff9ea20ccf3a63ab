//! A client and an agent joined in one process.

use crate::io::Channel;
use crate::io::pipe::pipe;

/// Two transports, each of which receives what the other sends. They work under any executor and
/// across threads. Each direction holds 64 KiB, after which the sender waits as it would on a pipe.
pub fn pair() -> (Channel, Channel) {
    let (from_first, to_second) = pipe();
    let (from_second, to_first) = pipe();
    (
        Channel::new(Box::new(from_second), Box::new(to_second)),
        Channel::new(Box::new(from_first), Box::new(to_first)),
    )
}
