//! The ids of blocks, items, entities and biomes: which were renamed, and which a version has.

use std::ops::Range;

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::{numbered, paired};
use crate::diagnostic::{Diagnostic, near_miss};
use crate::minecraft::{Biome, DataVersion, facts, namespaced, vanilla_name};

type Renames = [(Since, &'static str, &'static str)];

/// From here on, `stone_slab` is a new block, and the old one is `smooth_stone_slab`.
const SLAB_SPLIT: Since = 1802;

/// Blocks and items never use one name for different things, so they share a table.
const BLOCKS_AND_ITEMS: &Renames = &[
    (1800, "cactus_green", "green_dye"),
    (1800, "dandelion_yellow", "yellow_dye"),
    (1800, "rose_red", "red_dye"),
    (1802, "sign", "oak_sign"),
    (1802, "wall_sign", "oak_wall_sign"),
    (2509, "zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg"),
    (2680, "grass_path", "dirt_path"),
    (3438, "pottery_shard_archer", "archer_pottery_sherd"),
    (3438, "pottery_shard_arms_up", "arms_up_pottery_sherd"),
    (3438, "pottery_shard_prize", "prize_pottery_sherd"),
    (3438, "pottery_shard_skull", "skull_pottery_sherd"),
    (3692, "grass", "short_grass"),
    (3800, "scute", "turtle_scute"),
    (4541, "chain", "iron_chain"),
];

const ENTITIES: &Renames = &[(2509, "zombie_pigman", "zombified_piglin")];

/// Names from before 1.13 that Bukkit kept, or that old spawners still hold.
#[rustfmt::skip]
const ENTITY_ALIASES: &[(&str, &str)] = &[
    ("pig_zombie", "zombie_pigman"), ("mushroom_cow", "mooshroom"), ("snowman", "snow_golem"),
    ("snow_man", "snow_golem"), ("villager_golem", "iron_golem"), ("lava_slime", "magma_cube"), ("ozelot", "ocelot"),
    ("wither_boss", "wither"), ("entity_horse", "horse"), ("vindication_illager", "vindicator"),
    ("evocation_illager", "evoker"), ("illusion_illager", "illusioner"), ("ender_crystal", "end_crystal"),
];

/// Bukkit's names from before 1.13 that plugins' configs still use, and that stand for one item
/// only.
#[rustfmt::skip]
const ITEM_ALIASES: &[(&str, &str)] = &[
    ("exp_bottle", "experience_bottle"), ("sulphur", "gunpowder"), ("totem", "totem_of_undying"), ("web", "cobweb"),
    ("workbench", "crafting_table"), ("eye_of_ender", "ender_eye"), ("snow_ball", "snowball"), ("watch", "clock"),
    ("grilled_pork", "cooked_porkchop"), ("firework", "firework_rocket"), ("book_and_quill", "writable_book"),
];

/// Each biome that 1.18 kept or named, with those that became it.
#[rustfmt::skip]
const MERGED_BIOMES: &[(&str, &[&str])] = &[
    ("badlands", &["badlands_plateau", "modified_badlands_plateau"]),
    ("bamboo_jungle", &["bamboo_jungle_hills"]),
    ("birch_forest", &["birch_forest_hills"]),
    ("dark_forest", &["dark_forest_hills"]),
    ("desert", &["desert_hills", "desert_lakes"]),
    ("forest", &["wooded_hills"]),
    ("jungle", &["jungle_hills", "modified_jungle"]),
    ("mushroom_fields", &["mushroom_field_shore"]),
    ("old_growth_birch_forest", &["tall_birch_forest", "tall_birch_hills"]),
    ("old_growth_pine_taiga", &["giant_tree_taiga", "giant_tree_taiga_hills"]),
    ("old_growth_spruce_taiga", &["giant_spruce_taiga", "giant_spruce_taiga_hills"]),
    ("snowy_plains", &["snowy_tundra", "snowy_mountains"]),
    ("snowy_taiga", &["snowy_taiga_hills", "snowy_taiga_mountains"]),
    ("sparse_jungle", &["jungle_edge", "modified_jungle_edge"]),
    ("stony_shore", &["stone_shore"]),
    ("swamp", &["swamp_hills"]),
    ("taiga", &["taiga_hills", "taiga_mountains"]),
    ("warm_ocean", &["deep_warm_ocean"]),
    ("windswept_forest", &["wooded_mountains"]),
    ("windswept_gravelly_hills", &["gravelly_mountains", "modified_gravelly_mountains"]),
    ("windswept_hills", &["mountains", "mountain_edge"]),
    ("windswept_savanna", &["shattered_savanna", "shattered_savanna_plateau"]),
    ("wooded_badlands", &["wooded_badlands_plateau", "modified_wooded_badlands_plateau"]),
];
const BIOME_MERGER: Since = 2838;

