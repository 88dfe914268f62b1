//! GPU memory at one moment, as bytes and as texels.

use std::fmt;
use std::ops::Range;

use super::binding::Surface;
use super::error::{Unavailable, Unknown};
use crate::analysis::Selection;
use crate::analysis::dump::{Moment, Query};
use crate::analysis::image::{self, Image, Look, Part, Picture, Storage};
use crate::capture::Space;
use crate::machine::{self, Decoder};

/// The same as for one image.
const MAX_READ_BYTES: usize = 1 << 30;

impl Decoder {
    /// Memory at the start of the last submission that holds `address`, in its process's space or else the global one.
    ///
    /// It walks the whole capture, and gives `None` if that has no submission.
    pub fn last_memory_at(&self, address: u64) -> Option<Memory<'_>> {
        let query = Query {
            spaces: &[Space::Ppgtt, Space::Ggtt],
            address,
            is_after: false,
        };
        let (Moment { space, .. }, reader) = Moment::find(self, &Selection::default(), query)?;
        Some(Memory { reader, space })
    }
}

/// GPU memory at one moment, from [`Draw::memory`](super::Draw::memory).
///
/// A read runs whatever earlier work may have written those bytes.
///
/// ```
/// # use aubscope::{Capture, Decoder};
/// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
/// let draw = decoder.draw(3).ok_or("no such draw")?;
/// let mut memory = draw.memory();
/// assert_eq!(memory.read(0xfffe_ffdf_c0c0, 4)?.known()?, (-0.75_f32).to_le_bytes());
///
/// // Triangles are not rasterised, so what draw 1 left in the target is unknown.
/// let target = draw.render_target(0).ok_or("no target")?;
/// let cause = memory.read(target.address(), 4)?.known().unwrap_err();
/// assert!(cause.to_string().contains("draw 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Memory<'d> {
    reader: machine::Memory<'d>,
    space: Space,
}

impl<'d> Memory<'d> {
    pub(super) fn of_process(reader: machine::Memory<'d>) -> Self {
        let space = Space::Ppgtt;
        Self { reader, space }
    }

    /// The `length` bytes at `address`, which is taken with or without its sign extension.
    ///
    /// # Errors
    ///
    /// If `length` is more than 1 GiB.
    pub fn read(&mut self, address: u64, length: usize) -> Result<Contents<'d>, Unavailable> {
        if length > MAX_READ_BYTES {
            let limit = MAX_READ_BYTES >> 30;
            return Err(Unavailable::because(format_args!(
                "{length} bytes are more than the limit of {limit} GiB"
            )));
        }
        Ok(Contents(self.reader.contents(self.space, address, length)))
    }

    /// One image of `surface` in the process's space, untiled.
    /// Levels and layers count from the start of the surface, not of its view.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder, Role};
    /// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let draw = decoder.draw(3).ok_or("no such draw")?;
    /// let texture = draw.bindings().into_iter().find(|binding| binding.role() == Role::Texture);
    /// let surface = texture.and_then(|texture| texture.surface()).ok_or("no texture")?;
    ///
    /// // This runs the shader with which the driver uploaded it.
    /// let texels = draw.memory().texels(&surface, 0, 0, 0)?;
    /// assert_eq!((texels.size(), texels.bytes()?.len()), ([64, 64], 64 * 64 * 4));
    /// assert_eq!(texels.picture()?.as_flattened(), texels.bytes()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has no such image, its state is damaged, the image has more than 1 GiB, or a hang dump holds it compressed.
    pub fn texels(
        &mut self,
        surface: &Surface,
        level: u32,
        layer: u32,
        sample: u32,
    ) -> Result<Texels, Unavailable> {
        let refusal = |why: &dyn fmt::Display| {
            Unavailable::because(format_args!(
                "the surface at {:#010x}: {why}",
                surface.address()
            ))
        };
        let part = Part {
            level,
            layer,
            sample,
        };
        let image = Image::read(&mut self.reader, &surface.0, part).map_err(|why| refusal(&why))?;
        match image.storage {
            Storage::Compressed => Err(refusal(
                &"it is compressed, so the bytes that the dump holds are not its texels",
            )),
            Storage::Plain | Storage::MaybeCompressed => Ok(Texels(image)),
        }
    }
}

impl fmt::Debug for Memory<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}

/// Some bytes of memory, each known or not.
#[derive(Clone, Debug)]
pub struct Contents<'d>(machine::Contents<'d>);

impl Contents<'_> {
    /// All the bytes.
    ///
    /// # Errors
    ///
    /// With the first cause, if any of them is unknown.
    pub fn known(&self) -> Result<&[u8], Unknown> {
        self.0.known().map_err(Unknown::since)
    }

    /// Each stretch in order, by its offsets, with its bytes or why those are unknown.
    pub fn stretches(&self) -> impl Iterator<Item = (Range<usize>, Result<&[u8], Unknown>)> {
        self.0.spans.iter().map(|span| {
            let bytes = span
                .source
                .as_ref()
                .map(|_| &self.0.bytes[span.bytes.clone()]);
            (span.bytes.clone(), bytes.map_err(Unknown::since))
        })
    }

    /// The latest draw that wrote any of the known bytes.
    pub fn written_by(&self) -> Option<u64> {
        let spans = self.0.spans.iter();
        spans
            .filter_map(|span| span.source.as_ref().ok()?.draw())
            .max()
    }
}

/// One image of a surface, from [`Memory::texels`]. Rows go from the top.
pub struct Texels(Image);

impl Texels {
    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.0.texels.size
    }

    /// Each reason why texels are unknown, and how many texels or compressed blocks are.
    pub fn unknown(&self) -> Vec<(Unknown, u64)> {
        let causes = self.0.texels.causes.iter();
        causes
            .map(|(cause, blocks)| (Unknown::since(cause), *blocks))
            .collect()
    }

    /// True in a hang dump from Xe2 on, which does not say whether the bytes that it holds are the texels.
    pub fn may_be_compressed(&self) -> bool {
        self.0.storage != Storage::Plain
    }

    /// The texels as they are stored, row after row with no padding. A planar format's chroma follows its luma.
    ///
    /// # Errors
    ///
    /// With the first cause, if any of them is unknown.
    pub fn bytes(&self) -> Result<Vec<u8>, Unknown> {
        if let Some((cause, _)) = self.0.texels.causes.first() {
            return Err(Unknown::since(cause));
        }
        Ok(Vec::from_iter(self.0.texels.planes.iter().map(|plane| &plane.bytes[..])).concat())
    }

    /// The red, green, blue and alpha of each pixel, or `None` where that is unknown.
    ///
    /// Normalised formats give 0 to 1, or -1 to 1, and sRGB stays encoded. Integers give their values, to 24 bits.
    ///
    /// # Errors
    ///
    /// If the format cannot be decoded, or the image has more than 8192x8192 pixels.
    pub fn colors(&self) -> Result<Vec<Option<[f32; 4]>>, Unavailable> {
        image::colors(&self.0.texels).map_err(Unavailable::because)
    }

    /// Eight-bit red, green, blue and alpha to look at. Floats and integers go from their least to their greatest,
    /// and unknown pixels are transparent.
    ///
    /// # Errors
    ///
    /// If the format cannot be decoded, or the image has more than 16384x16384 pixels.
    pub fn picture(&self) -> Result<Vec<[u8; 4]>, Unavailable> {
        let picture = Picture::new(&self.0.texels, Look::default());
        Ok(picture.map_err(Unavailable::because)?.pixels)
    }
}

impl fmt::Debug for Texels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        write!(f, "{width}x{height} {}", self.0.texels.format)
    }
}
