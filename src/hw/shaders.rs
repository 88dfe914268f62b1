//! The fields that give each stage its kernels.

use smallvec::SmallVec;

use super::binder::{Binder, Bound, Optional};
use super::stage::{KernelStart, Stage, StageState, Width};
use crate::device::Generation;
use crate::spec::Slot;

/// The fields that describe one stage, in a command or in a struct.
#[derive(Clone, Copy)]
pub(crate) struct StageFields {
    pub stage: Stage,
    kernels: KernelFields,
    sampler_groups: Optional,
    table_entries: Optional,
    indirect_data: Optional,
}

#[derive(Clone, Copy)]
enum KernelFields {
    One {
        enable: Optional,
        pointer: Slot,
        width: WidthRule,
    },
    /// Flags for SIMD8, SIMD16 and SIMD32. Which pointer a width uses depends on which others are on.
    ByWidth {
        enables: [Slot; 3],
        pointers: [Slot; 3],
    },
    /// From Xe2 there are two kernels, each with a width of its own.
    Numbered([NumberedKernel; 2]),
}

#[derive(Clone, Copy)]
struct NumberedKernel {
    enable: Slot,
    pointer: Slot,
    is_simd32: Slot,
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
    /// Binds the command or struct that sets up `stage`.
    pub(super) fn bind(binder: Binder<'_>, stage: Stage) -> Bound<Self> {
        let kernels = match stage {
            Stage::Fragment => fragment_kernels(binder)?,
            _ => KernelFields::One {
                enable: enable(binder, stage)?,
                pointer: binder.field("Kernel Start Pointer")?,
                width: width_rule(binder, stage)?,
            },
        };
        Ok(Self {
            stage,
            kernels,
            sampler_groups: binder.optional("Sampler Count"),
            table_entries: binder.optional("Binding Table Entry Count"),
            indirect_data: binder.optional("Indirect Data Length"),
        })
    }

    /// The kernels that are on, narrowest first.
    pub fn kernels(&self, bytes: &[u8]) -> SmallVec<[KernelStart; 3]> {
        let mut kernels = SmallVec::new();
        let mut add = |width: Width, pointer: Slot| {
            let offset = pointer.read(bytes);
            kernels.push(KernelStart { width, offset });
        };
        match self.kernels {
            KernelFields::One {
                enable,
                pointer,
                width,
            } => {
                if enable.is_set_or_absent(bytes) {
                    add(width.read(bytes), pointer);
                }
            }
            KernelFields::ByWidth { enables, pointers } => {
                let enabled = enables.map(|enable| enable.is_set(bytes));
                let is_alone = enabled.iter().filter(|is_on| **is_on).count() == 1;
                for ((width, pointer), is_on) in [(8, 0), (16, 2), (32, 1)].into_iter().zip(enabled)
                {
                    if is_on {
                        add(
                            Width::Simd(width),
                            pointers[if is_alone { 0 } else { pointer }],
                        );
                    }
                }
            }
            KernelFields::Numbered(numbered) => {
                for kernel in numbered.iter().filter(|kernel| kernel.enable.is_set(bytes)) {
                    let width = if kernel.is_simd32.is_set(bytes) {
                        32
                    } else {
                        16
                    };
                    add(Width::Simd(width), kernel.pointer);
                }
            }
        }
        kernels
    }

    pub fn state(&self, bytes: &[u8]) -> StageState {
        StageState {
            kernel: self.kernels(bytes).first().map(|kernel| kernel.offset),
            sampler_groups: self.sampler_groups.read_or_zero(bytes).min(4) as u8,
            table_entries: self.table_entries.read_or_zero(bytes).min(256) as u16,
            indirect_data: self.indirect_data.read_or_zero(bytes) as u32,
        }
    }
}

fn enable(binder: Binder<'_>, stage: Stage) -> Bound<Optional> {
    let is_unit_state = binder.generation() < Generation::GEN6;
    let flag = match stage {
        Stage::Vertex if is_unit_state => return Ok(binder.optional("Enable")),
        _ if is_unit_state || stage == Stage::Compute => return Ok(Optional::default()),
        // Drivers turn a task or mesh shader off by giving it no threads.
        Stage::Task | Stage::Mesh => binder.field("Number of Threads in GPGPU Thread Group")?,
        _ => binder.any(&["Enable", "Function Enable"])?,
    };
    Ok(Optional(Some(flag)))
}

fn width_rule(binder: Binder<'_>, stage: Stage) -> Bound<WidthRule> {
    const GS_DISPATCH_SIMD8: u64 = 3;
    let generation = binder.generation();
    Ok(match stage {
        // An interface descriptor in memory leaves the width to the walker.
        Stage::Compute => binder
            .field("SIMD Size")
            .map_or(WidthRule::Fixed(Width::Unknown), WidthRule::Log),
        Stage::Task | Stage::Mesh => WidthRule::Log(binder.field("SIMD Size")?),
        _ if generation < Generation::GEN6 && stage != Stage::Vertex => {
            WidthRule::Fixed(Width::Unknown)
        }
        _ if generation >= Generation::XE2 => WidthRule::Fixed(Width::Simd(16)),
        _ if generation >= Generation::GEN11 => WidthRule::Fixed(Width::Simd(8)),
        _ if generation < Generation::GEN8 => WidthRule::Fixed(Width::Vec4),
        Stage::Vertex => WidthRule::ScalarFrom(binder.field("SIMD8 Dispatch Enable")?, 1),
        Stage::TessEval => WidthRule::ScalarFrom(binder.field("Dispatch Mode")?, 1),
        Stage::Geometry => WidthRule::ScalarFrom(binder.field("Dispatch Mode")?, GS_DISPATCH_SIMD8),
        _ => WidthRule::Fixed(Width::Simd(8)),
    })
}

fn fragment_kernels(binder: Binder<'_>) -> Bound<KernelFields> {
    let pointer = |number: usize| {
        // Gen4 has one kernel for all widths.
        let number = if binder.generation() < Generation::GEN5 {
            0
        } else {
            number
        };
        binder.any(&[
            &format!("Kernel Start Pointer {number}"),
            &format!("Kernel Start Pointer[{number}]"),
        ])
    };
    if binder.generation() >= Generation::XE2 {
        let kernel = |number: usize| {
            Ok(NumberedKernel {
                enable: binder.field(&format!("Kernel {number} Enable"))?,
                pointer: pointer(number)?,
                is_simd32: binder.field(&format!("Kernel[{number}] : SIMD Width"))?,
            })
        };
        return Ok(KernelFields::Numbered([kernel(0)?, kernel(1)?]));
    }
    let enable = |width: u8| binder.field(&format!("{width} Pixel Dispatch Enable"));
    Ok(KernelFields::ByWidth {
        enables: [enable(8)?, enable(16)?, enable(32)?],
        pointers: [pointer(0)?, pointer(1)?, pointer(2)?],
    })
}
