//! A chat window for any ACP agent. Start reading at `agent.rs`, which holds all of its ACP glue.

mod agent;
mod app;
mod card;
mod markdown;
mod panels;
mod row;
mod style;
mod transcript;

pub use app::App;
