//! What a tower's designer should know first.

use super::{Sample, SequenceOdds, Summary};
use crate::diagnostic::counted;
use crate::pack::tower::RoomType;
use crate::simulate::combat::STALEMATE;
use crate::simulate::stats::{Estimate, share};
use crate::simulate::units::{count, duration, listed, percent};
use crate::simulate::{Finding, Level};

const HOPELESS: f64 = 0.05;
const TRIVIAL: f64 = 0.97;
/// A gap in win rate between two party sizes that players would notice.
const UNEVEN: f64 = 0.3;

impl SequenceOdds {
    pub(super) fn failure_rate(&self) -> String {
        let estimate =
            |sample: Sample| format!(" (estimated from {} sequences)", count(sample.sequences));
        format!(
            "{} of the time{}",
            percent(self.failure_probability),
            self.sample.map(estimate).unwrap_or_default()
        )
    }
}

pub(super) fn of(summary: &Summary) -> Vec<Finding> {
    let checks =
        [dead_end, cut_off, never_drawn, balance, uneven_parties, idle_shop, deadliest_room];
    checks.into_iter().filter_map(|check| check(summary)).collect()
}

fn dead_end(summary: &Summary) -> Option<Finding> {
    let dead_end = summary.sequence.dead_end.as_ref()?;
    let message = format!(
        "Creating the tower fails {}: {}.",
        summary.sequence.failure_rate(),
        dead_end.describe()
    );
    Some(
        Finding::new(Level::Problem, message).advice(format!("To mend it, {}.", dead_end.remedy())),
    )
}

fn cut_off(summary: &Summary) -> Option<Finding> {
    let rooms =
        listed(summary.rooms.iter().filter(|room| room.cut_off > 0).map(|room| &room.name))?;
    let rate = percent(share(summary.outcomes.cut_off, summary.outcomes.total()));
    let wait = duration(STALEMATE as f64);
    let message = format!(
        "A fight cannot end in {rooms}: {rate} of runs were cut off after {wait} with no death."
    );
    Some(
        Finding::new(Level::Problem, message)
            .advice("Look there for a mob that is invulnerable or has vast health."),
    )
}

fn never_drawn(summary: &Summary) -> Option<Finding> {
    let odds =
        Some(&summary.sequence).filter(|odds| odds.exact && odds.failure_probability < 1.0)?;
    let names = summary.rooms.iter().map(|room| &room.name);
    let rooms =
        listed(names.filter(|name| odds.positions.iter().all(|rooms| !rooms.contains_key(*name))))?;
    let advice =
        "A room never appears if its chance is 0, or if drawing it always leads to a dead end.";
    Some(Finding::new(Level::Warning, format!("No tower ever holds {rooms}.")).advice(advice))
}

fn balance(summary: &Summary) -> Option<Finding> {
    let wins = summary.outcomes.completed;
    let deaths = summary.outcomes.death;
    let rate = Estimate::rate(wins, wins + deaths);
    let verdict = match rate {
        Estimate { high: ..HOPELESS, .. } => "all but hopeless",
        Estimate { low: TRIVIAL.., .. } => "no challenge",
        _ => return None,
    };
    let message = format!(
        "The tower is {verdict}: {} of the parties that play to the end win.",
        percent(rate.value)
    );
    let advice = "Try --tune scaling.damage.perRoom=0..1 --target winRate=50%, or another party in party.yml.";
    Some(Finding::new(Level::Warning, message).advice(advice))
}

fn uneven_parties(summary: &Summary) -> Option<Finding> {
    let sizes = || summary.party_sizes.iter();
    let worst = sizes().min_by(|a, b| a.win_rate.value.total_cmp(&b.win_rate.value))?;
    let best = sizes().max_by(|a, b| a.win_rate.value.total_cmp(&b.win_rate.value))?;
    (best.win_rate.low - worst.win_rate.high > UNEVEN).then(|| {
        let [high, low] = [best, worst].map(|size| {
            format!("{} with {}", percent(size.win_rate.value), counted(size.players, "player"))
        });
        let change = if best.players > worst.players { "Raise" } else { "Lower" };
        Finding::new(
            Level::Warning,
            format!("The win rate depends on the party's size: {high}, but {low}."),
        )
        .advice(format!(
            "{change} scaling.health.perPlayer or scaling.damage.perPlayer in mobs.yml."
        ))
    })
}

fn idle_shop(summary: &Summary) -> Option<Finding> {
    let has_trade = summary.coins_spent.max > 0;
    let idle =
        summary.shop.iter().filter(|item| has_trade && item.offered >= 100 && item.bought == 0);
    let message = format!("Nobody ever buys {}.", listed(idle.map(|item| &item.name))?);
    Some(
        Finding::new(Level::Warning, message)
            .advice("Lower the price, raise coins.drop, or put the shop later."),
    )
}

fn deadliest_room(summary: &Summary) -> Option<Finding> {
    let room =
        summary.rooms.iter().filter(|room| room.deaths > 0).max_by_key(|room| room.deaths)?;
    let [of_deaths, of_visits] =
        [share(room.deaths, summary.outcomes.death), room.death_rate.value].map(percent);
    let message = format!(
        "{of_deaths} of deaths are in {}, which kills {of_visits} of its visitors.",
        room.name
    );
    let is_wall = room.kind != RoomType::Boss && room.death_rate.low > 0.5;
    let finding = Finding::new(if is_wall { Level::Warning } else { Level::Note }, message);
    Some(if is_wall { finding.advice("Give it fewer or weaker mobs.") } else { finding })
}
