//! How many rooms could at most hang from a door, if nothing collided and no room ran out.

use super::catalog::Catalog;
use crate::pack::{MAX_ROOMS, Part};

/// Beyond this depth the table stops, and a branch that is still growing counts as endless.
const MAX_LEVELS: usize = 512;

pub struct Capacity {
    /// By the depth that the branch may still have, then by class.
    levels: Vec<Vec<u32>>,
}

impl Capacity {
    pub fn new(catalog: &Catalog) -> Capacity {
        let mut levels = vec![vec![0; catalog.classes.len()]];
        while levels.len() <= catalog.rules.branch_depth as usize {
            let below = &levels[levels.len() - 1];
            let mut level = Vec::from_iter(catalog.classes.iter().map(|class| {
                let usable = class
                    .attachments
                    .iter()
                    .filter(|next| catalog.can_play(next.room, Part::Branch));
                let sizes = usable.map(|next| {
                    let exits = (0..).zip(&catalog.room_info(next.room).doors);
                    let exits = exits
                        .filter(|(door, door_info)| *door != next.door && door_info.weight > 0.0);
                    exits.fold(1, |sum, (_, door_info)| MAX_ROOMS.min(sum + below[door_info.class]))
                });
                sizes.max().unwrap_or(0)
            }));
            if level == *below {
                break;
            }
            if levels.len() == MAX_LEVELS {
                level
                    .iter_mut()
                    .zip(below)
                    .filter(|(now, before)| now != before)
                    .for_each(|(now, _)| *now = MAX_ROOMS);
                levels.push(level);
                break;
            }
            levels.push(level);
        }
        Capacity { levels }
    }

    pub fn of(&self, class: usize, depth: u32) -> u32 {
        self.levels[(depth as usize).min(self.levels.len() - 1)][class]
    }
}
