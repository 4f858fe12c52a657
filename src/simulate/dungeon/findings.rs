//! What a dungeon's designer should know first.

use super::expedition::LONGEST_FIGHT;
use super::{Ending, Summary};
use crate::diagnostic::counted;
use crate::simulate::stats::share;
use crate::simulate::units::{count, duration, listed, percent, seed_option};
use crate::simulate::{Finding, Level, SECOND};

/// The share of runs at which a way of losing is worth a warning.
const NOTICEABLE: f64 = 0.1;
const WALKING_ADVICE: &str =
    "Run dg check for the rooms; requireWalkable: true rejects such layouts.";
const SLOW_PASTE: u64 = 30 * SECOND;

pub(super) fn of(summary: &Summary) -> Vec<Finding> {
    let checks = [
        failed_layouts,
        cut_off,
        unwalkable,
        traps,
        never_placed,
        time_limit,
        hard_bosses,
        no_danger,
        exploding_bosses,
        lost_gear,
        lost_loot,
        repeats,
        slow_paste,
    ];
    checks.into_iter().filter_map(|check| check(summary)).collect()
}

fn failed_layouts(summary: &Summary) -> Option<Finding> {
    let failure = summary.pack.first_failure.as_ref()?;
    let rate = percent(summary.share_of(Ending::LayoutFailed));
    let finding = Finding::new(
        Level::Problem,
        format!("{rate} of seeds give no layout: {}.", failure.reason),
    );
    Some(
        finding.advice(format!(
            "Run dg build with {} to see what to change.",
            seed_option(&failure.seed)
        )),
    )
}

fn cut_off(summary: &Summary) -> Option<Finding> {
    let rooms =
        listed(summary.pack.rooms.iter().filter(|room| room.cut_off > 0).map(|room| &room.name))?;
    let rate = percent(summary.share_of(Ending::CutOff));
    let wait = duration(LONGEST_FIGHT as f64);
    let message = format!(
        "A fight cannot end in {rooms}: {rate} of runs were cut off after {wait} with no kill."
    );
    Some(
        Finding::new(Level::Problem, message)
            .advice("Look there for a mob that is invulnerable or kills at once."),
    )
}

fn unwalkable(Summary { pack, .. }: &Summary) -> Option<Finding> {
    let rate = percent(share(pack.layouts - pack.walkable, pack.layouts));
    let message = format!(
        "In {rate} of layouts there is no way to the boss on foot, so the party digs or builds one."
    );
    (pack.walkable < pack.layouts)
        .then(|| Finding::new(Level::Problem, message).advice(WALKING_ADVICE))
}

fn traps(Summary { pack, .. }: &Summary) -> Option<Finding> {
    let message = format!(
        "In {} of layouts a player can get stuck.",
        percent(share(pack.with_traps, pack.layouts))
    );
    (pack.with_traps > 0).then(|| Finding::new(Level::Warning, message).advice(WALKING_ADVICE))
}

fn never_placed(summary: &Summary) -> Option<Finding> {
    let pack = Some(&summary.pack).filter(|pack| pack.layouts >= 100)?;
    let message =
        format!("None of {} layouts holds {}.", count(pack.layouts), listed(&pack.never_placed)?);
    Some(
        Finding::new(Level::Warning, message)
            .advice("Run dg check to see which doors nothing fits."),
    )
}

fn time_limit(summary: &Summary) -> Option<Finding> {
    let limit = duration(summary.time_limit? as f64);
    let rate = summary.share_of(Ending::TimedOut);
    let finding = Finding::new(
        Level::Warning,
        format!("{} of runs pass the time limit of {limit}.", percent(rate)),
    );
    (rate >= NOTICEABLE).then(|| {
        finding.advice("Raise the time setting; --set time=0 shows how long parties need.")
    })
}

fn hard_bosses(summary: &Summary) -> Option<Finding> {
    let hard = summary.bosses.iter().filter(|boss| boss.win_rate.high < 0.5);
    let bosses =
        listed(hard.map(|boss| format!("{} ({} win)", boss.name, percent(boss.win_rate.value))))?;
    let finding =
        Finding::new(Level::Warning, format!("Most parties that meet it do not beat {bosses}."));
    Some(finding.advice("Lower its Health in bossNbt, or give players better gear in party.yml."))
}

fn no_danger(summary: &Summary) -> Option<Finding> {
    let message = format!("No player died in {} runs.", count(summary.pack.layouts));
    let finding = Finding::new(Level::Note, message)
        .advice("For more danger, add spawners or strengthen the boss.");
    (summary.lifecycle.deaths == 0 && summary.pack.layouts >= 100).then_some(finding)
}

fn exploding_bosses(summary: &Summary) -> Option<Finding> {
    let boss =
        summary.bosses.iter().find(|boss| share(boss.exploded, boss.fights) >= NOTICEABLE)?;
    let rate = percent(share(boss.exploded, boss.fights));
    let message = format!(
        "The boss {} blows itself up in {rate} of its fights, which counts as a win.",
        boss.name
    );
    Some(
        Finding::new(Level::Warning, message)
            .advice("Choose another bossType if it should have to be killed."),
    )
}

fn lost_gear(summary: &Summary) -> Option<Finding> {
    let rate = Some(share(summary.lifecycle.gear_lost, summary.lifecycle.entries))
        .filter(|rate| *rate >= 0.01)?;
    let message = format!(
        "{} of players lose all that they brought, by dying without getting it back.",
        percent(rate)
    );
    Some(
        Finding::new(Level::Warning, message)
            .advice("Turn on keepInventory or deepCloneInventory."),
    )
}

fn lost_loot(summary: &Summary) -> Option<Finding> {
    let is_lost = summary.loot_found.max > 0 && summary.lifecycle.restores > 0;
    let message =
        "Players keep nothing from the chests: deepCloneInventory puts their old inventory back.";
    is_lost.then(|| Finding::new(Level::Note, message))
}

fn repeats(summary: &Summary) -> Option<Finding> {
    let pack = Some(&summary.pack)
        .filter(|pack| pack.distinct_is_exact && pack.distinct_layouts * 10 < pack.layouts)?;
    let distinct = counted(count(pack.distinct_layouts), "different layout");
    let finding =
        Finding::new(Level::Warning, format!("{} runs met only {distinct}.", count(pack.layouts)));
    Some(finding.advice("Add rooms, or widen the ranges of rooms and of the route."))
}

fn slow_paste(summary: &Summary) -> Option<Finding> {
    let ticks = Some(summary.pack.paste_ticks.p50).filter(|ticks| *ticks > SLOW_PASTE)?;
    let message = format!(
        "Players would wait {} for the plugin to paste a typical layout.",
        duration(ticks as f64)
    );
    Some(Finding::new(Level::Note, message).advice("Build dungeons ahead of time with dg batch."))
}
