//! Handing a script to the text editor of the desktop.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Asks the desktop to open a script as text, and never to run it. Where it cannot, the path on screen is enough.
pub fn open_in_editor(path: &Path) {
    let (opener, flags): (&str, &[&str]) = if cfg!(windows) {
        ("notepad", &[])
    } else if cfg!(target_os = "macos") {
        ("open", &["-t"])
    } else {
        ("xdg-open", &[])
    };
    let is_lua = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"));
    if let Some(path) = std::path::absolute(path).ok().filter(is_lua) {
        std::thread::spawn(move || Command::new(opener).args(flags).arg(path).stdin(Stdio::null()).output());
    }
}
