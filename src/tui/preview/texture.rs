//! One image of a surface, in the terminal's graphics or in half blocks.

use std::fmt;
use std::ops::Range;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_image::Resize;
use ratatui_image::picker::Picker;
use ratatui_image::protocol::Protocol;
use ratatui_image::protocol::halfblocks::Halfblocks;

use crate::analysis::image::{self as texels, Image, Part, Picture, Storage};
use crate::hw::surface::Surface;
use crate::machine::{Command, Walker};
use crate::model::bindings::{Binding, Usage};
use crate::render::Look;
use crate::render::image::unknown_texels;
use crate::text::counted;
use crate::tui::index::Direction;
use crate::tui::page::Page;

/// No terminal shows more pixels than this along a side.
const MAX_SIDE: u32 = 2048;
/// Unknown texels let a board show through, with this many squares along its longer side.
const SQUARES: u32 = 12;
const SQUARE_GREYS: [u8; 2] = [0x55, 0x88];

/// Which image of which surface, and when.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shot {
    pub surface: Surface,
    pub is_after: bool,
    part: Part,
    is_depth: bool,
}

/// The number next to `number`, if `range` has it.
fn stepped(number: u32, direction: Direction, range: Range<u32>) -> u32 {
    let next = direction.apply(number as usize, 1) as u32;
    if range.contains(&next) { next } else { number }
}

impl Shot {
    /// What the work writes is shown as it leaves it. `None` for a buffer.
    pub fn of(binding: &Binding) -> Option<Self> {
        let surface = *binding.object.image()?;
        Some(Self {
            surface,
            is_after: binding.access.writes,
            part: Part {
                level: surface.first_level,
                layer: surface.first_layer,
                sample: 0,
            },
            is_depth: binding.usage == Usage::Depth,
        })
    }

    pub fn step_level(&mut self, direction: Direction) {
        self.part.level = stepped(self.part.level, direction, self.surface.view_levels());
        let layers = self.surface.view_layers(self.part.level);
        self.part.layer = self.part.layer.min(layers.end.saturating_sub(1));
    }

    pub fn step_layer(&mut self, direction: Direction) {
        let layers = self.surface.view_layers(self.part.level);
        self.part.layer = stepped(self.part.layer, direction, layers);
    }

    pub fn step_sample(&mut self, direction: Direction) {
        self.part.sample = stepped(self.part.sample, direction, 0..self.surface.samples);
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (surface, part) = (&self.surface, self.part);
        let [width, height, _] = surface.level_size(part.level);
        write!(f, "{width}x{height}")?;
        for (noun, number, range) in [
            ("level", part.level, surface.view_levels()),
            ("layer", part.layer, surface.view_layers(part.level)),
            ("sample", part.sample, 0..surface.samples),
        ] {
            if range.end > 1 {
                write!(f, ", {noun} {number} of {}-{}", range.start, range.end - 1)?;
            }
        }
        f.write_str(if self.is_after {
            ", after the draw"
        } else {
            ", before the draw"
        })
    }
}

pub(super) struct Texture {
    pixels: RgbaImage,
    /// Its range, and the work that wrote it.
    facts: Vec<String>,
    /// Why it may not show the texels.
    doubts: Vec<String>,
    /// Encoding is slow, so it is kept for the area that it was made for.
    encoded: Option<(Rect, Protocol)>,
}

