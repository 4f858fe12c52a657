//! What a summary must know of the design and the terrain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::design::{Role, SpawnRule};
use super::survey::{Chart, Spot};
use super::terrain::Map;
use super::{NIGHTFALL, Server};
use crate::geometry::Pos;
use crate::minecraft::light::DARKNESS_BY_SECOND;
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
    pub(super) roles: Vec<RoleFacts>,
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
pub(super) struct RoleFacts {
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
    NoRoom,
}

impl Prospect {
    fn of(chart: &Chart) -> Prospect {
        if chart.in_any_light.spots.is_empty() {
            return Prospect::NoRoom;
        }
        let mut times = (NIGHTFALL..NIGHTFALL + DAY).step_by(SECOND as usize).map(|time| time % DAY);
        let first = times.find(|time| {
            !chart.by_darkness[usize::from(DARKNESS_BY_SECOND[(time / SECOND) as usize])].spots.is_empty()
        });
        first.map_or(Prospect::WrongLight, Prospect::From)
    }
}

impl Facts {
    pub(super) fn of(Server { design, survey, schedules, map, .. }: &Server) -> Facts {
        let mut kinds = schedules.clone();
        kinds.dedup();
        let offered: Vec<_> = kinds.iter().flat_map(|kind| design.menus[*kind].prizes()).collect();
        let templates = design.templates.iter().enumerate().map(|(place, template)| TemplateFacts {
            id: template.id.clone(),
            name: template.name.clone(),
            is_offered: offered.contains(&&place),
            ends_early: template.early_end.is_some(),
        });
        let role = |(id, role): (usize, &Role)| RoleFacts {
            invasion: design.templates[role.template].id.clone(),
            wave: role.wave,
            mob: design.mobs[role.mob].id.clone(),
            rule: role.rule,
            prospect: Prospect::of(survey.chart(id)),
        };
        Facts {
            days: design.days,
            players: design.party.players,
            unmatched_players: schedules.iter().filter(|kind| design.menus[**kind].prizes().is_empty()).count() as u32,
            slots: design.settings.slots,
            at: survey.at,
            templates: templates.collect(),
            roles: design.roles.iter().enumerate().map(role).collect(),
            spots: survey.spots.clone(),
            map: map.clone(),
        }
    }
}
