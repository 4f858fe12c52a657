//! Invasion templates.

use std::ops::RangeInclusive;

use super::mobs::MobTemplate;
use super::selector::Selector;
use super::settings::{self, MAX_TICKS, Messages, Settings};
use super::spawn::{SpawnRule, TEMPLATE_KEYS};
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::simulate::lottery::Lottery;
use crate::simulate::sheet::{optional, text_of, texts_of, weight};
use crate::simulate::{SECOND, Ticks};

/// The mod keeps a bit for each in a Java `long`.
const MAX_STAGED: usize = 64;
const MAX_COUNT: u32 = 10_000;

pub const KEYS: &[&str] = &[
    "*.name",
    "*.selector.weight",
    "*.selector.dimension.type",
    "*.selector.dimension.dimensions",
    "*.selector.gamestages",
    "*.messages.start",
    "*.messages.end",
    "*.messages.warn.message",
    "*.messages.warn.ticks",
    "*.commands.start",
    "*.commands.end",
    "*.commands.staged.*.complete",
    "*.commands.staged.*.commands",
    "*.earlyEnd.maxInvasionDuration",
    "*.earlyEnd.message",
    "*.waves.*.delayTicks",
    "*.waves.*.groups.*.weight",
    "*.waves.*.groups.*.forceSpawn",
    "*.waves.*.groups.*.mobs.*.id",
    "*.waves.*.groups.*.mobs.*.count",
    "*.waves.*.groups.*.mobs.*.spawn.type",
    "*.waves.*.groups.*.mobs.*.spawn.light",
    "*.waves.*.groups.*.mobs.*.spawn.rangeXZ",
    "*.waves.*.groups.*.mobs.*.spawn.rangeY",
    "*.waves.*.groups.*.mobs.*.spawn.stepRadius",
    "*.waves.*.groups.*.mobs.*.spawn.sampleDistance",
    "*.waves.*.secondaryMob.id",
    "*.waves.*.secondaryMob.spawn.type",
    "*.waves.*.secondaryMob.spawn.light",
    "*.waves.*.secondaryMob.spawn.rangeXZ",
    "*.waves.*.secondaryMob.spawn.rangeY",
    "*.waves.*.secondaryMob.spawn.stepRadius",
    "*.waves.*.secondaryMob.spawn.sampleDistance",
];

#[derive(Clone, Debug)]
pub struct Template {
    pub id: String,
    pub name: String,
    pub selector: Selector,
    pub messages: Messages,
    pub start_commands: Vec<String>,
    pub end_commands: Vec<String>,
    pub staged: Vec<Staged>,
    pub early_end: Option<EarlyEnd>,
    pub waves: Vec<Wave>,
}

/// Commands for when this share of the mobs is dead.
#[derive(Clone, Debug)]
pub struct Staged {
    pub complete: f64,
    pub commands: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct EarlyEnd {
    pub after: Ticks,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Wave {
    pub delay: RangeInclusive<Ticks>,
    pub groups: Lottery<Vec<Squad>>,
}

/// Some mobs of one kind, in a group.
#[derive(Clone, Debug)]
pub struct Squad {
    pub role: RoleId,
    pub count: RangeInclusive<u32>,
}

/// A place in [`super::Design::roles`].
pub type RoleId = usize;

/// A mob as one wave uses it.
#[derive(Clone, Debug)]
pub struct Role {
    /// Places in the design's lists.
    pub template: usize,
    pub wave: usize,
    pub mob: usize,
    pub rule: SpawnRule,
    /// Whether it is spawned after a delay, in any light, when its rule finds no cell.
    pub is_forced: bool,
    /// The wave's secondary mob, which comes when this one cannot.
    pub stand_in: Option<RoleId>,
}

/// Reads templates one after another, and gathers their roles.
pub struct Reader<'a> {
    pub settings: &'a Settings,
    pub mobs: &'a [MobTemplate],
    /// The secondary mob of a wave that names none.
    pub secondary_mob: Option<usize>,
    pub templates: Vec<Template>,
    pub roles: Vec<Role>,
    pub faults: &'a mut Diagnostics,
}

impl Reader<'_> {
    pub fn read(&mut self, key: Node, id: String, node: Node) {
        let waves = node.get("waves").map_or(Ok(Vec::new()), Node::items);
        if waves.as_ref().is_ok_and(Vec::is_empty) {
            let help = r#"add "waves": [{"groups": [{"mobs": [{"id": "a mob template"}]}]}]"#;
            self.faults.push(key.error(format!("the invasion `{id}` has no waves")).help(help));
        }
        let waves = self.faults.keep(waves).unwrap_or_default().into_iter().enumerate();
        let waves = waves.filter_map(|(place, wave)| self.wave(place, wave)).collect();
        let (faults, command) = (&mut *self.faults, |key| node.get("commands")?.get(key));
        self.templates.push(Template {
            name: optional(node.get("name"), id.clone(), faults, text_of),
            id,
            selector: Selector::read(node.get("selector"), faults),
            messages: messages(node.get("messages"), &self.settings.messages, faults),
            start_commands: optional(command("start"), Vec::new(), faults, texts_of),
            end_commands: optional(command("end"), Vec::new(), faults, texts_of),
            staged: optional(command("staged"), Vec::new(), faults, staged),
            early_end: optional(node.get("earlyEnd"), None, faults, early_end),
            waves,
        });
    }

