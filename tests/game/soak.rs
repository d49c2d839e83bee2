//! A little of what `benches/soak.rs` does at length.

use std::collections::HashSet;

use bjs_arena::content::MatchFile;
use bjs_arena::files::Source;
use bjs_arena::sim::Input;
use glam::{Quat, Vec3};

use crate::audit::Audit;
use crate::medley;
use crate::scene::{Scene, at};

#[test]
fn every_map_in_every_mode_passes_the_audit() {
    for number in 0..35 {
        medley::play(number, 12).unwrap();
    }
}

#[test]
fn every_mission_passes_the_audit() {
    for number in 0..34 {
        medley::play_mission(number, 10).unwrap();
    }
}

#[test]
fn the_medley_has_every_bot_in_every_class_on_every_map_in_every_mode() {
    let combinations = (0..175).flat_map(|number| {
        let file = MatchFile::parse(&Source::new("m.ron", &medley::text(number, 1))).unwrap();
        file.tanks.into_iter().map(move |tank| (file.map.clone(), file.mode.name(), tank.name(), tank.class))
    });
    assert_eq!(combinations.collect::<HashSet<_>>().len(), 7 * 5 * 10 * 5);
}

#[test]
fn the_audit_notices_a_tank_under_the_ground_or_out_of_bounds() {
    for (from, words) in [(Vec3::new(0.0, -6.0, 0.0), "under the ground"), (Vec3::X * 900.0, "out of bounds")] {
        let mut battle = Scene::flat().tank("lost", at(0, 0)).start();
        let mut audit = Audit::new(&battle.session);
        let tank = battle.id("lost");
        battle.session.send(Input::Throw { tank, from, rotation: Quat::IDENTITY, velocity: Vec3::ZERO });
        assert!(audit.step(&mut battle.session).unwrap_err().contains(words));
    }
}
