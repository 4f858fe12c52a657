//! The HTML page. `tests/browser` tests how it behaves.

use dg::formats::Stamp;
use dg::geometry::{Bounds, Pos};
use dg::minecraft::{BlockState, DataVersion, Grid, Scene};
use dg::plan::{DoorAt, Link, PlacedRoom, Plan, Role};
use dg::render::floor_plan;
use dg::render::picture::Label;

use super::cutaway::Picture;
use crate::support::Project;

const SIZE: Pos = Pos::new(5, 5, 5);

/// Closed boxes in a row, each with its role and the height of its bottom.
fn row(rooms: &[(Role, i32)], links: &[(u32, u32)]) -> (Plan, Scene) {
    let mut grid = Grid::filled(SIZE, BlockState::new("stone", []));
    grid.fill(grid.bounds().grown(-1), BlockState::air());
    let mut scene = Scene::empty(DataVersion::V1_21_1, Bounds::default(), BlockState::air());
    let tile = scene.blocks.add_tile(&grid).unwrap();
    let mut placed = Vec::new();
    for (number, &(role, y)) in (0..).zip(rooms) {
        let origin = Pos::new(number * SIZE.x, y, 0);
        scene.blocks.place(tile, origin);
        placed.push(PlacedRoom {
            name: "cell".into(),
            role,
            origin,
            size: SIZE,
            ..PlacedRoom::default()
        });
    }
    let link = |&(from, to): &(u32, u32)| Link {
        from: DoorAt(from, 0),
        to: DoorAt(to, 0),
        cell: Pos::new(4, 1, 2),
        seals: Vec::new(),
    };
    (Plan::new(placed, links.iter().map(link).collect()), scene)
}

fn page((plan, scene): &(Plan, Scene)) -> String {
    let mut page = Vec::new();
    floor_plan::write(plan, scene, &mut page).unwrap();
    String::from_utf8(page).unwrap()
}

/// A passage is drawn as a line in each of its two rooms.
fn passages(page: &str, class: &str) -> usize {
    page.matches(&format!("<path class=\"{class}\"")).count() / 2
}

#[test]
fn the_route_is_the_shortest_way_and_a_loop_is_only_what_goes_around() {
    let rooms = [
        Role::Start,
        Role::Room,
        Role::Room,
        Role::Room,
        Role::Room,
        Role::Room,
        Role::Boss,
        Role::Cap,
    ];
    let links = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (1, 5), (5, 6), (7, 2)];
    let page = page(&row(&rooms.map(|role| (role, 64)), &links));
    assert_eq!([passages(&page, "route"), passages(&page, "loop")], [3, 5]);
    assert!(page.contains("7 rooms · 1 loop ·") && page.contains("crosses 3 doors"));
    assert_eq!(page.matches("<image").count(), 1, "copies of a room share a picture");
}

#[test]
fn rooms_are_sorted_into_levels_from_the_top_and_a_cap_goes_with_its_room() {
    let page = page(&row(
        &[(Role::Start, 64), (Role::Room, 66), (Role::Boss, 80), (Role::Cap, 90)],
        &[(0, 1), (1, 2), (2, 3)],
    ));
    let phrases = ["Level 1<small>y 81, 1 room<", "Level 2<small>y 65, 2 rooms<", "↑1", "↓2"];
    phrases.iter().for_each(|phrase| assert!(page.contains(phrase), "{phrase}"));
    assert!(!page.contains("Level 3"));
}

#[test]
fn a_plan_whose_start_has_no_link_is_drawn_without_a_route() {
    let page = page(&row(&[(Role::Start, 0), (Role::Room, 0), (Role::Boss, 0)], &[(1, 2)]));
    assert_eq!(passages(&page, "route"), 0);
    assert!(page.contains("3 rooms · 0 loops"));
}

#[test]
fn a_checkpoint_far_outside_the_world_is_left_out() {
    let (mut plan, scene) = row(&[(Role::Start, 0)], &[]);
    plan.rooms[0].contents.checkpoints =
        vec![Pos::ONE, Pos::new(1, i32::MAX, 1), Pos::ONE * i32::MIN];
    assert_eq!(page(&(plan, scene)).matches("badge checkpoint").count(), 1);
}

#[test]
fn names_and_labels_stay_text() {
    let markup = "\"></svg><script>alert(1)</script>";
    let mut page = Vec::new();
    let labels = [Label { at: Pos::ONE, text: markup.into() }];
    floor_plan::write_scene(markup, &row(&[(Role::Room, 0)], &[]).1, &labels, &mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert!(!page.contains("<script>alert"));
    assert_eq!(
        page.matches("&quot;&gt;&lt;/svg&gt;").count(),
        4,
        "the title, the heading, the room and the label"
    );
}

#[test]
fn build_writes_a_picture_and_a_page_and_knows_them_for_its_own() {
    let project = Project::new();
    for seed in ["first", "second"] {
        let summary = project.dg(&format!("build --seed {seed} -o d.png -o d.html --json")).json();
        for name in ["d.png", "d.html"] {
            assert_eq!(Stamp::find(&project.read(name)).unwrap().seed.unwrap().as_str(), seed);
        }
        let page = project.text("d.html");
        assert_eq!(summary["bossDistance"], passages(&page, "route"));
        assert!(page.contains(&format!("{} rooms · {} loop", summary["rooms"], summary["loops"])));
    }
    assert!(Picture::decode(&project.read("d.png")).width > 1000);
}
