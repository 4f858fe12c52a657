//! A small server, with a template and a terrain that tests change.

use dg::formats::{Stamp, sponge};
use dg::geometry::{Bounds, Pos};
use dg::minecraft::{BlockState, DataVersion, Grid, Scene, Volume};
use dg::seed::Seed;
use dg::simulate::invasion::{Land, Server};
use dg::simulate::{Length, Logs, Request, Study};
use serde_json::{Value, json};

use crate::support::Project;

pub const DAY: u64 = 24_000;
pub const DUSK: u64 = 13_000;
/// The middle of [`field`], on its floor.
pub const AT: Pos = Pos::new(12, 1, 12);
/// The first point of the outer circle of [`spawn`].
pub const EAST: Pos = Pos::new(22, 1, 12);

pub fn state(text: &str) -> BlockState {
    BlockState::parse(text).unwrap()
}

/// A stone floor under the open sky.
pub fn field() -> Grid<BlockState> {
    let mut blocks = Grid::filled(Pos::new(25, 8, 25), BlockState::air());
    blocks.fill(Bounds::of_size(Pos::new(25, 1, 25)), state("stone"));
    blocks
}

/// A field whose only dark cells are a sealed pocket of 1 x 2 at [`EAST`].
pub fn field_with_pocket() -> Grid<BlockState> {
    let mut blocks = field();
    blocks.fill(Bounds::new(EAST - Pos::ONE, Pos::new(3, 4, 3)), state("stone"));
    blocks.fill(Bounds::new(EAST, Pos::new(1, 2, 1)), BlockState::air());
    blocks
}

/// Circles of radius 10 and 6, in this light.
pub fn spawn(light: [u8; 2]) -> Value {
    json!({"light": light, "rangeXZ": [4, 10], "rangeY": 6})
}

/// A wave of one kind of mob that spawns in any light.
pub fn wave(mob: &str, count: u32) -> Value {
    json!({"groups": [{"mobs": [{"id": mob, "count": [count], "spawn": spawn([0, 15])}]}]})
}

/// A wave that needs this light, and is never forced.
pub fn picky_wave(mob: &str, count: u32, light: [u8; 2]) -> Value {
    json!({"groups": [{"forceSpawn": false, "mobs": [{"id": mob, "count": [count], "spawn": spawn(light)}]}]})
}

/// `base` with the keys of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn schematic(blocks: Grid<BlockState>) -> Vec<u8> {
    let scene = Scene::of_volume(&Volume::of_blocks(blocks, DataVersion::V1_21_1)).unwrap();
    let mut file = Vec::new();
    sponge::write(&scene, sponge::Version::V3, &Stamp::default(), &mut file).unwrap();
    file
}

/// The folder `pack`, and its terrain. Unless a test says otherwise, one player is queued at tick
/// 500 of one day.
pub struct Setup {
    pub project: Project,
    blocks: Grid<BlockState>,
    changes: Vec<String>,
}

impl Setup {
    /// With one template, `raid`.
    pub fn new(template: Value) -> Setup {
        Setup::of_many(json!({"raid": template}))
    }

    pub fn of_wave(wave: Value) -> Setup {
        Setup::new(json!({"waves": [wave]}))
    }

    pub fn of_many(templates: Value) -> Setup {
        let with_task = |task: &str| json!({"id": "zombie", "nbt": {"ForgeData": {"Onslaught": {"CustomAI": {task: {}}}}}});
        let mut mobs = json!({
            "miner": with_task("Mining"),
            "teleporter": with_task("OffscreenTeleport"),
            "bomber": with_task("ExplodeWhenStuck"),
            "lunger": with_task("Lunge"),
            "warded": {"id": "zombie", "effects": [{"id": "minecraft:resistance", "amplifier": 4, "duration": 600}]},
            "immortal": {"id": "zombie", "nbt": {"Invulnerable": 1}},
        });
        for id in ["zombie", "husk", "creeper", "spider", "blaze", "vex", "enderman"] {
            mobs[id] = json!({"id": format!("minecraft:{id}")});
        }
        let project = Project::new();
        project.write("pack/invasion/raid.json", serde_json::to_string_pretty(&templates).unwrap());
        project.write("pack/mob/mobs.json", serde_json::to_string_pretty(&mobs).unwrap());
        project
            .write("pack/onslaught.cfg", "general {\n  I:TIMING_RANGE_TICKS <\n    500\n  >\n}\n");
        project.write("pack/party.yml", "players: 1\nserver: {days: 1}\n");
        Setup { project, blocks: field(), changes: Vec::new() }
    }

    pub fn on(self, blocks: Grid<BlockState>) -> Setup {
        Setup { blocks, ..self }
    }

    /// As `--set` does.
    pub fn set(mut self, change: &str) -> Setup {
        self.changes.push(change.to_owned());
        self
    }

    pub fn days(self, days: u32) -> Setup {
        self.set(&format!("server.days={days}"))
    }

    pub fn request(&self) -> Request {
        let changes = self.changes.iter().map(|change| change.parse().unwrap()).collect();
        Request { changes, ..Request::new(Some(&self.project.path("pack")), "invasion") }
    }

    pub fn play(&self) -> Played {
        let land = Land::of_blocks(self.blocks.clone(), AT).unwrap();
        let (server, _) =
            Server::load(&self.request(), &land).unwrap_or_else(|faults| panic!("{faults}"));
        let mut lines = Vec::new();
        let mut logs = Logs { events: Some(&mut lines), ..Logs::default() };
        let results =
            Study::new(Seed::from(1), server).results(Length::Runs(1), &mut logs).unwrap();
        let events =
            serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect();
        Played { events, summary: serde_json::to_value(results).unwrap() }
    }
}

/// One run.
pub struct Played {
    pub events: Vec<Value>,
    pub summary: Value,
}

pub fn tick(event: &Value) -> u64 {
    event["tick"].as_u64().unwrap()
}

impl Played {
    /// The events that have every field of `pattern`.
    pub fn all(&self, pattern: Value) -> Vec<&Value> {
        let fields = pattern.as_object().unwrap();
        self.events
            .iter()
            .filter(|event| fields.iter().all(|(key, value)| event[key] == *value))
            .collect()
    }

    pub fn ticks(&self, pattern: Value) -> Vec<u64> {
        self.all(pattern).into_iter().map(tick).collect()
    }

    pub fn ticks_of(&self, event: &str) -> Vec<u64> {
        self.ticks(json!({"event": event}))
    }

    /// When players entered a state.
    pub fn became(&self, state: &str) -> Vec<u64> {
        self.ticks(json!({"to": state}))
    }

    /// A field of each event of a kind.
    pub fn each(&self, event: &str, field: &str) -> Value {
        self.all(json!({"event": event})).into_iter().map(|event| event[field].clone()).collect()
    }

    #[track_caller]
    pub fn finds(&self, words: &str) {
        let findings = self.summary["findings"].to_string();
        assert!(findings.contains(words), "no `{words}` in {findings}");
    }
}
