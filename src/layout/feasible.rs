//! What the pack alone shows to be impossible, before any search.

use super::Solver;
use super::catalog::Catalog;
use super::partial::START;
use super::reach::{ReachTable, Route};
use crate::diagnostic::{Diagnostic, Diagnostics, counted, near_miss};
use crate::minecraft::BUILD_HEIGHTS;
use crate::pack::{Part, RoomId};

pub const ROUTE_KEY: &str = "startToBossRoomAmmount";
/// Longer routes are left to the search, since proving each length takes time in proportion to it.
const MAX_PROVED_LENGTH: u32 = 128;

/// The route lengths that may be possible, or why no layout is.
pub fn possible_lengths(solver: &Solver) -> Result<Vec<u32>, Diagnostics> {
    let catalog = &solver.catalog;
    let ends = [Part::Start, Part::Boss].into_iter().flat_map(|part| end_faults(catalog, part));
    let faults = Diagnostics::from_iter(ends.chain(count_faults(catalog)).chain(quota_faults(catalog)));
    faults.into_warnings()?;

    let rules = &catalog.rules;
    let longest = (*rules.route.end()).min(rules.rooms.end() - 1);
    let longest = if rules.reuse { longest } else { longest.min(rooms_for(catalog, Part::Route).count() as u32 + 1) };
    let can_lay =
        |length: &u32| !is_proved(*length, longest) || starts(catalog, &solver.reach(route(*length)), route(*length));
    let lengths: Vec<u32> = (*rules.route.start()..=longest).filter(can_lay).collect();
    if lengths.is_empty() {
        return Err(no_route(catalog, longest).into());
    }
    let most_rooms = |length: u32| most_rooms(solver, length);
    let roomy = Vec::from_iter(lengths.iter().copied().filter(|length| most_rooms(*length) >= *rules.rooms.start()));
    if roomy.is_empty() {
        let message = format!(
            "no layout has {} rooms: with branches {} deep, the rooms' doors lead to at most {}",
            rules.rooms.start(),
            rules.branch_depth,
            most_rooms(longest)
        );
        let error = Diagnostic::error(message).help(format!(
            "lower `minRoomAmount`, raise `dfsMaxDeep` or `{ROUTE_KEY}`, or add rooms with three or more doors"
        ));
        return Err(catalog.pack.config.point("minRoomAmount", error).into());
    }
    Ok(roomy)
}

fn is_proved(length: u32, longest: u32) -> bool {
    length <= MAX_PROVED_LENGTH || length == longest
}

fn route(length: u32) -> Route<'static> {
    Route { length, sequence: None }
}

fn rooms_for<'a>(catalog: &'a Catalog, part: Part) -> impl Iterator<Item = RoomId> + Clone + 'a {
    catalog.room_ids().filter(move |room| catalog.can_play(*room, part))
}

fn starts(catalog: &Catalog, reach: &ReachTable, route: Route) -> bool {
    catalog.room_ids().any(|room| reach.start_weight(catalog, route, room) > 0.0)
}

/// Why no room can be the start, or the boss room.
fn end_faults(catalog: &Catalog, part: Part) -> Vec<Diagnostic> {
    let (word, key) = (part.word(), part.key());
    let faults: Option<Vec<Diagnostic>> =
        rooms_for(catalog, part).map(|room| room_fault(catalog, room, part)).collect();
    match faults {
        Some(none) if none.is_empty() => vec![
            Diagnostic::error(format!("the pack has no {word} room"))
                .in_file(&catalog.pack.rooms.folder)
                .help(format!("put a room in a folder named `{word}`, or give its manifest `use: {{{key}: true}}`")),
        ],
        faults => faults.unwrap_or_default(),
    }
}

