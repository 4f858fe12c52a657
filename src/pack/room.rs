//! One room, with what is worked out from its blocks the first time that it is needed.

use std::sync::{Arc, OnceLock};

use super::joints::DoorJoints;
use super::{Door, Hull, Manifest, Opening, RoomFiles, Ways};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Bounds, Pos, Pose, Rotation};
use crate::minecraft::tick::{self, Tick};
use crate::minecraft::{BlockState, TurnRules, Volume, spawn};

/// What stands in for the air that lies outside the rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outside {
    /// A paste clears the whole box.
    #[default]
    Air,
    /// A masked paste then hollows the rooms and spares the terrain.
    StructureVoid,
}

/// A schematic with its manifest. What follows from the two is worked out when it is first needed.
#[derive(Debug)]
pub struct Room {
    /// Its path in the folder of rooms, without the ending.
    pub name: Arc<str>,
    /// What it was read from.
    pub files: RoomFiles,
    /// Its blocks and entities, unturned.
    pub volume: Volume,
    /// Its doors, loot and roles.
    pub manifest: Manifest,
    pub(super) fingerprint: u64,
    pub(super) turn_rules: Arc<TurnRules>,
    /// One for each door.
    pub(super) joints: Vec<DoorJoints>,
    ticks: OnceLock<Vec<Tick>>,
    keeps_player: OnceLock<bool>,
    hull: OnceLock<Hull>,
    ways: OnceLock<Ways>,
    walls: OnceLock<Vec<[BlockState; 4]>>,
    turned: [[OnceLock<Volume>; 4]; 2],
}

impl Room {
    pub(crate) fn new(files: RoomFiles, volume: Volume, manifest: Manifest) -> Room {
        Room {
            name: files.name.as_str().into(),
            joints: manifest.doors.iter().map(|_| DoorJoints::default()).collect(),
            files,
            volume,
            manifest,
            fingerprint: 0,
            turn_rules: Arc::default(),
            ticks: OnceLock::new(),
            keeps_player: OnceLock::new(),
            hull: OnceLock::new(),
            ways: OnceLock::new(),
            walls: OnceLock::new(),
            turned: Default::default(),
        }
    }

    /// A copy with other blocks or another manifest, about which nothing is known yet.
    pub(crate) fn altered(&self, alter: impl FnOnce(&mut Volume, &mut Manifest)) -> Room {
        let mut volume = self.volume.clone();
        let mut manifest = self.manifest.clone();
        alter(&mut volume, &mut manifest);
        Room {
            fingerprint: self.fingerprint,
            turn_rules: self.turn_rules.clone(),
            ..Room::new(self.files.clone(), volume, manifest)
        }
    }

    /// Of its box, unturned.
    pub fn size(&self) -> Pos {
        self.volume.size()
    }

    /// A door goes by its place in this list.
    pub fn doors(&self) -> &[Door] {
        &self.manifest.doors
    }

    /// Its inside and its openings.
    pub fn hull(&self) -> &Hull {
        self.hull.get_or_init(|| Hull::of(&self.volume.blocks, self.doors()))
    }

    pub(crate) fn ways(&self) -> &Ways {
        self.ways.get_or_init(|| Ways::of(self))
    }

    /// Where the player or the boss stands: as written, or else on the floor near the centre.
    pub fn spawn(&self) -> Pos {
        self.manifest.spawn.unwrap_or_else(|| self.ways().centre)
    }

    /// Whether the game leaves a player at [`Room::spawn`], whatever lies around the room and
    /// whichever doors are sealed.
    pub(crate) fn keeps_player_at_spawn(&self) -> bool {
        *self.keeps_player.get_or_init(|| {
            let column = Bounds::new(self.spawn() - Pos::UP, Pos::new(1, 3, 1));
            let mut doorways = self
                .hull()
                .openings
                .iter()
                .flat_map(|opening| opening.cells.iter().chain(&opening.gaps));
            column.cells().all(|cell| self.hull().claims(cell))
                && !doorways.any(|cell| column.contains(*cell))
                && spawn::is_kept(&self.ways().ground, self.spawn())
        })
    }

    /// The ticks that its blocks wait for.
    pub fn ticks(&self) -> &[Tick] {
        self.ticks.get_or_init(|| tick::pending(&self.volume))
    }

    /// The block that seals a door.
    pub fn wall(&self, door: usize, rotation: Rotation) -> &BlockState {
        let turn = |opening: &Opening| {
            Rotation::ALL.map(|rotation| opening.wall.turned_by(&self.turn_rules, rotation))
        };
        &self.walls.get_or_init(|| self.hull().openings.iter().map(turn).collect())[door]
            [rotation.quarter_turns()]
    }

    pub(super) fn is_explored(&self) -> bool {
        self.ways.get().is_some()
    }

    pub(crate) fn is_turned(&self, rotation: Rotation, outside: Outside) -> bool {
        self.turned[outside as usize][rotation.quarter_turns()].get().is_some()
    }

    /// The room as it goes into an output.
    pub fn turned(&self, rotation: Rotation, outside: Outside) -> &Volume {
        self.turned[outside as usize][rotation.quarter_turns()].get_or_init(|| {
            let (Volume { version, blocks, block_entities, entities, biomes }, mut hollowed) =
                (&self.volume, None);
            let blocks = match outside {
                Outside::Air => blocks,
                Outside::StructureVoid => hollowed.insert(self.hull().with_void_outside(blocks)),
            };
            let is_dropped =
                |state: &BlockState| outside == Outside::Air && state.is_structure_void();
            let turn = |state: &BlockState| {
                if is_dropped(state) {
                    BlockState::air()
                } else {
                    state.turned_by(&self.turn_rules, rotation)
                }
            };
            let pose = Pose { size: self.size(), rotation, origin: Pos::ZERO };
            Volume {
                version: *version,
                blocks: blocks.turned(rotation, turn),
                block_entities: block_entities
                    .iter()
                    .map(|block_entity| block_entity.placed(pose))
                    .collect(),
                entities: entities.iter().map(|entity| entity.placed(pose)).collect(),
                biomes: biomes.as_ref().map(|biomes| biomes.turned(rotation, Clone::clone)),
            }
        })
    }

    /// Makes a diagnostic point at one key of a door's entry, or at the schematic if a marker gave
    /// the door.
    pub fn point_at_door(&self, door: usize, key: &str, diagnostic: Diagnostic) -> Diagnostic {
        match &self.doors()[door].written {
            Some(bookmark) => bookmark.point(key, diagnostic),
            None => diagnostic.in_file(&self.files.schematic),
        }
    }
}
