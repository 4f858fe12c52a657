//! The parts that a room may play in a dungeon.

use crate::config::Node;
use crate::diagnostic::Diagnostics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Start,
    /// On the route to the boss.
    Route,
    /// Off that route.
    Branch,
    Boss,
    Cap,
}

/// The parts that one room may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    pub start: bool,
    pub route: bool,
    pub branch: bool,
    pub boss: bool,
    pub cap: bool,
}

impl Part {
    pub const ALL: [Part; 5] = [Part::Start, Part::Route, Part::Branch, Part::Boss, Part::Cap];

    pub fn word(self) -> &'static str {
        ["start", "route", "branch", "boss", "cap"][self as usize]
    }

    /// Its key under a manifest's `use`.
    pub fn key(self) -> &'static str {
        ["inStart", "inMainPath", "inBranch", "inBoss", "inFallback"][self as usize]
    }

    pub fn is_in(self, uses: Uses) -> bool {
        [uses.start, uses.route, uses.branch, uses.boss, uses.cap][self as usize]
    }
}

impl Uses {
    /// The parts that pass a test.
    pub fn of(test: impl FnMut(Part) -> bool) -> Uses {
        let [start, route, branch, boss, cap] = Part::ALL.map(test);
        Uses { start, route, branch, boss, cap }
    }

    /// What a room's path says: a folder named `start`, `boss` or `fallback`, or a file name that begins so.
    pub fn of_path(name: &str) -> Uses {
        const WORDS: [&str; 3] = ["start", "boss", "fallback"];
        let name = name.to_lowercase();
        let (folders, file) = name.rsplit_once('/').unwrap_or(("", &name));
        // The folder is the plainer statement: `fallback/boss_gate` is a cap.
        let by_folder = folders.rsplit('/').find(|folder| WORDS.contains(folder));
        let word = by_folder.or_else(|| WORDS.into_iter().find(|word| file.starts_with(word)));
        let [start, boss, cap] = WORDS.map(|known| word == Some(known));
        Uses { start, route: word.is_none(), branch: word.is_none(), boss, cap }
    }

    /// Whether it can be anything but a cap.
    pub fn is_room(self) -> bool {
        self.start || self.route || self.branch || self.boss
    }

    /// These, changed by the keys that a manifest's `use` has.
    pub(super) fn with_written(self, node: Node, faults: &mut Diagnostics) -> Uses {
        faults.keep(node.entries());
        faults.extend(node.misspelt_keys(&Part::ALL.map(Part::key)));
        Uses::of(|part| node.get(part.key()).and_then(|value| faults.keep(value.boolean())).unwrap_or(part.is_in(self)))
    }
}
