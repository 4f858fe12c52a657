//! The tower's report.

use super::{Curve, ReportBlock, ReportSection, Reported, Table, TableCell};
use crate::simulate::stats::{Estimate, share};
use crate::simulate::tower::{RoomSummary, Summary, Tower};
use crate::simulate::units::{Unit, count, percent, word};

/// The most positions that fit across a terminal, and across a page.
const TERMINAL_POSITIONS: usize = 12;
const PAGE_POSITIONS: usize = 40;

impl Reported for Tower {
    fn sections(summary: &Summary) -> Vec<ReportSection> {
        [outcomes, deaths, rooms, odds, rewards, parties].map(|section| section(summary)).into()
    }
}

fn outcomes(summary: &Summary) -> ReportSection {
    ReportSection::new("Outcomes")
        .with(Table::shares("Outcome", "Runs", summary.outcomes.labelled()))
        .with(ReportBlock::histogram("Time to win", Unit::Ticks, &summary.winning_time))
}

fn deaths(summary: &Summary) -> ReportSection {
    let runs = summary.outcomes.total();
    let rows = summary.positions.iter().filter(|at| at.deaths > 0).map(|at| {
        vec![
            TableCell::name(at.position),
            TableCell::figure(Unit::Rate, share(at.reached, runs)),
            TableCell::figure(Unit::Rate, at.death_rate.value),
            TableCell::share(share(at.deaths, summary.outcomes.death)),
        ]
    });
    let points = summary
        .positions
        .iter()
        .map(|at| (at.position.to_string(), Estimate::rate(at.reached, runs)));
    let survival = Curve {
        title: "Parties that get this far".to_owned(),
        along: "position".to_owned(),
        unit: Unit::Rate,
        points: points.collect(),
    };
    ReportSection::new("Where parties die")
        .with(Table::new(["Position", "Reach it", "Die there", "Share of deaths"], rows))
        .on_page(survival)
        .on_page(Table::ranked("Mob", "Players killed", summary.killers.clone()))
}

fn rooms(summary: &Summary) -> ReportSection {
    let row = |room: &RoomSummary| {
        vec![
            TableCell::name(&room.name),
            TableCell::name(word(&room.kind)),
            TableCell::count(room.visits),
            TableCell::figure(Unit::Ticks, room.time.p50 as f64),
            TableCell::figure(Unit::Ticks, room.time.p95 as f64),
            TableCell::figure(Unit::Count, room.damage),
            TableCell::share(room.death_rate.value),
        ]
    };
    let headings =
        ["Room", "Type", "Visits", "Median time", "95% within", "Damage taken", "Kills the party"];
    ReportSection::new("Rooms")
        .with(Table::new(headings, summary.rooms.iter().filter(|room| room.visits > 0).map(row)))
}

fn odds(summary: &Summary) -> ReportSection {
    let odds = &summary.sequence;
    let failure = percent(odds.failure_probability);
    let note = match odds.sample {
        None => format!(
            "Exact, among the towers that can be created. Creation fails {failure} of the time."
        ),
        Some(sample) => format!(
            "Estimated from {} sequences, since there are too many to count. Creation fails {failure} of the time \
             ({} to {}).",
            count(sample.sequences),
            percent(sample.low),
            percent(sample.high)
        ),
    };
    let shown = &odds.positions[..odds.positions.len().min(PAGE_POSITIONS)];
    let row = |room: &RoomSummary| {
        let cells = shown.iter().map(|rooms| match rooms.get(&room.name) {
            Some(&probability) => TableCell::Heat(percent(probability), probability),
            None => TableCell::Figure(String::new()),
        });
        [TableCell::name(&room.name)].into_iter().chain(cells).collect()
    };
    let headings = ["Room".to_owned()]
        .into_iter()
        .chain((0..shown.len()).map(|position| position.to_string()));
    let table = Table::new(
        headings,
        summary.rooms.iter().filter(|_| odds.failure_probability < 1.0).map(row),
    );
    let section = ReportSection::new("Room odds by position").with(note);
    let section = if shown.len() <= TERMINAL_POSITIONS {
        section.with(table)
    } else {
        section.on_page(table)
    };
    if shown.len() < odds.positions.len() {
        section.on_page("Later positions are in the JSON.".to_owned())
    } else {
        section
    }
}

fn rewards(summary: &Summary) -> ReportSection {
    let artifacts =
        summary.artifacts.iter().filter(|artifact| artifact.claimed > 0).map(|artifact| {
            let rate = artifact.win_rate_when_first;
            let name = TableCell::name(&artifact.name);
            vec![
                name,
                TableCell::count(artifact.claimed),
                TableCell::figure(Unit::Rate, rate.value),
                TableCell::interval(Unit::Rate, rate),
            ]
        });
    let shop = summary.shop.iter().filter(|item| item.offered > 0).map(|item| {
        let bought = TableCell::share(share(item.bought, item.offered));
        vec![
            TableCell::name(&item.name),
            TableCell::count(item.price),
            TableCell::count(item.offered),
            bought,
        ]
    });
    let loot = summary
        .end_chests
        .iter()
        .map(|(item, mean)| vec![TableCell::name(item), TableCell::figure(Unit::Count, *mean)]);
    ReportSection::new("Coins and artifacts")
        .with(ReportBlock::histogram("Coins earned in a run", Unit::Count, &summary.coins_earned))
        .on_page(ReportBlock::histogram(
            "Artifacts claimed in a run",
            Unit::Count,
            &summary.artifacts_claimed,
        ))
        .on_page(Table::new(["Shop item", "Price", "Offered", "Bought"], shop))
        .with(Table::new(["Artifact", "Claimed", "Wins if first", "95% interval"], artifacts))
        .on_page(Table::new(["From the end chests", "Per run"], loot))
}

fn parties(summary: &Summary) -> ReportSection {
    let rows = summary.party_sizes.iter().map(|size| {
        vec![
            TableCell::name(size.players),
            TableCell::count(size.runs),
            TableCell::figure(Unit::Rate, size.win_rate.value),
            TableCell::interval(Unit::Rate, size.win_rate),
            size.winning_time.map_or(TableCell::Figure(String::new()), |ticks| {
                TableCell::figure(Unit::Ticks, ticks)
            }),
        ]
    });
    let points =
        summary.party_sizes.iter().map(|size| (size.players.to_string(), size.win_rate)).collect();
    ReportSection::new("By party size")
        .with(Table::new(["Players", "Runs", "Win rate", "95% interval", "Time to win"], rows))
        .on_page(Curve {
            title: "Win rate".to_owned(),
            along: "players".to_owned(),
            unit: Unit::Rate,
            points,
        })
}
