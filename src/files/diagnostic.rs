//! A fault in something a user wrote: the file, the place in it, the cause and what to try.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::{clipped, printable};

/// The longest message shown, in characters. A message can quote what the user wrote.
const LONGEST_MESSAGE: usize = 600;

/// A fault, ready to show. `Display` gives the full report, with the line quoted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file at fault, as the user would name it.
    pub file: Option<String>,
    pub place: Option<Box<Place>>,
    pub message: String,
    pub help: Option<String>,
    /// For an error in a script, the calls that led to it, innermost first.
    pub calls: Vec<String>,
}

/// A stretch of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// The whole line.
    pub text: String,
    /// The bytes of `text` at fault.
    span: Range<usize>,
}

impl Place {
    /// The place of the bytes `span` of `text`, cut short at the end of its first line.
    pub fn of_span(text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        let shown = |range: Range<usize>| printable(&text[range]);
        Self {
            line: text[..start].matches('\n').count() + 1,
            text: shown(line_start..line_end),
            span: shown(line_start..start).len()..shown(line_start..end).len(),
        }
    }

    /// The whole of line `line` of `text`, without its indentation.
    pub fn of_line(text: &str, line: usize) -> Self {
        let text = printable(text.lines().nth(line.saturating_sub(1)).unwrap_or(""));
        Self { line, span: text.len() - text.trim_start().len()..text.len(), text }
    }

    /// Keeps only the first `most` characters of the line.
    pub fn clip(&mut self, most: usize) {
        self.text = clipped(&self.text, most);
        self.span = self.text.floor_char_boundary(self.span.start)..self.text.floor_char_boundary(self.span.end);
    }
}

impl Diagnostic {
    /// A fault that belongs to no file.
    pub fn new(message: impl AsRef<str>) -> Self {
        let message = printable(&clipped(message.as_ref(), LONGEST_MESSAGE));
        Self { file: None, place: None, message, help: None, calls: Vec::new() }
    }

    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(printable(&file.to_string()));
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(Box::new(place));
        self
    }

    pub fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.help = Some(printable(help.as_ref()));
        self
    }

    /// `file:line`, or as much of it as is known.
    pub fn location(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.place.as_ref().map_or(file.clone(), |place| format!("{file}:{}", place.line)))
    }

    /// The fault on one line: `file:line: message`.
    pub fn summary(&self) -> String {
        let location = self.location().map_or(String::new(), |location| location + ": ");
        let help = self.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
        format!("{location}{}{help}", self.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = match (&self.file, &self.place) {
            (Some(file), None) => format!("{file}: {}", self.message),
            _ => self.message.clone(),
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(place) = &self.place {
            let snippet = Snippet::source(&place.text).line_start(place.line).path(self.file.as_deref());
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.span.clone())));
        }
        if !self.calls.is_empty() {
            group = group.element(Level::NOTE.message(format!("the call stack:\n{}", self.calls.join("\n"))));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}
