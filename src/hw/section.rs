//! Where in the pipeline each piece of state belongs.

use super::stage::Stage;
use super::work::DrawKind;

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
    Video,
}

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
            Self::Video => "video",
        }
    }

    /// Whether it is a unit of the 3D pipeline.
    pub fn is_3d(self) -> bool {
        (Self::VertexFetch..=Self::Other3d).contains(&self)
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
    pub fn serves(self, kind: DrawKind) -> bool {
        match self {
            Self::Draw | Self::Registers => true,
            Self::Context => !matches!(kind, DrawKind::Blit | DrawKind::Video),
            Self::Video => kind == DrawKind::Video,
            Self::Compute => kind == DrawKind::Dispatch,
            Self::Blitter => kind == DrawKind::Blit,
            _ => matches!(kind, DrawKind::Draw | DrawKind::Mesh),
        }
    }
}
