//! The scrolling transcript. Only the rows in view are laid out, and only changed cards rebuilt.

use std::collections::BTreeSet;

use acp_sansio::conversation::{Change, Changes, Conversation, Status};
use egui::collapsing_header::paint_default_icon;
use egui::{Label, Rangef, RichText, ScrollArea, Sense, Sides, Ui, UiBuilder, vec2};

use crate::card::Card;
use crate::row::Row;
use crate::style;

const GAP: f32 = 10.0;
const HEADING: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Transcript {
    slots: Vec<Slot>,
    stale: BTreeSet<usize>,
    jump_to_end: bool,
}

#[derive(Default)]
struct Slot {
    card: Card,
    /// The user's choice, if they made one.
    folded: Option<bool>,
    height: f32,
}

impl Transcript {
    pub(crate) fn note(&mut self, changes: Changes) {
        for change in changes {
            match change {
                Change::Added(entry) | Change::Appended { entry, .. } => {
                    _ = self.stale.insert(entry)
                }
                Change::Updated(entry) => {
                    self.stale.insert(entry);
                    if let Some(slot) = self.slots.get_mut(entry) {
                        slot.card = Card::default();
                    }
                }
                Change::Cleared => *self = Self::default(),
                _ => {}
            }
        }
    }

    /// Goes to the end, and stays there until the user scrolls away.
    pub(crate) fn follow(&mut self) {
        self.jump_to_end = true;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, conversation: &Conversation) {
        self.slots.resize_with(conversation.entries().len(), Slot::default);
        while let Some(entry) = self.stale.pop_first() {
            self.slots[entry].card.extend(&conversation.entries()[entry]);
            self.slots[entry].measure();
        }

        let mut area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        if std::mem::take(&mut self.jump_to_end) {
            let total = self.slots.iter().map(|slot| slot.height).sum::<f32>() + GAP;
            area = area.vertical_scroll_offset((total - ui.available_height()).max(0.0));
        }
        area.show(ui, |ui| {
            show_visible(ui, &mut self.slots, |slot| &mut slot.height, Slot::show);
            ui.add_space(GAP);
        });
    }
}

impl Slot {
    fn is_folded(&self) -> bool {
        self.folded.unwrap_or(self.card.starts_folded)
    }

    fn measure(&mut self) {
        let rows = if self.is_folded() { &[] } else { self.card.rows.as_slice() };
        let heading = if self.card.heading.is_some() { HEADING } else { 0.0 };
        self.height = GAP + heading + rows.iter().map(|row| row.height).sum::<f32>();
    }

    fn show(&mut self, ui: &mut Ui) {
        ui.add_space(GAP);
        let fold = Some(self.is_folded()).filter(|_| !self.card.rows.is_empty());
        if let Some((title, status)) = &self.card.heading
            && heading(ui, title, *status, fold)
        {
            self.folded = Some(!self.is_folded());
        }
        if !self.is_folded() {
            show_rows(ui, &mut self.card.rows);
        }
    }
}

/// Returns whether it was clicked.
fn heading(ui: &mut Ui, title: &str, status: Option<Status>, folded: Option<bool>) -> bool {
    let left = |ui: &mut Ui| {
        let (_, arrow) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::click());
        if let Some(folded) = folded {
            paint_default_icon(ui, if folded { 0.0 } else { 1.0 }, &arrow);
        }
        let text = RichText::new(title);
        let text = if status.is_some() { text } else { text.color(style::GREY) };
        let label = Label::new(text).selectable(false).truncate().sense(Sense::click());
        ui.add(label).clicked() || arrow.clicked()
    };
    let right = |ui: &mut Ui| {
        ui.add_space(8.0);
        status.map(|status| ui.label(style::badge(status)))
    };
    Sides::new().height(HEADING).shrink_left().show(ui, left, right).0
}

pub(crate) fn show_rows(ui: &mut Ui, rows: &mut [Row]) {
    show_visible(ui, rows, |row| &mut row.height, |row, ui| row.show(ui));
}

/// Draws the items in view and notes their heights. The others only take up their space.
fn show_visible<T>(
    ui: &mut Ui,
    items: &mut [T],
    height: impl Fn(&mut T) -> &mut f32,
    show: impl Fn(&mut T, &mut Ui),
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (view, mut top, mut skipped) = (ui.clip_rect().y_range(), ui.cursor().top(), 0.0);
    for (index, item) in items.iter_mut().enumerate() {
        let known = *height(item);
        if view.intersects(Rangef::new(top, top + known)) {
            ui.add_space(std::mem::take(&mut skipped));
            // An id that does not depend on what is in view keeps a selection through scrolling.
            let scope = UiBuilder::new().scope_id(ui.scope_id().with(index));
            *height(item) = ui.scope_builder(scope, |ui| show(item, ui)).response.rect.height();
            if (*height(item) - known).abs() > 0.5 {
                ui.ctx().request_repaint();
            }
        } else {
            skipped += known;
        }
        top += *height(item);
    }
    ui.add_space(skipped);
}
