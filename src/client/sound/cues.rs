//! The sounds of a match's shape: the count, the calls, a failing heart and the verdict, and the music under them.

use bevy::prelude::*;

use super::music::{Cue, Track};
use super::{Sound, Speakers};
use crate::client::Game;
use crate::client::playback::{Call, Ceremony, Commentary, HEARTBEAT, Part, View};
use crate::client::settings::Settings;
use crate::client::state::Showing;

/// How loud the music is while a match is stopped.
const STOPPED: f32 = 0.4;

/// The menu's music starts this many seconds into the podium, after the fanfare.
const FANFARE_TIME: f32 = 2.6;

/// What was last sounded.
#[derive(Clone, Copy, Default)]
pub struct Sounded {
    part: Part,
    count: Option<u32>,
    beat: u32,
}

pub fn announce(
    view: Res<View>,
    ceremony: Res<Ceremony>,
    commentary: Res<Commentary>,
    showing: Showing,
    settings: Res<Settings>,
    speakers: Res<Speakers>,
    mut last: Local<Sounded>,
) {
    let now = Sounded {
        part: ceremony.part,
        count: ceremony.countdown.map(|left| left.ceil() as u32),
        beat: (view.clock / HEARTBEAT) as u32,
    };
    let last = std::mem::replace(&mut *last, now);
    if showing.screen().is_a_menu() {
        return;
    }
    let volume = settings.volumes.of_effects();
    if now.count != last.count && matches!(now.count, Some(1..=3)) {
        speakers.play(Sound::Count, volume);
    }
    match ceremony.part {
        part if part == last.part => {}
        Part::Fight if last.part == Part::Intro => speakers.play(Sound::Go, volume),
        Part::Finish if view.mission.is_some() && !view.has_passed() => {
            speakers.play(Sound::Defeat, settings.volumes.of_music())
        }
        Part::Finish => speakers.play(Sound::Gong, volume),
        Part::Podium => {
            let has_won = view.leader().is_some_and(|leader| view.is_ours(leader.contender)) || view.players.is_empty();
            speakers.play(if has_won { Sound::Victory } else { Sound::Defeat }, settings.volumes.of_music());
        }
        _ => {}
    }
    if let Some(&call) = commentary.fresh.last() {
        speakers.play(sound_of(call, &view), volume);
    }
    let is_failing = view.players.iter().any(|&player| view.is_low_on_life(view.now.tank(player)));
    if is_failing && ceremony.part == Part::Fight && now.beat != last.beat {
        speakers.play(Sound::Heartbeat, volume);
    }
}

fn sound_of(call: Call, view: &View) -> Sound {
    match call {
        Call::Lead(contender) | Call::MatchPoint(contender) if view.is_ours(contender) => Sound::GoodNews,
        Call::FirstBlood(tank) | Call::QuickKills(tank, _) | Call::Streak(tank, _) if view.players.contains(&tank) => {
            Sound::GoodNews
        }
        Call::GoalDone => Sound::GoodNews,
        Call::MatchPoint(_) | Call::TanksLeft(_) | Call::HalfMinute => Sound::Alarm,
        Call::Lead(_) | Call::FirstBlood(_) | Call::QuickKills(..) | Call::Streak(..) => Sound::Notice,
    }
}

pub fn conduct(
    view: Res<View>,
    game: Res<Game>,
    ceremony: Res<Ceremony>,
    showing: Showing,
    settings: Res<Settings>,
    speakers: Res<Speakers>,
) {
    let track = match ceremony.part {
        _ if showing.screen().is_a_menu() => Some(Track::Menu),
        Part::Fight => Some(Track::Fight),
        Part::Intro | Part::Finish | Part::FinalKill => None,
        Part::Podium if ceremony.elapsed < FANFARE_TIME => None,
        Part::Podium | Part::Results => Some(Track::Menu),
    };
    let is_stopped = track == Some(Track::Fight) && (showing.is_paused() || game.time.frozen);
    let volume = settings.volumes.of_music() * if is_stopped { STOPPED } else { 1.0 };
    speakers.output.mixer().music.wanted = Cue { track, volume, tension: view.tension() };
}
