//! A pack's `config.yml`.

use std::sync::LazyLock;

use super::boss::BossKeys;
use super::choose::ChoiceKeys;
use super::rules::RuleKeys;
use super::{Boss, Rules, RunSettings};
use crate::config::{
    Document, INLINE, KeyOptions, KeySet, Keys, Named, Node, Override, Reader, Shape, anything,
    boolean, custom, integer, keyed, keys, nested, one_or_many, text, word,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::minecraft::{DataVersion, TurnRules};
use crate::world::{self, Difficulty, Weather};

/// The key under which the settings are.
pub const SECTION: &str = "dungeonInstance";

/// The HimDungeons plugin's keys that have no effect here: under [`SECTION`], and beside it.
#[rustfmt::skip]
const PLUGIN_SETTINGS: &[&str] = &[
    "enable", "fileName", "msgPrefix", "bossBar", "allowParties", "allowSlimefun",
    "useBfsCheck", "allowDoorReuse", "allowFallbackDoorReuse",
    "blockRoomGenerateBlocks", "generatorChoose",
    "commandsAllow", "commandsAllowListType",
    "buildSettings", "buildSettingsListType", "breakSettings", "breakSettingsListType",
    "schematic",
];
const PLUGIN_KEYS: &[&str] = &["generateCooldown", "schematic"];

const WEATHERS: &[(&str, Weather)] = &[
    ("clear", Weather::Clear),
    ("sun", Weather::Clear),
    ("rain", Weather::Rain),
    ("storm", Weather::Thunder),
    ("thunder", Weather::Thunder),
];

/// What `config.yml` may hold.
pub(crate) static CONFIG_SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    let own = KeySet::new(KeyOptions { server_only: PLUGIN_KEYS, ..KeyOptions::USUAL })
        .with::<FolderKeys>();
    let mut all = with_shared_keys(own);
    all.keys.iter_mut().for_each(|key| key.is_required = key.name == SECTION);
    Shape::Keys(all)
});

/// Adds the keys that a tower's `rooms.yml` has too.
pub(super) fn with_shared_keys(own: KeySet) -> KeySet {
    let mut keys = own.with::<TurnKeys>();
    keys.add(SECTION, "The settings of the dungeon and of its world.", nested::<DungeonKeys>());
    keys
}

/// The settings under [`SECTION`].
#[derive(Clone, Debug)]
pub struct Config {
    /// The file, with overrides applied.
    pub document: Document,
    /// The overrides, as `--set` takes them.
    pub overrides: Vec<String>,
    /// What every layout must meet.
    pub rules: Rules,
    /// How a new world is set up.
    pub world: world::Settings,
    /// The mobs from which the boss is drawn.
    pub bosses: Vec<Boss>,
    /// How a run goes.
    pub run: RunSettings,
    /// The errors in `run`. Building needs none of those keys, so a pack has these among its
    /// warnings.
    pub(crate) run_errors: Diagnostics,
}

keys! {
    pub(super) struct FolderKeys<'a> {
        /// The folder of rooms, from this file. By default rooms/, or else this folder.
        pub folder: Option<Node<'a>> = "rooms" => custom(|| Shape::Text, Ok).optional(),
    }

    struct TurnKeys {
        /// What a quarter turn does to mods' blocks, by block id.
        rules: TurnRules = "turns" => turn_rules().or_empty(),
    }

    pub(super) struct DungeonKeys<'a> where (server_only = PLUGIN_SETTINGS) {
        rules: RuleKeys<'a> = INLINE => nested(),
        /// By room or folder; the longest match holds. A folder's weight is shared among its rooms.
        pub choices: Named<'a, ChoiceKeys> = "structureChoose" => keyed(nested()).or_empty(),
        bosses: BossKeys<'a> = INLINE => nested(),
        world: WorldKeys = INLINE => nested(),
        run: Option<(RunSettings, Diagnostics)> = INLINE => run_with_its_errors().optional(),
    }

    struct WorldKeys {
        /// The world's name.
        name: String = "displayName" => text().or(usual().name),
        /// The time of day, in ticks.
        time_of_day: u32 = "dungeonTime" => integer(0..=u32::MAX).or(usual().time_of_day),
        /// Whether the time of day moves on.
        advance_time: bool = "advanceTime" => boolean().or(usual().advance_time),
        /// The world's weather.
        weather: Weather = "weather" => word(WEATHERS).or(usual().weather),
        /// The game's difficulty.
        difficulty: Difficulty = "difficulty" => word(Difficulty::NAMES).or(usual().difficulty),
        /// Whether players keep their items when they die.
        keep_inventory: bool = "keepInventory" => boolean().or(usual().keep_inventory),
        /// Mobs spawn by themselves only if this is true, or is a list with all in it.
        spawn_mobs: bool = "allowMobs" => anything().map(allows_all).or(usual().spawn_mobs),
    }
}

fn usual() -> world::Settings {
    world::Settings::default()
}

