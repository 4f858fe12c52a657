//! A simulation's results for people: one description, shown in the terminal or as a self-contained
//! page.

mod dungeon;
mod frame;
mod invasion;
mod page;
mod plot;
mod terminal;
mod tower;

use maud::Markup;

use crate::simulate::stats::{Distribution, Estimate, share};
use crate::simulate::units::{self, Unit};
use crate::simulate::{Finding, Simulation};
pub use terminal::printable;

/// A simulation whose summary can be laid out for people.
pub trait Reported: Simulation {
    /// What follows the findings and the metrics, which every report opens with.
    fn sections(summary: &Self::Summary) -> Vec<ReportSection>;
}

/// All text in a report is plain: whatever shows it escapes it.
pub struct Report {
    title: String,
    subtitle: String,
    findings: Vec<Finding>,
    metrics: Vec<(&'static str, Unit, Estimate)>,
    sections: Vec<ReportSection>,
    replay: Option<String>,
    assumptions: Vec<String>,
}

pub struct ReportSection {
    title: String,
    /// Each block, with the one medium that shows it if both do not.
    blocks: Vec<(ReportBlock, Option<ReportMedium>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReportMedium {
    Terminal,
    Page,
}

impl ReportSection {
    pub fn new(title: impl Into<String>) -> ReportSection {
        ReportSection { title: title.into(), blocks: Vec::new() }
    }

    /// Adds a block to the terminal's summary and to the page.
    pub fn with(mut self, block: impl Into<ReportBlock>) -> ReportSection {
        self.blocks.push((block.into(), None));
        self
    }

    /// Adds a block to the page alone, which keeps the terminal's summary short.
    pub fn on_page(mut self, block: impl Into<ReportBlock>) -> ReportSection {
        self.blocks.push((block.into(), Some(ReportMedium::Page)));
        self
    }

    /// Adds a block to the terminal's summary alone: the short form of one on the page.
    pub fn in_terminal(mut self, block: impl Into<ReportBlock>) -> ReportSection {
        self.blocks.push((block.into(), Some(ReportMedium::Terminal)));
        self
    }

    fn blocks_for(&self, medium: ReportMedium) -> impl Iterator<Item = &ReportBlock> {
        self.blocks
            .iter()
            .filter(move |(_, only)| only.is_none_or(|only| only == medium))
            .map(|(block, _)| block)
    }
}

pub enum ReportBlock {
    Text(String),
    Table(Table),
    /// A histogram with its percentiles. One with no values is left out.
    Histogram {
        title: String,
        unit: Unit,
        distribution: Distribution,
    },
    /// Only the page shows it.
    Curve(Curve),
    /// An `<svg>` with a `viewBox`, which only the page shows, at its full width. To suit light and
    /// dark, it may use the CSS variables `--ink`, `--faint`, `--rule`, `--card`, `--accent`,
    /// `--good`, `--warning` and `--problem`.
    Figure {
        title: String,
        svg: Markup,
    },
}

impl ReportBlock {
    pub fn histogram(
        title: impl Into<String>,
        unit: Unit,
        distribution: &Distribution,
    ) -> ReportBlock {
        ReportBlock::Histogram { title: title.into(), unit, distribution: distribution.clone() }
    }
}

impl From<String> for ReportBlock {
    fn from(text: String) -> ReportBlock {
        ReportBlock::Text(text)
    }
}

impl From<Table> for ReportBlock {
    fn from(table: Table) -> ReportBlock {
        ReportBlock::Table(table)
    }
}

impl From<Curve> for ReportBlock {
    fn from(curve: Curve) -> ReportBlock {
        ReportBlock::Curve(curve)
    }
}

/// Estimates at evenly spaced steps, joined by a line, with their intervals.
pub struct Curve {
    pub title: String,
    /// What the steps are.
    pub along: String,
    pub unit: Unit,
    pub points: Vec<(String, Estimate)>,
}

/// One with no rows is left out.
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<TableCell>>,
}

impl Table {
    pub fn new(
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<TableCell>>,
    ) -> Table {
        Table {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Counts with their shares of the total. Those of 0 are left out.
    pub fn shares(
        what: &str,
        counted: &str,
        counts: impl IntoIterator<Item = (impl ToString, u64)>,
    ) -> Table {
        let counts = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 0));
        let total = counts.iter().map(|(_, count)| count).sum();
        let row = |(name, count)| {
            vec![
                TableCell::name(name),
                TableCell::count(count),
                TableCell::share(share(count, total)),
            ]
        };
        Table::new([what, counted, "Share"], counts.into_iter().map(row))
    }

    /// The same with the greatest count first.
    pub fn ranked(
        what: &str,
        counted: &str,
        counts: impl IntoIterator<Item = (impl ToString, u64)>,
    ) -> Table {
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        Table::shares(what, counted, counts)
    }

    /// Names stand to the left of their column, and figures to the right.
    fn is_figure(&self, column: usize) -> bool {
        self.rows
            .iter()
            .filter_map(|row| row.get(column))
            .any(|cell| !matches!(cell, TableCell::Name(_)))
    }
}

pub enum TableCell {
    Name(String),
    Figure(String),
    /// A figure beside a bar, whose length runs from 0 to 1.
    Bar(String, f64),
    /// A figure on a ground whose strength runs from 0 to 1.
    Heat(String, f64),
}

impl TableCell {
    pub fn name(name: impl ToString) -> TableCell {
        TableCell::Name(name.to_string())
    }

    pub fn count(count: u64) -> TableCell {
        TableCell::Figure(units::count(count))
    }

    pub fn figure(unit: Unit, value: f64) -> TableCell {
        TableCell::Figure(unit.show(value))
    }

    /// A percentage with its bar.
    pub fn share(share: f64) -> TableCell {
        TableCell::Bar(Unit::Rate.show(share), share)
    }

    pub fn interval(unit: Unit, estimate: Estimate) -> TableCell {
        TableCell::Figure(interval(unit, estimate))
    }
}

fn interval(unit: Unit, estimate: Estimate) -> String {
    if estimate.low.is_nan() {
        return "unknown".to_owned();
    }
    format!("{} to {}", unit.show(estimate.low), unit.show(estimate.high))
}

fn percentiles(unit: Unit, distribution: &Distribution) -> String {
    let [p5, p50, p95, max] =
        [distribution.p5, distribution.p50, distribution.p95, distribution.max]
            .map(|value| unit.show(value as f64));
    format!("median {p50}; 90% from {p5} to {p95}; at most {max}")
}
