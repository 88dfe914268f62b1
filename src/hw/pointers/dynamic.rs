//! Pointers to fixed-function state in the dynamic state heap.

use super::{Pointer, PointerReader, Repeats, Structs};
use crate::device::Generation;
use crate::hw::binder::{Binder, Bound, Optional};
use crate::hw::pipeline::{Base, Location};

/// A struct in dynamic state, and how a command points to it.
pub struct Target {
    name: &'static str,
    is_per_viewport: bool,
    /// The names that the pointer has had.
    pointer: &'static [&'static str],
    /// The names of the flag without which the pointer is unused.
    flag: &'static [&'static str],
}

const BLEND_STATE: &str = "BLEND_STATE";
const BLEND_STATE_ENTRY: &str = "BLEND_STATE_ENTRY";

pub const BLEND: Target = Target {
    name: BLEND_STATE,
    is_per_viewport: false,
    pointer: &["Blend State Pointer", "Pointer to BLEND_STATE"],
    flag: &["Blend State Pointer Valid", "BLEND_STATE Change"],
};
pub const DEPTH_STENCIL: Target = Target {
    name: "DEPTH_STENCIL_STATE",
    is_per_viewport: false,
    pointer: &["Pointer to DEPTH_STENCIL_STATE"],
    flag: &["DEPTH_STENCIL_STATE Change"],
};
pub const COLOR_CALC: Target = Target {
    name: "COLOR_CALC_STATE",
    is_per_viewport: false,
    pointer: &["Color Calc State Pointer", "Pointer to COLOR_CALC_STATE"],
    flag: &["Color Calc State Pointer Valid", "COLOR_CALC_STATE Change"],
};
pub const CC_VIEWPORT: Target = Target {
    name: "CC_VIEWPORT",
    is_per_viewport: true,
    pointer: &["CC Viewport Pointer", "Pointer to CC_VIEWPORT"],
    flag: &["CC Viewport State Change"],
};
pub const SF_VIEWPORT: Target = Target {
    name: "SF_VIEWPORT",
    is_per_viewport: true,
    pointer: &["Pointer to SF_VIEWPORT"],
    flag: &["SF Viewport State Change"],
};
pub const CLIP_VIEWPORT: Target = Target {
    name: "CLIP_VIEWPORT",
    is_per_viewport: true,
    pointer: &["Pointer to CLIP_VIEWPORT"],
    flag: &["CLIP Viewport State Change"],
};
pub const SF_CLIP_VIEWPORT: Target = Target {
    name: "SF_CLIP_VIEWPORT",
    is_per_viewport: true,
    pointer: &["SF Clip Viewport Pointer"],
    flag: &[],
};
pub const SCISSOR: Target = Target {
    name: "SCISSOR_RECT",
    is_per_viewport: true,
    pointer: &["Scissor Rect Pointer"],
    flag: &[],
};
pub const SLICE_HASH: Target = Target {
    name: "SLICE_HASH_TABLE",
    is_per_viewport: false,
    pointer: &["Slice Hash Table State Pointer"],
    flag: &["Slice Hash State Pointer Valid"],
};
pub const COARSE_PIXELS: Target = Target {
    name: "CPS_STATE",
    is_per_viewport: true,
    pointer: &["Coarse Pixel Shading State Array Pointer"],
    flag: &[],
};

pub fn is_repeated(name: &str) -> bool {
    let arrays = [
        CC_VIEWPORT,
        SF_VIEWPORT,
        CLIP_VIEWPORT,
        SF_CLIP_VIEWPORT,
        SCISSOR,
        COARSE_PIXELS,
    ];
    name == BLEND_STATE_ENTRY || arrays.iter().any(|target| target.name == name)
}

pub fn structs(binder: Binder<'_>, targets: &[Target]) -> Bound<PointerReader> {
    let mut pointers = Vec::new();
    for target in targets {
        let layout = binder.other(target.name)?.layout.id;
        let offset = binder.any(target.pointer)?;
        // Gen7's flags are must-be-one bits, which the hardware does not take as "unused".
        let flag = match binder.generation() {
            Generation::GEN7 | Generation::GEN7_5 => Optional::default(),
            _ => binder.optional_any(target.flag),
        };
        pointers.push((layout, offset, flag, repeats(binder, target)?));
    }
    Ok(Box::new(move |bytes, found| {
        for &(layout, offset, flag, repeats) in &pointers {
            if flag.is_set_or_absent(bytes) {
                let at = Location::InHeap(Base::Dynamic, offset.read(bytes));
                found(Pointer::Structs(Structs {
                    layout,
                    at,
                    repeats,
                }));
            }
        }
    }))
}

fn repeats(binder: Binder<'_>, target: &Target) -> Bound<Repeats> {
    Ok(match target.name {
        BLEND_STATE => Repeats::PerRenderTarget {
            header_bytes: if binder.generation() >= Generation::GEN8 {
                4
            } else {
                0
            },
            entry: binder.other(BLEND_STATE_ENTRY)?.layout.id,
        },
        _ if target.is_per_viewport => Repeats::PerViewport,
        _ => Repeats::Once,
    })
}
