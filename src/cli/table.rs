//! Tables for the terminal.

use unicode_width::UnicodeWidthStr;

use crate::files::text::printable;

/// Lines up `rows` under `headings`. The first `words` columns are text, and the rest are numbers.
pub fn table(headings: &[&str], words: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    let rows: Vec<Vec<String>> =
        [headings].into_iter().chain(rows.map(|row| row.iter().map(|cell| printable(cell)).collect())).collect();
    let widths: Vec<usize> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column < words { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
