//! The search for a place to spawn.

use std::f64::consts::TAU;

use dg::geometry::{Bounds, Pos};
use dg::minecraft::{BlockState, Grid};
use dg::pack::invasion::{SpawnRule, SpawnType};
use dg::seed::Seed;
use dg::simulate::invasion::{Footprint, Land, Sampler, Scan, Site, circle};
use rand::RngExt;

use super::fixture::{AT, EAST, field, field_with_pocket, state};

const ZOMBIE: (f64, f64) = (0.6, 1.95);
const NEAR: SpawnRule = SpawnRule { range_xz: [4, 10], range_y: 6, ..SpawnRule::PRIMARY };

fn scan_at_noon(blocks: Grid<BlockState>, rule: SpawnRule, (width, height): (f64, f64)) -> Scan {
    let site = Land::of_blocks(blocks, AT).unwrap().site(rule.range_xz[1], rule.range_y).unwrap();
    Sampler::new(&site, AT, rule, Footprint::new(width, height)).scan(0)
}

#[test]
fn a_full_miss_takes_6523_samples_and_radius_32_has_101() {
    assert_eq!(circle(32, 2).len(), 101);
    assert_eq!(
        Vec::from_iter(SpawnRule::PRIMARY.radii()),
        Vec::from_iter((5..=32).rev().map(|step| 4 * step))
    );
    let miss = scan_at_noon(field(), SpawnRule::PRIMARY, ZOMBIE)
        .sample(&mut Seed::from(1).stream("spawns"));
    assert_eq!((miss.hit, miss.points, miss.cells), (None, 6523, 6523 * 33));
}

#[test]
fn a_circle_too_small_for_its_sample_distance_has_one_point() {
    assert_eq!(Vec::from_iter(circle(2, 5)), [(2, 0)]);
}

#[test]
fn ground_and_air_scan_downward_and_beneath_upward() {
    let mut blocks = field();
    blocks.fill(Bounds::new(Pos::new(0, 3, 0), Pos::new(25, 1, 25)), state("stone"));
    let heights = |kind, range_y| {
        let rule = SpawnRule { kind, range_y, ..NEAR.in_any_light() };
        let mut heights =
            Vec::from_iter(scan_at_noon(blocks.clone(), rule, ZOMBIE).cells().map(|cell| cell.y));
        heights.dedup();
        heights
    };
    assert_eq!(
        [SpawnType::Ground, SpawnType::Air, SpawnType::Beneath].map(|kind| heights(kind, 5)),
        [[4], [6], [1]]
    );
    assert_eq!([heights(SpawnType::Ground, 3), heights(SpawnType::Ground, 2)], [[4], [1]]);
}

#[test]
fn a_mob_spawns_only_where_it_fits() {
    let fits = |size| Vec::from_iter(scan_at_noon(field_with_pocket(), NEAR, size).cells());
    assert_eq!([ZOMBIE, (0.6, 2.9), (1.4, 0.9)].map(fits), [vec![EAST], vec![], vec![]]);
}

#[test]
fn a_cell_needs_air_no_fluid_and_a_solid_top() {
    let is_valid = |(rise, block): (i32, &str)| {
        let mut blocks = field_with_pocket();
        blocks.set(EAST + Pos::UP * rise, state(block));
        scan_at_noon(blocks, NEAR, ZOMBIE).cells().len() == 1
    };
    let valid =
        [(0, "cave_air"), (1, "vine"), (-1, "oak_slab[type=top]"), (-1, "oak_stairs[half=top]")];
    let invalid = [
        (0, "fern"),
        (1, "water"),
        (1, "oak_slab"),
        (-1, "oak_slab"),
        (-1, "oak_fence"),
        (-1, "oak_leaves"),
    ];
    assert_eq!((valid.map(is_valid), invalid.map(is_valid)), ([true; 4], [false; 6]));
}

#[test]
fn samples_fall_as_they_would_in_a_shuffled_circle() {
    // Two of the points of the inner circle are in the dark.
    let mut blocks = field();
    let points = Vec::from_iter(circle(6, 2));
    for (x, z) in [points[0], points[9]] {
        blocks.fill(Bounds::new(AT + Pos::new(x - 1, 0, z - 1), Pos::new(3, 3, 3)), state("stone"));
        blocks.fill(Bounds::new(AT + Pos::new(x, 0, z), Pos::new(1, 2, 1)), BlockState::air());
    }
    let scan = scan_at_noon(blocks, NEAR, ZOMBIE);
    let mut stream = Seed::from(1).stream("spawns");
    let samples = Vec::from_iter((0..20_000).map(|_| scan.sample(&mut stream)));
    let outer = circle(10, 2).len() as u64;
    let inner = points.len() as u64;
    assert!(
        (9700..10_300).contains(&samples.iter().filter(|sample| sample.hit == Some(0)).count())
    );
    for place in 1..=inner {
        // Of the pairs of places in the shuffle, `inner - place` have their first here.
        let expected = 20_000.0 * (inner - place) as f64 / (inner * (inner - 1) / 2) as f64;
        let seen = samples.iter().filter(|sample| sample.points == outer + place).count() as f64;
        assert!(
            (seen - expected).abs() <= 4.0 * expected.sqrt(),
            "{seen} for {expected} at {place}"
        );
    }
}

