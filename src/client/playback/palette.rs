//! The colours that are not a map's or the rules'.

use bevy::color::color_difference::EuclideanDistance;
use bevy::prelude::{Color, Oklaba};

use crate::sim::MarkKind;

pub const STORM: [u8; 3] = [0xb0, 0x5c, 0xff];
pub const CONTESTED: [u8; 3] = [0xff, 0x5a, 0x62];

pub fn of_mark(kind: MarkKind) -> [u8; 3] {
    match kind {
        MarkKind::Reach => [0xff, 0xd2, 0x3c],
        MarkKind::Hold => [0x4d, 0xe0, 0xf0],
        MarkKind::Protect => [0x5f, 0xdc, 0x82],
        MarkKind::Destroy | MarkKind::Avoid => CONTESTED,
    }
}

/// For tanks that are on no team. A player chooses among them.
pub const PAINTS: [(&str, [u8; 3]); 14] = [
    ("Blue", [0x2f, 0x7f, 0xf0]),
    ("Orange", [0xf5, 0x7a, 0x1f]),
    ("Yellow", [0xf7, 0xd0, 0x2c]),
    ("Violet", [0xb0, 0x4c, 0xe0]),
    ("Red", [0xe0, 0x2c, 0x3c]),
    ("Turquoise", [0x1f, 0xc9, 0xc0]),
    ("Pink", [0xf2, 0x7c, 0xc0]),
    ("White", [0xee, 0xee, 0xe6]),
    ("Forest", [0x22, 0x7a, 0x46]),
    ("Slate", [0x6a, 0x70, 0x88]),
    ("Lime", [0xa8, 0xe0, 0x30]),
    ("Wine", [0x86, 0x22, 0x4a]),
    ("Sand", [0xc8, 0xa4, 0x6c]),
    ("Midnight", [0x2a, 0x30, 0x62]),
];

/// Two colours that are nearer than this in Oklab could be taken for each other in a fight.
const ALIKE: f32 = 0.13;

pub fn tank(index: usize) -> [u8; 3] {
    PAINTS[index % PAINTS.len()].1
}

fn are_alike(a: [u8; 3], b: [u8; 3]) -> bool {
    Oklaba::from(colour(a)).distance(&colour(b).into()) < ALIKE
}

/// A colour for each of `count` tanks. The first of `players` has `paint`, and no tank looks like any player's.
pub fn tanks(count: usize, players: &[usize], paint: [u8; 3]) -> Vec<[u8; 3]> {
    let mut spare = PAINTS.map(|(_, paint)| paint).to_vec();
    let mut colours = vec![None; count];
    for (number, &player) in players.iter().enumerate() {
        let own = if number == 0 { paint } else { spare[0] };
        spare.retain(|&other| !are_alike(own, other));
        colours[player] = Some(own);
    }
    let mut spare = spare.into_iter().cycle();
    colours.into_iter().filter_map(|own| own.or_else(|| spare.next())).collect()
}

/// A team that is named after one of these has that colour. They differ in lightness as well as in
/// hue, so that they stay apart with any kind of colour blindness.
const TEAMS: [(&str, [u8; 3]); 6] = [
    ("blue", [0x2f, 0x7f, 0xf0]),
    ("orange", [0xf5, 0x8f, 0x1f]),
    ("white", [0xf4, 0xf4, 0xf0]),
    ("red", [0xb0, 0x1c, 0x2c]),
    ("yellow", [0xfa, 0xe0, 0x20]),
    ("green", [0x2c, 0xb8, 0x98]),
];

/// A colour for each team: its own if its name is one, and else the first that is left.
pub fn teams(names: &[String]) -> Vec<[u8; 3]> {
    let named =
        |name: &String| TEAMS.iter().find(|(colour, _)| name.eq_ignore_ascii_case(colour)).map(|&(_, colour)| colour);
    let taken: Vec<[u8; 3]> = names.iter().filter_map(named).collect();
    let mut spare =
        TEAMS.iter().map(|&(_, colour)| colour).filter(|colour| !taken.contains(colour)).chain((3..).map(tank));
    names.iter().filter_map(|name| named(name).or_else(|| spare.next())).collect()
}

pub fn colour([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// From `0xrrggbb`.
pub fn hex(value: u32) -> Color {
    let [_, rgb @ ..] = value.to_be_bytes();
    colour(rgb)
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;

    use super::*;

    #[test]
    fn whatever_their_paint_no_other_tank_looks_like_a_players() {
        for (_, paint) in PAINTS {
            let players = [20, 0, 7, 63];
            let colours = tanks(64, &players, paint);
            assert_eq!((colours.len(), colours[20]), (64, paint));
            for player in players {
                assert_eq!(colours.iter().filter(|&&other| are_alike(other, colours[player])).count(), 1);
            }
        }
    }

    #[test]
    fn a_team_named_after_a_colour_has_it() {
        assert_eq!(teams(&["Red", "Owls", "blue"].map(String::from)), [TEAMS[3].1, TEAMS[1].1, TEAMS[0].1]);
    }

    #[test]
    fn team_colours_stay_apart_with_each_kind_of_colour_blindness() {
        // Machado, Oliveira and Fernandes (2009), at full severity, by rows, for linear RGB.
        let protanopia = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
        let deuteranopia = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
        let tritanopia = [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]];
        for rows in [protanopia, deuteranopia, tritanopia] {
            let seen = TEAMS.map(|(name, rgb)| {
                let seen = Mat3::from_cols_array_2d(&rows).transpose() * colour(rgb).to_linear().to_vec3();
                (name, Oklaba::from(LinearRgba::from_vec3(seen.clamp(Vec3::ZERO, Vec3::ONE))))
            });
            for (a, b) in seen.iter().flat_map(|a| seen.iter().map(move |b| (a, b))).filter(|(a, b)| a.0 < b.0) {
                // Three times the least difference that the eye can tell.
                assert!(a.1.distance(&b.1) > 0.06, "{} and {}: {}", a.0, b.0, a.1.distance(&b.1));
            }
        }
    }
}
