//! A colour for every block, worked out from the words in its name so that modded blocks get one
//! too.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// Red, green and blue.
pub type Rgb = [u8; 3];

#[rustfmt::skip]
const DYES: [(&str, u32); 16] = [
    ("white", 0xe8ebec), ("orange", 0xec7a1c), ("magenta", 0xbb48b2), ("light_blue", 0x43aedb), ("yellow", 0xf5c62f),
    ("lime", 0x74b824), ("pink", 0xeb90ad), ("gray", 0x43494d), ("light_gray", 0x8f8f88), ("cyan", 0x1a8a92),
    ("purple", 0x7a2eab), ("blue", 0x3843a3), ("brown", 0x744a2b), ("green", 0x566f20), ("red", 0xa82a25),
    ("black", 0x1c1c21),
];

/// Words that shift a colour: toward what, and how far.
#[rustfmt::skip]
const TINTS: [(&str, u32, f32); 10] = [
    ("mossy", 0x5c7a30, 0.3), ("cracked", 0x000000, 0.08), ("polished", 0xffffff, 0.06), ("tiles", 0x000000, 0.12),
    ("stripped", 0xd8b070, 0.15), ("dead", 0x857f7a, 0.85), ("exposed", 0x8f8a74, 0.6), ("weathered", 0x62a07a, 0.8),
    ("oxidized", 0x52a588, 1.0), ("ore", 0x808080, 0.65),
];

static MATERIALS: LazyLock<FxHashMap<&str, Rgb>> = LazyLock::new(|| {
    let rows = include_str!("colours.txt").lines().filter_map(|row| {
        let (colour, names) = row.split_once(' ')?;
        Some((hex(u32::from_str_radix(colour, 16).ok()?), names))
    });
    rows.flat_map(|(colour, names)| names.split(' ').map(move |name| (name, colour))).collect()
});

/// The colour of a block, by its id. One whose name says nothing gets a muted colour of its own.
pub fn colour(id: &str) -> Rgb {
    known_colour(id).unwrap_or_else(|| {
        let [red, green, blue, ..] = xxh3_64(id.as_bytes()).to_le_bytes();
        mix([red, green, blue], hex(0x8a8a8a), 0.7)
    })
}

/// The colour of a block whose name holds a material or a dye.
pub fn known_colour(id: &str) -> Option<Rgb> {
    let name = id.rsplit([':', '/']).next().unwrap_or(id).replace("bricks", "brick");
    let material = longest_material(&name);
    let dye = DYES
        .iter()
        .find(|(dye, _)| name.strip_prefix(dye).is_some_and(|rest| rest.starts_with('_')));
    let base = match (dye, material) {
        // The `red` of `red_sand` is no dye.
        (Some((dye, _)), Some((words, colour))) if words.starts_with(dye) => colour,
        (Some((_, dye)), Some(("terracotta", clay))) if !name.contains("glazed") => {
            mix(hex(*dye), clay, 0.5)
        }
        (Some((_, dye)), _) => hex(*dye),
        (None, material) => material?.1,
    };
    let tints = TINTS.iter().filter(|(word, ..)| name.split('_').any(|part| part == *word));
    Some(tints.fold(base, |colour, (_, toward, amount)| mix(colour, hex(*toward), *amount)))
}

/// The longest run of words that names a material. Of single words the first wins, unless a later
/// one says what the thing is: `oak_leaves` are leaves, and `copper_lantern` is a lantern.
fn longest_material(name: &str) -> Option<(&'static str, Rgb)> {
    const NOUNS: [&str; 7] =
        ["leaves", "sapling", "propagule", "lantern", "torch", "lamp", "glass"];
    const MOST_WORDS: usize = 4;
    let words: Vec<&str> = name.split('_').collect();
    let find =
        |phrase: &str| MATERIALS.get_key_value(phrase).map(|(words, colour)| (*words, *colour));
    let phrases = |length: usize| words.windows(length).rev().find_map(|run| find(&run.join("_")));
    let noun = || words.last().filter(|last| NOUNS.contains(last)).and_then(|last| find(last));
    let phrase = (2..=MOST_WORDS).rev().find_map(phrases);
    let ending_phrase = phrase.filter(|(words, _)| name.ends_with(words));
    let ore = || words.iter().rev().find_map(|word| find(word)).filter(|_| name.ends_with("_ore"));
    ending_phrase
        .or_else(noun)
        .or(phrase)
        .or_else(ore)
        .or_else(|| words.iter().find_map(|word| find(word)))
}

pub const fn hex(colour: u32) -> Rgb {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub fn mix(from: Rgb, toward: Rgb, amount: f32) -> Rgb {
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - amount) + f32::from(toward[at]) * amount) as u8
    })
}

pub fn scaled(colour: Rgb, factor: f32) -> Rgb {
    colour.map(|channel| (f32::from(channel) * factor) as u8)
}
