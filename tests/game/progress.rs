//! The progress file: whatever happens to it, nothing that was won is lost.

use bjs_arena::content::Difficulty;
use bjs_arena::missions::{Best, Course, Progress, ProgressFile};

use crate::folder::{Folder, assert_says, checkout, read};

const NAMES: [&str; 2] = ["progress.ron", "progress.spare.ron"];

fn sample() -> String {
    read(checkout("tests/samples/progress-1.ron"))
}

fn kept_in(folder: &Folder) -> ProgressFile {
    ProgressFile { folder: folder.path("") }
}

fn second_lesson() -> Progress {
    Progress::of_lesson(&Course::School.missions()[1])
}

#[test]
fn progress_of_version_1_is_read_whole_and_a_harder_win_counts_on_an_easier_difficulty() {
    let folder = Folder::new();
    let (progress, faults) = kept_in(folder.write("progress.ron", sample())).read();
    let first = &Course::Campaign.missions()[0];
    assert_eq!(
        (faults, progress.unlocked(), progress.has_passed(&Course::School.missions()[0])),
        (Vec::new(), 2, true)
    );
    assert_eq!(progress.best(first, Difficulty::Easy), Some(Best { medals: [1, 2, 3].into(), ticks: 4000 }));
    assert_eq!(progress.best(first, Difficulty::Normal), Some(Best { medals: [1, 2].into(), ticks: 5000 }));
    kept_in(&folder).add(&second_lesson()).unwrap();
    assert_says(&read(folder.path("progress.ron")), &["a_mission_of_another_release", "77"]);
}

#[test]
fn either_file_may_be_cut_short_or_garbled_and_nothing_is_lost_and_its_bytes_are_kept() {
    let whole = sample();
    let cuts = (0..whole.len() - 2).step_by(23).map(|cut| whole.as_bytes()[..cut].to_vec());
    for (index, damage) in cuts.chain([vec![0; 200], vec![0xff; 9], b"(version: 1)".to_vec()]).enumerate() {
        let folder = Folder::new();
        let file = kept_in(folder.write("progress.ron", &whole));
        file.add(&Progress::default()).unwrap();
        let (mut expected, _) = file.read();
        folder.write(NAMES[index % 2], &damage);
        let (progress, faults) = file.read();
        assert_eq!((&progress, faults.len()), (&expected, 1));

        file.add(&second_lesson()).unwrap();
        expected.merge(&second_lesson());
        assert_eq!(file.read(), (expected, Vec::new()));
        assert_eq!(std::fs::read(folder.path("progress.damaged-1.ron")).unwrap(), damage);
    }
}

#[test]
fn a_later_releases_progress_is_left_as_it_is() {
    let folder = Folder::new();
    let later = "(version: 2, trophies: 9)";
    let fault = kept_in(folder.write("progress.ron", later)).add(&second_lesson()).unwrap_err();
    assert_says(&fault.summary(), &["progress.ron", "version 2", "left as it is"]);
    assert_eq!((read(folder.path("progress.ron")).as_str(), folder.names("").len()), (later, 1));
}

#[test]
fn the_player_is_told_whether_progress_is_safe_starts_afresh_or_is_not_saved() {
    for (texts, news) in [
        (["(", &sample()], "read from its other copy"),
        (["(", ")"], "starts afresh"),
        (["(version: 2)", &sample()], "Nothing that you win is saved"),
    ] {
        let folder = Folder::new();
        let (_, faults) = kept_in(folder.write(NAMES[0], texts[0]).write(NAMES[1], texts[1])).read();
        assert_says(&faults[0].message, &["progress.ron", news]);
    }
}
