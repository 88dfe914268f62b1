//! What rectangles and `3DSTATE_WM_HZ_OP` write to the depth and stencil buffers.

use std::ops::Range;

use super::Unmodelled;
use crate::hw::binder::Optional;
use crate::hw::depth_operation::DepthOperation;
use crate::hw::hardware::Hardware;
use crate::hw::state_fields::{InForce, StateField};
use crate::hw::surface::Surface;
use crate::hw::targets::TargetFields;

const COMPARE_ALWAYS: u64 = 0;
const STENCIL_KEEP: u64 = 0;
const STENCIL_REPLACE: u64 = 2;

/// Where the values that go to a depth or stencil buffer come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    /// A float's bits for depth, and a number for stencil.
    Constant(u32),
    /// The z of the rectangle's vertices.
    VertexDepth,
    ByShader,
}

/// The buffers that are written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DepthWrites {
    pub depth: Option<(Surface, Written)>,
    pub stencil: Option<(Surface, Written)>,
}

impl DepthWrites {
    pub fn iter(self) -> impl Iterator<Item = (Surface, Written)> {
        self.depth.into_iter().chain(self.stencil)
    }
}

pub(super) struct DepthFields {
    targets: TargetFields,
    /// A flag and a function each.
    depth_test: [StateField; 2],
    stencil_test: [StateField; 2],
    is_two_sided: StateField,
    stencil_operation: StateField,
    stencil_mask: StateField,
    stencil_reference: StateField,
    has_depth_offset: StateField,
    computes_depth: StateField,
    computes_stencil: StateField,
    kills_pixels: StateField,
    has_shader: StateField,
}

impl DepthFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |name: &str| hardware.state_field("3DSTATE_WM_DEPTH_STENCIL", &[name]);
        let shader = |name: &str| hardware.state_field("3DSTATE_PS_EXTRA", &[name]);
        Self {
            targets: TargetFields::bind(hardware),
            depth_test: ["Depth Test Enable", "Depth Test Function"].map(field),
            stencil_test: ["Stencil Test Enable", "Stencil Test Function"].map(field),
            is_two_sided: field("Double Sided Stencil Enable"),
            stencil_operation: field("Stencil Pass Depth Pass Op"),
            stencil_mask: field("Stencil Write Mask"),
            stencil_reference: field("Stencil Reference Value"),
            has_depth_offset: hardware
                .state_field("3DSTATE_RASTER", &["Global Depth Offset Enable Solid"]),
            computes_depth: shader("Pixel Shader Computed Depth Mode"),
            computes_stencil: shader("Pixel Shader Computes Stencil"),
            kills_pixels: shader("Pixel Shader Kills Pixel"),
            has_shader: shader("Pixel Shader Valid"),
        }
    }

    pub fn writes(&self, state: &impl InForce) -> Result<DepthWrites, Unmodelled> {
        let can_fail = |[flag, function]: [StateField; 2]| {
            flag.is_set(state) && function.read(state) != Some(COMPARE_ALWAYS)
        };
        if can_fail(self.depth_test) || can_fail(self.stencil_test) {
            return Err("a depth or stencil test");
        }
        let writes = DepthWrites {
            depth: self.depth(state)?,
            stencil: self.stencil(state)?,
        };
        let shader_has = |flag: StateField| self.has_shader.is_set(state) && flag.is_set(state);
        if shader_has(self.computes_depth) && writes.depth.is_none() && writes.stencil.is_some() {
            return Err("a shader's depth that goes nowhere");
        }
        let kills = shader_has(self.kills_pixels);
        if kills && writes.iter().any(|(_, from)| from != Written::ByShader) {
            return Err("depth or stencil writes that a shader may discard");
        }
        Ok(writes)
    }

    fn depth(&self, state: &impl InForce) -> Result<Option<(Surface, Written)>, Unmodelled> {
        let targets = &self.targets;
        let Some(buffer) = targets
            .depth(state)
            .filter(|_| targets.may_write_depth(state))
        else {
            return Ok(None);
        };
        if self.has_shader.is_set(state) && self.computes_depth.is_set(state) {
            Ok(Some((buffer, Written::ByShader)))
        } else if self.has_depth_offset.is_set(state) {
            Err("a depth offset")
        } else {
            Ok(Some((buffer, Written::VertexDepth)))
        }
    }

    fn stencil(&self, state: &impl InForce) -> Result<Option<(Surface, Written)>, Unmodelled> {
        let is_on = self.stencil_test[0].is_set(state) && self.targets.may_write_stencil(state);
        let Some(buffer) = self.targets.stencil(state).filter(|_| is_on) else {
            return Ok(None);
        };
        let from = match self.has_shader.is_set(state) && self.computes_stencil.is_set(state) {
            true => Some(Written::ByShader),
            false => {
                (self.stencil_reference.read(state)).map(|value| Written::Constant(value as u32))
            }
        };
        match (
            self.stencil_operation.read(state),
            self.stencil_mask.read(state),
            from,
        ) {
            _ if self.is_two_sided.is_set(state) => Err("two-sided stencil"),
            (Some(STENCIL_KEEP), ..) | (_, Some(0), _) => Ok(None),
            (Some(STENCIL_REPLACE), Some(0xff), Some(from)) => Ok(Some((buffer, from))),
            _ => Err("a stencil operation other than replacing all bits"),
        }
    }
}

