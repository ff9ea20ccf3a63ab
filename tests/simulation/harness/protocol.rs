//! What the simulation knows of a version: its method table, and plain JSON to and from its types.

use std::any::Any;

use acp_sansio::rpc::{Connection, Role};
use acp_sansio::testing::Dice;
use acp_sansio::{Config, Notification, Reply, Request, RpcError, Side};
use arbitrary::Arbitrary;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::grammar::Grammar;
use super::{Actor, Link, Player, bare, bytes, codec};

/// Starts one end of a connection.
pub(crate) type Start = fn(&mut acp_sansio::testing::Sim, Actor, Link) -> Box<dyn Player>;

pub(crate) struct Version {
    pub(crate) number: u16,
    pub(crate) methods: Vec<Method>,
    pub(crate) grammar: Grammar,
    /// The least that the client, and then the agent, can say in `initialize`.
    pub(crate) handshake: Value,
    /// What needs a capability, and where that is in `handshake`. See [`super::gates`].
    pub(crate) gates: &'static [(&'static str, &'static str)],
    /// Whether a prompt stays open for as long as its turn.
    pub(crate) prompts_are_turns: bool,
    /// The client, and the agent.
    pub(crate) roles: [Ways; 2],
}

/// What can be done with one role.
pub(crate) struct Ways {
    /// As a bare connection, and with handlers.
    pub(crate) start: [Start; 2],
    pub(crate) split: fn(&Version, [u8; 3], &[u8]),
    pub(crate) read: fn(&Version, &Method, &str) -> Option<Option<Value>>,
}

impl Ways {
    pub(crate) fn of<R: AnyRole>(with_handlers: Start) -> Self {
        let start = [bare::start::<R>, with_handlers];
        Self { start, split: bytes::split::<R>, read: codec::read::<R> }
    }
}

impl Version {
    pub(crate) fn method(&self, name: &str, sender: Side) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name && method.sender == sender)
    }

    /// As `method`, where a request and a notification may share a name.
    pub(crate) fn exactly(&self, name: &str, sender: Side, is_request: bool) -> Option<&Method> {
        let fits = |it: &&Method| it.sender == sender && it.result.is_some() == is_request;
        self.methods.iter().filter(fits).find(|method| method.name == name)
    }
}

pub(crate) struct Method {
    pub(crate) name: &'static str,
    pub(crate) sender: Side,
    pub(crate) unstable: bool,
    pub(crate) params: Type,
    /// `None` for a notification.
    pub(crate) result: Option<Type>,
}

impl Method {
    pub(crate) fn body(&self, is_result: bool) -> &Type {
        self.result.as_ref().filter(|_| is_result).unwrap_or(&self.params)
    }
}

pub(crate) struct Type {
    /// Its definition in the grammar.
    pub(crate) name: &'static str,
    pub(crate) make_up: fn(&Dice) -> Value,
    /// Decodes text, and gives the text that the value encodes to.
    pub(crate) recode: fn(&str) -> Option<String>,
    /// The same, by way of a `Value`.
    pub(crate) recode_value: fn(&Value) -> Option<Value>,
}

impl Type {
    /// A value with nothing that it can do without, which is what zeros make.
    pub(crate) fn least(&self) -> Value {
        (self.make_up)(&Dice::from_bytes(&[0, 0]))
    }

    pub(crate) fn of<T: Serialize + DeserializeOwned + for<'a> Arbitrary<'a>>(
        name: &'static str,
    ) -> Self {
        Self {
            name,
            make_up: |dice| json(&dice.arbitrary::<T>().unwrap()),
            recode: |text| {
                Some(serde_json::to_string(&serde_json::from_str::<T>(text).ok()?).unwrap())
            },
            recode_value: |value| Some(json(&T::deserialize(value).ok()?)),
        }
    }
}

pub(crate) fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

/// A request or notification.
#[derive(Debug)]
pub(crate) struct Message {
    pub(crate) method: String,
    pub(crate) is_request: bool,
    pub(crate) params: Value,
}

impl Message {
    pub(crate) fn new(method: &str, is_request: bool, params: Value) -> Self {
        Self { method: method.into(), is_request, params }
    }
}

