//! Decides which pointers a draw is the first to use, and checks its range of indices.

use std::sync::Arc;

use smallvec::SmallVec;

use super::fields::FieldRules;
use super::finding::{Rule, Severity};
use super::pointers::PointerCheck;
use super::report::{Culprit, Report};
use crate::device::Generation;
use crate::hw::requirements::Requirements;
use crate::hw::{
    ArgumentFormat, BufferKind, ComponentControl, DrawKind, FetchFields, Hardware, Need, Parameter,
    Pointer, Request, Section, Stage, TargetFields,
};
use crate::machine::{Command, Setting, State, Time, Walker, Work};
use crate::model::{Missing, Referent, Role};
use crate::spec::Record;

pub(super) struct DrawRules<'d> {
    requirements: Arc<Requirements>,
    fetch: Arc<Option<FetchFields>>,
    /// For each position in a context's row, the time of the latest setting that needs no more checking.
    checked: Vec<Time>,
    found: Vec<Referent<'d>>,
}

/// What decides whether a draw uses the thing behind a pointer.
struct Uses {
    /// The heaps are known, and so is the memory in them.
    has_heaps: bool,
    has_tables: bool,
    /// Which of the loaded interface descriptors it runs.
    descriptor: u32,
    stages: [bool; Stage::COUNT],
}

impl<'d> DrawRules<'d> {
    pub fn new(hardware: &Hardware) -> Self {
        Self {
            requirements: hardware.bound(Requirements::bind),
            fetch: hardware.bound(FetchFields::bind),
            checked: vec![Time::default(); hardware.setting_count()],
            found: Vec::new(),
        }
    }

    /// Unseen commands may have replaced the settings in force, so they are not to be checked.
    pub fn excuse_settings(&mut self, state: &State<'_, 'd>) {
        for (position, setting) in state.settings.iter() {
            self.checked[position] = setting.time;
        }
    }

    /// Checks `draw`, the latest command of `walker`.
    pub fn check(
        &mut self,
        draw: &Command<'d>,
        walker: &mut Walker<'d>,
        fields: &mut FieldRules,
        report: &mut Report<'d>,
    ) {
        let Some(work) = walker.work(draw) else {
            return;
        };
        self.check_index_range(&work, report);
        let (uses, settings) = (self.uses(&work), self.take_new_settings(&work, report));
        let (hardware, file) = (work.state.hardware, work.state.file);
        let settings = settings.iter().map(|(culprit, setting)| {
            (
                *culprit,
                Record::new(hardware.layout(setting.layout), setting.bytes(file)),
            )
        });
        let own = draw.record().map(|record| (report.blame(draw), record));
        for (culprit, record) in settings
            .chain(own)
            .filter(|(culprit, _)| culprit.is_selected)
        {
            walker.referents_now(record, &mut self.found);
            uses.keep_used(&mut self.found);
            let mut check = PointerCheck {
                culprit,
                walker,
                fields,
                report,
            };
            self.found
                .drain(..)
                .for_each(|referent| check.referent(&referent));
        }
    }

