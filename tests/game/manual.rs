//! The code in the manual works, and its links lead somewhere.

use crate::folder::{Folder, checkout, files_under, read};

/// The fenced blocks of one language in a page.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

#[test]
fn every_script_of_the_tutorial_plays_its_match() {
    let (page, folder) = (read(checkout("docs/tutorial.md")), Folder::new());
    folder.bjs("init .").succeeded();
    folder.write("mine.ron", &blocks(&page, "ron")[0]);
    let scripts = blocks(&page, "lua");
    assert!(scripts.len() >= 3);
    for script in scripts {
        assert!(script.starts_with("-- ai_scripts/tanks/mine.lua\n"), "{script}");
        let result = folder.write("ai_scripts/tanks/mine.lua", &script).result("mine.ron --time-limit 30");
        let mine = result["tanks"].as_array().unwrap().iter().find(|tank| tank["driver"] == "mine").unwrap();
        assert!(mine["script_errors"] == 0 && mine["distance"].as_f64() > Some(5.0), "{script}\n{mine}");
    }
}

#[test]
fn every_link_and_picture_in_the_manual_exists() {
    let mut links = 0;
    for page in files_under(&checkout("docs"), "md").into_iter().chain([checkout("README.md")]) {
        for link in read(&page)
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
            links += 1;
        }
    }
    assert!(links > 10);
}
