//! Checks a finished plan against every setting. A fresh search meets them as it goes, but an edit
//! begins with rooms that it did not choose.

use super::catalog::Catalog;
use super::feasible::ROUTE_KEY;
use crate::diagnostic::counted;
use crate::pack::Part;
use crate::plan::{BoxIndex, PlacedRoom, Plan, Role};

/// A setting that a plan does not meet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BrokenSetting {
    pub key: &'static str,
    /// What is so in the plan.
    pub fact: String,
}

fn require(
    holds: bool,
    key: &'static str,
    fact: impl FnOnce() -> String,
) -> Result<(), BrokenSetting> {
    if holds { Ok(()) } else { Err(BrokenSetting { key, fact: fact() }) }
}

/// Checks all but `requireWalkable`. The start room must be at its usual height.
pub fn check(plan: &Plan, catalog: &Catalog) -> Result<(), BrokenSetting> {
    check_placing(plan, catalog)?;
    let rules = &catalog.rules;
    let rooms = plan.rooms.iter().filter(|room| room.role != Role::Cap).count() as u32;
    require(rooms >= *rules.rooms.start(), "minRoomAmount", || {
        format!("there are {}", counted(rooms, "room"))
    })?;
    require(rooms <= *rules.rooms.end(), "maxRoomAmount", || {
        format!("there are {}", counted(rooms, "room"))
    })?;
    let loops = plan.loops();
    let has_loops = rules.loops.as_ref().is_none_or(|asked| asked.contains(&loops));
    require(has_loops, "loops", || format!("it has {}", counted(loops, "loop")))?;

    let boss = plan.find(Role::Boss).filter(|boss| plan.rooms[*boss].depth.is_some());
    let boss = boss.ok_or(BrokenSetting {
        key: ROUTE_KEY,
        fact: "no route leads to a boss room".to_owned(),
    })?;
    let length = plan.rooms[boss].depth.unwrap_or(0);
    require(rules.route.contains(&length), ROUTE_KEY, || {
        format!("the route has {}", counted(length, "door"))
    })?;
    for (room, off_route) in plan.rooms.iter().zip(plan.distances_from_ways_to(boss)) {
        let off_route = off_route.unwrap_or(u32::MAX);
        let is_near = room.role == Role::Cap || off_route <= rules.branch_depth;
        require(is_near, "dfsMaxDeep", || format!("`{}` is too far from the route", room.name))?;
        check_part(room, off_route, catalog)?;
    }

    let mut copies = vec![0; catalog.pack.rooms.len()];
    for room in &plan.rooms {
        copies[room.id.index()] += 1;
        let may_repeat = rules.reuse || room.role == Role::Cap;
        require(may_repeat || copies[room.id.index()] == 1, "allowRoomReuse", || {
            format!("`{}` appears twice", room.name)
        })?;
    }
    for quota in &catalog.pack.quotas {
        let count: u32 = quota.rooms.iter().map(|room| copies[room.index()]).sum();
        require(quota.count.contains(&count), "structureChoose", || {
            format!("the `count` of `{}` is {count}", quota.key)
        })?;
    }
    Ok(())
}

fn check_part(room: &PlacedRoom, off_route: u32, catalog: &Catalog) -> Result<(), BrokenSetting> {
    let part = match room.role {
        Role::Start => Part::Start,
        Role::Boss => Part::Boss,
        Role::Cap => Part::Cap,
        Role::Room if off_route == 0 => Part::Route,
        Role::Room => Part::Branch,
    };
    let depth = room.depth.unwrap_or(0);
    require(catalog.weight(room.id, part, depth) > 0.0, "structureChoose", || {
        format!(
            "`{}` may not be a {} room at depth {depth}, by its weight, its `depth` or its `use`",
            room.name,
            part.word()
        )
    })
}

/// The settings that hold for any part of a dungeon: which doors may join, and where rooms may
/// stand.
pub fn check_placing(plan: &Plan, catalog: &Catalog) -> Result<(), BrokenSetting> {
    for link in &plan.links {
        let [near, far] = [link.from, link.to].map(|end| &plan.rooms[end.room()]);
        require(
            catalog.may_join((near.id, link.from.1), (far.id, link.to.1), far.role),
            "doors",
            || {
                format!(
                    "door {} of `{}` may not join door {} of `{}`",
                    link.from.1, near.name, link.to.1, far.name
                )
            },
        )?;
    }
    let space = BoxIndex::of(plan.rooms.iter().map(PlacedRoom::bounds));
    for (index, room) in plan.rooms.iter().enumerate() {
        let is_at_its_height = catalog.room_info(room.id).floors.contains(room.origin.y);
        require(is_at_its_height, "structureChoose", || {
            format!("`{}` is at height {}", room.name, room.origin.y)
        })?;
        let spacing = if room.role == Role::Cap { 0 } else { catalog.rules.spacing };
        let breach = space.find(room.bounds().grown(spacing), |number| {
            let other = plan.rooms.get(number).filter(|_| number != index)?;
            let is_linked = plan.passages(index).iter().any(|passage| passage.far.room() == number);
            let (key, verb) = match catalog
                .collide((room.id, room.role, room.pose()), (other.id, other.role, other.pose()))
            {
                true => ("useAabb", "overlap"),
                false if spacing > 0 && !is_linked && other.role != Role::Cap => {
                    ("disconnectedRoomDistance", "are too close")
                }
                false => return None,
            };
            Some(BrokenSetting {
                key,
                fact: format!("`{}` and `{}` {verb}", room.name, other.name),
            })
        });
        breach.map_or(Ok(()), Err)?;
    }
    Ok(())
}
