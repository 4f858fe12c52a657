//! `onslaught.cfg`: the timers, the limit, and the defaults of every template.

use std::ops::RangeInclusive;

use super::cfg;
use super::spawn::{CONFIG_KEYS, SpawnRule};
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::simulate::sheet::{Request, Sheet, optional, text_of};
use crate::simulate::{DAY, Ticks};

pub const FALLBACK: &str = "DEFAULT_FALLBACK_INVASION";
pub const SECONDARY_MOB: &str = "DEFAULT_SECONDARY_MOB_ID";
/// The mod holds ticks in a Java `int`.
pub const MAX_TICKS: Ticks = i32::MAX as Ticks;
/// An invasion is drawn by tick 1,000 and starts at 13,000, so no earlier warning can be promised.
const MAX_WARNING_TICKS: i64 = 12_000;

const KEYS: &[&str] = &[
    "TIMING_RANGE_TICKS",
    "MAX_CONCURRENT_INVASIONS",
    "FORCED_SPAWN_DELAY_TICKS",
    "OFFLINE_CLEANUP_DELAY_TICKS",
    FALLBACK,
    "DEFAULT_MESSAGE_BEGIN",
    "DEFAULT_MESSAGE_END",
    "DEFAULT_MESSAGE_WARNING",
    "DEFAULT_MESSAGE_WARNING_TICKS",
    "DEFAULT_FORCE_SPAWN",
    SECONDARY_MOB,
    "default_spawn.DEFAULT_TYPE",
    "default_spawn.DEFAULT_LIGHT",
    "default_spawn.DEFAULT_RANGE_XZ",
    "default_spawn.DEFAULT_RANGE_Y",
    "default_spawn.DEFAULT_STEP_RADIUS",
    "default_spawn.DEFAULT_SAMPLE_DISTANCE",
    "default_secondary_spawn.DEFAULT_TYPE",
    "default_secondary_spawn.DEFAULT_LIGHT",
    "default_secondary_spawn.DEFAULT_RANGE_XZ",
    "default_secondary_spawn.DEFAULT_RANGE_Y",
    "default_secondary_spawn.DEFAULT_STEP_RADIUS",
    "default_secondary_spawn.DEFAULT_SAMPLE_DISTANCE",
];

#[derive(Clone, Debug)]
pub struct Settings {
    pub timer: RangeInclusive<Ticks>,
    /// How many invasions may be pending or active at once.
    pub slots: u32,
    pub forced_delay: Ticks,
    /// A player who stays away longer than this finds their mobs gone.
    pub offline_cleanup: Ticks,
    pub messages: Messages,
    pub force_spawn: bool,
    pub spawn: SpawnRule,
    pub secondary_spawn: SpawnRule,
}

/// An empty one is not sent.
#[derive(Clone, Debug)]
pub struct Messages {
    pub start: String,
    pub end: String,
    pub warning: String,
    /// How long before the start the warning goes out, if it does.
    pub warning_ticks: Option<Ticks>,
}

impl Settings {
    /// The file lies in the design's folder, or above it if that is the mod's `templates`. It need not exist.
    pub fn sheet(request: &Request) -> Result<Sheet, Diagnostic> {
        let folder = request.folder();
        let above = folder.ends_with("templates").then(|| folder.with_file_name("onslaught.cfg"));
        let own = folder.join("onslaught.cfg");
        let document = match [&own].into_iter().chain(&above).find(|path| request.source.is_file(path)) {
            Some(path) => cfg::parse(path, request.source.read_text(path)?)?,
            None => cfg::parse(&own, String::new())?,
        };
        Ok(Sheet::new("onslaught", document, KEYS))
    }

    pub fn read(sheet: &Sheet, faults: &mut Diagnostics) -> Settings {
        faults.extend(sheet.root().misspelt_keys(&sheet.sections()));
        let mut ticks = |key, default| optional(sheet.get(key), default, faults, |node| node.int_in(0..=MAX_TICKS));
        let (forced_delay, offline_cleanup) =
            (ticks("FORCED_SPAWN_DELAY_TICKS", 200), ticks("OFFLINE_CLEANUP_DELAY_TICKS", 2400));
        let mut message =
            |key, name| optional(sheet.get(key), format!("message.onslaught.invasion.{name}"), faults, text_of);
        let messages = Messages {
            start: message("DEFAULT_MESSAGE_BEGIN", "begin"),
            end: message("DEFAULT_MESSAGE_END", "end"),
            warning: message("DEFAULT_MESSAGE_WARNING", "warn"),
            warning_ticks: sheet.get("DEFAULT_MESSAGE_WARNING_TICKS").and_then(|node| warning_ticks(node, faults)),
        };
        Settings {
            timer: optional(sheet.get("TIMING_RANGE_TICKS"), 5 * DAY..=7 * DAY, faults, |node| {
                node.range_in(0..=MAX_TICKS)
            }),
            slots: optional(sheet.get("MAX_CONCURRENT_INVASIONS"), 5, faults, |node| node.int_in(0..=i32::MAX as u32)),
            forced_delay,
            offline_cleanup,
            messages,
            force_spawn: optional(sheet.get("DEFAULT_FORCE_SPAWN"), true, faults, Node::boolean),
            spawn: SpawnRule::PRIMARY.amended(sheet.get("default_spawn"), CONFIG_KEYS, faults),
            secondary_spawn: SpawnRule::SECONDARY.amended(sheet.get("default_secondary_spawn"), CONFIG_KEYS, faults),
        }
    }
}

/// A negative number turns the warning off.
pub fn warning_ticks(node: Node, faults: &mut Diagnostics) -> Option<Ticks> {
    let ticks = faults.keep(node.int_in(i64::from(i32::MIN)..=i64::from(i32::MAX)))?;
    if ticks > MAX_WARNING_TICKS {
        let message = format!("a warning goes out at most {MAX_WARNING_TICKS} ticks early, not {ticks}");
        faults.push(node.warning(message).help(format!("write {MAX_WARNING_TICKS} or less")));
    }
    Ticks::try_from(ticks.min(MAX_WARNING_TICKS)).ok()
}
