//! The summary of a plan.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::{Drawable, Findings, census, short, sides};
use crate::diagnostic::{Diagnostics, counted};
use crate::geometry::Bounds;
use crate::plan::{Role, SavedPlan};

pub(super) fn findings(path: &Path, faults: &mut Diagnostics) -> Result<Findings> {
    let plan = SavedPlan::read(path, faults)?;
    let named = |is_cap: bool| {
        census::tally(
            plan.rooms
                .iter()
                .filter(|room| (room.role == Role::Cap) == is_cap)
                .map(|room| (&*room.name, 1)),
        )
    };
    let rooms = named(false);
    let caps = named(true);
    let mut rows = vec![("format", "plan".to_owned())];
    rows.extend(plan.seed.iter().map(|seed| ("seed", seed.to_string())));
    rows.extend(
        (plan.bounds != Bounds::default())
            .then(|| ("size", format!("{}, from {}", sides(plan.bounds.size), plan.bounds.min))),
    );
    rows.extend(
        [("rooms", &rooms), ("caps", &caps)]
            .into_iter()
            .filter(|(_, all)| !all.is_empty())
            .map(|(title, all)| (title, census::commonest(all))),
    );
    let counts = [
        (plan.links.len(), "link"),
        (plan.seals.len(), "seal"),
        (plan.chests.len(), "chest"),
        (plan.checkpoints.len(), "checkpoint"),
    ];
    rows.push(("holds", counts.map(|(count, noun)| counted(count, noun)).join(", ")));
    rows.extend(plan.spawn.map(|cell| ("spawn", cell.to_string())));
    rows.extend(
        plan.boss.iter().map(|boss| ("boss", format!("{} at {}", short(&boss.id), boss.pos))),
    );
    let document = json!({
        "kind": "plan",
        "seed": plan.seed,
        "bounds": plan.bounds,
        "rooms": rooms,
        "caps": caps,
        "links": plan.links.len(),
        "seals": plan.seals.len(),
        "chests": plan.chests.len(),
        "checkpoints": plan.checkpoints,
        "spawn": plan.spawn,
        "boss": plan.boss,
    });
    Ok(Findings { document, rows, lines: Vec::new(), subject: Drawable::Plan })
}
