//! Tools for testing agents and clients. Like the core, they use no I/O, thread or clock.
//!
//! [`check`] runs a test under many seeds. Each seed is another way to split and delay bytes and to
//! order tasks, a deadlock is an error instead of a hang, and a failure names its seed.
//!
//! ```
//! use acp_sansio::v1::{self, schema::*};
//! # struct MyAgent;
//! # impl v1::Agent for MyAgent {
//! #     async fn prompt(&self, _: PromptRequest, session: v1::AgentSession) -> Result<PromptResponse, acp_sansio::RpcError> {
//! #         session.say("Good day.").await?;
//! #         Ok(StopReason::EndTurn.into())
//! #     }
//! # }
//!
//! acp_sansio::testing::check(0..100, |sim| {
//!     let (near, far) = sim.link();
//!     sim.spawn(v1::agent(Implementation::new("mine", "1"), MyAgent).serve(far));
//!     let client = v1::client(Implementation::new("test", "1"), ());
//!     let turn = client.run(near, async |agent| agent.start_session("/home").await?.ask("Hi").await);
//!     assert_eq!(sim.run(turn)??.text, "Good day.");
//!     Ok(())
//! });
//! ```
//!
//! At either end of a link can be a handler's builder, a bare connection in a [`Driver`], a
//! [`ScriptedPeer`], or the [`replay`] of a [`transcript`]. Every protocol type implements
//! `Arbitrary`, and [`Dice::arbitrary`] makes one.

mod checker;
mod clock;
mod dice;
mod driver;
mod finding;
mod observer;
mod pipe;
mod replay;
mod script;
mod sim;
pub mod transcript;

pub use checker::Checker;
pub use clock::{Clock, Sleep};
pub use dice::Dice;
pub use driver::Driver;
pub use finding::Finding;
pub use pipe::{Conditions, Pipe};
pub use replay::replay;
pub use script::{Mismatch, ScriptedPeer};
pub use sim::{Sim, Stuck, Task, check};
