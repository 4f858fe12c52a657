//! What each block state does to light.

use super::MAX_LEVEL;
use super::faces::Faces;
use crate::geometry::Facing;
use crate::minecraft::{BlockState, facts};

/// What a block does to light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Optics {
    /// The level of its own light.
    pub gives: u8,
    /// Leaves and water take 1, which only the sky's light notices: all other light loses that much
    /// in any cell.
    pub takes: u8,
    faces: Faces,
}

impl Optics {
    /// Those of stone.
    pub const OPAQUE: Optics = Optics { gives: 0, takes: MAX_LEVEL, faces: Faces::OPEN };

    /// A mod's block is opaque if it is shaped like a cube. If it is named like a vanilla lamp, it
    /// shines like one.
    pub fn of(state: &BlockState) -> Optics {
        if state.is_nothing() {
            return Optics::default();
        }
        let (gives, usually_takes) = match facts::block(state.id()) {
            Some(block) => (emission(state, block.light), block.opacity),
            None => match state.name().rsplit('_').next() {
                Some("torch") => (14, 0),
                Some("lantern") => (MAX_LEVEL, 0),
                Some("glass") => (0, 0),
                Some("leaves") => (0, 1),
                _ => (0, if facts::shape(state).is_cube { MAX_LEVEL } else { 0 }),
            },
        };
        match opacity(state, usually_takes) {
            // An opaque lamp still shines out of every face.
            MAX_LEVEL => Optics { gives, ..Optics::OPAQUE },
            takes => Optics { gives, takes, faces: Faces::of(state) },
        }
    }

    /// The same shape, giving and taking other amounts.
    pub fn with_levels(self, gives: u8, takes: u8) -> Optics {
        Optics { gives, takes, ..self }
    }

    /// Whether the sky's full light goes straight through it.
    pub fn is_clear(self) -> bool {
        let air = Optics::default();
        self.takes == 0 && !self.seals(Facing::Up, &air) && !self.seals(Facing::Down, &air)
    }

    /// Whether it and the block on one side of it leave no gap in the face that they share.
    pub(super) fn seals(&self, side: Facing, neighbour: &Optics) -> bool {
        self.faces.seal(side, &neighbour.faces)
    }
}

/// `usual` is what the block gives in its default state.
fn emission(state: &BlockState, usual: u8) -> u8 {
    let number = |key| {
        state.get(key).and_then(|value| value.parse::<u8>().ok()).map(|value| value.min(MAX_LEVEL))
    };
    let level = match (state.name(), state.get("lit")) {
        (_, Some("false")) => 0,
        ("furnace" | "blast_furnace" | "smoker", Some(_)) => 13,
        ("redstone_lamp", Some(_)) => 15,
        ("redstone_ore" | "deepslate_redstone_ore", Some(_)) => 9,
        (name, Some(_)) if name.contains("candle") => 3 * number("candles").unwrap_or(1),
        (name, Some(_)) if name.ends_with("copper_bulb") => {
            let ages = [("exposed", 12), ("weathered", 8), ("oxidized", 4)];
            ages.into_iter().find(|(age, _)| name.contains(age)).map_or(15, |(_, level)| level)
        }
        ("cave_vines" | "cave_vines_plant", _) if state.get("berries") == Some("true") => 14,
        ("glow_lichen", _) if !clings_to_nothing(state) => 7,
        ("light", _) => number("level").unwrap_or(usual),
        ("respawn_anchor", _) => number("charges").unwrap_or(0) * 15 / 4,
        ("sea_pickle", _) if state.get("waterlogged") == Some("false") => 0,
        ("sea_pickle", _) => 3 + 3 * number("pickles").unwrap_or(1),
        ("trial_spawner", _) => match state.get("trial_spawner_state") {
            None | Some("inactive" | "cooldown") => 0,
            Some("waiting_for_players") => 4,
            Some(_) => 8,
        },
        ("vault", _) if state.get("vault_state").is_some_and(|phase| phase != "inactive") => 12,
        _ => usual,
    };
    level.min(MAX_LEVEL)
}

/// `usual` is what the block takes in its default state.
fn opacity(state: &BlockState, usual: u8) -> u8 {
    let is = |key, value| state.get(key) == Some(value);
    let dry = match state.name() {
        _ if is("type", "double") => MAX_LEVEL,
        "snow" if is("layers", "8") => MAX_LEVEL,
        "piston" | "sticky_piston" if is("extended", "true") => 0,
        // With no side to cling to, as by default, these fill their cell.
        "sculk_vein" | "resin_clump" if !clings_to_nothing(state) => 0,
        // These are under water by default.
        name if (name.contains("coral") || name == "conduit" || name == "sea_pickle")
            && is("waterlogged", "false") =>
        {
            0
        }
        _ => usual,
    };
    // A grate counts as glass, whatever is in it.
    let is_dimmed_by_water = is("waterlogged", "true") && !state.name().ends_with("copper_grate");
    dry.max(is_dimmed_by_water.into())
}

fn clings_to_nothing(state: &BlockState) -> bool {
    Facing::ALL.iter().all(|side| state.get(side.word()) != Some("true"))
}
