//! Colouring Lua.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, FontId, TextFormat};

use crate::files::lua_tokens::{Class, with_comments};

pub const FONT: FontId = FontId::monospace(12.0);

const PLAIN: Color32 = Color32::from_rgb(0xe4, 0xe9, 0xf4);
const COMMENT: Color32 = Color32::from_rgb(0x7f, 0x8d, 0xa8);
const KEYWORD: Color32 = Color32::from_rgb(0xd0, 0x9c, 0xff);
pub const CALLED: Color32 = Color32::from_rgb(0x7c, 0xc4, 0xff);
pub const TEXT: Color32 = Color32::from_rgb(0x9b, 0xe0, 0x8f);
pub const NUMBER: Color32 = Color32::from_rgb(0xff, 0xb8, 0x6b);

pub fn coloured(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |run: &str, colour| job.append(run, 0.0, TextFormat::simple(FONT, colour));
    let mut done = 0;
    for token in with_comments(text) {
        let Some(word) = text.get(token.span.clone()).filter(|_| token.span.start >= done) else { continue };
        let is_a_name = word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
        let colour = match token.class {
            Class::Comment => COMMENT,
            Class::Text => TEXT,
            Class::Number => NUMBER,
            Class::Keyword => KEYWORD,
            Class::Other
                if is_a_name && text[token.span.end..].trim_start_matches(' ').starts_with(['(', '"', '{']) =>
            {
                CALLED
            }
            Class::Other => continue,
        };
        add(&text[done..token.span.start], PLAIN);
        add(word, colour);
        done = token.span.end;
    }
    add(&text[done..], PLAIN);
    job
}
