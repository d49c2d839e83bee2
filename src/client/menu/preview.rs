//! The card beside the set-up: the map from above.

use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use bevy_egui::egui::{self, RichText, TextureHandle, vec2};

use super::draft::Draft;
use crate::chart::Chart;
use crate::client::playback::names;
use crate::client::ui::theme::{ACCENT, BAD, bold};
use crate::content::MapFile;
use crate::files::text::printable;
use crate::files::{Diagnostic, Kind};
use crate::sim::Arena;

/// In points, and in pixels.
pub const WIDTH: f32 = 400.0;
const PIXELS: u32 = 440;

pub struct Preview {
    map: String,
    painting: Option<Task<Made<egui::ColorImage>>>,
    made: Option<Made<TextureHandle>>,
}

/// The picture, and what the map says of itself.
type Made<Picture> = Result<(Picture, String), Diagnostic>;

fn begin(draft: &Draft, last: Option<Preview>) -> Preview {
    let found = draft.library.find(Kind::Map, &draft.file.map);
    let rules = draft.rules.clone();
    let tanks = draft.file.tank_count();
    let painting = AsyncComputeTaskPool::get().spawn(async move {
        let source = found?.read()?;
        let map = MapFile::parse(&source, &rules, tanks)?;
        let arena = Arena::build(&map, &source, &rules)?;
        let mut chart = Chart::new(&arena, &rules, &map, PIXELS);
        chart.mark_props(&arena);
        chart.mark_bonuses(&arena, &rules);
        Ok((egui::ColorImage::from_rgb(chart.size.as_usizevec2().to_array(), &chart.rgb()), map.about))
    });
    // The last picture stays until this one is ready.
    Preview { map: draft.file.map.clone(), painting: Some(painting), made: last.and_then(|last| last.made) }
}

pub fn show(ui: &mut egui::Ui, draft: &Draft, preview: &mut Option<Preview>) {
    ui.set_width(WIDTH);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);

    // One at a time, however fast the player goes through the maps.
    if preview.as_ref().is_none_or(|preview| preview.map != draft.file.map && preview.painting.is_none()) {
        *preview = Some(begin(draft, preview.take()));
    }
    let Some(preview) = preview else { return };
    if let Some(task) = preview.painting.take_if(|task| task.is_finished()) {
        preview.made =
            Some(block_on(task).map(|(picture, about)| {
                (ui.ctx().load_texture("preview", picture, egui::TextureOptions::LINEAR), about)
            }));
    }
    ui.label(RichText::new(names::of_file(&draft.file.map)).font(bold(22.0)));
    match &preview.made {
        None => ui.add_space(340.0),
        Some(Ok((picture, about))) => {
            let size = picture.size_vec2() * (vec2(WIDTH, 340.0) / picture.size_vec2()).min_elem();
            ui.vertical_centered(|ui| ui.add(egui::Image::new((picture.id(), size)).corner_radius(8)));
            ui.label(RichText::new(printable(about.trim())).size(13.5));
        }
        Some(Err(fault)) => drop(ui.label(RichText::new(fault.summary()).color(BAD))),
    }
    ui.label(RichText::new(draft.file.mode.traits().aim).size(13.5).color(ACCENT));
}
