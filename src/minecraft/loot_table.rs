//! The loot tables that the game has. A container whose table is missing is simply empty.

use std::collections::{BTreeMap, BTreeSet};

use super::nbt::{Compound, Fields, Value};
use super::{BlockEntity, DataVersion, Entity, Volume, facts, namespaced};
use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;

/// Rows of the first data version, a folder, and the tables in it. Those of blocks and mobs follow
/// from their names.
#[rustfmt::skip]
const TABLES: &[(i32, &str, &[&str])] = &[
    (0, "", &["empty"]),
    (0, "chests/", &[
        "abandoned_mineshaft", "buried_treasure", "desert_pyramid", "end_city_treasure", "igloo_chest", "jungle_temple",
        "jungle_temple_dispenser", "nether_bridge", "shipwreck_map", "shipwreck_supply", "shipwreck_treasure",
        "simple_dungeon", "spawn_bonus_chest", "stronghold_corridor", "stronghold_crossing", "stronghold_library",
        "underwater_ruin_big", "underwater_ruin_small", "woodland_mansion",
    ]),
    (1952, "chests/", &["pillager_outpost"]),
    (1952, "chests/village/village_", &[
        "armorer", "butcher", "cartographer", "desert_house", "fisher", "fletcher", "mason", "plains_house",
        "savanna_house", "shepherd", "snowy_house", "taiga_house", "tannery", "temple", "toolsmith", "weaponsmith",
    ]),
    (2566, "chests/", &["bastion_bridge", "bastion_hoglin_stable", "bastion_other", "bastion_treasure", "ruined_portal"]),
    (3105, "chests/", &["ancient_city", "ancient_city_ice_box"]),
    (3463, "archaeology/", &[
        "desert_pyramid", "desert_well", "ocean_ruin_cold", "ocean_ruin_warm", "trail_ruins_common", "trail_ruins_rare",
    ]),
    // Before 1.21 these were in an experimental pack, which a world has only if it asks for it.
    (3953, "chests/trial_chambers/", &[
        "corridor", "entrance", "intersection", "intersection_barrel", "reward", "reward_common", "reward_ominous",
        "reward_ominous_common", "reward_ominous_rare", "reward_ominous_unique", "reward_rare", "reward_unique", "supply",
    ]),
    (3953, "dispensers/trial_chambers/", &["chamber", "corridor", "water"]),
    (3953, "pots/trial_chambers/", &["corridor"]),
    (3953, "spawners/", &[
        "ominous/trial_chamber/consumables", "ominous/trial_chamber/key", "trial_chamber/consumables",
        "trial_chamber/items_to_drop_when_ominous", "trial_chamber/key",
    ]),
    (3953, "equipment/", &["trial_chamber", "trial_chamber_melee", "trial_chamber_ranged"]),
];

/// Folders whose tables are for what players and mobs do. They seldom fill a container, and are not
/// listed.
const UNLISTED: [&str; 7] = [
    "gameplay/",
    "shearing/",
    "brush/",
    "carve/",
    "charged_creeper/",
    "harvest/",
    "entities/sheep/",
];

/// A warning if the unmodded game of a version has no such table. `cell` holds what names it.
pub fn absence(id: &str, version: DataVersion, cell: Option<Pos>) -> Option<Diagnostic> {
    let id = namespaced(id);
    let (namespace, path) = id.split_once(':')?;
    let holder = cell.map(|cell| format!(", which is named at {cell}")).unwrap_or_default();
    let lacks = format!("Minecraft {version} has no loot table `{id}`{holder}");
    if namespace != "minecraft" {
        let help =
            format!("it gives nothing unless the world has the mod or data pack of `{namespace}`");
        return Some(Diagnostic::warning(lacks).about(namespace).help(help));
    }
    let is_unlisted = UNLISTED.iter().any(|folder| path.starts_with(folder))
        || path
            .strip_prefix("blocks/")
            .is_some_and(|block| facts::block_in(block, version).is_some())
        || path.strip_prefix("entities/").is_some_and(|mob| {
            mob == "player"
                || facts::entity(mob).is_some_and(|mob| mob.versions.contains(&version.release()))
        })
        || path == "chests/village_blacksmith" && version < DataVersion::V1_14;
    let is_in_row = |(_, folder, names): &&(_, &str, &[&str])| {
        path.strip_prefix(folder).is_some_and(|it| names.contains(&it))
    };
    let warning = Diagnostic::warning(format!("{lacks}, so it gives nothing")).about(&id);
    match TABLES.iter().find(is_in_row) {
        _ if is_unlisted => None,
        Some((since, ..)) if version.release().0 >= *since => None,
        Some((since, ..)) => Some(
            warning
                .help(format!("it is in the game from {}; see --minecraft", DataVersion(*since))),
        ),
        None => {
            let all = TABLES.iter().flat_map(|(_, folder, names)| {
                names.iter().map(move |name| format!("{folder}{name}"))
            });
            let all = Vec::from_iter(
                all.chain(facts::entity_names().map(|mob| format!("entities/{mob}"))),
            );
            let in_a_folder = all.iter().find(|known| known.rsplit('/').next() == Some(path));
            let warning = warning
                .suggest(in_a_folder.map_or(path, String::as_str), all.iter().map(String::as_str));
            // A later version may have tables that are not listed here.
            Some(warning)
                .filter(|warning| version <= facts::KNOWN_UP_TO || !warning.help.is_empty())
        }
    }
}

/// A warning for each table that a volume's containers, vaults, spawners and mobs name and its
/// version lacks.
pub fn absent_from(volume: &Volume) -> Vec<Diagnostic> {
    let named = named_in(&volume.block_entities, &volume.entities).into_iter();
    named.filter_map(|(id, cell)| absence(id, volume.version, Some(cell))).collect()
}

/// The same for the data of a typed mob or item.
pub(super) fn absent_from_typed(data: &Compound, version: DataVersion) -> Vec<Diagnostic> {
    let mut named = BTreeSet::new();
    named_tables(data, &mut |id| _ = named.insert(id));
    named.into_iter().filter_map(|id| absence(id, version, None)).collect()
}

/// Each table that some records name, with the cell of the first that does.
pub fn named_in<'a>(
    block_entities: &'a [BlockEntity],
    entities: &'a [Entity],
) -> BTreeMap<&'a str, Pos> {
    let blocks = block_entities.iter().map(|record| (record.pos, &*record.data));
    let entities = entities.iter().map(|entity| (Pos::containing(entity.pos), &entity.data));
    let mut first_cells = BTreeMap::new();
    for (cell, data) in blocks.chain(entities) {
        named_tables(data, &mut |id| _ = first_cells.entry(id).or_insert(cell));
    }
    first_cells
}

fn named_tables<'a>(data: &'a Compound, visit: &mut impl FnMut(&'a str)) {
    for (key, value) in data {
        match (key.as_str(), value) {
            ("LootTable" | "DeathLootTable" | "loot_table", Value::String(id))
                if !id.is_empty() =>
            {
                visit(id)
            }
            ("loot_tables_to_eject", _) => {
                data.compounds(key).filter_map(|choice| choice.text("data")).for_each(&mut *visit)
            }
            // What data packs and plugins store means nothing to the game.
            _ if key.ends_with("custom_data") || key.ends_with("BukkitValues") => {}
            (_, Value::Compound(inner)) => named_tables(inner, visit),
            (_, Value::List(_)) => data.compounds(key).for_each(|inner| named_tables(inner, visit)),
            _ => {}
        }
    }
}