/// Why a room can never be placed, for a reason of its own.
pub fn room_fault(catalog: &Catalog, id: RoomId, part: Part) -> Option<Diagnostic> {
    let (room, room_info) = (&catalog.pack.rooms[id], catalog.room_info(id));
    let (name, height) = (&room.name, room_info.size.y);
    if room_info.floors.is_empty() || part == Part::Start && !room_info.floors.contains(START.y) {
        let floors = &catalog.pack.choices[id.index()].floor;
        let lowest = if part == Part::Start { START.y } else { *floors.start() };
        let top = BUILD_HEIGHTS.end();
        return Some(match lowest + height - 1 > *top {
            true => {
                Diagnostic::error(format!("`{name}` is {height} blocks tall, so from y {lowest} it ends above {top}"))
                    .in_file(&room.files.schematic)
                    .help(format!("make it at most {} blocks tall", top + 1 - lowest))
            }
            false => catalog.pack.config.point(
                "structureChoose",
                Diagnostic::error(format!("the start room stands at y {lowest}, outside the `y` of `{name}`"))
                    .help("remove that `y`, or widen it"),
            ),
        });
    }
    let choice = &catalog.pack.choices[id.index()];
    let is_counted_out = choice.quotas.iter().any(|quota| *catalog.pack.quotas[*quota].count.end() == 0);
    if is_counted_out || part == Part::Start && catalog.weight(id, part, 0) == 0.0 {
        let cause = if is_counted_out {
            "its `count` is 0"
        } else {
            "the start is at depth 0, which its `depth` or `weight` rules out"
        };
        let error =
            Diagnostic::error(format!("`{name}` is needed and cannot be placed: {cause}")).help("remove that limit");
        return Some(catalog.pack.config.point("structureChoose", error));
    }
    let neighbours = match part {
        Part::Start => &[Part::Route, Part::Boss][..],
        Part::Boss => &[Part::Route, Part::Start],
        _ => &[Part::Start, Part::Route, Part::Boss, Part::Branch],
    };
    let is_partner = |other: RoomId| {
        (other != id || catalog.rules.reuse) && neighbours.iter().any(|part| catalog.can_play(other, *part))
    };
    if room_info.doors.iter().any(|door_info| {
        door_info.weight > 0.0 && catalog.classes[door_info.class].attachments.iter().any(|next| is_partner(next.room))
    }) {
        return None;
    }
    let message = match part {
        Part::Start => "no room can follow the start".to_owned(),
        Part::Boss => "no room can lead to the boss".to_owned(),
        _ => format!("no room can lead to `{name}`"),
    };
    Some(unmatched_door(catalog, id, Diagnostic::error(message)))
}

/// Points at a room's first door, and says why nothing meets it.
fn unmatched_door(catalog: &Catalog, id: RoomId, error: Diagnostic) -> Diagnostic {
    let room = &catalog.pack.rooms[id];
    let door = &room.doors()[0];
    let others = catalog.pack.rooms.iter().filter(|(other, room)| *other != id && room.manifest.uses.is_room());
    let others = Vec::from_iter(others.flat_map(|(_, room)| room.doors().iter().map(move |door| (room, door))));
    let same_kind = Vec::from_iter(others.iter().filter(|(_, other)| other.kind == door.kind));
    let faces_it = |facing: crate::geometry::Facing| match door.facing.is_vertical() {
        true => facing == door.facing.opposite(),
        false => !facing.is_vertical(),
    };
    if same_kind.is_empty() {
        let similar = near_miss(&door.kind, others.iter().map(|(_, other)| other.kind.as_str()));
        let example = others.iter().find(|(_, other)| similar.is_none_or(|kind| kind == other.kind));
        let help = example.map_or("add rooms to the pack".to_owned(), |(room, other)| {
            format!("{} has a door of type \"{}\"; doors join only when their types are equal", room.name, other.kind)
        });
        room.point_at_door(
            0,
            "type",
            error.label(format!("no other room has a door of type \"{}\"", door.kind)).help(help),
        )
    } else if !same_kind.iter().any(|(_, other)| faces_it(other.facing)) {
        let wanted = if door.facing.is_vertical() { door.facing.opposite().sign() } else { "sideways" };
        let error = error.label(format!("no other room has a door of this type that faces {wanted}"));
        room.point_at_door(0, "facing", error.help("add a room with such a door"))
    } else {
        let error = error.label("every door of this type is ruled out, by a `connect` rule, a `use` or a weight of 0");
        room.point_at_door(0, "connect", error.help("loosen one of them; both doors must agree"))
    }
}

