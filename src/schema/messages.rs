//! Tying the types of params to their methods.

/// Implements [`Request`](crate::Request) for the rows with a result, and
/// [`Notification`](crate::Notification) for the others. The types are those of the parent module.
macro_rules! messages {
    ($($(#[$cfg:meta])? $name:literal $params:ident $(-> $result:ident)?;)*) => {
        $($(#[$cfg])? $crate::schema::messages! { @one $name $params $($result)? })*
    };
    (@one $name:literal $params:ident $result:ident) => {
        impl $crate::rpc::Request for super::$params {
            const METHOD: &'static str = $name;
            type Response = super::$result;
        }
    };
    (@one $name:literal $params:ident) => {
        impl $crate::rpc::Notification for super::$params {
            const METHOD: &'static str = $name;
        }
    };
}

pub(crate) use messages;
