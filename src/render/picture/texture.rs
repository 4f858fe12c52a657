//! Patterns that tell brick from plank at a few pixels to the block.

use super::colour::{Rgb, hex, mix, scaled};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Plain,
    Rough,
    Speckled,
    Bricks,
    Tiles,
    Planks,
    Grain,
    Framed,
    Carved,
    Books,
    /// Dirt with a top of the block's colour.
    Turf,
    Blossom,
}

impl Texture {
    pub fn of(name: &str) -> Texture {
        #[rustfmt::skip]
        const BY_PART: &[(&[&str], Texture)] = &[
            (&["bookshelf"], Texture::Books),
            (&["grass_block", "podzol", "mycelium", "nylium"], Texture::Turf),
            (&["flowering"], Texture::Blossom),
            (&["chiseled", "glazed", "lodestone", "spawner", "target", "furnace", "table"], Texture::Carved),
            (&["brick"], Texture::Bricks),
            (&["tile", "cut_copper", "dark_prismarine", "purpur"], Texture::Tiles),
            (&["_log", "_wood", "_stem", "pillar", "basalt", "hay", "melon", "pumpkin", "barrel"], Texture::Grain),
            (&["cobble", "leaves", "gravel", "_ore", "raw_", "lava", "magma", "gilded", "azalea"], Texture::Speckled),
            (&["plank", "oak", "spruce", "birch", "jungle", "acacia", "mangrove", "cherry"], Texture::Planks),
            (&["moss", "amethyst", "glowstone"], Texture::Rough),
            (&["polished", "cut_", "glass", "_block", "chest", "lamp", "sea_lantern"], Texture::Framed),
            (&["concrete", "smooth", "carpet", "wool", "banner", "_bed", "water"], Texture::Plain),
        ];
        let known = BY_PART.iter().find(|(parts, _)| parts.iter().any(|part| name.contains(part)));
        known.map_or(Texture::Rough, |(_, texture)| *texture)
    }

    /// The colour at one of a face's 8 x 8 spots. On a side, `v` counts upward.
    pub fn paint(self, colour: Rgb, is_top: bool, u: u32, v: u32) -> Rgb {
        const SPINES: [u32; 5] = [0xa8382f, 0x3a62a8, 0x4d8a3c, 0xd0b060, 0x7a4a8c];
        let noise = |u: u32, v: u32| f32::from(scramble(u * 8 + v)) / 255.0 - 0.5;
        let ring = u.min(7 - u).min(v).min(7 - v);
        let line = |is_line: bool, depth: f32| if is_line { 1.0 - depth } else { 1.03 };
        let factor = match self {
            Texture::Books if !is_top && !v.is_multiple_of(4) && u != 0 => {
                return scaled(
                    hex(SPINES[usize::from(scramble(u * 2 + v / 4)) % SPINES.len()]),
                    0.85,
                );
            }
            Texture::Turf if !is_top && v < 6 => {
                return scaled(hex(0x86603f), 1.0 + noise(u, v) * 0.2);
            }
            Texture::Blossom if noise(u / 2, v / 2) > 0.25 => return hex(0xd27ad8),
            Texture::Blossom => return mix(hex(0x4a8530), hex(0x74a03c), noise(u, v) + 0.5),
            Texture::Plain => 1.0,
            Texture::Rough | Texture::Turf => 1.0 + noise(u / 2, v / 2) * 0.12,
            Texture::Speckled => 1.0 + noise(u / 2, v / 2) * 0.34,
            Texture::Bricks => line(v.is_multiple_of(4) || u == v / 4 * 4, 0.17),
            Texture::Tiles => line(v.is_multiple_of(4) || u.is_multiple_of(4), 0.14),
            Texture::Planks | Texture::Books => {
                line(v.is_multiple_of(4), 0.13) + noise(0, v / 4) * 0.06
            }
            Texture::Grain if is_top => 1.12 * line(ring.is_multiple_of(2), 0.14),
            Texture::Grain => 0.96 + noise(u, 0) * 0.2,
            Texture::Framed => line(u == 0 || v == 0, 0.13),
            Texture::Carved => line(ring.is_multiple_of(2), 0.2),
        };
        scaled(colour, factor)
    }
}

/// A byte that looks random, and is the same everywhere.
pub fn scramble(number: u32) -> u8 {
    let mixed = number.wrapping_add(7).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as u8
}
