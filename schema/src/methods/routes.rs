//! From each message to its trait's method, and the builder steps that switch those routes on.

use anyhow::Result;

use super::capabilities::Place;
use super::table::Handle;
use super::traits::{self, Member, Trait};
use super::{Catalog, Row, Side, cfg};
use crate::choices;
use crate::emit::doc_comment;

pub(super) fn routes(catalog: &Catalog<'_>) -> String {
    traits::of(catalog).iter().map(route).collect()
}

/// The `Step` of a trait. That of `Agent` or `Client` takes whatever no other does.
fn route(item: &Trait<'_>) -> String {
    let Trait { name, side, .. } = item;
    let (cfg, is_required, peer) = (cfg(item.unstable, 0), item.step.is_none(), side.peer());
    let (requests, notifications): (Vec<_>, Vec<_>) =
        item.members.iter().partition(|it| it.method.result.is_some());
    let mut functions = Vec::new();
    if !is_required {
        functions.extend(takes(&requests, "request"));
        functions.extend(takes(&notifications, "notification"));
    }
    if !requests.is_empty() {
        let mut arms: String = requests.iter().map(|member| request_arm(name, member)).collect();
        if is_required {
            arms += &format!(
                "            {peer:?}Request::Raw(message, reply) => {{
                let responder = Responder::new(reply, peer);
                let peer = responder.peer();
                responder.finish({name}::raw_request(handler, message, peer).await);
            }}
"
            );
        }
        functions.push(format!(
            "    async fn request(&self, handler: &H, job: RequestJob<{side:?}Role>) {{
        let Some((request, peer)) = job.open() else {{ return }};
        match request {{
{arms}            other => peer.refuse_unrouted(&other),
        }}
    }}
"
        ));
    }
    if !notifications.is_empty() {
        let mut arms: String =
            notifications.iter().map(|member| notification_arm(name, member)).collect();
        if is_required {
            arms += &format!(
                "            Some(({peer:?}Notification::Raw(message), peer)) => {name}::raw_notification(handler, message, peer).await,\n"
            );
        }
        functions.push(format!(
            "    async fn notification(&self, handler: &H, job: NotificationJob<{side:?}Role>) -> Result<(), RpcError> {{
        match job.open() {{
{arms}            _ => Ok(()),
        }}
    }}
"
        ));
    }
    let (declaration, step) = if is_required {
        let diagnostic = format!("        {name}::diagnostic(handler, diagnostic);");
        functions.push(format!("    fn diagnostic(&self, handler: &H, diagnostic: Diagnostic) {{\n{diagnostic}\n    }}\n"));
        (String::new(), "Required".into())
    } else {
        (
            format!(
                "/// The routes of [`{name}`].\n{cfg}#[derive(Debug)]\npub struct {name}Step;\n\n"
            ),
            format!("{name}Step"),
        )
    };
    format!(
        "{declaration}{cfg}impl<H: {name}> Step<{side:?}Role, H> for {step} {{\n{}}}\n\n",
        functions.join("\n")
    )
}

/// The function that tells whether a step takes a message of this `kind`.
fn takes(members: &[&Member<'_>], kind: &str) -> Option<String> {
    let event = members.first()?.method.event();
    let pattern = |member: &&Member<'_>| match elicitation_mode(member) {
        Some(mode) => format!(
            "{event}::CreateElicitation(CreateElicitationRequest {{ mode: ElicitationMode::{mode}(_), .. }}, _)"
        ),
        None => format!("{event}::{}(..)", member.method.variant),
    };
    let patterns = members.iter().map(pattern).collect::<Vec<_>>().join("\n            | ");
    Some(format!(
        "    fn takes_{kind}(&self, {kind}: &{event}) -> bool {{\n        matches!({kind}, {patterns})\n    }}\n"
    ))
}

fn elicitation_mode(member: &Member<'_>) -> Option<String> {
    matches!(member.handle, Handle::Form | Handle::Url).then(|| format!("{:?}", member.handle))
}