#[rustfmt::skip]
const NEW_BIOMES: &[(Since, &[&str])] = &[
    (1952, &["bamboo_jungle"]),
    (2566, &["basalt_deltas", "crimson_forest", "soul_sand_valley", "warped_forest"]),
    (2724, &["dripstone_caves", "lush_caves"]),
    (BIOME_MERGER, &[
        "frozen_peaks", "grove", "jagged_peaks", "meadow", "old_growth_birch_forest", "old_growth_pine_taiga",
        "old_growth_spruce_taiga", "snowy_plains", "snowy_slopes", "sparse_jungle", "stony_peaks", "stony_shore",
        "windswept_forest", "windswept_gravelly_hills", "windswept_hills", "windswept_savanna", "wooded_badlands",
    ]),
    (3105, &["deep_dark", "mangrove_swamp"]),
    (3463, &["cherry_grove"]),
    (4189, &["pale_garden"]),
    (4903, &["sulfur_caves"]),
    (5023, &["dappled_forest"]),
];

impl Conversion {
    /// The target's id for a block or an item, whether or not it has one.
    pub fn item_name(&self, id: &str) -> String {
        let id = namespaced(id);
        match vanilla_name(&id) {
            Some("stone_slab") if self.crosses(SLAB_SPLIT) => namespaced("smooth_stone_slab"),
            Some("smooth_stone_slab") if !self.reaches(SLAB_SPLIT) => namespaced("stone_slab"),
            _ => self.renamed(id, BLOCKS_AND_ITEMS),
        }
    }

    pub fn item_id(&self, id: &str) -> ConversionResult<String> {
        self.refuse_new_slab(id)?;
        let id = self.item_name(id);
        // The tables leave out the item that stands for none.
        if id != "minecraft:air" {
            self.require_known(
                "item",
                &id,
                facts::item(&id).map(|item| item.versions),
                facts::item_names(),
            )?;
        }
        Ok(id)
    }

    pub fn block_id(&self, id: &str) -> ConversionResult<String> {
        self.refuse_new_slab(id)?;
        let id = self.item_name(id);
        let eras = facts::block_eras(&id).map(|era| era.versions);
        self.require_known(
            "block",
            &id,
            eras.reduce(|first, last| first.start..last.end),
            facts::block_names(),
        )?;
        Ok(id)
    }

    pub fn entity_id(&self, id: &str) -> ConversionResult<String> {
        let id = namespaced(id);
        let alias = vanilla_name(&id).and_then(|name| paired(ENTITY_ALIASES, name));
        let id = self.renamed(alias.map_or_else(|| id.clone(), namespaced), ENTITIES);
        self.require_known(
            "entity",
            &id,
            facts::entity(&id).map(|entity| entity.versions),
            facts::entity_names(),
        )?;
        Ok(id)
    }

