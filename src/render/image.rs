//! Pictures as PNG.

use std::io::{self, Write};

use crate::analysis::image::Picture;

pub(crate) fn write_png(out: impl Write, picture: &Picture) -> io::Result<()> {
    let [width, height] = picture.size;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    Ok(writer.finish()?)
}
