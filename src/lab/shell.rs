//! Writing a path into a command that a user will paste into a shell: sh, PowerShell or cmd.

/// `path` as one word, which is not taken for a flag. Where no spelling suits all three, it suits this system's own.
pub fn shell_word(path: &str) -> String {
    word_for(path, cfg!(windows))
}

fn word_for(path: &str, is_windows: bool) -> String {
    let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    let acts_in_double_quotes: &[char] =
        if is_windows { &['$', '`', '%', '“', '”', '„'] } else { &['$', '`', '!', '"', '\\'] };
    if path.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c)) {
        path
    } else if !path.contains(acts_in_double_quotes) {
        format!("\"{path}\"")
    } else if is_windows {
        let doubled = |c: char| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)));
        format!("'{}'", path.chars().flat_map(doubled).collect::<String>())
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_name_is_spelt_alike_for_every_shell() {
        for is_windows in [false, true] {
            assert_eq!(word_for("class/é.ron", is_windows), "class/é.ron");
            assert_eq!(word_for("-O'Brien & co", is_windows), r#""./-O'Brien & co""#);
        }
        assert_eq!(word_for(r"C:\my bots\", true), r#""C:/my bots/""#);
    }

    #[test]
    fn what_a_shell_would_run_stays_text() {
        assert_eq!(word_for("it's $(rm)", false), r"'it'\''s $(rm)'");
        assert_eq!(word_for("it's $(rm)", true), "'it''s $(rm)'");
    }
}
