//! What a server's owner should know first.

use std::collections::BTreeSet;

use super::NIGHTFALL;
use super::event::Cause;
use super::facts::Prospect;
use super::summary::{MobSummary, Summary};
use crate::diagnostic::counted;
use crate::simulate::stats::share;
use crate::simulate::units::{self, count, duration, number, percent};
use crate::simulate::{DAY, Finding, Level};

/// The light of open ground when an invasion starts.
const DUSK: u8 = 9;

pub fn all(summary: &Summary) -> Vec<Finding> {
    let stalls = Cause::ALL.map(|cause| stalls(summary, cause));
    let rest = [
        gridlock,
        unmatched,
        early_ends,
        no_room,
        wrong_light,
        late_start,
        capacity,
        deaths,
        deferrals,
        unoffered,
        quiet,
    ];
    stalls.into_iter().chain(rest.map(|find| find(summary))).flatten().collect()
}

/// Each name once. Nothing if there are none.
fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let mut seen = BTreeSet::new();
    units::listed(names.into_iter().filter(|name| seen.insert(*name)))
}

fn stalls(summary: &Summary, cause: Cause) -> Option<Finding> {
    let own = || summary.stalls.iter().filter(|stall| stall.cause == cause);
    let worst = own().next()?;
    let total = own().map(|stall| stall.count).sum();
    let has_no_end = |id: &&String| {
        summary.templates.iter().any(|template| template.id == **id && !template.ends_early)
    };
    let endless = listed(own().map(|stall| &stall.invasion).filter(has_no_end));
    let message = format!(
        "{} of invasions stall because a mob {}; most often {} in the invasion {}, {} {}.",
        percent(share(total, summary.invasions.started)),
        cause.words(),
        worst.mob,
        worst.invasion,
        if cause == Cause::NoCell { "around" } else { "at" },
        worst.pos,
    );
    let remedy = match cause {
        Cause::Unreachable => remedy_for_stuck(summary),
        Cause::NoCell => {
            "Widen its spawn ranges, or give the wave forceSpawn or a secondaryMob.".to_owned()
        }
        Cause::Unbeatable => {
            "Check its Resistance and Invulnerable, and the gear in party.yml.".to_owned()
        }
    };
    Some(match endless {
        Some(ids) => Finding::new(Level::Problem, message)
            .advice(format!("{remedy} An earlyEnd in {ids} would free the slot.")),
        None => Finding::new(Level::Warning, message).advice(remedy),
    })
}

fn remedy_for_stuck(summary: &Summary) -> String {
    let sum = |of: fn(&MobSummary) -> u64| summary.mobs.iter().map(of).sum::<u64>();
    let stuck = sum(|mob| mob.stuck);
    let covered = sum(|mob| mob.stuck_under_cover);
    let shun_dusk = sum(|mob| if mob.spawn.light[1] < DUSK { mob.stuck_under_cover } else { 0 });
    let diggers = "give the mob Mining or OffscreenTeleport";
    if 2 * shun_dusk > stuck {
        format!(
            "{} of the stuck mobs are underground or indoors. Lower rangeY, let the spawn's light reach {DUSK} (that of \
             open ground when an invasion starts), or {diggers}.",
            percent(share(covered, stuck))
        )
    } else if 2 * covered > stuck {
        format!("Most of the stuck mobs are underground or indoors. Lower rangeY, or {diggers}.")
    } else {
        format!("Walls, cliffs or closed doors cut them off. Bring rangeXZ in, or {diggers}.")
    }
}

fn early_ends(summary: &Summary) -> Option<Finding> {
    let rates = summary
        .templates
        .iter()
        .map(|own| (share(own.invasions.ended_early, own.invasions.started), own));
    let (rate, worst) =
        rates.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(rate, _)| *rate >= 0.05)?;
    let is_stuck = summary.mobs.iter().any(|mob| mob.invasion == worst.id && mob.stuck > 0);
    let (cause, advice) = match is_stuck {
        true => (", and some of its mobs cannot reach the player", remedy_for_stuck(summary)),
        false => ("", "Raise its maxInvasionDuration, or lower its counts and delays.".to_owned()),
    };
    let message = format!(
        "The invasion {} runs into its earlyEnd {} of the time{cause}.",
        worst.id,
        percent(rate)
    );
    Some(Finding::new(Level::Warning, message).advice(advice))
}

fn gridlock(summary: &Summary) -> Option<Finding> {
    let queue = &summary.queue;
    let locked = &summary.queue.gridlock_ticks;
    let held = if summary.players <= queue.slots { "every player" } else { "every slot" };
    let message = format!(
        "In {} of runs, stalled invasions end up holding {held}, and no other starts: typically after day {}.",
        percent(share(locked.count, summary.runs)),
        locked.p50 / DAY + 1,
    );
    (locked.count > 0).then(|| Finding::new(Level::Problem, message))
}

fn unmatched(summary: &Summary) -> Option<Finding> {
    let unmatched = summary.queue.unmatched_players;
    let level = if unmatched == summary.players { Level::Problem } else { Level::Warning };
    let message = format!(
        "No invasion can be drawn for {}, who stay in the queue for ever.",
        counted(unmatched, "player")
    );
    let advice = "Set DEFAULT_FALLBACK_INVASION, or give the players a dimension and stages under schedules in party.yml.";
    (unmatched > 0).then(|| Finding::new(level, message).advice(advice))
}

