//! Keeping track of other tanks. A bot watches only the nearest few, as a person in a crowd does, so
//! a think costs no more in a great battle than in a small one.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::{Field, Snapshot, TankId, TankState, Tick};

/// Another tank, as it was last sensed.
#[derive(Clone, Copy, Debug)]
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
}

#[derive(Clone, Copy, Debug)]
pub struct Looks {
    pub heading: f32,
    pub turret: f32,
    pub life: f32,
    pub armour: f32,
    pub shielded: bool,
    /// The kind of bonus whose boost it shows: the one with the longest to run.
    pub boost: Option<u8>,
}

/// What `me` knows now, nearest first, if it knew `earlier` before.
pub fn update(earlier: &[Contact], me: &TankState, snapshot: &Snapshot, field: &Field) -> Vec<Contact> {
    let (senses, now) = (&field.rules.senses, snapshot.tick);
    let attention = usize::from(senses.attention);
    let distance = |position: Vec3| position.xz().distance_squared(me.at());
    let sense = |other: &TankState, watched: bool| {
        let visible = watched && field.sees(me, other);
        let known = || earlier.iter().find(|contact| contact.id == other.id);
        let looks = if visible { Some(Looks::of(other)) } else { known().and_then(|known| known.looks) };
        let (&TankState { id, class, position, velocity, .. }, enemy) = (other, other.is_enemy_of(me));
        (visible || field.on_radar(me, other)).then_some(Contact {
            id,
            class,
            enemy,
            position,
            velocity,
            sensed_at: now,
            visible,
            looks,
        })
    };
    let nearest_first = |tanks: &mut dyn Iterator<Item = &TankState>| {
        // Distances are never negative, so their bits sort as they do.
        let mut tanks: Vec<(u32, TankId)> = tanks.map(|tank| (distance(tank.position).to_bits(), tank.id)).collect();
        tanks.sort_unstable();
        tanks
    };

    let mut enemies = Vec::new();
    // In a crowd there is no need to look far. Ranges are level, so the last search allows for hills.
    for share in [0.4, 0.7, 1.5].into_iter().skip(if snapshot.tanks.len() > 4 * attention { 0 } else { 2 }) {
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
            contacts.push(Contact { visible: false, ..*known });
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
        Self { heading: tank.heading(), turret: tank.aim.yaw, life, armour, shielded, boost: tank.boosts.longest() }
    }
}
