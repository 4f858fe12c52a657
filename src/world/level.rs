//! `level.dat` and its companions for a new void world, as each version spells them.

use fastnbt::{IntArray, LongArray};

use super::dimension::SPLIT_LAYOUT;
use super::{Settings, Weather};
use crate::geometry::Pos;
use crate::minecraft::DataVersion;
use crate::minecraft::nbt::{Compound, Fields, Value, compound, int_array};

const STRUCTURE_OVERRIDES: DataVersion = DataVersion(2975);
const SEEDLESS_GENERATORS: DataVersion = DataVersion(3105);
const TICKETS: DataVersion = DataVersion(4297);
const UNPACKED_TICKETS: DataVersion = DataVersion(4309);
const SPAWN_COMPOUND: DataVersion = DataVersion(4548);
const TYPED_RULES: DataVersion = DataVersion(4658);

const ANVIL_FORMAT: i32 = 19133;
/// In any other mode the game puts a new player on the highest block, which is the roof.
const ADVENTURE: i32 = 2;
/// The list of worlds shows no date for this. A real one would make two builds of one seed differ.
const NEVER_PLAYED: i64 = -1;
/// The level of the ticket that `/forceload` gives.
const FORCED_LEVEL: i32 = 31;

/// What a world holds besides its regions.
pub struct LevelData {
    /// The `Data` of `level.dat`.
    pub data: Compound,
    /// The root of each other file, by its path in the world.
    pub companions: Vec<(&'static str, Compound)>,
}

impl LevelData {
    pub fn new(version: DataVersion, spawn: Pos, settings: &Settings) -> LevelData {
        let mut data = compound([
            ("version", ANVIL_FORMAT.into()),
            ("DataVersion", version.0.into()),
            ("Version", describe(version)),
            ("LevelName", settings.name.as_str().into()),
            ("GameType", ADVENTURE.into()),
            ("allowCommands", true.into()),
            ("initialized", true.into()),
            ("Time", Value::Long(0)),
            ("LastPlayed", NEVER_PLAYED.into()),
            (
                "DataPacks",
                record([
                    ("Enabled", Value::List(vec!["vanilla".into()])),
                    ("Disabled", empty_list()),
                ]),
            ),
        ]);
        if version < SPAWN_COMPOUND {
            data.set_cell_at(["SpawnX", "SpawnY", "SpawnZ"], spawn);
            data.set("SpawnAngle", 0_f32);
        } else {
            let angles = [("yaw", Value::Float(0.0)), ("pitch", Value::Float(0.0))];
            let mut point =
                compound([("dimension", "minecraft:overworld".into()), ("pos", int_array(spawn))]);
            point.extend(compound(angles));
            data.set("spawn", Value::Compound(point));
        }

        let mut weather = compound([
            ("raining", (settings.weather != Weather::Clear).into()),
            ("thundering", (settings.weather == Weather::Thunder).into()),
        ]);
        let time = Value::Long(settings.time_of_day.into());
        let wrap =
            |(path, data)| (path, compound([("DataVersion", version.0.into()), ("data", data)]));
        if version < SPLIT_LAYOUT {
            data.extend(weather);
            data.set_cell_at(["clearWeatherTime", "rainTime", "thunderTime"], Pos::ZERO);
            data.set("DayTime", time);
            data.set("Difficulty", settings.difficulty as i8);
            data.set("hardcore", false);
            data.set(
                if version < TYPED_RULES { "GameRules" } else { "game_rules" },
                rules(version, settings),
            );
            data.set("WorldGenSettings", generation(version));
            return LevelData {
                data,
                companions: vec![wrap(("data/chunks.dat", held_chunk(version, spawn)))],
            };
        }

        let difficulty = settings.difficulty.name();
        let difficulty = [
            ("difficulty", difficulty.into()),
            ("hardcore", false.into()),
            ("locked", false.into()),
        ];
        data.set("difficulty_settings", record(difficulty));
        ["clear_weather_time", "rain_time", "thunder_time"]
            .into_iter()
            .for_each(|key| weather.set(key, 0));
        let companions = [
            ("data/minecraft/world_gen_settings.dat", generation(version)),
            ("data/minecraft/game_rules.dat", rules(version, settings)),
            ("data/minecraft/weather.dat", Value::Compound(weather)),
            (
                "data/minecraft/world_clocks.dat",
                record([("minecraft:overworld", record([("total_ticks", time)]))]),
            ),
            (
                "dimensions/minecraft/overworld/data/minecraft/chunk_tickets.dat",
                held_chunk(version, spawn),
            ),
        ];
        LevelData { data, companions: companions.map(wrap).into() }
    }
}

/// Keeps the spawn's chunk loaded. From 1.21.9 the game looks for the floor under a new player
/// without loading it, and so finds none. Older worlds need this too, since a later game may open
/// them.
fn held_chunk(version: DataVersion, spawn: Pos) -> Value {
    let x = spawn.x >> 4;
    let z = spawn.z >> 4;
    let packed = i64::from(z) << 32 | i64::from(x as u32);
    if version < TICKETS {
        record([("Forced", Value::LongArray(LongArray::new(vec![packed])))])
    } else if version < UNPACKED_TICKETS {
        tickets(packed.into())
    } else {
        tickets(Value::IntArray(IntArray::new(vec![x, z])))
    }
}

fn tickets(chunk: Value) -> Value {
    let ticket = record([
        ("type", "minecraft:forced".into()),
        ("level", FORCED_LEVEL.into()),
        ("chunk_pos", chunk),
    ]);
    record([("tickets", Value::List(vec![ticket]))])
}

fn describe(version: DataVersion) -> Value {
    record([
        ("Id", version.0.into()),
        ("Name", version.release().to_string().into()),
        ("Series", "main".into()),
        ("Snapshot", version.name().is_none().into()),
    ])
}

fn rules(version: DataVersion, settings: &Settings) -> Value {
    let switches = [
        ("doDaylightCycle", "minecraft:advance_time", settings.advance_time),
        ("doWeatherCycle", "minecraft:advance_weather", false),
        ("doMobSpawning", "minecraft:spawn_mobs", settings.spawn_mobs),
        ("keepInventory", "minecraft:keep_inventory", settings.keep_inventory),
        ("mobGriefing", "minecraft:mob_griefing", false),
    ];
    let mut rules = Compound::new();
    if version < TYPED_RULES {
        switches.into_iter().for_each(|(key, _, is_on)| rules.set(key, is_on.to_string()));
        rules.set("spawnRadius", "0");
    } else {
        switches.into_iter().for_each(|(_, key, is_on)| rules.set(key, is_on));
        rules.set("minecraft:respawn_radius", 0);
    }
    Value::Compound(rules)
}

/// A void, with the game's own Nether and End: without those, it calls the world experimental.
fn generation(version: DataVersion) -> Value {
    let mut flat = compound([
        ("biome", "minecraft:the_void".into()),
        ("layers", empty_list()),
        ("features", false.into()),
        ("lakes", false.into()),
    ]);
    if version < STRUCTURE_OVERRIDES {
        flat.set("structures", record([("structures", record([]))]));
    } else {
        flat.set("structure_overrides", empty_list());
    }
    let seeded = |mut fields: Compound| {
        fields.extend((version < SEEDLESS_GENERATORS).then(|| ("seed".to_owned(), Value::Long(0))));
        Value::Compound(fields)
    };
    let noise = |settings: &str, biomes: Value| {
        seeded(compound([
            ("type", "minecraft:noise".into()),
            ("settings", settings.into()),
            ("biome_source", biomes),
        ]))
    };
    let nether_biomes =
        record([("type", "minecraft:multi_noise".into()), ("preset", "minecraft:nether".into())]);
    let generators = [
        (
            "minecraft:overworld",
            record([("type", "minecraft:flat".into()), ("settings", Value::Compound(flat))]),
        ),
        ("minecraft:the_nether", noise("minecraft:nether", nether_biomes)),
        (
            "minecraft:the_end",
            noise("minecraft:end", seeded(compound([("type", "minecraft:the_end".into())]))),
        ),
    ];
    record([
        ("seed", Value::Long(0)),
        (
            if version < SPLIT_LAYOUT { "generate_features" } else { "generate_structures" },
            false.into(),
        ),
        ("bonus_chest", false.into()),
        (
            "dimensions",
            record(
                generators
                    .map(|(id, made)| (id, record([("type", id.into()), ("generator", made)]))),
            ),
        ),
    ])
}

fn record<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Compound(compound(entries))
}

fn empty_list() -> Value {
    Value::List(Vec::new())
}
