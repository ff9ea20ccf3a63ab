//! Everything that follows from a version's method table.

/// How a message's params or result are kept in an event. The handshake's are several times the
/// size of any other, and every event would pay for that.
macro_rules! stored {
    (Initialize, type $ty:ty) => { Box<$ty> };
    (InitializeProxy, type $ty:ty) => { Box<$ty> };
    (Initialize, value $value:expr) => { *$value };
    (InitializeProxy, value $value:expr) => { *$value };
    ($other:ident, type $ty:ty) => { $ty };
    ($other:ident, value $value:expr) => { $value };
}

/// Expands a method table into its `Method`, the borrowed views that the rules match on, the
/// event enums and the two roles. The schema's types, and the version as `ThisVersion`, must be in scope.
/// `client_outcomes` are results that the connection makes up itself.
macro_rules! method_table {
    (
        client_requests { $($client_requests:tt)* }
        client_notifications { $($client_notifications:tt)* }
        agent_requests { $($agent_requests:tt)* }
        agent_notifications { $($agent_notifications:tt)* }
        $(client_outcomes { $($client_outcomes:tt)* })?
    ) => {
        use std::any::Any;
        use $crate::wire::json::{Decode, Invalid, Node};
        use $crate::rpc::{RawMessage, Reply, Ticket};
        use $crate::rules::{MethodInfo, Side, method_table, stored};

        method_table! { @methods
            Client { $($client_requests)* } { $($client_notifications)* }
            Agent { $($agent_requests)* } { $($agent_notifications)* }
        }
        method_table! { @role
            /// The client's end of a connection.
            ClientRole Client takes AgentRequest AgentNotification AgentResponse from "agent"
            { $($agent_requests)* } { $($agent_notifications)* } { $($client_requests)* }
            { $($($client_outcomes)*)? }
        }
        method_table! { @role
            /// The agent's end of a connection.
            AgentRole Agent takes ClientRequest ClientNotification ClientResponse from "client"
            { $($client_requests)* } { $($client_notifications)* } { $($agent_requests)* } {}
        }
    };

    (@unstable) => { false };
    (@unstable $cfg:meta) => { true };

    (@methods $($side:ident
        { $($(#[$q_cfg:meta])? $q:ident $q_fn:ident $q_name:literal $q_ty:ident -> $result:ident $q_doc:literal;)* }
        { $($(#[$n_cfg:meta])? $n:ident $n_fn:ident $n_name:literal $n_ty:ident $n_doc:literal;)* }
    )*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Method {
            $($($(#[$q_cfg])? $q,)* $($(#[$n_cfg])? $n,)*)*
        }

        impl $crate::rules::Method for Method {
            const ALL: &'static [Self] = &[$($($(#[$q_cfg])? Self::$q,)* $($(#[$n_cfg])? Self::$n,)*)*];
            const INITIALIZE: Self = Self::Initialize;
            const UPDATE: Self = Self::Update;

            #[inline]
            fn find(name: &str, sender: Side, is_request: bool) -> Option<Self> {
                match (sender, is_request, name) {
                    $(
                        $($(#[$q_cfg])? (Side::$side, true, $q_name) => Some(Self::$q),)*
                        $($(#[$n_cfg])? (Side::$side, false, $n_name) => Some(Self::$n),)*
                    )*
                    _ => None,
                }
            }

            #[inline]
            fn info(self) -> MethodInfo {
                let (name, unstable) = match self {
                    $(
                        $($(#[$q_cfg])? Self::$q => ($q_name, method_table!(@unstable $($q_cfg)?)),)*
                        $($(#[$n_cfg])? Self::$n => ($n_name, method_table!(@unstable $($n_cfg)?)),)*
                    )*
                };
                MethodInfo { name, unstable }
            }

            #[cfg(feature = "testing")]
            fn to_value(self, body: &dyn Any) -> Option<serde_json::Value> {
                fn encode<T: serde::Serialize + 'static>(body: &dyn Any) -> Option<serde_json::Value> {
                    serde_json::to_value(body.downcast_ref::<T>()?).ok()
                }
                match self {
                    $(
                        $($(#[$q_cfg])? Self::$q => encode::<$q_ty>(body).or_else(|| encode::<$result>(body)),)*
                        $($(#[$n_cfg])? Self::$n => encode::<$n_ty>(body),)*
                    )*
                }
            }
        }

        /// The params of any request or notification.
        #[expect(dead_code, reason = "the rules have nothing to read in some")]
        #[derive(Clone, Copy)]
        pub(crate) enum Params<'a> {
            $($($(#[$q_cfg])? $q(&'a $q_ty),)* $($(#[$n_cfg])? $n(&'a $n_ty),)*)*
        }

        impl<'a> Params<'a> {
            #[inline]
            pub(crate) fn of(method: Method, params: &'a dyn Any) -> Option<Self> {
                match method {
                    $(
                        $($(#[$q_cfg])? Method::$q => params.downcast_ref().map(Self::$q),)*
                        $($(#[$n_cfg])? Method::$n => params.downcast_ref().map(Self::$n),)*
                    )*
                }
            }
        }

        /// The result of any request.
        #[expect(dead_code, reason = "the rules have nothing to read in some")]
        #[derive(Clone, Copy)]
        pub(crate) enum Results<'a> {
            $($($(#[$q_cfg])? $q(&'a $result),)*)*
        }

        impl<'a> Results<'a> {
            pub(crate) fn of(method: Method, result: &'a dyn Any) -> Option<Self> {
                match method {
                    $($($(#[$q_cfg])? Method::$q => result.downcast_ref().map(Self::$q),)*)*
                    _ => None,
                }
            }
        }
    };

    (@role
        $(#[$doc:meta])* $role:ident $side:ident takes $requests:ident $notifications:ident $responses:ident from $peer:literal
        { $($(#[$q_cfg:meta])? $q:ident $q_fn:ident $q_name:literal $q_ty:ident -> $q_result:ident $q_doc:literal;)* }
        { $($(#[$n_cfg:meta])? $n:ident $n_fn:ident $n_name:literal $n_ty:ident $n_doc:literal;)* }
        { $($(#[$c_cfg:meta])? $c:ident $c_fn:ident $c_name:literal $c_ty:ident -> $c_result:ident $c_doc:literal;)* }
        { $($o:ident $o_ty:ident $o_doc:literal;)* }
    ) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $role {}

        #[doc = concat!("A request from the ", $peer, ", with the token that answers it.")]
        #[derive(Debug)]
        #[non_exhaustive]
        pub enum $requests {
            $(
                #[doc = concat!("`", $q_name, "`. ", $q_doc)]
                $(#[$q_cfg])? $q(stored!($q, type $q_ty), Reply<$q_result>),
            )*
            /// An extension, or any other method that is not a standard one.
            Raw(RawMessage, Reply<serde_json::Value>),
        }

        #[doc = concat!("A notification from the ", $peer, ".")]
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "the largest is by far the most common")]
        pub enum $notifications {
            $(
                #[doc = concat!("`", $n_name, "`. ", $n_doc)]
                $(#[$n_cfg])? $n($n_ty),
            )*
            /// An extension, or any other method that is not a standard one.
            Raw(RawMessage),
        }

        #[doc = concat!("The result with which the ", $peer, " answered a call.")]
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum $responses {
            $(
                #[doc = concat!("The result of `", $c_name, "`.")]
                $(#[$c_cfg])? $c(stored!($c, type $c_result)),
            )*
            $(#[doc = $o_doc] $o($o_ty),)*
            /// The result of an extension, or of any other method that is not a standard one.
            Raw(serde_json::Value),
        }

        impl $crate::rpc::Response for $responses {
            fn put(self, slot: &mut dyn Any) -> Option<serde_json::Value> {
                match self {
                    $($(#[$c_cfg])? Self::$c(result) => $crate::rules::put(stored!($c, value result), slot),)*
                    $(Self::$o(result) => $crate::rules::put(result, slot),)*
                    Self::Raw(result) => return Some(result),
                }
                None
            }
        }

        impl $crate::rpc::Inbound for $role {
            type Config = $crate::Config;
            type Request = $requests;
            type Notification = $notifications;
            type Response = $responses;
        }

        impl $crate::rules::Seat for $role {
            type Version = ThisVersion;
            const SIDE: Side = Side::$side;

            fn decode_request(method: Option<Method>, name: &str, params: Node<'_>, ticket: Ticket) -> Result<$requests, Invalid> {
                Ok(match method {
                    $($(#[$q_cfg])? Some(Method::$q) => $requests::$q(Decode::decode(params)?, Reply::new(ticket)),)*
                    _ => $requests::Raw(RawMessage::new(name, params), Reply::new(ticket)),
                })
            }

            #[inline]
            fn decode_notification(method: Option<Method>, name: &str, params: Node<'_>) -> Result<$notifications, Invalid> {
                match method {
                    $($(#[$n_cfg])? Some(Method::$n) => Decode::decode(params).map($notifications::$n),)*
                    _ => Ok($notifications::Raw(RawMessage::new(name, params))),
                }
            }

            fn decode_response(method: Option<Method>, result: Node<'_>) -> Result<$responses, Invalid> {
                match method {
                    $($(#[$c_cfg])? Some(Method::$c) => Decode::decode(result).map($responses::$c),)*
                    _ => Ok($responses::Raw(result.to_value())),
                }
            }

            fn view_request(request: &$requests) -> (Option<&'static str>, &dyn Any) {
                match request {
                    $($(#[$q_cfg])? $requests::$q(params, _) => (Some($q_name), &stored!($q, value *params)),)*
                    $requests::Raw(message, _) => (None, message),
                }
            }

            #[inline]
            fn view_notification(notification: &$notifications) -> (Option<&'static str>, &dyn Any) {
                match notification {
                    $($(#[$n_cfg])? $notifications::$n(params) => (Some($n_name), params),)*
                    $notifications::Raw(message) => (None, message),
                }
            }

            fn view_response(response: &$responses) -> &dyn Any {
                match response {
                    $($(#[$c_cfg])? $responses::$c(result) => &stored!($c, value *result),)*
                    $($responses::$o(result) => result,)*
                    $responses::Raw(result) => result,
                }
            }

            fn ticket(request: &$requests) -> &Ticket {
                match request {
                    $($(#[$q_cfg])? $requests::$q(_, reply) => &reply.ticket,)*
                    $requests::Raw(_, reply) => &reply.ticket,
                }
            }

            fn split_request(request: $requests, slot: &mut dyn Any) -> Ticket {
                match request {
                    $($(#[$q_cfg])? $requests::$q(params, reply) => {
                        $crate::rules::put(stored!($q, value params), slot);
                        reply.ticket
                    })*
                    $requests::Raw(message, reply) => {
                        $crate::rules::put(message, slot);
                        reply.ticket
                    }
                }
            }

            #[inline(always)]
            fn split_notification(notification: $notifications, slot: &mut dyn Any) {
                match notification {
                    $($(#[$n_cfg])? $notifications::$n(params) => $crate::rules::put(params, slot),)*
                    $notifications::Raw(message) => $crate::rules::put(message, slot),
                }
            }
        }
    };
}

pub(crate) use {method_table, stored};

/// Moves `value` into `slot`, if that is an `Option` of its type.
#[inline(always)]
pub(crate) fn put<T: 'static>(value: T, slot: &mut dyn std::any::Any) {
    if let Some(slot) = slot.downcast_mut::<Option<T>>() {
        *slot = Some(value);
    }
}
