//! Compares `dg`'s light with what the game stored in a real world.

use std::collections::BTreeMap;
use std::path::PathBuf;

use dg::geometry::{Bounds, Pos};
use dg::minecraft::{BlockState, Grid};
use dg::world::ChunkPos;

use super::stored::{Stored, TAGS};
use crate::world::fixture::*;

/// Fills a copy of a small world with stone, which puts out all its light, and pastes its own
/// blocks back.
///
///     DG_WORLD=saves/Small cargo test --test suite relit_world -- --ignored --nocapture
#[test]
#[ignore = "needs a world that the game has saved"]
fn a_relit_world_has_the_light_that_the_game_gave_it() {
    let source =
        PathBuf::from(std::env::var_os("DG_WORLD").expect("DG_WORLD names a world's folder"));
    let save = Save::empty();
    for file in walkdir::WalkDir::new(&source)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file())
    {
        let name = file.path().strip_prefix(&source).unwrap();
        save.project
            .write(&format!("world/{}", name.display()), std::fs::read(file.path()).unwrap());
    }
    let world = save.open();
    let folder = if save.path("region").exists() {
        "region"
    } else {
        "dimensions/minecraft/overworld/region"
    };
    let read = || {
        Stored::read(
            &save,
            folder,
            world.chunks().unwrap().into_iter().map(|chunk| (chunk.x, chunk.z)),
        )
    };
    let before = read();
    let lit: Vec<Column> =
        before.chunks.keys().copied().filter(|column| before.is_lit(*column)).collect();
    let corners =
        lit.iter().flat_map(|&(x, z)| [-4, 19].map(|level| ChunkPos { x, z }.section(level)));
    let area = corners.reduce(Bounds::union).expect("the world has lit chunks");

    let terrain = world.terrain(area).unwrap();
    for blocks in &mut [Grid::filled(area.size, state("stone")), terrain.blocks] {
        for chunk in &terrain.ungenerated {
            blocks.fill(
                chunk.section(-4).union(chunk.section(19)).moved(-area.min),
                BlockState::structure_void(),
            );
        }
        save.paste(&scene_of(blocks, world.version, Pos::ZERO), area.min).unwrap();
    }

    let after = read();
    let mut differing: BTreeMap<String, (usize, Pos)> = BTreeMap::new();
    let mut enclosed_errors = 0;
    for &(x, z) in &lit {
        // A missing chunk may have shone into it, and the game has yet to light the way through an
        // unlit one.
        let around = || (0..9).map(|at| (x + at % 3 - 1, z + at / 3 - 1));
        let is_enclosed = around().all(|column| before.is_lit(column));
        let place = match around().all(|column| before.chunks.contains_key(&column)) {
            _ if is_enclosed => "among lit chunks",
            true => "beside an unlit chunk",
            false => "beside a missing chunk",
        };
        for (level, kind) in (-4..20).flat_map(|level| [(level, 0), (level, 1)]) {
            let [game, ours] =
                [&before, &after].map(|stored| stored.section(Pos::new(x, level, z), kind));
            for (cell, (game, ours)) in
                (ChunkPos { x, z }).section(level).cells().zip(game.into_iter().zip(ours))
            {
                if game != ours {
                    enclosed_errors += usize::from(is_enclosed);
                    let error = if ours < game { "darker" } else { "brighter" };
                    let cause = format!("{} is {error} {place}", TAGS[kind][0]);
                    differing.entry(cause).or_insert((0, cell)).0 += 1;
                }
            }
        }
    }
    let wrong: usize = differing.values().map(|(count, _)| count).sum();
    let compared = lit.len() * 24 * 4096 * 2;
    println!("{} lit chunks: {wrong} of {compared} levels differ", lit.len());
    differing
        .iter()
        .for_each(|(cause, (count, cell))| println!("{cause}: {count}, such as {cell}"));
    // The game makes a few mistakes of its own, as when a tree grows into a chunk that is lit
    // already.
    assert!(enclosed_errors * 100_000 < compared);
}
