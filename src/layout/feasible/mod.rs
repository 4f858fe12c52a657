//! What the pack alone shows to be impossible, before any search.

mod counts;
mod room;

use counts::{count_faults, quota_faults};
use room::end_faults;

use super::Solver;
use super::catalog::Catalog;
use super::partial::START;
use super::reach::{ReachTable, Route};
use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::minecraft::BUILD_HEIGHTS;
use crate::pack::{Part, RoomId};

pub const ROUTE_KEY: &str = "startToBossRoomAmmount";
/// Longer routes are left to the search, since proving each length takes time in proportion to it.
const MAX_PROVED_LENGTH: u32 = 128;

/// The route lengths that may be possible, or why no layout is.
pub fn possible_lengths(solver: &Solver) -> Result<Vec<u32>, Diagnostics> {
    let catalog = &solver.catalog;
    let ends = [Part::Start, Part::Boss].into_iter().flat_map(|part| end_faults(catalog, part));
    let faults =
        Diagnostics::from_iter(ends.chain(count_faults(catalog)).chain(quota_faults(catalog)));
    faults.into_warnings()?;

    let rules = &catalog.rules;
    let longest = (*rules.route.end()).min(rules.rooms.end() - 1);
    let longest = if rules.reuse {
        longest
    } else {
        longest.min(rooms_for(catalog, Part::Route).count() as u32 + 1)
    };
    let can_lay = |length: &u32| {
        !is_proved(*length, longest)
            || starts(catalog, &solver.reach(route(*length)), route(*length))
    };
    let lengths: Vec<u32> = (*rules.route.start()..=longest).filter(can_lay).collect();
    if lengths.is_empty() {
        return Err(no_route(catalog, longest).into());
    }
    let most_rooms = |length: u32| most_rooms(solver, length);
    let roomy = Vec::from_iter(
        lengths.iter().copied().filter(|length| most_rooms(*length) >= *rules.rooms.start()),
    );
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

/// No layout with a route of this length has more rooms.
fn most_rooms(solver: &Solver, length: u32) -> u32 {
    let catalog = &solver.catalog;
    let behind = |part: Part, linked: usize| {
        let sums = rooms_for(catalog, part).map(|room| {
            let doors = catalog.room_info(room).doors.iter();
            let mut sizes = Vec::from_iter(doors.map(|door_info| {
                u64::from(solver.capacity.of(door_info.class, catalog.rules.branch_depth))
            }));
            sizes.sort_unstable();
            sizes.iter().skip(linked).sum::<u64>()
        });
        sums.max().unwrap_or(0)
    };
    // A loop beside the route is a shortest route too, and has branches of its own.
    if catalog.rules.loops.as_ref().is_some_and(|loops| *loops.end() > 0) {
        return u32::MAX;
    }
    let most = 2
        + behind(Part::Start, 1)
        + behind(Part::Boss, 1)
        + u64::from(length - 1) * (1 + behind(Part::Route, 2));
    most.try_into().unwrap_or(u32::MAX)
}

/// Finds the one thing without which a route would exist.
fn no_route(catalog: &Catalog, longest: u32) -> Diagnostic {
    let rules = &catalog.rules;
    let config = &catalog.pack.config;
    let asked = || (*rules.route.start()..=longest).filter(|length| is_proved(*length, longest));
    let span = match *rules.route.start() {
        only if only == longest => counted(only, "door"),
        shortest => format!("{shortest} to {longest} doors"),
    };
    let can_lay = |catalog: &Catalog, length| {
        starts(catalog, &ReachTable::new(catalog, route(length)), route(length))
    };
    let blind =
        Catalog::new(catalog.pack, crate::pack::Rules { walkable: false, ..rules.clone() }, false);
    if rules.walkable && asked().any(|length| can_lay(&blind, length)) {
        let error = Diagnostic::error(format!(
            "no route of {span} can be walked from the spawn to the boss"
        ));
        return config.point(
            "requireWalkable",
            error.help("`dg check` names the rooms that a player cannot cross"),
        );
    }
    let is_too_high = asked().any(|length| {
        starts(catalog, &ReachTable::at_any_height(catalog, route(length)), route(length))
    });
    let error = match is_too_high {
        true => Diagnostic::error(format!(
            "no route of {span} stays within the heights that its rooms may have"
        ))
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
        None if is_too_high => {
            "widen the rooms' `y`, or add rooms that lead up or down to it".to_owned()
        }
        None => "add a room whose doors join the start's type to the boss's".to_owned(),
    };
    config.point(ROUTE_KEY, error.help(help))
}

/// Why some rooms cannot be stitched in a row, if their doors alone show it.
pub fn sequence(catalog: &Catalog, rooms: &[RoomId]) -> Result<(), Diagnostic> {
    if rooms.len() < 2 {
        return Err(Diagnostic::error("a tower needs at least two rooms to be built")
            .help("raise its number of rooms"));
    }
    fn whole(rooms: &[RoomId]) -> Route<'_> {
        Route { length: rooms.len() as u32 - 1, sequence: Some(rooms) }
    }
    if starts(catalog, &ReachTable::new(catalog, whole(rooms)), whole(rooms)) {
        return Ok(());
    }
    let can_stitch =
        |rooms| starts(catalog, &ReachTable::at_any_height(catalog, whole(rooms)), whole(rooms));
    let Some(end) = (2..=rooms.len()).find(|end| !can_stitch(&rooms[..*end])) else {
        let message = format!(
            "these {} rooms do not fit between y {} and {}",
            rooms.len(),
            START.y,
            BUILD_HEIGHTS.end()
        );
        return Err(Diagnostic::error(message)
            .help("use fewer or lower rooms, or rooms with doors in their walls"));
    };
    let [before, after] = [end - 2, end - 1].map(|at| &catalog.pack.rooms[rooms[at]]);
    let message = format!(
        "`{}` cannot follow `{}`: no door that is left there meets one of its own",
        after.name, before.name
    );
    Err(after.point_at_door(
        0,
        "type",
        Diagnostic::error(message).help("give both a door of one type, facing each other"),
    ))
}