    fn wave(&mut self, place: usize, node: Node) -> Option<Wave> {
        let delay = optional(node.get("delayTicks"), 0..=0, self.faults, |node| node.range_in(0..=MAX_TICKS));
        let secondary = |key| node.get("secondaryMob")?.get(key);
        let rule = self.settings.secondary_spawn.amended(secondary("spawn"), TEMPLATE_KEYS, self.faults);
        let mob = optional(secondary("id"), self.secondary_mob, self.faults, |id| named_mob(id, self.mobs));
        let role = Role { template: self.templates.len(), wave: place, mob: 0, rule, is_forced: false, stand_in: None };
        let stand_in = mob.map(|mob| self.cast(Role { mob, ..role.clone() }));
        let list = self.faults.keep(node.require("groups"))?;
        let groups = self.faults.keep(list.items())?.into_iter();
        let groups: Lottery<_> = groups.map(|group| self.group(group, Role { stand_in, ..role.clone() })).collect();
        if groups.prizes().is_empty() {
            self.faults.push(list.error("this wave has no group to draw").help("give it one with a weight above 0"));
        }
        Some(Wave { delay, groups })
    }

    /// `role` holds what the wave's mobs have in common.
    fn group(&mut self, node: Node, role: Role) -> (Vec<Squad>, f64) {
        let is_forced = optional(node.get("forceSpawn"), self.settings.force_spawn, self.faults, Node::boolean);
        let listed = self.faults.keep(node.require("mobs").and_then(Node::items)).unwrap_or_default();
        let squad = |node: Node| {
            let count = optional(node.get("count"), 1..=1, self.faults, |node| node.range_in(0..=MAX_COUNT));
            let rule = self.settings.spawn.amended(node.get("spawn"), TEMPLATE_KEYS, self.faults);
            let mob = self.faults.keep(node.require("id").and_then(|id| find_mob(id, self.mobs)))?;
            Some(Squad { role: self.cast(Role { mob, rule, is_forced, ..role.clone() }), count })
        };
        (listed.into_iter().filter_map(squad).collect(), weight(node, self.faults))
    }

    fn cast(&mut self, role: Role) -> RoleId {
        self.roles.push(role);
        self.roles.len() - 1
    }
}

/// An empty name is no mob.
pub fn named_mob(node: Node, mobs: &[MobTemplate]) -> Result<Option<usize>, Diagnostic> {
    (!node.text()?.is_empty()).then(|| find_mob(node, mobs)).transpose()
}

fn find_mob(node: Node, mobs: &[MobTemplate]) -> Result<usize, Diagnostic> {
    let id = node.text()?;
    mobs.iter().position(|mob| mob.id == id).ok_or_else(|| {
        node.error(format!("there is no mob template `{id}`"))
            .suggest(&id, mobs.iter().map(|mob| mob.id.as_str()))
            .help(format!(r#"define it in a file under mob/, as in "{id}": {{"id": "minecraft:zombie"}}"#))
    })
}

fn messages(node: Option<Node>, defaults: &Messages, faults: &mut Diagnostics) -> Messages {
    let warn = |key| node?.get("warn")?.get(key);
    let mut text = |node, default: &String| optional(node, default.clone(), faults, text_of);
    Messages {
        start: text(node.and_then(|node| node.get("start")), &defaults.start),
        end: text(node.and_then(|node| node.get("end")), &defaults.end),
        warning: text(warn("message"), &defaults.warning),
        warning_ticks: warn("ticks").map_or(defaults.warning_ticks, |ticks| settings::warning_ticks(ticks, faults)),
    }
}

fn staged(node: Node) -> Result<Vec<Staged>, Diagnostic> {
    let items = node.items()?;
    if let Some(extra) = items.get(MAX_STAGED) {
        return Err(extra
            .error(format!("an invasion has at most {MAX_STAGED} staged commands, and this one has {}", items.len()))
            .help("put the commands that share a `complete` into one entry"));
    }
    let read = |item: Node| {
        let complete = item.require("complete")?.number_in(0.0..=1.0)?;
        Ok(Staged { complete, commands: texts_of(item.require("commands")?)? })
    };
    items.into_iter().map(read).collect()
}

/// A duration that is not positive is no limit.
fn early_end(node: Node) -> Result<Option<EarlyEnd>, Diagnostic> {
    let seconds = node.get("maxInvasionDuration").map_or(Ok(0), |node| node.int_in(-1..=i32::MAX))?;
    let message = node.get("message").map_or(Ok(String::new()), text_of)?;
    Ok((seconds > 0).then(|| EarlyEnd { after: seconds as Ticks * SECOND, message }))
}
