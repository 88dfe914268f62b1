//! The memory that a piece of work may write, found without running it.

use std::ops::Range;
use std::sync::Arc;

use super::stages::StageWork;
use super::view::Work;
use crate::eu::SurfaceName;
use crate::hw::rectangle::{Operation, RectangleFields};
use crate::hw::surface::Surface;
use crate::hw::{DrawKind, MAX_DESCRIPTOR_TABLE_HINT, PixelFields, Stage, TargetFields};
use crate::isa::Accesses;
use crate::machine::journal::{Footprint, Region, RegionKind, Time};
use crate::reach::{Action, Target};

/// How far a binding table is read for a kernel that computes its index, unless the driver gives its length.
const GUESSED_TABLE_ENTRIES: u32 = 64;

/// Works out footprints. Draw after draw has the same depth buffer, so it remembers the last.
#[derive(Default)]
pub(in crate::machine) struct Footprints {
    footprint: Footprint,
    fields: Option<Arc<TargetFields>>,
    pixel_fields: Option<Arc<PixelFields>>,
    /// The times of the settings that gave the depth and stencil buffers, and the memory of those.
    depth_buffers: ([Option<Time>; 2], [Option<Region>; 2]),
    /// The last surface at each index of a render target, and its memory.
    render_targets: [Option<(Surface, Option<Region>)>; 8],
}

impl Footprints {
    pub fn of(&mut self, work: &mut Work<'_, '_>) -> &Footprint {
        self.footprint.regions.clear();
        self.footprint.pointers = None;
        match work.kind() {
            Some(DrawKind::Blit) => {
                let written = work.blit().and_then(|blit| blit.destination.byte_range());
                self.add(written, RegionKind::Blit);
            }
            Some(DrawKind::Video) => {
                let buffers = work.video_frame().unwrap_or_default().buffers;
                for buffer in buffers.iter().filter(|buffer| buffer.role.is_written()) {
                    self.add(Some(buffer.range()), RegionKind::Image);
                }
            }
            Some(DrawKind::Draw) if work.can_run() && only_changes_compression(work) => {}
            // Its own kernel stores only to the rays' stacks.
            Some(DrawKind::Dispatch) if work.traces_rays() => {}
            Some(DrawKind::Dispatch) => self.add_stages(work, false),
            _ => {
                let has_pixels = work.kind().is_none() || !self.drops_primitives(work);
                self.add_stages(work, has_pixels);
                self.add_fixed_function(work, has_pixels);
            }
        }
        self.footprint.regions.sort_unstable();
        self.footprint.regions.dedup();
        &self.footprint
    }

    fn add(&mut self, range: Option<Range<u64>>, kind: RegionKind) {
        self.footprint
            .regions
            .extend(range.and_then(|range| Region::new(range, kind)));
    }

    /// On DG2 drivers follow each copy with draws that the clipper rejects, while its target is still bound.
    fn drops_primitives(&mut self, work: &Work<'_, '_>) -> bool {
        let fields = (self.pixel_fields).get_or_insert_with(|| work.fields(PixelFields::bind));
        fields.drops_primitives(&work.state)
    }

    fn add_stages(&mut self, work: &mut Work<'_, '_>, has_pixels: bool) {
        let mut pointers = Vec::new();
        for stage in work.stages() {
            match stage.stage {
                Stage::Fragment if has_pixels => self.add_render_targets(&stage, work),
                Stage::Fragment => continue,
                _ => {}
            }
            match &stage.kernel {
                Some(kernel) => self.add_stores(&stage, kernel.accesses(), &mut pointers, work),
                // A dispatch whose code is missing exists to write something.
                None if stage.stage == Stage::Compute => self.add_entries_from(0, &stage, work),
                None => {}
            }
        }
        for buffer in &pointers {
            self.add(Some(buffer.clone()), RegionKind::Buffer);
        }
        self.footprint.pointers = (!pointers.is_empty()).then(|| pointers.into());
    }