/// Whatever sends a [`Message`] once it has its type.
pub(crate) trait Sender {
    type Output;
    fn request<Q: Request>(self, params: Q) -> Self::Output;
    fn notify<N: Notification>(self, params: N) -> Self::Output;
    fn raw(self, message: &Message) -> Self::Output;
}

/// A reply token of any type.
pub(crate) trait Token<R: Role>: Any {
    /// Answers with `result`, or drops the token if that is not of its type.
    fn respond(self: Box<Self>, end: &mut Connection<R>, result: &Value) -> acp_sansio::Result<()>;
    fn reject(self: Box<Self>, end: &mut Connection<R>, error: RpcError) -> acp_sansio::Result<()>;
    /// Sends the params of a `session/update` once this has been answered.
    fn follow(&self, end: &mut Connection<R>, update: &Value) -> acp_sansio::Result<()>;
}

impl<R: AnyRole, T: Serialize + DeserializeOwned + 'static> Token<R> for Reply<T> {
    fn respond(self: Box<Self>, end: &mut Connection<R>, result: &Value) -> acp_sansio::Result<()> {
        T::deserialize(result).map_or(Ok(()), |result| end.respond(*self, &result))
    }

    fn reject(self: Box<Self>, end: &mut Connection<R>, error: RpcError) -> acp_sansio::Result<()> {
        end.reject(*self, error)
    }

    fn follow(&self, end: &mut Connection<R>, update: &Value) -> acp_sansio::Result<()> {
        R::update(end, Some(self), update)
    }
}

/// For the role whose turns are not its prompts.
pub(crate) trait Turns: Role {
    /// The token to go on with, for a request that may become a turn.
    fn start_turn(
        _end: &mut Connection<Self>,
        _request: &mut Message,
        token: Box<dyn Token<Self>>,
    ) -> Option<Box<dyn Token<Self>>> {
        Some(token)
    }

    /// A turn that no prompt asked for.
    fn start_work(_end: &mut Connection<Self>, _session: &str) -> Option<Box<dyn Token<Self>>> {
        None
    }
}

/// One role of one version, without its types.
pub(crate) trait AnyRole: Role<Config = Config> + Turns {
    const SIDE: Side;

    fn send<S: Sender>(sender: S, message: &Message) -> S::Output;
    fn open_request(request: Self::Request) -> (Message, Box<dyn Token<Self>>);
    fn open_notification(notification: Self::Notification) -> Message;
    fn open_response(response: Self::Response) -> Value;
    fn forget(end: &mut Connection<Self>, session: &str);
    fn adopt(end: &mut Connection<Self>, session: &str) -> acp_sansio::Result<()>;
    /// Sends the params of a `session/update` by an agent's own methods, which leave `_meta` out.
    fn update<T>(
        end: &mut Connection<Self>,
        after: Option<&Reply<T>>,
        params: &Value,
    ) -> acp_sansio::Result<()>;
}

