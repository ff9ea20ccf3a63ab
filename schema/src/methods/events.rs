//! The enums in which each side gets requests, notifications and results.

use super::{Catalog, Method, Side, cfg};
use crate::choices;
use crate::emit::doc_comment;

pub(super) fn enums(catalog: &Catalog<'_>) -> String {
    let of_side =
        |side| requests(catalog, side) + &notifications(catalog, side) + &responses(catalog, side);
    of_side(Side::Client) + &of_side(Side::Agent)
}

/// How an event holds a value of the method's.
fn held(method: &Method, ty: &str) -> String {
    if choices::is_boxed_in_events(&method.variant) { format!("Box<{ty}>") } else { ty.into() }
}

/// One line for each method, at this depth.
fn each<'a>(methods: &[&'a Method], depth: usize, line: impl Fn(&'a Method) -> String) -> String {
    let indent = "    ".repeat(depth);
    methods.iter().map(|it| format!("{}{indent}{},\n", cfg(it.unstable, depth), line(it))).collect()
}

/// One documented variant for each method.
fn variants(
    methods: &[&Method],
    doc: impl Fn(&Method) -> String,
    fields: impl Fn(&Method) -> String,
) -> String {
    let variant = |it: &&Method| {
        format!(
            "{}{}    {}({}),\n",
            doc_comment(1, &doc(it)),
            cfg(it.unstable, 1),
            it.variant,
            fields(it)
        )
    };
    methods.iter().map(variant).collect()
}

fn requests(catalog: &Catalog<'_>, sender: Side) -> String {
    let (methods, peer): (Vec<_>, _) = (catalog.sent_by(sender, true).collect(), sender.name());
    let variants = variants(
        &methods,
        |it| format!("`{}`. {}", it.name, catalog.docs.of(&it.params)),
        |it| {
            format!("{}, Reply<{}>", held(it, &it.params), it.result.as_deref().unwrap_or_default())
        },
    );
    let decode = each(&methods, 3, |Method { variant, .. }| {
        format!(
            "Some(Method::{variant}) => Self::{variant}(Decode::decode(message.params)?, Reply::standard(reply))"
        )
    });
    let standard =
        each(&methods, 3, |it| format!("Self::{}(params, _) => params.standard()", it.variant));
    let names = each(&methods, 3, |it| format!("Self::{}(..) => {:?}.into()", it.variant, it.name));
    let [replies, mutable_replies] = ["untyped", "untyped_mut"].map(|get| {
        each(&methods, 3, |it| format!("Self::{}(_, reply) => reply.{get}()", it.variant))
    });
    format!(
        "/// A request from the {peer}, with the token that answers it.
#[derive(Debug)]
#[non_exhaustive]
pub enum {sender:?}Request {{
{variants}    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage, Reply<Value>),
}}

impl Requests for {sender:?}Request {{
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid> {{
        Ok(match message.method {{
{decode}            _ => Self::Raw(RawMessage::new(message), Reply::raw(reply)),
        }})
    }}

    fn standard(&self) -> Option<Standard<'_>> {{
        match self {{
{standard}            Self::Raw(..) => None,
        }}
    }}

    fn method(&self) -> Cow<'static, str> {{
        match self {{
{names}            Self::Raw(message, _) => message.method.clone().into(),
        }}
    }}

    fn reply(&self) -> &UntypedReply {{
        match self {{
{replies}            Self::Raw(_, reply) => reply.untyped(),
        }}
    }}

    fn reply_mut(&mut self) -> &mut UntypedReply {{
        match self {{
{mutable_replies}            Self::Raw(_, reply) => reply.untyped_mut(),
        }}
    }}

    fn as_raw(&self) -> Option<&RawMessage> {{
        if let Self::Raw(message, _) = self {{ Some(message) }} else {{ None }}
    }}

    fn into_raw(self) -> Option<(RawMessage, Reply<Value>)> {{
        if let Self::Raw(message, reply) = self {{ Some((message, reply)) }} else {{ None }}
    }}
}}

