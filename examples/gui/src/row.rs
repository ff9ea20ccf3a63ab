//! A row: one line of the transcript, short enough to lay out within a frame.

use acp_sansio::Printable;
use egui::{Color32, Frame, Label, Margin, RichText, Ui, WidgetText};

use crate::markdown;
use crate::style::{BLUE, GREEN, GREY, RED, tint};

/// A longer line becomes several rows.
const LONGEST: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    User,
    Prose,
    Thought,
    Code,
    Note,
    Added,
    Removed,
}

pub(crate) struct Row {
    pub kind: Kind,
    pub text: String,
    /// A guess, until the row has been on screen.
    pub height: f32,
}

impl Row {
    pub(crate) fn new(kind: Kind, text: &str) -> Self {
        let text = Printable(text.trim_end_matches(['\r', '\n'])).to_string();
        Self { kind, height: 19.0 * (1 + text.len() / 105) as f32, text }
    }

    pub(crate) fn show(&self, ui: &mut Ui) {
        let text = || RichText::new(&self.text);
        let (text, fill): (WidgetText, _) = match self.kind {
            Kind::Prose if self.text.is_empty() => return ui.add_space(8.0),
            Kind::Prose => (markdown::line(&self.text, ui.style()).into(), Color32::TRANSPARENT),
            Kind::User => (text().strong().into(), tint(BLUE)),
            Kind::Thought => (text().italics().color(GREY).into(), Color32::TRANSPARENT),
            Kind::Note => (text().small().color(GREY).into(), Color32::TRANSPARENT),
            Kind::Code => (text().monospace().into(), tint(GREY)),
            Kind::Added => (text().monospace().into(), tint(GREEN)),
            Kind::Removed => (text().monospace().into(), tint(RED)),
        };
        let margin = Margin::symmetric(8, if self.kind == Kind::User { 5 } else { 1 });
        Frame::new().fill(fill).inner_margin(margin).show(ui, |ui| {
            ui.take_available_width();
            ui.add(Label::new(text).wrap());
        });
    }
}

/// Cuts text into the pieces that become rows. All but the last stay the same as the text grows.
pub(crate) fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let head = &text[..text.floor_char_boundary(LONGEST)];
        let cut = head.find('\n').or_else(|| head.rfind(' ').filter(|_| head.len() < text.len()));
        let piece;
        (piece, text) = text.split_at(cut.map_or(head.len(), |cut| cut + 1));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

pub(crate) fn rows(kind: Kind, text: &str) -> impl Iterator<Item = Row> {
    pieces(text).map(move |piece| Row::new(kind, piece))
}
