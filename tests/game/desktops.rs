//! The window on other desktops, and when its machine lets it down.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::folder::{Folder, Process, Ran, assert_says, read};
use crate::screen::{Game, Screen, staged};

#[test]
fn under_wayland_the_window_opens_and_draws_the_match() {
    let folder = staged();
    let runtime = tempfile::tempdir().unwrap();
    let weston = Command::new("weston")
        .args(["--backend=headless-backend.so", "--use-pixman", "--socket=bjs", "--no-config", "--idle-time=0"])
        .env("XDG_RUNTIME_DIR", runtime.path())
        .stderr(Stdio::null())
        .spawn();
    let _weston = Process(weston.expect("this test needs Weston, which scripts/test installs"));
    let is_listening = |_| {
        std::thread::sleep(Duration::from_millis(50));
        runtime.path().join("bjs").exists()
    };
    assert!((0..1200).any(is_listening));
    let mut game = folder.command("play m.ron --screenshot shot.png --at 2");
    Ran::of(game.env("XDG_RUNTIME_DIR", runtime.path()).env("WAYLAND_DISPLAY", "bjs").output().unwrap()).succeeded();
    let (width, pixels) = folder.picture("shot.png");
    let grass = pixels.iter().filter(|[red, green, blue]| green > red && green > blue).count();
    assert!(width >= 640 && (pixels.len() / 4..pixels.len()).contains(&grass), "{grass} of {}", pixels.len());
}

#[test]
fn a_failed_start_from_a_desktop_says_why_in_a_dialog_and_plays_nothing() {
    let folder = Folder::new();
    let screen = Screen::new();
    folder.write("bin/zenity", "#!/bin/sh\necho \"$@\" > dialog");
    std::fs::set_permissions(folder.path("bin/zenity"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut game = screen.bjs(&folder, "");
    game.env("PATH", folder.path("bin")).envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "none.json")));
    let ran = Ran::of(game.output().unwrap());
    assert_eq!((ran.status, &*ran.out), (Some(1), ""));
    assert_says(&read(folder.path("dialog")), &["--error", "no graphics adapter", "Vulkan driver"]);
}

#[test]
fn when_the_graphics_device_is_lost_a_hosted_match_is_saved_and_its_guests_are_told() {
    let screen = Screen::new();
    let folder = Folder::new();
    let mut command = screen.bjs(&folder, "");
    command.env("BJS_LOSE_GRAPHICS_AT", "300").env("PATH", "");
    let mut game = Game::spawn(command, screen, folder);
    game.focus();
    game.choose("Play with friends", "Down");
    game.choose("Host a game", "Down");
    game.input("key Return", "has joined");
    let guests_folder = Folder::new();
    let mut guest = guests_folder.command("join 127.0.0.1 --bot hrp --name Bob");
    let guest = guest.stderr(Stdio::piped()).spawn().unwrap();
    game.expect("Bob has joined");
    game.screen.xdotool("key Return");
    game.expect("the graphics device");
    assert_eq!(game.process.0.wait().unwrap().code(), Some(1));
    Ran::of(guest.wait_with_output().unwrap()).refused(&["The host's graphics have failed", "closed the connection"]);
    let verified = game.folder.bjs("replay --verify --json");
    assert!(!verified.err.contains("cut short") && verified.json()["ticks"].as_u64() >= Some(300));
}
