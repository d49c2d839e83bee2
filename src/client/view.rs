//! What the window knows of the match: its last two snapshots, blended, and the events between frames.

use std::sync::Arc;

use bevy::prelude::*;

use super::palette;
use crate::content::text::printable;
use crate::content::{Driver, MapFile};
use crate::session::Session;
use crate::sim::{Aim, Event, Field, Snapshot, TankId, TankState, Tick, turn_between};

/// Something that moved further than this in a tick, in metres, was put there and is not blended.
const JUMP: f32 = 4.0;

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
    pub player: Option<TankId>,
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
    pub fn new(session: &Session) -> Self {
        let (setup, snapshot) = (session.setup(), session.snapshot());
        let scripted = setup.seats.iter().position(|seat| matches!(seat.driver, Driver::Script(_)));
        let colours = palette::teams(&setup.teams);
        let seats = setup.seats.iter().enumerate().map(|(index, seat)| SeatView {
            name: printable(&seat.name),
            driver: printable(seat.driver.label()),
            colour: seat.team.map_or(palette::tank(index), |team| colours[usize::from(team)]),
        });
        Self {
            field: session.field().clone(),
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
            player: session.player(),
            focus: TankId(setup.first_human().or(scripted).unwrap_or(0) as u16),
            now: snapshot.clone(),
            events: Vec::new(),
            passed: 0.0,
            before: snapshot.tick,
            foreseen: false,
            previous: snapshot.clone(),
            latest: snapshot.clone(),
        }
    }

    /// Starts showing another match.
    pub fn replace(&mut self, session: &Session) {
        *self = Self { generation: self.generation + 1, ..Self::new(session) };
    }

    /// Starts showing the match again. It goes on following the same seat, if there still is one.
    pub fn restart(&mut self, session: &Session) {
        let (focus, player, was_out) =
            (self.focus, self.player, self.player.is_some_and(|player| self.now.tank(player).is_out()));
        self.replace(session);
        if focus.index() < self.seats.len() && self.player == player && !was_out {
            self.focus = focus;
        }
    }

    pub fn begin_frame(&mut self) {
        self.events.clear();
        self.before = self.latest.tick;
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
    pub fn record(&mut self, session: &Session) {
        std::mem::swap(&mut self.previous, &mut self.latest);
        self.latest.clone_from(session.snapshot());
        let shown = self.player.filter(|_| std::mem::take(&mut self.foreseen));
        self.events.extend(
            session.events().iter().filter(|event| !matches!(event, Event::Fired { tank, .. } if Some(*tank) == shown)),
        );
        self.field.rules.clone_from(&session.field().rules);
    }

    /// Sets the state to draw, `share` of the way from the tick before last to the last.
    pub fn blend(&mut self, share: f32, passed: f32) {
        self.passed = passed;
        self.now.clone_from(&self.latest);
        for (tank, before) in self.now.tanks.iter_mut().zip(&self.previous.tanks) {
            if before.alive() && before.position.distance(tank.position) < JUMP {
                tank.position = before.position.lerp(tank.position, share);
                tank.rotation = before.rotation.slerp(tank.rotation, share);
                let yaw = before.aim.yaw + turn_between(before.aim.yaw, tank.aim.yaw) * share;
                tank.aim = Aim { yaw, pitch: before.aim.pitch.lerp(tank.aim.pitch, share) };
            }
        }
        for shot in &mut self.now.shots {
            let before = self.previous.shots.binary_search_by_key(&shot.id, |shot| shot.id);
            shot.position =
                before.map_or(shot.from, |index| self.previous.shots[index].position).lerp(shot.position, share);
        }
        for bonus in &mut self.now.bonuses {
            let before = self.previous.bonuses.iter().find(|before| before.spot == bonus.spot);
            if let Some(before) = before.filter(|before| before.position.distance(bonus.position) < JUMP) {
                bonus.position = before.position.lerp(bonus.position, share);
                bonus.rotation = before.rotation.slerp(bonus.rotation, share);
            }
        }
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
        tank.alive() && (tank.boost(&self.field.rules).visibility == 1.0 || self.senses(tank))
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
    use crate::session::Options;
    use crate::sim::TankCommand;

    #[test]
    fn a_shot_is_shown_on_the_frame_of_the_click_and_only_once() {
        let setup = Setup::load("quick", &Overrides::default(), &Library::built_in()).unwrap();
        let mut session = Session::start(setup, Options { player: true, hot_reload: false }).unwrap();
        let mut view = View::new(&session);
        // Four frames to a tick, with the trigger held.
        let shown = (0..12).map(|frame| {
            view.begin_frame();
            if frame % 4 == 3 {
                session.control(TankCommand { fire: true, ..TankCommand::default() });
                session.step();
                view.record(&session);
            }
            view.foresee_shot(0);
            view.events.iter().filter(|event| matches!(event, Event::Fired { .. })).count()
        });
        assert_eq!(shown.collect::<Vec<_>>(), [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        assert_eq!(session.snapshot().tanks[0].stats.shots, 1);
    }
}
