//! Holding the mouse pointer inside the window, so that no shot clicks another program. Each system has its own way.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Centre,
    Grab(CursorGrabMode),
}

/// What holds the pointer on the system called `os`, a move to a frame.
///
/// A lock leaves the pointer wherever it is, which on Windows and macOS can be over another window. Wayland locks it
/// only inside, and lets no program move it. X11 has no lock, and confines it instead.
fn moves(os: &str) -> &'static [Move] {
    match os {
        "windows" => &[Move::Grab(CursorGrabMode::Confined)],
        "macos" => &[Move::Centre, Move::Grab(CursorGrabMode::Locked)],
        _ => &[Move::Grab(CursorGrabMode::Locked)],
    }
}

#[derive(SystemParam)]
pub struct Pointer<'w, 's> {
    window: Single<'w, 's, (&'static mut Window, &'static mut CursorOptions), With<PrimaryWindow>>,
    /// How many of those moves have been made.
    made: Local<'s, usize>,
}

impl Pointer<'_, '_> {
    pub fn ask_again(&mut self) {
        *self.made = 0;
    }

    pub fn hold(&mut self, is_held: bool) {
        let (window, cursor) = &mut *self.window;
        if !is_held {
            *self.made = 0;
            if !cursor.visible {
                cursor.grab_mode = CursorGrabMode::None;
                cursor.visible = true;
            }
            return;
        }
        let Some(&next) = moves(std::env::consts::OS).get(*self.made) else { return };
        *self.made += 1;
        match next {
            Move::Centre => {
                let middle = window.size() / 2.0;
                window.set_cursor_position(Some(middle));
            }
            Move::Grab(mode) => {
                cursor.grab_mode = mode;
                cursor.visible = false;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_system_locks_a_pointer_that_may_be_outside_and_wayland_is_never_asked_to_move_it() {
        let lock = Move::Grab(CursorGrabMode::Locked);
        assert!(!moves("windows").contains(&lock) && moves("windows").contains(&Move::Grab(CursorGrabMode::Confined)));
        assert_eq!(moves("macos"), [Move::Centre, lock]);
        assert!(!moves("linux").contains(&Move::Centre));
    }
}
