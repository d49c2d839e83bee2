//! What can be placed on a map, each as it is first written.

use crate::content::Rules;

#[derive(Clone, Debug, PartialEq)]
pub struct Stock {
    pub title: String,
    pub list: &'static str,
    pub entry: String,
}

const GROUND: [(&str, &str); 7] = [
    ("Hill", "Hill(at: (0, 0), radius: 14, height: 3)"),
    ("Plateau", "Plateau(area: Rect(at: (0, 0), size: (16, 16), round: 3), height: 3, edge: 2)"),
    ("Mound", "Plateau(area: Circle(at: (0, 0), radius: 6), height: 2, edge: 6)"),
    ("Ramp", "Ramp(from: (-7, 0), to: (7, 0), width: 9, heights: (0, 3), edge: 2)"),
    ("Pit", "Pit(area: Circle(at: (0, 0), radius: 5), depth: 1.5, edge: 5)"),
    ("Hole", "Hole(area: Circle(at: (0, 0), radius: 5))"),
    ("Bumps", "Bumps(height: 0.4, size: 20)"),
];

const OBSTACLES: [(&str, &str); 9] = [
    ("Block", "Block(at: (0, 0), size: (6, 4), height: 3)"),
    ("House", "House(at: (0, 0), size: (8, 6), height: 3.5)"),
    ("Wall", "Wall(from: (-7, 0), to: (7, 0), thickness: 1, height: 3)"),
    ("Pillar", "Pillar(at: (0, 0), radius: 1.2, height: 4)"),
    ("Rock", "Rock(at: (0, 0), radius: 3, height: 3)"),
    ("Crystal", "Crystal(at: (0, 0), radius: 1.5, height: 5)"),
    ("Tree", "Tree(at: (0, 0), height: 7)"),
    ("Oak", "Oak(at: (0, 0), height: 7)"),
    ("Cactus", "Cactus(at: (0, 0), height: 4.5)"),
];

const PROPS: [(&str, &str); 3] = [
    ("Crate", "Crate(at: (0, 0))"),
    ("Barrel", "Barrel(at: (0, 0))"),
    ("Weak wall", "Wall(from: (-6, 0), to: (6, 0))"),
];

const PATCHES: [(&str, &str); 3] = [
    ("Disc", "Circle(at: (0, 0), radius: 8)"),
    ("Field", "Rect(at: (0, 0), size: (18, 12), round: 2)"),
    ("Track", "Path(points: [(-12, 0), (0, 0), (12, 0)], width: 6)"),
];

/// Under their headings. A patch is of `surface`.
pub fn shelves(rules: &Rules, surface: &str) -> Vec<(&'static str, Vec<Stock>)> {
    let stock = |list, title: &str, entry: String| Stock { title: title.to_owned(), list, entry };
    let shelf =
        |list, all: &[(&str, &str)]| all.iter().map(|(title, entry)| stock(list, title, (*entry).to_owned())).collect();
    let patches =
        PATCHES.map(|(title, area)| stock("surfaces", title, format!("(surface: {surface:?}, area: {area})")));
    let starts = [("spawns", "Spawn"), ("bases", "Bases"), ("zones", "Zone")]
        .map(|(list, title)| stock(list, title, "(0, 0)".to_owned()));
    let bonuses = rules.bonus_names().map(|kind| stock("bonuses", kind, format!("(kind: {kind:?}, at: (0, 0))")));
    vec![
        ("Ground", shelf("terrain", &GROUND)),
        ("Surfaces", patches.into()),
        ("Obstacles", shelf("obstacles", &OBSTACLES)),
        ("Props", shelf("props", &PROPS)),
        ("Places", starts.into()),
        ("Bonuses", bonuses.collect()),
    ]
}
