//! Checking parsed values, with faults that point at the value in its file.

use std::ops::RangeInclusive;

use crate::files::locate::{Step, locate};
use crate::files::text::{same_name, suggestion};
use crate::files::{Diagnostic, Place, Source};

/// The longest name of anything, in characters.
pub(super) const LONGEST_NAME: usize = 64;

/// The longest line that describes something in a menu, in characters.
const LONGEST_ABOUT: usize = 500;

/// The only version of each RON format so far. A file with no `version` is version 1.
const FORMAT_VERSION: u32 = 1;

pub type Checked<T = ()> = Result<T, Diagnostic>;

/// A position in a parsed file.
#[derive(Clone)]
pub struct At<'a> {
    source: &'a Source,
    path: Vec<Step>,
}

/// Checks that each named field of `$value` lies in its range.
macro_rules! ranges {
    ($at:expr, $value:expr, { $($field:ident: $range:expr),+ $(,)? }) => {
        $($at.field(stringify!($field)).range($value.$field, $range)?;)+
    };
}
pub(crate) use ranges;

impl<'a> At<'a> {
    pub fn top(source: &'a Source) -> Self {
        Self { source, path: Vec::new() }
    }

    fn down(&self, step: Step) -> Self {
        Self { source: self.source, path: [&self.path[..], &[step]].concat() }
    }

    pub fn field(&self, name: &'static str) -> Self {
        self.down(Step::Field(name))
    }

    pub fn index(&self, index: usize) -> Self {
        self.down(Step::Index(index))
    }

    /// Places `fault` here.
    pub fn place(&self, fault: Diagnostic) -> Diagnostic {
        let text = &self.source.text;
        fault.in_file(&self.source.origin).at(Place::of_span(text, locate(text, &self.path)))
    }

    pub fn fault(&self, message: impl AsRef<str>) -> Diagnostic {
        self.place(Diagnostic::new(message))
    }

    fn label(&self) -> &'static str {
        let name = |step: &Step| if let Step::Field(name) = *step { Some(name) } else { None };
        self.path.iter().rev().find_map(name).unwrap_or("this")
    }

    /// Refuses a number outside `range`, not-a-number included.
    pub fn range<T: PartialOrd + std::fmt::Display>(&self, value: T, range: RangeInclusive<T>) -> Checked {
        if range.contains(&value) {
            return Ok(());
        }
        Err(self.fault(format!("`{}` must be from {} to {}, not {value}", self.label(), range.start(), range.end())))
    }

    /// Refuses a pair of numbers with either outside `range`.
    pub fn pair(&self, (a, b): (f32, f32), range: RangeInclusive<f32>) -> Checked {
        self.index(0).range(a, range.clone())?;
        self.index(1).range(b, range)
    }

    pub fn name(&self, name: &str) -> Checked {
        match name.chars().count() {
            _ if name.trim().is_empty() => Err(self.fault(format!("`{}` cannot be empty", self.label()))),
            ..=LONGEST_NAME => Ok(()),
            length => Err(self.fault(format!("a name can have {LONGEST_NAME} characters, and this has {length}"))),
        }
    }

    /// Checks the `about` field.
    pub fn about(&self, about: &str) -> Checked {
        self.field("about").text(about, LONGEST_ABOUT)
    }

    /// Refuses a text of more than `most` characters.
    pub fn text(&self, text: &str, most: usize) -> Checked {
        let length = text.chars().count();
        if length > most {
            return Err(self.fault(format!("`{}` can have {most} characters, and this has {length}", self.label())));
        }
        Ok(())
    }

    /// Checks a list's length, then each of its items.
    pub fn each<T>(
        &self,
        items: &[T],
        count: RangeInclusive<usize>,
        mut check: impl FnMut(&At, &T) -> Checked,
    ) -> Checked {
        if !count.contains(&items.len()) {
            let label = self.label();
            let least = count.start();
            let most = count.end();
            return Err(self.fault(format!("`{label}` must have from {least} to {most} entries, not {}", items.len())));
        }
        items.iter().enumerate().try_for_each(|(index, item)| check(&self.index(index), item))
    }

    /// Refuses a list in which a `name` is unfit, or is there twice.
    pub fn distinct<'n>(&self, names: impl Iterator<Item = &'n str>) -> Checked {
        let names: Vec<&str> = names.collect();
        for (index, name) in names.iter().enumerate() {
            let at = self.index(index).field("name");
            at.name(name)?;
            if names[..index].iter().any(|earlier| same_name(earlier, name)) {
                return Err(at.fault(format!("`{name}` is defined twice")));
            }
        }
        Ok(())
    }

    /// The index of `name` among `valid`, each of which is a `noun`.
    pub fn one_of<'n>(&self, noun: &str, name: &str, valid: impl Iterator<Item = &'n str> + Clone) -> Checked<usize> {
        let found = valid.clone().position(|valid| same_name(valid, name));
        found
            .ok_or_else(|| self.fault(format!("there is no {noun} called `{name}`")).with_help(suggestion(name, valid)))
    }

    /// Refuses a file written for a later release.
    pub fn version(&self, version: Option<u32>) -> Checked {
        match version {
            None | Some(FORMAT_VERSION) => Ok(()),
            Some(other) => Err(self.field("version").fault(format!(
                "this file is format version {other}, and this release reads version {FORMAT_VERSION}"
            ))),
        }
    }
}
