//! Invasion templates.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::selector::Selector;
use super::settings::{InvasionSettings, MAX_TICKS, Messages, warning_ticks};
use super::spawn::{SpawnKeys, SpawnRule};
use crate::config::{
    Keys, Node, Reader, Shape, Written, boolean, integer, keys, list, named, nested, number,
    one_or_many, range, text, texts, weight,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::{SECOND, Ticks};
use crate::pack::MobKind;
use crate::weighted::WeightedTable;

/// The mod keeps a bit for each in a Java `long`.
const MAX_STAGED: usize = 64;
const MAX_COUNT: u32 = 10_000;

/// What a file under `invasion/` may hold.
pub(super) static SHAPE: LazyLock<Shape> =
    LazyLock::new(|| named(nested::<TemplateKeys>()).shape());

/// One invasion.
#[derive(Clone, Debug)]
pub struct Template {
    /// Its key in its file.
    pub id: String,
    /// What players see; by default its id.
    pub name: String,
    /// Whom it may be drawn for.
    pub selector: Selector,
    /// Its own messages, or else the defaults.
    pub messages: Messages,
    /// Run when it starts.
    pub start_commands: Vec<String>,
    /// Run when it ends.
    pub end_commands: Vec<String>,
    /// Run as its mobs die.
    pub staged: Vec<StagedCommands>,
    /// Its time limit, if it has one.
    pub early_end: Option<EarlyEnd>,
    /// In order; at least one.
    pub waves: Vec<Wave>,
}

/// The end of an invasion whose time is up.
#[derive(Clone, Debug)]
pub struct EarlyEnd {
    /// From the start.
    pub after: Ticks,
    /// What the player is told.
    pub message: String,
}

/// The mobs that come together.
#[derive(Clone, Debug)]
pub struct Wave {
    /// The wait before it, drawn evenly.
    pub delay: RangeInclusive<Ticks>,
    /// One is drawn.
    pub groups: WeightedTable<Vec<Squad>>,
}

/// Some mobs of one kind, in a group.
#[derive(Clone, Debug)]
pub struct Squad {
    /// What they are, and where they appear.
    pub spawnable: SpawnableId,
    /// How many there are, drawn evenly.
    pub count: RangeInclusive<u32>,
}

/// A place in [`super::InvasionDesign::spawnables`].
pub type SpawnableId = usize;

/// A mob as one wave uses it.
#[derive(Clone, Debug)]
pub struct Spawnable {
    /// A place in the design's templates.
    pub template: usize,
    /// A place in that template's waves.
    pub wave: usize,
    /// A place in the design's mobs.
    pub mob: usize,
    /// Where it may appear.
    pub rule: SpawnRule,
    /// Whether it is spawned after a delay, in any light, when its rule finds no cell.
    pub is_forced: bool,
    /// The wave's secondary mob, which comes when this one cannot.
    pub stand_in: Option<SpawnableId>,
}

keys! {
    struct TemplateKeys<'a> {
        /// What players see. By default its id.
        name: Option<String> = "name" => text().optional(),
        /// Whom it may be drawn for.
        selector: Selector = "selector" => nested(),
        /// What the player is told, in place of the defaults.
        messages: MessageKeys = "messages" => nested(),
        /// What the server runs.
        commands: CommandKeys = "commands" => nested(),
        /// Its time limit.
        early_end: EarlyEndKeys = "earlyEnd" => nested(),
        /// In order.
        waves: Vec<WaveKeys<'a>> = WAVES => list(nested()).or_empty(),
    }

    struct MessageKeys {
        /// When it starts.
        start: Option<String> = "start" => text().optional(),
        /// When it ends.
        end: Option<String> = "end" => text().optional(),
        /// Ahead of the start.
        warning: WarningKeys = "warn" => nested(),
    }

    struct WarningKeys {
        /// Its text.
        message: Option<String> = "message" => text().optional(),
        /// How long before the start it goes out. A negative number turns it off.
        ticks: Option<Option<Ticks>> = "ticks" => warning_ticks().optional(),
    }

    struct CommandKeys {
        /// When it starts.
        start: Vec<String> = "start" => texts(),
        /// When it ends.
        end: Vec<String> = "end" => texts(),
        /// As its mobs die.
        staged: Vec<StagedCommands> = "staged" => list(nested()).and_then(within_limit).or_empty(),
    }

    /// Commands for when a share of an invasion's mobs is dead.
    #[derive(Clone, Debug)]
    pub struct StagedCommands {
        /// That share, from 0 to 1.
        pub complete: f64 = "complete" => number(0.0..=1.0),
        /// What the server runs then.
        pub commands: Vec<String> = "commands" => one_or_many(text()),
    }

    struct EarlyEndKeys {
        /// In seconds. 0 and -1 are no limit.
        seconds: i32 = "maxInvasionDuration" => integer(-1..=i32::MAX).or(0),
        /// What the player is told when the time is up.
        message: String = "message" => text().or_empty(),
    }

    struct WaveKeys<'a> {
        /// The wait before it.
        delay: RangeInclusive<Ticks> = "delayTicks" => range(0..=MAX_TICKS).or(0..=0),
        /// One is drawn by weight.
        groups: Written<'a, Vec<Option<WaveGroupKeys<'a>>>> = "groups" =>
            list(nested().optional()).written(),
        /// The mob that comes when another finds no cell.
        secondary: SecondaryKeys<'a> = "secondaryMob" => nested(),
    }

    struct SecondaryKeys<'a> {
        /// A mob template, or empty for none.
        id: Option<Written<'a, String>> = "id" => text().written().optional(),
        /// Where it may appear.
        spawn: SpawnKeys = "spawn" => nested(),
    }

    struct WaveGroupKeys<'a> {
        /// Its chance, relative to the wave's other groups.
        weight: f64 = "weight" => weight().or(1.0),
        /// Whether a mob that finds no cell is spawned anyway.
        is_forced: Option<bool> = "forceSpawn" => boolean().optional(),
        /// All of these come.
        squads: Vec<SquadKeys<'a>> = "mobs" => list(nested()),
    }

    struct SquadKeys<'a> {
        /// A mob template.
        id: Written<'a, String> = "id" => text().written(),
        /// How many come.
        count: RangeInclusive<u32> = "count" => range(0..=MAX_COUNT).or(1..=1),
        /// Where they may appear.
        spawn: SpawnKeys = "spawn" => nested(),
    }
}

