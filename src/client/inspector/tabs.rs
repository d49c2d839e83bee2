//! The lower half of the inspector: the timeline, memory, the log, staging and layers.

use bevy_egui::egui::{self, RichText};

use super::state::{Inspector, Tab};
use crate::bots::{EntryKind, Insight, Journal};
use crate::client::Game;
use crate::client::players::PlayerView;
use crate::client::ui::theme::{ACCENT, BAD, DIM, TEXT, bold};
use crate::files::text::printable;
use crate::sim::{Input, Tick};

pub fn show(ui: &mut egui::Ui, inspector: &mut Inspector, game: &mut Game, view: PlayerView) {
    let tank = view.focused();
    ui.horizontal(|ui| {
        for tab in [Tab::Timeline, Tab::Memory, Tab::Log, Tab::Tank, Tab::Layers] {
            let faulty = tab == Tab::Log && !inspector.insight.faults.is_empty();
            if tab == Tab::Tank && !game.feed.is_live() {
                continue;
            }
            ui.selectable_value(
                &mut inspector.tab,
                tab,
                RichText::new(format!("{tab:?}")).color(if faulty { BAD } else { TEXT }),
            );
        }
        let ammo: Vec<String> = tank.ammo.iter().map(u16::to_string).collect();
        let state = if tank.alive() {
            format!("life {:.0}   armour {:.0}   ammo {}", tank.life.ceil(), tank.armour.ceil(), ammo.join(" / "))
        } else {
            "destroyed".to_owned()
        };
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label(RichText::new(state).size(11.5).color(DIM))
        });
    });
    egui::ScrollArea::vertical().id_salt(inspector.tab).auto_shrink(false).show(ui, |ui| match inspector.tab {
        Tab::Timeline => timeline(ui, &inspector.journal, game),
        Tab::Memory => memory(ui, &inspector.insight),
        Tab::Log => log(ui, &inspector.insight, &inspector.journal),
        Tab::Tank if !game.feed.is_live() => nothing(ui, "A replay cannot be changed."),
        Tab::Tank => stage(ui, game, view),
        Tab::Layers => inspector.layers.choose(ui),
    });
}

fn nothing(ui: &mut egui::Ui, why: &str) {
    ui.label(RichText::new(why).color(DIM));
}

/// A line that starts with its time.
fn stamped(ui: &mut egui::Ui, tick: Tick, rest: impl FnOnce(&mut egui::Ui)) {
    ui.horizontal_top(|ui| {
        ui.add_sized(
            [42.0, 15.0],
            egui::Label::new(RichText::new(format!("{:.1}", tick.seconds())).size(12.0).color(DIM)),
        );
        ui.horizontal_wrapped(rest);
    });
}

/// Newest first. In a replay, a click on one goes to the think that made it.
fn timeline(ui: &mut egui::Ui, journal: &Journal, game: &mut Game) {
    if journal.switches.is_empty() {
        nothing(ui, "Each switch of a state, rule or branch appears here, with its reason.");
    }
    // A branch that was merely left is explained by the switch above it.
    for switch in journal.switches.iter().rev().filter(|switch| switch.to.is_some() || switch.reason != "stopped") {
        stamped(ui, switch.tick, |ui| {
            let from = switch.from.as_ref().map_or(String::new(), |from| format!(" {from}"));
            ui.label(RichText::new(format!("{}:{from} →", switch.owner)).size(12.0).color(DIM));
            let to = RichText::new(switch.to.as_deref().unwrap_or("nothing")).font(bold(12.0)).color(ACCENT);
            if game.feed.is_live() {
                ui.label(to);
            } else if ui.link(to).on_hover_text("Go to this moment").clicked() {
                game.time.seek_to = Some(Tick(switch.tick.0.saturating_add(1)));
                game.time.frozen = true;
            }
            ui.label(RichText::new(&switch.reason).size(12.0));
        });
    }
}

fn memory(ui: &mut egui::Ui, insight: &Insight) {
    if insight.memory.is_empty() {
        nothing(ui, "Whatever the script keeps in tank.memory appears here.");
    }
    egui::Grid::new("memory").striped(true).show(ui, |ui| {
        for (path, value) in &insight.memory {
            ui.label(RichText::new(path).monospace().color(DIM));
            ui.label(RichText::new(value).monospace());
            ui.end_row();
        }
    });
}

/// Faults first, then what was printed, newest first.
fn log(ui: &mut egui::Ui, insight: &Insight, journal: &Journal) {
    if insight.faults.is_empty() && journal.prints.is_empty() {
        nothing(ui, "What the script prints appears here, with its warnings and errors.");
    }
    for entry in insight.faults.iter().chain(journal.prints.iter().rev()) {
        let (text, colour) = match &entry.kind {
            EntryKind::Print(text) => (text.clone(), TEXT),
            EntryKind::Warning(text) => (text.clone(), ACCENT),
            EntryKind::Error(fault) => (fault.summary(), BAD),
        };
        let repeats = if entry.count > 1 { format!("  ({} times)", entry.count) } else { String::new() };
        stamped(ui, entry.tick, |ui| drop(ui.label(RichText::new(text + &repeats).size(12.0).color(colour))));
    }
}

fn stage(ui: &mut egui::Ui, game: &mut Game, view: PlayerView) {
    let state = view.focused();
    let rules = &view.context.rules;
    let tank = state.id;
    let class = state.class(rules);
    ui.spacing_mut().slider_width = 300.0;
    let mut slider = |name: &str, mut value: f32, range: [f32; 2], input: &dyn Fn(f32) -> Input| {
        let slider = egui::Slider::new(&mut value, range[0]..=range[1])
            .clamping(egui::SliderClamping::Edits)
            .max_decimals(0)
            .text(printable(name));
        if ui.add_enabled(state.alive(), slider).changed() {
            game.change(input(value));
        }
    };
    slider("life", state.life, [1.0, class.life], &|life| Input::Life { tank, life });
    slider("armour", state.armour, [0.0, class.max_armour], &|armour| Input::Armour { tank, armour });
    for ((weapon, limits), &rounds) in (0..).zip(&rules.weapons).zip(&state.ammo) {
        slider(&limits.name, rounds.into(), [0.0, limits.max_ammo.into()], &|rounds| Input::Ammo {
            tank,
            weapon,
            rounds: rounds.round() as u16,
        });
    }
    nothing(ui, "Right-click on the ground to move the tank there.");
}