/// Expands a method table into `methods()` and the [`AnyRole`] of both roles. The version's roles,
/// event enums and schema must be in scope.
macro_rules! methods {
    (
        client_requests { $($client_requests:tt)* }
        client_notifications { $($client_notifications:tt)* }
        agent_requests { $($agent_requests:tt)* }
        agent_notifications { $($agent_notifications:tt)* }
    ) => {
        use acp_sansio::Side;
        use acp_sansio::rpc::Connection;
        use serde::Deserialize;
        use serde_json::Value;

        use super::protocol::{Message, Method, AnyRole, Sender, Token, Turns, Type, Ways, json as to_json};

        methods! { @table
            Client { $($client_requests)* } { $($client_notifications)* }
            Agent { $($agent_requests)* } { $($agent_notifications)* }
        }
        methods! { @end ClientRole Client AgentRequest AgentNotification AgentResponse
            { $($agent_requests)* } { $($agent_notifications)* }
            { $($client_requests)* } { $($client_notifications)* }
            |_, _, _| unreachable!("a client sends no updates")
        }
        methods! { @end AgentRole Agent ClientRequest ClientNotification ClientResponse
            { $($client_requests)* } { $($client_notifications)* }
            { $($agent_requests)* } { $($agent_notifications)* }
            |end, after, params| {
                let session = SessionId::deserialize(&params["sessionId"]).unwrap();
                let update = SessionUpdate::deserialize(&params["update"]).unwrap();
                match after {
                    Some(reply) => end.update_after(reply, &session, update),
                    None => end.update(&session, &update),
                }
            }
        }
    };

    (@unstable) => { false };
    (@unstable $cfg:meta) => { true };

    (@table $($side:ident
        { $($(#[$q_cfg:meta])? $q:ident $q_name:literal $q_ty:ident -> $result:ident;)* }
        { $($(#[$n_cfg:meta])? $n:ident $n_name:literal $n_ty:ident;)* }
    )*) => {
        fn methods() -> Vec<Method> {
            vec![$(
                $($(#[$q_cfg])? Method {
                    name: $q_name,
                    sender: Side::$side,
                    unstable: methods!(@unstable $($q_cfg)?),
                    params: Type::of::<$q_ty>(stringify!($q_ty)),
                    result: Some(Type::of::<$result>(stringify!($result))),
                },)*
                $($(#[$n_cfg])? Method {
                    name: $n_name,
                    sender: Side::$side,
                    unstable: methods!(@unstable $($n_cfg)?),
                    params: Type::of::<$n_ty>(stringify!($n_ty)),
                    result: None,
                },)*
            )*]
        }
    };

    (@end $role:ident $side:ident $requests:ident $notifications:ident $responses:ident
        { $($(#[$q_cfg:meta])? $q:ident $q_name:literal $q_ty:ident -> $q_result:ident;)* }
        { $($(#[$n_cfg:meta])? $n:ident $n_name:literal $n_ty:ident;)* }
        { $($(#[$c_cfg:meta])? $c:ident $c_name:literal $c_ty:ident -> $c_result:ident;)* }
        { $($(#[$o_cfg:meta])? $o:ident $o_name:literal $o_ty:ident;)* }
        |$end:pat_param, $after:pat_param, $params:pat_param| $update:expr
    ) => {
        impl AnyRole for $role {
            const SIDE: Side = Side::$side;

            fn send<S: Sender>(sender: S, message: &Message) -> S::Output {
                let params = &message.params;
                match (message.is_request, &*message.method) {
                    $($(#[$c_cfg])? (true, $c_name) => sender.request($c_ty::deserialize(params).unwrap()),)*
                    $($(#[$o_cfg])? (false, $o_name) => sender.notify($o_ty::deserialize(params).unwrap()),)*
                    _ => sender.raw(message),
                }
            }

            fn open_request(request: $requests) -> (Message, Box<dyn Token<Self>>) {
                match request {
                    $($(#[$q_cfg])? $requests::$q(params, reply) => {
                        (Message::new($q_name, true, to_json(&params)), Box::new(reply))
                    })*
                    $requests::Raw(raw, reply) => (Message::new(&raw.method, true, raw.params), Box::new(reply)),
                    other => unreachable!("{other:?} is not in the table"),
                }
            }

            fn open_notification(notification: $notifications) -> Message {
                match notification {
                    $($(#[$n_cfg])? $notifications::$n(params) => Message::new($n_name, false, to_json(&params)),)*
                    $notifications::Raw(raw) => Message::new(&raw.method, false, raw.params),
                    other => unreachable!("{other:?} is not in the table"),
                }
            }

            fn open_response(response: $responses) -> Value {
                match response {
                    $($(#[$c_cfg])? $responses::$c(result) => to_json(&result),)*
                    $responses::Raw(result) => result,
                    other => unreachable!("{other:?} is not in the table"),
                }
            }

            fn forget(end: &mut Connection<Self>, session: &str) {
                end.forget(&session.into());
            }

            fn adopt(end: &mut Connection<Self>, session: &str) -> acp_sansio::Result<()> {
                end.adopt(&session.into())
            }

            fn update<T>(
                $end: &mut Connection<Self>,
                $after: Option<&acp_sansio::Reply<T>>,
                $params: &Value,
            ) -> acp_sansio::Result<()> {
                $update
            }
        }
    };
}

pub(crate) use methods;
