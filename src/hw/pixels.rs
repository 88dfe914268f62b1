//! The state that says whether a draw reaches the pixel pipeline, and what it asks of the depth and stencil buffers there.

use super::depth_operation::DepthOperation;
use super::hardware::Hardware;
use super::state_fields::{InForce, StateField};
use crate::device::Generation;

const REJECT_ALL: u64 = 3;

pub(crate) struct PixelFields {
    generation: Generation,
    clips: StateField,
    clip_mode: StateField,
    discards: StateField,
    tests: [StateField; 2],
    tests_bounds: StateField,
    clears_depth: StateField,
    resolves_depth: [StateField; 2],
}

impl PixelFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |command: &str, name: &str| hardware.state_field(command, &[name]);
        let resolves = [
            "Depth Buffer Resolve Enable",
            "Hierarchical Depth Buffer Resolve Enable",
        ];
        Self {
            generation: hardware.generation(),
            clips: field("3DSTATE_CLIP", "Clip Enable"),
            clip_mode: field("3DSTATE_CLIP", "Clip Mode"),
            discards: hardware.state_field(
                "3DSTATE_STREAMOUT",
                &["Rendering Disable", "API Rendering Disable"],
            ),
            tests: ["Depth Test Enable", "Stencil Test Enable"]
                .map(|name| field("3DSTATE_WM_DEPTH_STENCIL", name)),
            tests_bounds: field("3DSTATE_DEPTH_BOUNDS", "Depth Bounds Test Enable"),
            clears_depth: field("3DSTATE_WM", "Depth Buffer Clear"),
            resolves_depth: resolves.map(|name| field("3DSTATE_WM", name)),
        }
    }

    /// Whether every primitive is dropped before it becomes pixels.
    pub fn drops_primitives(&self, state: &impl InForce) -> bool {
        self.discards.is_set(state)
            || self.clips.is_set(state) && self.clip_mode.read(state) == Some(REJECT_ALL)
    }

    /// Whether it may test against the depth buffer, and the stencil buffer.
    pub fn tests(&self, state: &impl InForce) -> [bool; 2] {
        let [depth, stencil] = self.tests.map(|flag| flag.read(state) != Some(0));
        [depth || self.tests_bounds.is_set(state), stencil]
    }

    /// Before Gen8, the depth buffer is cleared and resolved by drawing a rectangle.
    pub fn depth_operation(&self, state: &impl InForce) -> Option<DepthOperation> {
        let operation = DepthOperation {
            clears_depth: self.clears_depth.is_set(state),
            clears_stencil: false,
            resolves: self.resolves_depth.iter().any(|flag| flag.is_set(state)),
        };
        (self.generation < Generation::GEN8 && operation != DepthOperation::default())
            .then_some(operation)
    }
}
