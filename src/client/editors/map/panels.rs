//! The map editor's panels: what can be placed on the left, and the piece, the flaws and the versions on the right.

use bevy::prelude::{ButtonInput, KeyCode, Local, MessageWriter, Res, ResMut, Result, Vec3};
use bevy_egui::egui::{self, Align2, Key, RichText, Sense, vec2};

use super::marks::Marks;
use super::properties;
use super::work::{GRIDS, MapEditor, MapWork};
use crate::client::editors::saving;
use crate::client::editors::widgets::{coloured, finish_typing, note, panel, take_key, take_shortcut, version_title};
use crate::client::playback::View;
use crate::client::settings::{Action, KeyNames, Settings};
use crate::client::state::{Overlay, Request, Showing, UnsavedWork};
use crate::client::ui::Canvases;
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, TEXT, bold};
use crate::content::Rules;
use crate::files::text::{clipped, printable};
use crate::workshop::map::{Mirror, PieceId, shelves};

const SIDE: f32 = 216.0;
const BAR: f32 = 36.0;

const MOST_FLAWS: usize = 8;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn draw(
    view: Res<View>,
    showing: Showing,
    keys: Res<ButtonInput<KeyCode>>,
    (settings, names): (Res<Settings>, Res<KeyNames>),
    unsaved: Res<UnsavedWork>,
    mut editor: ResMut<MapEditor>,
    mut requests: MessageWriter<Request>,
    mut canvases: Canvases,
    mut was_in_a_field: Local<bool>,
) -> Result {
    let Some(work) = &mut editor.0 else { return Ok(()) };
    let canvas = canvases.window()?;
    let context = canvas.context();
    let key = names.first(settings.bindings.of(Action::Editor), false).unwrap_or_default();
    if showing.overlay() == Overlay::None {
        let hint = [(&*key, ACCENT), (" back to the editor", TEXT)];
        canvas.pill(canvas.area.center_top() + vec2(0.0, 76.0), Align2::CENTER_TOP, &hint, 13.0);
    }
    if showing.overlay() != Overlay::MapEditor {
        return Ok(());
    }
    let (arena, rules) = (&view.context.arena, &view.context.rules);
    let is_typing = *was_in_a_field || context.egui_wants_keyboard_input();
    let has_keys = unsaved.waiting.is_none() && !is_typing && !egui::Popup::is_any_open(context);
    if has_keys && take_key(context, Key::Escape) && work.held.take().is_none() && work.selected.take().is_none() {
        requests.write(Request::Title);
    }
    if has_keys {
        saving::undo_by_keys(context, &mut work.document);
        work.check();
        work.take_keys(context, push(&keys));
    }

    let below = canvas.area.with_min_y(BAR);
    let scene = below.shrink2(vec2(SIDE, 0.0));
    let mut saves = take_shortcut(context, Key::S);
    if saves || unsaved.waiting.is_some() || context.input(|input| input.key_pressed(Key::F2)) {
        finish_typing(context);
    }
    // It comes first, so that a number is taken up before the click that ends its typing selects another piece.
    panel(context, "piece", below.with_min_x(scene.right()), |ui| details(ui, work, rules));
    egui::Area::new("scene".into()).fixed_pos(scene.min).order(egui::Order::Background).constrain(false).show(
        context,
        |ui| {
            work.take_pointer(&ui.allocate_rect(scene, Sense::CLICK | Sense::DRAG), &canvas, arena);
        },
    );
    Marks { canvas: &canvas, arena, rules }.paint(work);
    canvas.wrapped_pill(
        scene.center_bottom() - vec2(0.0, 8.0),
        Align2::CENTER_BOTTOM,
        &hints(work, &format!(" nudge by {} m   ", work.grid)),
        11.5,
        scene.width() - 30.0,
    );

    panel(context, "map bar", canvas.area.with_max_y(BAR), |ui| {
        saves |= ui.horizontal(|ui| tool_bar(ui, work, &key, &mut requests)).inner;
    });
    panel(context, "stock", below.with_max_x(SIDE), |ui| stock(ui, work, rules));
    // Esc there gives up what was typed, and has taken the focus away by the time that it is read.
    *was_in_a_field = context.egui_wants_keyboard_input();

    work.check();
    if saves {
        work.last_result = Some(saving::save(&mut work.document));
        work.versions = None;
    }
    Ok(())
}

/// By where the keys are, as driving is.
fn push(keys: &ButtonInput<KeyCode>) -> Vec3 {
    if keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]) {
        return Vec3::ZERO;
    }
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    Vec3::new(
        axis(KeyCode::KeyD, KeyCode::KeyA),
        axis(KeyCode::KeyW, KeyCode::KeyS),
        axis(KeyCode::KeyE, KeyCode::KeyQ),
    )
}

