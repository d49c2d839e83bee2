//! One description gives the ground, its colliders and the navigation grid.

use bjs_arena::sim::ride_height;
use glam::{Vec2, Vec3};

use crate::folder::{Folder, assert_says};
use crate::scene::{MAPS, Scene, Staged, at};

fn built(fields: &str) -> Staged {
    Scene::on(fields).tank("idle", at(70, 70)).start()
}

#[test]
fn each_shape_gives_the_ground_its_height() {
    let battle = built(
        "terrain: [
            Hill(at: (-50, -50), radius: 12, height: 4),
            Plateau(area: Circle(at: (0, -50), radius: 10), height: 3, edge: 4),
            Pit(area: Rect(at: (50, -50), size: (12, 12)), depth: 2, edge: 4),
            Ramp(from: (-20, 0), to: (20, 0), width: 12, heights: (0, 8)),
            Hole(area: Circle(at: (0, 50), radius: 8)),
        ]",
    );
    let height = |point| {
        battle.session.context().arena.terrain().ground(point).map(|ground| (ground.height * 100.0).round() / 100.0)
    };
    let points = [at(-50, -50), at(6, -50), at(12, -50), at(50, -50), at(10, 2), at(0, 50), at(81, 0), at(40, 40)];
    assert_eq!(points.map(height), [Some(4.0), Some(3.0), Some(1.5), Some(-2.0), Some(6.0), None, None, Some(0.0)]);
}

#[test]
fn rays_wheels_and_boxes_all_meet_the_ground_that_is_drawn() {
    let mut battle = Scene::mini_arena().entry("driver: Idle, count: 12").start();
    let context = battle.run_seconds(2).session.context().clone();
    let snapshot = battle.session.snapshot();
    for (corners, _) in context.arena.terrain().triangles() {
        let point = corners[0] * 0.2 + corners[1] * 0.3 + corners[2] * 0.5;
        let hit = context.arena.cast(point + Vec3::Y * 20.0, Vec3::NEG_Y, 40.0).unwrap();
        let by_a_solid =
            context.arena.solids().iter().any(|solid| solid.bottom.iter().any(|corner| corner.distance(point) < 9.0));
        assert!(hit.point.distance(point) < 1e-2 || (by_a_solid && hit.point.y > point.y), "{point} and {}", hit.point);
    }
    let above_ground = |point: Vec3| point.y - context.arena.on_ground(Vec2::new(point.x, point.z)).y;
    assert!(
        snapshot
            .tanks
            .iter()
            .all(|tank| (above_ground(tank.position) - ride_height(tank.class(&context.rules))).abs() < 0.2)
    );
    assert!(
        snapshot
            .bonuses
            .iter()
            .all(|bonus| (above_ground(bonus.position) - context.rules.boxes.size / 2.0).abs() < 0.1)
    );
}

#[test]
fn the_grid_closes_steep_ground_obstacles_and_drops_with_room_for_the_hull() {
    let battle = built(
        "terrain: [Plateau(area: Rect(at: (0, 0), size: (20, 20)), height: 5, edge: 2), Hill(at: (-50, 0), radius: 20, height: 4)],
         obstacles: [Pillar(at: (40, 40), radius: 2, height: 3)]",
    );
    let nav = battle.session.context().arena.nav(battle.tank("idle").class);
    assert_eq!([at(0, 0), at(-40, 0), at(46, 40), at(75, 0)].map(|point| nav.is_open(point)), [true; 4]);
    assert_eq!([at(11, 0), at(13, 0), at(40, 40), at(43, 40), at(78, 0)].map(|point| nav.is_open(point)), [false; 5]);
    assert!(nav.ends(at(30, 0), at(0, 0)).is_none(), "the plateau has no ramp");
}

#[test]
fn a_map_sets_its_own_cell_size() {
    for (cell, across) in [(0.5, 320), (4.0, 40)] {
        assert_eq!(built(&format!("cell: {cell}")).session.context().arena.nav(0).grid().width(), across);
    }
}

#[test]
fn tens_of_thousands_of_tiles_merge_into_few_solids_that_cover_the_same_ground() {
    let is_wall = |x: usize, y: usize| x % 50 < 30 && y % 50 < 30 || y == 140;
    let rows: String = (0..250)
        .map(|y| format!("{:?},", (0..250).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect::<String>()))
        .collect();
    let battle = built(&format!("tiles: [(size: 0.5, height: 3, rows: [{rows}])]"));
    let arena = &battle.session.context().arena;
    assert_eq!(arena.solids().len(), 26);
    for (x, y) in (0..250).flat_map(|x| (0..250).map(move |y| (x, y))) {
        let above = Vec3::new(x as f32 * 0.5 - 62.25, 9.0, y as f32 * 0.5 - 62.25);
        assert_eq!(arena.cast(above, Vec3::NEG_Y, 8.0).is_some(), is_wall(x, y), "{x}, {y}");
    }
}