/// The fields of `3DSTATE_WM_HZ_OP`, which clears or resolves the first layer of the bound buffers with no draw.
pub(crate) struct DepthClearFields {
    targets: TargetFields,
    is_whole: Optional,
    is_scissored: Optional,
    /// The first pixel along each axis, and the one past the last.
    area: [[Optional; 2]; 2],
    stencil_value: Optional,
    /// From Xe2 on the command holds the value itself.
    depth_value: Optional,
    earlier_depth_value: StateField,
}

impl DepthClearFields {
    pub fn bind(hardware: &Hardware) -> Option<Self> {
        let binder = hardware.binder("3DSTATE_WM_HZ_OP")?;
        let edge = |axis, end| binder.optional(&format!("Clear Rectangle {axis} {end}"));
        Some(Self {
            targets: TargetFields::bind(hardware),
            is_whole: binder.optional("Full Surface Depth and Stencil Clear"),
            is_scissored: binder.optional("Scissor Rectangle Enable"),
            area: ["X", "Y"].map(|axis| ["Min", "Max"].map(|end| edge(axis, end))),
            stencil_value: binder.optional("Stencil Clear Value"),
            depth_value: binder.optional("Depth Clear Value"),
            earlier_depth_value: hardware
                .state_field("3DSTATE_CLEAR_PARAMS", &["Depth Clear Value"]),
        })
    }

    /// The columns and rows that the command in `bytes` clears.
    pub fn area(&self, bytes: &[u8]) -> [Range<u32>; 2] {
        self.area.map(
            |edges| match edges.map(|edge| edge.read_or_zero(bytes) as u32) {
                _ if self.is_whole.is_set(bytes) => 0..u32::MAX,
                [first, end] => first..end,
            },
        )
    }

    /// The depth that cleared blocks stand for before Xe2, as a float's bits.
    pub fn value_in_force(&self, state: &impl InForce) -> Option<u32> {
        self.earlier_depth_value.read(state).map(|bits| bits as u32)
    }

    /// A resolve keeps what the buffers stand for, and so writes nothing.
    pub fn writes(
        &self,
        bytes: &[u8],
        operation: DepthOperation,
        state: &impl InForce,
    ) -> Result<DepthWrites, Unmodelled> {
        if self.is_scissored.is_set(bytes) {
            return Err("a scissor");
        }
        let cleared = |is_cleared: bool, buffer: Option<Surface>, value: Option<u64>| {
            let Some(buffer) = buffer.filter(|_| is_cleared) else {
                return Ok(None);
            };
            let value = value.ok_or("a clear value that the capture lacks")?;
            Ok::<_, Unmodelled>(Some((buffer, Written::Constant(value as u32))))
        };
        let depth = (self.depth_value.read(bytes)).or(self.earlier_depth_value.read(state));
        let stencil = self.stencil_value.read(bytes);
        Ok(DepthWrites {
            depth: cleared(operation.clears_depth, self.targets.depth(state), depth)?,
            stencil: cleared(
                operation.clears_stencil,
                self.targets.stencil(state),
                stencil,
            )?,
        })
    }
}