const WAVES: &str = "waves";

fn within_limit(
    staged: Vec<StagedCommands>,
    node: Node,
) -> Result<Vec<StagedCommands>, Diagnostic> {
    let items = node.items()?;
    let Some(extra) = items.get(MAX_STAGED) else { return Ok(staged) };
    Err(extra
        .error(format!(
            "an invasion has at most {MAX_STAGED} staged commands, and this one has {}",
            items.len()
        ))
        .help("put the commands that share a `complete` into one entry"))
}

/// Fills in templates from the settings and the mobs, and gathers their spawnables.
pub(super) struct TemplateBuilder<'a> {
    pub settings: &'a InvasionSettings,
    pub mobs: &'a [MobKind],
    /// The secondary mob of a wave that names none.
    pub secondary_mob: Option<usize>,
    pub spawnables: Vec<Spawnable>,
    pub faults: &'a mut Diagnostics,
}

impl TemplateBuilder<'_> {
    /// Reads the template that has this `place` in the design.
    pub fn template(&mut self, place: usize, id: Written<String>, node: Node) -> Template {
        let TemplateKeys { name, selector, messages, commands, early_end, waves } =
            TemplateKeys::read_or_defaults(Some(node), self.faults);
        if node.get(WAVES).is_none_or(|waves| waves.one_or_many().is_empty()) {
            let help = r#"add "waves": [{"groups": [{"mobs": [{"id": "a mob template"}]}]}]"#;
            self.faults.push(
                id.node.error(format!("the invasion `{}` has no waves", id.value)).help(help),
            );
        }
        let usual = self.settings.messages.clone();
        let EarlyEndKeys { seconds, message } = early_end;
        Template {
            name: name.unwrap_or_else(|| id.value.clone()),
            id: id.value,
            selector,
            messages: Messages {
                start: messages.start.unwrap_or(usual.start),
                end: messages.end.unwrap_or(usual.end),
                warning: messages.warning.message.unwrap_or(usual.warning),
                warning_ticks: messages.warning.ticks.unwrap_or(usual.warning_ticks),
            },
            start_commands: commands.start,
            end_commands: commands.end,
            staged: commands.staged,
            early_end: (seconds > 0)
                .then(|| EarlyEnd { after: seconds as Ticks * SECOND, message }),
            waves: waves
                .into_iter()
                .enumerate()
                .map(|(wave, keys)| self.wave(place, wave, keys))
                .collect(),
        }
    }

    fn wave(&mut self, template: usize, wave: usize, keys: WaveKeys) -> Wave {
        let WaveKeys { delay, groups: written, secondary } = keys;
        let rule = secondary.spawn.over(self.settings.secondary_spawn);
        let mob = secondary
            .id
            .and_then(|id| self.faults.keep(named_mob(&id, self.mobs)))
            .unwrap_or(self.secondary_mob);
        let shared = Spawnable { template, wave, mob: 0, rule, is_forced: false, stand_in: None };
        let stand_in = mob.map(|mob| self.add(Spawnable { mob, ..shared.clone() }));
        let shared = Spawnable { stand_in, ..shared };
        // A group that could not be read has its own error, and counts as one that can be drawn.
        let group =
            |keys: Option<_>| keys.map_or((Vec::new(), 1.0), |keys| self.group(keys, &shared));
        let groups: WeightedTable<_> = written.value.into_iter().map(group).collect();
        if groups.entries().is_empty() {
            let error = written.node.error("this wave has no group to draw");
            self.faults.push(error.help("give it one with a weight above 0"));
        }
        Wave { delay, groups }
    }

    /// The group's squads and its weight. `shared` holds what the wave's mobs have in common.
    fn group(&mut self, keys: WaveGroupKeys, shared: &Spawnable) -> (Vec<Squad>, f64) {
        let is_forced = keys.is_forced.unwrap_or(self.settings.force_spawn);
        let squad = |SquadKeys { id, count, spawn }| {
            let mob = self.faults.keep(find_mob(&id, self.mobs))?;
            let rule = spawn.over(self.settings.spawn);
            Some(Squad {
                spawnable: self.add(Spawnable { mob, rule, is_forced, ..shared.clone() }),
                count,
            })
        };
        (keys.squads.into_iter().filter_map(squad).collect(), keys.weight)
    }

    fn add(&mut self, spawnable: Spawnable) -> SpawnableId {
        self.spawnables.push(spawnable);
        self.spawnables.len() - 1
    }
}

/// An empty name is no mob.
pub(super) fn named_mob(
    id: &Written<String>,
    mobs: &[MobKind],
) -> Result<Option<usize>, Diagnostic> {
    (!id.is_empty()).then(|| find_mob(id, mobs)).transpose()
}

fn find_mob(written: &Written<String>, mobs: &[MobKind]) -> Result<usize, Diagnostic> {
    let Written { value: id, node } = written;
    mobs.iter().position(|mob| *mob.name == **id).ok_or_else(|| {
        node.error(format!("there is no mob template `{id}`"))
            .suggest(id, mobs.iter().map(|mob| &*mob.name))
            .help(format!(
                r#"define it in a file under mob/, as in "{id}": {{"id": "minecraft:zombie"}}"#
            ))
    })
}
