//! A session as a user interface shows it.
//!
//! A [`Conversation`] folds what happens in one session into a transcript of [`Entry`] values and
//! the state beside it, and says what each step changed. No type here belongs to a protocol version,
//! so the code that draws it is written once. All its text is the peer's: pass it through
//! [`Printable`](crate::Printable) on the way to a terminal.
//!
//! ```
//! use acp_sansio::conversation::{Change, Conversation, Entry};
//! use acp_sansio::v1::schema::SessionUpdate;
//!
//! let mut conversation = Conversation::new();
//! assert_eq!(conversation.apply(SessionUpdate::agent_message("Hel")), [Change::Added(0)]);
//! conversation.apply(SessionUpdate::agent_message("lo"));
//!
//! let [Entry::Message(reply)] = conversation.entries() else { panic!("one message") };
//! assert_eq!(reply.content.text(), "Hello");
//! ```

mod changes;
mod chat;
mod content;
mod convert;
mod echo;
mod entry;
mod model;
mod plans;
mod replay;
mod settings;
mod tool;
mod transcript;
mod turn;
mod work;

pub use changes::Changes;
pub use chat::{Chat, Handled, Phase};
pub use content::{Block, Content, Media};
pub(crate) use convert::common_views;
pub use entry::{Author, Compaction, Entry, Message, Route, Subagent};
pub(crate) use model::Fold;
pub use model::{Change, Conversation, Input};
pub use plans::{Plan, PlanBody, Step};
pub use settings::{Choice, Command, Mode, Setting, SettingValue, Usage};
pub use tool::{Diff, FileChange, Location, Patch, Status, ToolCall, ToolContent};
pub(crate) use transcript::{Age, Key};
pub use turn::{State, Stop};
pub use work::{Background, Exit, Terminal};
