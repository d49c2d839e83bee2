//! A league's report: one HTML page that needs no other file, and runs no script.

use super::heat_map::HeatMap;
use super::record::LeagueMatch;
use super::{Record, Row, Table};
use crate::files::Output;
use crate::files::text::printable;

/// The most bots that have heat maps of their own, and the most matches that are listed.
const MOST_HEAT_MAPS: usize = 24;
const MOST_LISTED: usize = 20_000;

/// A bot's states, from the one that it spent longest in. The last colour is for all the rest.
const STATE_COLOURS: [&str; 8] =
    ["#55b4ff", "#ffc233", "#5fdc82", "#ff7a8a", "#b892ff", "#3fd6cf", "#ff9a4a", "#6b7790"];

type Played<'a> = (&'a Record, &'a LeagueMatch);

pub fn page(records: &[Record], table: &Table) -> String {
    let played: Vec<Played> = records.iter().filter_map(|record| Some((record, record.league.as_ref()?))).collect();
    let name = escaped(played.first().map_or("", |(_, league_match)| &league_match.name));
    let duels = played.iter().filter(|(_, league_match)| league_match.is_duel()).count();
    let bots = table.rows.len();
    let melees = played.len() - duels;
    let style = include_str!("page.css");
    let title = Output::PAGE_TITLE;
    let sections = [
        ratings(&table.rows),
        matrix(&table.rows),
        states(&table.rows),
        heat_maps(&played, &table.rows),
        matches(&played),
    ]
    .join("\n");
    format!(
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{name}{title}<style>{style}</style></head>
<body><h1><small>BJS ARENA LEAGUE</small>{name}</h1><p>{bots} bots, {duels} duels and {melees} melees.</p>
{sections}
</body></html>
"#
    )
}

