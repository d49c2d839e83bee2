//! What the window knows of the match: its last two snapshots, blended, and the events between frames.

use std::sync::Arc;

use bevy::prelude::*;

use super::feed::Feed;
use super::palette;
use crate::content::text::printable;
use crate::content::{Driver, MapFile};
use crate::net::Mirror;
use crate::sim::{Event, Field, Snapshot, TankId, TankState, Tick};

#[derive(Resource)]
pub struct View {
    pub field: Field,
    pub map: Arc<MapFile>,
    /// Counts the matches shown, so that whatever was built for one knows when to start again.
    pub generation: u32,
    /// By tank id, and safe to draw.
    pub seats: Vec<SeatView>,
    pub teams: Vec<TeamView>,
    pub score_limit: Option<i32>,
    /// Whether a host is playing the match.
    pub is_remote: bool,
    /// The tank that is driven from this pane of the screen, and those of all its panes.
    pub player: Option<TankId>,
    pub players: Vec<TankId>,
    /// The tank that the camera and the HUD follow.
    pub focus: TankId,
    /// The state to draw in this frame.
    pub now: Snapshot,
    /// What happened since the last frame.
    pub events: Vec<Event>,
    /// Match seconds since the last frame.
    pub passed: f32,
    /// The tick that the last frame showed.
    pub before: Tick,
    /// Whether a replay has jumped to another moment since the last frame.
    pub cut: bool,
    /// Whether the shot that the player fires in the next tick has been shown already.
    foreseen: bool,
    previous: Snapshot,
    latest: Snapshot,
}

pub struct SeatView {
    pub name: String,
    /// Who drives it, in a word.
    pub driver: String,
    pub colour: [u8; 3],
}

pub struct TeamView {
    pub name: String,
    pub colour: [u8; 3],
}

impl View {
    pub fn new(feed: &Feed) -> Self {
        let (setup, snapshot) = (feed.setup(), feed.snapshot());
        let scripted = setup.seats.iter().position(|seat| matches!(seat.driver, Driver::Script(_)));
        let player = feed.players().first().copied();
        let colours = palette::teams(&setup.teams);
        let seats = setup.seats.iter().enumerate().map(|(index, seat)| SeatView {
            name: printable(&seat.name),
            driver: printable(seat.driver.label()),
            colour: seat.team.map_or(palette::tank(index), |team| colours[usize::from(team)]),
        });
        Self {
            field: feed.field().clone(),
            map: setup.map.clone(),
            generation: 1,
            seats: seats.collect(),
            teams: setup
                .teams
                .iter()
                .zip(&colours)
                .map(|(name, &colour)| TeamView { name: printable(name), colour })
                .collect(),
            score_limit: setup.score_limit,
            is_remote: feed.remote().is_some(),
            player,
            players: feed.players(),
            focus: player.unwrap_or(TankId(setup.first_human().or(scripted).unwrap_or(0) as u16)),
            now: snapshot.clone(),
            events: Vec::new(),
            passed: 0.0,
            before: snapshot.tick,
            cut: false,
            foreseen: false,
            previous: snapshot.clone(),
            latest: snapshot.clone(),
        }
    }

    /// Starts showing another match.
    pub fn replace(&mut self, feed: &Feed) {
        *self = Self { generation: self.generation + 1, ..Self::new(feed) };
    }

    /// Starts showing the match again. It goes on following the same seat, if there still is one.
    pub fn restart(&mut self, feed: &Feed) {
        let (focus, player, was_out) =
            (self.focus, self.player, self.player.is_some_and(|player| self.now.tank(player).is_out()));
        self.replace(feed);
        if focus.index() < self.seats.len() && self.player == player && !was_out {
            self.focus = focus;
        }
    }

    pub fn begin_frame(&mut self) {
        self.events.clear();
        (self.before, self.cut) = (self.latest.tick, false);
    }

    /// Jumps to the moment that `feed` is at.
    pub fn cut_to(&mut self, feed: &Feed) {
        self.record(feed);
        self.previous.clone_from(&self.latest);
        self.cut = true;
    }

    /// If the player's gun will fire in the next tick, shows that now. Frames can come faster than
    /// ticks, and flash, recoil and sound belong on the frame of the click.
    pub fn foresee_shot(&mut self, weapon: u8) {
        let Some(me) = self.player.map(|player| self.latest.tank(player)) else { return };
        let loaded = me.alive()
            && me.ready_at.0 <= self.latest.tick.0 + 1
            && me.ammo.get(usize::from(weapon)).is_some_and(|&rounds| rounds > 0);
        if loaded && !std::mem::replace(&mut self.foreseen, true) {
            self.events.push(Event::Fired {
                tank: me.id,
                weapon,
                from: me.eye(&self.field.rules),
                direction: me.aim.vector(),
            });
        }
    }