impl Texture {
    /// `command` is the latest of `walker`. The error is a sentence.
    pub fn read<'d>(
        shot: Shot,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
    ) -> Result<Self, String> {
        let refusal = |why: &dyn fmt::Display| format!("No picture: {why}.");
        walker.decoder().learn_clear_colors(command.draws_before);
        let mut memory = if shot.is_after {
            walker.memory_after(command)
        } else {
            walker.memory().frozen()
        };
        let image =
            Image::read(&mut memory, &shot.surface, shot.part).map_err(|why| refusal(&why))?;
        let look = texels::Look {
            range: None,
            is_depth: shot.is_depth,
            is_opaque: true,
        };
        let picture = Picture::new(&image.texels, look).map_err(|why| refusal(&why))?;
        let range = picture
            .range
            .map(|[black, white]| format!("{black} is black, {white} white"));
        let writer = image
            .writers
            .last()
            .map(|writer| format!("last written by {writer}"));
        Ok(Self {
            facts: writer.into_iter().chain(range).collect(),
            doubts: doubts(&image, &picture),
            pixels: pixels(picture).ok_or_else(|| refusal(&"it has no pixels"))?,
            encoded: None,
        })
    }

    pub fn write_caption(&self, page: &mut Page) {
        if !self.facts.is_empty() {
            page.line(Look::Faint, self.facts.join("; "));
        }
        for doubt in &self.doubts {
            page.line(Look::Warning, doubt);
        }
    }

    pub fn draw(&mut self, picker: Option<&Picker>, area: Rect, buffer: &mut Buffer) {
        if self.encoded.as_ref().is_none_or(|(own, _)| *own != area) {
            let graphics = picker.and_then(|picker| {
                let pixels = self.pixels.clone().into();
                picker.new_protocol(pixels, area, Resize::Scale(None)).ok()
            });
            let encoded = graphics.or_else(|| self.half_blocks(area));
            self.encoded = encoded.map(|encoded| (area, encoded));
        }
        if let Some((_, encoded)) = &self.encoded {
            ratatui_image::Image::new(encoded).render(area, buffer);
        }
    }

    /// Each cell shows two square pixels, one above the other.
    fn half_blocks(&self, area: Rect) -> Option<Protocol> {
        let room = [area.width.into(), 2 * u32::from(area.height)];
        let [width, height] = fitted(&self.pixels, room);
        let cells = Rect::new(0, 0, width as u16, height.div_ceil(2) as u16);
        let pixels = resized(&self.pixels, [width, 2 * u32::from(cells.height)]);
        Halfblocks::new(pixels.into(), cells)
            .ok()
            .map(Protocol::Halfblocks)
    }
}

fn doubts(image: &Image, picture: &Picture) -> Vec<String> {
    let mut doubts = unknown_texels(&image.texels);
    match image.storage {
        Storage::Plain => {}
        Storage::MaybeCompressed => {
            doubts.push("the dump does not say whether it is compressed".into())
        }
        Storage::Compressed => {
            doubts.push("it is compressed, so these bytes are not its texels".into())
        }
    }
    if picture.undecodable > 0 {
        doubts.push(format!(
            "{} cannot be decoded",
            counted(picture.undecodable, "pixel")
        ));
    }
    doubts
}

/// Half blocks know no transparency, so what is unknown becomes a chequered board.
fn pixels(picture: Picture) -> Option<RgbaImage> {
    let [width, height] = picture.size;
    let pixels = RgbaImage::from_raw(width, height, picture.pixels.into_flattened());
    let mut pixels = pixels.filter(|_| width > 0 && height > 0)?;
    let side = width.max(height).div_ceil(SQUARES);
    for (x, y, pixel) in pixels
        .enumerate_pixels_mut()
        .filter(|(.., pixel)| pixel[3] == 0)
    {
        let grey = SQUARE_GREYS[((x / side + y / side) % 2) as usize];
        *pixel = Rgba([grey, grey, grey, u8::MAX]);
    }
    if width.max(height) > MAX_SIDE {
        pixels = resized(&pixels, fitted(&pixels, [MAX_SIDE; 2]));
    }
    Some(pixels)
}

/// The largest size of the same shape that `room` holds.
fn fitted(pixels: &RgbaImage, room: [u32; 2]) -> [u32; 2] {
    let size = [pixels.width(), pixels.height()].map(f64::from);
    let scale = (f64::from(room[0]) / size[0]).min(f64::from(room[1]) / size[1]);
    size.map(|side| ((side * scale).round() as u32).max(1))
}

/// Shrinking takes means, and growing keeps each texel a sharp square.
fn resized(pixels: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if width <= pixels.width() && height <= pixels.height() {
        imageops::thumbnail(pixels, width, height)
    } else {
        imageops::resize(pixels, width, height, FilterType::Nearest)
    }
}
