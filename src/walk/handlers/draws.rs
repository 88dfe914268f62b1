//! Which commands count as draws, and the arguments of those that read them from memory.

use super::{Binder, Bound, Executed, Handler};
use crate::capture::Space;
use crate::memory::Memory;
use crate::spec::Slot;
use crate::walk::follow::Follower;
use crate::walk::state::State;
use crate::walk::{Arguments, Command, DrawKind, Missing, Referent};

/// Sets of arguments read for one command.
const MAX_ARGUMENT_SETS: u64 = 4096;

const FORMAT_INDEXED: u64 = 1;
const FORMAT_MESH: u64 = 2;

const SEQUENTIAL: &[&str] = &[
    "Vertex Count Per Instance",
    "Instance Count",
    "Start Vertex Location",
    "Start Instance Location",
];
const INDEXED: &[&str] = &[
    "Vertex Count Per Instance",
    "Instance Count",
    "Start Vertex Location",
    "Base Vertex Location",
    "Start Instance Location",
];
pub(super) const GROUP_COUNTS: &[&str] = &[
    "Thread Group ID X Dimension",
    "Thread Group ID Y Dimension",
    "Thread Group ID Z Dimension",
];

#[derive(Clone, Copy)]
pub(super) enum DrawRule {
    Always(DrawKind),
    ByArgumentFormat(Slot),
}

impl DrawRule {
    pub fn of(binder: Binder<'_>) -> Option<Self> {
        let name = binder.layout.name.as_str();
        Some(Self::Always(match name {
            "EXECUTE_INDIRECT_DRAW" => {
                return Some(
                    binder
                        .optional("Argument Format")
                        .map_or(Self::Always(DrawKind::Draw), Self::ByArgumentFormat),
                );
            }
            "3DPRIMITIVE" | "3DPRIMITIVE_EXTENDED" => DrawKind::Draw,
            "3DMESH_1D" | "3DMESH_3D" => DrawKind::Mesh,
            "GPGPU_WALKER"
            | "GPGPU_OBJECT"
            | "COMPUTE_WALKER"
            | "COMPUTE_WALKER_2"
            | "EXECUTE_INDIRECT_DISPATCH"
            | "MEDIA_OBJECT"
            | "MEDIA_OBJECT_GRPID"
            | "MEDIA_OBJECT_PRT"
            | "MEDIA_OBJECT_WALKER" => DrawKind::Dispatch,
            "MEM_COPY" | "MEM_SET" => DrawKind::Blit,
            _ if name.ends_with("_BLT") && !name.starts_with("XY_SETUP") => DrawKind::Blit,
            _ => return None,
        }))
    }

    #[inline]
    pub fn kind(self, bytes: &[u8]) -> DrawKind {
        match self {
            Self::Always(kind) => kind,
            Self::ByArgumentFormat(format) if format.read(bytes) == FORMAT_MESH => DrawKind::Mesh,
            Self::ByArgumentFormat(_) => DrawKind::Draw,
        }
    }
}

/// The fields that `EXECUTE_INDIRECT_DRAW` and `EXECUTE_INDIRECT_DISPATCH` share.
pub(super) struct ArgumentBuffer {
    address: Slot,
    most: Slot,
    has_count: Slot,
    count_address: Slot,
}

impl ArgumentBuffer {
    pub fn bind(binder: Binder<'_>) -> Bound<Self> {
        Ok(Self {
            address: binder.field("Argument Buffer Start Address")?,
            most: binder.field("Max Count")?,
            has_count: binder.field("Count Buffer Indirect Enable")?,
            count_address: binder.field("Count Buffer Address")?,
        })
    }

    pub fn follow(
        &self,
        bytes: &[u8],
        names: &'static [&'static str],
        follower: &mut Follower<'_, '_>,
    ) {
        let counted = self.has_count.is_set(bytes).then(|| {
            follower
                .memory
                .dword(Space::Ppgtt, self.count_address.read(bytes))
        });
        let count = self
            .most
            .read(bytes)
            .min(counted.flatten().map_or(u64::MAX, u64::from));
        let size = names.len() * 4;
        let stride = follower
            .state
            .argument_stride
            .map_or(size as u64, u64::from);
        for index in 0..count.min(MAX_ARGUMENT_SETS) {
            let address = follower
                .memory
                .masked(self.address.read(bytes).wrapping_add(index * stride));
            let Some(bytes) = follower.memory.read_exact(Space::Ppgtt, address, size) else {
                return follower.add(None, Missing::Arguments, address);
            };
            follower.found.push(Referent::Arguments(Arguments {
                index: index as u32,
                count,
                address,
                names,
                bytes,
            }));
        }
    }
}

struct IndirectDraw {
    format: Slot,
    arguments: ArgumentBuffer,
}

pub(super) fn indirect_draw(binder: Binder<'_>) -> Bound {
    Ok(Box::new(IndirectDraw {
        format: binder.field("Argument Format")?,
        arguments: ArgumentBuffer::bind(binder)?,
    }))
}

impl Handler for IndirectDraw {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let names = match self.format.read(&command.bytes) {
            FORMAT_INDEXED => INDEXED,
            FORMAT_MESH => GROUP_COUNTS,
            _ => SEQUENTIAL,
        };
        self.arguments.follow(&command.bytes, names, follower);
    }
}

struct ArgumentStride {
    enable: Slot,
    stride: Slot,
}

pub(super) fn argument_stride(binder: Binder<'_>) -> Bound {
    Ok(Box::new(ArgumentStride {
        enable: binder.field("Byte Stride Enable")?,
        stride: binder.field("Byte Stride")?,
    }))
}

impl Handler for ArgumentStride {
    fn track(&self, Executed { bytes, .. }: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        state.argument_stride = self
            .enable
            .is_set(bytes)
            .then(|| self.stride.read(bytes) as u32);
    }
}
