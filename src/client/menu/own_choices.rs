//! Starting a match from the title screen, with the player's class and, for Quick battle, their difficulty.

use crate::client::playback::fresh_seed;
use crate::client::settings::{QuickLevel, Settings};
use crate::client::state::Request;
use crate::content::{Driver, Entry, Setup, Skill};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Library, QUICK_MATCH};

pub const DIFFICULTIES: [QuickLevel; 4] =
    [QuickLevel::Gentle, QuickLevel::Normal, QuickLevel::Hard, QuickLevel::Brutal];

pub fn about(difficulty: QuickLevel) -> &'static str {
    match difficulty {
        QuickLevel::Gentle => "The bots aim badly, and half of them start hurt.",
        QuickLevel::Normal => "The bots aim fairly well, and start whole.",
        QuickLevel::Hard => "The bots aim well, and every one of them thinks.",
        QuickLevel::Brutal => "Every bot is a tactician, the hardest there is.",
    }
}

pub fn play(name: &str, settings: &Settings) -> Result<Request, Diagnostic> {
    let setup = Setup::load(name, &fresh_seed(), &Library::standard())?;
    let difficulty = if name == QUICK_MATCH { settings.difficulty } else { QuickLevel::Gentle };
    Ok(Request::Play { setup: Box::new(adjusted(setup, difficulty, settings.class.as_deref())?), players: 1 })
}

/// A match that needs no change stays that of its file, and so starts again when that is saved.
fn adjusted(setup: Setup, difficulty: QuickLevel, class: Option<&str>) -> Result<Setup, Diagnostic> {
    if setup.is_mission() {
        return Ok(setup);
    }
    let class = class.filter(|class| setup.rules.class_names().any(|known| same_name(known, class)));
    let mut file = setup.file.clone();
    for entry in &mut file.tanks {
        if entry.driver.is_bot() {
            harden(entry, difficulty);
        } else if let (Driver::Human, None, None, None) = (&entry.driver, &entry.class, entry.life, entry.armour) {
            entry.class = class.map(str::to_owned);
        }
    }
    if file == setup.file {
        return Ok(setup);
    }
    file.seed = setup.seed;
    Setup::of(&file, &setup.source.origin, &Library::standard())
}

/// The file as it is written is the gentle match.
fn harden(bot: &mut Entry, difficulty: QuickLevel) {
    if difficulty == QuickLevel::Gentle {
        return;
    }
    let is_simple = [Driver::Random, Driver::Script("starter".into())].contains(&bot.driver);
    bot.life = None;
    bot.skill = if difficulty == QuickLevel::Normal && bot.skill != Skill::Hard { Skill::Normal } else { Skill::Hard };
    match difficulty {
        QuickLevel::Hard if is_simple => bot.driver = Driver::Script("hunter".into()),
        QuickLevel::Brutal => bot.driver = Driver::Script("tactician".into()),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Overrides;

    fn quick(difficulty: QuickLevel, class: Option<&str>) -> Setup {
        let overrides = Overrides { seed: Some(7), ..Overrides::default() };
        adjusted(Setup::load("quick", &overrides, &Library::built_in()).unwrap(), difficulty, class).unwrap()
    }

    #[test]
    fn a_mission_is_played_as_it_is_written() {
        let setup = Setup::load("01_drive_to_the_box", &Overrides::default(), &Library::built_in()).unwrap();
        assert_eq!(adjusted(setup.clone(), QuickLevel::Gentle, Some("heavy")).unwrap().file, setup.file);
    }

    #[test]
    fn difficulty_changes_the_bots_and_a_class_only_the_player() {
        assert_eq!(Settings::default().difficulty, QuickLevel::Gentle);
        let gentle = quick(QuickLevel::Gentle, Some("no such class"));
        let brutal = quick(QuickLevel::Brutal, Some("Heavy"));
        assert!(gentle.seats.iter().all(|seat| seat.skill != Skill::Hard));
        assert!(brutal.seats[1..].iter().all(|seat| seat.skill == Skill::Hard && seat.staging.life.is_none()));
        assert_eq!((&brutal.seats[0].driver, brutal.seed), (&Driver::Human, 7));
        assert_eq!(
            [&gentle, &brutal].map(|setup| &*setup.rules.classes[usize::from(setup.seats[0].class)].name),
            ["medium", "heavy"]
        );
    }
}
