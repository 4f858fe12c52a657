//! A simulation's results for people: one description, shown in the terminal or as a self-contained page.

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
    fn sections(summary: &Self::Summary) -> Vec<Section>;
}

/// All text in a report is plain: whatever shows it escapes it.
pub struct Report {
    title: String,
    subtitle: String,
    findings: Vec<Finding>,
    metrics: Vec<(&'static str, Unit, Estimate)>,
    sections: Vec<Section>,
    replay: Option<String>,
    assumptions: Vec<String>,
}

pub struct Section {
    title: String,
    /// Each block, with the one medium that shows it if both do not.
    blocks: Vec<(Block, Option<Medium>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Terminal,
    Page,
}

impl Section {
    pub fn new(title: impl Into<String>) -> Section {
        Section { title: title.into(), blocks: Vec::new() }
    }

    /// Adds a block to the terminal's summary and to the page.
    pub fn with(mut self, block: impl Into<Block>) -> Section {
        self.blocks.push((block.into(), None));
        self
    }

    /// Adds a block to the page alone, which keeps the terminal's summary short.
    pub fn on_page(mut self, block: impl Into<Block>) -> Section {
        self.blocks.push((block.into(), Some(Medium::Page)));
        self
    }

    /// Adds a block to the terminal's summary alone: the short form of one on the page.
    pub fn in_terminal(mut self, block: impl Into<Block>) -> Section {
        self.blocks.push((block.into(), Some(Medium::Terminal)));
        self
    }

    fn blocks_for(&self, medium: Medium) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |(_, only)| only.is_none_or(|only| only == medium)).map(|(block, _)| block)
    }
}

pub enum Block {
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
    /// An `<svg>` with a `viewBox`, which only the page shows, at its full width. To suit light and dark, it may use
    /// the CSS variables `--ink`, `--faint`, `--rule`, `--card`, `--accent`, `--good`, `--warning` and `--problem`.
    Figure {
        title: String,
        svg: Markup,
    },
}

impl Block {
    pub fn histogram(title: impl Into<String>, unit: Unit, distribution: &Distribution) -> Block {
        Block::Histogram { title: title.into(), unit, distribution: distribution.clone() }
    }
}

impl From<String> for Block {
    fn from(text: String) -> Block {
        Block::Text(text)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Block {
        Block::Table(table)
    }
}

impl From<Curve> for Block {
    fn from(curve: Curve) -> Block {
        Block::Curve(curve)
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
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Table {
        Table { headings: headings.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() }
    }

    /// Counts with their shares of the total. Those of 0 are left out.
    pub fn shares(what: &str, counted: &str, counts: impl IntoIterator<Item = (impl ToString, u64)>) -> Table {
        let counts = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 0));
        let total = counts.iter().map(|(_, count)| count).sum();
        let row = |(name, count)| vec![Cell::name(name), Cell::count(count), Cell::share(share(count, total))];
        Table::new([what, counted, "Share"], counts.into_iter().map(row))
    }

    /// The same with the greatest count first.
    pub fn ranked(what: &str, counted: &str, counts: impl IntoIterator<Item = (impl ToString, u64)>) -> Table {
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        Table::shares(what, counted, counts)
    }

    /// Names stand to the left of their column, and figures to the right.
    fn is_figure(&self, column: usize) -> bool {
        self.rows.iter().filter_map(|row| row.get(column)).any(|cell| !matches!(cell, Cell::Name(_)))
    }
}

pub enum Cell {
    Name(String),
    Figure(String),
    /// A figure beside a bar, whose length runs from 0 to 1.
    Bar(String, f64),
    /// A figure on a ground whose strength runs from 0 to 1.
    Heat(String, f64),
}

impl Cell {
    pub fn name(name: impl ToString) -> Cell {
        Cell::Name(name.to_string())
    }

    pub fn count(count: u64) -> Cell {
        Cell::Figure(units::count(count))
    }

    pub fn figure(unit: Unit, value: f64) -> Cell {
        Cell::Figure(unit.show(value))
    }

    /// A percentage with its bar.
    pub fn share(share: f64) -> Cell {
        Cell::Bar(Unit::Rate.show(share), share)
    }

    pub fn interval(unit: Unit, estimate: Estimate) -> Cell {
        Cell::Figure(interval(unit, estimate))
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
        [distribution.p5, distribution.p50, distribution.p95, distribution.max].map(|value| unit.show(value as f64));
    format!("median {p50}; 90% from {p5} to {p95}; at most {max}")
}
