//! The campaign's list of missions, and the briefing of one.

use bevy_egui::egui::{self, RichText, Sense, vec2};

use super::form::Form;
use super::page::Page;
use super::stack::{Menu, PageContext};
use crate::client::playback::names::capitalised;
use crate::client::playback::{Career, fresh_seed};
use crate::client::settings::Settings;
use crate::client::state::Request;
use crate::client::ui::Icon;
use crate::client::ui::theme::{ACCENT, BAD, DIM, RAISED, TEXT, clock};
use crate::content::{Difficulty, Overrides};
use crate::missions::Course;
use crate::sim::{Board, TICK_RATE};

pub fn list(form: &mut Form, menu: &mut Menu, context: &PageContext, settings: &mut Settings) {
    let missions = Course::Campaign.missions();
    let progress = &context.career.progress;
    let unlocked = progress.unlocked();
    form.open_on(unlocked.saturating_sub(1));
    let medals = |mission| progress.best(mission, settings.campaign_difficulty).map_or(0, |best| best.medals.len());
    let won: usize = missions.iter().map(medals).sum();
    let difficulty = capitalised(settings.campaign_difficulty.name());
    form.note(&format!("{won} of {} medals on {difficulty}", missions.len() * Board::MOST_MEDALS));
    tell_of_faults(form, context.career);
    form.ui.add_space(4.0);
    form.row_height = 29.0;
    for mission in missions {
        let label = format!("{}.  {}", mission.index + 1, mission.title());
        if mission.index >= unlocked {
            let why = if mission.index == unlocked { format!("Win mission {unlocked}") } else { String::new() };
            form.locked(&label, &why);
            continue;
        }
        let won = medals(mission).min(Board::MOST_MEDALS);
        // A win on an easier difficulty has no medal here.
        let tick = if won == 0 && progress.has_passed(mission) { "✓  " } else { "" };
        if form.link(&label, &format!("{tick}{}{}", "★".repeat(won), "☆".repeat(Board::MOST_MEDALS - won))) {
            menu.go(Page::Briefing(mission.index));
        }
    }
    form.ui.add_space(8.0);
    choose_difficulty(form, settings);
    if form.button("Back") {
        menu.back();
    }
}

pub fn tell_of_faults(form: &mut Form, career: &Career) {
    if let Some(fault) = career.faults.first() {
        form.ui.label(RichText::new(&fault.message).size(12.5).color(BAD)).on_hover_text(fault.summary());
    }
}

fn choose_difficulty(form: &mut Form, settings: &mut Settings) {
    form.choice("Difficulty", &mut settings.campaign_difficulty, &Difficulty::ALL, |level| capitalised(level.name()));
}

pub fn briefing(form: &mut Form, menu: &mut Menu, context: &PageContext, settings: &mut Settings) {
    let Some(briefing) = &menu.briefing else { return menu.back() };
    let mission = briefing.mission;
    menu.on_show = briefing.featured.clone();
    let featured = mission.file.featured.as_ref().map_or(String::new(), |name| format!("  ·  {name}"));
    form.heading(&format!("Mission {}{featured}", mission.index + 1));
    form.paragraph(mission.file.about.as_deref().unwrap_or_default());
    let best = context.career.progress.best(mission, settings.campaign_difficulty);
    for (place, medal) in (1..).zip(&briefing.medals) {
        medal_line(form.ui, &medal.text, best.as_ref().is_some_and(|best| best.medals.contains(&place)));
    }
    if let Some(best) = best {
        form.note(&format!("Your best time is {}.", clock(best.ticks / TICK_RATE)));
    }
    form.ui.add_space(12.0);
    form.row_height = 44.0;
    if form.button("Start") {
        let overrides = Overrides { difficulty: Some(settings.campaign_difficulty), ..fresh_seed() };
        let players = 1 + usize::from(menu.has_a_partner);
        menu.request_or_fail(mission.setup(&overrides).map(|setup| Request::Play { setup: Box::new(setup), players }));
    }
    form.row_height = 30.0;
    choose_difficulty(form, settings);
    let players = |&has_a_partner: &bool| if has_a_partner { "Two, split screen" } else { "One" }.to_owned();
    form.choice("Players", &mut menu.has_a_partner, &[false, true], players);
    if form.button("Back") {
        menu.back();
    }
    form.ui.add_space(6.0);
    form.note(match settings.campaign_difficulty {
        Difficulty::Easy => "On Easy, your side takes much less damage.",
        Difficulty::Normal => "Medals count on this difficulty, and on any easier one.",
        Difficulty::Hard => "On Hard, your side takes more damage.",
    });
    if menu.has_a_partner {
        form.note("The second player needs a gamepad. Without one, a bot drives beside you.");
    }
}

pub fn medal_line(ui: &mut egui::Ui, text: &str, is_won: bool) {
    ui.horizontal(|ui| {
        let (star, _) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::hover());
        Icon::Star.draw(
            ui.painter(),
            star.center(),
            20.0,
            if is_won { ACCENT } else { RAISED.lerp_to_gamma(DIM, 0.2) },
        );
        ui.label(RichText::new(text).size(14.5).color(if is_won { TEXT } else { DIM }));
    });
}
