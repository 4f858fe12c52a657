//! What users have on their disks from release 0.1.0. That release made the files beside this one:
//!
//! ```text
//! dg doors detect pack
//! dg batch pack --seeds 1..2 -o batch --format schem,plan,html
//! gzip -n batch/*.html
//! dg build pack --seed 1 -o world
//! dg build pack --seed 2 --into world --at 6,70,0
//! dg schema room -o schemas
//! ```

use std::fs;
use std::path::Path;

use dg::files::source::Source;

use crate::support::{Project, gunzip};

const BATCH: &str = "batch pack --seeds 1..3 -o batch --format schem,plan,html --json";

fn stored() -> Project {
    let project = Project::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/stored");
    for file in Source::Disk.files_under(&folder).unwrap() {
        let name = file.to_str().unwrap();
        let content = fs::read(folder.join(name)).unwrap();
        match name.strip_suffix(".gz") {
            Some(name) => project.write(name, gunzip(&content)),
            None => project.write(name, content),
        };
    }
    project
}

#[test]
fn a_batch_is_verified_and_resumed() {
    let project = stored();
    project.dg("verify batch").succeeds().says(&["2 seeds whole"]);
    fs::remove_file(project.path("batch/2.schem")).unwrap();
    let totals = project.dg(BATCH).json();
    assert_eq!((&totals["kept"], &totals["built"]), (&1.into(), &2.into()));
    project.dg("verify batch").succeeds().says(&["3 seeds whole"]);
}

#[test]
fn an_edited_page_is_kept_though_it_has_no_checksum() {
    let project = stored();
    let edited = project.text("batch/1.html").replace("Dungeon", "Mine");
    project.write("batch/1.html", &edited).dg(BATCH).fails_with(&["seed 1 failed", "edited"]);
    project.dg("build pack --seed 1 -o batch/1.html").fails_with(&["edited"]);
    assert_eq!(project.text("batch/1.html"), edited);
}

#[test]
fn unchanged_files_are_replaced() {
    let project = stored();
    let again = project.dg("build pack --seed 9 -o batch/1.schem -o batch/1.json");
    assert_eq!(again.succeeds().stdout.matches("replacing seed 1").count(), 2);
    project.dg("schema -o schemas").succeeds();
    assert_eq!(project.dg("doors detect pack --json").json()["rooms"][0]["outcome"], "upToDate");
}

#[test]
fn a_paste_is_restored_byte_for_byte() {
    let project = stored();
    project.dg("build pack -o world").fails_with(&["opened or changed"]);
    project.dg("restore world").succeeds().says(&["(6, 70, 0)"]);
    // A world has its seed only while every file in it is as it was made.
    assert_eq!(project.dg("inspect world --json").json()["seed"], "1");
}
