//! Sizes and colours, for the light theme and the dark.

use acp_sansio::conversation::Status;
use egui::{Color32, Context, FontId, Frame, Margin, RichText, TextStyle, Ui, vec2};

pub(crate) const BLUE: Color32 = Color32::from_rgb(70, 130, 230);
pub(crate) const GREEN: Color32 = Color32::from_rgb(60, 165, 95);
pub(crate) const RED: Color32 = Color32::from_rgb(225, 85, 80);
pub(crate) const AMBER: Color32 = Color32::from_rgb(210, 145, 40);
pub(crate) const GREY: Color32 = Color32::from_gray(135);

pub(crate) fn install(ctx: &Context) {
    ctx.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        let text = Color32::from_gray(if style.visuals.dark_mode { 205 } else { 45 });
        style.visuals.widgets.noninteractive.fg_stroke.color = text;
        // A blinking cursor would redraw an idle window twice a second.
        style.visuals.text_cursor.blink = false;
    });
}

pub(crate) fn panel(ui: &Ui) -> Frame {
    page(ui).inner_margin(Margin::symmetric(14, 10))
}

pub(crate) fn page(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 0))
}

/// A background that hints at `color`.
pub(crate) fn tint(color: Color32) -> Color32 {
    color.gamma_multiply(0.16)
}

/// A box that asks for attention.
pub(crate) fn callout<T>(ui: &mut Ui, color: Color32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(color.gamma_multiply(0.07)).stroke((1.0, color));
    let wide = |ui: &mut Ui| {
        ui.take_available_width();
        add(ui)
    };
    frame.corner_radius(6).inner_margin(10).show(ui, wide).inner
}

pub(crate) fn badge(status: Status) -> RichText {
    let (word, color) = match status {
        Status::Completed => ("done", GREEN),
        Status::Failed => ("failed", RED),
        Status::Cancelled => ("cancelled", GREY),
        Status::Pending => ("pending", GREY),
        Status::Paused => ("paused", AMBER),
        _ => ("running", BLUE),
    };
    RichText::new(word).small().color(color)
}