fn hints<'a>(work: &MapWork, nudge: &'a str) -> Vec<(&'a str, egui::Color32)> {
    let pairs: &[(&str, &str)] = match (&work.held, work.selected) {
        (Some(_), _) => &[("Click", " places it   "), ("Right-click", " puts it down")],
        (None, Some(_)) => {
            &[("Drag", " it or a handle   "), ("Arrows", nudge), ("R", " turns   "), ("Delete", " removes")]
        }
        (None, None) => &[("Right-drag", " moves the view   "), ("Middle-drag", " turns it   "), ("Wheel", " zooms")],
    };
    pairs.iter().flat_map(|&(key, does)| [(key, ACCENT), (does, TEXT)]).collect()
}

/// Says whether Save was clicked.
fn tool_bar(ui: &mut egui::Ui, work: &mut MapWork, key: &str, requests: &mut MessageWriter<Request>) -> bool {
    let name = clipped(&printable(&work.document.path().file_name().unwrap_or_default().to_string_lossy()), 24);
    let is_unsaved = work.document.is_unsaved();
    ui.add_sized(
        [SIDE - 16.0, 20.0],
        egui::Label::new(RichText::new(if is_unsaved { name + " •" } else { name }).font(bold(14.0))),
    );
    let saves = saving::buttons(ui, &mut work.document, is_unsaved);
    ui.separator();
    ui.label(RichText::new("Snap").color(DIM));
    for grid in GRIDS {
        ui.selectable_value(
            &mut work.grid,
            grid,
            if grid == GRIDS[0] { "Off".to_owned() } else { format!("{grid} m") },
        );
    }
    ui.separator();
    ui.label(RichText::new("Mirror").color(DIM));
    egui::ComboBox::from_id_salt("mirror").width(120.0).selected_text(work.mirror.title()).show_ui(ui, |ui| {
        for mirror in Mirror::ALL {
            ui.selectable_value(&mut work.mirror, mirror, mirror.title());
        }
    });
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if ui.button("Leave").clicked() {
            requests.write(Request::Title);
        }
        let drive = ui.button(RichText::new(format!("Drive ({key})")).color(ACCENT));
        if drive.on_hover_text("The key drops you in where you point").clicked() {
            work.switch_driving();
        }
    });
    saves
}

fn heading(ui: &mut egui::Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).font(bold(11.0)).color(DIM));
}

fn stock(ui: &mut egui::Ui, work: &mut MapWork, rules: &Rules) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if ui
            .add_sized([ui.available_width(), 22.0], egui::Button::new("Select and move").selected(work.held.is_none()))
            .clicked()
        {
            work.held = None;
        }
        for (title, shelf) in shelves(rules, &work.surface) {
            heading(ui, title);
            if shelf.iter().any(|stock| stock.list == "surfaces") {
                properties::choose(ui, "surface", &mut work.surface, rules.surface_names());
            }
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for stock in shelf {
                    let is_held =
                        work.held.as_ref().is_some_and(|held| (held.list, &held.title) == (stock.list, &stock.title));
                    // A patch that is held follows the choice of surface.
                    if ui.add(egui::Button::new(printable(&stock.title)).selected(is_held)).clicked()
                        || (is_held && stock.list == "surfaces")
                    {
                        work.held = Some(stock);
                    }
                }
            });
        }
    });
}

fn details(ui: &mut egui::Ui, work: &mut MapWork, rules: &Rules) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        saving::questions(ui, &mut work.document);
        properties::show(ui, work, rules);
        saving::show_result(ui, &work.last_result);
        heading(ui, "Flaws");
        flaws(ui, work);

        heading(ui, "The whole map");
        ui.horizontal_wrapped(|ui| {
            for piece in work.plan.pieces.iter().filter(|piece| piece.middle().is_none() || piece.id.list == "outline")
            {
                ui.selectable_value(&mut work.selected, Some(piece.id), printable(&piece.title()));
            }
        });
        heading(ui, "Earlier versions");
        for (index, version) in work.versions.get_or_insert_with(|| work.document.versions()).iter().enumerate().rev() {
            if ui
                .small_button(version_title(index, version))
                .on_hover_text("Restore it. Undo takes that back.")
                .clicked()
            {
                work.document.edit(&version.text, None);
            }
        }
    });
}

fn flaws(ui: &mut egui::Ui, work: &mut MapWork) {
    if let Some(fault) = work.error.as_ref().or(work.unbuilt.as_ref()) {
        return coloured(ui, fault.summary(), BAD);
    }
    let Some(preview) = work.preview.as_ref().filter(|_| work.is_built()) else { return note(ui, "Building…") };
    for flaw in preview.flaws.iter().take(MOST_FLAWS) {
        let text = RichText::new(clipped(&printable(&flaw.cause), 120)).size(12.0).color(BAD);
        if ui.add(egui::Label::new(text).wrap().sense(Sense::CLICK)).on_hover_text("Select it").clicked() {
            work.selected = Some(PieceId { list: flaw.list, index: flaw.index });
            work.held = None;
        }
    }
    if !preview.cut_off.is_empty() {
        note(ui, "The widest tank cannot get to the purple ground.");
    } else if preview.flaws.is_empty() {
        coloured(ui, "None. Every place can be reached.", GOOD);
    }
}
