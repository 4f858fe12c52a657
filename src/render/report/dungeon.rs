//! The dungeon run's report.

use super::{ReportBlock, ReportSection, Reported, Table, TableCell};
use crate::simulate::dungeon::{Dungeon, Ending, Summary};
use crate::simulate::stats::{Distribution, share};
use crate::simulate::units::{Unit, count, number};

impl Reported for Dungeon {
    fn sections(summary: &Summary) -> Vec<ReportSection> {
        [outcomes, fights, layouts, rooms, loot, players].map(|section| section(summary)).into()
    }
}

fn outcomes(summary: &Summary) -> ReportSection {
    let endings = Ending::ALL.map(|ending| (ending.label(), summary.outcomes[&ending]));
    ReportSection::new("Outcomes")
        .with(Table::shares("Outcome", "Runs", endings))
        .with(ReportBlock::histogram("Time to win", Unit::Ticks, &summary.winning_time))
}

fn fights(summary: &Summary) -> ReportSection {
    let bosses = summary.bosses.iter().filter(|boss| boss.fights > 0).map(|boss| {
        vec![
            TableCell::name(&boss.name),
            TableCell::count(boss.fights),
            TableCell::figure(Unit::Rate, boss.win_rate.value),
            TableCell::interval(Unit::Rate, boss.win_rate),
            TableCell::figure(Unit::Ticks, boss.time),
            TableCell::figure(Unit::Count, boss.kills),
        ]
    });
    let rooms = summary.pack.rooms.iter().map(|room| (&room.name, room.deaths));
    ReportSection::new("Fights")
        .with(Table::new(
            ["Boss", "Fights", "Beaten", "95% interval", "Mean time", "Kills a fight"],
            bosses,
        ))
        .on_page(Table::ranked("Mob", "Players killed", summary.killers.clone()))
        .on_page(Table::ranked("Room", "Deaths", rooms))
}

fn layouts(summary: &Summary) -> ReportSection {
    let pack = &summary.pack;
    let figures = [
        ("Rooms", Unit::Count, &pack.room_count),
        ("Different rooms", Unit::Count, &pack.different_rooms),
        ("Doors to the boss", Unit::Count, &pack.route_doors),
        ("Blocks to the boss", Unit::Count, &pack.route_blocks),
        ("Blocks walked", Unit::Count, &summary.blocks_walked),
        ("Loops", Unit::Count, &pack.loops),
        ("Width", Unit::Count, &pack.width),
        ("Height", Unit::Count, &pack.height),
        ("Ticks to paste in the plugin", Unit::Count, &pack.paste_ticks),
    ];
    let row = |(name, unit, spread): (&str, Unit, &Distribution)| {
        let figures = [spread.min, spread.p5, spread.p50, spread.p95, spread.max];
        [TableCell::name(name)]
            .into_iter()
            .chain(figures.map(|figure| TableCell::figure(unit, figure as f64)))
            .collect()
    };
    let about = if pack.distinct_is_exact { "" } else { "about " };
    let rows = figures.into_iter().filter(|_| pack.layouts > 0).map(row);
    ReportSection::new("Layouts")
        .with(format!(
            "Different layouts: {about}{} of {}.",
            count(pack.distinct_layouts),
            count(pack.layouts)
        ))
        .with(Table::new(["", "Least", "5%", "Median", "95%", "Most"], rows))
        .on_page(ReportBlock::histogram("Rooms in a layout", Unit::Count, &pack.room_count))
        .on_page(ReportBlock::histogram(
            "Blocks from the spawn to the boss",
            Unit::Count,
            &pack.route_blocks,
        ))
}

fn rooms(summary: &Summary) -> ReportSection {
    let mut rooms = Vec::from_iter(summary.pack.rooms.iter().filter(|_| summary.pack.layouts > 0));
    rooms.sort_by(|a, b| a.appears.value.total_cmp(&b.appears.value));
    let rows = rooms.into_iter().map(|room| {
        vec![
            TableCell::name(&room.name),
            TableCell::figure(Unit::Count, room.copies),
            TableCell::share(room.appears.value),
        ]
    });
    ReportSection::new("Rooms, rarest first")
        .with(Table::new(["Room", "Per layout", "Layouts with it"], rows))
}

fn loot(summary: &Summary) -> ReportSection {
    let rows = summary.loot.iter().map(|loot| {
        vec![
            TableCell::name(&loot.item),
            TableCell::figure(Unit::Count, loot.placed),
            TableCell::figure(Unit::Count, loot.found),
        ]
    });
    let [kept, money, points] = [summary.loot_kept, summary.money, summary.points].map(number);
    ReportSection::new("Loot and rewards")
        .with(format!("In a run, a party carries out {kept} items, and is paid {money} money and {points} points."))
        .on_page(Table::new(["Item", "Placed in a layout", "Found in a run"], rows))
        .with(ReportBlock::histogram("Items found in a run", Unit::Count, &summary.loot_found))
}

fn players(summary: &Summary) -> ReportSection {
    let lifecycle = &summary.lifecycle;
    let counts = [
        ("Wins", summary.wins.iter().sum()),
        ("Deaths", lifecycle.deaths),
        ("Leaves after a death", lifecycle.leaves),
        ("Quits", lifecycle.quits),
        ("Rejoins in time", lifecycle.rejoins),
        ("Inventories restored", lifecycle.restores),
        ("Restored after a crash", lifecycle.crash_recoveries),
        ("Gear lost", lifecycle.gear_lost),
    ];
    let rows = counts.into_iter().filter(|(_, times)| *times > 0).map(|(what, times)| {
        vec![
            TableCell::name(what),
            TableCell::count(times),
            TableCell::figure(Unit::Count, 100.0 * share(times, lifecycle.entries)),
        ]
    });
    ReportSection::new("Players").on_page(Table::new(["", "In all", "For 100 who enter"], rows))
}
