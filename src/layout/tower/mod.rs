//! A tower as something to build: a drawn sequence, stitched from its rooms' blueprints.

mod sequence;

pub use sequence::{DeadEnd, NamedDeadEnd, Sequencer};

use super::{Layout, Planner, Solver};
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::Fields;
use crate::minecraft::{Attribute, Mob, Species, snbt};
use crate::pack::tower::{TowerPack, TowerRoom};
use crate::pack::{Boss, RoomId};
use crate::plan::PlacedBoss;
use crate::populate;
use crate::seed::Seed;

/// Lays out towers. A seed gives the rooms that run 0 of `dg simulate tower` climbs with that seed.
pub struct Stitcher<'a> {
    tower: &'a TowerPack,
    sequencer: Sequencer,
    solver: Solver<'a>,
}

impl<'a> Stitcher<'a> {
    /// Keep one for many seeds.
    pub fn new(tower: &'a TowerPack) -> Stitcher<'a> {
        Stitcher {
            tower,
            sequencer: Sequencer::of(&tower.design),
            solver: Solver::for_sequences(&tower.pack),
        }
    }

    /// The position of the highest boss room, and its boss with the health that it has there
    /// against the party.
    fn boss(&self, rooms: &[&TowerRoom]) -> Option<(usize, Boss)> {
        let roster = &self.tower.design.roster;
        let (position, boss) =
            rooms.iter().enumerate().rev().find_map(|(at, room)| Some((at, room.boss?)))?;
        let kind = &roster.kinds[roster.bosses[boss]];
        let scale = roster.scaling.at(position, self.tower.players as usize);
        let health = kind.mob.health().unwrap_or(Species::UNKNOWN.health) * scale.health;
        let mut tags = kind.tags.clone();
        tags.set("Health", (health.min(Attribute::MaxHealth.cap()) * 10.0).round() / 10.0);
        let nbt = snbt::write(&tags);
        Some((position, Boss { mob: Mob::new(&kind.id, tags), id: kind.id.clone(), nbt }))
    }

    /// Stands a boss at the spawn of the room at `position`, unless the settings have placed one.
    fn place_boss(&self, layout: &mut Layout, position: usize, boss: Boss) {
        if layout.plan.boss().is_none() {
            let placed = &mut layout.plan.rooms[position];
            let room = &self.tower.pack.rooms[placed.id];
            let pos = populate::boss_cell(room, &boss.mob).unwrap_or_else(|| room.spawn());
            placed.contents.boss = Some(Box::new(PlacedBoss { id: boss.id, nbt: boss.nbt, pos }));
        }
    }
}

impl Planner for Stitcher<'_> {
    fn plan(&self, seed: &Seed) -> Result<Layout, Diagnostic> {
        let TowerPack { design, pack, .. } = self.tower;
        let sequence = self.sequencer.draw_for_run(seed, 0).map_err(|dead_end| {
            let dead_end = dead_end.named(design);
            Diagnostic::error(format!("the seed {seed} draws no tower: {}", dead_end.describe()))
                .in_file(pack.config.document.path())
                .help(dead_end.remedy())
                .help("or try another seed; `dg check` tells how often this happens")
        })?;
        let rooms = Vec::from_iter(sequence.into_iter().map(|room| &design.rooms[room]));
        let ids: Vec<RoomId> = rooms.iter().filter_map(|room| room.blueprint).collect();
        let mut layout = self.solver.solve_sequence(&ids, seed)?;
        if let Some((position, boss)) = self.boss(&rooms) {
            self.place_boss(&mut layout, position, boss);
        }
        Ok(layout)
    }
}
