//! The commands that give each 3D stage its kernels.

use smallvec::{SmallVec, smallvec};

use super::{Binder, Bound, Executed, Handler, read_or_zero};
use crate::device::Generation;
use crate::memory::Memory;
use crate::spec::Slot;
use crate::walk::follow::Follower;
use crate::walk::state::{Stage, StageState, State};
use crate::walk::{Command, Width};

/// The enabled kernels of a stage, narrowest first, as widths and offsets.
type Enabled = SmallVec<[(Width, u64); 3]>;

/// The fields that describe one stage, in a command or in a struct.
pub(super) struct StageFields {
    pub stage: Stage,
    kernels: Kernels,
    sampler_groups: Option<Slot>,
    table_entries: Option<Slot>,
    indirect_data: Option<Slot>,
}

enum Kernels {
    One {
        enable: Option<Slot>,
        pointer: Slot,
        width: WidthRule,
    },
    /// Flags for SIMD8, SIMD16 and SIMD32. Which pointer a width uses depends on which others are on.
    ByWidth {
        enables: [Slot; 3],
        pointers: [Slot; 3],
    },
    /// From Xe2: for each kernel its flag, pointer and width.
    Numbered([(Slot, Slot, Slot); 2]),
}

#[derive(Clone, Copy)]
pub(super) enum WidthRule {
    Fixed(Width),
    /// SIMD8 if the field is at least this, and else vec4.
    ScalarFrom(Slot, u64),
    /// 8 shifted left by the field.
    Log(Slot),
}

impl WidthRule {
    pub fn read(self, bytes: &[u8]) -> Width {
        match self {
            Self::Fixed(width) => width,
            Self::ScalarFrom(mode, first) if mode.read(bytes) >= first => Width::Simd(8),
            Self::ScalarFrom(..) => Width::Vec4,
            Self::Log(size) => match size.read(bytes) {
                log @ 0..=2 => Width::Simd(8 << log),
                _ => Width::Unknown,
            },
        }
    }
}

impl StageFields {
    pub fn single(
        binder: Binder<'_>,
        stage: Stage,
        enable: Option<Slot>,
        width: WidthRule,
    ) -> Bound<Self> {
        Ok(Self::new(
            binder,
            stage,
            Kernels::One {
                enable,
                pointer: binder.field("Kernel Start Pointer")?,
                width,
            },
        ))
    }

    pub fn fragment(binder: Binder<'_>) -> Bound<Self> {
        let pointer = |n: usize| {
            binder.any(&[
                &format!("Kernel Start Pointer {n}"),
                &format!("Kernel Start Pointer[{n}]"),
            ])
        };
        let kernels = if binder.generation() >= Generation::XE2 {
            let kernel = |n: usize| {
                Ok((
                    binder.field(&format!("Kernel {n} Enable"))?,
                    pointer(n)?,
                    binder.field(&format!("Kernel[{n}] : SIMD Width"))?,
                ))
            };
            Kernels::Numbered([kernel(0)?, kernel(1)?])
        } else {
            let enable = |width: u8| binder.field(&format!("{width} Pixel Dispatch Enable"));
            // Gen4 has one kernel for all widths.
            let pointer = |n: usize| {
                pointer(if binder.generation() < Generation::GEN5 {
                    0
                } else {
                    n
                })
            };
            Kernels::ByWidth {
                enables: [enable(8)?, enable(16)?, enable(32)?],
                pointers: [pointer(0)?, pointer(1)?, pointer(2)?],
            }
        };
        Ok(Self::new(binder, Stage::Fragment, kernels))
    }

    fn new(binder: Binder<'_>, stage: Stage, kernels: Kernels) -> Self {
        Self {
            stage,
            kernels,
            sampler_groups: binder.optional("Sampler Count"),
            table_entries: binder.optional("Binding Table Entry Count"),
            indirect_data: binder.optional("Indirect Data Length"),
        }
    }

