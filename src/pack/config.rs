//! The keys under `dungeonInstance`.

use std::ops::RangeInclusive;

use crate::config::{Document, Node, Override};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::minecraft::snbt;
use crate::minecraft::{DataVersion, Mob, namespaced};
use crate::world::{self, Difficulty, Weather};

/// The key under which the settings are.
pub const SECTION: &str = "dungeonInstance";

/// The most rooms that a layout may have.
pub const MAX_ROOMS: u32 = 1_000_000;
const MAX_ROUTE: u32 = 20_000;
const MAX_LOOPS: u32 = 10_000;

/// The keys that `dg` reads or accepts. The plugin has many more, which only a server needs.
#[rustfmt::skip]
pub const CONFIG_KEYS: &[&str] = &[
    "minRoomAmount", "maxRoomAmount", "startToBossRoomAmmount", "dfsMaxDeep", "structureChoose", "allowRoomReuse",
    "useAabb", "disconnectedRoomDistance", "loops", "requireWalkable", "bossType", "bossNbt", "useMythicMobs",
    "displayName", "dungeonTime", "advanceTime", "weather", "difficulty", "keepInventory", "allowMobs", "time",
    "deepCloneInventory", "rewards", "lobby", "respawnMode", "deathCooldown",
    "useBfsCheck", "allowDoorReuse", "allowFallbackDoorReuse",
];

#[derive(Clone, Debug)]
pub struct Config {
    /// The file, with overrides applied.
    pub document: Document,
    /// The overrides, as `--set` takes them.
    pub overrides: Vec<String>,
    pub rules: Rules,
    pub world: world::Settings,
    pub bosses: Vec<Boss>,
}

/// What every layout must meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// With the start and the boss, without caps.
    pub rooms: RangeInclusive<u32>,
    /// Doors crossed on the shortest route from the start to the boss.
    pub route: RangeInclusive<u32>,
    /// The most doors between a room and that route.
    pub branch_depth: u32,
    pub reuse: bool,
    /// Whether whole boxes are kept apart, rather than only blocks and enclosed air.
    pub boxes_apart: bool,
    /// The least gap between rooms that are not linked.
    pub spacing: i32,
    pub loops: Option<RangeInclusive<u32>>,
    pub walkable: bool,
}

/// A boss as the config gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Boss {
    pub id: String,
    /// SNBT, in the spelling of any version.
    pub nbt: String,
    /// What those two make.
    pub mob: Mob,
}

impl Config {
    pub(super) fn read(mut document: Document, overrides: &[Override], faults: &mut Diagnostics) -> Config {
        overrides.iter().for_each(|change| apply(&mut document, &change.below(SECTION), faults));
        faults.extend(unindented_settings(&document));
        let mut settings = Settings { section: document.root().get(SECTION), faults };
        if let Some(section) = settings.section {
            settings.faults.keep(section.entries());
            settings.faults.extend(section.misspelt_keys(CONFIG_KEYS));
        }
        let (rules, world) = (settings.rules(), settings.world());
        Config {
            document,
            overrides: overrides.iter().map(Override::to_string).collect(),
            rules,
            world,
            bosses: Vec::new(),
        }
    }

    /// A setting's value, if the file has one.
    pub fn get(&self, key: &str) -> Option<Node<'_>> {
        self.document.root().get(SECTION)?.get(key)
    }

    /// Makes a diagnostic point at a setting, or at the file if it is not written there.
    pub fn point(&self, key: &str, diagnostic: Diagnostic) -> Diagnostic {
        match self.get(key) {
            Some(node) => node.point(diagnostic),
            None => diagnostic.in_file(self.document.path()),
        }
    }

    pub(super) fn read_bosses(&mut self, version: DataVersion, faults: &mut Diagnostics) {
        let list = |key| self.get(key).map_or(Vec::new(), Node::one_or_many);
        let (ids, tags) = (list("bossType"), list("bossNbt"));
        if let Some(flag) = self.get("useMythicMobs").filter(|flag| flag.boolean() == Ok(true)) {
            faults.push(flag.warning("no boss is placed, since MythicMobs' mobs exist only on a server"));
            return;
        }
        if let Some(extra) = tags.get(ids.len()).filter(|extra| extra.text().is_ok_and(|text| !text.is_empty())) {
            faults.push(extra.warning("this `bossNbt` has no `bossType` beside it").help("the lists run in parallel"));
        }
        if let Some(first) = ids.first().filter(|_| self.world.difficulty == Difficulty::Peaceful) {
            faults.push(first.warning("the game removes monsters on peaceful").help("set `difficulty: easy`"));
        }
        let mut bosses = Vec::new();
        for (index, id) in ids.iter().enumerate() {
            let boss = boss(*id, tags.get(index).copied(), version, faults);
            bosses.extend(faults.keep(boss));
        }
        self.bosses = bosses;
    }
}

/// A warning for each setting that has lost its indentation, and so stands beside the section instead of in it.
fn unindented_settings(document: &Document) -> impl Iterator<Item = Diagnostic> {
    document.root().entries().unwrap_or_default().into_iter().filter_map(|(key, _)| {
        let name = key.text().ok().filter(|name| CONFIG_KEYS.contains(&name.as_ref()))?;
        Some(key.warning(format!("`{name}` is ignored here")).help(format!("indent it under `{SECTION}`")))
    })
}