/// The rule read literally, over the names of the blocks. Gives the valid cells, and the samples of
/// the circles missed.
fn brute_force(
    blocks: &Grid<&str>,
    site: &Site,
    at: Pos,
    rule: SpawnRule,
    size: (f64, f64),
    dark: u8,
) -> (Vec<Pos>, u64) {
    let is_valid = |cell: &Pos| {
        let span = |middle: i32| {
            (f64::from(middle) + 0.5 - size.0 / 2.0).floor() as i32
                ..(f64::from(middle) + 0.5 + size.0 / 2.0).ceil() as i32
        };
        let is_free = |x, y, z| match blocks.get(Pos::new(x, y, z)) {
            Some(name) => ["air", "torch"].contains(name),
            None => y >= blocks.size.y && blocks.get(Pos::new(x, 0, z)).is_some(),
        };
        blocks.get(*cell) == Some(&"air")
            && span(cell.x).all(|x| {
                span(cell.z).all(|z| (0..size.1.ceil() as i32).all(|up| is_free(x, cell.y + up, z)))
            })
            && (rule.kind == SpawnType::Air || blocks.get(*cell - Pos::UP) == Some(&"stone"))
            && (rule.light[0]..=rule.light[1]).contains(&site.light(*cell).unwrap().level(dark))
    };
    let mut radius = f64::from(rule.range_xz[1]);
    let mut missed = 0;
    while radius > f64::from(rule.range_xz[0]) {
        let step = (1.0 - f64::from(rule.sample_distance).powi(2) / (2.0 * radius * radius)).acos();
        let angles = Vec::from_iter(
            (0..).map(|place| f64::from(place) * step).take_while(|angle| *angle < TAU - 1e-9),
        );
        let pillar = |angle: &f64| {
            let base = at
                + Pos::new(
                    (radius * angle.cos()).floor() as i32,
                    0,
                    (radius * angle.sin()).floor() as i32,
                );
            let mut cells =
                (-(rule.range_y as i32)..=rule.range_y as i32).map(|rise| base + Pos::UP * rise);
            if rule.kind == SpawnType::Beneath {
                cells.find(is_valid)
            } else {
                cells.rfind(is_valid)
            }
        };
        let found = Vec::from_iter(angles.iter().filter_map(pillar));
        if !found.is_empty() {
            return (found, missed);
        }
        (radius, missed) = (radius - f64::from(rule.step_radius), missed + angles.len() as u64);
    }
    (Vec::new(), missed)
}

#[test]
fn the_sampler_agrees_with_a_brute_force_scan_of_random_terrain() {
    let mut hits = 0;
    let mut inner_hits = 0;
    let mut misses = 0;
    for seed in 0..6 {
        let mut stream = Seed::from(seed).stream("terrain");
        // Taller than the 64 heights that the sampler takes at a time, and narrower than its widest
        // circles.
        let mut blocks = Grid::filled(Pos::new(27, 100, 25), "air");
        for name in ["stone", "stone", "water", "air", "torch"].into_iter().cycle().take(400) {
            let corner = Pos::from_index(stream.random_range(0..blocks.cells.len()), blocks.size);
            let size =
                [(); 3].map(|()| stream.random_range(1..if name == "stone" { 10 } else { 3 }));
            blocks.fill(Bounds::new(corner, size.into()), name);
        }
        let at = Pos::new(13, 60, 12);
        blocks.fill(Bounds::new(at, Pos::new(1, 2, 1)), "air");
        blocks.set(at - Pos::UP, "stone");
        let site =
            Land::of_blocks(blocks.map(|name| state(name)), at).unwrap().site(18, 70).unwrap();
        for _ in 0..60 {
            let least = stream.random_range(0..14);
            let nearest = stream.random_range(3..10);
            let rule = SpawnRule {
                kind: [SpawnType::Ground, SpawnType::Air, SpawnType::Beneath]
                    [stream.random_range(0..3)],
                light: [least, least + stream.random_range(0..3)],
                range_xz: [nearest, nearest + stream.random_range(1..10)],
                range_y: [0, 3, 16, 70][stream.random_range(0..4)],
                step_radius: stream.random_range(1..5),
                sample_distance: stream.random_range(1..4),
            };
            let size = [ZOMBIE, (1.4, 0.9), (0.6, 2.9), (4.0, 4.0)][stream.random_range(0..4)];
            let dark = stream.random_range(0..12);
            let scan = Sampler::new(&site, at, rule, Footprint::new(size.0, size.1)).scan(dark);
            let (cells, missed) = brute_force(&blocks, &site, at, rule, size, dark);
            assert_eq!(Vec::from_iter(scan.cells()), cells, "{rule:?} for {size:?}, seed {seed}");
            let sample = scan.sample(&mut stream);
            assert!(if cells.is_empty() {
                sample.points == missed
            } else {
                sample.points > missed
            });
            *match (cells.is_empty(), missed) {
                (true, _) => &mut misses,
                (false, 0) => &mut hits,
                (false, _) => &mut inner_hits,
            } += 1;
        }
    }
    assert!(hits > 30 && inner_hits > 30 && misses > 30, "{hits}, {inner_hits} and {misses}");
}
