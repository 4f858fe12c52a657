//! Pictures and pages for people.

pub mod floor_plan;
pub mod picture;
pub(crate) mod report;

use base64::prelude::{BASE64_STANDARD, Engine};

/// A PNG of rows of red, green, blue and alpha, as an address that a page can hold.
fn data_url(width: usize, pixels: &[[u8; 4]]) -> anyhow::Result<String> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(
        &mut file,
        width as u32,
        pixels.len().checked_div(width).unwrap_or(0) as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file)))
}
