//! Signs and jigsaw blocks that stand in for a manifest.

use super::{Door, Manifest, Section};
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::geometry::{Facing, Pos};
use crate::minecraft::nbt::Fields;
use crate::minecraft::{BlockEntity, BlockState, Volume, upgrade};
use crate::pack::Shell;

const WORDS: [(&str, Section); 4] = [
    ("door", Section::Doors),
    ("spawn", Section::Spawn),
    ("checkpoint", Section::Checkpoint),
    ("mob", Section::Mobs),
];

struct Marker {
    cell: Pos,
    section: Section,
    /// The block that takes its place.
    filling: BlockState,
    facing: Option<Facing>,
    /// What else it says of a door.
    details: Vec<String>,
}

/// Removes the markers from a room, and gives what they say. The caller adds the file's name to
/// each fault.
pub(crate) fn take(volume: &mut Volume, faults: &mut Diagnostics) -> Manifest {
    let mut markers = Vec::new();
    volume.block_entities.retain(|record| {
        let marker = volume.blocks.get(record.pos).and_then(|block| match jigsaw_front(block) {
            Some(front) => jigsaw(record, front, faults),
            None => sign(record, block, faults),
        });
        let is_kept = marker.is_none();
        markers.extend(marker);
        is_kept
    });
    let mut manifest = Manifest::default();
    if markers.is_empty() {
        return manifest;
    }
    // Editors save block entities in any order, and a door's number must not change with it.
    markers.sort_by_key(|marker| marker.cell);
    markers.iter().for_each(|marker| volume.blocks.set(marker.cell, marker.filling.clone()));
    volume.blocks.compact();

    let outline = std::cell::LazyCell::new(|| {
        let shell = Shell::of(&volume.blocks);
        (shell.holes(), shell)
    });
    for Marker { cell, section, facing, details, .. } in markers {
        match section {
            Section::Doors => {
                let facing = facing.unwrap_or_else(|| outline.1.way_out(cell, &outline.0));
                let door = with_details(Door::new(cell, facing, manifest.doors.len()), &details);
                manifest.doors.extend(faults.keep(door));
            }
            Section::Spawn => {
                if let Some(first) = manifest.spawn.replace(cell) {
                    let message =
                        format!("this room has a spawn marker at {first} and another at {cell}");
                    faults.push(
                        Diagnostic::error(message)
                            .help("keep one; mark where other mobs appear with `[mob]`"),
                    );
                }
            }
            Section::Checkpoint => manifest.checkpoints.push(cell),
            _ => manifest.mobs.push(cell),
        }
    }
    manifest
}

/// The way that a jigsaw block points. `None` for any other block.
pub(super) fn jigsaw_front(block: &BlockState) -> Option<Facing> {
    let orientation =
        || block.get("orientation").or_else(|| block.get("facing")).unwrap_or("north");
    Facing::from_word((block.id() == "minecraft:jigsaw").then(orientation)?.split('_').next()?)
}

/// The block that the game puts in a jigsaw's place.
pub(super) fn final_state(jigsaw: &BlockEntity) -> BlockState {
    jigsaw
        .data
        .text("final_state")
        .and_then(|state| BlockState::parse(state).ok())
        .unwrap_or_else(BlockState::air)
}

fn jigsaw(record: &BlockEntity, front: Facing, faults: &mut Diagnostics) -> Option<Marker> {
    let own = |key| record.data.text(key)?.strip_prefix("dg:");
    let section =
        section_named(own("name").or_else(|| own("attachement_type"))?, record.pos, faults)?;
    Some(Marker {
        cell: record.pos,
        section,
        filling: final_state(record),
        facing: Some(front),
        details: Vec::from_iter(
            own("target").filter(|kind| *kind != "door").map(|kind| format!("type={kind}")),
        ),
    })
}

fn sign(record: &BlockEntity, block: &BlockState, faults: &mut Diagnostics) -> Option<Marker> {
    let faces = block.name().ends_with("sign").then(|| upgrade::sign_faces(&record.data))?;
    faces.into_iter().find_map(|face| {
        let mut lines =
            face.into_iter().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty());
        let word = lines.next()?.strip_prefix('[')?.strip_suffix(']')?.trim().to_lowercase();
        let filling = if block.get("waterlogged") == Some("true") { "water" } else { "air" };
        Some(Marker {
            cell: record.pos,
            section: section_named(&word, record.pos, faults)?,
            filling: BlockState::new(filling, []),
            facing: None,
            details: lines.collect(),
        })
    })
}

fn section_named(word: &str, cell: Pos, faults: &mut Diagnostics) -> Option<Section> {
    let known = WORDS.iter().find(|(known, _)| *known == word);
    if let Some(meant) = near_miss(word, WORDS.map(|(known, _)| known)).filter(|_| known.is_none())
    {
        let warning = Diagnostic::warning(format!(
            "`{word}` at {cell} is no marker, so its block stays in the room"
        ));
        faults.push(warning.help(format!("did you mean `{meant}`?")));
    }
    known.map(|(_, section)| *section)
}

/// Each line is a facing, a type, or `key=value` for `facing`, `type` or `weight`.
fn with_details(mut door: Door, lines: &[String]) -> Result<Door, Diagnostic> {
    let mut has_kind = false;
    for line in lines {
        let unnamed = if Facing::parse(line).is_some() { "facing" } else { "type" };
        let (key, value) = line.split_once(['=', ':']).unwrap_or((unnamed, line));
        let key = key.trim().to_lowercase();
        let value = value.trim();
        match key.as_str() {
            "facing" if let Some(facing) = Facing::parse(value) => door.facing = facing,
            "weight" if let Ok(weight @ 0.0..=1e9) = value.parse() => door.weight = weight,
            "type" if !value.is_empty() && !std::mem::replace(&mut has_kind, true) => {
                door.kind = value.to_owned()
            }
            _ => {
                return Err(Diagnostic::error(format!(
                    "the `[door]` sign at {} has the line `{line}`",
                    door.cell
                ))
                .help(
                    "a line is a facing such as `north`, one type such as `arch`, or `weight=5`",
                ));
            }
        }
    }
    Ok(door)
}
