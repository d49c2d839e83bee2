//! Keeping the sound values of a file of settings that has a fault.

use super::Settings;
use crate::files::Source;
use crate::files::locate::top_fields;
use crate::files::text::printable;

/// Each value has the text parsed again, and no sound file has this many in one pair of brackets.
const MOST_VALUES: usize = 64;

pub struct Salvaged {
    pub settings: Settings,
    /// The names of the values that were left out.
    pub lost: Vec<String>,
}

fn parse(fields: &[String]) -> Option<Settings> {
    Settings::parse(&Source::new("settings.ron", &format!("({})", fields.join(",")))).ok()
}

/// The key and the value of each field between the outermost brackets.
fn fields(text: &str) -> Vec<(&str, &str)> {
    top_fields(text).iter().filter_map(|item| Some((item.key?, item.value(text)))).take(MOST_VALUES).collect()
}

/// `None` for a file of another version, whose values may mean something else.
pub fn salvage(text: &str) -> Option<Salvaged> {
    let mut kept = Vec::new();
    let mut lost = Vec::new();
    for (key, value) in fields(text) {
        let fits = |value: &str| parse(&[&kept[..], &[format!("{key}: {value}")]].concat()).is_some();
        let brackets = if value.starts_with('{') { ["{", "}"] } else { ["(", ")"] };
        let enclosed = |inner: &[String]| format!("{}{}{}", brackets[0], inner.join(","), brackets[1]);
        if fits(value) {
            kept.push(format!("{key}: {value}"));
        } else if key.eq_ignore_ascii_case("version") && value.parse::<u32>().is_ok() {
            return None;
        } else if fits(&enclosed(&[])) && !fields(value).is_empty() {
            let mut inner = Vec::new();
            for (inner_key, inner_value) in fields(value) {
                inner.push(format!("{inner_key}: {inner_value}"));
                if !fits(&enclosed(&inner)) {
                    inner.pop();
                    lost.push(format!("`{key}.{}`", printable(inner_key)));
                }
            }
            kept.push(format!("{key}: {}", enclosed(&inner)));
        } else {
            lost.push(format!("`{}`", printable(key)));
        }
    }
    Some(Salvaged { settings: parse(&kept)?, lost })
}
