//! `onslaught.cfg`: the timers, the limit, and the defaults of every template.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::spawn::{DefaultSpawnKeys, SpawnRule};
use crate::config::{
    INLINE, Keys, Reader, SettingsFile, Shape, Written, boolean, forge, integer, keys, nested,
    range, text,
};
use crate::diagnostic::Diagnostic;
use crate::minecraft::{DAY, Ticks};
use crate::pack::Request;

/// The mod holds ticks in a Java `int`.
pub(super) const MAX_TICKS: Ticks = i32::MAX as Ticks;
/// An invasion is drawn by tick 1,000 and starts at 13,000, so no earlier warning can be promised.
const MAX_WARNING_TICKS: i32 = 12_000;

/// The mod's keys and categories that change nothing in a simulation.
const MOD_KEYS: &[&str] = &[
    "client",
    "debug",
    "custom_ai",
    "FORCED_SPAWN_EFFECTS",
    "FORCED_SPAWN_EFFECT_DURATION_TICKS",
    "FORCED_SPAWN_EFFECT_RANGE",
];

static SHAPE: LazyLock<Shape> = LazyLock::new(SettingKeys::shape);

keys! {
    pub(super) struct SettingKeys<'a> where (server_only = MOD_KEYS) {
        pub settings: InvasionSettings = INLINE => nested(),
        /// The invasion for a player whom no selector admits.
        pub fallback: Option<Written<'a, String>> = "DEFAULT_FALLBACK_INVASION" =>
            text().written().optional(),
        /// The secondary mob of a wave that names none.
        pub secondary_mob: Option<Written<'a, String>> = "DEFAULT_SECONDARY_MOB_ID" =>
            text().written().optional(),
    }

    /// The timers, the limit, and the defaults of every template.
    #[derive(Clone, Debug)]
    pub struct InvasionSettings {
        /// The ticks that a player spends online before they join the queue.
        pub timer: RangeInclusive<Ticks> = "TIMING_RANGE_TICKS" =>
            range(0..=MAX_TICKS).or(5 * DAY..=7 * DAY),
        /// How many invasions may be pending or active at once.
        pub slots: u32 = "MAX_CONCURRENT_INVASIONS" => integer(0..=i32::MAX as u32).or(5),
        /// The wait before a forced spawn.
        pub forced_delay: Ticks = "FORCED_SPAWN_DELAY_TICKS" => integer(0..=MAX_TICKS).or(200),
        /// A player who stays away longer than this finds their mobs gone.
        pub offline_cleanup: Ticks = "OFFLINE_CLEANUP_DELAY_TICKS" =>
            integer(0..=MAX_TICKS).or(2400),
        /// For a template that gives none.
        pub messages: Messages = INLINE => nested(),
        /// Whether a mob that finds no cell is spawned anyway, unless its group says.
        pub force_spawn: bool = "DEFAULT_FORCE_SPAWN" => boolean().or(true),
        /// Where a mob appears, as far as its template does not say.
        pub spawn: SpawnRule = "default_spawn" => default_spawn(SpawnRule::PRIMARY),
        /// The same for a secondary mob.
        pub secondary_spawn: SpawnRule = "default_secondary_spawn" =>
            default_spawn(SpawnRule::SECONDARY),
    }

    /// What the player is told. An empty message is not sent.
    #[derive(Clone, Debug)]
    pub struct Messages {
        /// When the invasion starts.
        pub start: String = "DEFAULT_MESSAGE_BEGIN" => message("begin"),
        /// When it ends.
        pub end: String = "DEFAULT_MESSAGE_END" => message("end"),
        /// Ahead of the start.
        pub warning: String = "DEFAULT_MESSAGE_WARNING" => message("warn"),
        /// How long before the start the warning goes out, if it does.
        pub warning_ticks: Option<Ticks> = "DEFAULT_MESSAGE_WARNING_TICKS" =>
            warning_ticks().or_empty(),
    }
}

fn default_spawn<'a>(usual: SpawnRule) -> impl Reader<'a, Value = SpawnRule> {
    nested().map(move |written: DefaultSpawnKeys| written.over(usual))
}

/// Its default is one of the mod's translation keys.
fn message<'a>(name: &str) -> impl Reader<'a, Value = String> {
    text().or(format!("message.onslaught.invasion.{name}"))
}

/// A negative number turns the warning off.
pub(super) fn warning_ticks<'a>() -> impl Reader<'a, Value = Option<Ticks>> {
    integer(i32::MIN..=i32::MAX).checked(|ticks, node, faults| {
        if ticks > MAX_WARNING_TICKS {
            let message =
                format!("a warning goes out at most {MAX_WARNING_TICKS} ticks early, not {ticks}");
            faults.push(node.warning(message).help(format!("write {MAX_WARNING_TICKS} or less")));
        }
        Some(Ticks::try_from(ticks.min(MAX_WARNING_TICKS)).ok())
    })
}

/// The file lies in the design's folder, or above it if that is the mod's `templates`. It need not
/// exist.
pub(super) fn open(request: &Request) -> Result<SettingsFile, Diagnostic> {
    let folder = request.folder();
    let above = folder.ends_with("templates").then(|| folder.with_file_name("onslaught.cfg"));
    let own = folder.join("onslaught.cfg");
    let document = match [&own].into_iter().chain(&above).find(|path| request.source.is_file(path))
    {
        Some(path) => forge::parse(path, request.source.read_text(path)?)?,
        None => forge::parse(&own, String::new())?,
    };
    SettingsFile::new("onslaught", document, &SHAPE)
}
