//! Push constants, vertex buffers and index buffers.

use super::{Binder, Bound, Handler, allows, read_or_zero};
use crate::capture::Space;
use crate::device::Generation;
use crate::spec::Slot;
use crate::walk::follow::Follower;
use crate::walk::state::{Base, Stage};
use crate::walk::{BufferKind, Command};

/// Constants are read in whole registers.
const REGISTER_BYTES: u64 = 32;
const MAX_HEAP_BYTES: u64 = 1 << 32;

struct Constants(Vec<ConstantBuffer>);

struct ConstantBuffer {
    pointer: Slot,
    length: Slot,
    /// Gen6 has a flag for each buffer, and stores lengths less one.
    valid: Option<Slot>,
}

pub(super) fn constants(binder: Binder<'_>, stage: Stage) -> Bound {
    let buffer = |n: u32| {
        let (plain, staged) = (
            format!("Constant Buffer {n}"),
            format!("{} Constant Buffer {n}", stage.unit()),
        );
        Ok(ConstantBuffer {
            pointer: binder.any(&[
                &format!("Buffer[{n}]"),
                &format!("Pointer To {plain}"),
                &format!("Pointer to {plain}"),
                &format!("Pointer to {staged}"),
            ])?,
            length: binder.any(&[
                &format!("Read Length[{n}]"),
                &format!("{plain} Read Length"),
                &format!("{staged} Read Length"),
            ])?,
            valid: (binder.generation() == Generation::GEN6)
                .then(|| binder.field(&format!("Buffer {n} Valid")))
                .transpose()?,
        })
    };
    Ok(Box::new(Constants(
        (0..4).map(buffer).collect::<Bound<_>>()?,
    )))
}

impl Handler for Constants {
    fn follow<'d>(&'d self, Command { bytes, .. }: &Command<'d>, follower: &mut Follower<'d, '_>) {
        for (index, buffer) in (0..).zip(&self.0) {
            let registers = buffer
                .length
                .read(bytes)
                .saturating_add(buffer.valid.is_some().into());
            if registers != 0 && allows(buffer.valid, bytes) {
                let pointer = buffer.pointer.read(bytes);
                let address = if index == 0 {
                    first_buffer_address(pointer, follower)
                } else {
                    pointer
                };
                follower.buffer(
                    BufferKind::Constants { index },
                    address,
                    registers.saturating_mul(REGISTER_BYTES),
                );
            }
        }
    }
}

/// Drivers make buffer 0 absolute when they set up a context, which a hang dump or a trace of one frame may lack.
fn first_buffer_address(pointer: u64, follower: &mut Follower<'_, '_>) -> u64 {
    let relative = follower.address(Base::Dynamic, pointer);
    let mut holds = |address: u64| follower.memory.holds(Space::Ppgtt, address);
    let is_absolute = follower
        .state
        .absolute_constants
        .unwrap_or_else(|| pointer >= MAX_HEAP_BYTES || !holds(relative) && holds(pointer));
    if is_absolute { pointer } else { relative }
}

/// `3DSTATE_CONSTANT_ALL` lists only the buffers in its mask.
struct AllConstants {
    mask: Slot,
    pointer: Slot,
    length: Slot,
}

pub(super) fn all_constants(binder: Binder<'_>) -> Bound {
    let data = binder.structure("3DSTATE_CONSTANT_ALL_DATA")?;
    let data = binder.within(&data);
    Ok(Box::new(AllConstants {
        mask: binder.field("Pointer Buffer Mask")?,
        pointer: data.field("Pointer To Constant Buffer")?,
        length: data.field("Constant Buffer Read Length")?,
    }))
}

impl Handler for AllConstants {
    fn follow<'d>(&'d self, Command { bytes, .. }: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let mask = self.mask.read(bytes);
        let entries = bytes.as_chunks::<8>().0.iter().skip(1);
        for (index, entry) in (0..4).filter(|index| mask >> index & 1 != 0).zip(entries) {
            if self.length.is_set(entry) {
                let size = self.length.read(entry).saturating_mul(REGISTER_BYTES);
                follower.buffer(
                    BufferKind::Constants { index },
                    self.pointer.read(entry),
                    size,
                );
            }
        }
    }
}

struct SharedConstants {
    valid: Slot,
    address: Slot,
    length: Slot,
}

pub(super) fn shared_constants(binder: Binder<'_>) -> Bound {
    Ok(Box::new(SharedConstants {
        valid: binder.field("Valid")?,
        address: binder.field("Buffer Starting Address")?,
        length: binder.field("Buffer Length")?,
    }))
}

