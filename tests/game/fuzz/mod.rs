//! Input that nobody would write. Each is refused in words, or works.
//!
//! `BJS_FUZZ=N` tries N times as many.

mod content;
mod missions;
mod replays;
mod steps;
mod workshop;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::folder::{checkout, read};

const NUMBERS: [&str; 22] = [
    "0", "-0.0", "1", "-1", "0.01", "0.1", "0.25", "0.5", "2", "4", "10", "60", "200", "-500", "500", "5000", "10000",
    "-10000", "1e6", "1e39", "NaN", "inf",
];

fn cases(count: u32) -> ProptestConfig {
    let times = std::env::var("BJS_FUZZ").ok().and_then(|times| times.parse().ok()).unwrap_or(1);
    let rng_seed = prop::test_runner::RngSeed::Fixed(1);
    ProptestConfig {
        cases: count * times,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Default::default()
    }
}

fn sample(name: &str) -> String {
    let text = read(checkout(name));
    text.lines().filter(|line| !line.trim().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// `text` with some of its numbers changed to extremes.
fn with_extremes(text: String, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec((any::<Index>(), select(&NUMBERS[..])), 1..=most).prop_map(move |changes| {
        let mut pieces: Vec<&str> = text.split_inclusive([' ', '(', ')', ',']).collect();
        let is_number = |piece: &str| piece[..piece.len() - 1].parse::<f32>().is_ok();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|&index| is_number(pieces[index])).collect();
        let changed: Vec<(usize, String)> = changes
            .iter()
            .map(|(which, number)| (*which.get(&numbers), number))
            .map(|(index, number)| (index, format!("{number}{}", &pieces[index][pieces[index].len() - 1..])))
            .collect();
        for (index, piece) in changed.iter() {
            pieces[*index] = piece;
        }
        pieces.concat()
    })
}

/// `bytes` with a few changed, cut out, or repeated.
fn mangled(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec((any::<Index>(), any::<u8>(), 0..4), 1..4).prop_map(move |changes| {
        let mut bytes = bytes.clone();
        for (place, byte, how) in changes {
            let start = place.index(bytes.len());
            let stretch = start..(start + usize::from(byte % 16)).min(bytes.len() - 1);
            match how {
                0 => drop(bytes.drain(stretch)),
                1 => drop(bytes.splice(start..start, bytes[stretch].to_vec())),
                _ => bytes[start] = byte,
            }
        }
        bytes
    })
}

/// Runs a fuzzer whose inputs must not all be refused, or it would reach nothing past the checks.
fn fuzz<T: std::fmt::Debug>(count: u32, inputs: impl Strategy<Value = T>, is_accepted: impl Fn(T) -> bool) {
    let accepted = std::cell::Cell::new(0);
    let settings = cases(count);
    let total = settings.cases;
    proptest!(settings, |(input in inputs)| accepted.set(accepted.get() + u32::from(is_accepted(input))));
    println!("{} of {total} were accepted", accepted.get());
    assert!((1..total).contains(&accepted.get()));
}

/// `text` with a few of its words and marks cut out, repeated, or replaced by others of them or by extreme numbers.
fn reworded(text: String) -> impl Strategy<Value = String> {
    let change = (any::<Index>(), any::<Index>(), 0..4);
    prop::collection::vec(change, 1..4).prop_map(move |changes| {
        let mut words = words(&text);
        for (place, other, how) in changes {
            let place = place.index(words.len());
            match how {
                0 => words[place] = "",
                1 => words.insert(place, words[place]),
                2 => words[place] = *other.get(&words),
                _ => words[place] = *other.get(&NUMBERS),
            }
        }
        words.concat()
    })
}

/// Each word or mark, with the spaces after it.
fn words(text: &str) -> Vec<&str> {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut words = Vec::new();
    let mut start = 0;
    for ((at, letter), before) in text.char_indices().skip(1).zip(text.chars()) {
        let goes_on = letter.is_whitespace() || (is_in_a_word(letter) && is_in_a_word(before));
        if !goes_on {
            words.push(&text[start..at]);
            start = at;
        }
    }
    words.push(&text[start..]);
    words
}