    pub fn enabled(&self, bytes: &[u8]) -> Enabled {
        match &self.kernels {
            Kernels::One {
                enable,
                pointer,
                width,
            } if super::allows(*enable, bytes) => {
                smallvec![(width.read(bytes), pointer.read(bytes))]
            }
            Kernels::One { .. } => Enabled::new(),
            Kernels::ByWidth { enables, pointers } => {
                let enabled = enables.map(|enable| enable.is_set(bytes));
                let is_alone = enabled.iter().filter(|on| **on).count() == 1;
                let widths = [(8, 0), (16, 2), (32, 1)]
                    .into_iter()
                    .zip(enabled)
                    .filter(|(_, on)| *on);
                widths
                    .map(|((width, pointer), _)| {
                        (
                            Width::Simd(width),
                            pointers[if is_alone { 0 } else { pointer }].read(bytes),
                        )
                    })
                    .collect()
            }
            Kernels::Numbered(kernels) => {
                let enabled = kernels.iter().filter(|(enable, ..)| enable.is_set(bytes));
                enabled
                    .map(|(_, pointer, width)| {
                        (
                            Width::Simd(if width.is_set(bytes) { 32 } else { 16 }),
                            pointer.read(bytes),
                        )
                    })
                    .collect()
            }
        }
    }

    pub fn state(&self, bytes: &[u8]) -> StageState {
        StageState {
            kernel: self.enabled(bytes).first().map(|(_, offset)| *offset),
            sampler_groups: read_or_zero(self.sampler_groups, bytes).min(4) as u8,
            table_entries: read_or_zero(self.table_entries, bytes).min(256) as u16,
            indirect_data: read_or_zero(self.indirect_data, bytes) as u32,
        }
    }

    pub fn follow_kernels(&self, bytes: &[u8], follower: &mut Follower<'_, '_>) {
        for (width, offset) in self.enabled(bytes) {
            follower.shader(self.stage, width, offset);
        }
    }
}

impl Handler for StageFields {
    fn track(&self, command: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        state.set_stage(self.stage, self.state(command.bytes));
    }

    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        self.follow_kernels(&command.bytes, follower);
    }
}

pub(super) fn geometry_stage(binder: Binder<'_>, stage: Stage) -> Bound {
    const GS_DISPATCH_SIMD8: u64 = 3;
    let width = match stage {
        _ if binder.generation() >= Generation::XE2 => WidthRule::Fixed(Width::Simd(16)),
        _ if binder.generation() >= Generation::GEN11 => WidthRule::Fixed(Width::Simd(8)),
        _ if binder.generation() < Generation::GEN8 => WidthRule::Fixed(Width::Vec4),
        Stage::Vertex => WidthRule::ScalarFrom(binder.field("SIMD8 Dispatch Enable")?, 1),
        Stage::TessEval => WidthRule::ScalarFrom(binder.field("Dispatch Mode")?, 1),
        Stage::Geometry => WidthRule::ScalarFrom(binder.field("Dispatch Mode")?, GS_DISPATCH_SIMD8),
        _ => WidthRule::Fixed(Width::Simd(8)),
    };
    let enable = binder.any(&["Enable", "Function Enable"])?;
    Ok(Box::new(StageFields::single(
        binder,
        stage,
        Some(enable),
        width,
    )?))
}

pub(super) fn fragment(binder: Binder<'_>) -> Bound {
    Ok(Box::new(StageFields::fragment(binder)?))
}

/// Drivers turn a task or mesh shader off by giving it no threads.
pub(super) fn mesh_stage(binder: Binder<'_>, stage: Stage) -> Bound {
    let threads = binder.field("Number of Threads in GPGPU Thread Group")?;
    Ok(Box::new(StageFields::single(
        binder,
        stage,
        Some(threads),
        WidthRule::Log(binder.field("SIMD Size")?),
    )?))
}
