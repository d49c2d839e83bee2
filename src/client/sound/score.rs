//! The music, written out: a piece for the menus, and one for the fight that gains a part at a time as it gets close.

use super::instruments::Instrument;

/// A bar has this many steps.
pub const STEPS: usize = 16;

pub struct Piece {
    /// Beats a minute, at no tension and at the most.
    pub tempo: [f32; 2],
    /// One for each bar. Each is its three notes, lowest first.
    pub chords: &'static [&'static str],
    pub parts: &'static [Part],
}

pub struct Part {
    pub instrument: Instrument,
    pub line: Line,
    pub gain: f32,
    /// From -1, on the left, to 1.
    pub pan: f32,
    /// It fades in as the tension rises to this.
    pub from_tension: f32,
}

pub enum Line {
    /// A mark for each step, over and over. `x` and `o` are a loud and a soft beat, a digit is that note of the chord
    /// going on up through the octaves, and `c` is the whole chord. With it go the semitones that it is moved by.
    Pattern(&'static str, i32),
    /// For each bar, eight notes or rests. `-` holds a note.
    Tune(&'static [&'static str]),
}

const fn part(instrument: Instrument, line: Line, gain: f32, pan: f32, from_tension: f32) -> Part {
    Part { instrument, line, gain, pan, from_tension }
}

const D_MINOR: &str = "D3 F3 A3";
const B_FLAT: &str = "Bb2 D3 F3";
const C_MAJOR: &str = "C3 E3 G3";
const F_MAJOR: &str = "F3 A3 C4";
const G_MINOR: &str = "G2 Bb2 D3";
const A_MAJOR: &str = "A2 C#3 E3";

pub const MENU: Piece = Piece {
    tempo: [100.0; 2],
    chords: &[
        F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, B_FLAT, C_MAJOR, //
        D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, G_MINOR, C_MAJOR,
    ],
    parts: &[
        part(Instrument::Pad, Line::Pattern("c.......c.......", 12), 0.07, 0.0, 0.0),
        part(Instrument::Bass, Line::Pattern("1.....1.3.....1.", -12), 0.24, 0.0, 0.0),
        part(Instrument::Pluck, Line::Pattern("1.3.4.3.5.4.3.4.", 12), 0.09, -0.5, 0.0),
        part(Instrument::Kick, Line::Pattern("x.......o.....o.", 0), 0.26, 0.0, 0.0),
        part(Instrument::Snare, Line::Pattern("....o.......o.......o.......o.oo", 0), 0.1, 0.2, 0.0),
        part(Instrument::Bell, Line::Tune(MENU_TUNE), 0.17, 0.3, 0.0),
    ],
};

const MENU_TUNE: &[&str] = &[
    "A4 - - C5 F5 - E5 F5",
    "G5 - E5 - C5 - - .",
    "D5 - - F5 A5 - G5 F5",
    "F5 - D5 - Bb4 - - .",
    "A4 - - C5 F5 - G5 A5",
    "G5 - - E5 C5 - D5 E5",
    "F5 - D5 - Bb4 - D5 -",
    "C5 - - - . . . .",
    ". . A5 G5 F5 - D5 -",
    ". . F5 G5 F5 - D5 -",
    ". . C5 D5 F5 - A5 -",
    "G5 - - - E5 - - -",
    ". . A5 G5 F5 - A5 -",
    "Bb5 - A5 - F5 - D5 -",
    "G5 - - F5 D5 - Bb4 -",
    "C5 - E5 - G5 - - .",
];

pub const FIGHT: Piece = Piece {
    tempo: [122.0, 148.0],
    chords: &[
        D_MINOR, D_MINOR, B_FLAT, C_MAJOR, D_MINOR, D_MINOR, F_MAJOR, A_MAJOR, //
        G_MINOR, G_MINOR, D_MINOR, D_MINOR, B_FLAT, C_MAJOR, A_MAJOR, A_MAJOR,
    ],
    parts: &[
        part(Instrument::Pad, Line::Pattern("c.......c.......", 12), 0.05, 0.0, 0.0),
        part(Instrument::Bass, Line::Pattern("1..1..1.1..1..3.1..1..1.1..1.4.3", -12), 0.24, 0.0, 0.0),
        part(Instrument::Kick, Line::Pattern("x.....o.x.......", 0), 0.32, 0.0, 0.0),
        part(Instrument::Hat, Line::Pattern("..x...x...x...xo", 0), 0.06, 0.4, 0.0),
        part(Instrument::Pluck, Line::Pattern("4..3..2.....3...4..3..5.....4...", 12), 0.1, 0.4, 0.1),
        part(Instrument::Snare, Line::Pattern("....x.......x.......x.......x.oo", 0), 0.2, -0.15, 0.25),
        part(Instrument::Pluck, Line::Pattern("1343134313431353", 12), 0.08, -0.5, 0.45),
        part(Instrument::Kick, Line::Pattern("....x.......x.o.", 0), 0.3, 0.0, 0.6),
        part(Instrument::Brass, Line::Tune(FIGHT_TUNE), 0.21, 0.1, 0.68),
        part(Instrument::Hat, Line::Pattern("xo.oxo.oxo.oxo..", 0), 0.07, -0.4, 0.8),
        part(Instrument::Brass, Line::Pattern("c..c..c.........", 0), 0.07, -0.2, 0.88),
    ],
};

