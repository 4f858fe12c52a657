//! Says in words what keeps a player from getting on in a room.

use super::switches::is_iron_door;
use super::{Room, ZoneId};
use crate::diagnostic::counted;
use crate::geometry::{Bounds, Pos};
use crate::minecraft::BlockState;
use crate::minecraft::movement::{Footing, Hindrance};

impl Room {
    /// What keeps a player at one door, or else at the spawn, from another.
    pub(crate) fn obstacle_between(&self, from_door: Option<usize>, to_door: usize) -> String {
        let ways = self.ways();
        let firsts = from_door.map_or_else(
            || ways.spawn_zone.into_iter().collect(),
            |door| ways.threshold(door).iter().filter_map(|cell| ways.zone_at(*cell)).collect(),
        );
        let reached = ways.with_drops(firsts);
        self.obstacle(|zone| reached.contains(&zone), ways.threshold(to_door))
    }

    /// What lies between the zones that a player has reached and the `goal`, which they have not.
    /// The cells that it names are the room's own.
    pub(crate) fn obstacle(&self, is_reached: impl Fn(ZoneId) -> bool, goal: &[Pos]) -> String {
        let ways = self.ways();
        let beyond = ways.zones_leading_to(goal);
        let near = Vec::from_iter(ways.cells_in(&is_reached));
        let mut far =
            Vec::from_iter(ways.cells_in(|zone| beyond.contains(&zone) && !is_reached(zone)));
        if far.is_empty() {
            // Nobody can be at the goal from within the room, so the nearest of its cells would
            // mislead.
            let is_open = |cell: &Pos| {
                self.hull().openings.iter().any(|opening| opening.cells.contains(cell))
            };
            far = if goal.iter().any(is_open) {
                goal.iter().copied().filter(is_open).collect()
            } else {
                goal.to_vec()
            };
        }
        let Some((from, to)) = closest_pair(&near, &far) else {
            return "nobody fits in it".to_owned();
        };

        let blocks = &self.volume.blocks;
        let find = |area: Bounds, test: &dyn Fn(&BlockState) -> bool| {
            area.cells()
                .find_map(|cell| Some((cell, blocks.get(cell).filter(|block| test(block))?.name())))
        };
        let between = Bounds::spanning(from, to).union(Bounds::new(from + Pos::UP, Pos::ONE));
        let underfoot = Bounds::spanning(from - Pos::UP, from);
        if let Some((cell, name)) = find(between, &is_iron_door) {
            format!("the `{name}` at {cell} has no switch that a player can reach from {from}")
        } else if to.y > from.y {
            let cause = find(underfoot, &|block| {
                Footing::of(block).hindrance != Hindrance::None || block.name().contains("vine")
            });
            let cause = cause
                .map(|(_, name)| format!(", and `{name}` gives no full jump"))
                .unwrap_or_default();
            format!("the way on at {to} is {} above {from}{cause}", counted(to.y - from.y, "block"))
        } else if let Some((cell, name)) = find(between, &|block| {
            !Footing::of(block).is_passable() || Footing::of(block).shape.panels != 0
        })
        .filter(|(cell, _)| cell.y >= from.y)
        {
            format!("the `{name}` at {cell} bars the way from {from}")
        } else {
            format!("a player cannot get across from {from} to {to}")
        }
    }
}

/// A cell of each list, near to each other. Stepping back and forth a few times spares comparing
/// every pair.
fn closest_pair(near: &[Pos], far: &[Pos]) -> Option<(Pos, Pos)> {
    let nearest =
        |cells: &[Pos], to: Pos| cells.iter().copied().min_by_key(|cell| cell.manhattan(to));
    let pair_from = |mut to: Pos| {
        let mut from = nearest(near, to)?;
        for _ in 0..3 {
            to = nearest(far, from)?;
            from = nearest(near, to)?;
        }
        Some((from, to))
    };
    let spread = far.iter().step_by(far.len().div_ceil(16).max(1));
    spread.filter_map(|cell| pair_from(*cell)).min_by_key(|(from, to)| from.manhattan(*to))
}
