//! What a command tells of the engine and the hardware context that it was meant for.

use super::commands::Meaning;
use super::section::Section;
use super::work::DrawKind;
use crate::device::EngineClass;

/// The work that a batch is for, as far as one of its commands shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Workload {
    Render,
    Compute,
    Video(EngineClass),
}

/// Bits 31:16 of the header of `PIPELINE_SELECT`, from G45 on.
pub(super) const PIPELINE_SELECT: u32 = 0x6904;
pub(super) const SELECTS_GPGPU: u32 = 2;

/// `has_flushed_dw` says that an `MI_FLUSH_DW` came before, which no render or compute engine has.
///
/// Video commands share their opcodes with those of the compute pipeline, so only that tells the two apart.
pub(crate) fn workload(header: u32, meaning: &Meaning, has_flushed_dw: bool) -> Option<Workload> {
    let is_in_media_range = header >> 27 == 0b01110;
    if has_flushed_dw && is_in_media_range {
        return Some(Workload::Video(EngineClass::Video));
    }
    if header >> 16 == PIPELINE_SELECT {
        // iris selects the 3D pipeline for a moment in its compute context too, so that shows nothing.
        return (header & 3 == SELECTS_GPGPU).then_some(Workload::Compute);
    }
    // Before it selects the compute pipeline, Gen9 must be sent a pointer of the blend state, so that shows nothing either.
    let kind = meaning
        .work
        .as_ref()
        .map(|work| work.kind(&header.to_le_bytes()));
    match (kind, meaning.home.map(|home| home.section)) {
        (Some(DrawKind::Draw | DrawKind::Mesh), _) => Some(Workload::Render),
        (Some(DrawKind::Dispatch), _) | (_, Some(Section::Compute)) => Some(Workload::Compute),
        (_, Some(section))
            if section.is_3d() && !matches!(section, Section::Other3d | Section::Blend) =>
        {
            Some(Workload::Render)
        }
        _ => None,
    }
}