    pub fn biome(&self, biome: &Biome) -> ConversionResult<Biome> {
        let id = self.renamed(biome.to_string(), &[(2552, "nether", "nether_wastes")]);
        let Some(name) = vanilla_name(&id) else { return Ok(biome.clone()) };
        if let Some((since, _)) = NEW_BIOMES.iter().find(|(_, names)| names.contains(&name)) {
            self.require(*since, name)?;
        }
        let merged =
            MERGED_BIOMES.iter().find(|(_, old)| self.reaches(BIOME_MERGER) && old.contains(&name));
        Ok(namespaced(merged.map_or(name, |(new, _)| new)).into())
    }

    fn refuse_new_slab(&self, id: &str) -> ConversionResult {
        let is_new = self.undoes(SLAB_SPLIT) && vanilla_name(id) == Some("stone_slab");
        if is_new { self.require(SLAB_SPLIT, id) } else { Ok(()) }
    }

    fn renamed(&self, id: String, renames: &Renames) -> String {
        let row = vanilla_name(&id)
            .and_then(|name| renames.iter().find(|(_, old, new)| name == *old || name == *new));
        row.map_or(id, |(since, old, new)| namespaced(if self.reaches(*since) { new } else { old }))
    }

    /// Mods' ids pass, and so do unknown ones on their way up to a release that is newer than the
    /// tables.
    fn require_known(
        &self,
        kind: &str,
        id: &str,
        versions: Option<Range<DataVersion>>,
        names: impl Iterator<Item = &'static str>,
    ) -> ConversionResult {
        let is_beyond_tables =
            self.to > facts::KNOWN_UP_TO && self.from.is_none_or(|from| from <= self.to);
        match versions {
            Some(versions)
                if versions.contains(&self.to) || versions.contains(&self.to.release()) =>
            {
                Ok(())
            }
            Some(versions) if self.to < versions.start => {
                let reason = format!("there is no {kind} `{id}` before {}", versions.start);
                Err(ConversionError { needs: Some(versions.start), ..ConversionError::new(reason) })
            }
            None if vanilla_name(id).is_none() => Ok(()),
            None if is_beyond_tables => {
                if let Some(name) = vanilla_name(id).filter(|_| self.is_typed) {
                    let message =
                        format!("Minecraft {} has no {kind} `{name}`", facts::KNOWN_UP_TO);
                    let doubt = Diagnostic::warning(message).suggest(name, names);
                    let mut doubts = self.doubts.borrow_mut();
                    if !doubt.help.is_empty() && !doubts.contains(&doubt) {
                        doubts.push(doubt);
                    }
                }
                Ok(())
            }
            _ => {
                let name = vanilla_name(id).unwrap_or(id);
                let meant = near_miss(name, names.filter(|known| *known != name));
                Err(ConversionError {
                    meant,
                    ..ConversionError::new(format!("no {kind} `{id}` is known in that version"))
                })
            }
        }
    }
}

/// An item's id from its name in a config, such as `DIAMOND` or `GOLD_SWORD`.
pub fn typed_item(typed: &str) -> String {
    let id = namespaced(&typed.trim().replace(' ', "_"));
    let Some(name) = vanilla_name(&id).filter(|name| facts::item(name).is_none()) else {
        return id;
    };
    let tool =
        name.replace("gold_", "golden_").replace("wood_", "wooden_").replace("_spade", "_shovel");
    let alias = paired(ITEM_ALIASES, name).or_else(|| facts::item(&tool).map(|_| tool.as_str()));
    namespaced(alias.unwrap_or(name))
}

/// `maxHealth`, `Max Health` and `CaveSpider` as the game writes such names now.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if follows_lower_case && letter.is_ascii_uppercase() {
            snake.push('_');
        }
        follows_lower_case = letter.is_ascii_lowercase();
        snake.push(if letter == ' ' { '_' } else { letter.to_ascii_lowercase() });
    }
    snake
}

/// In the order of their numbers.
#[rustfmt::skip]
pub const DYES: &[&str] = &[
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray", "light_gray", "cyan", "purple",
    "blue", "brown", "green", "red", "black",
];

/// The game reads a number that stands for no dye as white.
pub fn dye(number: i32) -> &'static str {
    numbered(DYES, number).unwrap_or("white")
}
