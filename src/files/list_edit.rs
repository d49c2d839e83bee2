//! Adding to, taking from and reordering what stands between brackets, in Lua or RON, as a person would by hand.
//!
//! Each gives the changes to make. No other byte moves.

use std::ops::Range;

const INDENT: &str = "    ";

/// New text for some bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// `text` with all of `splices`. Of those that overlap, the first has its way, and the bytes of all go.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    let mut result = String::new();
    let mut done = 0;
    for splice in splices {
        if splice.span.start >= done {
            result += &text[done..splice.span.start];
            result += &splice.text;
        }
        done = done.max(splice.span.end);
    }
    result + &text[done..]
}

#[derive(Clone, Debug, PartialEq)]
pub struct List {
    /// With its brackets.
    pub span: Range<usize>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub span: Range<usize>,
    /// Where the comma after it is.
    pub comma: Option<usize>,
}

impl Item {
    fn end(&self) -> usize {
        self.comma.map_or(self.span.end, |comma| comma + 1)
    }
}

impl List {
    /// Adds `new` after the item at `index`, or last.
    pub fn insert_after(&self, text: &str, index: Option<usize>, new: &str) -> Vec<Splice> {
        let Some(item) = index.map_or(self.items.last(), |index| self.items.get(index)) else {
            return vec![self.first_item(text, new)];
        };
        let Some(next_line) = line_after(text, item.end()) else {
            return vec![Splice::insert(item.span.end, format!(", {new}"))];
        };
        let comma = Splice::insert(item.span.end, if item.comma.is_some() { "" } else { "," });
        vec![comma, Splice::insert(next_line, format!("{}{new},\n", indent_at(text, item.span.start)))]
    }

    /// Adds `new` before all else.
    pub fn insert_first(&self, text: &str, new: &str) -> Vec<Splice> {
        let Some(first) = self.items.first() else { return vec![self.first_item(text, new)] };
        match line_after(text, self.span.start + 1) {
            Some(line) => vec![Splice::insert(line, format!("{}{new},\n", indent_at(text, first.span.start)))],
            None => vec![Splice::insert(first.span.start, format!("{new}, "))],
        }
    }

    /// A list in square brackets is opened out, so that each later item has a line too.
    fn first_item(&self, text: &str, new: &str) -> Splice {
        let inside = self.span.start + 1..self.span.end - 1;
        let indent = indent_at(text, self.span.start);
        match line_after(text, inside.start) {
            Some(line) => Splice::insert(line, format!("{indent}{INDENT}{new},\n")),
            None if text[self.span.start..].starts_with('[') => {
                Splice::insert(inside.start, format!("\n{indent}{INDENT}{new},\n{indent}"))
            }
            None if inside.is_empty() => Splice::insert(inside.start, format!(" {new} ")),
            None => Splice::insert(inside.start, format!(" {new}")),
        }
    }

    /// An item that has lines to itself takes them along, with the comment at their end.
    pub fn remove(&self, text: &str, index: usize) -> Vec<Splice> {
        let item = &self.items[index];
        let erase = |span| Splice::new(span, "");
        if let Some(lines) = own_lines(text, item) {
            return vec![erase(lines)];
        }
        let spaces_before = text[..item.span.start].trim_end_matches([' ', '\t']).len();
        let Some(comma) = item.comma else {
            let comma_before = index.checked_sub(1).and_then(|before| self.items[before].comma);
            let is_beside = comma_before.is_some_and(|comma| comma + 1 == spaces_before);
            return vec![erase(spaces_before - usize::from(is_beside)..item.span.end)];
        };
        if line_after(text, comma + 1).is_some() {
            return vec![erase(spaces_before..item.span.end), erase(comma..comma + 1)];
        }
        let next = text.len() - text[comma + 1..].trim_start_matches([' ', '\t']).len();
        vec![erase(item.span.clone()), erase(comma..next)]
    }

    /// Moves the item at `from` to where the one at `to` is. Items that have lines to themselves keep their comments.
    pub fn shift(&self, text: &str, from: usize, to: usize) -> Vec<Splice> {
        let passed = from.min(to)..=from.max(to);
        let blocks: Option<Vec<Splice>> = passed.clone().map(|index| self.block(text, index)).collect();
        let bare = |item: &Item| Splice::new(item.span.clone(), &text[item.span.clone()]);
        let places = blocks.unwrap_or_else(|| self.items[passed].iter().map(bare).collect());
        let mut texts: Vec<String> = places.iter().map(|place| place.text.clone()).collect();
        if from < to {
            texts.rotate_left(1);
        } else {
            texts.rotate_right(1);
        }
        places.into_iter().zip(texts).map(|(place, text)| Splice::new(place.span, text)).collect()
    }

    /// An item's own lines and the comments just above them, and what they say once the item has a comma.
    fn block(&self, text: &str, index: usize) -> Option<Splice> {
        let item = &self.items[index];
        let mut lines = own_lines(text, item)?;
        let gap_start = index.checked_sub(1).map_or(self.span.start, |before| self.items[before].end());
        let gap = &text[gap_start..lines.start];
        if !gap.contains("--[") && !gap.contains("/*") {
            let above: Vec<&str> = gap.split_inclusive('\n').skip(1).collect();
            let comments = above.iter().rev().take_while(|line| is_line_comment(line.trim_start()));
            lines.start -= comments.map(|line| line.len()).sum::<usize>();
        }
        let comma = if item.comma.is_some() { "" } else { "," };
        let block = [&text[lines.start..item.span.end], comma, &text[item.span.end..lines.end]].concat();
        Some(Splice::new(lines, block))
    }
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// That of the line which `at` is on.
pub fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn is_line_comment(text: &str) -> bool {
    text.starts_with("//") || (text.starts_with("--") && !text.starts_with("--[[") && !text.starts_with("--[="))
}

/// Where the next line starts, if this one has nothing from `at` on but a comment.
pub fn line_after(text: &str, at: usize) -> Option<usize> {
    let (rest, _) = text[at..].split_once('\n')?;
    (rest.trim().is_empty() || is_line_comment(rest.trim_start())).then(|| at + rest.len() + 1)
}

fn own_lines(text: &str, item: &Item) -> Option<Range<usize>> {
    let start = line_start(text, item.span.start);
    let is_alone = text[start..item.span.start].trim().is_empty() && text[item.span.end..item.end()].trim().len() <= 1;
    is_alone.then_some(start..line_after(text, item.end())?)
}
