//! The state that says what a draw writes besides its render targets: depth, stencil and stream output.

use super::hardware::Hardware;
use super::state_fields::{InForce, StateCommand, StateField};
use super::surface::{DepthDecoder, Surface, SurfaceKind};

pub(crate) struct TargetFields {
    decoder: Option<DepthDecoder>,
    depth_buffer: StateCommand,
    stencil_buffer: StateCommand,
    samples: StateField,
    /// The flags in the buffer's own command, and in the state of the tests.
    writes_depth: [StateField; 2],
    writes_stencil: [StateField; 2],
    streams_out: StateField,
    stream_buffers: Vec<StateCommand>,
}

impl TargetFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |command: &str, name: &str| hardware.state_field(command, &[name]);
        let stream_buffers = [
            "3DSTATE_SO_BUFFER",
            "3DSTATE_SO_BUFFER_INDEX_0",
            "3DSTATE_SO_BUFFER_INDEX_1",
            "3DSTATE_SO_BUFFER_INDEX_2",
            "3DSTATE_SO_BUFFER_INDEX_3",
        ];
        Self {
            decoder: DepthDecoder::bind(hardware.definitions()),
            depth_buffer: hardware.state_command("3DSTATE_DEPTH_BUFFER"),
            stencil_buffer: hardware.state_command("3DSTATE_STENCIL_BUFFER"),
            samples: field("3DSTATE_MULTISAMPLE", "Number of Multisamples"),
            writes_depth: [
                field("3DSTATE_DEPTH_BUFFER", "Depth Write Enable"),
                field("3DSTATE_WM_DEPTH_STENCIL", "Depth Buffer Write Enable"),
            ],
            writes_stencil: [
                field("3DSTATE_DEPTH_BUFFER", "Stencil Write Enable"),
                field("3DSTATE_WM_DEPTH_STENCIL", "Stencil Buffer Write Enable"),
            ],
            streams_out: field("3DSTATE_STREAMOUT", "SO Function Enable"),
            stream_buffers: stream_buffers
                .map(|name| hardware.state_command(name))
                .into(),
        }
    }

    /// The depth buffer that is bound, if any.
    pub fn depth(&self, state: &impl InForce) -> Option<Surface> {
        let bytes = self.depth_buffer.bytes(state)?;
        let surface = self.decoder.as_ref()?.depth(bytes, self.samples(state));
        (surface.kind != SurfaceKind::Null).then_some(surface)
    }

    pub fn stencil(&self, state: &impl InForce) -> Option<Surface> {
        let (bytes, depth) = (
            self.stencil_buffer.bytes(state)?,
            self.depth_buffer.bytes(state)?,
        );
        let surface = self
            .decoder
            .as_ref()?
            .stencil(bytes, depth, self.samples(state))?;
        (surface.kind != SurfaceKind::Null).then_some(surface)
    }

    /// False only if some flag says that depth is not written.
    pub fn may_write_depth(&self, state: &impl InForce) -> bool {
        self.writes_depth
            .iter()
            .all(|flag| flag.read(state) != Some(0))
    }

    pub fn may_write_stencil(&self, state: &impl InForce) -> bool {
        self.writes_stencil
            .iter()
            .all(|flag| flag.read(state) != Some(0))
    }

    pub fn streams_out(&self, state: &impl InForce) -> bool {
        self.streams_out.is_set(state)
    }

    /// The positions of the stream output buffers in a context's row.
    pub fn stream_buffers(&self) -> impl Iterator<Item = usize> {
        let places = self
            .stream_buffers
            .iter()
            .filter_map(|command| command.place());
        places.flat_map(|place| place.first..place.first + place.count)
    }

    /// The commands that decide [`Self::depth`] and [`Self::stencil`], so that a caller can tell that they are unchanged.
    pub fn depth_commands(&self) -> [StateCommand; 2] {
        [self.depth_buffer, self.stencil_buffer]
    }

    fn samples(&self, state: &impl InForce) -> u32 {
        1 << self.samples.read(state).unwrap_or(0).min(4)
    }
}
