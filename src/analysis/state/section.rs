//! Where in the pipeline each piece of state belongs.

use crate::walk::{DrawKind, Stage};

/// In the order that work flows through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Section {
    /// The command that draws.
    Draw,
    Context,
    Registers,
    VertexFetch,
    Vertex,
    TessControl,
    TessEval,
    Geometry,
    StreamOutput,
    Task,
    Mesh,
    Clip,
    Raster,
    Fragment,
    DepthStencil,
    Blend,
    Other3d,
    Compute,
    Blitter,
}

/// Parts of names, and the section of a command or struct whose name holds one. The first match wins.
const BY_NAME: &[(&[&str], Section)] = &[
    (&["MEDIA_", "CFE_", "GPGPU_"], Section::Compute),
    (&["XY_"], Section::Blitter),
    (&["BINDING_TABLE_POOL", "3DSTATE_BTD"], Section::Context),
    (
        &["3DSTATE_VF", "VERTEX_", "INDEX_BUFFER"],
        Section::VertexFetch,
    ),
    (
        &["STREAMOUT", "3DSTATE_SO_", "SVB_INDEX"],
        Section::StreamOutput,
    ),
    (&["TASK"], Section::Task),
    (&["MESH"], Section::Mesh),
    (
        &[
            "DEPTH_OFFSET",
            "SF_",
            "_SF",
            "RAST",
            "SCISSOR",
            "STIPPLE",
            "AA_LINE",
            "MULTISAMPLE",
        ],
        Section::Raster,
    ),
    (
        &["SAMPLE_", "DRAWING_", "3DSTATE_SBE", "CPS", "COARSE_PIXEL"],
        Section::Raster,
    ),
    (&["CLIP", "PRIMITIVE_REPLICATION"], Section::Clip),
    (
        &[
            "DEPTH",
            "STENCIL",
            "CLEAR_PARAMS",
            "HZ_OP",
            "CC_VIEWPORT",
            "POINTERS_CC",
        ],
        Section::DepthStencil,
    ),
    (
        &["BLEND", "COLOR_CALC", "CC_STATE", "CONSTANT_COLOR"],
        Section::Blend,
    ),
    (&["3DSTATE_WM", "3DSTATE_PS", "WM_STATE"], Section::Fragment),
    (&["VS_STATE"], Section::Vertex),
    (&["GS_STATE"], Section::Geometry),
    (
        &["3DSTATE_", "URB_", "CONSTANT_BUFFER", "SLICE_", "SWTESS_"],
        Section::Other3d,
    ),
];

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Context => "context",
            Self::Registers => "registers",
            Self::VertexFetch => "vertex fetch",
            Self::Vertex => "vertex shader",
            Self::TessControl => "tessellation control",
            Self::TessEval => "tessellation evaluation",
            Self::Geometry => "geometry shader",
            Self::StreamOutput => "stream output",
            Self::Task => "task shader",
            Self::Mesh => "mesh shader",
            Self::Clip => "clipping",
            Self::Raster => "rasterization",
            Self::Fragment => "fragment shader",
            Self::DepthStencil => "depth and stencil",
            Self::Blend => "blending",
            Self::Other3d => "other 3D state",
            Self::Compute => "compute",
            Self::Blitter => "blitter",
        }
    }

    pub(super) fn of_name(name: &str) -> Self {
        let found = BY_NAME
            .iter()
            .find(|(parts, _)| parts.iter().any(|part| name.contains(part)));
        found.map_or(Self::Context, |(_, section)| *section)
    }

    pub fn of_stage(stage: Stage) -> Self {
        match stage {
            Stage::Vertex => Self::Vertex,
            Stage::TessControl => Self::TessControl,
            Stage::TessEval => Self::TessEval,
            Stage::Geometry => Self::Geometry,
            Stage::Clip => Self::Clip,
            Stage::Setup => Self::Raster,
            Stage::Task => Self::Task,
            Stage::Mesh => Self::Mesh,
            Stage::Fragment => Self::Fragment,
            Stage::Compute => Self::Compute,
        }
    }

    /// Whether it is part of the pipeline that draws of `kind` run on.
    pub(super) fn serves(self, kind: DrawKind) -> bool {
        match self {
            Self::Draw | Self::Registers => true,
            Self::Context => kind != DrawKind::Blit,
            Self::Compute => kind == DrawKind::Dispatch,
            Self::Blitter => kind == DrawKind::Blit,
            _ => matches!(kind, DrawKind::Draw | DrawKind::Mesh),
        }
    }
}
