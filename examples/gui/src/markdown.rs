//! One line of Markdown as styled text.

use egui::text::LayoutJob;
use egui::{Align, FontSelection, RichText, Style};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::style::BLUE;

pub(crate) fn line(source: &str, style: &Style) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add =
        |text: RichText| text.append_to(&mut job, style, FontSelection::Default, Align::Center);
    // Without the lines before it, the indent of a nested list would read as a code block.
    let text = source.trim_start();
    add(RichText::new(&source[..source.len() - text.len()]).monospace());

    let (mut heading, mut strong, mut italic, mut number, mut target) = (false, 0, 0, None, None);
    for event in Parser::new_ext(text, Options::ENABLE_TASKLISTS) {
        let mut text = match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                RichText::new(&*text)
            }
            Event::Code(text) => RichText::new(&*text).code(),
            Event::Rule => RichText::new("———").weak(),
            Event::TaskListMarker(done) => RichText::new(if done { "☑ " } else { "☐ " }),
            Event::Start(Tag::BlockQuote(_)) => RichText::new("|  ").weak(),
            Event::Start(Tag::Item) => {
                RichText::new(number.map_or("  •  ".into(), |number| format!("  {number}.  ")))
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                RichText::new(target.take().unwrap_or_default()).color(BLUE)
            }
            other => {
                match other {
                    Event::Start(Tag::Heading { .. }) => heading = true,
                    Event::Start(Tag::List(first)) => number = first,
                    Event::Start(Tag::Strong) => strong += 1,
                    Event::End(TagEnd::Strong) => strong -= 1,
                    Event::Start(Tag::Emphasis) => italic += 1,
                    Event::End(TagEnd::Emphasis) => italic -= 1,
                    Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                        target = Some(format!(" ({dest_url})"));
                    }
                    _ => {}
                }
                continue;
            }
        };
        if heading {
            text = text.heading();
        }
        if heading || strong > 0 {
            text = text.strong();
        }
        add(if italic > 0 { text.italics() } else { text });
    }
    // A link's definition renders as nothing, and here no other line can show it.
    if job.text.trim().is_empty() {
        RichText::new(text).append_to(&mut job, style, FontSelection::Default, Align::Center);
    }
    job
}
