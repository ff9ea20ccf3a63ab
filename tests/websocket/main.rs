//! WebSocket clients and servers on loopback, against each other and against bare sockets.

mod custom;
mod frames;
mod keep_alive;
mod load;
mod refusals;
mod rig;
mod tls;
mod upgraded;
