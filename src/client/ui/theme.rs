//! Fonts and colours.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Color32, FontFamily, FontId};

use crate::client::players::{FirstPlayer, Pane};
use crate::client::settings::Settings;
use crate::client::state::Showing;
use crate::files::Origin;

pub const TEXT: Color32 = Color32::from_rgb(0xf6, 0xf8, 0xfc);
pub const DIM: Color32 = Color32::from_rgb(0xab, 0xb6, 0xcb);
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x33);
pub const GOOD: Color32 = Color32::from_rgb(0x5f, 0xdc, 0x82);
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x5a, 0x62);
pub const ARMOUR: Color32 = Color32::from_rgb(0x55, 0xb4, 0xff);
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(15, 20, 33, 232);
pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x1b, 0x2a);
/// For words on a bright colour in the HUD. A menu's lit row has `PANEL` for them, and is known by that.
pub const INK: Color32 = Color32::from_rgb(0x10, 0x15, 0x22);
pub const RAISED: Color32 = Color32::from_rgb(0x2a, 0x34, 0x4b);

const BOLD: &str = "Inter-Bold";

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Fonts take effect from the frame after they are set.
pub fn is_ready(mut frames: Local<u8>) -> bool {
    *frames = frames.saturating_add(1);
    *frames > 1
}

pub fn apply(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    pane: Single<&Pane, With<FirstPlayer>>,
    showing: Showing,
    mut styled: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // The usual height of the window in points, and the least width that what is shown can be laid out in.
    let (height, width) = match pane.is_split() && !showing.has_menu() {
        true => (1000.0, 1280.0),
        false if showing.has_tools() || showing.has_timeline() => (720.0, 1060.0),
        false => (720.0, 640.0),
    };
    let usual = (window.height() / height).min(window.width() / (height * 1.47));
    context.set_zoom_factor((usual * settings.ui_scale).min(window.width() / width).clamp(0.5, 8.0));
    if std::mem::replace(&mut *styled, true) {
        return Ok(());
    }
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family) in [("Inter-Medium", FontFamily::Proportional), (BOLD, FontFamily::Name(BOLD.into()))] {
        let file = Origin::shipped()
            .find(|(path, _)| path.file_stem() == Some(name.as_ref()))
            .ok_or("a font is not built in")?;
        fonts.font_data.insert(name.to_owned(), Arc::new(egui::FontData::from_static(file.1)));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.override_text_color = Some(TEXT);
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = Color32::from_rgb(0x0c, 0x10, 0x1a);
        visuals.widgets.inactive.weak_bg_fill = RAISED;
        visuals.widgets.inactive.bg_fill = RAISED;
        visuals.widgets.hovered.weak_bg_fill = Color32::from_rgb(0x3c, 0x4a, 0x6b);
        visuals.selection.bg_fill = Color32::from_rgb(0x2f, 0x6f, 0xd0);
        visuals.faint_bg_color = Color32::from_rgb(0x1c, 0x24, 0x37);
    });
    Ok(())
}

/// Seconds, as `m:ss`.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn age_in_words(seconds: u64) -> String {
    match seconds / 60 {
        0 => "Just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
