//! The colours that are not a map's or the rules'.

use bevy::prelude::Color;

/// For seats, or for teams. The first two differ for every kind of colour blindness.
const TANKS: [[u8; 3]; 10] = [
    [0x2f, 0x7f, 0xf0],
    [0xf5, 0x7a, 0x1f],
    [0xf7, 0xd0, 0x2c],
    [0xa8, 0x55, 0xe8],
    [0xe8, 0x3a, 0x44],
    [0x1f, 0xc9, 0xc0],
    [0xf2, 0x7c, 0xc0],
    [0xee, 0xee, 0xe6],
    [0x2c, 0x8a, 0x4e],
    [0x6a, 0x70, 0x88],
];

pub fn tank(index: usize) -> [u8; 3] {
    TANKS[index % TANKS.len()]
}

pub fn colour([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// From `0xrrggbb`.
pub fn hex(value: u32) -> Color {
    let [_, rgb @ ..] = value.to_be_bytes();
    colour(rgb)
}
