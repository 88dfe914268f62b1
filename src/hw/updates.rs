//! How commands change a context's [`Pipeline`].

use super::binder::{Binder, Bound};
use super::codecs::{Pipe, VideoProgress, VideoWork, is_piece};
use super::heaps::HeapFields;
use super::pipeline::{Base, Pipeline};
use super::pointers::StagePointers;
use super::shaders::{StageFields, WidthRule};
use super::stage::Stage;
use crate::device::Generation;
use crate::spec::Slot;

/// Applies the bytes of one command or struct.
pub(super) type Update = Box<dyn Fn(&[u8], &mut Pipeline) + Send + Sync>;

pub(super) fn bases(binder: Binder<'_>) -> Bound<Update> {
    let generation = binder.generation();
    let mut heaps = Vec::new();
    for (base, since) in [
        (Base::General, Generation::GEN4),
        (Base::Surface, Generation::GEN4),
        (Base::IndirectObject, Generation::GEN4),
        (Base::Instruction, Generation::GEN5),
        (Base::Dynamic, Generation::GEN6),
    ] {
        if generation >= since {
            heaps.push((base, HeapFields::bind(binder, base)?));
        }
    }
    if let Ok(fields) = HeapFields::bind(binder, Base::BindlessSurface) {
        heaps.push((Base::BindlessSurface, fields));
    }
    Ok(Box::new(move |bytes, pipeline| {
        for (base, fields) in &heaps {
            if let Some(address) = fields.read(bytes) {
                pipeline.bases[*base as usize] = address;
                pipeline.has_bases |= *base == Base::Instruction || generation < Generation::GEN5;
            }
        }
    }))
}

pub(super) fn binding_table_pool(binder: Binder<'_>) -> Bound<Update> {
    let address = binder.field("Binding Table Pool Base Address")?;
    let enable = binder.optional("Binding Table Pool Enable");
    let is_always_on = binder.generation() >= Generation::GEN12_5;
    Ok(Box::new(move |bytes, pipeline| {
        let is_on = is_always_on || enable.is_set_or_absent(bytes);
        pipeline.binding_table_pool =
            Some(address.read(bytes)).filter(|address| is_on && *address != 0);
    }))
}

/// The command or struct that gives `stage` its kernels.
pub(super) fn stage(binder: Binder<'_>, stage: Stage) -> Bound<Update> {
    let fields = StageFields::bind(binder, stage)?;
    // Before Gen7 the fragment stage's switch is in the same place as its kernels.
    let switch = binder.optional("Thread Dispatch Enable");
    Ok(Box::new(move |bytes, pipeline| {
        pipeline.stages[stage as usize] = Some(fields.state(bytes));
        if switch.exists() {
            pipeline.switches[stage as usize] = Some(switch.is_set(bytes));
        }
    }))
}

/// A flag without which `stage` is off, whatever its own command says.
pub(super) fn switch(binder: Binder<'_>, stage: Stage, flag: &str) -> Option<Update> {
    let flag = binder.field(flag).ok()?;
    Some(Box::new(move |bytes, pipeline| {
        pipeline.switches[stage as usize] = Some(flag.is_set(bytes));
    }))
}

/// On Gen4 and Gen5 the command that points to these units also turns them off.
pub(super) fn optional_units(binder: Binder<'_>) -> Update {
    let units = [
        (Stage::Geometry, binder.optional("GS Enable")),
        (Stage::Clip, binder.optional("Clip Enable")),
    ];
    Box::new(move |bytes, pipeline| {
        for (stage, enable) in units {
            if !enable.is_set_or_absent(bytes) {
                pipeline.stages[stage as usize] = Some(Default::default());
            }
        }
    })
}

pub(super) fn binding_tables(binder: Binder<'_>, stages: &[Stage]) -> Bound<Update> {
    let tables = StagePointers::binding_tables(binder, stages)?;
    Ok(Box::new(move |bytes, pipeline| {
        for (stage, offset) in tables.changed(bytes) {
            pipeline.binding_tables[stage as usize] = Some(offset as u32);
        }
    }))
}

pub(super) fn viewports(binder: Binder<'_>) -> Bound<Update> {
    let last = binder.field("Maximum VP Index")?;
    Ok(Box::new(move |bytes, pipeline| {
        pipeline.viewports = Some(last.read(bytes).min(15) as u8 + 1);
    }))
}

pub(super) fn topology() -> Update {
    // Gen8's built-in definition has no fields, and this one has never moved.
    const TOPOLOGY: Slot = Slot::new(32, 6);
    Box::new(|bytes, pipeline| pipeline.topology = Some(TOPOLOGY.read(bytes) as u8))
}

pub(super) fn dispatch_width(binder: Binder<'_>) -> Bound<Update> {
    let width = WidthRule::Log(binder.field("SIMD Size")?);
    Ok(Box::new(move |bytes, pipeline| {
        pipeline.dispatch_simd = width.read(bytes).simd();
    }))
}

pub(super) fn argument_stride(binder: Binder<'_>) -> Bound<Update> {
    let enable = binder.field("Byte Stride Enable")?;
    let stride = binder.field("Byte Stride")?;
    Ok(Box::new(move |bytes, pipeline| {
        pipeline.argument_stride = enable.is_set(bytes).then(|| stride.read(bytes) as u32);
    }))
}

/// Follows the choice of a codec, and counts the pieces of a frame.
pub(super) fn video(binder: Binder<'_>, name: &str) -> Option<Update> {
    if is_piece(name) {
        return Some(Box::new(|_, pipeline| {
            pipeline.video.pieces = pipeline.video.pieces.saturating_add(1);
        }));
    } else if name == "AVP_TILE_CODING" {
        let position = ["Column", "Row"]
            .map(|axis| binder.optional(&format!("Tile {axis} Position in SB Unit")));
        return Some(Box::new(move |bytes, pipeline| {
            let is_first = position.iter().all(|axis| !axis.is_set(bytes));
            // Drivers select the pipe again for each tile of AV1, so only its position tells that a frame goes on.
            pipeline.video.pieces = u8::from(!is_first);
        }));
    }
    let pipe = Pipe::selected_by(name)?;
    let layout = binder.definitions.layout(name)?.clone();
    Some(Box::new(move |bytes, pipeline| {
        let work = VideoWork::selected_by(&layout, bytes);
        pipeline.video = VideoProgress {
            selected: work.map(|work| (pipe, work)),
            pieces: 0,
        };
    }))
}
