//! Which of the shipped modules a script may require.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::check::{At, Checked};
use crate::files::text::suggestion;
use crate::files::{Origin, copies};

/// The folders of `ai_scripts/` that hold parts of brains. No list can allow anything of the others.
const PARTS: [&str; 3] = ["lib", "skills", "tactics"];

/// Each is a module, such as `lib.plan`, or a whole folder, such as `skills`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Modules(pub Vec<String>);

impl Modules {
    /// The toolkit and the shared skills, and so none of the shipped brains.
    pub fn without_brains() -> Self {
        Self(vec!["lib".to_owned(), "skills".to_owned()])
    }

    pub(super) fn check(&self, at: &At) -> Checked {
        let shipped = Origin::shipped().filter_map(|(path, _)| Self::name_of(&path));
        let valid: Vec<String> =
            PARTS.map(String::from).into_iter().chain(shipped.filter(|name| is_part(name))).collect();
        at.each(&self.0, 0..=valid.len(), |at, name| {
            if valid.contains(name) {
                return Ok(());
            }
            let cause = format!("`{name}` is not one of the game's modules in `lib`, `skills` or `tactics`");
            Err(at.fault(cause).with_help(suggestion(name, &valid)))
        })
    }

    /// What `require` calls the shipped file at `path`.
    pub fn name_of(path: &Path) -> Option<String> {
        let path = path.strip_prefix("ai_scripts").ok()?.with_extension("");
        Some(path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."))
    }

    /// Whether the shipped module `name` may be required by the module at `asker`, or else by the script itself. A
    /// shipped module, and so an edited copy of it, may use the parts that it was shipped with.
    pub fn allows(&self, name: &str, asker: Option<&Origin>) -> bool {
        let is_listed = self.0.iter().any(|listed| listed == name || name.split('.').next() == Some(listed));
        let as_shipped = || Origin::BuiltIn(copies::shipped_path(asker?)?).read().ok();
        is_listed || (is_part(name) && as_shipped().is_some_and(|asker| asker.text.contains(&format!("\"{name}\""))))
    }
}

fn is_part(name: &str) -> bool {
    name.split_once('.').is_some_and(|(folder, _)| PARTS.contains(&folder))
}