const FIGHT_TUNE: &[&str] = &[
    "D4 - - A4 - - G4 A4",
    "F4 - E4 D4 - - A3 .",
    "D4 - - Bb4 - - A4 Bb4",
    "G4 - F4 E4 - - C4 .",
    "D4 - - A4 - - G4 A4",
    "D5 - C5 A4 - - F4 G4",
    "A4 - - C5 - A4 F4 .",
    "E4 - - - C#5 - - -",
    "D5 - - Bb4 - - G4 A4",
    "Bb4 - C5 D5 - - G4 .",
    "F5 - - E5 - - D5 .",
    "A4 - - - F4 - A4 -",
    "Bb4 - - D5 - - F5 .",
    "E5 - - C5 - - G4 .",
    "A4 - C#5 - E5 - G5 -",
    "E5 - - - . . . .",
];

/// A note to play.
#[derive(Debug, PartialEq)]
pub struct Note {
    /// From the A above middle C. `None` for a drum.
    pub semitones: Option<i32>,
    pub strength: f32,
    /// How many steps it is held for.
    pub steps: usize,
}

/// Of a name such as `Bb4`.
fn semitones(name: &str) -> Option<i32> {
    let letter = "C.D.EF.G.A.B".find(name.chars().next().filter(char::is_ascii_uppercase)?)? as i32;
    let octave = name.chars().last()?.to_digit(10)? as i32;
    Some(letter - 9 + (octave - 4) * 12 + i32::from(name.contains('#')) - i32::from(name.contains('b')))
}

impl Piece {
    /// Those that a part starts at a step, which counts on through every repeat.
    pub fn notes(&self, part: &Part, step: usize) -> Vec<Note> {
        let bar = step / STEPS % self.chords.len();
        match part.line {
            Line::Pattern(marks, moved) => {
                let chord: Vec<i32> = self.chords[bar].split(' ').filter_map(semitones).collect();
                let pitched = |degree: usize| chord[degree % 3] + (degree / 3) as i32 * 12 + moved;
                let note = |degree: usize| Note { semitones: Some(pitched(degree)), strength: 1.0, steps: 2 };
                match marks.as_bytes()[step % marks.len()] {
                    b'x' => vec![Note { semitones: None, strength: 1.0, steps: 1 }],
                    b'o' => vec![Note { semitones: None, strength: 0.55, steps: 1 }],
                    b'c' => (0..3).map(note).collect(),
                    digit @ b'1'..=b'9' => vec![note(usize::from(digit - b'1'))],
                    _ => Vec::new(),
                }
            }
            Line::Tune(_) if step % 2 == 1 => Vec::new(),
            Line::Tune(bars) => {
                let mut rest = bars[bar].split(' ').skip(step % STEPS / 2);
                let Some(pitch) = rest.next().and_then(semitones) else { return Vec::new() };
                let held = rest.take_while(|&mark| mark == "-").count();
                vec![Note { semitones: Some(pitch), strength: 1.0, steps: 2 + 2 * held }]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bar_is_full_and_a_tune_starts_each_on_a_note_of_its_chord() {
        assert_eq!(["A4", "Bb4", "C#5", "A3", "-"].map(semitones), [Some(0), Some(1), Some(4), Some(-12), None]);
        for piece in [MENU, FIGHT] {
            for part in piece.parts {
                let bars = match part.line {
                    Line::Pattern(marks, _) => {
                        assert!(marks.len().is_multiple_of(STEPS), "{marks}");
                        continue;
                    }
                    Line::Tune(bars) => bars,
                };
                assert!(bars.len() == piece.chords.len() && bars.iter().all(|bar| bar.split(' ').count() == 8));
                for step in (0..bars.len()).map(|bar| bar * STEPS) {
                    let chord: Vec<i32> = piece.chords[step / STEPS].split(' ').filter_map(semitones).collect();
                    for pitch in piece.notes(part, step).iter().filter_map(|note| note.semitones) {
                        assert!(chord.iter().any(|tone| (pitch - tone) % 12 == 0), "{}", bars[step / STEPS]);
                    }
                }
            }
        }
    }
}
