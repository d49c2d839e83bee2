//! What the window knows of the match: its last two snapshots, blended, and the events between frames.

use std::sync::Arc;

use bevy::prelude::*;

use super::highlight::Excerpt;
use super::{Feed, MissionView, names, palette};
use crate::content::{Driver, MapFile};
use crate::files::text::printable;
use crate::sim::{Event, MatchContext, Snapshot, TankId, TankState, Tick, Zone};

/// A tank is low on life below this share of it. Then a heart beats for its player, every this many seconds.
const LOW_LIFE: f32 = 0.3;
pub const HEARTBEAT: f32 = 0.85;

#[derive(Resource)]
pub struct View {
    pub context: MatchContext,
    pub map: Arc<MapFile>,

    /// What the match is called.
    pub title: String,
    /// By tank id, and safe to draw.
    pub seats: Vec<SeatView>,
    pub teams: Vec<TeamView>,
    pub score_limit: Option<i32>,
    pub mission: Option<MissionView>,
    /// The tanks of the people at this screen, and the one to follow if there are none.
    pub players: Vec<TankId>,
    pub usual_focus: TankId,
    /// The state to draw in this frame.
    pub now: Snapshot,
    /// What happened since the last frame.
    pub events: Vec<Event>,
    /// Match seconds since the last frame.
    pub passed: f32,
    /// The sum of those, for what moves by itself.
    pub clock: f32,
    /// Whether `now` and the events are of the final kill, shown again.
    pub is_looking_back: bool,
    /// The tick that the last frame showed.
    pub before: Tick,
    /// Whether time has jumped since the last frame: a replay has sought, or a guest has begun or ceased to be late.
    pub cut: bool,
    /// The players whose shot in the next tick has been shown already.
    foreseen: Vec<TankId>,
    /// The tank that has the player's paint where nobody at this screen plays.
    first_human: Option<TankId>,
    /// The paint, and the tanks, that colours were last dealt for.
    painted: Option<([u8; 3], Vec<TankId>)>,
    previous: Snapshot,
    latest: Snapshot,
}

pub struct SeatView {
    pub name: String,
    /// Its driver's label, which may be a script's file.
    pub driver: String,
    pub colour: [u8; 3],
    /// Whether the match file gives it that.
    has_own_paint: bool,
}

pub struct TeamView {
    pub name: String,
    pub colour: [u8; 3],
}

impl View {
    pub fn new(feed: &Feed) -> Self {
        let setup = feed.setup();
        let snapshot = feed.snapshot();
        let scripted = setup.seats.iter().position(|seat| matches!(seat.driver, Driver::Script(_)));

        let colours = palette::teams(&setup.teams);
        let seats = setup.seats.iter().enumerate().map(|(index, seat)| SeatView {
            name: names::of_tank(&seat.name, seat.driver.label()),
            driver: printable(seat.driver.label()),
            colour: match (setup.entry(seat).paint, seat.team) {
                (Some(paint), _) => paint.0,
                (None, Some(team)) => colours[usize::from(team)],
                (None, None) => palette::tank(index),
            },
            has_own_paint: setup.entry(seat).paint.is_some(),
        });
        Self {
            context: feed.context().clone(),
            map: setup.map.clone(),
            title: names::of_match(setup),
            seats: seats.collect(),
            teams: setup
                .teams
                .iter()
                .zip(&colours)
                .map(|(name, &colour)| TeamView { name: printable(name), colour })
                .collect(),
            score_limit: setup.score_limit,
            mission: MissionView::of(feed),

            players: feed.players(),
            usual_focus: TankId(setup.seats.iter().position(|seat| seat.is_player).or(scripted).unwrap_or(0) as u16),
            now: snapshot.clone(),
            events: Vec::new(),
            passed: 0.0,
            clock: 0.0,
            is_looking_back: false,
            first_human: setup.first_human().map(|seat| TankId(seat as u16)),
            painted: None,
            before: snapshot.tick,
            cut: false,
            foreseen: Vec::new(),
            previous: snapshot.clone(),
            latest: snapshot.clone(),
        }
    }

    pub fn begin_frame(&mut self, feed: &Feed) {
        self.events.clear();
        self.before = self.latest.tick;
        self.cut = false;
        // A guest can take or leave a seat at any time.
        self.players = feed.players();
    }

    /// Gives the first player `paint`, and each player a colour that no other tank has. Says whether any changed.
    pub fn paint_tanks(&mut self, paint: [u8; 3]) -> bool {
        let is_done = self.painted.as_ref().is_some_and(|(was, players)| *was == paint && *players == self.players);
        if is_done || !self.teams.is_empty() {
            return false;
        }
        self.painted = Some((paint, self.players.clone()));
        let owners = if self.players.is_empty() { self.first_human.as_slice() } else { &self.players };
        let owners: Vec<usize> = owners.iter().map(|tank| tank.index()).collect();
        let mut has_changed = false;
        for (colour, seat) in palette::tanks(self.seats.len(), &owners, paint).into_iter().zip(&mut self.seats) {
            if !seat.has_own_paint {
                has_changed |= std::mem::replace(&mut seat.colour, colour) != colour;
            }
        }
        has_changed
    }

