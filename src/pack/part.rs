//! The parts that a room may play in a dungeon.

use crate::config::{Reader, boolean, keys};

/// What a room is for in a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Where the players begin.
    Start,
    /// On the route to the boss.
    Route,
    /// Off that route.
    Branch,
    /// Where the route ends.
    Boss,
    /// It closes a spare door.
    Cap,
}

/// The parts that one room may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// As the start.
    pub start: bool,
    /// On the route to the boss.
    pub route: bool,
    /// Off that route.
    pub branch: bool,
    /// As the boss room.
    pub boss: bool,
    /// As a cap on a spare door.
    pub cap: bool,
}

impl Part {
    /// In the order of the variants.
    pub const ALL: [Part; 5] = [Part::Start, Part::Route, Part::Branch, Part::Boss, Part::Cap];

    /// Its name on the command line and in messages.
    pub fn word(self) -> &'static str {
        ["start", "route", "branch", "boss", "cap"][self as usize]
    }

    /// Its key under a manifest's `use`.
    pub fn key(self) -> &'static str {
        ["inStart", "inMainPath", "inBranch", "inBoss", "inFallback"][self as usize]
    }

    /// Whether a room with these uses may play it.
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

    /// What a room's path says: a folder named `start`, `boss` or `fallback`, or a file name that
    /// begins so.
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
}

keys! {
    pub(super) struct UseKeys {
        /// As the start.
        start: Option<bool> = Part::Start.key() => boolean().optional(),
        /// On the route to the boss.
        route: Option<bool> = Part::Route.key() => boolean().optional(),
        /// Off that route.
        branch: Option<bool> = Part::Branch.key() => boolean().optional(),
        /// As the boss room.
        boss: Option<bool> = Part::Boss.key() => boolean().optional(),
        /// As a cap on a spare door.
        cap: Option<bool> = Part::Cap.key() => boolean().optional(),
    }
}

impl UseKeys {
    /// The `usual` uses, changed by the keys that are written.
    pub fn over(self, usual: Uses) -> Uses {
        let written = [self.start, self.route, self.branch, self.boss, self.cap];
        Uses::of(|part| written[part as usize].unwrap_or(part.is_in(usual)))
    }
}
