//! What each context has set, and whether that is enough for a draw.

use super::finding::Report;
use super::roles::{
    BASES_SET, Kind, NEEDS, NeededBy, PIPELINE_SELECTED, Pipeline, Primitive, RECTANGLE_SET, Role,
};
use super::{Rule, Severity};
use crate::device::Generation;
use crate::hw::{BufferKind, DrawKind, Stage};
use crate::machine::{Command, Decoder, Walker};
use crate::model::{Buffer, Referent};
use crate::spec::Layout;

const STORE_SOURCE: u64 = 1;

/// What one context has set.
#[derive(Clone, Default)]
pub(super) struct Context<'d> {
    /// A bit for each row of [`NEEDS`].
    set: u32,
    /// Commands went unseen, so anything may be set.
    has_gap: bool,
    /// The submission that first set the bases.
    set_up_in: Option<u64>,
    /// It was set up twice. Mesa's writer files several hardware contexts as one, such as iris's
    /// for rendering and for compute, so what an earlier submission set may have been another's.
    is_shared: bool,
    /// The submission that last placed the binding tables, and the pipeline that it then used.
    tables_placed: Option<(u64, Option<Pipeline>)>,
    /// Rows of [`NEEDS`] and vertex buffers that have been reported as missing.
    reported: u32,
    reported_buffers: u64,
    shades_pixels: bool,
    index_buffer: Option<(Command<'d>, Buffer)>,
    /// Vertex buffers, a bit for each: those that are set, and those that elements read.
    bound: u64,
    fetched: u64,
    /// Pointers that no draw has used yet. Older ones may be stale without harm, so they are not followed again.
    fresh: Vec<(Command<'d>, Pipeline)>,
    fresh_vertices: Vec<(Command<'d>, u32, Buffer)>,
    is_index_buffer_fresh: bool,
}

impl Context<'_> {
    pub fn begin_submission(&mut self) {
        if self.is_shared {
            (self.index_buffer, self.tables_placed) = (None, None);
        }
        self.fresh.clear();
        self.fresh_vertices.clear();
        self.is_index_buffer_fresh = false;
    }

    /// Forgets all but that the bases are set, which the walker goes on using.
    pub fn lose_track(&mut self) {
        *self = Self {
            has_gap: true,
            set: self.set & BASES_SET,
            ..Self::default()
        };
    }
}

/// What a draw is the first to use.
pub(super) struct Used<'d, 'r> {
    pub draw: u64,
    /// Commands whose pointers are to be followed, the draw last.
    pub commands: &'r [Command<'d>],
    pub buffers: &'r [(Command<'d>, Buffer)],
    pub shades_pixels: bool,
    pub are_tables_doubtful: bool,
    /// Which of the loaded interface descriptors it runs.
    pub descriptor: u64,
}

pub(super) struct DrawRules<'d> {
    /// By layout id.
    roles: Vec<Role>,
    generation: Generation,
    is_partial: bool,
    may_share_contexts: bool,
    /// The definitions have the fields that place the heaps.
    knows_bases: bool,
    found: Vec<Referent<'d>>,
    commands: Vec<Command<'d>>,
    buffers: Vec<(Command<'d>, Buffer)>,
}

impl<'d> DrawRules<'d> {
    pub fn new(decoder: &Decoder) -> Self {
        let definitions = decoder.definitions();
        Self {
            roles: definitions
                .layouts()
                .map(|layout| Role::of(layout, definitions))
                .collect(),
            generation: decoder.generation(),
            is_partial: decoder.capture().is_partial(),
            may_share_contexts: decoder.capture().origin().writer == "Mesa",
            knows_bases: definitions
                .layout("STATE_BASE_ADDRESS")
                .is_some_and(|layout| layout.slot(&["Surface State Base Address"]).is_some()),
            found: Vec::new(),
            commands: Vec::new(),
            buffers: Vec::new(),
        }
    }

