//! What a dispatch gives each work-group of its kernel.

use crate::hw::surface::SurfaceKind;
use crate::hw::{Base, LaunchFields, Location, Scratch, Stage};
use crate::machine::Work;
use crate::machine::work::StageWork;

/// Each figure is `None` where the capture or the definitions do not give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Launch {
    /// Only a walker that makes the local ids itself is told the shape.
    pub local_size: Option<[u32; 3]>,
    pub local_invocations: Option<u32>,
    pub threads: Option<u64>,
    pub shared_memory_bytes: Option<u64>,
    /// For each thread.
    pub scratch_bytes: Option<u64>,
    pub barrier: Option<bool>,
    /// What all threads share and what each gets for itself, together.
    pub push_constant_bytes: Option<u64>,
}

impl Launch {
    pub(super) fn of(dispatch: &mut Work<'_, '_>) -> Option<Self> {
        let fields = dispatch.meaning.work.as_ref()?;
        let local = fields.local.read(&dispatch.command.bytes);
        let descriptor = dispatch.descriptor();
        let needs = descriptor.and_then(|descriptor| {
            Some(
                descriptor
                    .meaning
                    .descriptor
                    .as_ref()?
                    .read(&descriptor.bytes),
            )
        });
        let (needs, stage) = (needs.unwrap_or_default(), dispatch.stage(Stage::Compute));
        let loaded_bytes = || {
            needs
                .thread_constant_bytes?
                .checked_mul(needs.threads?)?
                .checked_add(needs.shared_constant_bytes)
        };
        Some(Self {
            local_size: local.dimensions,
            local_invocations: local.invocations,
            threads: needs.threads,
            shared_memory_bytes: needs.shared_memory_bytes,
            scratch_bytes: scratch_bytes(dispatch, stage.as_ref()),
            barrier: needs.has_barrier,
            push_constant_bytes: match fields.has_own_descriptor() {
                true => stage.map(|stage| stage.state.indirect_data.into()),
                false => loaded_bytes(),
            },
        })
    }
}

fn scratch_bytes(dispatch: &mut Work<'_, '_>, stage: Option<&StageWork>) -> Option<u64> {
    let offsets = match dispatch
        .fields(LaunchFields::bind)
        .scratch(&dispatch.state)?
    {
        Scratch::Plain { bytes_each, .. } => return Some(bytes_each),
        Scratch::Surface(offsets) => offsets,
    };
    let pipeline = dispatch.state.pipeline;
    let surfaces = offsets.iter().filter_map(|offset| {
        dispatch
            .memory
            .surface(pipeline.address(Location::InHeap(Base::Surface, *offset)))
    });
    let sizes: Vec<u64> = surfaces
        .filter(|surface| surface.kind == SurfaceKind::Scratch)
        .map(|surface| surface.pitch.into())
        .collect();
    // Offset 0 is also how drivers say that there is no scratch space, so there only the kernel can tell.
    let uses_scratch = stage
        .and_then(|stage| stage.kernel.as_ref())
        .is_some_and(|kernel| kernel.accesses().uses_scratch);
    match sizes[..] {
        _ if offsets == [0] && (sizes.is_empty() || !uses_scratch) => Some(0),
        [size] => Some(size),
        [size, other] if size == other => Some(size),
        _ => None,
    }
}
