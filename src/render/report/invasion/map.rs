//! The terrain from above, with the sample circles and the places where mobs appeared.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::label;
use crate::render::data_url;
use crate::render::picture::colour::{colour, scaled};
use crate::render::report::ReportBlock;
use crate::simulate::invasion::{Map, Summary};
use crate::simulate::units::count;

const SIDE: f64 = 680.0;
const LEGEND: f64 = SIDE + 28.0;
/// More circles than this would hide the ground, so only the ranges' ends are drawn then.
const MAX_CIRCLES: usize = 40;

// The ground looks the same in light and dark, so these are fixed too.
const HEAT: [&str; 5] = ["#fff7c2", "#ffe066", "#ffb52e", "#ff8514", "#f25200"];
const STUCK: &str = "#ff2fa4";
const OUTLINE: &str = "#15181b";

pub fn figure(summary: &Summary) -> Option<ReportBlock> {
    let map = &*summary.atlas.map;
    let at = summary.at;
    let block = SIDE / (2.0 * f64::from(map.radius) + 1.0);
    let centre = SIDE / 2.0;
    let mut places: BTreeMap<_, u64> = BTreeMap::new();
    for (spot, spawns) in &summary.atlas.spawns {
        *places.entry((!spot.leads_in, spot.pos.x, spot.pos.z)).or_default() += spawns;
    }
    let most = places.values().copied().max().unwrap_or(1);
    let mut places: Vec<_> = places.into_iter().collect();
    places.sort_by_key(|&((is_stuck, ..), spawns)| (is_stuck, spawns));
    let svg = html! {
        svg.map viewBox=(format!("0 0 1000 {SIDE}")) role="img" aria-label="A map of the terrain and the spawns" {
            rect width=(SIDE) height=(SIDE) fill="#3a4048" {}
            image href=(ground(map)?) width=(SIDE) height=(SIDE) style="image-rendering:pixelated" {}
            @for radius in radii(summary) {
                circle.sample cx=(centre) cy=(centre) r=(format!("{:.1}", f64::from(radius) * block))
                    fill="none" stroke="#fff" stroke-opacity="0.35" {}
            }
            @for ((is_stuck, x, z), spawns) in places {
                @let point = [f64::from(x) - f64::from(at.x), f64::from(z) - f64::from(at.z)].map(|offset| centre + offset * block);
                g.spawn.stuck[is_stuck] {
                    title { (format!("x {x}, z {z}: {} spawned", count(spawns))) }
                    (mark(point, heat(spawns, most), is_stuck))
                }
            }
            (cross([centre, centre]))
            (legend(summary, most))
        }
    };
    Some(ReportBlock::Figure { title: "Where mobs appear".to_owned(), svg })
}

fn radii(summary: &Summary) -> BTreeSet<u32> {
    let rules = || summary.mobs.iter().map(|mob| mob.spawn);
    let all: BTreeSet<u32> = rules().flat_map(|rule| rule.radii()).collect();
    let ends = rules().flat_map(|rule| [rule.radii().next(), rule.radii().last()]).flatten();
    if all.len() <= MAX_CIRCLES { all } else { ends.collect() }
}

/// From 0 to 1, on a scale that lets rare places show beside a crowded one.
fn heat(spawns: u64, most: u64) -> f64 {
    (spawns as f64 / most as f64).sqrt()
}

/// A disc, or a diamond where mobs get stuck.
fn mark([x, y]: [f64; 2], heat: f64, is_stuck: bool) -> Markup {
    let size = 2.5 + 5.5 * heat;
    let shade = HEAT[((heat * HEAT.len() as f64) as usize).min(HEAT.len() - 1)];
    html! {
        @if is_stuck {
            @let half = size + 1.5;
            path d=(format!("M{x:.1} {:.1}l{half:.1} {half:.1} -{half:.1} {half:.1} -{half:.1} -{half:.1}z", y - half))
                fill=(STUCK) stroke=(OUTLINE) stroke-width="0.7" {}
        } @else {
            circle cx=(format!("{x:.1}")) cy=(format!("{y:.1}")) r=(format!("{size:.1}"))
                fill=(shade) stroke=(OUTLINE) stroke-width="0.7" {}
        }
    }
}

fn cross([x, y]: [f64; 2]) -> Markup {
    let lines = format!("M{} {y}h16M{x} {}v16", x - 8.0, y - 8.0);
    html! {
        path d=(lines) stroke=(OUTLINE) stroke-width="6" stroke-linecap="square" {}
        path d=(lines) stroke="#fff" stroke-width="3" {}
    }
}

fn legend(summary: &Summary, most: u64) -> Markup {
    let map = &summary.atlas.map;
    let row = |row: usize| 20.0 + 28.0 * row as f64;
    let caption = |place: usize, text: &str| label(LEGEND + 24.0, row(place) + 4.0, "start", text);
    let mut steps: Vec<u64> = [25, 4, 1].into_iter().map(|part| most.div_ceil(part)).collect();
    steps.dedup();
    let notes = [
        format!("North is up. The map is {} blocks across.", 2 * i64::from(map.radius) + 1),
        "Flat grey lies outside the terrain.".to_owned(),
        format!("Blocks above y {} are cut away.", map.top),
        "Mobs in caves are drawn over the ground.".to_owned(),
    ];
    html! {
        (cross([LEGEND + 6.0, row(0)])) (caption(0, &format!("the players, at {}", summary.at)))
        circle cx=(LEGEND + 6.0) cy=(row(1)) r="8" fill="none" stroke="var(--faint)" {} (caption(1, "a sample circle"))
        (mark([LEGEND + 6.0, row(2)], 0.8, true)) (caption(2, "spawns that cannot reach the players"))
        @for (place, spawns) in (3..).zip(&steps) {
            (mark([LEGEND + 6.0, row(place)], heat(*spawns, most), false))
            (caption(place, &format!("{} spawned here, over all runs", count(*spawns))))
        }
        @for (place, note) in (4 + steps.len()..).zip(notes) { (label(LEGEND - 2.0, row(place), "start", &note)) }
    }
}

/// A PNG as a `data:` address. Slopes that face the north-west are lit, and all of it is dimmed so
/// that marks stand out.
fn ground(map: &Map) -> Option<String> {
    let side = usize::try_from(map.side).ok()?;
    let colours: Vec<[u8; 3]> = map.palette.iter().map(|id| colour(id)).collect();
    let mut pixels = Vec::with_capacity(map.pixels.len());
    for (place, &(block, height)) in map.pixels.iter().enumerate() {
        let behind = place
            .checked_sub(side + 1)
            .map(|place| map.pixels[place])
            .filter(|(block, _)| *block != 0);
        let rise = behind.map_or(0, |(_, behind)| height.saturating_sub(behind).clamp(-2, 2));
        let shade = 0.78 + 0.08 * f32::from(rise) + 0.004 * f32::from(height);
        let [red, green, blue] = scaled(*colours.get(usize::from(block))?, shade);
        pixels.push([red, green, blue, if block == 0 { 0 } else { u8::MAX }]);
    }
    data_url(side, &pixels).ok()
}
