//! Text as people save it and type it: encodings, near misses, and printing it safely.

/// What to do about bytes that are not text.
pub const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

/// Decodes UTF-8, or what a byte-order mark names, and makes every line end `\n`. Also says whether any bytes could
/// not be read: U+FFFD stands for those.
pub fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), is_lossy)
}

/// What to say of a character that is in a file by accident, and is hard to see there.
pub fn stray(c: char) -> Option<&'static str> {
    Some(match c {
        '“' | '”' | '„' | '‘' | '’' => "this line has a curly quote: type a straight one",
        '−' | '–' => "this line has a dash: type a plain minus",
        '\u{a0}' | '\u{200b}' | '\u{feff}' => "this line has an invisible character that is not a space: type it again",
        '\u{1b}' => "this line has a terminal's colour code in it",
        '\0' => "this line has a NUL character: save the file as UTF-8, if it is text at all",
        _ => return None,
    })
}

/// Spells out the characters that a terminal would obey, so that users' text stays text.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => safe.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => safe.extend(c.escape_unicode()),
            c if c.is_control() => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe
}

/// The first `most` characters of `text`, with an ellipsis if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The same for a tank's name. The number at its end, which tells it from its fellows, is kept.
#[cfg(feature = "client")]
pub fn short_name(name: &str, most: usize) -> String {
    match name.rsplit_once(' ').filter(|(_, number)| number.len() <= 4 && number.parse::<u16>().is_ok()) {
        Some((stem, number)) if name.chars().count() > most => {
            format!("{} {number}", clipped(stem, most.saturating_sub(number.len() + 1)))
        }
        _ => clipped(name, most),
    }
}

/// The last part of a path, with either kind of slash.
pub fn without_folder(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// The last two parts of a path, which tell `tanks/hrp.lua` from `brains/hrp.lua`.
#[cfg(feature = "client")]
pub fn with_its_folder(path: &str) -> &str {
    path.rmatch_indices(['/', '\\']).nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}

/// What a tank is called after its script.
pub fn script_name(path: &str) -> &str {
    let name = without_folder(path);
    name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("lua")).map_or(name, |(stem, _)| stem)
}

/// Whether two names are the same but for letter case and the spelling of "armour" and "colour".
pub fn same_name(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace("armor", "armour").replace("color", "colour");
    a == b || plain(a) == plain(b)
}

/// The name among `valid` that `found` is a near miss for.
pub fn nearest<'v>(found: &str, valid: &'v [String]) -> Option<&'v String> {
    let found = clipped(found, 64).to_lowercase();
    valid
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&found, &name.to_lowercase()), name))
        .min_by_key(|&(distance, _)| distance)
        .filter(|(distance, name)| *distance <= name.len().max(found.len()).div_ceil(3))
        .map(|(_, name)| name)
        .or_else(|| valid.iter().find(|name| found.len() > 2 && name.to_lowercase().starts_with(&found)))
}

/// Advice for a name that is not among `valid`: the nearest one, or else all of them.
pub fn suggestion<S: AsRef<str>>(found: &str, valid: impl IntoIterator<Item = S>) -> String {
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match nearest(found, &valid) {
        Some(name) => format!("did you mean `{name}`?"),
        None if valid.is_empty() => "nothing is allowed here".to_owned(),
        None => format!("choose from `{}`", valid.join("`, `")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let wide =
            |to_bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> { text.encode_utf16().flat_map(to_bytes).collect() };
        for bytes in [
            "\u{feff}(é)\r\n".as_bytes().to_vec(),
            "(é)\r".as_bytes().to_vec(),
            wide(u16::to_le_bytes, "\u{feff}(é)\r\n"),
            wide(u16::to_be_bytes, "\u{feff}(é)\n"),
        ] {
            assert_eq!(decode(&bytes), ("(é)\n".to_owned(), false));
        }
    }

    #[test]
    fn no_other_encoding_is_guessed_at() {
        assert_eq!(decode(&["Ž\n".as_bytes(), b"// caf\xe9\n"].concat()), ("Ž\n// caf\u{fffd}\n".to_owned(), true));
    }

    #[test]
    fn terminal_controls_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2J\nž\u{202e}"), "a\\u{1b}[2J\\nž\\u{202e}");
    }

    #[test]
    fn a_near_miss_gets_one_name_and_a_far_one_gets_all() {
        assert_eq!(suggestion("Hevy", ["scout", "heavy"]), "did you mean `heavy`?");
        assert_eq!(suggestion("zeppelin", ["scout", "heavy"]), "choose from `scout`, `heavy`");
    }
}
