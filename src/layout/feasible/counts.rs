//! Why the pack's rooms cannot make up the counts that its settings ask for.

use super::room::room_fault;
use super::{ROUTE_KEY, rooms_for};
use crate::diagnostic::{Diagnostic, counted};
use crate::layout::catalog::Catalog;
use crate::pack::{Part, RoomId};

pub fn count_faults(catalog: &Catalog) -> Vec<Diagnostic> {
    let rules = &catalog.rules;
    let config = &catalog.pack.config;
    let least = *rules.rooms.start();
    let most = *rules.rooms.end();
    let shortest = *rules.route.start();
    let is_ordinary = |room: &RoomId| catalog.is_ordinary(*room);
    let stock = catalog.room_ids().filter(is_ordinary).count() as u32 + 2;
    let on_route = rooms_for(catalog, Part::Route).count() as u32;
    let mut faults = Vec::new();
    let mut fault = |key, message: String, help: String| {
        faults.push(config.point(key, Diagnostic::error(message).help(help)))
    };
    if shortest >= most {
        let message = format!(
            "a route of {} needs {} rooms, and `maxRoomAmount` is {most}",
            counted(shortest, "door"),
            shortest + 1
        );
        fault(
            ROUTE_KEY,
            message,
            format!("raise `maxRoomAmount` to {} or more, or shorten the route", shortest + 1),
        );
    }
    if !rules.reuse && stock < least {
        let message = format!(
            "too few rooms: {least} are needed, and without reuse the pack gives only {stock}"
        );
        fault(
            "minRoomAmount",
            message,
            format!("set `allowRoomReuse: true`, or lower `minRoomAmount` to {stock}"),
        );
    } else if !rules.reuse && on_route + 1 < shortest {
        let message = format!(
            "too few rooms: a route of {shortest} doors needs {} between its ends, and the pack has {on_route}",
            shortest - 1
        );
        fault(
            ROUTE_KEY,
            message,
            format!("set `allowRoomReuse: true`, or shorten the route to {}", on_route + 1),
        );
    }
    if let Some(loops) = rules
        .loops
        .as_ref()
        .map(|loops| *loops.start())
        .filter(|loops| *loops > most_loops(catalog))
    {
        let message = format!(
            "the rooms have doors for at most {}, not {loops}",
            counted(most_loops(catalog), "loop")
        );
        fault(
            "loops",
            message,
            "lower `loops`, raise `maxRoomAmount`, or add rooms with three or more doors"
                .to_owned(),
        );
    }
    faults
}

/// Each link takes two doors, and each link beyond one for each room closes a loop.
fn most_loops(catalog: &Catalog) -> u32 {
    let doors = |room: RoomId| catalog.room_info(room).doors.len() as u32;
    let at_ends: u32 = [Part::Start, Part::Boss]
        .iter()
        .filter_map(|part| rooms_for(catalog, *part).map(doors).max())
        .sum();
    let ordinary = catalog.room_ids().filter(|room| catalog.is_ordinary(*room));
    let spares = ordinary.map(|room| doors(room).saturating_sub(2));
    let spare = if catalog.rules.reuse {
        spares.max().unwrap_or(0) * (catalog.rules.rooms.end() - 2)
    } else {
        spares.sum()
    };
    (at_ends + spare).saturating_sub(2) / 2
}

pub fn quota_faults(catalog: &Catalog) -> Vec<Diagnostic> {
    let pack = catalog.pack;
    let rules = &catalog.rules;
    let mut faults = Vec::new();
    let mut required = 0;
    for quota in catalog
        .room_quotas
        .iter()
        .map(|quota| &pack.quotas[*quota])
        .filter(|quota| *quota.count.start() > 0)
    {
        let key = &quota.key;
        let least = *quota.count.start();
        let point = |error: Diagnostic| match pack
            .config
            .get("structureChoose")
            .and_then(|node| node.get(key))
        {
            Some(node) => node.point(error),
            None => pack.config.point("structureChoose", error),
        };
        let is_ordinary = |room: &&RoomId| catalog.is_ordinary(**room);
        let ordinary = quota.rooms.iter().filter(is_ordinary).count() as u32;
        let deepest = rules.route.end() + rules.branch_depth;
        let has_end =
            |part| u32::from(quota.rooms.iter().any(|room| catalog.can_play(*room, part)));
        let ends = has_end(Part::Start) + has_end(Part::Boss);
        let stock = ends + if rules.reuse && ordinary > 0 { *rules.rooms.end() } else { ordinary };
        required += least.saturating_sub(ends);
        if stock < least {
            let message = format!(
                "`{key}` must appear {least} times, and can appear only {}",
                counted(stock, "time")
            );
            faults.push(point(Diagnostic::error(message).help(if ordinary > 0 {
                "lower its `count`, or set `allowRoomReuse: true`"
            } else {
                "lower its `count`; there is one start and one boss room"
            })));
        } else if quota.rooms.iter().all(|room| *pack.choices[room.index()].depth.start() > deepest)
        {
            let message = format!(
                "`{key}` must appear, but its `depth` is past {deepest}, the deepest that a room can be"
            );
            faults.push(point(
                Diagnostic::error(message)
                    .help(format!("lower its `depth`, or raise `{ROUTE_KEY}`")),
            ));
        } else if let Some(all) = quota
            .rooms
            .iter()
            .map(|room| room_fault(catalog, *room, Part::Branch))
            .collect::<Option<Vec<_>>>()
        {
            faults.extend(
                all.into_iter()
                    .take(1)
                    .map(|fault| fault.help(format!("the `count` of `{key}` requires it"))),
            );
        }
    }
    if !catalog.quotas_overlap && required + 2 > *rules.rooms.end() {
        let message = format!(
            "the `count`s, the start and the boss come to {} rooms, and `maxRoomAmount` is {}",
            required + 2,
            rules.rooms.end()
        );
        faults.push(pack.config.point(
            "maxRoomAmount",
            Diagnostic::error(message).help("raise it, or lower a `count`"),
        ));
    }
    faults
}
