//! The summary of a world.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::{Census, Drawable, Findings, sides};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::anvil::Chunk;
use crate::geometry::{Bounds, Pos};
use crate::minecraft::{BlockState, Volume};
use crate::render::picture::Label;
use crate::world::{self, World};

/// Of a larger world, a square this wide around the spawn is counted and drawn.
const WORLD_SIDE: i32 = 384;

pub(super) fn findings(path: &Path, faults: &mut Diagnostics) -> Result<Findings> {
    let world = World::open(path)?;
    let chunks = world.chunks()?.len();
    let extent = world.extent()?;
    let seed = world::stamp_if_unplayed(&world.folder).and_then(|stamp| stamp.seed);
    let mut rows = vec![
        ("format", format!("world \"{}\", Minecraft {}", world.name, world.version)),
        ("spawn", world.spawn.to_string()),
    ];
    rows.extend(seed.iter().map(|seed| ("seed", seed.to_string())));
    rows.push((
        "chunks",
        extent.map_or("0".to_owned(), |all| {
            format!("{chunks}, over {} x {} blocks", all.size.x, all.size.z)
        }),
    ));

    let window = extent.map(|all| {
        let size = all.size.least(Pos::new(WORLD_SIDE, all.size.y, WORLD_SIDE));
        Bounds::new(
            (world.spawn - Pos::new(size.x / 2, 0, size.z / 2))
                .least(all.end() - size)
                .greatest(all.min),
            size,
        )
    });
    let read =
        window.map(|window| built_part(&world, window)).transpose().unwrap_or_else(|fault| {
            faults.push(Diagnostic { severity: crate::diagnostic::Severity::Warning, ..fault });
            None
        });
    let (area, volume) = read.flatten().unzip();
    let census = area.zip(volume.as_ref()).map(|(area, volume)| Census::of(volume, area.min));
    let title = if window == extent { "size" } else { "counted" };
    rows.extend(area.map(|area| (title, format!("{}, from {}", sides(area.size), area.min))));
    rows.extend(census.iter().flat_map(Census::rows));
    let document = json!({
        "kind": "world",
        "name": world.name,
        "minecraft": world.version.name(),
        "dataVersion": world.version,
        "spawn": world.spawn,
        "seed": seed,
        "chunks": chunks,
        "extent": extent,
        "counted": area,
        "contents": census,
    });
    let subject = area.zip(volume).map_or(Drawable::Nothing, |(area, volume)| {
        let spawn = area
            .contains(world.spawn)
            .then(|| Label { at: world.spawn - area.min, text: "spawn".to_owned() });
        Drawable::Blocks { volume: volume.into(), labels: Vec::from_iter(spawn) }
    });
    Ok(Findings { document, rows, lines: Vec::new(), subject })
}

/// The sections under `window` that hold any block, and their box.
fn built_part(world: &World, window: Bounds) -> Result<Option<(Bounds, Volume)>, Diagnostic> {
    let boxes = world.map_chunks(window, |pos, plain| {
        let chunk = Chunk::read(plain, pos)?;
        chunk.require_current_layout()?;
        let sections = chunk.sections(window.min.y >> 4..=window.max().y >> 4)?.into_iter();
        let built = sections.filter(|section| {
            chunk.is_generated() && !section.palette.iter().all(BlockState::is_nothing)
        });
        Ok(built.map(|section| pos.section(section.y)).reduce(Bounds::union))
    })?;
    let area = boxes
        .into_iter()
        .filter_map(|(_, built)| built?.intersection(window))
        .reduce(Bounds::union);
    area.map(|area| Ok((area, world.volume(area)?))).transpose()
}
