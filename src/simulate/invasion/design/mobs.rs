//! Mob templates.

use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::{Effect, Mob, upgrade};
use crate::minecraft::{facts, namespaced, vanilla_name};
use crate::simulate::combat::{Guesswork, MobStats};
use crate::simulate::invasion::reach::{Gait, Mover};
use crate::simulate::invasion::sampler::Footprint;
use crate::simulate::sheet::{optional, text_of};

pub const KEYS: &[&str] = &[
    "*.id",
    "*.effects.*.id",
    "*.effects.*.duration",
    "*.effects.*.amplifier",
    "*.effects.*.showParticles",
    "*.extraLootTables",
    "*.nbt.**",
    "*.ForgeData",
];

/// The mod's AI tasks with which a mob gets past any wall.
const WALL_BREAKERS: [&str; 3] = ["Mining", "OffscreenTeleport", "ExplodeWhenStuck"];
/// A zombie's width and height, for a mod's mob.
const USUAL_SIZE: (f64, f64) = (0.6, 1.95);

#[derive(Clone, Debug)]
pub struct MobTemplate {
    pub id: String,
    /// The kind of entity.
    pub entity: String,
    pub figures: MobStats,
    pub guessed: Guesswork,
    pub footprint: Footprint,
    pub mover: Mover,
}

impl MobTemplate {
    pub fn read(id: String, node: Node, faults: &mut Diagnostics) -> MobTemplate {
        let entity = faults.keep(node.require("id").and_then(read_entity)).unwrap_or("minecraft:zombie".to_owned());
        let effects = optional(node.get("effects"), Vec::new(), faults, Node::items);
        let effects: Vec<Effect> = effects.into_iter().filter_map(|effect| faults.keep(read_effect(effect))).collect();
        let data = optional(node.get("nbt"), Compound::new(), faults, read_nbt);
        faults.extend(node.get("ForgeData").map(|data| {
            data.warning("`ForgeData` is ignored here, so the mob lacks its custom AI").help("move it inside `nbt`")
        }));
        let mut mob = Mob::new(&entity, data);
        effects.iter().for_each(|effect| mob.add_effect(effect));
        let (width, height) = size(&mob);
        MobTemplate {
            id,
            figures: MobStats::of(&mob),
            guessed: Guesswork::of(&mob),
            footprint: Footprint::new(width, height),
            mover: Mover::new(gait(mob.name(), mob.data()), height),
            entity,
        }
    }
}

/// A mod's mob cannot be checked, but the game's own can.
fn read_entity(node: Node) -> Result<String, Diagnostic> {
    let entity = namespaced(&node.text()?);
    match vanilla_name(&entity) {
        Some(name) if facts::entity(&upgrade::entity_id(&name.replace(' ', "_"))).is_none() => Err(node
            .error(format!("Minecraft has no mob `{name}`"))
            .suggest(name, facts::entity_names())
            .help("a mod's mob needs its namespace, as in `mymod:raider`")),
        _ => Ok(entity),
    }
}

fn read_effect(node: Node) -> Result<Effect, Diagnostic> {
    let amplifier = node.get("amplifier").map_or(Ok(0), |level| level.int_in(0..=i32::MAX))?;
    let duration = node.get("duration").map(|ticks| ticks.int_in(i32::MIN..=i32::MAX)).transpose()?;
    let duration = duration.and_then(|ticks| ticks.try_into().ok());
    Ok(Effect { id: text_of(node.require("id")?)?, amplifier: amplifier.min(255) as u8, duration })
}

fn read_nbt(node: Node) -> Result<Compound, Diagnostic> {
    match tag(node.to_json()?) {
        Some(Value::Compound(data)) => Ok(data),
        _ => Err(node.expected("a map of tags")),
    }
}

/// JSON does not say which type a number has, and the combat model does not ask.
fn tag(json: serde_json::Value) -> Option<Value> {
    use serde_json::Value as Json;
    Some(match json {
        Json::Null => return None,
        Json::Bool(truth) => Value::Byte(truth.into()),
        Json::Number(number) => Value::Double(number.as_f64()?),
        // People quote numbers, and carry suffixes over from commands.
        Json::String(text) => {
            text.trim_end_matches(['b', 's', 'f', 'd']).parse().map(Value::Double).unwrap_or(Value::String(text))
        }
        Json::Array(items) => Value::List(items.into_iter().filter_map(tag).collect()),
        Json::Object(fields) => {
            Value::Compound(fields.into_iter().filter_map(|(key, value)| Some((key, tag(value)?))).collect())
        }
    })
}

fn size(mob: &Mob) -> (f64, f64) {
    let (width, height) = facts::entity(mob.id()).map_or(USUAL_SIZE, |kind| (kind.width, kind.height));
    let scale = mob.slime_size().map_or(if mob.is_set("IsBaby") { 0.5 } else { 1.0 }, f64::from);
    (width * scale, height * scale)
}

fn gait(name: &str, data: &Compound) -> Gait {
    let tasks = ["ForgeData", "Onslaught", "CustomAI"].into_iter().try_fold(data, |data, key| data.compound(key));
    match name {
        _ if tasks.is_some_and(|tasks| WALL_BREAKERS.iter().any(|task| tasks.contains_key(*task))) => Gait::Unhindered,
        "vex" | "ender_dragon" => Gait::Unhindered,
        "blaze" | "ghast" | "wither" | "phantom" | "bat" | "bee" | "parrot" | "allay" => Gait::Flies,
        // Mods name their kinds of spider so too.
        _ if name.ends_with("spider") => Gait::Climbs,
        _ => Gait::Walks,
    }
}
