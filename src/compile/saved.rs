//! A saved plan to a layout, as it stands or edited.

use std::path::Path;

use anyhow::Result;

use super::PackOptions;
use super::design::LoadedPack;
use crate::config::Override;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::layout::{Edited, Edits, Layout, Solver};
use crate::minecraft::DataVersion;
use crate::pack::{Outside, Rooms};
use crate::plan::SavedPlan;
use crate::seed::Seed;

/// Reads a plan and the rooms that it names, and proves it. `at_least` is the oldest version that
/// the outputs can have.
pub(crate) fn open_plan(
    file: &Path,
    pack: &PackOptions,
    at_least: Option<DataVersion>,
    outside: Outside,
    warnings: &mut Diagnostics,
) -> Result<(Layout, Rooms), Diagnostics> {
    let saved = SavedPlan::read(file, warnings)?;
    let (rooms, of_rooms) = saved.load_rooms(&pack.location(), pack.target(at_least), outside)?;
    warnings.extend(of_rooms);
    let (layout, of_plan) = Layout::open(&saved, &rooms).map_err(|faults| faults.in_file(file))?;
    warnings.extend(of_plan.in_file(file));
    Ok((layout, rooms))
}

/// Reads a plan and the whole of its pack, and edits it.
pub(super) fn edit_plan(
    file: &Path,
    edits: &Edits,
    seed: Option<&Seed>,
    pack: &PackOptions,
    at_least: Option<DataVersion>,
    warnings: &mut Diagnostics,
) -> Result<(Layout, Edited, LoadedPack)> {
    let saved = SavedPlan::read(file, warnings)?;
    let as_override = |text: &String| {
        let help = "each is written as for `--set`, such as \"loops=2\"";
        text.parse::<Override>().map_err(|_| {
            Diagnostic::error(format!("`set` holds `{text}`")).in_file(file).help(help)
        })
    };
    let mut overrides = saved.set.iter().map(as_override).collect::<Result<Vec<_>, _>>()?;
    overrides.extend(pack.overrides.iter().cloned());
    let design =
        PackOptions { overrides, ..pack.clone() }.load(at_least.max(saved.data_version))?;
    let LoadedPack::Dungeon(dungeon) = &design else {
        let error = Diagnostic::error(
            "a tower's plan cannot be edited: its rules fix the order of its rooms",
        );
        return Err(error.in_file(file).help("build it with another `--seed`").into());
    };
    warnings.extend(dungeon.warnings.iter().cloned());

    // With the plan's own seed, a refill changes only what the pack has changed. A reroll is asked
    // for something new.
    let own_seed = saved.seed.as_ref().filter(|_| edits.reroll.is_empty());
    let seed = seed.or(own_seed).cloned().map_or_else(Seed::random, Ok)?;
    let (layout, edited) =
        Solver::new(dungeon)?.edit(&saved, edits, &seed).map_err(|faults| faults.in_file(file))?;
    Ok((layout, edited, design))
}
