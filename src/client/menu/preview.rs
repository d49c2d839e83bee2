//! The card beside the set-up: the map from above, or a class's strengths.

use bevy_egui::egui::{self, Rect, RichText, TextureHandle, vec2};

use super::Page;
use super::draft::Draft;
use super::form::titled;
use crate::chart::Chart;
use crate::client::errand::Errand;
use crate::client::hud::theme::{ACCENT, BAD, DIM, RAISED, bold};
use crate::content::text::printable;
use crate::content::{Class, Diagnostic, Kind, MapFile};
use crate::sim::Arena;

/// In points, and in pixels.
const WIDTH: f32 = 400.0;
const PIXELS: u32 = 440;

pub struct Preview {
    map: String,
    painting: Errand<Made<egui::ColorImage>>,
    made: Option<Made<TextureHandle>>,
}

/// The picture, and what the map says of itself.
type Made<Picture> = Result<(Picture, String), Diagnostic>;

fn begin(draft: &Draft) -> Preview {
    let (found, rules, tanks) =
        (draft.library.find(Kind::Map, &draft.file.map), draft.rules.clone(), draft.file.tank_count());
    let painting = Errand::begin(move || {
        let source = found?.read()?;
        let map = MapFile::parse(&source, &rules, tanks)?;
        let arena = Arena::build(&map, &source, &rules)?;
        let mut chart = Chart::new(&arena, &rules, &map, PIXELS);
        chart.mark_bonuses(&arena, &rules);
        Ok((egui::ColorImage::from_rgb(chart.size.as_usizevec2().to_array(), &chart.rgb()), map.about))
    });
    // The last picture stays until this one is ready.
    Preview { map: draft.file.map.clone(), painting, made: draft.preview.as_ref().and_then(|last| last.made.clone()) }
}

pub fn show(ui: &mut egui::Ui, draft: &mut Draft, page: Page) {
    ui.set_width(WIDTH);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    if let Page::Tanks(index) = page {
        let class = draft.file.tanks.get(index).map(|entry| draft.class_of(entry));
        return class.into_iter().for_each(|class| strengths(ui, class, &draft.rules.classes));
    }
    // One at a time, however fast the player goes through the maps.
    if draft.preview.as_ref().is_none_or(|preview| preview.map != draft.file.map && preview.painting.is_taken()) {
        draft.preview = Some(begin(draft));
    }
    let Some(preview) = &mut draft.preview else { return };
    if let Some(made) = preview.painting.take(false) {
        preview.made =
            Some(made.map(|(picture, about)| {
                (ui.ctx().load_texture("preview", picture, egui::TextureOptions::LINEAR), about)
            }));
    }
    ui.label(RichText::new(printable(&titled(&draft.file.map))).font(bold(22.0)));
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

type Measure = fn(&Class) -> f32;

fn strengths(ui: &mut egui::Ui, class: &Class, all: &[Class]) {
    ui.label(RichText::new(printable(&titled(&class.name))).font(bold(22.0)));
    ui.label(RichText::new(printable(&class.about)).size(13.5));
    ui.add_space(6.0);
    let measures: [(&str, Measure); 6] = [
        ("Speed", |class| class.speed),
        ("Toughness", |class| class.life + class.armour),
        ("Weight", |class| class.mass),
        ("Damage", |class| class.weapons[0].damage),
        ("Rate of fire", |class| 1.0 / class.weapons[0].reload),
        ("Shot speed", |class| class.weapons[0].speed),
    ];
    for (name, measure) in measures {
        let (row, _) = ui.allocate_exact_size(vec2(WIDTH, 18.0), egui::Sense::hover());
        let (bar, best) = (
            row.with_min_x(row.left() + 100.0).shrink2(vec2(0.0, 4.0)),
            all.iter().map(measure).fold(f32::EPSILON, f32::max),
        );
        ui.painter().text(row.left_center(), egui::Align2::LEFT_CENTER, name, bold(12.0), DIM);
        ui.painter().rect_filled(bar, 4.0, RAISED);
        ui.painter().rect_filled(
            Rect::from_min_size(bar.min, bar.size() * vec2(measure(class) / best, 1.0)),
            4.0,
            ACCENT,
        );
    }
}