/// The mobs of the invasions that happened, of those that wanted picks.
fn mobs_where(summary: &Summary, wanted: impl Fn(&MobSummary) -> bool) -> Vec<&MobSummary> {
    let happened = |id: &String| {
        summary
            .templates
            .iter()
            .any(|template| template.id == *id && template.invasions.started > 0)
    };
    summary.mobs.iter().filter(|mob| wanted(mob) && happened(&mob.invasion)).collect()
}

fn no_room(summary: &Summary) -> Option<Finding> {
    let mobs = mobs_where(summary, |mob| mob.cells == Prospect::NoRoom);
    let level =
        if mobs.iter().any(|mob| mob.spawns.failed > 0) { Level::Problem } else { Level::Warning };
    let message = format!(
        "No sampled cell has room for {}, in any light.",
        listed(mobs.iter().map(|mob| &mob.mob))?
    );
    Some(
        Finding::new(level, message).advice("Widen rangeXZ or rangeY, or change the spawn's type."),
    )
}

fn wrong_light(summary: &Summary) -> Option<Finding> {
    let mobs = mobs_where(summary, |mob| mob.cells == Prospect::WrongLight);
    let names = listed(mobs.iter().map(|mob| &mob.mob))?;
    let lack = match (
        mobs.iter().all(|mob| mob.spawn.light[0] == 0),
        mobs.iter().all(|mob| mob.spawn.light[1] == 15),
    ) {
        (true, _) => "is dark enough",
        (_, true) => "is bright enough",
        _ => "has the right light",
    };
    let (level, result) = match mobs.iter().any(|mob| mob.spawns.failed > 0) {
        true => (Level::Problem, "Widen the spawn's light, or turn forceSpawn on."),
        false => (
            Level::Warning,
            "Only forced or secondary spawns bring the wave. Widen the spawn's light or rangeXZ.",
        ),
    };
    Some(Finding::new(level, format!("No cell {lack} for {names}, at any hour.")).advice(result))
}

fn late_start(summary: &Summary) -> Option<Finding> {
    let wait = |mob: &MobSummary| {
        if let Prospect::From(tick) = mob.cells { (tick + DAY - NIGHTFALL) % DAY } else { 0 }
    };
    let mobs = mobs_where(summary, |mob| wait(mob) > 0 && mob.spawns.failed > 0);
    let names = listed(mobs.iter().map(|mob| &mob.mob))?;
    let longest = mobs.iter().map(|mob| wait(mob)).max()?;
    let message = format!(
        "The light keeps {names} from spawning for up to {} after the start.",
        duration(longest as f64)
    );
    Some(Finding::new(Level::Note, message))
}

fn capacity(summary: &Summary) -> Option<Finding> {
    let queue = &summary.queue;
    let capacity = queue.capacity.filter(|_| 2 * queue.gridlock_ticks.count <= summary.runs)?;
    let players = u64::from(summary.players - queue.unmatched_players);
    let limit = count(capacity);
    let slots = counted(queue.slots, "slot");
    if players <= capacity {
        return Some(Finding::new(
            Level::Note,
            format!("With {slots}, the queue keeps up with about {limit} players."),
        ));
    }
    let message = format!(
        "With {slots}, the queue grows without bound above about {limit} players. Of {}, half wait over {} days.",
        count(players),
        number(queue.wait_ticks.p50 as f64 / DAY as f64),
    );
    let needed = (players * u64::from(queue.slots)).div_ceil(capacity.max(1));
    let advice = format!(
        "Raise MAX_CONCURRENT_INVASIONS to {needed} or more, or lengthen TIMING_RANGE_TICKS."
    );
    Some(Finding::new(Level::Problem, message).advice(advice))
}

fn deaths(summary: &Summary) -> Option<Finding> {
    let rates = summary
        .templates
        .iter()
        .map(|template| (share(template.player_deaths, template.invasions.started), template));
    let (rate, worst) =
        rates.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(rate, _)| *rate >= 1.0)?;
    let message =
        format!("The invasion {} kills its player {} times on average.", worst.id, number(rate));
    Some(
        Finding::new(Level::Warning, message)
            .advice("Lower its counts, or describe better gear in party.yml."),
    )
}

fn deferrals(summary: &Summary) -> Option<Finding> {
    let message = format!(
        "The spawner runs out of time: spawns wait {} ticks per invasion, and one takes up to {} samples.",
        number(share(summary.deferred_ticks, summary.invasions.started)),
        count(summary.samples_per_spawn.max),
    );
    let advice = "Narrow rangeXZ, or raise stepRadius and sampleDistance.";
    (summary.deferred_ticks > 0).then(|| Finding::new(Level::Note, message).advice(advice))
}

fn unoffered(summary: &Summary) -> Option<Finding> {
    let names = listed(
        summary
            .templates
            .iter()
            .filter(|template| !template.is_offered)
            .map(|template| &template.id),
    )?;
    let advice = "Check the selector's weight, and the players' dimension and stages under schedules in party.yml.";
    Some(Finding::new(Level::Note, format!("No player can meet {names}.")).advice(advice))
}

fn quiet(summary: &Summary) -> Option<Finding> {
    let advice = match summary.queue.slots {
        0 => "MAX_CONCURRENT_INVASIONS is 0, which turns invasions off.",
        _ => "Simulate longer with --days, or shorten TIMING_RANGE_TICKS.",
    };
    let message = format!("No invasion starts in {}.", counted(summary.days, "day"));
    (summary.invasions.started == 0 && summary.queue.unmatched_players < summary.players)
        .then(|| Finding::new(Level::Warning, message).advice(advice))
}
