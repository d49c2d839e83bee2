//! The values that a match file hands to a script.

use ron::Value;
use serde::{Deserialize, Serialize};

use super::check::{At, Checked};

/// The most keys and values in one set of options, in all.
const MOST_VALUES: usize = 2000;

/// Numbers, texts, `true` and `false`, and lists and maps of them, each under a name.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct ScriptOptions(pub Value);

impl ScriptOptions {
    pub(super) fn check(&self, at: &At) -> Checked {
        if !matches!(self.0, Value::Map(_) | Value::Unit) {
            return Err(at.fault("each option needs a name").with_help("write them like `{\"range\": 30}`"));
        }
        let mut unchecked = vec![&self.0];
        let mut count = 0;
        while let Some(value) = unchecked.pop() {
            match value {
                Value::Bool(_) | Value::String(_) => {}
                Value::Number(number) if number.into_f64().is_finite() => {}
                Value::Unit if count == 0 => {}
                Value::Seq(items) => unchecked.extend(items),
                Value::Map(map) if map.keys().all(|key| matches!(key, Value::String(_))) => {
                    unchecked.extend(map.values());
                }
                _ => {
                    let cause = "an option is a finite number, a text, `true`, `false`, or a list or a map of those";
                    return Err(at.fault(cause).with_help("put a text, and each key of a map, in double quotes"));
                }
            }
            count += 1;
            if count > MOST_VALUES {
                return Err(at.fault(format!("`options` can hold {MOST_VALUES} values")));
            }
        }
        Ok(())
    }
}
