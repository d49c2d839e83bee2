//! The map and scenario files of the Moving AI pathfinding benchmarks (N. R. Sturtevant, 2012).

use super::check::Checked;
use crate::files::{Diagnostic, Place, Source};

/// The longest side of a map, in cells.
const LONGEST_SIDE: usize = 8192;

/// Which cells are open, row by row from the top left.
pub struct Level {
    pub width: usize,
    pub height: usize,
    pub open: Vec<bool>,
}

/// A start and a goal, each as a column and a row.
pub struct Query {
    pub start: (i32, i32),
    pub goal: (i32, i32),
}

fn fault(source: &Source, line: usize, message: impl AsRef<str>) -> Diagnostic {
    let mut place = Place::of_line(&source.text, line);
    place.clip(100);
    Diagnostic::new(message).in_file(&source.origin).at(place)
}

/// Each line that is not blank, trimmed, with its number.
fn lines(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(source.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

impl Level {
    pub fn is_named_by(source: &Source) -> bool {
        source.origin.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"))
    }

    pub fn parse(source: &Source) -> Checked<Self> {
        let mut lines = lines(source);
        let mut width = None;
        let mut height = None;
        let mut last = 1;
        let (width, height) = loop {
            let (number, line) =
                lines.next().ok_or_else(|| fault(source, last, "the file ends before its `map` line"))?;
            let side = |text: &str| {
                let side = text.parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
                side.ok_or_else(|| {
                    fault(source, number, format!("a side must be a whole number from 1 to {LONGEST_SIDE}"))
                })
            };
            last = number;
            match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ["type", "octile"] => {}
                ["type", other] => {
                    let fault = fault(source, number, format!("maps of the type `{other}` are not read"));
                    return Err(fault.with_help("only `octile` is, in which no path cuts a corner"));
                }
                ["width", text] => width = Some(side(text)?),
                ["height", text] => height = Some(side(text)?),
                ["map"] => {
                    break width
                        .zip(height)
                        .ok_or_else(|| fault(source, number, "`height` and `width` must come before `map`"))?;
                }
                _ => return Err(fault(source, number, "expected `type octile`, `height N`, `width N` or `map`")),
            }
        };
        let mut open = Vec::new();
        for (number, row) in lines {
            if let Some(other) =
                row.chars().find(|cell| !matches!(cell.to_ascii_uppercase(), '.' | 'G' | 'S' | '@' | 'O' | 'T' | 'W'))
            {
                return Err(fault(source, number, format!("`{other}` is not a cell"))
                    .with_help("`.`, `G` and `S` are open, and `@`, `O`, `T` and `W` are blocked"));
            } else if row.len() != width {
                return Err(fault(
                    source,
                    number,
                    format!("this row has {} cells, and the width is {width}", row.len()),
                ));
            } else if open.len() == width * height {
                return Err(fault(source, number, format!("the height is {height}, and this is one more row")));
            }
            open.extend(row.bytes().map(|cell| matches!(cell.to_ascii_uppercase(), b'.' | b'G' | b'S')));
            last = number;
        }
        if open.len() < width * height {
            return Err(fault(
                source,
                last,
                format!("the map ends after {} rows, and the height is {height}", open.len() / width),
            ));
        }
        Ok(Self { width, height, open })
    }

    /// Reads a scenario file that is meant for this map.
    pub fn queries(&self, source: &Source) -> Checked<Vec<Query>> {
        let mut lines = lines(source).peekable();
        // Version 0 need not say so.
        let version = lines.next_if(|(_, line)| line.to_lowercase().starts_with("version"));
        let has_sizes = match version.map(|(number, line)| (number, line["version".len()..].trim())) {
            None if lines.peek().is_none() => return Err(fault(source, 1, "the file is empty")),
            None | Some((_, "0" | "0.0")) => false,
            Some((_, "1" | "1.0")) => true,
            Some((number, _)) => return Err(fault(source, number, "a scenario file is `version 1` or `version 0`")),
        };
        lines
            .map(|(number, line)| self.query(line, has_sizes).map_err(|message| fault(source, number, message)))
            .collect()
    }

    fn query(&self, line: &str, has_sizes: bool) -> Result<Query, String> {
        // From the end, because the map's name may have spaces in it.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let (size, [start_x, start_y, goal_x, goal_y, length]) = match (has_sizes, &fields[..]) {
            (true, &[_, _, .., width, height, a, b, c, d, e]) => (Some((width, height)), [a, b, c, d, e]),
            (false, &[_, _, .., a, b, c, d, e]) => (None, [a, b, c, d, e]),
            (true, _) => {
                return Err(
                    "a query has nine fields: bucket, map, width, height, start x and y, goal x and y, and length"
                        .into(),
                );
            }
            (false, _) => {
                return Err("with no `version 1` line, a query has seven fields: bucket, map, start x and y, goal x and y, and length".into());
            }
        };
        let whole = |text: &str| text.parse::<i32>().map_err(|_| format!("`{text}` is not a whole number"));
        if let Some((width, height)) = size
            && (whole(width)?, whole(height)?) != (self.width as i32, self.height as i32)
        {
            return Err(format!(
                "this query is for a map of {width} by {height}, and the map is {} by {}",
                self.width, self.height
            ));
        }
        let cell = |x: &str, y: &str| {
            let x = whole(x)?;
            let y = whole(y)?;
            ((0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y))
                .then_some((x, y))
                .ok_or_else(|| format!("({x}, {y}) is off the map"))
        };
        let query = Query { start: cell(start_x, start_y)?, goal: cell(goal_x, goal_y)? };
        length.parse::<f64>().map_err(|_| format!("`{length}` is not a length"))?;
        Ok(query)
    }
}