fn boss(id: Node, tag: Option<Node>, version: DataVersion, faults: &mut Diagnostics) -> Result<Boss, Diagnostic> {
    let tag = tag.filter(|tag| !tag.is_null());
    let unquoted = |error: Diagnostic| error.help("put the whole tag in single quotes");
    let text = tag.map(Node::text).transpose().map_err(unquoted)?.filter(|text| !text.trim().is_empty());
    let nbt = text.map_or_else(|| "{}".to_owned(), String::from);
    let tag = tag.unwrap_or(id);
    let typed = snbt::parse(&nbt).map_err(|cause| {
        tag.error(format!("this is not SNBT: {cause}")).help("write it as in /summon: '{Health: 80f}'")
    })?;
    let name = id.text()?;
    Mob::new(&name, Default::default()).to_entity(Pos::ZERO, version).map_err(|fault| id.point(fault))?;
    let mob = Mob::new(&name, typed);
    mob.to_entity(Pos::ZERO, version).map_err(|fault| tag.point(fault))?;
    faults.extend(mob.warnings(version).into_iter().map(|warning| tag.point(warning)));
    Ok(Boss { id: namespaced(&name), nbt, mob })
}

fn apply(document: &mut Document, change: &Override, faults: &mut Diagnostics) {
    let key = change.keys[0].as_str();
    let is_written = document.find(&[SECTION, key]).is_some();
    if !is_written && crate::diagnostic::near_miss(key, CONFIG_KEYS.iter().copied()).is_none() {
        faults.push(Diagnostic::warning(format!("`--set {change}` changes nothing: `dg` has no setting `{key}`")));
    }
    // Giving a room a `count` must not lose the plain weight that it had.
    if let [_, room, _, ..] = &change.keys[..]
        && key == "structureChoose"
        && let Some(weight) = document.find(&[SECTION, key, room]).and_then(Node::as_number)
        && let Ok(kept) = Override::new(vec![room.clone(), "weight".to_owned()], &weight.to_string())
    {
        document.set(&[SECTION, key], &kept);
    }
    document.set(&[SECTION], change);
}

struct Settings<'a, 'f> {
    section: Option<Node<'a>>,
    faults: &'f mut Diagnostics,
}

impl<'a> Settings<'a, '_> {
    fn get<T>(&mut self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T, Diagnostic>) -> Option<T> {
        self.faults.keep(read(self.section?.get(key)?))
    }

    fn rules(&mut self) -> Rules {
        // A default gives way to what is written.
        let most = self.get("maxRoomAmount", |node| node.int_in(2..=MAX_ROOMS));
        let least = self.get("minRoomAmount", |node| match (node.int_in(0..=MAX_ROOMS)?, most) {
            (least, Some(most)) if least > most => Err(node
                .error(format!("`minRoomAmount` is {least}, which is more than `maxRoomAmount`, {most}"))
                .help(format!("raise `maxRoomAmount` to {least} or more"))),
            (least, _) => Ok(least),
        });
        let route = self.get("startToBossRoomAmmount", |node| node.range_in(1..=MAX_ROUTE));
        let shortest = route.as_ref().map_or(0, |route| *route.start());
        let most = most.unwrap_or(least.unwrap_or(0).max(20).max(shortest + 1));
        Rules {
            rooms: least.unwrap_or(most.min(10)).max(2)..=most,
            route: route.unwrap_or(4.min(most - 1)..=8),
            branch_depth: self.get("dfsMaxDeep", |node| node.int_in(0..=MAX_ROOMS)).unwrap_or(4),
            reuse: self.get("allowRoomReuse", Node::boolean).unwrap_or(false),
            boxes_apart: self.get("useAabb", Node::boolean).unwrap_or(true),
            spacing: self.get("disconnectedRoomDistance", |node| node.int_in(0..=256)).unwrap_or(0),
            loops: self.get("loops", |node| node.range_in(0..=MAX_LOOPS)),
            walkable: self.get("requireWalkable", Node::boolean).unwrap_or(false),
        }
    }

    fn world(&mut self) -> world::Settings {
        use Weather::*;
        const WEATHERS: [(&str, Weather); 5] =
            [("clear", Clear), ("sun", Clear), ("rain", Rain), ("storm", Thunder), ("thunder", Thunder)];
        // A world cannot allow some mobs and not others, so only `all` allows any.
        let allows_all = |node: Node| {
            let is_all = |mob: &Node| mob.text().is_ok_and(|mob| mob.eq_ignore_ascii_case("all"));
            Ok(node.one_or_many().iter().any(is_all) || !node.is_list() && node.boolean() == Ok(true))
        };
        let usual = world::Settings::default();
        world::Settings {
            name: self.get("displayName", Node::text).map_or(usual.name, String::from),
            time_of_day: self.get("dungeonTime", |node| node.int_in(0..=u32::MAX)).unwrap_or(usual.time_of_day),
            advance_time: self.get("advanceTime", Node::boolean).unwrap_or(usual.advance_time),
            weather: self.get("weather", |node| node.choice(&WEATHERS)).unwrap_or(usual.weather),
            difficulty: self.get("difficulty", |node| node.choice(Difficulty::NAMES)).unwrap_or(usual.difficulty),
            keep_inventory: self.get("keepInventory", Node::boolean).unwrap_or(usual.keep_inventory),
            spawn_mobs: self.get("allowMobs", allows_all).unwrap_or(usual.spawn_mobs),
        }
    }
}
