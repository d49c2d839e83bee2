//! States between two snapshots, for drawing.

use glam::{FloatExt, Quat};

use super::{Awareness, Snapshot};
use crate::sim::{Aim, DT, turn_between};

/// Something that is further than this from where it was, in metres, was put there and is not blended.
const JUMP: f32 = 4.0;

impl Snapshot {
    /// Goes on by `ticks`, toward `next`, which is a later snapshot that is at least as far on.
    pub fn advance_toward(&mut self, next: &Self, ticks: f32) {
        self.shots.retain(|shot| next.shots.binary_search_by_key(&shot.id, |shot| shot.id).is_ok());
        self.blend_toward(next, ticks * DT / next.tick.since(self.tick).max(DT));
        // A tank that is about to die, or to be hidden, has no later place to be blended toward.
        for (tank, _) in
            self.tanks.iter_mut().zip(&next.tanks).filter(|(now, then)| now.is_present() && !then.is_present())
        {
            tank.position += tank.velocity * ticks * DT;
        }
        self.tick.0 += ticks as u32;
    }

    /// Goes on by `ticks` with nothing to go by: tanks and shots keep their speed.
    pub fn coast(&mut self, ticks: f32) {
        for tank in self.tanks.iter_mut().filter(|tank| tank.alive()) {
            tank.position += tank.velocity * ticks * DT;
            tank.rotation = Quat::from_rotation_y(tank.spin.y * ticks * DT) * tank.rotation;
        }
        for shot in &mut self.shots {
            shot.position += shot.velocity * ticks * DT;
        }
        self.tick.0 += ticks as u32;
    }

    /// Moves tanks, shots, boxes and props `share` of the way to where `other` has them. A shot that `other`
    /// lacks moves toward where it was fired.
    pub fn blend_toward(&mut self, other: &Self, share: f32) {
        for (tank, then) in self.tanks.iter_mut().zip(&other.tanks) {
            if then.is_present() && tank.awareness != Awareness::Hidden && then.position.distance(tank.position) < JUMP
            {
                tank.position = tank.position.lerp(then.position, share);
                tank.rotation = tank.rotation.slerp(then.rotation, share);
                let yaw = tank.aim.yaw + turn_between(tank.aim.yaw, then.aim.yaw) * share;
                tank.aim = Aim { yaw, pitch: tank.aim.pitch.lerp(then.aim.pitch, share) };
            }
        }
        for shot in &mut self.shots {
            let then = other.shots.binary_search_by_key(&shot.id, |shot| shot.id);
            shot.position = shot.position.lerp(then.map_or(shot.from, |index| other.shots[index].position), share);
        }
        for prop in &mut self.props {
            let then = other.props.binary_search_by_key(&prop.id, |prop| prop.id).map(|index| other.props[index]);
            // One at rest is left exactly as it is, so that it is not indexed again.
            if let Some(then) = then.ok().filter(|then| then != prop && then.position.distance(prop.position) < JUMP) {
                prop.position = prop.position.lerp(then.position, share);
                prop.rotation = prop.rotation.slerp(then.rotation, share);
            }
        }
        for bonus in &mut self.bonuses {
            let then =
                other.bonuses.binary_search_by_key(&bonus.spot, |bonus| bonus.spot).map(|index| other.bonuses[index]);
            if let Some(then) = then.ok().filter(|then| then.position.distance(bonus.position) < JUMP) {
                bonus.position = bonus.position.lerp(then.position, share);
                bonus.rotation = bonus.rotation.slerp(then.rotation, share);
            }
        }
    }
}