#[test]
fn every_class_can_reach_every_spawn_point_bonus_and_base_of_every_shipped_map() {
    for map in MAPS {
        let battle = Scene::shipped(map).entry("driver: Idle").start();
        let setup = battle.session.setup();
        let arena = &battle.session.context().arena;
        assert_eq!(arena.flaws(&setup.map, &setup.map_source, &setup.rules), [], "{map}");
        assert!(arena.spawn_points().len() >= 12 && arena.bases().len() == 2, "{map}");
    }
}

#[test]
fn check_names_each_place_that_a_class_cannot_reach() {
    let walls =
        r######"tiles: [(size: 4, height: 3, at: (20, 20), rows: ["#####", "#...#", "#....", "#...#", "#####"])]"######;
    let cliff = "terrain: [Plateau(area: Circle(at: (-20, -20), radius: 8), height: 5)]";
    let map = format!(
        "(size: (100, 100), cell: 0.5, {walls}, {cliff},\nspawns: [(0, 0), (9, 0), (-20, -20)],\nbonuses: [(kind: \"life\", at: (20, 20))])"
    );
    let ran = Folder::new().write("m.ron", map).bjs("check m.ron");
    assert_says(&ran.err, &["this spawn point cannot be reached by a `scout`", "m.ron:2"]);
    ran.refused(&["this bonus spot cannot be reached by a `medium` or a `heavy`", "m.ron:3"]);
}

#[test]
fn a_map_is_drawn_from_above_with_its_grid_spawns_and_bonuses() {
    let folder = Folder::new();
    let map = r#"(size: (100, 50), obstacles: [Block(at: (0, 0), size: (10, 10), height: 2)], spawns: [(-26, 0)], bonuses: [(kind: "armour", at: (26, 0))])"#;
    folder.write("m.ron", map).bjs("map m.ron --png m.png").succeeded();
    let (width, pixels) = folder.picture("m.png");
    assert_eq!((width, pixels.len() / width), (1200, 600));
    let [spawn, block, bonus, open] = [300, 600, 900, 1005].map(|x| pixels[305 * width + x]);
    assert_eq!((spawn, bonus), ([255; 3], [0x3f, 0xa9, 0xff]));
    assert!(block[0] > block[1] + 60 && open[1] > open[0], "{block:?} and {open:?}");
    folder.bjs("map m.ron --png m.png --class hevy").refused(&["did you mean `heavy`?"]);
}

#[test]
fn a_mistake_in_a_map_is_named_with_its_line() {
    for (fields, words) in [
        ("\nspawns: [(0, 0),\n(900, 0)]", &["map.ron:3", "off the map"][..]),
        (
            "obstacles: [Rock(at: (0, 0), radius: 3, height: 2)],\nbonuses: [(kind: \"life\", at: (0, 0))]",
            &["map.ron:2", "inside an obstacle"],
        ),
        ("\nbonuses: [(kind: \"amo\", at: (0, 0))]", &["map.ron:2", "did you mean `ammo`?"]),
        ("\nterrain: [Hil(at: (0, 0))]", &["map.ron:2", "did you mean `Hill`?"]),
        ("\nterrain: [Hill(at: (0, 0), radius: NaN, height: 1)]", &["map.ron:2", "radius"]),
        ("\ncell: 0", &["map.ron:2", "cell"]),
        ("tiles: [(size: 1, height: 1, rows: [\"##\",\n\"#\"])]", &["map.ron:2", "this row has 1 tiles"]),
        ("\nversion: 2, portals: []", &["map.ron:2", "version"]),
    ] {
        assert_says(&Scene::on(fields).tank("idle", at(70, 70)).try_start().err().expect(fields).summary(), words);
    }
}

#[test]
fn a_ray_that_rounding_has_put_just_under_a_surface_still_meets_it() {
    let battle = Scene::on("obstacles: [Block(at: (11, 0), size: (2, 2), height: 3)]").tank("me", at(0, 0)).start();
    let meets = |from: [f32; 3], direction| battle.session.context().arena.cast(from.into(), direction, 1.0).is_some();
    assert!(meets([5.3, -1e-5, 0.4], Vec3::new(0.8, -0.6, 0.0)) && meets([10.00001, 1.0, 0.0], Vec3::X));
    assert!(!meets([5.3, -0.1, 0.4], Vec3::NEG_Y) && !meets([10.1, 1.0, 0.0], Vec3::X));
}
