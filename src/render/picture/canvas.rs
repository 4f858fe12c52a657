//! The pixels of a picture.

use std::io::Write;

use anyhow::Result;

use super::colour::Rgb;
use crate::formats::Stamp;

pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, background: Rgb) -> Canvas {
        Canvas { width, pixels: vec![background; width * height] }
    }

    /// Whatever lies past an edge is left out.
    pub fn fill(&mut self, [left, top]: [i64; 2], [width, height]: [i64; 2], colour: Rgb) {
        let within = |start: i64, length: i64, limit: usize| {
            let [first, end] =
                [start, start + length].map(|edge| edge.clamp(0, limit as i64) as usize);
            first..end
        };
        for row in within(top, height, self.pixels.len() / self.width) {
            self.pixels[row * self.width..][within(left, width, self.width)].fill(colour);
        }
    }

    /// Trims the background around the drawing to `margin` pixels.
    pub fn crop(&mut self, background: Rgb, margin: usize) {
        let is_drawn = |pixel: &Rgb| *pixel != background;
        let spans = self.pixels.chunks(self.width).enumerate().filter_map(|(row, pixels)| {
            Some([pixels.iter().position(is_drawn)?, row, pixels.iter().rposition(is_drawn)?, row])
        });
        let union = |a: [usize; 4], b: [usize; 4]| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]];
        let Some([left, top, right, bottom]) = spans.reduce(union) else { return };
        let padded = |first: usize, last: usize, limit| {
            first.saturating_sub(margin)..(last + 1 + margin).min(limit)
        };
        let columns = padded(left, right, self.width);
        let rows = padded(top, bottom, self.pixels.len() / self.width);
        for (new_row, start) in rows.clone().map(|row| row * self.width).enumerate() {
            self.pixels
                .copy_within(start + columns.start..start + columns.end, new_row * columns.len());
        }
        self.pixels.truncate(rows.len() * columns.len());
        self.width = columns.len();
    }

    pub fn write_png(&self, stamp: &Stamp, out: &mut impl Write) -> Result<()> {
        let mut encoder =
            png::Encoder::new(out, self.width as u32, (self.pixels.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        // The line break keeps the chunk's checksum from being read as more of the stamp.
        encoder.add_text_chunk("Software".to_owned(), format!("{stamp}\n"))?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
