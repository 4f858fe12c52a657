//! What the game's blocks, items and entities are, and in which versions.
//!
//! The tables are sorted text that is searched in place, so they cost nothing until they are asked.
//! `README.md` beside them gives their columns and their source.

use std::ops::Range;

use super::{BlockState, DataVersion, vanilla_name};

const BLOCKS: &str = include_str!("blocks.tsv");
const STATES: &str = include_str!("states.tsv");
const SHAPES: &str = include_str!("shapes.tsv");
const ITEMS: &str = include_str!("items.tsv");
const ENTITIES: &str = include_str!("entities.tsv");

/// The newest release in the tables. A later one has names that they lack.
pub const KNOWN_UP_TO: DataVersion = DataVersion(4790);

/// A vanilla block, over a span of versions in which its properties stayed the same.
#[derive(Clone, Debug)]
pub struct BlockFacts {
    /// The releases in which it has this form.
    pub versions: Range<DataVersion>,
    /// The light that its default state gives, from 0 to 15.
    pub light: u8,
    /// The light that its default state takes away, from 0 to 15.
    pub opacity: u8,
    states: &'static str,
}

/// A property of a block, with its values in the game's order.
#[derive(Clone, Copy, Debug)]
pub struct BlockProperty {
    /// Such as `facing`.
    pub key: &'static str,
    /// The value that it has when a state leaves it out.
    pub default: &'static str,
    values: &'static str,
}

impl BlockProperty {
    /// Every value that it can take.
    pub fn values(self) -> impl Iterator<Item = &'static str> {
        self.values.split('|')
    }
}

/// What a block puts in a player's way. Heights are sixteenths of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// The span that it fills in the middle of its cell; `top` is 0 if it leaves the middle free,
    /// and 24 for a fence.
    pub bottom: u8,
    /// Where that span ends.
    pub top: u8,
    /// The height of its lowest step, which for stairs is below `top`.
    pub tread: u8,
    /// A bit for each horizontal `Facing` whose side is closed by a thin panel, as with a door.
    pub panels: u8,
    /// Whether it fills its whole cell.
    pub is_cube: bool,
}

impl Shape {
    /// That of a full block, such as stone.
    pub const CUBE: Shape = Shape { bottom: 0, top: 16, tread: 16, panels: 0, is_cube: true };
}

/// What is known of a vanilla item.
#[derive(Clone, Debug)]
pub struct ItemFacts {
    /// The releases that have it.
    pub versions: Range<DataVersion>,
    /// How many share a slot.
    pub stack_size: u8,
}

/// What is known of a vanilla entity.
#[derive(Clone, Debug)]
pub struct EntityFacts {
    /// The releases that have it.
    pub versions: Range<DataVersion>,
    /// The side of an adult's box, in blocks.
    pub width: f64,
    /// The height of an adult's box, in blocks.
    pub height: f64,
    /// Such as `hostile`, `animal` or `projectile`.
    pub kind: &'static str,
}

impl BlockFacts {
    /// Its properties, with their values.
    pub fn properties(&self) -> impl Iterator<Item = BlockProperty> + use<> {
        let list = rows(STATES, self.states).next().map_or("", |mut row| row.text());
        list.split(' ').filter_map(|property| {
            let (key, rest) = property.split_once('=')?;
            let (default, values) = rest.split_once(':')?;
            Some(BlockProperty { key, default, values })
        })
    }

    /// Each property's key with its default value.
    pub fn defaults(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.properties().map(|property| (property.key, property.default))
    }

    /// Whether every property that `state` writes out is one of this block's, with a value that it
    /// can take.
    pub fn allows(&self, state: &BlockState) -> bool {
        let properties: Vec<BlockProperty> = self.properties().collect();
        state.properties().all(|(key, value)| {
            properties.iter().any(|property| {
                property.key == key && property.values().any(|known| known == value)
            })
        })
    }

    fn shape(&self, state: &BlockState) -> Option<Shape> {
        let mut row = rows(STATES, self.states).next()?;
        let _ = row.text();
        let deciding_keys = row.text();
        let shapes = row.text();
        let mut index = 0;
        for property in self
            .properties()
            .filter(|property| deciding_keys.split(' ').any(|key| key == property.key))
        {
            let place_of = |value| property.values().position(|known| known == value);
            let place = state
                .get(property.key)
                .and_then(place_of)
                .or_else(|| place_of(property.default))?;
            index = index * property.values().count() + place;
        }
        let mut row = rows(SHAPES, shapes.get(2 * index..2 * index + 2)?).next()?;
        let [bottom, top, tread, panels, cube] = std::array::from_fn(|_| row.number());
        Some(Shape { bottom, top, tread, panels, is_cube: cube == 1 })
    }
}

