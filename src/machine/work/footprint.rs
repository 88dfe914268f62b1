//! The memory that a piece of work may write, found without running it.

use std::ops::Range;
use std::sync::Arc;

use super::stages::StageWork;
use super::view::Work;
use crate::capture::Space;
use crate::eu::SurfaceName;
use crate::hw::rectangle::{Operation, RectangleFields};
use crate::hw::surface::Surface;
use crate::hw::{DrawKind, Meaning, Pipeline, PixelFields, Stage, TargetFields};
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
    /// The last surface state at each index of a render target, and its memory.
    render_targets: [(Vec<u8>, Option<Region>); 8],
    /// The last draw whose kernels write nothing but render targets.
    simple: Option<SimpleDraw>,
    /// The last draw, if it was simple and only the inputs of shaders have been set since.
    steady: Option<SteadyDraw>,
}

/// What a run of small draws has in common. Knowing it saves a further twentieth.
#[derive(Clone, Copy)]
struct SteadyDraw {
    /// A bit for each entry that is written.
    render_targets: u8,
    depth_buffers: [Option<Region>; 2],
}

/// Most draws run the kernels of the draw before. Knowing that saves an eighth of the decode of a trace of small draws.
struct SimpleDraw {
    submission: u64,
    kind: Option<DrawKind>,
    pipeline: Pipeline,
    /// A bit for each entry that its fragment shader writes.
    render_targets: u8,
}

impl Footprints {
    /// Takes note of a command that ran.
    #[inline]
    pub fn note_command(&mut self, meaning: &Meaning) {
        if !meaning.sets_only_inputs && meaning.work.is_none() {
            self.forget_state();
        }
    }

    /// Any state may have changed.
    #[inline]
    pub fn forget_state(&mut self) {
        self.steady = None;
    }