fn request_arm(name: &str, member: &Member<'_>) -> String {
    let (event, variant, function) =
        (member.method.event(), &member.method.variant, member.function());
    if member.handle == Handle::Own {
        let serve = format!("serve_{function}(handler, params, Responder::new(reply, peer)).await");
        return format!("            {event}::{variant}(params, reply) => {serve},\n");
    }
    let (pattern, params) = match elicitation_mode(member) {
        Some(mode) => (
            format!(
                "CreateElicitationRequest {{ message, mode: ElicitationMode::{mode}(mode), meta, unknown }}"
            ),
            "Elicitation { message, mode, meta, unknown }",
        ),
        None => ("params".into(), "params"),
    };
    let handle = member.handle_name();
    let made =
        if member.handle == Handle::Session { "session(&params.session_id)" } else { "peer()" };
    format!(
        "            {event}::{variant}({pattern}, reply) => {{
                let responder = Responder::new(reply, peer);
                let {handle} = responder.{made};
                responder.finish({name}::{function}(handler, {params}, {handle}).await);
            }}
"
    )
}

fn notification_arm(name: &str, member: &Member<'_>) -> String {
    let (event, variant, function) =
        (member.method.event(), &member.method.variant, member.function());
    let start = format!("            Some(({event}::{variant}(params), peer)) =>");
    if member.handle != Handle::Session {
        return format!("{start} {name}::{function}(handler, params, peer).await,\n");
    }
    format!(
        "{start} {{
                let session = peer.into_session(&params.session_id);
                {name}::{function}(handler, params, session).await
            }}
"
    )
}

pub(super) fn builder_steps(catalog: &Catalog<'_>) -> Result<String> {
    let (traits, mut out) = (traits::of(catalog), String::new());
    for side in [Side::Agent, Side::Client] {
        let (mut routed, mut flags) = (Vec::new(), Vec::new());
        for item in traits.iter().filter(|it| it.side == side) {
            let (Trait { name, .. }, Some(step)) = (item, item.step) else { continue };
            let (head, body) = step_parts(catalog, side, step, &item.rows, item.unstable)?;
            let doc = format!(
                "Advertises the capability of [`{name}`], and routes its methods to the handler."
            );
            // With `L::With<..>` as the result, a handler that lacks the trait would be told only
            // that the method's bounds are not met.
            let head = head.replace("(self", "<M>(self");
            routed.push(format!(
                "{}{head} -> Builder<{side:?}Role, H, M>
    where
        H: {name},
        L: Routes<{side:?}Role, H, With<routes::{name}Step> = M>,
    {{
{body}.step(routes::{name}Step)
    }}
",
                doc_comment(1, &doc)
            ));
        }
        let is_flag = |row: &&&Row| {
            row.served_by.is_none() && row.capability.as_ref().is_some_and(|it| it.0 == side)
        };
        for row in catalog.rows.iter().filter(is_flag) {
            let (Some(step), Some(_)) = (&row.step, row.path(catalog.version)) else { continue };
            let (head, body) = step_parts(catalog, side, step, &[row], false)?;
            let doc =
                doc_comment(1, catalog.docs.first(&[&format!("{} steps.{step}", side.name())]));
            flags.push(format!("{doc}{head} -> Self {{\n{body}\n    }}\n"));
        }
        let builder = format!("Builder<{side:?}Role, H, L>");
        out += &format!(
            "impl<H, L: Routes<{side:?}Role, H>> {builder} {{\n{}}}\n\n",
            routed.join("\n")
        );
        out += &format!("impl<H, L> {builder} {{\n{}}}\n\n", flags.join("\n"));
    }
    Ok(out)
}

/// The start of a step's signature, and the expression that advertises what its rows name.
fn step_parts<'a>(
    catalog: &Catalog<'a>,
    side: Side,
    step: &str,
    rows: &[&'a Row],
    mut unstable: bool,
) -> Result<(String, String)> {
    let (argument, mut statements) = (choices::step_argument(step), Vec::new());
    for row in rows.iter().filter(|row| row.capability.as_ref().is_some_and(|it| it.0 == side)) {
        let Some(place) = Place::of(catalog, row)? else { continue };
        unstable |= place.is_unstable();
        let statement =
            argument.map_or(place.advertise(), |(_, store)| format!("{}{store};", place.target()));
        if !statements.contains(&statement) {
            statements.push(statement);
        }
    }
    let mut body = String::from("        self");
    if unstable {
        body += ".unstable()";
    }
    if !statements.is_empty() {
        let statements: String =
            statements.iter().map(|it| format!("            {it}\n")).collect();
        body += &format!(".advertise(|hello| {{\n{statements}        }})");
    }
    body += choices::step_extra(step).unwrap_or_default();
    let argument = argument.map(|(declared, _)| format!(", {declared}")).unwrap_or_default();
    Ok((format!("{}    pub fn {step}(self{argument})", cfg(unstable, 1)), body))
}
