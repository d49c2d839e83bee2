//! Keeping track of other tanks. A bot watches only the nearest few, as a person in a crowd does, so
//! enemies cost a think no more in a great battle than in a small one. It knows of every team-mate.

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::sim::{MindSign, Observation, Snapshot, TankId, TankState, Tick};

/// With this many times more tanks than it can watch, a bot first looks over only these shares of its range.
const CROWD: usize = 4;
const NEAR_SEARCHES: [f32; 2] = [0.4, 0.7];

/// Ranges are level, so the last search allows for hills.
const FULL_SEARCH: f32 = 1.5;

/// Another tank, as it was last sensed.
#[derive(Clone, Debug)]
pub struct Contact {
    pub id: TankId,
    pub class: u8,
    pub enemy: bool,
    pub position: Vec3,
    pub velocity: Vec3,
    pub sensed_at: Tick,
    pub visible: bool,
    /// What only the eye can tell, from when it was last seen.
    pub looks: Option<Looks>,
    /// None unless it is in sight now.
    pub sign: MindSign,
}

#[derive(Clone, Copy, Debug)]
pub struct Looks {
    pub heading: f32,
    pub turret: f32,
    pub life: f32,
    pub armour: f32,
    pub shielded: bool,
    pub stars: u16,
    pub rotation: Quat,
    /// The kind of bonus whose boost it shows: the one with the longest to run.
    pub boost: Option<u8>,
}

/// What a tank knows now, nearest first, if it knew `earlier` before.
pub fn update(earlier: &[Contact], observation: Observation, snapshot: &Snapshot) -> Vec<Contact> {
    let Observation { context, viewer: me } = observation;
    let senses = &context.rules.senses;
    let now = snapshot.tick;
    let attention = usize::from(senses.attention);
    let distance = |position: Vec3| position.xz().distance_squared(me.at());
    let mut last_seen: Vec<(TankId, &Looks)> =
        earlier.iter().filter_map(|contact| Some((contact.id, contact.looks.as_ref()?))).collect();
    last_seen.sort_unstable_by_key(|&(id, _)| id);
    let sense = |other: &TankState, watched: bool| {
        let visible = watched && observation.sees(other);
        let known = || last_seen.binary_search_by_key(&other.id, |&(id, _)| id).ok().map(|index| *last_seen[index].1);
        let looks = if visible { Some(Looks::of(other)) } else { known() };
        let &TankState { id, class, position, velocity, .. } = other;
        let enemy = other.is_enemy_of(me);
        (visible || observation.has_on_radar(other)).then_some(Contact {
            id,
            class,
            enemy,
            position,
            velocity,
            sensed_at: now,
            visible,
            looks,
            sign: if visible { other.sign.clone() } else { MindSign::None },
        })
    };
    let nearest_first = |tanks: &mut dyn Iterator<Item = &TankState>| {
        // Distances are never negative, so their bits sort as they do.
        let mut tanks: Vec<(u32, TankId)> = tanks.map(|tank| (distance(tank.position).to_bits(), tank.id)).collect();
        tanks.sort_unstable();
        tanks
    };

    let mut enemies = Vec::new();
    let is_crowded = snapshot.tanks.len() > CROWD * attention;
    for share in NEAR_SEARCHES.into_iter().filter(|_| is_crowded).chain([FULL_SEARCH]) {
        let near = snapshot.tanks_near(me.position, senses.sight.max(senses.radar) * share);
        enemies = nearest_first(&mut near.filter(|other| other.is_enemy_of(me)));
        if enemies.len() >= attention {
            break;
        }
    }
    let mut contacts = Vec::with_capacity(2 * attention.min(snapshot.tanks.len()));
    contacts.extend(enemies.into_iter().take(attention).filter_map(|(_, id)| sense(snapshot.tank(id), true)));

    // It remembers the nearest of the rest, if it has attention to spare.
    let sensed = contacts.len();
    for known in earlier.iter().filter(|known| known.enemy && now.since(known.sensed_at) <= senses.memory) {
        if contacts.len() < attention && contacts[..sensed].iter().all(|contact| contact.id != known.id) {
            contacts.push(Contact { visible: false, sign: MindSign::None, ..*known });
        }
    }
    if me.team.is_some() {
        let is_ally = |other: &&TankState| other.alive() && other.id != me.id && !other.is_enemy_of(me);
        let allies = nearest_first(&mut snapshot.tanks.iter().filter(is_ally)).into_iter().enumerate();
        contacts.extend(allies.filter_map(|(rank, (_, id))| sense(snapshot.tank(id), rank < attention)));
    }
    contacts.sort_by_key(|contact| distance(contact.position).to_bits());
    contacts
}

impl Looks {
    fn of(tank: &TankState) -> Self {
        let TankState { life, armour, shielded, .. } = *tank;
        Self {
            heading: tank.heading(),
            turret: tank.aim.yaw,
            life,
            armour,
            shielded,
            stars: tank.boosts.stars,
            rotation: tank.rotation,
            boost: tank.boosts.longest(),
        }
    }
}