    pub fn of(&mut self, work: &mut Work<'_, '_>) -> &Footprint {
        self.footprint.regions.clear();
        self.footprint.pointers = None;
        let is_triangles = work.kind() == Some(DrawKind::Draw) && !work.can_run();
        match work.kind() {
            _ if is_triangles && self.steady.is_some() => self.add_steady(work),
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
            Some(DrawKind::Dispatch) => _ = self.add_stages(work, false),
            _ => {
                let has_pixels = work.kind().is_none() || !self.drops_primitives(work);
                let simple_targets = self.add_stages(work, has_pixels);
                let depth_buffers = self.add_fixed_function(work, has_pixels);
                self.steady = simple_targets
                    .zip(depth_buffers)
                    .filter(|_| is_triangles)
                    .map(|(render_targets, depth_buffers)| SteadyDraw {
                        render_targets,
                        depth_buffers,
                    });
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

    fn add_steady(&mut self, work: &mut Work<'_, '_>) {
        if let Some(steady) = self.steady {
            self.add_render_targets(steady.render_targets, work);
            self.footprint
                .regions
                .extend(steady.depth_buffers.into_iter().flatten());
        }
    }

    /// Returns a bit for each render target that is written, if the kernels write nothing else.
    fn add_stages(&mut self, work: &mut Work<'_, '_>, has_pixels: bool) -> Option<u8> {
        let (submission, kind, pipeline) =
            (work.command.submission, work.kind(), work.state.pipeline);
        let is_alike = |last: &&SimpleDraw| {
            (last.submission, last.kind) == (submission, kind)
                && last.pipeline.has_kernels_of(pipeline)
        };
        let mut is_simple = true;
        let render_targets = match self.simple.as_ref().filter(is_alike) {
            Some(last) => last.render_targets,
            None => {
                let stages = work.stages();
                let render_targets = stages
                    .iter()
                    .map(StageWork::render_targets)
                    .max()
                    .unwrap_or(0);
                let stores = |stage: &StageWork| {
                    stage.stage == Stage::Compute
                        || stage
                            .kernel
                            .as_ref()
                            .is_some_and(|kernel| has_stores(kernel.accesses()))
                };
                if stages.iter().any(stores) {
                    self.add_all_stores(&stages, has_pixels, work);
                    is_simple = false;
                } else if kind != Some(DrawKind::Dispatch) {
                    self.simple = Some(SimpleDraw {
                        submission,
                        kind,
                        pipeline: *pipeline,
                        render_targets,
                    });
                }
                render_targets
            }
        };
        let written = if has_pixels { render_targets } else { 0 };
        self.add_render_targets(written, work);
        is_simple.then_some(written)
    }

    fn add_render_targets(&mut self, entries: u8, work: &mut Work<'_, '_>) {
        for index in
            (0..u8::BITS - entries.leading_zeros()).filter(|index| entries & 1 << index != 0)
        {
            self.add_render_target(index, work);
        }
    }

    fn add_all_stores(&mut self, stages: &[StageWork], has_pixels: bool, work: &mut Work<'_, '_>) {
        let mut pointers = Vec::new();
        for stage in stages
            .iter()
            .filter(|stage| has_pixels || stage.stage != Stage::Fragment)
        {
            match &stage.kernel {
                Some(kernel) => self.add_stores(stage, kernel.accesses(), &mut pointers, work),
                // A dispatch whose code is missing exists to write something.
                None if stage.stage == Stage::Compute => self.add_entries_from(0, stage, work),
                None => {}
            }
        }
        for buffer in &pointers {
            self.add(Some(buffer.clone()), RegionKind::Buffer);
        }
        self.footprint.pointers = (!pointers.is_empty()).then(|| pointers.into());
    }

    fn add_render_target(&mut self, index: u32, work: &mut Work<'_, '_>) -> Option<()> {
        let (pipeline, surfaces) = (work.state.pipeline, work.state.hardware.surfaces()?);
        let table = pipeline
            .binding_table_address(pipeline.binding_table(Stage::Fragment)?, work.generation());
        let address = work.memory.table_entry(table, index, pipeline)?;
        let state = work
            .memory
            .read_exact(Space::Ppgtt, address, surfaces.byte_length())?;
        let (last_state, region) = &mut self.render_targets[index as usize];
        if *last_state != *state {
            *region = work
                .memory
                .surface(address)
                .and_then(|target| region_of(&target.as_render_target()));
            *last_state = state.into_owned();
        }
        self.footprint.regions.push((*region)?);
        Some(())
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

    /// Returns the depth and stencil buffers that are written, if nothing is streamed out.
    fn add_fixed_function(
        &mut self,
        work: &mut Work<'_, '_>,
        has_pixels: bool,
    ) -> Option<[Option<Region>; 2]> {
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
        let mut written = [None; 2];
        if has_pixels && self.depth_buffers.1 != [None; 2] {
            let is_written = work.writes_depth_buffers(fields);
            written = [0, 1].map(|index| self.depth_buffers.1[index].filter(|_| is_written[index]));
            regions.extend(written.into_iter().flatten());
        }
        if work.kind() == Some(DrawKind::Draw) && fields.streams_out(&work.state) {
            let buffers = work.stream_outputs(fields).into_iter();
            regions.extend(buffers.filter_map(|buffer| Region::new(buffer, RegionKind::Buffer)));
            return None;
        }
        Some(written)
    }
}

fn has_stores(accesses: &Accesses) -> bool {
    !accesses.written_entries.is_empty()
        || accesses.writes_any_entry
        || accesses.writes_bindless
        || accesses.writes_by_pointer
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Event;
    use crate::testing::sample;

    #[test]
    fn what_is_remembered_of_earlier_draws_changes_no_footprint() {
        let mut steady_draws = 0;
        for name in [
            "tgl-gl.aub.zst",
            "tgl-gl-feedback.aub.zst",
            "lnl-vk.aub.zst",
            "dg2-vk-frames.aub.zst",
        ] {
            let decoder = sample(name);
            let (mut walker, mut footprints) = (decoder.events(), Footprints::default());
            while let Some(event) = walker.next() {
                let Event::Command(command) = event else {
                    footprints.forget_state();
                    continue;
                };
                footprints.note_command(decoder.hardware().meaning(command.layout.unwrap()));
                if let Some(mut work) = walker.work(&command) {
                    steady_draws += u32::from(footprints.steady.is_some());
                    let fresh = Footprints::default().of(&mut work).regions.clone();
                    assert_eq!(
                        footprints.of(&mut work).regions,
                        fresh,
                        "{name} at {:#x}",
                        command.address
                    );
                }
            }
        }
        assert!(steady_draws > 0);
    }
}
