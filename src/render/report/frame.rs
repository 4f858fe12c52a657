//! The parts of a report that every simulation has.

use super::{Curve, Report, ReportSection, Reported, Table, TableCell, interval};
use crate::diagnostic::counted;
use crate::simulate::stats::{Estimate, NotableRuns};
use crate::simulate::tune::Tuning;
use crate::simulate::units::{self, Unit};
use crate::simulate::{Finding, Level, Results, Simulation, Sweep, SweptValue};

impl Report {
    pub fn new<S: Reported>(results: &Results<S>) -> Report {
        let Results { main, seed, version, .. } = results;
        let runs = counted(units::count(main.runs), "run");
        let mut subtitle =
            format!("{runs}, {}, seed {seed}, dg {version}", counted(main.basis.players, "player"));
        let mut findings = main.findings.clone();
        let mut sections = Vec::new();
        let mut setting = None;
        if let Some(sweep) = &results.sweep {
            findings.extend(later_problems(sweep));
            findings.sort_by_key(|finding| finding.level);
            sections.push(sweep_section(sweep));
            setting = sweep.results.first().map(|first| format!("{}={}", sweep.key, first.value));
        }
        if let Some(tuning) = &results.tune {
            let unit = S::METRICS
                .iter()
                .find(|metric| metric.name == tuning.metric)
                .map_or(Unit::Count, |metric| metric.unit);
            findings.insert(0, tuning_finding(tuning, unit));
            sections.push(tuning_section(tuning, unit));
            setting = Some(format!("{}={}", tuning.key, tuning.value));
        }
        subtitle.extend(setting.map(|setting| format!("; details are for {setting}")));
        sections.extend(S::sections(&main.summary));
        let replay = |NotableRuns { worst, median, best }| {
            let seed = units::seed_option(seed);
            format!(
                "To follow one run, add {seed} and --replay RUN: the worst is {worst}, the median {median}, the best {best}."
            )
        };
        Report {
            title: format!("{}{} simulation", S::NAME[..1].to_uppercase(), &S::NAME[1..]),
            subtitle,
            findings,
            metrics: S::METRICS
                .iter()
                .zip(&main.metrics)
                .map(|(metric, &estimate)| (metric.label, metric.unit, estimate))
                .collect(),
            sections,
            replay: main.notable_runs.map(replay),
            assumptions: main.basis.assumptions.clone(),
        }
    }
}

/// The problems that only a later value of a sweep has, which the details of the first would hide.
fn later_problems<S: Simulation>(sweep: &Sweep<S>) -> Vec<Finding> {
    let Some((first, later)) = sweep.results.split_first() else { return Vec::new() };
    let is_new = |finding: &&Finding| {
        finding.level == Level::Problem && !first.variant.findings.contains(finding)
    };
    let problems = later.iter().flat_map(|swept| {
        swept.variant.findings.iter().filter(is_new).map(|finding| Finding {
            message: format!("With {}={}: {}", sweep.key, swept.value, finding.message),
            ..finding.clone()
        })
    });
    problems.collect()
}

fn sweep_section<S: Simulation>(sweep: &Sweep<S>) -> ReportSection {
    let note = "Every value met the same luck. Changes are from the first value; * marks one whose interval excludes zero.";
    let mut section = ReportSection::new(format!("Sweep of {}", sweep.key)).with(note.to_owned());
    for (place, metric) in S::METRICS.iter().enumerate() {
        let row = |swept: &SweptValue<S>| {
            let own = swept.variant.metrics[place];
            let mut cells = vec![
                TableCell::name(&swept.value),
                TableCell::figure(metric.unit, own.value),
                TableCell::interval(metric.unit, own),
            ];
            cells.extend(
                swept
                    .differences
                    .get(place)
                    .into_iter()
                    .flat_map(|&change| change_cells(metric.unit, change)),
            );
            cells
        };
        let table = Table::new(
            [&sweep.key, metric.label, "95% interval", "Change", "95% interval"],
            sweep.results.iter().map(row),
        );
        let points = sweep
            .results
            .iter()
            .map(|swept| (swept.value.clone(), swept.variant.metrics[place]))
            .collect();
        let curve = Curve {
            title: metric.label.to_owned(),
            along: sweep.key.clone(),
            unit: metric.unit,
            points,
        };
        section =
            if place < 2 { section.with(table) } else { section.on_page(table) }.on_page(curve);
    }
    section
}

fn change_cells(unit: Unit, change: Estimate) -> [TableCell; 2] {
    let sign = if change.value > 0.0 { "+" } else { "" };
    let mark = if change.low > 0.0 || change.high < 0.0 { "*" } else { " " };
    [
        TableCell::Figure(format!("{sign}{}{mark}", unit.show(change.value))),
        TableCell::interval(unit, change),
    ]
}

fn tuning_finding(tuning: &Tuning, unit: Unit) -> Finding {
    let Tuning { key, value, metric, achieved, .. } = tuning;
    let result =
        format!("{metric} is {} ({})", unit.show(achieved.value), interval(unit, *achieved));
    let target = unit.show(tuning.target);
    if tuning.met {
        Finding::new(Level::Note, format!("{key}={value} meets the target of {target}: {result}."))
    } else {
        Finding::new(
            Level::Warning,
            format!("No value meets the target of {target}. The closest is {key}={value}, where {result}."),
        )
        .advice("The metric steps over the target. Tune a key with finer effects.")
    }
}

fn tuning_section(tuning: &Tuning, unit: Unit) -> ReportSection {
    let mut trials = tuning.trials.clone();
    trials.sort_by(|a, b| a.value.total_cmp(&b.value));
    let rows = trials.iter().map(|trial| {
        vec![
            TableCell::name(trial.value),
            TableCell::figure(unit, trial.result.value),
            TableCell::interval(unit, trial.result),
        ]
    });
    ReportSection::new(format!("Values tried for {}", tuning.key))
        .with(Table::new([&tuning.key, tuning.metric, "95% interval"], rows))
}