fn count_faults(catalog: &Catalog) -> Vec<Diagnostic> {
    let (rules, config) = (&catalog.rules, &catalog.pack.config);
    let (least, most, shortest) = (*rules.rooms.start(), *rules.rooms.end(), *rules.route.start());
    let is_ordinary = |room: &RoomId| catalog.is_ordinary(*room);
    let stock = catalog.room_ids().filter(is_ordinary).count() as u32 + 2;
    let on_route = rooms_for(catalog, Part::Route).count() as u32;
    let mut faults = Vec::new();
    let mut fault =
        |key, message: String, help: String| faults.push(config.point(key, Diagnostic::error(message).help(help)));
    if shortest >= most {
        let message = format!(
            "a route of {} needs {} rooms, and `maxRoomAmount` is {most}",
            counted(shortest, "door"),
            shortest + 1
        );
        fault(ROUTE_KEY, message, format!("raise `maxRoomAmount` to {} or more, or shorten the route", shortest + 1));
    }
    if !rules.reuse && stock < least {
        let message = format!("too few rooms: {least} are needed, and without reuse the pack gives only {stock}");
        fault("minRoomAmount", message, format!("set `allowRoomReuse: true`, or lower `minRoomAmount` to {stock}"));
    } else if !rules.reuse && on_route + 1 < shortest {
        let message = format!(
            "too few rooms: a route of {shortest} doors needs {} between its ends, and the pack has {on_route}",
            shortest - 1
        );
        fault(ROUTE_KEY, message, format!("set `allowRoomReuse: true`, or shorten the route to {}", on_route + 1));
    }
    if let Some(loops) = rules.loops.as_ref().map(|loops| *loops.start()).filter(|loops| *loops > most_loops(catalog)) {
        let message = format!("the rooms have doors for at most {}, not {loops}", counted(most_loops(catalog), "loop"));
        fault(
            "loops",
            message,
            "lower `loops`, raise `maxRoomAmount`, or add rooms with three or more doors".to_owned(),
        );
    }
    faults
}

/// Each link takes two doors, and each link beyond one for each room closes a loop.
fn most_loops(catalog: &Catalog) -> u32 {
    let doors = |room: RoomId| catalog.room_info(room).doors.len() as u32;
    let at_ends: u32 =
        [Part::Start, Part::Boss].iter().filter_map(|part| rooms_for(catalog, *part).map(doors).max()).sum();
    let ordinary = catalog.room_ids().filter(|room| catalog.is_ordinary(*room));
    let spares = ordinary.map(|room| doors(room).saturating_sub(2));
    let spare =
        if catalog.rules.reuse { spares.max().unwrap_or(0) * (catalog.rules.rooms.end() - 2) } else { spares.sum() };
    (at_ends + spare).saturating_sub(2) / 2
}

fn quota_faults(catalog: &Catalog) -> Vec<Diagnostic> {
    let (pack, rules) = (catalog.pack, &catalog.rules);
    let mut faults = Vec::new();
    let mut required = 0;
    for quota in catalog.room_quotas.iter().map(|quota| &pack.quotas[*quota]).filter(|quota| *quota.count.start() > 0) {
        let (key, least) = (&quota.key, *quota.count.start());
        let point = |error: Diagnostic| match pack.config.get("structureChoose").and_then(|node| node.get(key)) {
            Some(node) => node.point(error),
            None => pack.config.point("structureChoose", error),
        };
        let is_ordinary = |room: &&RoomId| catalog.is_ordinary(**room);
        let (ordinary, deepest) =
            (quota.rooms.iter().filter(is_ordinary).count() as u32, rules.route.end() + rules.branch_depth);
        let has_end = |part| u32::from(quota.rooms.iter().any(|room| catalog.can_play(*room, part)));
        let ends = has_end(Part::Start) + has_end(Part::Boss);
        let stock = ends + if rules.reuse && ordinary > 0 { *rules.rooms.end() } else { ordinary };
        required += least.saturating_sub(ends);
        if stock < least {
            let message = format!("`{key}` must appear {least} times, and can appear only {}", counted(stock, "time"));
            faults.push(point(Diagnostic::error(message).help(if ordinary > 0 {
                "lower its `count`, or set `allowRoomReuse: true`"
            } else {
                "lower its `count`; there is one start and one boss room"
            })));
        } else if quota.rooms.iter().all(|room| *pack.choices[room.index()].depth.start() > deepest) {
            let message =
                format!("`{key}` must appear, but its `depth` is past {deepest}, the deepest that a room can be");
            faults.push(point(Diagnostic::error(message).help(format!("lower its `depth`, or raise `{ROUTE_KEY}`"))));
        } else if let Some(all) =
            quota.rooms.iter().map(|room| room_fault(catalog, *room, Part::Branch)).collect::<Option<Vec<_>>>()
        {
            faults
                .extend(all.into_iter().take(1).map(|fault| fault.help(format!("the `count` of `{key}` requires it"))));
        }
    }
    if !catalog.quotas_overlap && required + 2 > *rules.rooms.end() {
        let message = format!(
            "the `count`s, the start and the boss come to {} rooms, and `maxRoomAmount` is {}",
            required + 2,
            rules.rooms.end()
        );
        faults
            .push(pack.config.point("maxRoomAmount", Diagnostic::error(message).help("raise it, or lower a `count`")));
    }
    faults
}

