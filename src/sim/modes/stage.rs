//! Where a mode's systems go among the battle's own.

use bevy_ecs::prelude::SystemSet;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModeStage {
    /// After shots and rams have done their damage, and before deaths are settled.
    Hazards,
    /// After deaths are settled, and before anything spawns.
    Scoring,
    /// After the snapshot is taken. A mode ends the match by giving that an outcome.
    Outcome,
}
