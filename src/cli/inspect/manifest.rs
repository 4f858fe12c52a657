//! What a room's manifest says, for people and for scripts.

use serde::Serialize;

use crate::cli::labels::labelled;
use crate::geometry::Pos;
use crate::pack::{Chest, Door, Manifest, Part};
use crate::workbench::EditableRoom;

#[derive(Serialize)]
pub struct ManifestView {
    pub name: String,
    file: String,
    size: Pos,
    roles: Vec<&'static str>,
    #[serde(rename = "type")]
    kind: Option<String>,
    pub doors: Vec<DoorView>,
    spawn: Option<Pos>,
    checkpoints: Vec<Pos>,
    mobs: Vec<Pos>,
    chests: Vec<ChestView>,
}

#[derive(Serialize)]
pub struct DoorView {
    pub cell: Pos,
    facing: &'static str,
    #[serde(rename = "type")]
    kind: String,
    weight: f64,
    id: i64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChestView {
    cell: Pos,
    loot: Vec<String>,
    loot_table: Option<String>,
}

impl ManifestView {
    pub fn of(room: &EditableRoom, manifest: &Manifest) -> ManifestView {
        let door = |Door { cell, facing, kind, weight, id, .. }: Door| DoorView {
            cell,
            facing: facing.sign(),
            kind,
            weight,
            id,
        };
        let chest = |Chest { cell, loot, table, .. }: Chest| {
            let percent = |chance: f64| (chance * 1e8).round() / 1e6;
            let loot = loot.iter().map(|entry| {
                let (least, most) = entry.count.clone().into_inner();
                let count =
                    if least == most { most.to_string() } else { format!("{least}-{most}") };
                format!(
                    "{} {}{} {count}",
                    percent(entry.chance),
                    super::short(&entry.id),
                    entry.item.details()
                )
            });
            ChestView { cell, loot: loot.collect(), loot_table: table }
        };
        let Manifest { doors, spawn, checkpoints, chests, mobs, kind, uses } = manifest.clone();
        ManifestView {
            name: room.files.name.clone(),
            file: room.files.schematic.display().to_string(),
            size: room.volume.size(),
            roles: Part::ALL.into_iter().filter(|role| role.is_in(uses)).map(Part::word).collect(),
            doors: doors.into_iter().map(door).collect(),
            chests: chests.into_iter().map(chest).collect(),
            kind,
            spawn,
            checkpoints,
            mobs,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let row = |title: &str, text: String| (title.to_owned(), text);
        let mut lines = vec![row(
            "roles",
            if self.roles.is_empty() { "none".to_owned() } else { self.roles.join(", ") },
        )];
        lines.extend(self.kind.iter().map(|kind| row("type", kind.clone())));
        for (number, door) in self.doors.iter().enumerate() {
            let plain = Door::new(door.cell, crate::geometry::Facing::North, number);
            let kind = (door.kind != plain.kind).then(|| format!(", type {}", door.kind));
            let weight = (door.weight != plain.weight).then(|| format!(", weight {}", door.weight));
            let id = (door.id != plain.id).then(|| format!(", id {}", door.id));
            let more: String = [kind, weight, id].into_iter().flatten().collect();
            lines.push(row(
                &format!("door {number}"),
                format!("{} facing {}{more}", door.cell, door.facing),
            ));
        }
        lines.extend(self.spawn.map(|cell| row("spawn", cell.to_string())));
        for (title, cells) in [("checkpoints", &self.checkpoints), ("mobs", &self.mobs)] {
            lines.extend(
                (!cells.is_empty()).then(|| {
                    row(title, Vec::from_iter(cells.iter().map(Pos::to_string)).join(" "))
                }),
            );
        }
        for ChestView { cell, loot, loot_table } in &self.chests {
            lines.push(row(
                "chest",
                format!("{cell} {}", loot_table.clone().unwrap_or_else(|| loot.join(", "))),
            ));
        }
        labelled(super::LABEL_WIDTH, lines)
    }
}
