//! A line for each of a run's first players, coloured by what they are waiting for.

use maud::html;

use super::label;
use crate::render::report::ReportBlock;
use crate::simulate::invasion::{Phase, Summary};
use crate::simulate::{DAY, Ticks};

const WIDTH: f64 = 1000.0;
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 34.0;
const ROW: f64 = 16.0;
/// An invasion of a minute must still show on a scale of weeks.
const THINNEST: f64 = 2.5;

/// Each phase's name, colour and thickness, so that colour is not all that tells them apart. Later
/// ones lie on top.
const PHASES: [(Phase, &str, &str, f64); 5] = [
    (Phase::Waiting, "timer running", "var(--rule)", 3.0),
    (Phase::Eligible, "in the queue", "var(--warning)", 5.0),
    (Phase::Pending, "chosen", "var(--accent)", 8.0),
    (Phase::Stalled, "stalled", "var(--problem)", 10.0),
    (Phase::Active, "invaded", "var(--good)", 13.0),
];

pub fn figure(summary: &Summary) -> Option<ReportBlock> {
    let (lines, days) = &summary.timeline;
    let end = Ticks::from(*days) * DAY;
    let across = |time: Ticks| LEFT + (RIGHT - LEFT) * time as f64 / end as f64;
    let middle = |row: usize| TOP + ROW * (row as f64 + 0.5);
    let bottom = TOP + ROW * lines.len() as f64;
    let strokes = |wanted: Phase| {
        let spans = lines.iter().enumerate().flat_map(|(row, line)| {
            let ends = line.iter().skip(1).map(|(time, _)| *time).chain([end]);
            line.iter()
                .zip(ends)
                .filter(move |((_, phase), _)| *phase == wanted)
                .map(move |((from, _), to)| (row, *from, to))
        });
        let least = if wanted == Phase::Active { THINNEST } else { 0.0 };
        let stroke = |(row, from, to)| {
            format!(
                "M{:.1} {}h{:.1}",
                across(from),
                middle(row),
                (across(to) - across(from)).max(least)
            )
        };
        spans.map(stroke).collect::<String>()
    };
    let svg = html! {
        svg.timeline viewBox=(format!("0 0 {WIDTH} {}", bottom + 24.0)) role="img" aria-label="Each player's state over time" {
            @for day in (0..=*days).step_by(if *days > 15 { 5 } else { 1 }) {
                @let x = across(Ticks::from(day) * DAY);
                path d=(format!("M{x:.1} {TOP}V{bottom}")) stroke="var(--rule)" {}
                (label(x, bottom + 17.0, "middle", &format!("{day}d")))
            }
            @for row in 0..lines.len() { (label(LEFT - 8.0, middle(row) + 4.0, "end", &format!("player {row}"))) }
            @for (place, (phase, name, colour, thickness)) in PHASES.into_iter().enumerate() {
                @let x = LEFT + 140.0 * place as f64;
                path d=(format!("M{x} 13h22{}", strokes(phase))) stroke=(colour) stroke-width=(thickness) {}
                (label(x + 28.0, 17.0, "start", name))
            }
            (label(LEFT + 140.0 * PHASES.len() as f64, 17.0, "start", "a gap is time offline"))
        }
    };
    (!lines.is_empty())
        .then(|| ReportBlock::Figure { title: "The first players of run 0".to_owned(), svg })
}