"
    )
}

fn notifications(catalog: &Catalog<'_>, sender: Side) -> String {
    let (methods, peer): (Vec<_>, _) = (catalog.sent_by(sender, false).collect(), sender.name());
    let variants = variants(
        &methods,
        |it| format!("`{}`. {}", it.name, catalog.docs.of(&it.params)),
        |it| it.params.clone(),
    );
    let decode = each(&methods, 3, |Method { variant, .. }| {
        format!("Some(Method::{variant}) => Decode::decode(message.params).map(Self::{variant})")
    });
    let standard =
        each(&methods, 3, |it| format!("Self::{}(params) => params.standard()", it.variant));
    let names = each(&methods, 3, |it| format!("Self::{}(_) => {:?}.into()", it.variant, it.name));
    format!(
        r#"/// A notification from the {peer}.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the largest is by far the most common")]
pub enum {sender:?}Notification {{
{variants}    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage),
}}

impl Notifications for {sender:?}Notification {{
    #[inline]
    fn decode(message: Received<'_>) -> Result<Self, Invalid> {{
        match message.method {{
{decode}            _ => Ok(Self::Raw(RawMessage::new(message))),
        }}
    }}

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {{
        match self {{
{standard}            Self::Raw(_) => None,
        }}
    }}

    #[inline]
    fn method(&self) -> Cow<'static, str> {{
        match self {{
{names}            Self::Raw(message) => message.method.clone().into(),
        }}
    }}

    #[inline]
    fn as_raw(&self) -> Option<&RawMessage> {{
        if let Self::Raw(message) = self {{ Some(message) }} else {{ None }}
    }}

    fn into_raw(self) -> Option<RawMessage> {{
        if let Self::Raw(message) = self {{ Some(message) }} else {{ None }}
    }}
}}

"#
    )
}

/// The results with which `sender` answers.
fn responses(catalog: &Catalog<'_>, sender: Side) -> String {
    let (methods, peer): (Vec<_>, _) =
        (catalog.sent_by(sender.peer(), true).collect(), sender.name());
    let mut variants = variants(
        &methods,
        |it| format!("The result of `{}`.", it.name),
        |it| held(it, it.result.as_deref().unwrap_or_default()),
    );
    let unbox =
        |method: &Method| if choices::is_boxed_in_events(&method.variant) { "*" } else { "" };
    let decode = each(&methods, 3, |Method { variant, .. }| {
        format!("Some(Method::{variant}) => Decode::decode(result).map(Self::{variant})")
    });
    let mut standard = each(&methods, 3, |it| {
        format!("Self::{}(result) => Some({}result)", it.variant, unbox(it).replace('*', "&**"))
    });
    let mut put = each(&methods, 3, |it| {
        format!("Self::{}(result) => slot.fill({}result).and(None)", it.variant, unbox(it))
    });
    if let Some((name, doc)) =
        choices::own_result(catalog.version).filter(|_| sender == Side::Agent)
    {
        variants += &format!("{}    {name}({name}),\n", doc_comment(1, doc));
        standard += &format!("            Self::{name}(_) => None,\n");
        put += &format!("            Self::{name}(result) => slot.fill(result).and(None),\n");
    }
    format!(
        "/// The result with which the {peer} answered a call.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum {sender:?}Response {{
{variants}    /// The result of an extension, or of any other method that is not a standard one.
    Raw(Value),
}}

impl Results for {sender:?}Response {{
    fn decode(method: Option<Method>, result: Node<'_>) -> Result<Self, Invalid> {{
        match method {{
{decode}            _ => Ok(Self::Raw(result.to_value())),
        }}
    }}

    fn standard(&self) -> Option<&dyn CheckResult> {{
        match self {{
{standard}            Self::Raw(_) => None,
        }}
    }}
}}

impl Sealed for {sender:?}Response {{}}

impl Response for {sender:?}Response {{
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {{
        match self {{
{put}            Self::Raw(result) => slot.fill(result),
        }}
    }}
}}

"
    )
}
