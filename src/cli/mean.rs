//! `bjs mean`: the interval that the lab gives its own figures, for any other.

use super::terminal;
use crate::files::text::clipped;
use crate::files::{Diagnostic, Place, Source};
use crate::lab::Estimate;

/// The sum of the squares of smaller numbers cannot overflow.
const LARGEST: f64 = 1e100;

pub fn mean(json: bool) -> Result<(), Diagnostic> {
    let source = Source::standard_input()?;
    let estimate = Estimate::of(&numbers_in(&source)?);
    match estimate.margin {
        _ if json => terminal::print(serde_json::json!(estimate)),
        Some(margin) => terminal::print(format!("{:.3} ± {margin:.3}", estimate.mean)),
        None => terminal::print(format!("{:.3}", estimate.mean)),
    }
}

fn numbers_in(source: &Source) -> Result<Vec<f64>, Diagnostic> {
    let mut numbers = Vec::new();
    for (line_number, line) in (1..).zip(source.text.lines()) {
        for word in line.split_whitespace() {
            let Some(number) = word.parse::<f64>().ok().filter(|number| number.abs() < LARGEST) else {
                let fault = Diagnostic::new(format!("`{}` is not a number, or is too large", clipped(word, 40)));
                return Err(fault.in_file(&source.origin).at(Place::of_line(&source.text, line_number)));
            };
            numbers.push(number);
        }
    }
    if numbers.is_empty() {
        return Err(Diagnostic::new("there are no numbers").in_file(&source.origin));
    }
    Ok(numbers)
}
