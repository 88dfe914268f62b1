//! Reading one index or one attribute, as the hardware does.

use std::borrow::Cow;

use crate::capture::Space;
use crate::hw::surface::Format;
use crate::hw::{BufferKind, FetchFields, Number, Pointer, VertexElement};
use crate::machine::{Memory, Setting, Site, Source, State, Unknown};

/// Why an index or attribute cannot be told. Each text goes on from "unknown, since".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Gap {
    #[error(transparent)]
    Memory(#[from] Unknown),
    #[error("the capture never sets vertex buffer {0}")]
    NoVertexBuffer(u32),
    #[error("the capture never sets an index buffer")]
    NoIndexBuffer,
    #[error("{0} is not a format of vertices")]
    Format(Format),
}

/// A vertex or index buffer. A null one has no bytes.
#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    pub address: u64,
    size: u64,
    /// From one vertex or index to the next.
    pub pitch: u32,
    /// The command that set it.
    pub site: Site,
}

/// The bytes of one index or attribute.
pub(crate) struct Stored<'d> {
    pub bytes: Cow<'d, [u8]>,
    pub source: Source,
    /// They lie past the buffer's end, where the hardware reads zeros.
    pub is_outside: bool,
}

impl Buffer {
    fn of(setting: &Setting, state: &State<'_, '_>) -> Self {
        let mut buffer = Self {
            address: 0,
            size: 0,
            pitch: 0,
            site: setting.site,
        };
        state.pointers(setting, &mut |pointer| {
            if let Pointer::Buffer { kind, at, size } = pointer {
                (buffer.address, buffer.size) = (state.pipeline.address(at), size);
                buffer.pitch = match kind {
                    BufferKind::Vertices { pitch, .. } => pitch,
                    BufferKind::Indices { bytes_each } => bytes_each.into(),
                    _ => 0,
                };
            }
        });
        buffer
    }

    pub(super) fn of_indices(fields: &FetchFields, state: &State<'_, '_>) -> Option<Self> {
        Some(Self::of(state.setting(fields.indices)?, state)).filter(|buffer| buffer.pitch > 0)
    }

    fn of_vertices(number: u32, fields: &FetchFields, state: &State<'_, '_>) -> Option<Self> {
        let position = fields.buffers.place()?.at(number.into());
        let mut buffer = Self::of(state.settings.get(position)?, state);
        if !fields.buffers_have_ends {
            buffer.size = u64::MAX;
        }
        Some(buffer)
    }

    /// Reads `length` bytes, at `offset` within vertex or index number `row`.
    #[inline]
    pub(super) fn read<'d>(
        &self,
        row: u32,
        offset: u32,
        length: u32,
        memory: &mut Memory<'d>,
    ) -> Result<Stored<'d>, Gap> {
        let start = u64::from(row) * u64::from(self.pitch) + u64::from(offset);
        if start + u64::from(length) > self.size {
            return Ok(Stored {
                bytes: vec![0; length as usize].into(),
                source: Source::Capture,
                is_outside: true,
            });
        }
        let address = self.address.wrapping_add(start);
        if let Some(bytes) = memory.untouched(Space::Ppgtt, address, length as usize) {
            return Ok(Stored {
                bytes: bytes.into(),
                source: Source::Capture,
                is_outside: false,
            });
        }
        let contents = memory.contents(Space::Ppgtt, address, length as usize);
        Ok(Stored {
            source: contents.source(0..length as usize)?,
            bytes: contents.bytes,
            is_outside: false,
        })
    }
}

/// A vertex element that reads a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Attribute {
    /// Its place among all the elements.
    pub number: u32,
    pub element: VertexElement,
    pub buffer: Option<Buffer>,
    /// How many instances share one value, where 0 means all of them. `None` if each vertex has its own.
    pub step_rate: Option<u32>,
}

impl Attribute {
    /// How many numbers it has, and 1 if its format is none for vertices.
    pub fn components(&self) -> usize {
        let zeros = vec![0; self.element.format.block_bytes() as usize];
        let numbers = self.element.decode(&zeros);
        numbers.map_or(1, |numbers| numbers.len().max(1))
    }

    /// `None` if the capture never sets the elements.
    pub(super) fn all(fields: &FetchFields, state: &State<'_, '_>) -> Option<Vec<Self>> {
        let numbered = (0..).zip(fields.elements(state)?);
        let reading = numbered.filter(|(_, element)| element.reads_memory());
        let attribute = |(number, element): (u32, VertexElement)| Self {
            number,
            element,
            buffer: Buffer::of_vertices(element.buffer, fields, state),
            step_rate: fields.step_rate(number, &element, state),
        };
        Some(reading.map(attribute).collect())
    }

    /// Its bytes in one row of its buffer.
    pub fn read<'d>(&self, row: u32, memory: &mut Memory<'d>) -> Result<Stored<'d>, Gap> {
        let VertexElement { offset, format, .. } = self.element;
        let buffer = self
            .buffer
            .ok_or(Gap::NoVertexBuffer(self.element.buffer))?;
        if !format.is_plain() {
            return Err(Gap::Format(format));
        }
        buffer.read(row, offset, format.block_bytes(), memory)
    }

    pub(super) fn decode(&self, stored: &Stored<'_>) -> Result<Vec<Number>, Gap> {
        let numbers = self.element.decode(&stored.bytes);
        numbers.ok_or(Gap::Format(self.element.format))
    }
}