/// A world cannot allow some mobs and not others, so only `all` allows any.
fn allows_all(node: Node) -> bool {
    let is_all = |mob: &Node| mob.text().is_ok_and(|mob| mob.eq_ignore_ascii_case("all"));
    node.one_or_many().iter().any(is_all) || !node.is_list() && node.boolean() == Ok(true)
}

fn run_with_its_errors<'a>() -> impl Reader<'a, Value = (RunSettings, Diagnostics)> {
    nested().wrapped(
        |shape| shape,
        |run, node, _| {
            let mut errors = Diagnostics::default();
            Some((run.read(node, &mut errors)?, errors))
        },
    )
}

fn turn_rules<'a>() -> impl Reader<'a, Value = TurnRules> {
    keyed(one_or_many(text().written())).checked(|entries, _, faults| {
        let mut rules = TurnRules::default();
        for (blocks, lines) in entries {
            for line in lines {
                faults.keep(rules.add(&blocks, &line).map_err(|cause| {
                    line.node
                        .error(format!("this is not a rule for turning: {cause}"))
                        .help("say what a quarter turn clockwise does, as in `shape=ns -> shape=ew -> shape=ns`")
                }));
            }
        }
        Some(rules)
    })
}

/// The rules under a config's `turns`.
pub(super) fn read_turn_rules(config: &Document, faults: &mut Diagnostics) -> TurnRules {
    TurnKeys::read_or_defaults(Some(config.root()).filter(|root| root.is_map()), faults).rules
}

impl Config {
    /// The keys under [`SECTION`].
    pub(crate) fn key_names() -> impl Iterator<Item = &'static str> + Clone {
        CONFIG_SHAPE.under(SECTION).into_iter().flat_map(Shape::key_names)
    }

    /// Whether a change is to a key under [`SECTION`]. Of the two `difficulty` keys, a bare one
    /// means the config's.
    pub(crate) fn takes(change: &Override) -> bool {
        let first = change.keys[0].as_str();
        first == SECTION
            || Config::key_names().any(|key| key == first)
            || Config::is_server_only(first)
    }

    /// Whether a key under [`SECTION`] is the plugin's, and has no effect here.
    pub(crate) fn is_server_only(key: &str) -> bool {
        PLUGIN_SETTINGS.contains(&key)
    }

    /// The assignments that `--set` and `dg edit set` make for a change, with their keys from the
    /// top of the file.
    pub(crate) fn assignments(
        document: &Document,
        change: &Override,
    ) -> Result<Vec<Override>, Diagnostic> {
        CONFIG_SHAPE.resolve(document, &[SECTION], &change.below(SECTION))
    }

    /// The faults in a config that show without its rooms.
    pub(crate) fn faults_in(document: &Document) -> Diagnostics {
        let mut faults = Diagnostics::default();
        let keys = DungeonKeys::of(document, &mut faults);
        let config = keys.into_config(document, &[], DataVersion::NEWEST, &mut faults);
        faults.extend(config.run_errors);
        faults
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
}

/// Makes the changes. One whose key does nothing gets a warning, as that key would in the file.
pub(super) fn apply(document: &mut Document, changes: &[Override], faults: &mut Diagnostics) {
    for change in changes {
        faults.extend(
            document.apply(&CONFIG_SHAPE, &[SECTION], &change.below(SECTION)).err().map(as_warning),
        );
    }
    // A value may bring keys of its own, as in `structureChoose.halls={count: 2}`.
    if !changes.is_empty()
        && let Some((shape, section)) =
            CONFIG_SHAPE.under(SECTION).zip(document.root().get(SECTION))
    {
        let is_new = |fault: &Diagnostic| fault.place.iter().all(|place| place.spot.is_none());
        faults.extend(shape.unknown_keys(section).into_iter().filter(is_new));
    }
}

/// The same fault, but one that does not stop the work.
pub(super) fn as_warning(fault: Diagnostic) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..fault }
}

impl<'a> DungeonKeys<'a> {
    pub fn of(document: &'a Document, faults: &mut Diagnostics) -> DungeonKeys<'a> {
        DungeonKeys::read_or_defaults(document.root().get(SECTION), faults)
    }

    /// `version` is the one that the bosses are for.
    pub fn into_config(
        self,
        document: &Document,
        overrides: &[Override],
        version: DataVersion,
        faults: &mut Diagnostics,
    ) -> Config {
        let WorldKeys {
            name,
            time_of_day,
            advance_time,
            weather,
            difficulty,
            keep_inventory,
            spawn_mobs,
        } = self.world;
        let (run, run_errors) = self.run.unwrap_or_else(|| {
            (RunSettings::read_or_defaults(None, faults), Diagnostics::default())
        });
        faults.extend(run_errors.iter().cloned().map(as_warning));
        Config {
            document: document.clone(),
            overrides: overrides.iter().map(Override::to_string).collect(),
            rules: self.rules.into_rules(faults),
            world: world::Settings {
                name,
                time_of_day,
                advance_time,
                weather,
                difficulty,
                keep_inventory,
                spawn_mobs,
            },
            bosses: self.bosses.into_bosses(version, difficulty, faults),
            run,
            run_errors,
        }
    }
}
