//! Turning an edited text back into its file's bytes, so that a save changes only the lines that were edited.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use similar::{Algorithm, DiffTag};

/// After this long, the search for lines that are unchanged settles for those that it has found.
const DIFF_TIME: Duration = Duration::from_secs(2);

/// What a file that held `old` should hold to read as `text`. It keeps its encoding, and each line that stays keeps its
/// bytes. A new line ends as the one that it replaces did, or else as most do.
pub fn rewritten(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let (mark, body) = old.split_at(mark_length);
    if encoding == UTF_8 {
        return [mark, &rewritten_utf_8(body, text)].concat();
    }
    let narrow = rewritten_utf_8(encoding.decode_without_bom_handling(body).0.as_bytes(), text);
    let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    mark.iter().copied().chain(String::from_utf8_lossy(&narrow).encode_utf16().flat_map(to_bytes)).collect()
}

#[derive(Clone, Copy)]
struct Line<'a> {
    body: &'a [u8],
    /// Empty for the last line.
    ending: &'a [u8],
}

fn lines(mut bytes: &[u8]) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while let Some(end) = bytes.iter().position(|byte| b"\r\n".contains(byte)) {
        let next = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        lines.push(Line { body: &bytes[..end], ending: &bytes[end..next] });
        bytes = &bytes[next..];
    }
    lines.push(Line { body: bytes, ending: b"" });
    lines
}

fn rewritten_utf_8(old: &[u8], text: &str) -> Vec<u8> {
    let old = lines(old);
    let read: Vec<_> = old.iter().map(|line| String::from_utf8_lossy(line.body)).collect();
    let new: Vec<_> = text.split('\n').map(Cow::from).collect();
    let count = |ending: &&[u8]| old.iter().filter(|line| line.ending == *ending).count();
    let usual: &[u8] = [&b"\r"[..], b"\r\n", b"\n"].into_iter().max_by_key(count).unwrap_or_default();

    let sources = sources(&read, &new);
    let mut is_kept = vec![false; old.len()];
    for source in sources.iter().flatten().filter(|source| source.is_same) {
        is_kept[source.line] = true;
    }
    let removed = old.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
    let mut unread: Vec<&[u8]> = removed.filter_map(|(line, _)| unreadable_tail(line.body)).collect();
    let mut bytes = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        match source.filter(|source| source.is_same) {
            Some(source) => bytes.extend(old[source.line].body),
            None => bytes.extend(with_old_tail(&new[index], &mut unread)),
        }
        if index + 1 < new.len() {
            let ending =
                source.map(|source| old[source.line].ending).filter(|ending| !ending.is_empty()).unwrap_or(usual);
            // An empty line that ended in LF would join a CR before it.
            bytes.extend(if bytes.ends_with(b"\r") && ending == b"\n" { b"\r" } else { ending });
        }
    }
    bytes
}

/// The old line that a new one is, or replaces.
#[derive(Clone, Copy)]
struct Source {
    line: usize,
    is_same: bool,
}

/// One for each new line. Of old lines that read alike, it is the one that follows on from the line before.
fn sources(old: &[Cow<str>], new: &[Cow<str>]) -> Vec<Option<Source>> {
    let mut sources: Vec<Option<Source>> = Vec::new();
    for change in similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + DIFF_TIME)) {
        let mut lines = change.old_range();
        for index in change.new_range() {
            let is_same = change.tag() == DiffTag::Equal;
            let next = sources.last().map_or(Some(0), |before| before.map(|before| before.line + 1));
            let follows_on = next.filter(|&next| is_same && old.get(next) == Some(&new[index]));
            sources.push(lines.next().map(|line| Source { line: follows_on.unwrap_or(line), is_same }));
        }
    }
    sources
}

/// A line from its first byte that is not UTF-8, which a comment may have.
fn unreadable_tail(line: &[u8]) -> Option<&[u8]> {
    std::str::from_utf8(line).err().map(|error| &line[error.valid_up_to()..])
}

/// The bytes of `line`. If it ends as one of `tails` reads, it has that one's bytes again.
fn with_old_tail(line: &str, tails: &mut Vec<&[u8]>) -> Vec<u8> {
    let Some((head, tail)) = line.find('\u{fffd}').map(|start| line.split_at(start)) else { return line.into() };
    match tails.iter().position(|old| String::from_utf8_lossy(old) == tail) {
        Some(index) => [head.as_bytes(), tails.remove(index)].concat(),
        None => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::files::text::decode;

    #[test]
    fn old_lines_keep_their_bytes_and_new_ones_end_as_most_do() {
        let old = b"\xef\xbb\xbfa\r\nb\nx = 1 -- caf\xe9\r\nlast";
        let text = "new\na\nb\nx = 25 -- caf\u{fffd}\nlast\nmore";
        assert_eq!(rewritten(old, text), b"\xef\xbb\xbfnew\r\na\r\nb\nx = 25 -- caf\xe9\r\nlast\r\nmore");
        assert_eq!(rewritten(b"\xff\xfea\0\r\0\n\0", "a\nž\n"), b"\xff\xfea\0\r\0\n\0\x7e\x01\r\0\n\0");
        assert_eq!(rewritten(b"", "a\nb"), b"a\nb");
    }

    #[test]
    fn a_file_reads_as_the_text_that_was_saved_and_is_the_same_if_that_is() {
        let settings = ProptestConfig {
            cases: 3000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        let bytes = prop::collection::vec(prop::sample::select(b"ab\r\n\n\xe9".to_vec()), 0..16);
        proptest!(settings, |(old in bytes, text in "[abž\n\u{fffd}]{0,12}")| {
            prop_assert_eq!(&rewritten(&old, &decode(&old).0), &old);
            prop_assert_eq!(decode(&rewritten(&old, &text)).0, text);
        });
    }
}