    /// The settings with pointers that `work` is the first to use.
    ///
    /// Those from earlier submissions are left out, since drivers leave stale pointers behind without harm.
    fn take_new_settings(
        &mut self,
        work: &Work<'_, 'd>,
        report: &Report<'d>,
    ) -> Vec<(Culprit<'d>, Setting)> {
        let (state, mut new) = (&work.state, Vec::<(Culprit<'d>, Setting)>::new());
        for (position, setting) in state.settings.iter() {
            if setting.site.submission != work.command.submission
                || self.checked[position] == setting.time
            {
                continue;
            }
            let meaning = state
                .hardware
                .meaning(state.hardware.layout(setting.layout));
            if meaning.has_pointers() && !self.is_used(position, setting, work) {
                continue;
            }
            self.checked[position] = setting.time;
            // One command can set the constants of several stages.
            let is_same = |(_, other): &(_, Setting)| {
                other.time == setting.time && other.bytes(state.file) == setting.bytes(state.file)
            };
            if meaning.has_pointers() && !new.iter().any(is_same) {
                new.push((
                    report.blame_setting(setting, state, work.command),
                    setting.clone(),
                ));
            }
        }
        new.sort_by_key(|(_, setting)| setting.time);
        new
    }

    fn is_used(&self, position: usize, setting: &Setting, work: &Work<'_, '_>) -> bool {
        let hardware = work.state.hardware;
        let (Some(kind), Some(home)) = (
            work.kind(),
            hardware.meaning(hardware.layout(setting.layout)).home,
        ) else {
            return false;
        };
        if let Some((stage, _)) = hardware.constants_stage(position) {
            return runs(stage, work)
                && work
                    .state
                    .constant_settings(stage)
                    .any(|(_, current)| current.time == setting.time);
        }
        let fetches = |fetch: &FetchFields| {
            let index = position - home.place.map_or(0, |place| place.first);
            fetched_buffers(fetch, work).contains(&(index as u32))
        };
        home.section.serves(kind)
            && match home.need {
                Need::Always => home.section != Section::Context,
                Need::Stage(stage) => runs(stage, work),
                Need::Indices => is_indexed(work),
                Need::VertexBuffer => self.fetch.as_ref().as_ref().is_some_and(fetches),
                Need::VertexElement => false,
                Need::StreamOutput => work.fields(TargetFields::bind).streams_out(&work.state),
            }
    }

    fn uses(&self, work: &Work<'_, '_>) -> Uses {
        let capture = work.memory.decoder().capture();
        // The pointers of a bare batch are not relocated yet, so they may lead anywhere, even into the batch.
        let is_bare = capture.is_partial() && capture.dump().is_none();
        let table_bases = self
            .requirements
            .table_bases()
            .map(|command| work.state.setting(command));
        let mut stages = [false; Stage::COUNT];
        for stage in stages_of(work.kind()) {
            stages[*stage as usize] = runs(*stage, work);
        }
        Uses {
            has_heaps: !is_bare && self.requirements.knows_bases(&work.state),
            has_tables: table_bases
                .into_iter()
                .flatten()
                .any(|setting| is_own(setting, work)),
            descriptor: work
                .meaning
                .work
                .as_ref()
                .map_or(0, |fields| fields.descriptor_index(&work.command.bytes)),
            stages,
        }
    }

    fn check_index_range(&self, work: &Work<'_, 'd>, report: &mut Report<'d>) -> Option<()> {
        let Request::Vertices {
            is_indexed: true,
            parameters: [count, first, ..],
        } = work.request()?
        else {
            return None;
        };
        let (count, first) = (in_command(count, work)?, in_command(first, work)?);
        let setting = work.state.setting(self.fetch.as_ref().as_ref()?.indices)?;
        let mut buffer = None;
        work.state.pointers(setting, &mut |pointer| {
            if let Pointer::Buffer {
                kind: BufferKind::Indices { bytes_each },
                at,
                size,
            } = pointer
            {
                buffer = Some((work.state.pipeline.address(at), size, bytes_each));
            }
        });
        let (address, size, bytes_each) = buffer.filter(|_| is_own(setting, work))?;
        // Vulkan allows a null index buffer. Before Gen8 even that has a last byte.
        let is_null = address == 0 && size <= 1;
        let held = size / u64::from(bytes_each);
        if !is_null && first + count > held {
            let message = format!(
                "it reads {count} indices from index {first}, but the index buffer holds {held}"
            );
            let target = Some(work.memory.masked(address));
            report.add(
                &report.blame(work.command),
                Rule::IndexRange,
                Severity::Error,
                message,
                target,
            );
        }
        Some(())
    }
}

impl Uses {
    fn keep_used(&self, found: &mut Vec<Referent<'_>>) {
        // What a descriptor points to comes right after it.
        let mut is_chosen = true;
        found.retain(|referent| {
            if let Referent::State(block) = referent
                && let Role::Descriptor { index, .. } = block.role
            {
                is_chosen = index == self.descriptor;
            }
            is_chosen && self.is_used(referent)
        });
    }

    fn is_used(&self, referent: &Referent<'_>) -> bool {
        let runs = |stage: Stage| self.stages[stage as usize];
        match referent {
            Referent::Buffer(buffer)
                if matches!(
                    buffer.kind,
                    BufferKind::Vertices { .. } | BufferKind::Indices { .. }
                ) =>
            {
                true
            }
            _ if !self.has_heaps => false,
            Referent::TableEntry(entry) => self.has_tables && runs(entry.stage),
            Referent::Unavailable {
                what: Missing::BindingTable,
                ..
            } => self.has_tables,
            Referent::Shader(shader) => runs(shader.stage),
            Referent::State(block) => match block.role {
                Role::Sampler { stage, .. } => runs(stage),
                _ => true,
            },
            _ => true,
        }
    }
}

/// Whether `setting` surely comes from the hardware context that runs `work`, and nothing unseen has replaced it.
///
/// A hang dump leaves submissions out, and intel_dump_gpu files the contexts of a process as one.
fn is_own(setting: &Setting, work: &Work<'_, '_>) -> bool {
    let capture = work.memory.decoder().capture();
    setting.site.submission == work.command.submission
        || !capture.is_partial() && !capture.origin().merges_contexts()
}

/// `None` if the count comes from a register.
fn in_command(count: Parameter, work: &Work<'_, '_>) -> Option<u64> {
    match count {
        Parameter::Field(field) => Some(field.read(&work.command.bytes)),
        _ => None,
    }
}

/// Whether the command itself asks for no vertices or no instances.
pub(super) fn is_empty(work: &Work<'_, '_>) -> bool {
    match work.request() {
        Some(Request::Vertices {
            parameters: [vertices, _, instances, ..],
            ..
        }) => [vertices, instances]
            .into_iter()
            .any(|count| in_command(count, work) == Some(0)),
        _ => false,
    }
}

pub(super) fn is_indexed(work: &Work<'_, '_>) -> bool {
    match work.request() {
        Some(Request::Vertices { is_indexed, .. }) => is_indexed,
        Some(Request::FromBuffer(buffer)) => buffer.format == ArgumentFormat::Indexed,
        _ => false,
    }
}

fn stages_of(kind: Option<DrawKind>) -> &'static [Stage] {
    match kind {
        Some(DrawKind::Draw) => &Stage::OF_VERTEX_DRAW,
        Some(DrawKind::Mesh) => &Stage::OF_MESH_DRAW,
        Some(DrawKind::Dispatch) => &[Stage::Compute],
        _ => &[],
    }
}

/// Whether `work` runs a kernel in `stage`.
pub(super) fn runs(stage: Stage, work: &Work<'_, '_>) -> bool {
    let pipeline = work.state.pipeline;
    let has_switch = stage == Stage::Fragment && work.generation() >= Generation::GEN6;
    stages_of(work.kind()).contains(&stage)
        && (stage == Stage::Compute || !pipeline.is_off(stage))
        && (!has_switch || pipeline.is_switched_on(stage))
}

/// The numbers of the vertex buffers whose contents matter to `work`.
pub(super) fn fetched_buffers(fetch: &FetchFields, work: &Work<'_, '_>) -> SmallVec<[u32; 8]> {
    let elements = fetch
        .elements(&work.state)
        .filter(|_| work.kind() == Some(DrawKind::Draw));
    let has_shader = !work.state.pipeline.is_off(Stage::Vertex);
    let mut buffers = SmallVec::new();
    for (number, element) in elements.into_iter().flatten().enumerate() {
        // With no vertex shader the first element is the vertex's header, whose first dword is ignored.
        // anv's own draws fetch that dword from a buffer that they never set.
        let ignored = usize::from(number == 0 && !has_shader);
        if element.is_valid && element.components[ignored..].contains(&ComponentControl::Source) {
            buffers.push(element.buffer);
        }
    }
    buffers
}
