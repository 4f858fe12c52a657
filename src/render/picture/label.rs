//! Short texts on pins.

use super::camera::Camera;
use super::canvas::Canvas;
use super::colour::{Rgb, hex};
use crate::geometry::Pos;
use crate::plan::Plan;

const PAPER: Rgb = hex(0xffe9a8);
const INK: Rgb = hex(0x17191f);
const MAX_LETTERS: usize = 24;

/// Glyphs are three dots wide, and each octal digit is a row.
#[rustfmt::skip]
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
#[rustfmt::skip]
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0o57755,
    0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
];

/// A tag that points at a cell, and is drawn over everything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// In the scene's frame.
    pub at: Pos,
    /// Digits, unaccented letters, `+` and `-`. Anything else is left blank.
    pub text: String,
}

/// Labels for where a run starts and where it ends.
pub fn landmarks(plan: &Plan) -> Vec<Label> {
    let places = [(plan.spawn, "start"), (plan.boss().map(|(cell, _)| cell), "boss")];
    places
        .into_iter()
        .filter_map(|(at, text)| Some(Label { at: at?, text: text.to_owned() }))
        .collect()
}

impl Label {
    pub(super) fn draw(&self, camera: &Camera, canvas: &mut Canvas) {
        let (half_width, _) = camera.block_size();
        let dot = (camera.width as i64 / 500).clamp(3, 5);
        let glyphs: Vec<u16> = self.text.chars().take(MAX_LETTERS).map(glyph).collect();
        let [x, y] = camera.project(self.at);
        let foot = y + half_width / 2;
        let width = (4 * glyphs.len() as i64 + 3) * dot;
        let height = 9 * dot;
        let left = (x - width / 2).min(camera.width as i64 - width).max(0);
        let top = (foot - height - 8 * dot).max(0);
        for (grown, colour) in [(1, INK), (0, PAPER)] {
            canvas.fill([x - 1 - grown, top], [2 + 2 * grown, foot - top], colour);
            canvas.fill(
                [x - dot - grown, foot - dot / 2 - grown],
                [2 * (dot + grown), dot + 2 * grown],
                colour,
            );
            canvas.fill(
                [left - grown, top - grown],
                [width + 2 * grown, height + 2 * grown],
                colour,
            );
        }
        for (place, glyph) in (0..).zip(glyphs) {
            for bit in (0..15).filter(|bit| glyph >> (14 - bit) & 1 == 1) {
                canvas.fill(
                    [left + (2 + 4 * place + bit % 3) * dot, top + (2 + bit / 3) * dot],
                    [dot, dot],
                    INK,
                );
            }
        }
    }
}

fn glyph(letter: char) -> u16 {
    match letter.to_ascii_uppercase() {
        digit @ '0'..='9' => DIGITS[digit as usize - '0' as usize],
        letter @ 'A'..='Z' => LETTERS[letter as usize - 'A' as usize],
        '+' => 0o02720,
        '-' => 0o00700,
        _ => 0,
    }
}