    #[inline]
    pub fn track(
        &mut self,
        command: &Command<'d>,
        layout: &Layout,
        context: &mut Context<'d>,
        walker: &mut Walker<'d>,
    ) {
        let (role, bytes) = (&self.roles[layout.id], &*command.bytes);
        if role.moves_code.is_none_or(|flag| flag.is_set(bytes)) {
            context.set |= role.sets;
        }
        if role.moves_tables {
            context.tables_placed = Some((command.submission, None));
            if self.may_share_contexts && role.moves_code.is_some_and(|flag| flag.is_set(bytes)) {
                context.is_shared |=
                    *context.set_up_in.get_or_insert(command.submission) != command.submission;
            }
        }
        if let Some(switch) = role.pixel_switch {
            context.shades_pixels = switch.is_set(bytes);
        }
        if let Some(pipeline) = role.points {
            // Bits 15:8 say which stages or pointers some of these commands set.
            context
                .fresh
                .retain(|(earlier, _)| earlier.header() >> 8 != command.header() >> 8);
            context.fresh.push((command.clone(), pipeline));
        }
        let entries = |size: usize| bytes.get(4..).unwrap_or_default().chunks_exact(size);
        match &role.kind {
            Kind::IndexBuffer => {
                context.index_buffer = buffers(command, walker, &mut self.found)
                    .next()
                    .map(|buffer| (command.clone(), buffer));
                context.is_index_buffer_fresh = true;
            }
            Kind::VertexBuffers(size, number) => {
                let set = entries(*size).fold(0, |set, entry| set | bit(number.read(entry)));
                context.bound |= set;
                context
                    .fresh_vertices
                    .retain(|(_, index, _)| set & bit(*index) == 0);
                for buffer in buffers(command, walker, &mut self.found) {
                    if let BufferKind::Vertices { index, .. } = buffer.kind {
                        context
                            .fresh_vertices
                            .push((command.clone(), index, buffer));
                    }
                }
            }
            Kind::VertexElements(element) => {
                let fetching = entries(8).filter(|entry| {
                    element.valid.is_set(entry)
                        && element.first_component.read(entry) == STORE_SOURCE
                });
                context.fetched =
                    fetching.fold(0, |set, entry| set | bit(element.buffer.read(entry)));
            }
            _ => {}
        }
    }

    /// Checks a draw against its context, and hands over the pointers that it is the first to use.
    pub fn check(
        &mut self,
        command: &Command<'d>,
        layout: &Layout,
        context: &mut Context<'d>,
        walker: &Walker<'d>,
        report: &mut Report<'d>,
    ) -> Option<Used<'d, '_>> {
        let (role, bytes) = (&self.roles[layout.id], &*command.bytes);
        // Workarounds draw nothing, with no state.
        if matches!(&role.kind, Kind::Primitive(primitive) if primitive.is_empty(bytes)) {
            return None;
        }
        let fetches = command.draw_kind == Some(DrawKind::Draw);
        let renders = fetches || command.draw_kind == Some(DrawKind::Mesh);
        let primitive = match &role.kind {
            Kind::Primitive(primitive) => {
                Some(primitive).filter(|primitive| primitive.indexed.is_set(bytes))
            }
            _ => None,
        };
        let shades_pixels = context.shades_pixels;
        let has_table = |stage: Stage| {
            let state = walker.pipeline().stage(stage).unwrap_or_default();
            state.kernel.is_some()
                && state.table_entries > 0
                && (stage != Stage::Fragment || shades_pixels)
        };
        let is_needed = |by: NeededBy| match by {
            NeededBy::Shading => renders || matches!(role.kind, Kind::Dispatch(_)),
            NeededBy::Rendering => renders,
            NeededBy::Vertices => fetches,
            NeededBy::Indices => primitive.is_some(),
            NeededBy::Meshes => renders && !fetches,
            NeededBy::Table(stage) => renders && has_table(stage),
            _ => matches!(role.kind, Kind::Dispatch(needs) if needs == by),
        };
        if !self.is_partial && !context.has_gap {
            let rows = NEEDS.iter().enumerate();
            let settled = context.set | context.reported;
            for (row, (names, by, _)) in rows.filter(|(row, (_, by, since))| {
                settled >> row & 1 == 0 && self.generation >= *since && is_needed(*by)
            }) {
                let name = names
                    .iter()
                    .find(|name| walker.decoder().definitions().layout(name).is_some());
                // Some drivers send CFE_STATE once, apart from all else that shows a context's start.
                let is_sure =
                    *by != NeededBy::ComputeWalker && context.has_start(renders, self.generation);
                if report_missing(name.unwrap_or(&names[0]), is_sure, command, report) {
                    context.reported |= 1 << row;
                }
            }
            let unbound = context.fetched & !context.bound & !context.reported_buffers;
            if fetches && unbound != 0 {
                let what = format!("vertex buffer {}", unbound.trailing_zeros());
                if report_missing(
                    &what,
                    context.has_start(renders, self.generation),
                    command,
                    report,
                ) {
                    context.reported_buffers |= bit(unbound.trailing_zeros());
                }
            }
        }

        self.commands.clear();
        self.buffers.clear();
        if let Some((primitive, (setter, buffer))) = primitive.zip(context.index_buffer.as_ref()) {
            primitive.check_range(command, buffer, report);
            if std::mem::take(&mut context.is_index_buffer_fresh) {
                self.buffers.push((setter.clone(), *buffer));
            }
        }
        if fetches {
            let fetched = context
                .fresh_vertices
                .extract_if(.., |(_, index, _)| context.fetched & bit(*index) != 0);
            self.buffers
                .extend(fetched.map(|(setter, _, buffer)| (setter, buffer)));
        }
        let pipeline = if renders {
            Pipeline::Render
        } else {
            Pipeline::Media
        };
        if self.knows_bases
            && context.set & BASES_SET != 0
            && command.draw_kind != Some(DrawKind::Blit)
        {
            let used = context.fresh.extract_if(.., |(_, user)| *user == pipeline);
            self.commands.extend(used.map(|(setter, _)| setter));
            self.commands.push(command.clone());
        }
        Some(Used {
            draw: command.draws_before,
            commands: &self.commands,
            buffers: &self.buffers,
            shades_pixels: shades_pixels || self.generation < Generation::GEN6,
            are_tables_doubtful: self.may_share_contexts && !context.owns_tables(command, pipeline),
            descriptor: role.descriptor.map_or(0, |slot| slot.read(bytes)),
        })
    }
}

