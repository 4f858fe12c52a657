//! A tower as something to build: a drawn sequence, stitched from its rooms' blueprints.

use std::path::PathBuf;

use super::load::Sheets;
use super::{Room, Tower};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::layout::{Layout, Planner, Solver};
use crate::minecraft::Attribute;
use crate::pack::{Pack, RoomId, Target};
use crate::plan::PlacedBoss;
use crate::seed::Seed;
use crate::simulate::Run;
use crate::simulate::sheet::{Request, is_for_config};

/// A tower in which every room has a blueprint, with the pack that holds them.
pub struct Blueprints {
    tower: Tower,
    pack: Pack,
    sheets: Sheets,
}

/// Lays out towers. A seed gives the rooms that run 0 of `dg simulate tower` climbs with that seed.
pub struct Stitcher<'a> {
    blueprints: &'a Blueprints,
    solver: Solver<'a>,
}

impl Blueprints {
    /// A change is to a key under `dungeonInstance`, unless only one of the tower's files has that key.
    /// The pack's warnings take in those of the tower.
    pub fn load(request: &Request, target: Target) -> Result<Blueprints, Diagnostics> {
        let mut faults = Diagnostics::default();
        let mut sheets = Sheets::load(request)?;
        let (mut settings, others): (Vec<_>, Vec<_>) = request.changes.iter().cloned().partition(is_for_config);
        settings.extend(sheets.apply(&others, &mut faults));
        faults.keep(sheets.rooms.root().require("pack"));
        let pack = sheets.pack(request, &settings, target, &mut faults);
        let tower = sheets.read(pack.as_ref(), &mut faults);
        let entries =
            tower.rooms.iter().filter(|room| room.generation.chance > 0.0).filter_map(|room| sheets.entry(room));
        faults.extend(entries.filter_map(|entry| entry.require("blueprint").err()));
        let Some(pack) = pack else { return Err(faults) };
        Ok(Blueprints { tower, pack: Pack { warnings: faults.into_warnings()?, ..pack }, sheets })
    }

    /// The rooms that `pack:` names.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Keep one for many seeds.
    pub fn stitcher(&self) -> Stitcher<'_> {
        Stitcher { blueprints: self, solver: Solver::for_sequences(&self.pack) }
    }

    /// Changes whenever the content of any input does.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(self.tower.fingerprint().as_bytes(), self.pack.fingerprint())
    }

    /// The tower's own files, whether or not each is there.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.sheets.files()
    }

    /// The boss of the highest boss room, with the health that it has there against this party.
    fn boss(&self, rooms: &[&Room], layout: &Layout) -> Option<(usize, PlacedBoss)> {
        let roster = &self.tower.roster;
        let (position, boss) = rooms.iter().enumerate().rev().find_map(|(at, room)| Some((at, room.boss?)))?;
        let kind = &roster.kinds[roster.bosses[boss]];
        let health = roster.scale(position, self.tower.party.players as usize).apply(kind.mob).health;
        // Of two tags with one name, the later counts.
        let tags = kind.data.trim().strip_suffix('}')?.trim_end().trim_end_matches(',');
        let nbt = format!(
            "{tags}{}Health: {:.1}f}}",
            if tags == "{" { "" } else { ", " },
            health.min(Attribute::MaxHealth.cap())
        );
        let cell = self.pack.rooms[layout.plan.rooms[position].id].spawn();
        let id = crate::minecraft::namespaced(&kind.id);
        Some((position, PlacedBoss { id, nbt, pos: cell }))
    }
}

impl Planner for Stitcher<'_> {
    fn plan(&self, seed: &Seed) -> Result<Layout, Diagnostic> {
        let Blueprints { tower, pack, .. } = self.blueprints;
        let sequence = tower.sequence(Run { seed, index: 0 }).map_err(|dead_end| {
            let dead_end = tower.named(&dead_end);
            Diagnostic::error(format!("the seed {seed} draws no tower: {}", dead_end.describe()))
                .in_file(pack.config.document.path())
                .help(dead_end.remedy())
                .help("or try another seed; `dg check` tells how often this happens")
        })?;
        let rooms = Vec::from_iter(sequence.into_iter().map(|room| &tower.rooms[room]));
        let ids: Vec<RoomId> = rooms.iter().filter_map(|room| room.blueprint).collect();
        let mut layout = self.solver.solve_sequence(&ids, seed)?;
        if let Some((at, boss)) = self.blueprints.boss(&rooms, &layout) {
            layout.plan.rooms[at].contents.boss = Some(boss.into());
        }
        Ok(layout)
    }
}
