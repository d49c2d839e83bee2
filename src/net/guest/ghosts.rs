//! A guest's own shots, flown on its machine from the moment of the click. They harm nothing.
//!
//! The host's copies of them are hidden, and so is an impact that a ghost has shown already. Only the host knows
//! how a shot scatters, so a ghost is put on its true course as soon as the host tells of it.

use glam::Vec3;

use crate::sim::{Event, MatchContext, ShotState, Snapshot, TankId, Tick};

/// Ghosts are numbered from here, after any shot of the host's.
const FIRST_ID: u32 = 1 << 31;

/// An impact within this many metres and seconds of a ghost's is the same one.
const SAME_PLACE: f32 = 3.0;
const SAME_TIME: f32 = 1.0;

#[derive(Default)]
pub struct Ghosts {
    flying: Vec<ShotState>,
    launched: u32,
    /// Each shot that the host has yet to tell of, as it left the gun, oldest first.
    guesses: Vec<ShotState>,
    /// The weapon, place and time of each impact that the host has yet to tell of.
    impacts: Vec<(u8, Vec3, Tick)>,
}

impl Ghosts {
    pub fn step(
        &mut self,
        me: TankId,
        fired: Option<ShotState>,
        context: &MatchContext,
        shown: &mut Snapshot,
        events: &mut Vec<Event>,
    ) {
        // A mine lies for longer than a guess holds, so it is the host's that is shown.
        let flies = |shot: &ShotState| !context.rules.weapons[usize::from(shot.weapon)].is_laid();
        let now = shown.tick;
        self.impacts.retain(|&(.., when)| now.since(when) < SAME_TIME);
        self.guesses.retain(|guess| now.since(guess.fired_at) < SAME_TIME);
        events.retain(|event| match *event {
            Event::Fired { tank, weapon, direction, .. } if tank == me => {
                self.correct(weapon, direction, now);
                false
            }
            Event::Impact { weapon, at, .. } => {
                let same =
                    self.impacts.iter().position(|&(kind, place, _)| kind == weapon && place.distance(at) < SAME_PLACE);
                same.map(|same| self.impacts.remove(same)).is_none()
            }
            _ => true,
        });
        if let Some(shot @ ShotState { weapon, from, velocity, .. }) = fired {
            events.push(Event::Fired { tank: me, weapon, from, direction: velocity.normalize_or(Vec3::Y) });
            self.launched += 1;
            let ghost = Some(ShotState { id: FIRST_ID | self.launched, fired_at: now, ..shot }).filter(flies);
            self.guesses.extend(ghost);
            self.flying.extend(ghost);
        }
        shown.reindex();
        self.flying.retain_mut(|shot| {
            let impact = shot.fly_harmlessly(context, shown);
            if let Some(impact @ Event::Impact { weapon, at, .. }) = impact {
                self.impacts.push((weapon, at, now));
                events.push(impact);
            }
            impact.is_none()
                && now.since(shot.fired_at) < shot.weapon(shown, &context.rules).lifetime
                && shot.position.y > context.arena.fall_line()
        });
        shown.shots.retain(|shot| shot.owner != me || !flies(shot));
        shown.shots.extend(&self.flying);
    }

    /// The oldest guess with this weapon really left the gun in this direction.
    fn correct(&mut self, weapon: u8, direction: Vec3, now: Tick) {
        let Some(oldest) = self.guesses.iter().position(|guess| guess.weapon == weapon) else { return };
        let guess = self.guesses.remove(oldest);
        if let Some(ghost) = self.flying.iter_mut().find(|ghost| ghost.id == guess.id) {
            let error = direction * guess.velocity.length() - guess.velocity;
            ghost.velocity += error;
            ghost.position += error * now.since(guess.fired_at);
        }
    }
}