fn escaped(text: &str) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")]
        .into_iter()
        .fold(printable(text), |text, (from, to)| text.replace(from, to))
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl FnMut(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

fn section(title: &str, note: &str, body: &str) -> String {
    format!("<h2>{title}</h2><p>{note}</p>{body}")
}

fn grid(class: &str, headings: &str, rows: &str) -> String {
    format!(
        r#"<div class="wide"><table class="{class}"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table></div>"#
    )
}

fn ratings(rows: &[Row]) -> String {
    let bound = |row: &Row, side: f64| row.rating.points + side * 2.0 * row.rating.uncertainty;
    let low = rows.iter().map(|row| bound(row, -1.0)).fold(f64::MAX, f64::min);
    let high = rows.iter().map(|row| bound(row, 1.0)).fold(f64::MIN, f64::max);
    let line = |row: &Row| {
        let [from, middle, to] = [-1.0, 0.0, 1.0].map(|side| (bound(row, side) - low) / (high - low) * 100.0);
        let scale = format!(
            r#"<div class="track"><i style="left:{from:.1}%;width:{:.1}%"></i><b style="left:{middle:.1}%"></b></div>"#,
            to - from
        );
        let cells = each(&row.cells()[1..], |cell| format!("<td>{cell}</td>"));
        format!(r#"<tr><th>{}</th><td class="scale">{scale}</td>{cells}</tr>"#, escaped(&row.name))
    };
    let headings =
        format!("<th>Bot</th><th></th>{}", each(&Row::HEADINGS[1..], |heading| format!("<th>{heading}</th>")));
    let note = "The mean is 25. The uncertainty is one standard deviation, and each bar reaches two either way.";
    section("Ratings", note, &grid("ratings", &headings, &each(rows, line)))
}

fn matrix(rows: &[Row]) -> String {
    let cell = |row: &Row, other: &Row| {
        row.against.get(&other.name).map_or("<td></td>".to_owned(), |&[ahead, level, behind]| {
            let share = (f64::from(ahead) + f64::from(level) / 2.0) / f64::from(ahead + level + behind);
            let colour = if share < 0.5 { "214 84 48" } else { "40 120 214" };
let strength = 0.1 + (share - 0.5).abs() * 1.5;
            format!(r#"<td style="background:rgb({colour}/{strength:.2})">{:.0}%<small>{ahead}–{level}–{behind}</small></td>"#, share * 100.0)
        })
    };
    let line = |row: &Row| format!("<tr><th>{}</th>{}</tr>", escaped(&row.name), each(rows, |other| cell(row, other)));
    let headings = format!("<th></th>{}", each(rows, |row| format!("<th>{}</th>", escaped(&row.name))));
    let note = "How often the bot on the left outscored the one above, in duels and melees: ahead, level and behind. Level counts half.";
    section("Head to head", note, &grid("matrix", &headings, &each(rows, line)))
}

fn states(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let total = row.states.values().sum::<u64>().max(1) as f64;
        let mut shares: Vec<(&str, f64)> =
            row.states.iter().map(|(name, &seconds)| (name.as_str(), seconds as f64 / total * 100.0)).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        if shares.len() > STATE_COLOURS.len() {
            let rest = shares.drain(STATE_COLOURS.len() - 1..).map(|(_, share)| share).sum();
            shares.push(("the rest", rest));
        }
        let parts = || shares.iter().zip(STATE_COLOURS);
        let bar =
            each(parts(), |((_, share), colour)| format!(r#"<i style="flex:{share:.2};background:{colour}"></i>"#));
        let legend = each(parts(), |((name, share), colour)| {
            format!(r#"<span><i style="background:{colour}"></i>{} {share:.0}%</span> "#, escaped(name))
        });
        format!(
            r#"<b>{}</b><div><div class="bar">{bar}</div><div class="legend">{legend}</div></div>"#,
            escaped(&row.name)
        )
    };
    let body = format!(r#"<div class="states">{}</div>"#, each(rows.iter().filter(|row| !row.states.is_empty()), line));
    section(
        "Time in each state",
        "The two outermost states, rules or actions of each bot while it lived, looked at once a second.",
        &body,
    )
}

fn heat_maps(played: &[Played], rows: &[Row]) -> String {
    let mut maps: Vec<Played> = Vec::new();
    for &(record, league_match) in played.iter().filter(|(record, _)| record.result.ticks > 0) {
        maps.extend(
            maps.iter().all(|(_, known)| known.map_file != league_match.map_file).then_some((record, league_match)),
        );
    }
    let map = |(id, &(record, league_match)): (usize, &Played)| {
        let heat = HeatMap::new(id, league_match);
        let figure = |bot: Option<&str>| {
            let bot_records = played
                .iter()
                .filter(|(_, other)| other.map_file == league_match.map_file)
                .flat_map(|(_, league_match)| &league_match.bots);
            let theirs = bot_records.filter(|bot_record| bot.is_none_or(|bot| bot == bot_record.name));
            let deaths: Vec<_> = theirs.flat_map(|bot_record| bot_record.died_at.iter().copied()).collect();
            format!(
                "<figure>{}<figcaption>{}: {}</figcaption></figure>",
                heat.picture(&deaths),
                escaped(bot.unwrap_or("Everyone")),
                deaths.len()
            )
        };
        let bots = rows
            .iter()
            .filter(|row| row.forfeits < row.matches)
            .take(MOST_HEAT_MAPS)
            .map(|row| Some(row.name.as_str()));
        let figures = each([None].into_iter().chain(bots), figure);
        format!(r#"<h3>{}</h3>{}<div class="maps">{figures}</div>"#, escaped(&record.result.map), heat.definitions())
    };
    let note = format!(
        "Where each bot was destroyed, and how often. North is up. Each picture has its own scale: {}",
        HeatMap::key()
    );
    section("Deaths", &note, &each(maps.iter().enumerate(), map))
}

fn matches(played: &[Played]) -> String {
    let line = |&(record, league_match): &Played| {
        let mut bots: Vec<_> = record.bot_records().zip(record.places()).collect();
        bots.sort_by_key(|&(_, place)| place);
        let scores: Vec<String> = bots
            .into_iter()
            .map(|((bot, tank), _)| match (&bot.forfeit, tank) {
                (Some(fault), _) => {
                    format!(r#"{} <small title="{}">forfeits</small>"#, escaped(&bot.name), escaped(fault))
                }
                (None, Some(tank)) => format!("{}&nbsp;<b>{}</b>", escaped(&bot.name), tank.score),
                (None, None) => escaped(&bot.name),
            })
            .collect();
        let map = escaped(&record.result.map);
        let command = escaped(&league_match.command);
        format!(
            "<tr><td>{}</td><td>{map}</td><td>{}</td><td><code>{command}</code></td></tr>\n",
            league_match.number,
            scores.join(" · ")
        )
    };
    let table = grid(
        "text",
        "<th>Match</th><th>Map</th><th>Scores</th><th>Watch it</th>",
        &each(played.iter().take(MOST_LISTED), line),
    );
    let listed =
        if played.len() > MOST_LISTED { format!("The first {MOST_LISTED}") } else { format!("All {}", played.len()) };
    let note =
        "Run a command where the league was run. While the scripts are as they were, it plays the same match again.";
    section("Matches", note, &format!("<details open><summary>{listed}</summary>{table}</details>"))
}