impl Context<'_> {
    /// Whether the binding tables were placed for the hardware context that runs `draw`.
    fn owns_tables(&mut self, draw: &Command<'_>, pipeline: Pipeline) -> bool {
        match &mut self.tables_placed {
            Some((submission, user)) if *submission == draw.submission => *user = Some(pipeline),
            Some((_, user)) => return *user == Some(pipeline),
            None => return false,
        }
        true
    }

    /// Whether the trace shows the context being set up. One that records a single frame does not.
    fn has_start(&self, renders: bool, generation: Generation) -> bool {
        let has = |row: u32| self.set & row != 0;
        // Xe2 has no pipeline to select. Before Gen12, i965 set the bases in each batch.
        let has_bases_once = has(BASES_SET) && generation >= Generation::GEN12;
        if renders {
            // iris and anv set the drawing rectangle only as a render context starts.
            has(RECTANGLE_SET) && (has(PIPELINE_SELECTED) || has_bases_once)
        } else {
            has(PIPELINE_SELECTED) && has(BASES_SET) || has_bases_once
        }
    }
}

impl Primitive {
    fn is_indirect(&self, bytes: &[u8]) -> bool {
        self.indirect.is_some_and(|flag| flag.is_set(bytes))
    }

    fn is_empty(&self, bytes: &[u8]) -> bool {
        !self.is_indirect(bytes) && (!self.count.is_set(bytes) || !self.instances.is_set(bytes))
    }

    fn check_range<'d>(&self, command: &Command<'d>, buffer: &Buffer, report: &mut Report<'d>) {
        let (BufferKind::Indices { bytes_each }, bytes) = (buffer.kind, &*command.bytes) else {
            return;
        };
        // Indirect counts may come from the GPU, and Vulkan allows a null index buffer.
        let is_null = buffer.address == 0 && buffer.size <= 1;
        if is_null || self.is_indirect(bytes) {
            return;
        }
        let (first, count, held) = (
            self.first.read(bytes),
            self.count.read(bytes),
            buffer.size / u64::from(bytes_each),
        );
        if first.saturating_add(count) > held {
            let message = format!(
                "it reads {count} indices from index {first}, but the index buffer holds {held}"
            );
            report.add(
                Rule::IndexRange,
                Severity::Error,
                command,
                message,
                Some(buffer.address),
            );
        }
    }
}

/// Returns whether the draw is selected.
fn report_missing<'d>(
    what: &str,
    is_sure: bool,
    draw: &Command<'d>,
    report: &mut Report<'d>,
) -> bool {
    let (severity, cause) = if is_sure {
        (Severity::Error, "this context never set")
    } else {
        (
            Severity::Warning,
            "was never set, unless before the trace began",
        )
    };
    report
        .add(
            Rule::MissingState,
            severity,
            draw,
            format!("it needs {what}, which {cause}"),
            None,
        )
        .is_some()
}

fn buffers<'d>(
    command: &Command<'d>,
    walker: &mut Walker<'d>,
    found: &mut Vec<Referent<'d>>,
) -> impl Iterator<Item = Buffer> {
    command
        .record()
        .inspect(|record| walker.referents_now(*record, found));
    found.drain(..).filter_map(|referent| match referent {
        Referent::Buffer(buffer) => Some(buffer),
        _ => None,
    })
}

fn bit(index: impl Into<u64>) -> u64 {
    1 << (index.into() % 64)
}