    /// Takes in the tick that was just played.
    pub fn record(&mut self, feed: &Feed) {
        // A guest can take or leave a seat at any time.
        if let Some(player) = feed.remote().map(Mirror::player).filter(|&player| player != self.player) {
            (self.player, self.players, self.focus) = (player, feed.players(), player.unwrap_or(self.focus));
        }
        std::mem::swap(&mut self.previous, &mut self.latest);
        self.latest.clone_from(feed.snapshot());
        let shown = self.player.filter(|_| std::mem::take(&mut self.foreseen));
        self.events.extend(
            feed.events().iter().filter(|event| !matches!(event, Event::Fired { tank, .. } if Some(*tank) == shown)),
        );
        self.field.rules.clone_from(&feed.field().rules);
    }

    /// Sets the state to draw, `share` of the way from the tick before last to the last.
    pub fn blend(&mut self, share: f32, passed: f32) {
        self.passed = passed;
        self.now.clone_from(&self.latest);
        self.now.blend_toward(&self.previous, 1.0 - share);
    }

    pub fn focused(&self) -> &TankState {
        self.now.tank(self.focus)
    }

    pub fn seat(&self, tank: TankId) -> &SeatView {
        &self.seats[tank.index()]
    }

    /// The length of the map's longer side.
    pub fn span(&self) -> f32 {
        self.field.arena.terrain().size().max_element()
    }

    /// Whether the window shows the player's own tank, which is still in the match.
    pub fn is_driving(&self) -> bool {
        self.player == Some(self.focus) && !self.focused().is_out()
    }

    /// Whether `tank` is drawn. A cloak hides it from a player just as it does from a bot.
    pub fn shows(&self, tank: &TankState) -> bool {
        let is_seen_here =
            || self.players.iter().any(|&player| player == tank.id || self.field.sees(self.now.tank(player), tank));
        tank.alive() && (tank.boost(&self.field.rules).visibility == 1.0 || self.senses(tank) || is_seen_here())
    }

    /// Whether `tank` may be marked on screen. A player is shown what a bot would sense, and a spectator everything.
    pub fn senses(&self, tank: &TankState) -> bool {
        let me = self.focused();
        tank.alive() && (!self.is_driving() || self.field.on_radar(me, tank) || self.field.sees(me, tank))
    }

    /// Follows the tank `by` seats further on.
    pub fn shift_focus(&mut self, by: i32) {
        self.focus = TankId((i32::from(self.focus.0) + by).rem_euclid(self.seats.len() as i32) as u16);
    }

    /// The first tank along a ray, with some allowance, and the distance to it.
    pub fn tank_along(&self, ray: Ray3d, except: Option<TankId>) -> Option<(TankId, f32)> {
        let hits =
            self.now.tanks.iter().filter(|tank| self.shows(tank) && Some(tank.id) != except).filter_map(|tank| {
                let distance = (tank.position - ray.origin).dot(*ray.direction);
                let allowance = tank.half_extents(&self.field.rules).z;
                (distance > 0.0 && ray.get_point(distance).distance(tank.position) < allowance)
                    .then_some((tank.id, distance))
            });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Library, Overrides, Setup};
    use crate::session::{Options, Session};
    use crate::sim::TankCommand;

    #[test]
    fn a_shot_is_shown_on_the_frame_of_the_click_and_only_once() {
        let setup = Setup::load("quick", &Overrides::default(), &Library::built_in()).unwrap();
        let mut feed = Feed::from(Session::start(setup, Options { player: true, hot_reload: false }).unwrap());
        let mut view = View::new(&feed);
        // Four frames to a tick, with the trigger held.
        let shown = (0..12).map(|frame| {
            view.begin_frame();
            if frame % 4 == 3 {
                feed.step(TankCommand { fire: true, ..TankCommand::default() }).unwrap();
                view.record(&feed);
            }
            view.foresee_shot(0);
            view.events.iter().filter(|event| matches!(event, Event::Fired { .. })).count()
        });
        assert_eq!(shown.collect::<Vec<_>>(), [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        assert_eq!(feed.snapshot().tanks[0].stats.shots, 1);
    }
}
