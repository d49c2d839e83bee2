//! Taking destroyed and fallen tanks out of play. What a death is worth is for the mode to say.

use bevy_ecs::prelude::*;

use super::clock::Clock;
use super::credit::{assists, award_star};
use super::physics::{Body, Physics};
use super::tank::{Identity, Roster, Scores, Vitals};
use super::{Cause, Event, Events, MatchContext, Snapshot, TankId, Tick};

/// Those of this tick.
#[derive(Resource, Default)]
pub struct Deaths(pub Vec<Death>);

pub struct Death {
    pub tank: TankId,
    pub cause: Cause,
    pub credit: Credit,
    pub assists: Vec<TankId>,
}

/// Which enemy, if any, a death is put down to.
#[derive(Clone, Copy)]
pub enum Credit {
    LastBlow(TankId),
    /// No tank denies its attacker the kill, whether by the edge, its own gun, a team-mate's or the storm.
    Push(TankId),
    Nobody,
}

impl Credit {
    pub fn killer(self) -> Option<TankId> {
        match self {
            Self::LastBlow(killer) | Self::Push(killer) => Some(killer),
            Self::Nobody => None,
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn settle(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    mut physics: Physics,
    mut events: ResMut<Events>,
    mut deaths: ResMut<Deaths>,
    mut tanks: Query<(&TankId, &Identity, &Body, &mut Vitals)>,
    mut scores: Scores,
) {
    deaths.0.clear();
    for (&tank, identity, &body, mut vitals) in &mut tanks {
        if !vitals.alive() {
            continue;
        }
        let at = physics[body].translation();
        let (by, cause) = match vitals.death_blow {
            Some(blow) => blow,
            None if at.y < context.arena.fall_line() => (None, Cause::Fall),
            None => continue,
        };
        let is_enemy = |other: TankId| snapshot.tank(other).is_enemy_of(snapshot.tank(tank));
        let is_recent = |when: Tick| clock.now.since(when) <= context.rules.scoring.push_window;
        let credit = match (by, vitals.pushed_by) {
            (Some(shooter), _) if is_enemy(shooter) => Credit::LastBlow(shooter),
            (_, Some((pusher, when))) if is_enemy(pusher) && is_recent(when) => Credit::Push(pusher),
            _ => Credit::Nobody,
        };
        let killer = credit.killer();
        let assists = assists(&vitals.hurt_by, killer, snapshot.tank(tank).class(&context.rules).life, &context.rules);

        physics[body].set_enabled(false);
        let back_at = if identity.respawns { clock.now.after(context.rules.spawning.delay) } else { Tick::NEVER };
        *vitals = Vitals::waiting_until(back_at);
        if let Some(killer) = killer {
            scores.of(killer).kills += 1;
        }
        scores.of(tank).deaths += 1;
        scores.of(tank).falls += u32::from(cause == Cause::Fall);
        events.0.push(Event::Died { tank, killer, cause, at });
        for &helper in &assists {
            scores.of(helper).assists += 1;
            events.0.push(Event::Assisted { tank: helper, victim: tank });
        }
        deaths.0.push(Death { tank, cause, credit, assists });
    }
}

pub fn award_stars(
    context: Res<MatchContext>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    deaths: Res<Deaths>,
    mut tanks: Query<&mut Vitals>,
) {
    for death in &deaths.0 {
        for earner in death.assists.iter().copied().chain(death.credit.killer()) {
            if let Some(mut vitals) = roster.get(earner).and_then(|entity| tanks.get_mut(entity).ok()) {
                award_star(&mut vitals, snapshot.tank(earner).class(&context.rules), &context.rules);
            }
        }
    }
}