impl Handler for SharedConstants {
    fn follow<'d>(&'d self, Command { bytes, .. }: &Command<'d>, follower: &mut Follower<'d, '_>) {
        if self.valid.is_set(bytes) {
            let size = self
                .length
                .read(bytes)
                .saturating_add(1)
                .saturating_mul(2 * REGISTER_BYTES);
            follower.buffer(BufferKind::SharedConstants, self.address.read(bytes), size);
        }
    }
}

/// The length of these constants is in the stage's own command.
struct MeshData {
    stage: Stage,
    offset: Slot,
}

pub(super) fn mesh_data(binder: Binder<'_>, stage: Stage) -> Bound {
    Ok(Box::new(MeshData {
        stage,
        offset: binder.field("Indirect Data Start Address")?,
    }))
}

impl Handler for MeshData {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        if let Some(stage) = follower
            .at_draw
            .stage(self.stage)
            .filter(|stage| stage.kernel.is_some() && stage.indirect_data != 0)
        {
            let address = follower.address(Base::General, self.offset.read(&command.bytes));
            follower.buffer(
                BufferKind::IndirectData,
                address,
                stage.indirect_data.into(),
            );
        }
    }

    fn looks_ahead(&self) -> bool {
        true
    }
}

/// Where a vertex or index buffer lies.
struct Extent {
    start: Slot,
    size: Size,
}

enum Size {
    Bytes(Slot),
    /// Before Gen8: the address of its last byte.
    LastByte(Slot),
    /// Gen4: the highest index, or 0 for no bound.
    LastIndex(Slot),
}

impl Extent {
    fn bind(binder: Binder<'_>) -> Bound<Self> {
        let size = match (
            binder.any(&["End Address", "Buffer Ending Address"]),
            binder.optional("Max Index"),
        ) {
            (Ok(last), _) => Size::LastByte(last),
            (_, Some(last)) => Size::LastIndex(last),
            _ => Size::Bytes(binder.field("Buffer Size")?),
        };
        Ok(Self {
            start: binder.field("Buffer Starting Address")?,
            size,
        })
    }

    fn follow(&self, kind: BufferKind, bytes: &[u8], pitch: u64, follower: &mut Follower<'_, '_>) {
        let start = self.start.read(bytes);
        let size = match self.size {
            Size::Bytes(size) => size.read(bytes),
            Size::LastByte(last) => last.read(bytes).saturating_add(1).saturating_sub(start),
            Size::LastIndex(last) => last.read(bytes).saturating_add(1).saturating_mul(pitch),
        };
        follower.buffer(kind, start, size);
    }
}

struct Vertices {
    entry_bytes: usize,
    extent: Extent,
    index: Slot,
    pitch: Slot,
    null: Option<Slot>,
}

pub(super) fn vertices(binder: Binder<'_>) -> Bound {
    let layout = binder.structure("VERTEX_BUFFER_STATE")?;
    let entry = binder.within(&layout);
    Ok(Box::new(Vertices {
        entry_bytes: layout.byte_length().max(4),
        extent: Extent::bind(entry)?,
        index: entry.field("Vertex Buffer Index")?,
        pitch: entry.field("Buffer Pitch")?,
        null: entry.optional("Null Vertex Buffer"),
    }))
}

impl Handler for Vertices {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let entries = command
            .bytes
            .get(4..)
            .unwrap_or_default()
            .chunks_exact(self.entry_bytes);
        for entry in entries.filter(|entry| read_or_zero(self.null, entry) == 0) {
            let pitch = self.pitch.read(entry);
            let kind = BufferKind::Vertices {
                index: self.index.read(entry) as u32,
                pitch: pitch as u32,
            };
            self.extent.follow(kind, entry, pitch, follower);
        }
    }
}

struct Indices {
    extent: Extent,
    format: Slot,
}

pub(super) fn indices(binder: Binder<'_>) -> Bound {
    Ok(Box::new(Indices {
        extent: Extent::bind(binder)?,
        format: binder.field("Index Format")?,
    }))
}

impl Handler for Indices {
    fn follow<'d>(&'d self, Command { bytes, .. }: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let bytes_each = 1 << self.format.read(bytes).min(2);
        self.extent.follow(
            BufferKind::Indices { bytes_each },
            bytes,
            bytes_each.into(),
            follower,
        );
    }
}
