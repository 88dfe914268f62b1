//! The size of a video frame and the memory that it uses, from the state in force.

use std::ops::Range;

use super::codecs::{Codec, Pipe, VideoWork};
use crate::device::Generation;
use crate::hw::blit::Size;
use crate::hw::hardware::Hardware;
use crate::hw::pipeline::Pipeline;
use crate::hw::state_fields::{InForce, StateField};
use crate::hw::surface::{Format, Surface, Tiling};

/// H.264 has the most.
const MAX_REFERENCES: usize = 16;

/// One frame. What the capture or the definitions do not give is `None`, or left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct VideoFrame {
    pub work: Option<VideoWork>,
    /// As it is coded, which may be a little more than is shown.
    pub size: Option<Size>,
    pub buffers: Vec<VideoBuffer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VideoBuffer {
    pub role: VideoRole,
    pub address: u64,
    pub bytes: Option<u64>,
    /// For a picture in one of the two 4:2:0 formats.
    pub image: Option<Surface>,
}

impl VideoBuffer {
    /// One whose size is unknown covers its first byte.
    pub fn range(&self) -> Range<u64> {
        let of_image = self.image.and_then(|image| image.view_range());
        of_image.unwrap_or(self.address..self.address.saturating_add(self.bytes.unwrap_or(1)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum VideoRole {
    /// What is decoded, or what an encoder works out that a decoder will see.
    Picture,
    /// What is encoded.
    Source,
    Reference,
    StreamIn,
    StreamOut,
}

impl VideoRole {
    pub fn name(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Source => "source picture",
            Self::Reference => "reference picture",
            Self::StreamIn | Self::StreamOut => "bitstream",
        }
    }

    pub fn is_written(self) -> bool {
        matches!(self, Self::Picture | Self::StreamOut)
    }
}

pub(crate) struct VideoFields {
    generation: Generation,
    /// In the order of [`Pipe::ALL`].
    pipes: [PipeFields; 4],
    sizes: Vec<SizeFields>,
    /// HEVC counts a frame's size in these blocks.
    log_block_size: StateField,
}

struct PipeFields {
    pictures: [StateField; 2],
    sources: [StateField; 2],
    references: Vec<StateField>,
    stream_in: StateField,
    stream_out: StateField,
    stream_out_end: StateField,
    pitch: StateField,
    format: StateField,
    chroma_row: StateField,
    /// Two bits, which before Gen12.5 are two flags.
    tile_mode: [StateField; 3],
}

struct SizeFields {
    codec: Codec,
    axes: [StateField; 2],
    /// The pixels in one unit.
    unit: u32,
}

/// Each codec's command, its field with `*` for `Width` and `Height`, and the pixels in a unit. Fields hold one less.
#[rustfmt::skip]
const SIZES: [(Codec, &str, &str, u32); 10] = [
    (Codec::Mpeg2, "MFX_MPEG2_PIC_STATE", "Frame * In MBs", 16),
    (Codec::Vc1, "MFD_VC1_LONG_PIC_STATE", "Picture * In MBs", 16),
    (Codec::Vc1, "MFD_VC1_SHORT_PIC_STATE", "Picture *", 16),
    (Codec::H264, "MFX_AVC_IMG_STATE", "Frame *", 16),
    (Codec::Jpeg, "MFX_JPEG_PIC_STATE", "Frame * In Blocks", 8),
    (Codec::Vp8, "MFX_VP8_PIC_STATE", "Frame *", 16),
    (Codec::Hevc, "HCP_PIC_STATE", "Frame * In Minimum Coding Block Size", 8),
    (Codec::Vp9, "HCP_VP9_PIC_STATE", "Frame *", 1),
    (Codec::Av1, "AVP_PIC_STATE", "Frame *", 1),
    (Codec::Vvc, "VVCP_PIC_STATE", "Picture * In Luma Samples", 1),
];

impl PipeFields {
    fn bind(hardware: &Hardware, pipe: Pipe) -> Self {
        let field = |ending, names: &[&str]| hardware.state_field(&pipe.command(ending), names);
        let buffer = |names: &[&str]| field("PIPE_BUF_ADDR_STATE", names);
        let stream = |names: &[&str]| field("IND_OBJ_BASE_ADDR_STATE", names);
        let surface = |names: &[&str]| field("SURFACE_STATE", names);
        let reference = |index| buffer(&[&format!("Reference Picture - Address[{index}]")]);
        Self {
            pictures: [
                buffer(&["Pre Deblocking Destination - Address"]),
                buffer(&[
                    "Post Deblocking Destination - Address",
                    "Decoded Picture - Address",
                    "Decoded Output Frame Buffer Address",
                ]),
            ],
            sources: [
                buffer(&[
                    "Original Uncompressed Picture Source - Address",
                    "Original Uncompressed Picture Source Buffer Address",
                ]),
                hardware.state_field(
                    "VDENC_PIPE_BUF_ADDR_STATE",
                    &["Original Uncompressed Picture - Address"],
                ),
            ],
            references: (0..MAX_REFERENCES).map(reference).collect(),
            stream_in: stream(&[
                "MFX Indirect Bitstream Object - Address",
                "HCP Indirect Bitstream Object - Base Address",
                "AVP Indirect Bitstream Object Base Address",
            ]),
            stream_out: stream(&[
                "MFC Indirect PAK-BSE Object - Address",
                "HCP PAK-BSE Object - Base Address",
                "AVP Indirect Bitstream Object Base Address",
            ]),
            stream_out_end: stream(&[
                "MFC Indirect PAK-BSE Object - Upper Bound",
                "HCP PAK-BSE Object - Access Upper Bound",
                "AVP Indirect Bitstream Object Access Upper Bound",
            ]),
            pitch: surface(&["Surface Pitch", "Surface Pitch Minus 1"]),
            format: surface(&["Surface Format"]),
            chroma_row: surface(&["Y Offset for U(Cb)", "Y Offset for UCb"]),
            tile_mode: ["Tile Mode", "Tiled Surface", "Tile Walk"].map(|name| surface(&[name])),
        }
    }

    /// What the surface state with the number `id` says of a picture.
    fn picture(
        &self,
        id: u64,
        size: Size,
        generation: Generation,
        state: &impl InForce,
    ) -> Option<Picture> {
        const PLANAR_8_BITS: u64 = 4;
        const PLANAR_16_BITS: u64 = 13;
        const TILED_BY_COLUMNS: u64 = 3;
        let read = |field: StateField| field.read_element(id, state);
        let (pitch, chroma_row) = (read(self.pitch)? as u32 + 1, read(self.chroma_row)? as u32);
        let format = match read(self.format) {
            Some(PLANAR_8_BITS) => Some(Format::PLANAR_420_8),
            Some(PLANAR_16_BITS) => Some(Format::PLANAR_420_16),
            _ => None,
        };
        // The newer pipes are not told, as they know only one tiling.
        let tile_mode = match self.tile_mode.map(read) {
            [Some(mode), ..] => mode,
            [_, Some(0), _] => 0,
            [_, Some(_), Some(walk)] => 2 | walk,
            _ => TILED_BY_COLUMNS,
        };
        let tiling = Tiling::from_modes(generation, tile_mode as u32, 0);
        let image = format.map(|format| Surface {
            chroma_offset: [0, chroma_row],
            ..Surface::plain(
                generation,
                0,
                format,
                [size.width, size.height],
                pitch,
                tiling,
            )
        });
        let chroma_rows = if image.is_some() {
            size.height.div_ceil(2)
        } else {
            size.height
        };
        let bytes = u64::from(pitch) * u64::from(chroma_row + chroma_rows);
        Some(Picture { image, bytes })
    }
}

/// The shape that several of a frame's pictures share.
#[derive(Clone, Copy)]
struct Picture {
    image: Option<Surface>,
    bytes: u64,
}

impl VideoFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let size = |(codec, command, field, unit): (Codec, &str, &str, u32)| SizeFields {
            codec,
            axes: ["Width", "Height"]
                .map(|axis| hardware.state_field(command, &[&field.replace('*', axis)])),
            unit,
        };
        Self {
            generation: hardware.generation(),
            pipes: Pipe::ALL.map(|pipe| PipeFields::bind(hardware, pipe)),
            sizes: SIZES.map(size).into(),
            log_block_size: hardware.state_field("HCP_PIC_STATE", &["Min CU Size"]),
        }
    }

    /// The frame that `state` is set up for. `unsigned` takes the sign extension off an address.
    pub fn frame(
        &self,
        pipeline: &Pipeline,
        state: &impl InForce,
        unsigned: impl Fn(u64) -> u64,
    ) -> VideoFrame {
        let Some((pipe, work)) = pipeline.video.selected else {
            return VideoFrame::default();
        };
        let (fields, size) = (&self.pipes[pipe as usize], self.size(work.codec, state));
        let shape = |id| fields.picture(id, size?, self.generation, state);
        let address_in = |field: &StateField| {
            field
                .read(state)
                .map(&unsigned)
                .filter(|address| *address != 0)
        };
        let mut buffers: Vec<VideoBuffer> = Vec::new();
        let mut add = |role, addresses: &[StateField], shape: Option<Picture>| {
            for address in addresses.iter().filter_map(address_in) {
                // Drivers fill the places of references that a frame lacks with any picture at hand.
                if buffers.iter().all(|known| known.address != address) {
                    let image = shape.and_then(|shape| shape.image);
                    buffers.push(VideoBuffer {
                        role,
                        address,
                        bytes: shape.map(|shape| shape.bytes),
                        image: image.map(|image| Surface { address, ..image }),
                    });
                }
            }
        };
        add(VideoRole::Picture, &fields.pictures, shape(0));
        if work.is_encode {
            let source_id = if pipe == Pipe::Mfx { 4 } else { 1 };
            add(VideoRole::Source, &fields.sources, shape(source_id));
        }
        add(VideoRole::Reference, &fields.references, shape(0));
        if work.is_encode {
            let bounds = address_in(&fields.stream_out_end).zip(address_in(&fields.stream_out));
            let bytes = bounds.and_then(|(end, start)| end.checked_sub(start));
            let shape = bytes.map(|bytes| Picture { image: None, bytes });
            add(VideoRole::StreamOut, &[fields.stream_out], shape);
        } else {
            add(VideoRole::StreamIn, &[fields.stream_in], None);
        }
        VideoFrame {
            work: Some(work),
            size,
            buffers,
        }
    }

    fn size(&self, codec: Codec, state: &impl InForce) -> Option<Size> {
        let mut of_codec = self.sizes.iter().filter(|fields| fields.codec == codec);
        of_codec.find_map(|fields| {
            let pixels = |axis: StateField| {
                let stored = axis.read(state)? as u32;
                Some(match codec {
                    Codec::Vvc => stored,
                    Codec::Hevc => {
                        ((stored + 1) * fields.unit) << (self.log_block_size.read(state)? & 3)
                    }
                    _ => (stored + 1) * fields.unit,
                })
            };
            Some(Size {
                width: pixels(fields.axes[0])?,
                height: pixels(fields.axes[1])?,
            })
        })
    }
}
