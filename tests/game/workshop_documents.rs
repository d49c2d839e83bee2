//! Saving a file that is being edited, and losing nothing.

use bjs_arena::files::Origin;
use bjs_arena::workshop::{Document, Store, way_back_to};

use crate::folder::{Folder, assert_says, checkout, files_under, read};

fn store(folder: &Folder) -> Store {
    Store { folder: folder.path("store") }
}

fn open(folder: &Folder) -> Document {
    let origin = Origin::Disk(folder.path("bot.lua"));
    Document::open(&origin, &origin, store(folder)).unwrap()
}

fn versions(document: &Document) -> Vec<String> {
    document.versions().into_iter().map(|version| version.text).collect()
}

#[test]
fn a_save_from_outside_is_taken_up_unless_there_is_unsaved_work_and_is_never_replaced_unasked() {
    let folder = Folder::new();
    let mut document = open(folder.write("bot.lua", "a\n"));
    folder.write("bot.lua", "outside\n");
    document.look_outside();
    assert!(&**document.text() == "outside\n" && !document.is_unsaved());

    document.edit("mine\n", None);
    assert!(!document.is_in_conflict());
    // Of the same length, and not looked for.
    folder.write("bot.lua", "OUTSIDE\n");
    assert_says(&document.save().unwrap_err().summary(), &["bot.lua", "changed outside"]);
    assert_eq!(read(folder.path("bot.lua")), "OUTSIDE\n");
    document.keep_mine();
    document.save().unwrap();
    assert_eq!((read(folder.path("bot.lua")), versions(&document)), ("mine\n".into(), vec!["OUTSIDE\n".into()]));
}

#[test]
fn work_that_is_recovered_knows_whether_its_file_has_changed_since() {
    for (meanwhile, is_in_conflict) in [("a\n", false), ("other\n", true)] {
        let folder = Folder::new();
        let mut document = open(folder.write("bot.lua", "a\n"));
        document.edit("mine\n", None);
        document.back_up().unwrap();
        std::mem::forget(document);

        let mut document = open(folder.write("bot.lua", meanwhile));
        assert!(document.is_recovered && &**document.text() == "mine\n");
        assert_eq!((document.is_in_conflict(), document.save().is_err()), (is_in_conflict, is_in_conflict));
        document.revert();
        drop(document);
        assert_eq!(store(&folder).all_unsaved(), []);
    }
}

#[test]
fn a_drag_is_undone_as_one_and_undoing_all_leaves_nothing_unsaved() {
    let folder = Folder::new();
    let mut document = open(folder.write("bot.lua", "0"));
    for (text, gesture) in [("1", 7), ("2", 7), ("3", 8)] {
        document.edit(text, Some(gesture));
    }
    document.undo();
    assert_eq!(&**document.text(), "2");
    document.undo();
    assert!(!document.is_unsaved());
    document.redo();
    assert_eq!(&**document.text(), "2");
}

#[test]
fn a_file_that_is_read_only_too_large_or_in_another_encoding_is_refused_by_name() {
    let folder = Folder::new();
    let origin = Origin::Disk(folder.path("bot.lua"));
    for (bytes, cause) in [(vec![b' '; 600_000], "512 KiB"), (b"x = 'caf\xe9'".to_vec(), "not UTF-8")] {
        let fault = Document::open(&origin, &origin, store(folder.write("bot.lua", bytes))).err().unwrap();
        assert_says(&fault.summary(), &["bot.lua", cause]);
    }
    let mut document = open(folder.write("bot.lua", "a"));
    let mut permissions = folder.path("bot.lua").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("bot.lua"), permissions).unwrap();
    document.edit("b", None);
    assert_says(&document.save().unwrap_err().summary(), &["bot.lua", "read-only"]);
    assert!(document.is_unsaved() && document.versions().is_empty());
}

#[test]
fn version_1_of_unsaved_work_and_of_a_version_opens_and_a_later_or_damaged_one_is_left_alone() {
    let folder = Folder::new();
    let mut document = open(folder.write("bot.lua", "a\n"));
    document.edit("b\n", None);
    document.save().unwrap();
    document.edit("c\n", None);
    drop(document);
    let [unsaved, version] =
        ["unsaved", "versions"].map(|kind| files_under(&folder.path("store").join(kind), "json").remove(0));
    std::fs::copy(checkout("tests/samples/workshop-unsaved-1.json"), &unsaved).unwrap();
    std::fs::copy(checkout("tests/samples/workshop-version-1.json"), &version).unwrap();
    let document = open(&folder);
    assert_eq!((&**document.text(), versions(&document)), ("-- Zoë's\nreturn 2\n", vec!["return 1\n".to_owned()]));
    drop(document);

    let origin = Origin::Disk(folder.path("bot.lua"));
    for (record, cause) in [(r#"{"version": 2}"#, "version 2"), (r#"{"version": 1, "te"#, "damaged")] {
        std::fs::write(&unsaved, record).unwrap();
        assert_says(&Document::open(&origin, &origin, store(&folder)).err().unwrap().summary(), &[".json", cause]);
        assert_eq!(read(&unsaved), record);
    }
}

#[test]
fn a_version_keeps_the_bytes_that_its_text_cannot_hold() {
    let folder = Folder::new();
    let original = b"-- p\xf8\xedklad\r\nreturn 1\r\n";
    let mut document = open(folder.write("bot.lua", original));
    document.edit("return 2\n", None);
    document.save().unwrap();
    assert_eq!(document.versions().len(), 1);
    assert_eq!(std::fs::read(&files_under(&folder.path("store"), "original")[0]).unwrap(), original);
}

#[test]
fn unsaved_work_outlives_a_second_window_that_gives_it_up_and_the_deleting_of_its_file() {
    let folder = Folder::new();
    let mut first = open(folder.write("bot.lua", "a\n"));
    first.edit("mine\n", None);
    first.back_up().unwrap();
    open(&folder).revert();
    first.back_up().unwrap();
    std::mem::forget(first);

    std::fs::remove_file(folder.path("bot.lua")).unwrap();
    assert_eq!(read(way_back_to(&store(&folder).all_unsaved()[0]).unwrap()), "mine\n");
}

#[test]
fn a_file_does_not_grow_past_what_can_be_opened_from_inside_or_outside() {
    let folder = Folder::new();
    let large = " ".repeat(600_000);
    let mut document = open(folder.write("bot.lua", "a"));
    document.edit(&large, None);
    assert_says(&document.save().unwrap_err().summary(), &["bot.lua", "512 KiB"]);
    document.edit("b", None);
    folder.write("bot.lua", &large);
    document.look_outside();
    assert_says(&document.save().unwrap_err().summary(), &["512 KiB"]);
    assert_eq!((&**document.text(), read(folder.path("bot.lua"))), ("b", large));
}