/// Each form that a block has had, oldest first.
pub fn block_eras(id: &str) -> impl Iterator<Item = BlockFacts> {
    vanilla_name(id).into_iter().flat_map(|name| rows(BLOCKS, name)).map(|mut row| BlockFacts {
        versions: row.versions(),
        light: row.number(),
        opacity: row.number(),
        states: row.text(),
    })
}

/// A block's latest form.
pub fn block(id: &str) -> Option<BlockFacts> {
    block_eras(id).last()
}

/// The form that a block has in a version, if it exists there.
pub fn block_in(id: &str, version: DataVersion) -> Option<BlockFacts> {
    block_eras(id).find(|era| era.versions.contains(&version.release()))
}

/// The oldest release that has this very state, or failing that its block.
pub fn first_version(state: &BlockState) -> Option<DataVersion> {
    let eras: Vec<BlockFacts> = block_eras(state.id()).collect();
    let exact = eras.iter().filter(|_| eras.len() > 1).find(|era| era.allows(state));
    Some(exact.or(eras.first())?.versions.start)
}

/// An unknown block is shaped like the vanilla one whose name ends as its own does, and is
/// otherwise a cube.
pub fn shape(state: &BlockState) -> Shape {
    #[rustfmt::skip]
    const MODELS: &[&str] = &[
        "oak_stairs", "oak_slab", "oak_trapdoor", "oak_door", "oak_fence", "oak_fence_gate", "oak_sign", "oak_button",
        "oak_pressure_plate", "white_carpet", "glass_pane", "ladder", "torch",
    ];
    let is_like = |model: &&&str| state.name().rsplit('_').next() == model.rsplit('_').next();
    let known = block(state.id()).or_else(|| block(MODELS.iter().find(is_like)?));
    known.and_then(|block| block.shape(state)).unwrap_or(Shape::CUBE)
}

/// A vanilla item of any version, by its id with or without the namespace.
pub fn item(id: &str) -> Option<ItemFacts> {
    rows(ITEMS, vanilla_name(id)?)
        .next()
        .map(|mut row| ItemFacts { versions: row.versions(), stack_size: row.number() })
}

/// A vanilla entity of any version, by its id with or without the namespace.
pub fn entity(id: &str) -> Option<EntityFacts> {
    let mut row = rows(ENTITIES, vanilla_name(id)?).next()?;
    Some(EntityFacts {
        versions: row.versions(),
        width: row.number(),
        height: row.number(),
        kind: row.text(),
    })
}

/// Every vanilla block's name, once for each form that it has had.
pub fn block_names() -> impl Iterator<Item = &'static str> {
    keys(BLOCKS)
}

/// Every vanilla item's name, in any version.
pub fn item_names() -> impl Iterator<Item = &'static str> {
    keys(ITEMS)
}

/// Every vanilla entity's name, in any version.
pub fn entity_names() -> impl Iterator<Item = &'static str> {
    keys(ENTITIES)
}

/// The columns that follow a row's key.
struct FactRow(std::str::Split<'static, char>);

impl FactRow {
    fn text(&mut self) -> &'static str {
        self.0.next().unwrap_or_default()
    }

    fn number<T: std::str::FromStr + Default>(&mut self) -> T {
        self.text().parse().unwrap_or_default()
    }

    fn versions(&mut self) -> Range<DataVersion> {
        DataVersion(self.number())..DataVersion(self.text().parse().unwrap_or(i32::MAX))
    }
}

fn keys(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().map(key_of)
}

fn key_of(row: &str) -> &str {
    &row[..row.bytes().position(|byte| byte == b'\t').unwrap_or(0)]
}

/// The rows that have `key`, found by bisecting the text.
fn rows(table: &'static str, key: &str) -> impl Iterator<Item = FactRow> {
    let bytes = table.as_bytes();
    let mut low = 0;
    let mut high = table.len();
    while low < high {
        let start = memchr::memrchr(b'\n', &bytes[..low.midpoint(high)]).map_or(0, |end| end + 1);
        if key_of(&table[start..]) < key {
            low = memchr::memchr(b'\n', &bytes[start..]).map_or(high, |end| start + end + 1);
        } else {
            high = start;
        }
    }
    table[low..]
        .lines()
        .map_while(move |row| Some(FactRow(row.strip_prefix(key)?.strip_prefix('\t')?.split('\t'))))
}
