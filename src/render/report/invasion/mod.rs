//! The invasion's report.

mod map;
mod timeline;

use maud::{Markup, html};

use super::{Curve, ReportBlock, ReportSection, Reported, Table, TableCell};
use crate::diagnostic::counted;
use crate::simulate::invasion::{MobSummary, Prospect, Server, Summary};
use crate::simulate::stats::share;
use crate::simulate::units::{self, Unit};

const STALLS_IN_TERMINAL: usize = 5;
const STALLS_ON_PAGE: usize = 12;

impl Reported for Server {
    fn sections(summary: &Summary) -> Vec<ReportSection> {
        vec![stalls(summary), spawns(summary), queue(summary), invasions(summary)]
    }
}

fn stalls(summary: &Summary) -> ReportSection {
    let table = |shown: usize| {
        let rows = summary.stalls.iter().take(shown).map(|stall| {
            let names = [&stall.invasion, &stall.mob, stall.cause.words(), &stall.pos.to_string()]
                .map(TableCell::name);
            names
                .into_iter()
                .chain([TableCell::count(stall.count), TableCell::count(stall.run)])
                .collect()
        });
        Table::new(["Invasion", "Mob", "Cause", "Place", "Stalls", "First in run"], rows)
    };
    let more = |shown: usize| {
        let hidden = summary.stalls.len().saturating_sub(shown) as u64;
        (hidden > 0).then(|| format!("... and {} more, which --json lists", units::count(hidden)))
    };
    let section = ReportSection::new("Stalls")
        .in_terminal(table(STALLS_IN_TERMINAL))
        .on_page(table(STALLS_ON_PAGE));
    let section = more(STALLS_IN_TERMINAL).into_iter().fold(section, ReportSection::in_terminal);
    more(STALLS_ON_PAGE).into_iter().fold(section, ReportSection::on_page)
}

fn spawns(summary: &Summary) -> ReportSection {
    let all = summary.spawns;
    let methods = [("normal", all.normal), ("delayed", all.delayed), ("secondary", all.secondary)];
    let effort = format!(
        "Tries that found no cell: {}. Ticks for which spawns were deferred: {}.",
        units::count(all.failed),
        units::count(summary.deferred_ticks)
    );
    let headings = [
        "Invasion",
        "Wave",
        "Mob",
        "Has cells",
        "Normal",
        "Delayed",
        "Secondary",
        "Failed",
        "Stuck",
    ];
    let section = map::figure(summary)
        .into_iter()
        .fold(ReportSection::new(format!("Spawns around {}", summary.at)), ReportSection::on_page);
    section
        .with(Table::shares("Method", "Mobs", methods))
        .with(ReportBlock::histogram("Samples per spawn", Unit::Count, &summary.samples_per_spawn))
        .with(effort)
        .on_page(Table::new(headings, summary.mobs.iter().map(mob_row)))
}

fn mob_row(mob: &MobSummary) -> Vec<TableCell> {
    let cells = match mob.cells {
        Prospect::From(tick) => format!("from tick {}", units::count(tick)),
        Prospect::WrongLight => "never: light".to_owned(),
        Prospect::NoRoom => "never: no room".to_owned(),
    };
    let spawns = mob.spawns;
    let stuck = share(mob.stuck, mob.spawns.appeared());
    let names = [
        TableCell::name(&mob.invasion),
        TableCell::count(mob.wave as u64 + 1),
        TableCell::name(&mob.mob),
        TableCell::name(cells),
    ];
    let counts =
        [spawns.normal, spawns.delayed, spawns.secondary, spawns.failed].map(TableCell::count);
    names
        .into_iter()
        .chain(counts)
        .chain([TableCell::Heat(Unit::Rate.show(stuck), stuck)])
        .collect()
}

fn queue(summary: &Summary) -> ReportSection {
    let points = summary
        .queue
        .length_by_day
        .iter()
        .map(|(day, length)| (day.to_string(), *length))
        .collect();
    let title = "Players passed over each morning".to_owned();
    timeline::figure(summary)
        .into_iter()
        .fold(ReportSection::new("Queue"), ReportSection::on_page)
        .with(ReportBlock::histogram("Wait in the queue", Unit::Days, &summary.queue.wait_ticks))
        .with(ReportBlock::histogram(
            "Days between a player's invasions",
            Unit::Days,
            &summary.interval_ticks,
        ))
        .on_page(Curve { title, along: "day".to_owned(), unit: Unit::Count, points })
        .on_page(ReportBlock::histogram(
            "Most mobs alive on the server",
            Unit::Count,
            &summary.server_peak_live_mobs,
        ))
}

fn invasions(summary: &Summary) -> ReportSection {
    let rows = summary.templates.iter().map(|template| {
        let all = template.invasions;
        let length = &template.duration_ticks;
        let of_started =
            |unit, count: u64| TableCell::figure(unit, count as f64 / all.started as f64);
        vec![
            TableCell::name(&template.id),
            TableCell::share(template.share),
            of_started(Unit::Rate, all.completed),
            of_started(Unit::Rate, all.ended_early),
            of_started(Unit::Rate, all.stalled),
            TableCell::figure(
                Unit::Ticks,
                if length.count == 0 { f64::NAN } else { length.p50 as f64 },
            ),
            of_started(Unit::Count, template.player_deaths),
        ]
    });
    let headings =
        ["Template", "Share", "Completed", "Ended early", "Stalled", "Median length", "Deaths"];
    let started = units::count(summary.invasions.started);
    let days = counted(summary.days, "day");
    ReportSection::new(format!("Invasions ({started} started, in runs of {days})"))
        .with(Table::new(headings, rows))
        .with(ReportBlock::histogram("Length of an invasion", Unit::Ticks, &summary.duration_ticks))
        .with(ReportBlock::histogram(
            "Most mobs alive in an invasion",
            Unit::Count,
            &summary.peak_live_mobs,
        ))
}

/// Text in a figure, in the page's colour for captions.
fn label(x: f64, y: f64, anchor: &str, text: &str) -> Markup {
    html! { text x=(format!("{x:.1}")) y=(format!("{y:.1}")) text-anchor=(anchor) font-size="13" fill="var(--faint)" { (text) } }
}
