//! Editing a map through its pieces.

use bjs_arena::content::{MapFile, Overrides, Setup};
use bjs_arena::files::{Library, Source};
use bjs_arena::session::PlayersSeat;
use bjs_arena::workshop::map::{Edit, Handle, MapPlan, Mirror, PieceId, Preview, shelves};
use glam::{Vec2, vec2};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::folder::{checkout, files_under, read};

fn bots_match() -> Setup {
    let source = bjs_arena::files::Origin::BuiltIn("assets/templates/map_match.ron".into()).read().unwrap();
    Setup::from_source(source, &Overrides::default(), &Library::built_in()).unwrap()
}

fn preview(text: &str) -> Preview {
    Preview::build(&bots_match(), Source::new("m.ron", text)).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

fn dragged(text: &str, list: &'static str, handle: Handle, to: Vec2, mirror: Mirror) -> String {
    let plan = MapPlan::of(text.into());
    let piece = plan.piece(PieceId { list, index: 0 }).unwrap();
    plan.edited(&Edit::Change(piece.dragged(handle, piece.middle().unwrap(), to, 1.0)), mirror)
}

#[test]
fn a_piece_is_moved_turned_and_sized_on_the_grid_and_its_twin_follows() {
    let map = |first: &str, second: &str| {
        format!("(Size: (80, 80), Obstacles: [\n  Block({first}), // west\n  /* east */ Block({second}),\n])")
    };
    let text = map("at: (-10.0, 5), size: (4, 2), height: 3.50", "height: 3.50, at: (10, 5), size: (4, 2)");
    assert_eq!(
        dragged(&text, "obstacles", Handle::Whole, vec2(-10.2, 7.7), Mirror::WestEast),
        map("at: (-10.0, 8), size: (4, 2), height: 3.50", "height: 3.50, at: (10, 8), size: (4, 2)")
    );
    assert_eq!(
        dragged(&text, "obstacles", Handle::Turn, vec2(-5.0, 0.3), Mirror::WestEast),
        map(
            "at: (-10.0, 5), size: (4, 2), height: 3.50, turn: 45",
            "height: 3.50, at: (10, 5), size: (4, 2), turn: -45"
        )
    );
    assert_eq!(
        dragged(&text, "obstacles", Handle::Size, vec2(-6.0, 8.0), Mirror::NorthSouth),
        map("at: (-10.0, 5), size: (8, 6), height: 3.50", "height: 3.50, at: (10, 5), size: (4, 2)")
    );
}

#[test]
fn a_twin_keeps_what_was_not_changed() {
    let map = |z: u32| {
        let west = format!("Block(at: (-10, {z}), size: (4, 2), height: 3, colour: \"#0000ff\")");
        format!(
            "(size: (80, 80), obstacles: [{west}, Block(at: (10, {z}), size: (5, 2), height: 4, colour: \"#ff0000\")])"
        )
    };
    assert_eq!(dragged(&map(5), "obstacles", Handle::Whole, vec2(-10.0, 8.0), Mirror::WestEast), map(8));
}

#[test]
fn all_that_can_be_placed_makes_a_map_that_builds_and_is_taken_away_again_with_its_twin() {
    let setup = bots_match();
    let text = read(checkout("assets/templates/map.ron"));
    for stock in shelves(&setup.rules, "mud").into_iter().flat_map(|(_, shelf)| shelf) {
        let before = MapPlan::of(text.as_str().into());
        let place = Edit::Place { list: stock.list, entry: stock.entry, at: vec2(20.0, 12.0) };
        let plan = MapPlan::of(before.edited(&place, Mirror::HalfTurn).into());
        assert_eq!(
            plan.pieces.len() - before.pieces.len(),
            if stock.title == "Bumps" { 1 } else { 2 },
            "{}",
            plan.text
        );
        assert_eq!(preview(&plan.text).flaws, []);
        let id = PieceId { list: stock.list, index: before.count(stock.list) };
        assert_eq!(preview(&plan.edited(&Edit::Remove(id), Mirror::HalfTurn)).setup.map, preview(&text).setup.map);
    }
}

#[test]
fn what_is_buried_or_walled_in_is_flagged_and_bots_fight_on_from_where_they_were() {
    let open = r#"(size: (100, 100), spawns: [(-30, 0), (0, 30), (0, -30)], bonuses: [(kind: "life", at: (30, 0))], "#;
    let mut before = preview(&format!("{open})")).start(None, PlayersSeat::Bot).unwrap();
    for _ in 0..300 {
        before.step();
    }
    let walls = r#"tiles: [(at: (30, 0), size: 4, height: 3, rows: ["XXXXX", "X...X", "X...X", "X...X", "XXXXX"])]"#
        .replace('X', "#");
    let changed = preview(&format!("{open}{walls}, obstacles: [Rock(at: (-30, 0), radius: 3, height: 3)])"));
    let flaws: Vec<_> = changed.flaws.iter().map(|flaw| (flaw.list, flaw.index, &flaw.cause[..29])).collect();
    assert_eq!(
        flaws,
        [("spawns", 0, "this spawn point is inside an"), ("bonuses", 0, "this bonus spot cannot be rea")]
    );
    assert!(
        !changed.cut_off.is_empty()
            && changed.cut_off.iter().flatten().all(|corner| corner.distance(vec2(30.0, 0.0)) < 8.0)
    );

    let after = changed.start(Some(&before), PlayersSeat::DroppedAt(vec2(-40.0, 40.0))).unwrap();
    assert_eq!(after.snapshot().tank(after.player().unwrap()).at().round(), vec2(-40.0, 40.0));
    let pairs = before.snapshot().tanks.iter().zip(&after.snapshot().tanks).skip(1);
    let kept =
        pairs.filter(|(was, is)| was.at().distance(is.at()) < 0.1 && (was.life, &was.ammo) == (is.life, &is.ammo));
    assert!(kept.count() >= 3);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_of_a_shipped_map_changes_one_piece_and_keeps_the_comments(file: Index, piece: Index, kind in 0..5u8, x in -40..40i16) {
        static RULES: std::sync::LazyLock<Setup> = std::sync::LazyLock::new(bots_match);
        let text = read(file.get(&files_under(&checkout("maps"), "ron")));
        let plan = MapPlan::of(text.as_str().into());
        let piece = piece.get(&plan.pieces);
        let Some(entry) = plan.entry(piece.id).filter(|_| piece.id.list != "bases") else { return Ok(()) };
        let to = vec2(x.into(), 3.25);
        let (edit, gained) = match kind {
            0 => (Edit::Change(piece.moved(to)), 0),
            1 => (Edit::Change(piece.turned(x.into())), 0),
            2 => (Edit::Remove(piece.id), -1),
            3 => (Edit::Reorder(piece.id, piece.id.index + 1), 0),
            _ => (Edit::Place { list: piece.id.list, entry: entry.to_owned(), at: to }, 1),
        };
        let after = MapPlan::of(plan.edited(&edit, Mirror::Off).into());
        MapFile::parse(&Source::new("m.ron", &after.text), &RULES.rules, 2).unwrap();
        prop_assert_eq!(after.pieces.len() as isize - plan.pieces.len() as isize, gained);
        let entries: Vec<_> = after.pieces.iter().map(|each| after.entry(each.id)).collect();
        prop_assert!(plan.pieces.iter().all(|other| other.id == piece.id || entries.contains(&plan.entry(other.id))));
        for comment in text.lines().filter(|line| line.trim_start().starts_with("//")) {
            prop_assert!(after.text.contains(comment), "{comment}");
        }
    }
}