    /// Shows a part of a clip. The match is still over.
    pub(super) fn look_back(&mut self, Excerpt { from, to, share, events, passed }: Excerpt) {
        self.now.clone_from(to);
        self.now.blend_toward(from, 1.0 - share);
        self.now.outcome = self.latest.outcome;
        self.events = events;
        self.passed = passed;
    }

    /// Jumps to the moment that `feed` is at.
    pub fn cut_to(&mut self, feed: &Feed) {
        self.record(feed);
        self.previous.clone_from(&self.latest);
        self.cut = true;
    }

    /// If a player's gun will fire in the next tick, shows that now. Frames can come faster than
    /// ticks, and flash, recoil and sound belong on the frame of the click.
    pub fn foresee_shot(&mut self, tank: TankId, weapon: u8) {
        let me = self.latest.tank(tank);
        let has_rounds = me.ammo.get(usize::from(weapon)).is_some_and(|&rounds| rounds > 0);
        let is_loaded = me.alive() && me.ready_at.0 <= self.latest.tick.0 + 1 && has_rounds;
        if is_loaded && !self.foreseen.contains(&tank) {
            self.foreseen.push(tank);
            self.events.push(Event::Fired {
                tank,
                weapon,
                from: me.eye(&self.context.rules),
                direction: me.aim.vector(),
            });
        }
    }

    /// Takes in the tick that was just played.
    pub fn record(&mut self, feed: &Feed) {
        self.record_tick(feed.snapshot(), feed.events(), feed.context());
    }

    pub(super) fn record_tick(&mut self, snapshot: &Snapshot, events: &[Event], context: &MatchContext) {
        std::mem::swap(&mut self.previous, &mut self.latest);
        self.latest.clone_from(snapshot);
        // A guest goes back in time when it starts to spectate.
        self.cut |= self.latest.tick < self.previous.tick;
        let shown = std::mem::take(&mut self.foreseen);
        let is_news = |event: &&Event| !matches!(event, Event::Fired { tank, .. } if shown.contains(tank));
        self.events.extend(events.iter().filter(is_news));
        self.context.clone_from(context);
    }

    /// Sets the state to draw, `share` of the way from the tick before last to the last.
    pub fn blend(&mut self, share: f32, passed: f32) {
        self.passed = passed;
        self.now.clone_from(&self.latest);
        self.now.blend_toward(&self.previous, 1.0 - share);
    }

    pub fn seat(&self, tank: TankId) -> &SeatView {
        &self.seats[tank.index()]
    }

    /// Its holder's colour. It is white while nobody is in it, and red while it is contested.
    pub fn zone_colour(&self, zone: &Zone) -> [u8; 3] {
        match zone.holder {
            Some(team) => self.teams[usize::from(team)].colour,
            None if zone.contested => palette::CONTESTED,
            None => [0xff; 3],
        }
    }

    pub fn is_low_on_life(&self, tank: &TankState) -> bool {
        tank.is_present() && tank.life < tank.class(&self.context.rules).life * LOW_LIFE
    }

    pub fn has_passed(&self) -> bool {
        self.now.board.verdict.as_ref().is_some_and(|verdict| verdict.passed)
    }

    /// Whether a tank has had no part in the mission so far.
    pub fn is_in_reserve(&self, tank: TankId) -> bool {
        self.mission.is_some() && self.now.tank(tank).is_out() && self.now.tank(tank).stats.deaths == 0
    }

    /// The length of the map's longer side.
    pub fn span(&self) -> f32 {
        self.context.arena.terrain().size().max_element()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Overrides, Setup};
    use crate::files::Library;
    use crate::session::{Options, Session};
    use crate::sim::TankCommand;

    fn quick_battle() -> Feed {
        let setup = Setup::load("quick", &Overrides::default(), &Library::built_in()).unwrap();
        Session::start(setup, Options { player: true, ..Options::default() }).unwrap().into()
    }

    impl View {
        pub fn of_quick_battle() -> Self {
            Self::new(&quick_battle())
        }
    }

    #[test]
    fn a_shot_is_shown_on_the_frame_of_the_click_and_only_once() {
        let mut feed = quick_battle();
        let mut view = View::new(&feed);
        // Four frames to a tick, with the trigger held.
        let shown = (0..12).map(|frame| {
            view.begin_frame(&feed);
            if frame % 4 == 3 {
                feed.step(&[(TankId(0), TankCommand { fire: true, ..TankCommand::default() })]).unwrap();
                view.record(&feed);
            }
            view.foresee_shot(TankId(0), 0);
            view.events.iter().filter(|event| matches!(event, Event::Fired { .. })).count()
        });
        assert_eq!(shown.collect::<Vec<_>>(), [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        assert_eq!(feed.snapshot().tanks[0].stats.shots, 1);
    }
}
