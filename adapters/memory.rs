//! A client and an agent joined in one process.

use crate::io::Channel;
use crate::io::pipe::pipe;

/// Two transports, each of which receives what the other sends. They work under any executor and
/// across threads. Each direction holds 64 KiB, after which the sender waits as it would on a pipe.
pub fn pair() -> (Channel, Channel) {
    let (to_second, from_first) = pipe();
    let (to_first, from_second) = pipe();
    (
        Channel::new(Box::new(from_second), Box::new(to_second)),
        Channel::new(Box::new(from_first), Box::new(to_first)),
    )
}
