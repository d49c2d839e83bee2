//! The numbers that a script offers for tuning, each marked in the comment of its line:
//!
//! ```lua
//! distance = 6, -- @tune 2..30
//! ```

use std::ops::Range;

use super::check::Checked;
use crate::files::{Diagnostic, Place, Source};

const MARK: &str = "@tune";
const EXAMPLE: &str = "mark a number like this: `distance = 6, -- @tune 2..30`, and add `whole` for whole numbers";
const MOST: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Tunable {
    pub name: String,
    pub value: f64,
    pub low: f64,
    pub high: f64,
    whole: bool,
    /// The bytes of the value in its script.
    span: Range<usize>,
}

impl Tunable {
    /// All that a script has, which must be at least one.
    pub fn all_in(script: &Source) -> Checked<Vec<Self>> {
        let mut all = Vec::new();
        let mut start = 0;
        let fault = |cause: &str| Diagnostic::new(cause).in_file(&script.origin).with_help(EXAMPLE);
        for (number, line) in (1..).zip(script.text.split_inclusive('\n')) {
            let marked = line.split_once("--").and_then(|(code, comment)| Some((code, comment.split_once(MARK)?.1)));
            if let Some((code, range)) = marked.filter(|(code, _)| !code.trim().is_empty()) {
                let tunable = Self::parse(code, range, start);
                all.push(tunable.map_err(|cause| fault(cause).at(Place::of_line(&script.text, number)))?);
            }
            start += line.len();
        }
        match all.len() {
            0 => Err(fault("this script marks no number for tuning")),
            1..=MOST => Ok(all),
            _ => Err(Diagnostic::new(format!("at most {MOST} numbers can be tuned at once")).in_file(&script.origin)),
        }
    }

    fn parse(code: &str, range: &str, start: usize) -> Result<Self, &'static str> {
        let unfit = "a line with `@tune` must set one name to a plain number";
        let (before, after) = code.split_once('=').ok_or(unfit)?;
        let literal = after.trim().trim_end_matches([',', ';', '}', ')', ' ']);
        let name =
            before.trim_end().rsplit([' ', '\t', '{', '(']).next().filter(|name| !name.is_empty()).ok_or(unfit)?;
        let value = number(literal).ok_or(unfit)?;
        let (low, high, whole) = bounds(range).ok_or("`@tune` needs a range, from low to high")?;
        if !(low..=high).contains(&value) {
            return Err("the number is outside its range");
        }
        if whole && (low.fract() != 0.0 || high.fract() != 0.0) {
            return Err("the range of a `whole` number must be whole too");
        }
        let from = start + code.len() - after.trim_start().len();
        Ok(Self { name: name.to_owned(), value, low, high, whole, span: from..from + literal.len() })
    }

    /// The range that a line's comment marks, if any.
    pub fn range_in(line: &str) -> Option<[f64; 2]> {
        let (low, high, _) = bounds(line.split_once("--")?.1.split_once(MARK)?.1)?;
        Some([low, high])
    }

    /// Where its value stands in its range, from 0 to 1.
    pub fn share(&self) -> f64 {
        (self.value - self.low) / (self.high - self.low)
    }

    /// The value at `share` of its range, with no more digits than matter.
    pub fn at(&self, share: f64) -> f64 {
        let digits = if self.whole { 0.0 } else { (2.0 - (self.high - self.low).log10().floor()).clamp(0.0, 15.0) };
        let steps = 10f64.powf(digits);
        // Adding zero turns a negative zero into a plain one.
        (((self.low + share * (self.high - self.low)) * steps).round() / steps).clamp(self.low, self.high) + 0.0
    }

    /// The script's `text`, with each number at its share of its range.
    pub fn rewrite(all: &[Self], shares: &[f64], text: &str) -> String {
        let mut text = text.to_owned();
        for (tunable, &share) in all.iter().zip(shares).rev() {
            text.replace_range(tunable.span.clone(), &tunable.at(share).to_string());
        }
        text
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse::<f64>().ok().filter(|number| number.abs() < 1e15)
}

/// What follows a mark: its low and high ends, and whether it asks for whole numbers.
fn bounds(range: &str) -> Option<(f64, f64, bool)> {
    let (low, rest) = range.split_once("..")?;
    let mut words = rest.split_whitespace();
    Some((number(low)?, number(words.next()?)?, words.next() == Some("whole"))).filter(|(low, high, _)| low < high)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_in(text: &str) -> Checked<Vec<Tunable>> {
        Tunable::all_in(&Source::new("bot.lua", text))
    }

    #[test]
    fn only_the_marked_numbers_change() {
        let text = |a: &str, b: &str| {
            format!(
                "-- é x = 1 -- @tune 0..2\nlocal a = {a} -- near @tune -1..1\nreturn f {{ b={b} }} --@tune 1 .. 9 whole\nc = 3"
            )
        };
        let all = all_in(&text("-0.5", "2")).unwrap();
        assert_eq!(
            all.iter().map(|each| (each.name.as_str(), each.share())).collect::<Vec<_>>(),
            [("a", 0.25), ("b", 0.125)]
        );
        assert_eq!(Tunable::rewrite(&all, &[0.666_666, 0.57], &text("-0.5", "2")), text("0.33", "6"));
        assert_eq!(Tunable::rewrite(&all, &[-3.0, 7.0], &text("-0.5", "2")), text("-1", "9"));
    }

    #[test]
    fn a_faulty_mark_is_refused_at_its_line() {
        for line in [
            "a = b -- @tune 0..1",
            "a = 1 -- @tune",
            "a = 1 -- @tune 2..0",
            "a = 5 -- @tune 0..1",
            "a = 1 -- @tune 0..inf",
            "a = 1, b = 1 -- @tune 0..2",
        ] {
            assert_eq!(all_in(&format!("\n{line}")).unwrap_err().location().unwrap(), "bot.lua:2", "{line}");
        }
    }
}
