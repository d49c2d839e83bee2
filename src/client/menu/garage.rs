//! Choosing a class and a paint, with the tank on show beside the menu.

use bevy_egui::egui::{self, Rect, RichText, vec2};

use super::draft::class_named;
use super::form::Form;
use super::stack::Menu;
use crate::client::playback::names::titled;
use crate::client::playback::palette::PAINTS;
use crate::client::settings::Settings;
use crate::client::ui::theme::{ACCENT, DIM, RAISED, bold};
use crate::content::{Class, Colour};
use crate::files::text::printable;

pub fn page(form: &mut Form, menu: &mut Menu, settings: &mut Settings) {
    let Some(rules) = menu.rules.clone() else { return menu.back() };
    form.row_height = 36.0;
    let mut name = class_named(&rules, settings.class.as_deref()).name.clone();
    if form.choice("Class", &mut name, &rules.class_names().map(str::to_owned).collect::<Vec<_>>(), |name| titled(name))
    {
        if let Some(draft) = &mut menu.draft {
            draft.choose_class(&name);
        }
        settings.class = Some(name);
    }
    paint(form, settings);
    if form.button("Done") {
        menu.back();
    }
    let class = class_named(&rules, settings.class.as_deref());
    strengths(form.ui, class, &rules.classes);
    form.ui.add_space(8.0);
    form.note("No other tank gets your paint. On a team, you wear its colour.");
    menu.on_show = Some((class.clone(), settings.paint.0));
}

pub fn paint(form: &mut Form, settings: &mut Settings) {
    let name =
        |own: &Colour| PAINTS.iter().find(|(_, paint)| *paint == own.0).map_or("Your own", |(name, _)| name).to_owned();
    form.choice("Paint", &mut settings.paint, &PAINTS.map(|(_, paint)| Colour(paint)), name);
}

type Measure = fn(&Class) -> f32;

pub fn strengths(ui: &mut egui::Ui, class: &Class, all: &[Class]) {
    ui.add_space(14.0);
    ui.label(RichText::new(printable(&class.about)).size(14.5));
    ui.add_space(6.0);
    let measures: [(&str, Measure); 6] = [
        ("Speed", |class| class.speed),
        ("Toughness", |class| class.life + class.max_armour),
        ("Weight", |class| class.mass),
        ("Damage", |class| class.weapons[0].damage),
        ("Rate of fire", |class| 1.0 / class.weapons[0].reload),
        ("Shot speed", |class| class.weapons[0].speed),
    ];
    for (name, measure) in measures {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), egui::Sense::hover());
        let bar = row.with_min_x(row.left() + 100.0).shrink2(vec2(0.0, 5.0));
        let share = measure(class) / all.iter().map(measure).fold(f32::EPSILON, f32::max);
        ui.painter().text(row.left_center(), egui::Align2::LEFT_CENTER, name, bold(12.0), DIM);
        ui.painter().rect_filled(bar, 4.0, RAISED);
        ui.painter().rect_filled(Rect::from_min_size(bar.min, bar.size() * vec2(share, 1.0)), 4.0, ACCENT);
    }
}
