//! WebSocket clients and servers on loopback, against each other and against bare sockets.

mod closing;
mod cookies;
mod custom;
#[cfg(target_os = "linux")]
mod descriptors;
mod frames;
mod keep_alive;
mod load;
mod refusals;
mod rig;
mod secret;
mod subprotocols;
mod tls;
mod upgraded;
