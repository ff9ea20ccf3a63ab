//! The messages of version 1, under the names that the protocol's schema gives them.
//!
//! Build a struct with `new`, which takes what is required, and chain a setter for anything else.
//! Read it through its public fields.
//!
//! ```
//! use acp_sansio::v1::schema::{SessionUpdate, ToolCall, ToolKind};
//!
//! let update = SessionUpdate::from(ToolCall::new("call-1", "Run the tests").kind(ToolKind::Execute));
//! assert_eq!(update.tag(), "tool_call");
//! ```
//!
//! Reading is as tolerant as the schema allows: unknown fields are kept as `unknown_fields()`, and
//! unknown variants as [`Unknown`]. Writing fails on a number or length that the schema forbids, such as a
//! NaN. Every type has `Serialize` and `Deserialize`, and `Arbitrary` with the feature `testing`.

mod conveniences;
mod generated;

#[cfg(feature = "unstable")]
pub(crate) use generated::unstable_types;
pub use generated::*;

pub use crate::schema::*;

#[cfg(all(test, feature = "unstable"))]
mod tests {
    use super::*;
    use crate::wire::json::{Decode, Invalid, Tape};

    fn read<T: Decode>(text: &str, unstable: bool) -> Result<T, Invalid> {
        T::decode(Tape::default().parse(text).unwrap().reading_additions(unstable).root())
    }

    #[test]
    fn an_unstable_variant_is_unknown_while_switched_off() {
        let text = r#"{"sessionUpdate":"cursor_update","cursorId":"c"}"#;
        assert!(matches!(read(text, true), Ok(SessionUpdate::CursorUpdate(_))));
        assert!(matches!(read(text, false), Ok(SessionUpdate::Unknown(_))));
    }

    #[test]
    fn an_unstable_field_is_unknown_while_switched_off() {
        let text = r#"{"archived":1}"#;
        assert!(read::<ListSessionsRequest>(text, true).is_err());
        let request = read::<ListSessionsRequest>(text, false).unwrap();
        assert_eq!(request.archived, None);
        assert_eq!(request.unknown_fields().unwrap()["archived"], 1);
    }
}
