//! The solver: every setting holds, hard packs are solved, and impossible ones are explained.

mod editing;
mod explanations;
mod planted;
mod rules;
mod sealing;
mod settings;
mod shapes;
mod walking;

use std::ops::Range;

use dg::layout::{Layout, Solver};
use dg::seed::Seed;

use crate::support::Project;

/// A layout for each seed, which has been checked against every rule.
#[track_caller]
fn layouts(project: &Project, seeds: Range<i64>) -> Vec<Layout> {
    let pack = project.pack();
    let solver = Solver::new(&pack).unwrap_or_else(|faults| panic!("{faults}"));
    let layouts =
        seeds.map(|seed| solver.solve(&Seed::from(seed)).unwrap_or_else(|fault| panic!("{fault}")));
    layouts.inspect(|layout| rules::check(&pack, layout)).collect()
}

fn count(layout: &Layout, name: &str) -> usize {
    layout.plan.rooms.iter().filter(|room| room.name.starts_with(name)).count()
}