/// No layout with a route of this length has more rooms.
fn most_rooms(solver: &Solver, length: u32) -> u32 {
    let catalog = &solver.catalog;
    let behind = |part: Part, linked: usize| {
        let sums = rooms_for(catalog, part).map(|room| {
            let doors = catalog.room_info(room).doors.iter();
            let mut sizes = Vec::from_iter(
                doors.map(|door_info| u64::from(solver.capacity.of(door_info.class, catalog.rules.branch_depth))),
            );
            sizes.sort_unstable();
            sizes.iter().skip(linked).sum::<u64>()
        });
        sums.max().unwrap_or(0)
    };
    // A loop beside the route is a shortest route too, and has branches of its own.
    if catalog.rules.loops.as_ref().is_some_and(|loops| *loops.end() > 0) {
        return u32::MAX;
    }
    let most =
        2 + behind(Part::Start, 1) + behind(Part::Boss, 1) + u64::from(length - 1) * (1 + behind(Part::Route, 2));
    most.try_into().unwrap_or(u32::MAX)
}

/// Finds the one thing without which a route would exist.
fn no_route(catalog: &Catalog, longest: u32) -> Diagnostic {
    let (rules, config) = (&catalog.rules, &catalog.pack.config);
    let asked = || (*rules.route.start()..=longest).filter(|length| is_proved(*length, longest));
    let span = match *rules.route.start() {
        only if only == longest => counted(only, "door"),
        shortest => format!("{shortest} to {longest} doors"),
    };
    let can_lay = |catalog: &Catalog, length| starts(catalog, &ReachTable::new(catalog, route(length)), route(length));
    let blind = Catalog::new(catalog.pack, crate::pack::Rules { walkable: false, ..rules.clone() }, false);
    if rules.walkable && asked().any(|length| can_lay(&blind, length)) {
        let error = Diagnostic::error(format!("no route of {span} can be walked from the spawn to the boss"));
        return config.point("requireWalkable", error.help("`dg check` names the rooms that a player cannot cross"));
    }
    let is_too_high =
        asked().any(|length| starts(catalog, &ReachTable::at_any_height(catalog, route(length)), route(length)));
    let error = match is_too_high {
        true => Diagnostic::error(format!("no route of {span} stays within the heights that its rooms may have"))
            .label(format!(
                "the world spans y {} to {}, and the start is at {}",
                BUILD_HEIGHTS.start(),
                BUILD_HEIGHTS.end(),
                START.y
            )),
        false => Diagnostic::error(format!("no route of {span} leads from the start to the boss"))
            .label("the doors' types, `connect` rules and the rooms' `depth` allow none"),
    };
    let others = (1..=MAX_PROVED_LENGTH).filter(|length| can_lay(catalog, *length));
    let help = match others.min_by_key(|length| length.abs_diff(*rules.route.start())) {
        Some(nearest) => format!("the nearest length that the doors allow is {nearest}"),
        None if is_too_high => "widen the rooms' `y`, or add rooms that lead up or down to it".to_owned(),
        None => "add a room whose doors join the start's type to the boss's".to_owned(),
    };
    config.point(ROUTE_KEY, error.help(help))
}

/// Why some rooms cannot be stitched in a row, if their doors alone show it.
pub fn sequence(catalog: &Catalog, rooms: &[RoomId]) -> Result<(), Diagnostic> {
    if rooms.len() < 2 {
        return Err(Diagnostic::error("a tower needs at least two rooms to be built").help("raise its number of rooms"));
    }
    fn whole(rooms: &[RoomId]) -> Route<'_> {
        Route { length: rooms.len() as u32 - 1, sequence: Some(rooms) }
    }
    if starts(catalog, &ReachTable::new(catalog, whole(rooms)), whole(rooms)) {
        return Ok(());
    }
    let can_stitch = |rooms| starts(catalog, &ReachTable::at_any_height(catalog, whole(rooms)), whole(rooms));
    let Some(end) = (2..=rooms.len()).find(|end| !can_stitch(&rooms[..*end])) else {
        let message =
            format!("these {} rooms do not fit between y {} and {}", rooms.len(), START.y, BUILD_HEIGHTS.end());
        return Err(Diagnostic::error(message).help("use fewer or lower rooms, or rooms with doors in their walls"));
    };
    let [before, after] = [end - 2, end - 1].map(|at| &catalog.pack.rooms[rooms[at]]);
    let message =
        format!("`{}` cannot follow `{}`: no door that is left there meets one of its own", after.name, before.name);
    Err(after.point_at_door(
        0,
        "type",
        Diagnostic::error(message).help("give both a door of one type, facing each other"),
    ))
}
