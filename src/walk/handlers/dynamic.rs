//! Pointers to fixed-function state in the dynamic state heap.

use std::sync::Arc;

use super::{Binder, Bound, Executed, Handler, allows};
use crate::device::Generation;
use crate::memory::Memory;
use crate::spec::{Layout, Slot};
use crate::walk::follow::{Count, Follower};
use crate::walk::state::{Base, State};
use crate::walk::{Command, Missing, Role};

#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Once,
    PerViewport,
    PerRenderTarget,
}

/// A struct, the names that its pointer has had, and those of the flag without which the pointer is unused.
struct Target(
    &'static str,
    Repeats,
    &'static [&'static str],
    &'static [&'static str],
);

const BLEND: Target = Target(
    "BLEND_STATE",
    Repeats::PerRenderTarget,
    &["Blend State Pointer", "Pointer to BLEND_STATE"],
    &["Blend State Pointer Valid", "BLEND_STATE Change"],
);
const DEPTH_STENCIL: Target = Target(
    "DEPTH_STENCIL_STATE",
    Repeats::Once,
    &["Pointer to DEPTH_STENCIL_STATE"],
    &["DEPTH_STENCIL_STATE Change"],
);
const COLOR_CALC: Target = Target(
    "COLOR_CALC_STATE",
    Repeats::Once,
    &["Color Calc State Pointer", "Pointer to COLOR_CALC_STATE"],
    &["Color Calc State Pointer Valid", "COLOR_CALC_STATE Change"],
);
const CC_VIEWPORT: Target = Target(
    "CC_VIEWPORT",
    Repeats::PerViewport,
    &["CC Viewport Pointer", "Pointer to CC_VIEWPORT"],
    &["CC Viewport State Change"],
);
const SF_VIEWPORT: Target = Target(
    "SF_VIEWPORT",
    Repeats::PerViewport,
    &["Pointer to SF_VIEWPORT"],
    &["SF Viewport State Change"],
);
const CLIP_VIEWPORT: Target = Target(
    "CLIP_VIEWPORT",
    Repeats::PerViewport,
    &["Pointer to CLIP_VIEWPORT"],
    &["CLIP Viewport State Change"],
);
const SF_CLIP_VIEWPORT: Target = Target(
    "SF_CLIP_VIEWPORT",
    Repeats::PerViewport,
    &["SF Clip Viewport Pointer"],
    &[],
);
const SCISSOR: Target = Target(
    "SCISSOR_RECT",
    Repeats::PerViewport,
    &["Scissor Rect Pointer"],
    &[],
);
const SLICE_HASH: Target = Target(
    "SLICE_HASH_TABLE",
    Repeats::Once,
    &["Slice Hash Table State Pointer"],
    &["Slice Hash State Pointer Valid"],
);
const COARSE_PIXELS: Target = Target(
    "CPS_STATE",
    Repeats::PerViewport,
    &["Coarse Pixel Shading State Array Pointer"],
    &[],
);

/// The handler for the command `3DSTATE_{name}`, if it is one of these.
pub(super) fn pointers(binder: Binder<'_>, name: &str) -> Option<Bound> {
    let targets: &[Target] = match name {
        "CC_STATE_POINTERS" if binder.generation() == Generation::GEN6 => {
            &[BLEND, DEPTH_STENCIL, COLOR_CALC]
        }
        "CC_STATE_POINTERS" => &[COLOR_CALC],
        "BLEND_STATE_POINTERS" => &[BLEND],
        "DEPTH_STENCIL_STATE_POINTERS" => &[DEPTH_STENCIL],
        "VIEWPORT_STATE_POINTERS" => &[CLIP_VIEWPORT, SF_VIEWPORT, CC_VIEWPORT],
        "VIEWPORT_STATE_POINTERS_CC" => &[CC_VIEWPORT],
        "VIEWPORT_STATE_POINTERS_SF_CLIP" => &[SF_CLIP_VIEWPORT],
        "SCISSOR_STATE_POINTERS" => &[SCISSOR],
        "SLICE_TABLE_STATE_POINTERS" => &[SLICE_HASH],
        "CPS_POINTERS" => &[COARSE_PIXELS],
        _ => return None,
    };
    let bound: Bound<Vec<Pointer>> = targets
        .iter()
        .map(|target| Pointer::bind(binder, target))
        .collect();
    Some(bound.map(|pointers| Box::new(Pointers(pointers)) as _))
}

struct Pointers(Vec<Pointer>);

struct Pointer {
    offset: Slot,
    in_use: Option<Slot>,
    repeats: Repeats,
    /// `BLEND_STATE` and how many of its bytes come before the entries.
    header: Option<(Arc<Layout>, usize)>,
    element: Arc<Layout>,
}

impl Pointer {
    fn bind(binder: Binder<'_>, &Target(name, repeats, pointer, flags): &Target) -> Bound<Self> {
        let (header, element) = if repeats == Repeats::PerRenderTarget {
            let bytes = if binder.generation() >= Generation::GEN8 {
                4
            } else {
                0
            };
            (
                Some((binder.structure(name)?, bytes)),
                binder.structure("BLEND_STATE_ENTRY")?,
            )
        } else {
            (None, binder.structure(name)?)
        };
        Ok(Self {
            offset: binder.any(pointer)?,
            in_use: binder.layout.slot(flags),
            repeats,
            header,
            element,
        })
    }

    fn follow<'d>(&'d self, bytes: &[u8], follower: &mut Follower<'d, '_>) {
        let mut address = follower.address(Base::Dynamic, self.offset.read(bytes));
        if let Some((layout, length)) = &self.header {
            let header = follower.block(Role::Header, layout, address, *length);
            let is_missing = header.is_none();
            follower.add(header, Missing::State(&layout.name), address);
            if is_missing {
                return;
            }
            address += *length as u64;
        }
        let count = match self.repeats {
            Repeats::Once => Count::ONE,
            Repeats::PerViewport => follower.viewports(),
            Repeats::PerRenderTarget => follower.render_targets(),
        };
        follower.array(
            &self.element,
            address,
            count,
            Role::Element,
            Missing::State(&self.element.name),
        );
    }
}

impl Handler for Pointers {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        for pointer in self
            .0
            .iter()
            .filter(|pointer| allows(pointer.in_use, &command.bytes))
        {
            pointer.follow(&command.bytes, follower);
        }
    }

    fn looks_ahead(&self) -> bool {
        self.0
            .iter()
            .any(|pointer| pointer.repeats != Repeats::Once)
    }
}

struct ViewportCount(Slot);

pub(super) fn viewport_count(binder: Binder<'_>) -> Bound {
    Ok(Box::new(ViewportCount(binder.field("Maximum VP Index")?)))
}

impl Handler for ViewportCount {
    fn track(&self, command: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        state.viewports = Some(self.0.read(command.bytes).min(15) as u8 + 1);
    }
}
