//! A league's matches as CSV, with a row for each bot in each.

use super::Record;
use crate::files::text::printable;
use crate::files::{Diagnostic, Output};
use crate::session::TankResult;

/// Without it, Excel reads the file in the machine's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn sheet(records: &[Record]) -> Result<Vec<u8>, Diagnostic> {
    let mut rows = vec![Output::SHEET_HEADINGS.split(',').map(String::from).collect::<Vec<_>>()];
    for (record, league_match) in records.iter().filter_map(|record| Some((record, record.league.as_ref()?))) {
        for ((seat, (bot, tank)), place) in (1..).zip(record.bot_records()).zip(record.places()) {
            let where_played = [
                league_match.number.to_string(),
                league_match.kind().to_owned(),
                text(&record.result.map),
                record.result.seed.to_string(),
            ];
            let who = [format!("{seat}"), text(&bot.name), place.to_string()];
            let notes = [text(bot.forfeit.as_deref().unwrap_or_default()), text(&league_match.command)];
            rows.push([&where_played[..], &who, &tank.as_ref().map(figures).unwrap_or_default(), &notes].concat());
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    rows.iter().try_for_each(|row| writer.write_record(row)).map_err(|error| Diagnostic::new(error.to_string()))?;
    writer.into_inner().map_err(|error| Diagnostic::new(error.to_string()))
}

fn figures(tank: &TankResult) -> [String; 8] {
    let counts = [tank.kills, tank.deaths, tank.falls, tank.shots, tank.hits, tank.bonuses, tank.script_errors];
    std::array::from_fn(|column| {
        column.checked_sub(1).map_or(tank.score.to_string(), |count| counts[count].to_string())
    })
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
