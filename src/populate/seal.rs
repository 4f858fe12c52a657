//! Closes every opening that would lead into the void.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::minecraft::BlockState;
use crate::minecraft::movement::Footing;
use crate::pack::{Rooms, Side};
use crate::plan::{DoorAt, Plan, RoomSet, Seal};

/// Gives each link and room the seals that its openings need, in place of any that it had.
pub fn seal(plan: &mut Plan, rooms: &RoomSet) {
    let wall = |plan: &Plan, at: DoorAt, side: &Side| {
        let block =
            || rooms.get(plan, at.room()).wall(at.door(), plan.rooms[at.room()].rotation).clone();
        (!side.seals.is_empty()).then(|| Seal { block: block(), cells: side.seals.clone() })
    };
    for number in 0..plan.links.len() {
        let link = &plan.links[number];
        let joint = rooms.joint(plan, link);
        if joint.near.seals.is_empty() && joint.far.seals.is_empty() {
            plan.links[number].seals.clear();
            continue;
        }
        let [near, far] = [link.from, link.to].map(|end| &plan.rooms[end.room()]);
        let of_far = wall(plan, link.to, &joint.far)
            .map(|seal| seal.moved(|cell| near.pose().local(far.pose().cell(cell))));
        plan.links[number].seals =
            wall(plan, link.from, &joint.near).into_iter().chain(of_far).collect();
    }
    for index in 0..plan.rooms.len() {
        let mut seals = Vec::new();
        rooms.for_each_spare_door(plan, index, |door, joint| {
            seals.extend(wall(plan, DoorAt(index as u32, door as u32), &joint.near))
        });
        let patches = rooms
            .get(plan, index)
            .ways()
            .patches
            .iter()
            .filter(|_| rooms.is_enterable(plan, index));
        seals.extend(patches.map(|patch| Seal {
            block: patch.block.turned(plan.rooms[index].rotation),
            cells: patch.cells.clone(),
        }));
        plan.rooms[index].contents.seals = seals;
    }
}

/// Seals a plan that came from a file, whose seals are all among its rooms' `edits`. Those that
/// close an opening keep their blocks, and the others stay edits. Gives the rooms as they then are,
/// and a warning for each seal that was missing.
pub fn reseal<'a>(plan: &mut Plan, rooms: &'a Rooms) -> (RoomSet<'a>, Diagnostics) {
    let listed: FxHashMap<Pos, BlockState> = plan
        .seals()
        .flat_map(|seal| seal.cells.into_iter().map(move |cell| (cell, seal.block.clone())))
        .collect();
    let edits =
        Vec::from_iter(plan.rooms.iter_mut().map(|room| std::mem::take(&mut room.contents.edits)));

    // Whatever the pack's own rooms do not call for is an edit, and may call for more.
    seal(plan, &RoomSet::unaltered(rooms));
    let needed = rustc_hash::FxHashSet::from_iter(plan.seals().flat_map(|seal| seal.cells));
    for (room, mut edits) in plan.rooms.iter_mut().zip(edits) {
        edits
            .iter_mut()
            .for_each(|edit| edit.cells.retain(|cell| !needed.contains(&room.pose().cell(*cell))));
        edits.retain(|edit| !edit.cells.is_empty());
        room.contents.edits = edits;
    }
    let set = RoomSet::of(plan, rooms);
    seal(plan, &set);

    let mut warnings = Diagnostics::default();
    let mut is_wall = FxHashMap::default();
    let mut adopt = |seals: &mut Vec<Seal>, name: &str, to_world: &dyn Fn(Pos) -> Pos| {
        for needed in std::mem::take(seals) {
            let first = seals.len();
            let mut missing = None;
            for cell in needed.cells {
                let block = listed
                    .get(&to_world(cell))
                    .filter(|block| *is_wall.entry(*block).or_insert_with(|| bars_the_way(block)));
                missing = missing.or(block.is_none().then(|| to_world(cell)));
                let block = block.unwrap_or(&needed.block);
                match seals[first..].iter_mut().find(|seal| seal.block == *block) {
                    Some(seal) => seal.cells.push(cell),
                    None => seals.push(Seal { block: block.clone(), cells: vec![cell] }),
                }
            }
            warnings.extend(missing.map(|cell| {
                Diagnostic::warning(format!("the plan leaves `{name}` open to the void at {cell}, so that is sealed"))
                    .about("missing seals")
                    .help("`-o PLAN.json` saves it with the seal; a plan with no `links` is written as it stands")
            }));
        }
    };
    for link in &mut plan.links {
        let room = &plan.rooms[link.from.room()];
        adopt(&mut link.seals, &room.name, &|cell| room.pose().cell(cell));
    }
    for room in &mut plan.rooms {
        let pose = room.pose();
        adopt(&mut room.contents.seals, &room.name, &|cell| pose.cell(cell));
    }
    (set, warnings)
}

/// Whether a block is as good as a full one to a player, both as a wall and as a floor.
fn bars_the_way(block: &BlockState) -> bool {
    let footing = Footing::of(block);
    !block.is_nothing() && !footing.opens && footing.shape.bottom == 0 && footing.shape.top == 16
}
