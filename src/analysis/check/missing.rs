//! The `missing-state` rule: whether a context has set all that a draw needs.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::draws::{fetched_buffers, is_indexed, runs};
use super::finding::{Rule, Severity};
use super::report::Report;
use crate::hw::requirements::{NeededBy, Requirements};
use crate::hw::{DrawKind, FetchFields, Hardware, Stage};
use crate::machine::Work;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lack {
    Command(&'static str),
    VertexBuffer(u32),
}

pub(super) struct MissingState {
    requirements: Arc<Requirements>,
    fetch: Arc<Option<FetchFields>>,
    /// Each lack is reported once for each context.
    reported: FxHashSet<(u64, Lack)>,
    /// The contexts on which commands went unseen.
    excused: FxHashSet<u64>,
}

impl MissingState {
    pub fn new(hardware: &Hardware) -> Self {
        Self {
            requirements: hardware.bound(Requirements::bind),
            fetch: hardware.bound(FetchFields::bind),
            reported: FxHashSet::default(),
            excused: FxHashSet::default(),
        }
    }

    pub fn excuse(&mut self, context: u64) {
        self.excused.insert(context);
    }

    pub fn check<'d>(&mut self, work: &Work<'_, 'd>, context: u64, report: &mut Report<'d>) {
        if work.memory.decoder().capture().is_partial() || self.excused.contains(&context) {
            return;
        }
        let renders = matches!(work.kind(), Some(DrawKind::Draw | DrawKind::Mesh));
        for (lack, may_be_set_apart) in self.lacks(work) {
            let culprit = report.blame(work.command);
            if !culprit.is_selected || !self.reported.insert((context, lack)) {
                continue;
            }
            let what = match lack {
                Lack::Command(name) => name.to_owned(),
                Lack::VertexBuffer(index) => format!("vertex buffer {index}"),
            };
            let (severity, cause) =
                if !may_be_set_apart && self.requirements.shows_start(renders, &work.state) {
                    (Severity::Error, "this context never set")
                } else {
                    (
                        Severity::Warning,
                        "was never set, unless before the trace began",
                    )
                };
            report.add(
                &culprit,
                Rule::MissingState,
                severity,
                format!("it needs {what}, which {cause}"),
                None,
            );
        }
    }

    /// All that `work` lacks, each with whether drivers send it apart from the rest of a context's start.
    fn lacks(&self, work: &Work<'_, '_>) -> Vec<(Lack, bool)> {
        let (state, mut lacks) = (&work.state, Vec::new());
        let runs_kernels = matches!(
            work.kind(),
            Some(DrawKind::Draw | DrawKind::Mesh | DrawKind::Dispatch)
        );
        if runs_kernels && !self.requirements.has_bases(state) {
            lacks.push((Lack::Command(Requirements::BASES), false));
        }
        for requirement in &self.requirements.list {
            if !requirement.is_met(state) && needs(work, requirement.needed_by) {
                lacks.push((
                    Lack::Command(requirement.name),
                    requirement.needed_by == NeededBy::OwnDescriptor,
                ));
            }
        }
        if let Some(fetch) = &*self.fetch {
            let is_unset = |index: &u32| fetch.buffers.element((*index).into(), state).is_none();
            let unset = fetched_buffers(fetch, work).into_iter().filter(is_unset);
            lacks.extend(unset.map(|index| (Lack::VertexBuffer(index), false)));
        }
        lacks
    }
}

fn needs(work: &Work<'_, '_>, needed_by: NeededBy) -> bool {
    let renders = matches!(work.kind(), Some(DrawKind::Draw | DrawKind::Mesh));
    let dispatches = work.kind() == Some(DrawKind::Dispatch);
    let has_own_descriptor = work
        .meaning
        .work
        .as_ref()
        .is_some_and(|fields| fields.has_own_descriptor());
    match needed_by {
        NeededBy::Rendering => renders,
        NeededBy::Vertices => work.kind() == Some(DrawKind::Draw),
        NeededBy::Indices => is_indexed(work),
        NeededBy::Meshes => work.kind() == Some(DrawKind::Mesh),
        NeededBy::LoadedDescriptor => dispatches && !has_own_descriptor,
        NeededBy::OwnDescriptor => dispatches && has_own_descriptor,
        NeededBy::Table(stage) => has_table(stage, work),
    }
}

fn has_table(stage: Stage, work: &Work<'_, '_>) -> bool {
    let entries = work
        .state
        .pipeline
        .stage(stage)
        .map_or(0, |state| state.table_entries);
    entries > 0 && runs(stage, work)
}
