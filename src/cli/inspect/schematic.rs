//! The summary of a schematic, which may be a room.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::{Census, Drawable, Findings, ManifestView, sides};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::formats::{self, Opened, Stamp};
use crate::geometry::Pos;
use crate::pack::{self, RoomFiles};
use crate::render::picture::Label;
use crate::workbench::{self, EditableRoom};

/// A file of more cells than this is a whole build, whose search for doors would take seconds.
const LARGEST_ROOM: usize = 1 << 22;

pub(super) fn findings(path: &Path, bytes: &[u8], faults: &mut Diagnostics) -> Result<Findings> {
    let Opened { format, volume, mut warnings, unfit, .. } =
        formats::open(bytes).map_err(|fault| fault.in_file(path))?;
    warnings.extend(unfit.map(|fault| Diagnostic { severity: Severity::Warning, ..fault }));
    faults.extend(warnings.in_file(path));
    let census = Census::of(&volume, Pos::ZERO);
    let seed = Stamp::find(bytes).and_then(|stamp| stamp.seed);
    let mut rows = vec![
        ("format", format!("{format}, Minecraft {}", volume.version)),
        ("size", sides(volume.size())),
    ];
    rows.extend(seed.iter().map(|seed| ("seed", seed.to_string())));
    rows.extend(census.rows());
    let mut document = json!({
        "kind": "schematic",
        "format": format,
        "minecraft": volume.version.name(),
        "dataVersion": volume.version,
        "size": volume.size(),
        "seed": seed,
        "contents": census,
    });
    // A whole dungeon has no doors to the outside.
    if seed.is_some() {
        return Ok(Findings {
            document,
            rows,
            lines: Vec::new(),
            subject: Drawable::Blocks { volume: volume.into(), labels: Vec::new() },
        });
    }
    let alone = || RoomFiles::bare(String::new(), path.to_owned());
    let files = workbench::rooms_under(&[path.to_owned()], &mut Diagnostics::default())
        .pop()
        .unwrap_or_else(alone);
    let room = EditableRoom::new(files, volume)?;
    let mut manifest = room.manifest(faults);
    let is_detected = manifest.doors.is_empty() && room.volume.size().cell_count() <= LARGEST_ROOM;
    if is_detected {
        let found = pack::detect(&room.volume).into_iter().enumerate();
        manifest.doors = found.map(|(number, door)| door.to_door(number)).collect();
    }
    let view = ManifestView::of(&room, &manifest);
    let mut lines = view.lines();
    lines.extend(
        (is_detected && !view.doors.is_empty())
            .then(|| "These doors were detected; `dg doors detect` writes them down".to_owned()),
    );
    document["room"] = json!(view);
    document["doorsDetected"] = is_detected.into();
    let labels = view
        .doors
        .iter()
        .enumerate()
        .map(|(number, door)| Label { at: door.cell, text: number.to_string() })
        .collect();
    Ok(Findings {
        document,
        rows,
        lines,
        subject: Drawable::Blocks { volume: room.volume.into(), labels },
    })
}
