//! No command loses someone's work: edits, links, owners, and what a kill leaves.

use std::fs;

use crate::support::{Project, Room};

fn names(project: &Project, folder: &str) -> Vec<String> {
    let entries = project.path(folder).read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn every_kind_of_output_is_replaced_until_it_is_edited() {
    let project = Project::grid_pack("");
    project.dg("build pack -o plan.json").succeeds();
    for (line, file) in [
        ("build pack -o a.html", "a.html"),
        ("build pack -o a.png", "a.png"),
        ("build pack -o a.json", "a.json"),
        ("inspect pack/boss.schem -o b.html", "b.html"),
        ("inspect plan.json --pack pack -o b.png", "b.png"),
        ("simulate tower --runs 2 --html c.html", "c.html"),
        ("simulate tower --runs 2 -o c.json", "c.json"),
        ("simulate tower --runs 2 --csv c.csv", "c.csv"),
        ("simulate tower --runs 2 --events c.jsonl", "c.jsonl"),
        ("simulate dungeon pack --runs 2 --stats c.yml", "c.yml"),
        ("schema room -o schemas", "schemas/room.schema.json"),
    ] {
        project.dg(line).succeeds();
        project.dg(line).succeeds();
        let mut edited = project.read(file);
        edited.insert(edited.len() - 30, b' ');
        project.write(file, &edited).dg(line).fails_with(&[file, "edited", "--force"]);
        assert!(project.read(file) == edited, "{line}");
        project.dg_with(line, &["--force"]).succeeds();
        assert!(project.read(file) != edited, "{line}");
    }
}

#[test]
fn a_picture_that_an_editor_saved_with_its_text_is_kept() {
    let project = Project::grid_pack("");
    project.dg("build pack -o a.png").succeeds();
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(project.read("a.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels[0] ^= 1;
    let mut edited = Vec::new();
    let encoder = png::Encoder::with_info(&mut edited, reader.info().clone()).unwrap();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    assert!(dg::formats::Stamp::find(&edited).is_some());
    project.write("a.png", &edited).dg("build pack -o a.png").fails_with(&["edited"]);
}

#[test]
fn one_kind_of_output_does_not_replace_another() {
    let project = Project::grid_pack("");
    project.dg("build pack -o a.html -o a.json").succeeds();
    project
        .dg("simulate dungeon pack --runs 1 --html a.html -o a.json")
        .fails_with(&["a.html", "a.json"]);
}

#[test]
fn a_batch_keeps_an_edited_page() {
    let project = Project::grid_pack("");
    let line = "batch pack --seeds 1..2 -o out --format html";
    project.dg(line).succeeds();
    let edited = project.text("out/2.html").replace("Dungeon", "Mine");
    project.write("out/2.html", &edited).dg(line).fails_with(&["seed 2 failed", "edited"]);
    assert_eq!(project.text("out/2.html"), edited);
}

#[test]
fn a_batch_gives_the_warnings_of_a_build_once() {
    let project = Project::grid_pack("");
    let boss = Room::cell("x-").block_with([2, 1, 2], "end_gateway", "{exit_portal: [I; 1, 1, 1]}");
    project.room("boss", &boss);
    let built = project.dg("build pack --seed 1");
    built.succeeds().mentions(&["no editor moves"]);
    assert_eq!(project.dg("batch pack --seeds 1..20 -o out").succeeds().stderr, built.stderr);
}

#[test]
fn what_a_kill_left_is_cleared_and_what_a_live_run_is_making_is_not() {
    let project = Project::grid_pack("");
    for name in ["dead", "dead.new/level.dat", "folder/level.dat", "live", "live.new/level.dat"] {
        project.write(&format!("out/.dg-partial-{name}"), "");
    }
    let live = fs::File::open(project.path("out/.dg-partial-live")).unwrap();
    live.lock().unwrap();
    project.dg("build pack -o out/a.schem").succeeds();
    assert_eq!(names(&project, "out"), [".dg-partial-live", ".dg-partial-live.new", "a.schem"]);
}

#[test]
fn a_world_that_was_caught_between_two_renames_is_put_back() {
    let project = Project::grid_pack("");
    project
        .write("out/.dg-partial-x.old/World/level.dat", "played")
        .write("out/.dg-partial-y.new/level.dat", "new");
    project.dg("build pack -o out/World").fails_with(&["has been put back", "opened or changed"]);
    assert_eq!(names(&project, "out"), ["World"]);

    project
        .write("out/.dg-partial-x.old/World/level.dat", "other")
        .write("out/.dg-partial-z/old/level.dat", "nameless");
    project
        .dg("batch pack --seeds 1..1 -o out")
        .succeeds()
        .mentions(&["World-2", "recovered-world"]);
    let levels = ["World", "World-2", "recovered-world"]
        .map(|name| project.text(&format!("out/{name}/level.dat")));
    assert_eq!(levels, ["played", "other", "nameless"]);
}

#[test]
fn builds_that_share_a_folder_leave_each_other_alone() {
    let project = Project::grid_pack("");
    let start = |number| {
        let line = format!("build pack -q -o out/{number} -o out/{number}.schem");
        project.command().args(line.split(' ')).spawn().unwrap()
    };
    assert!(
        Vec::from_iter((0..12).map(start)).iter_mut().all(|child| child.wait().unwrap().success())
    );
    assert_eq!(names(&project, "out").len(), 24);
}

#[cfg(unix)]
#[test]
fn outputs_are_written_through_links_and_keep_their_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::grid_pack("");
    project.write("out/notes.txt", "");
    for name in ["a.schem", "World", "runs.csv", "out/1.schem"] {
        symlink(project.path("real").join(name), project.path(name)).unwrap();
    }
    project.dg("build pack --seed 1 -o a.schem -o World").succeeds();
    fs::set_permissions(project.path("a.schem"), fs::Permissions::from_mode(0o600)).unwrap();
    project.dg("build pack --seed 2 -o a.schem -o World").succeeds();
    project.dg("simulate tower --runs 1 --csv runs.csv").succeeds();
    project.dg("batch pack --seeds 1..1 -o out").succeeds();
    assert!(
        ["a.schem", "World", "runs.csv", "out/1.schem"]
            .iter()
            .all(|name| project.path(name).is_symlink())
    );
    assert_eq!(names(&project, "real"), ["World", "a.schem", "out", "runs.csv"]);
    assert_eq!(project.dg("inspect real/World --json").json()["seed"], "2");
    assert_eq!(project.path("a.schem").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    project.dg("build pack -o a.schem -o real/a.schem").fails_with(&["two outputs have this name"]);
    symlink("loop.schem", project.path("loop.schem")).unwrap();
    project.dg("build pack -o loop.schem").fails_with(&["in a circle"]);
    symlink("pack/config.yml", project.path("config.json")).unwrap();
    project.dg("build pack -o config.json --force").fails_with(&["one of the inputs"]);
}

/// Only the superuser can give files away. For anyone else, they stay that user's own.
#[cfg(unix)]
#[test]
fn all_that_is_written_in_a_users_folder_belongs_to_that_user() {
    use std::os::unix::fs::{MetadataExt, chown};
    let project = Project::grid_pack("");
    let entries = || walkdir::WalkDir::new(project.path("")).into_iter().map(Result::unwrap);
    let owner =
        |entry: &walkdir::DirEntry| entry.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    if rustix::process::geteuid().is_root() {
        entries().for_each(|entry| chown(entry.path(), Some(1234), Some(4321)).unwrap());
    }
    let user = owner(&entries().next().unwrap());
    for line in [
        "build pack -o deep/er/a.schem -o World",
        "build pack -o deep/er/a.schem -o World",
        "build pack --into World --at 3,70,3",
        "batch pack --seeds 1..2 -o out --format plan,world",
        "simulate tower --runs 1 --csv runs.csv",
        "edit set loops=1 pack",
        "edit add checkpoint pack/boss",
        "init new",
    ] {
        project.dg(line).succeeds();
        assert_eq!(
            entries().find(|entry| owner(entry) != user).map(|entry| entry.into_path()),
            None,
            "{line}"
        );
    }
}
