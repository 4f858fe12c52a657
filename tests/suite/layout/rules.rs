//! The layout rules, checked from a plan alone and with none of the solver's bookkeeping.

use std::collections::{BTreeSet, VecDeque};

use dg::geometry::{Bounds, Facing, Pos, Rotation};
use dg::layout::Layout;
use dg::pack::{Outside, Pack};
use dg::plan::{DoorAt, Plan, Role};

pub fn check(pack: &Pack, layout: &Layout) {
    let plan = &layout.plan;
    let rules = &pack.config.rules;
    let seed = plan.seed.as_ref().unwrap();
    let with_role = |role| {
        Vec::from_iter((0..plan.rooms.len()).filter(|index| plan.rooms[*index].role == role))
    };
    let (&[start], &[boss]) = (&with_role(Role::Start)[..], &with_role(Role::Boss)[..]) else {
        panic!("seed {seed}")
    };
    assert_eq!(
        (plan.rooms[start].origin, plan.rooms[start].rotation),
        (Pos::new(0, 64, 0), Rotation::NONE)
    );
    check_links(pack, layout);
    check_space(pack, layout);

    let rooms =
        Vec::from_iter((0..plan.rooms.len()).filter(|index| plan.rooms[*index].role != Role::Cap));
    let depths = distances(plan, [start]);
    let from_boss = distances(plan, [boss]);
    let route = Vec::from_iter(
        rooms.iter().copied().filter(|room| depths[*room] + from_boss[*room] == depths[boss]),
    );
    let off_route = distances(plan, route);
    let loops = (plan.links.len() + 1 - plan.rooms.len()) as u32;
    assert!(rules.rooms.contains(&(rooms.len() as u32)), "seed {seed}: {} rooms", rooms.len());
    assert!(rules.route.contains(&depths[boss]), "seed {seed}: a route of {}", depths[boss]);
    assert!(
        rules.loops.as_ref().is_none_or(|asked| asked.contains(&loops)),
        "seed {seed}: {loops} loops"
    );
    assert_eq!((layout.figures.boss_distance, layout.figures.loops), (depths[boss], loops));
    assert!(
        rules.reuse
            || BTreeSet::from_iter(rooms.iter().map(|room| layout.plan.rooms[*room].id)).len()
                == rooms.len()
    );
    for index in rooms {
        let placed = &plan.rooms[index];
        let id = layout.plan.rooms[index].id;
        let choice = &pack.choices[id.index()];
        let uses = pack.rooms[id].manifest.uses;
        assert!(
            off_route[index] <= rules.branch_depth,
            "seed {seed}: room {index} is too far from the route"
        );
        assert!(
            choice.depth.contains(&depths[index]) && choice.floor.contains(&placed.origin.y),
            "seed {seed}: {placed:?}"
        );
        assert!(
            placed.role != Role::Room || off_route[index] > 0 || uses.route,
            "seed {seed}: {placed:?} is on the route"
        );
    }
    for quota in &pack.quotas {
        let count = plan.rooms.iter().filter(|room| quota.rooms.contains(&room.id)).count() as u32;
        assert!(quota.count.contains(&count), "seed {seed}: {count} of {}", quota.key);
    }
}

fn check_links(pack: &Pack, layout: &Layout) {
    let mut used = BTreeSet::new();
    let door = |at: DoorAt| {
        let placed = &layout.plan.rooms[at.room()];
        let door = &pack.rooms[layout.plan.rooms[at.room()].id].doors()[at.door()];
        (
            placed.pose().cell(door.cell),
            placed.rotation.facing(door.facing).step(),
            &door.kind,
            placed.role,
        )
    };
    for link in &layout.plan.links {
        let ((a, out_of_a, a_kind, _), (b, out_of_b, b_kind, role)) =
            (door(link.from), door(link.to));
        assert_eq!((a + out_of_a, b + out_of_b), (b, a), "{link:?}");
        assert!(
            a_kind == b_kind
                || role == Role::Cap && ["default", "fallback"].contains(&b_kind.as_str())
        );
        assert!(used.insert(link.from) && used.insert(link.to), "{link:?}");
    }
}

fn check_space(pack: &Pack, layout: &Layout) {
    let rooms = &layout.plan.rooms;
    let rules = &pack.config.rules;
    let linked = BTreeSet::from_iter(
        layout.plan.links.iter().map(|link| BTreeSet::from([link.from.room(), link.to.room()])),
    );
    let claims = |room: usize, cell| {
        pack.rooms[layout.plan.rooms[room].id].hull().claims(rooms[room].pose().local(cell))
    };
    for (a, first) in rooms.iter().enumerate() {
        assert!(first.origin.y >= -64 && first.bounds().max().y <= 319, "{first:?}");
        for (b, second) in rooms[..a].iter().enumerate() {
            let gap = first.bounds().gap(second.bounds());
            let has_cap = [first.role, second.role].contains(&Role::Cap);
            assert!(has_cap || gap >= 0 || !rules.boxes_apart, "{first:?} overlaps {second:?}");
            let is_apart = rules.spacing == 0 || gap >= rules.spacing;
            assert!(
                has_cap || is_apart || linked.contains(&BTreeSet::from([a, b])),
                "{first:?} crowds {second:?}"
            );
            let mut shared =
                first.bounds().intersection(second.bounds()).into_iter().flat_map(Bounds::cells);
            assert_eq!(
                shared.find(|cell| claims(a, *cell) && claims(b, *cell)),
                None,
                "{first:?} and {second:?}"
            );
        }
    }
}

/// Doors from the nearest of some rooms. Every room must be connected to them.
pub fn distances(plan: &Plan, from: impl IntoIterator<Item = usize>) -> Vec<u32> {
    let mut neighbours = vec![Vec::new(); plan.rooms.len()];
    for link in &plan.links {
        neighbours[link.from.room()].push(link.to.room());
        neighbours[link.to.room()].push(link.from.room());
    }
    let mut found = vec![None; plan.rooms.len()];
    let mut pending = VecDeque::from_iter(from.into_iter().map(|room| (room, 0)));
    while let Some((room, distance)) = pending.pop_front() {
        if found[room].is_none() {
            found[room] = Some(distance);
            pending.extend(neighbours[room].iter().map(|next| (*next, distance + 1)));
        }
    }
    found.into_iter().map(Option::unwrap).collect()
}

/// Whether the air around the spawn stays inside the built blocks.
pub fn is_airtight(pack: &Pack, plan: &Plan) -> bool {
    let blocks =
        dg::assemble::scene(plan, &pack.rooms, Outside::Air).unwrap().blocks.to_grid(plan.bounds);
    let mut open = blocks.per_cell(|state| state.is_nothing() || state.name() == "ladder");
    let mut pending = vec![plan.spawn.unwrap() - plan.bounds.min];
    assert!(open[pending[0].index_in(blocks.size)], "the spawn is in a block");
    while let Some(cell) = pending.pop() {
        if !blocks.bounds().contains(cell) {
            return false;
        }
        if std::mem::take(&mut open[cell.index_in(blocks.size)]) {
            pending.extend(Facing::ALL.map(|facing| cell + facing.step()));
        }
    }
    true
}
