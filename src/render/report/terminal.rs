//! A report as a short summary in the terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};

use super::{Report, ReportBlock, ReportMedium, Table, TableCell, interval, percentiles};
use crate::simulate::Level;
use crate::simulate::stats::Distribution;
use crate::simulate::units::{Unit, word};

const MAX_ROWS: usize = 24;
const BAR_WIDTH: usize = 12;
const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

impl Report {
    /// With colours, which the console drops when it is not a terminal.
    pub fn text(&self) -> String {
        let mut lines = vec![
            format!("{BOLD}{}{BOLD:#}: {}", self.title, printable(&self.subtitle)),
            String::new(),
        ];
        for finding in &self.findings {
            let color = match finding.level {
                Level::Problem => AnsiColor::Red,
                Level::Warning => AnsiColor::Yellow,
                Level::Note => AnsiColor::Cyan,
            };
            let word = word(&finding.level);
            let style = color.on_default().bold();
            lines.push(format!("{style}{word:>7}{style:#}  {}", printable(&finding.message)));
            lines.extend(
                finding
                    .advice
                    .iter()
                    .map(|advice| format!("         {FAINT}{}{FAINT:#}", printable(advice))),
            );
        }
        lines.extend((!self.findings.is_empty()).then(String::new));
        let metrics = self.metrics.iter().map(|&(label, unit, estimate)| {
            vec![
                TableCell::name(label),
                TableCell::figure(unit, estimate.value),
                TableCell::name(interval(unit, estimate)),
            ]
        });
        lines.extend(table_lines(&Table::new(["", "", "95% interval"], metrics)));
        for section in &self.sections {
            let shown = section.blocks_for(ReportMedium::Terminal);
            let blocks: Vec<_> = shown.map(block_lines).filter(|lines| !lines.is_empty()).collect();
            if !blocks.is_empty() {
                lines.push(format!("\n{BOLD}{}{BOLD:#}", printable(&section.title)));
                lines.extend(blocks.join(&String::new()));
            }
        }
        lines.push(String::new());
        let closing = self.replay.iter().chain(self.assumptions.first());
        lines.extend(closing.map(|line| format!("{FAINT}{}{FAINT:#}", printable(line))));
        lines.join("\n")
    }
}

/// Names come from users' files, and must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn block_lines(block: &ReportBlock) -> Vec<String> {
    match block {
        ReportBlock::Text(text) => vec![format!("  {}", printable(text))],
        ReportBlock::Table(table) if !table.rows.is_empty() => table_lines(table),
        ReportBlock::Histogram { title, unit, distribution } if distribution.count > 0 => {
            histogram_lines(title, *unit, distribution)
        }
        _ => Vec::new(),
    }
}

fn table_lines(table: &Table) -> Vec<String> {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING)
        .set_header(table.headings.iter().map(|heading| printable(heading)));
    for row in table.rows.iter().take(MAX_ROWS) {
        grid.add_row(row.iter().map(|cell| match cell {
            TableCell::Name(text) | TableCell::Figure(text) | TableCell::Heat(text, _) => {
                printable(text)
            }
            TableCell::Bar(text, length) => {
                format!("{} {:BAR_WIDTH$}", printable(text), bar(*length))
            }
        }));
    }
    for (place, column) in grid.column_iter_mut().enumerate() {
        let has_bars =
            table.rows.iter().any(|row| matches!(row.get(place), Some(TableCell::Bar(..))));
        if table.is_figure(place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        column.set_padding((2, u16::from(has_bars)));
    }
    let mut lines: Vec<String> = grid.lines().map(|line| line.trim_end().to_owned()).collect();
    lines[0] = format!("{FAINT}{}{FAINT:#}", lines[0]);
    if table.rows.len() > MAX_ROWS {
        lines.push(format!(
            "  ... and {} more, which --html and --json show",
            table.rows.len() - MAX_ROWS
        ));
    }
    lines
}

fn bar(length: f64) -> String {
    let eighths = (length.clamp(0.0, 1.0) * (8 * BAR_WIDTH) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn histogram_lines(title: &str, unit: Unit, distribution: &Distribution) -> Vec<String> {
    let mut lines = vec![format!("  {}: {}", printable(title), percentiles(unit, distribution))];
    if let [first, .., last] = distribution.bins[..] {
        let tallest = distribution.bins.iter().map(|bin| bin.count).fold(0.0, f64::max);
        let column = |count: f64| {
            [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(8.0 * count / tallest).ceil() as usize]
        };
        let columns: String = distribution.bins.iter().map(|bin| column(bin.count)).collect();
        lines.push(format!(
            "  {} {columns} {}",
            unit.show(first.from as f64),
            unit.show((last.to - 1) as f64)
        ));
    }
    lines
}
