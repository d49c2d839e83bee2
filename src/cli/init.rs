//! `bjs init`: an editable copy of the shipped content. It never overwrites a file.

use std::path::Path;

use super::terminal;
use crate::files::text::printable;
use crate::files::{Diagnostic, Origin, save};

/// Sets up the Lua language server for an editor that opens the whole folder.
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.1",
  "runtime.path": ["?.lua", "ai_scripts/?.lua"],
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.ignoreDir": ["ai_scripts/specs"],
  "workspace.checkThirdParty": false
}
"#;

pub fn init(folder: &Path) -> Result<(), Diagnostic> {
    let mut written = 0;
    let mut kept = 0;
    for (path, bytes) in Origin::shipped().chain([(".luarc.json".into(), EDITOR_SETTINGS.as_bytes())]) {
        if save::new_file(&folder.join(path), bytes)? {
            written += 1;
        } else {
            kept += 1;
        }
    }
    let folder = printable(&folder.to_string_lossy());
    let kept = if kept == 0 { String::new() } else { format!(", and left {kept} that were there as they are") };
    terminal::print(format!(
        "Wrote {written} files to {folder}{kept}.\nRun `bjs` in that folder, and edit ai_scripts/tanks/ while you play."
    ))
}
