//! What a summary must know of the design and the terrain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::spawn_map::{RuleScans, Spot};
use super::terrain::Map;
use super::{NIGHTFALL, Server};
use crate::geometry::Pos;
use crate::minecraft::light::DARKNESS_BY_SECOND;
use crate::pack::invasion::{SpawnRule, Spawnable};
use crate::simulate::{DAY, SECOND, Ticks};

/// What a summary must know of the design and the terrain.
#[derive(Serialize, Deserialize)]
pub struct Facts {
    pub(super) days: u32,
    pub(super) players: u32,
    /// Those for whom no invasion can be drawn.
    pub(super) unmatched_players: u32,
    pub(super) slots: u32,
    pub(super) at: Pos,
    pub(super) templates: Vec<TemplateFacts>,
    #[serde(rename = "roles")]
    pub(super) spawnables: Vec<SpawnableFacts>,
    pub(super) spots: Vec<Spot>,
    pub(super) map: Arc<Map>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TemplateFacts {
    pub id: String,
    pub name: String,
    /// Whether it can be drawn for any player.
    pub is_offered: bool,
    pub ends_early: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SpawnableFacts {
    pub invasion: String,
    pub wave: usize,
    pub mob: String,
    pub rule: SpawnRule,
    pub prospect: Prospect,
}

/// Whether the terrain has a cell for a mob's normal spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Prospect {
    /// From this tick of the day, at or after the invasion's start.
    From(Ticks),
    /// There are cells, but never in the right light.
    WrongLight,
    /// No sampled cell can hold the mob, in any light.
    NoRoom,
}

impl Prospect {
    fn of(scans: &RuleScans) -> Prospect {
        if scans.in_any_light.spots.is_empty() {
            return Prospect::NoRoom;
        }
        let mut times =
            (NIGHTFALL..NIGHTFALL + DAY).step_by(SECOND as usize).map(|time| time % DAY);
        let first = times.find(|time| {
            !scans.by_darkness[usize::from(DARKNESS_BY_SECOND[(time / SECOND) as usize])]
                .spots
                .is_empty()
        });
        first.map_or(Prospect::WrongLight, Prospect::From)
    }
}

impl Facts {
    pub(super) fn of(Server { scenario, spawn_map, schedules, map, .. }: &Server) -> Facts {
        let design = &scenario.design;
        let mut kinds = schedules.clone();
        kinds.dedup();
        let offered: Vec<_> =
            kinds.iter().flat_map(|kind| scenario.menus[*kind].entries()).collect();
        let templates =
            design.templates.iter().enumerate().map(|(place, template)| TemplateFacts {
                id: template.id.clone(),
                name: template.name.clone(),
                is_offered: offered.contains(&&place),
                ends_early: template.early_end.is_some(),
            });
        let spawnable = |(id, spawnable): (usize, &Spawnable)| SpawnableFacts {
            invasion: design.templates[spawnable.template].id.clone(),
            wave: spawnable.wave,
            mob: design.mobs[spawnable.mob].name.to_string(),
            rule: spawnable.rule,
            prospect: Prospect::of(spawn_map.scans(id)),
        };
        Facts {
            days: scenario.habits.days,
            players: scenario.party.players,
            unmatched_players: schedules
                .iter()
                .filter(|kind| scenario.menus[**kind].entries().is_empty())
                .count() as u32,
            slots: design.settings.slots,
            at: spawn_map.at,
            templates: templates.collect(),
            spawnables: design.spawnables.iter().enumerate().map(spawnable).collect(),
            spots: spawn_map.spots.clone(),
            map: map.clone(),
        }
    }
}