    fn add_render_targets(&mut self, fragment: &StageWork, work: &mut Work<'_, '_>) {
        for (index, target) in work.render_targets(fragment) {
            let last = &mut self.render_targets[index as usize];
            last.take_if(|(known, _)| *known != target);
            let (_, region) = last.get_or_insert_with(|| (target, region_of(&target)));
            self.footprint.regions.extend(*region);
        }
    }

    fn add_stores(
        &mut self,
        stage: &StageWork,
        accesses: &Accesses,
        pointers: &mut Vec<Range<u64>>,
        work: &mut Work<'_, '_>,
    ) {
        for entry in accesses.written_entries.iter() {
            self.add_surface(SurfaceName::Entry(entry as u8), stage, work);
        }
        if !(accesses.writes_any_entry || accesses.writes_bindless || accesses.writes_by_pointer) {
            return;
        }
        for store in work
            .reached(stage)
            .into_iter()
            .filter(|found| found.action == Action::Store)
        {
            match store.target {
                Target::Surface(name) => self.add_surface(name, stage, work),
                Target::Surfaces(SurfaceName::Entry(first)) => {
                    self.add_entries_from(first, stage, work)
                }
                Target::Buffer {
                    address,
                    bytes: Some(bytes),
                } => pointers.push(address..address.saturating_add(bytes)),
                Target::Buffer {
                    address,
                    bytes: None,
                } => pointers.push(address..work.memory.end_of_buffer(address)),
                // Where the kernel does not tell, whatever its constants hold may be meant.
                Target::Surfaces(_) | Target::UntoldSurface => {
                    self.footprint
                        .regions
                        .extend(work.held_surfaces(stage).iter().filter_map(region_of));
                }
                Target::UntoldPointer => pointers.extend(work.held_pointers(stage)),
            }
        }
    }

    fn add_surface(&mut self, name: SurfaceName, stage: &StageWork, work: &mut Work<'_, '_>) {
        let surface = work
            .memory
            .named_surface(name, stage.table, work.state.pipeline);
        self.footprint
            .regions
            .extend(surface.as_ref().and_then(region_of));
    }

    fn add_entries_from(&mut self, first: u8, stage: &StageWork, work: &mut Work<'_, '_>) {
        let length = u32::from(stage.state.table_entries).max(GUESSED_TABLE_ENTRIES);
        for entry in (first..=u8::MAX).take_while(|entry| u32::from(*entry) < length) {
            self.add_surface(SurfaceName::Entry(entry), stage, work);
        }
    }

    fn add_fixed_function(&mut self, work: &mut Work<'_, '_>, has_pixels: bool) {
        let fields = self
            .fields
            .get_or_insert_with(|| work.fields(TargetFields::bind));
        let regions = &mut self.footprint.regions;
        let times = fields
            .depth_commands()
            .map(|command| Some(work.state.setting(command)?.time));
        if self.depth_buffers.0 != times {
            self.depth_buffers = (
                times,
                work.depth_buffers(fields).map(|buffer| region_of(&buffer?)),
            );
        }
        if has_pixels && self.depth_buffers.1 != [None; 2] {
            let buffers = self
                .depth_buffers
                .1
                .into_iter()
                .zip(work.writes_depth_buffers(fields));
            regions
                .extend(buffers.filter_map(|(region, is_written)| region.filter(|_| is_written)));
        }
        if work.kind() == Some(DrawKind::Draw) && fields.streams_out(&work.state) {
            let buffers = work.stream_outputs(fields).into_iter();
            regions.extend(buffers.filter_map(|buffer| Region::new(buffer, RegionKind::Buffer)));
        }
    }
}

/// Surfaces are kept by their logical contents, which a resolve leaves as they are.
fn only_changes_compression(work: &Work<'_, '_>) -> bool {
    let operation = work.fields(RectangleFields::bind).operation(&work.state);
    matches!(operation, Operation::Resolve | Operation::ResetAux)
}

fn region_of(surface: &Surface) -> Option<Region> {
    match surface.is_buffer() {
        true => Region::new(
            surface.address..surface.address.saturating_add(surface.buffer_bytes()),
            RegionKind::Buffer,
        ),
        false => Region::new(surface.view_range()?, RegionKind::Image),
    }
}
