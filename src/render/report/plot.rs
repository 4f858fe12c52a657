//! Plots as inline SVG.

use maud::{Markup, PreEscaped};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::Curve;
use crate::simulate::stats::Distribution;
use crate::simulate::units::Unit;
use crate::simulate::{DAY, MINUTE, SECOND};

const SIZE: (u32, u32) = (480, 230);
const MAX_LABEL_LETTERS: usize = 12;

// Stand-ins, which `report.css` swaps for the colours of the light or the dark theme.
const INK: RGBColor = RGBColor(0, 0, 1);
const RULE: RGBColor = RGBColor(0, 0, 2);
const ACCENT: RGBColor = RGBColor(0, 0, 3);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// What an axis counts in, so that its marks fall on round numbers of that.
struct AxisScale {
    size: f64,
    suffix: &'static str,
}

impl AxisScale {
    fn new(unit: Unit, greatest: f64) -> AxisScale {
        let (size, suffix) = match unit {
            Unit::Rate => (0.01, "%"),
            Unit::Count => (1.0, ""),
            Unit::Days => (DAY as f64, "d"),
            Unit::Ticks if greatest > 300.0 * MINUTE as f64 => (60.0 * MINUTE as f64, "h"),
            Unit::Ticks if greatest > 5.0 * MINUTE as f64 => (MINUTE as f64, "m"),
            Unit::Ticks => (SECOND as f64, "s"),
        };
        AxisScale { size, suffix }
    }

    fn label(&self, mark: f64) -> String {
        format!("{}{}", (mark * 1e4).round() / 1e4 + 0.0, self.suffix)
    }
}

/// The share of values in each bin. Nothing if there are no values.
pub(super) fn histogram(unit: Unit, distribution: &Distribution) -> Option<Markup> {
    let first = distribution.bins.first()?;
    let last = distribution.bins.last()?;
    let along = AxisScale::new(unit, last.to as f64);
    let up = AxisScale::new(Unit::Rate, 1.0);
    let height = |count: f64| count / distribution.count as f64 / up.size;
    let tallest = distribution.bins.iter().map(|bin| height(bin.count)).fold(0.0, f64::max);
    // A bar for a single value is centred on it.
    let edge = |value: u64| (value as f64 - 0.5) / along.size;
    let spare =
        (edge(first.to) - edge(first.from)) * if distribution.bins.len() < 4 { 2.0 } else { 0.25 };
    let mark = |&mark: &f64| {
        let is_possible =
            mark >= 0.0 && (unit != Unit::Count || (mark - mark.round()).abs() < 1e-6);
        if is_possible { along.label(mark) } else { String::new() }
    };
    draw(|area| {
        let mut chart = axes(
            area,
            edge(first.from) - spare..edge(last.to) + spare,
            0.0..tallest * 1.08,
            &mark,
            &up,
            "",
        )?;
        let bars = distribution.bins.iter().filter(|bin| bin.count > 0.0).map(|bin| {
            let mut bar = Rectangle::new(
                [(edge(bin.from), 0.0), (edge(bin.to), height(bin.count))],
                ACCENT.filled(),
            );
            bar.set_margin(0, 0, 1, 1);
            bar
        });
        chart.draw_series(bars).ok().map(drop)
    })
}

/// Nothing if no point is known.
pub(super) fn curve(curve: &Curve) -> Option<Markup> {
    let known = || {
        curve
            .points
            .iter()
            .map(|(_, estimate)| estimate)
            .zip(0..)
            .filter(|(estimate, _)| !estimate.value.is_nan())
    };
    let greatest =
        known().map(|(estimate, _)| estimate.value.max(estimate.high)).reduce(f64::max)?;
    let up = AxisScale::new(curve.unit, greatest);
    let top = if greatest > 0.0 { 1.08 * greatest / up.size } else { 1.0 };
    let mark = |&mark: &f64| {
        let point = curve
            .points
            .get(mark.round() as usize)
            .filter(|_| (mark - mark.round().abs()).abs() < 1e-6);
        point.map(|(label, _)| label.chars().take(MAX_LABEL_LETTERS).collect()).unwrap_or_default()
    };
    draw(|area| {
        let mut chart =
            axes(area, -0.5..curve.points.len() as f64 - 0.5, 0.0..top, &mark, &up, &curve.along)?;
        let points = || known().map(|(estimate, step)| (f64::from(step), estimate.value / up.size));
        chart.draw_series(LineSeries::new(points(), ACCENT.stroke_width(2))).ok()?;
        chart.draw_series(points().map(|point| Circle::new(point, 4, ACCENT.filled()))).ok()?;
        let intervals =
            known().filter(|(estimate, _)| !estimate.low.is_nan()).map(|(estimate, step)| {
                let ends =
                    [estimate.low, estimate.high].map(|end| (f64::from(step), end / up.size));
                PathElement::new(ends, INK.stroke_width(2))
            });
        chart.draw_series(intervals).ok().map(drop)
    })
}

fn axes<'a, 'b>(
    area: &'a DrawingArea<SVGBackend<'b>, Shift>,
    along: std::ops::Range<f64>,
    heights: std::ops::Range<f64>,
    mark: &dyn Fn(&f64) -> String,
    up: &AxisScale,
    caption: &str,
) -> Option<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .margin(8)
        .x_label_area_size(if caption.is_empty() { 22 } else { 42 })
        .y_label_area_size(46)
        .build_cartesian_2d(along, heights)
        .ok()?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(RULE)
        .axis_style(RULE)
        .label_style(("sans-serif", 15).into_font().color(&INK))
        .x_labels(10)
        .y_labels(6)
        .x_label_formatter(mark)
        .y_label_formatter(&|&mark| up.label(mark))
        .x_desc(caption)
        .draw()
        .ok()?;
    Some(chart)
}

/// The backend escapes the text that it is given.
fn draw(paint: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Option<()>) -> Option<Markup> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        paint(&area)?;
        area.present().ok()?;
    }
    Some(PreEscaped(svg))
}
