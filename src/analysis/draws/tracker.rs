//! Follows the few commands that a draw's description depends on.

use std::sync::Arc;

use super::overwritten::Overwritten;
use super::rules::{BufferFields, DrawFields, Rule, Rules};
use super::streamer::{Load, Streamer};
use super::{Draw, Groups, LocalSize, Size, Source, Topology, Vertices, Work};
use crate::analysis::Contexts;
use crate::capture::Space;
use crate::device::Generation;
use crate::walk::{Command, Decoder, DrawKind, Event, Referent, Stage, Walker};

/// In the order of [`DrawFields::vertices`].
const VERTEX_REGISTERS: [u32; 5] = [0x2434, 0x2430, 0x2438, 0x243c, 0x2440];
const DISPATCH_REGISTERS: [u32; 3] = [0x2500, 0x2504, 0x2508];
/// `3DMESH_TG_COUNT`, then extended parameters 1 and 2.
const MESH_REGISTERS: [u32; 3] = [0x26f0, 0x2694, 0x2698];
const INDEXED_ARGUMENTS: u32 = 1;
/// Drivers bind a dispatch's own group counts as a buffer of this size, which it only reads.
const GROUP_COUNT_BYTES: u64 = 12;

#[derive(Clone, Default)]
struct Context<'d> {
    streamer: Streamer,
    topology: Option<Topology<'d>>,
    targets: Option<Command<'d>>,
    descriptors: Option<Command<'d>>,
    depth_buffer: Option<Size>,
    task: LocalSize,
    mesh: LocalSize,
    has_task_shader: bool,
}

/// Describes the draws among the events that it is fed. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct DrawTracker<'d> {
    rules: Arc<Rules<'d>>,
    contexts: Contexts<Context<'d>>,
    overwritten: Overwritten,
    /// The rows of the latest render target, which are known to be in `overwritten`.
    target_rows: Option<(u64, u64)>,
    loads: Vec<Load>,
    found: Vec<Referent<'d>>,
}

impl<'d> DrawTracker<'d> {
    pub fn new(decoder: &'d Decoder) -> Self {
        Self {
            rules: Arc::new(Rules::new(decoder.definitions())),
            contexts: Contexts::default(),
            overwritten: Overwritten::default(),
            target_rows: None,
            loads: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Takes in `event`, the latest of `walker`, and describes it if it is a draw. It must be given every event.
    #[inline]
    pub fn feed(&mut self, event: &Event<'d>, walker: &mut Walker<'d>) -> Option<Draw<'d>> {
        self.loads.clear();
        match event {
            Event::Submission(submission) => {
                self.contexts.switch_to(submission.context);
                self.contexts.running.streamer.is_predicating = false;
                self.overwritten.begin(submission.number);
                self.target_rows = None;
            }
            Event::Command(command) => match command.draw_kind {
                Some(kind) => return Some(self.describe(command, kind, walker)),
                None => self.track(command, walker),
            },
            _ => {}
        }
        None
    }

    /// The registers that the latest event wrote.
    pub(in crate::analysis) fn loads(&self) -> &[Load] {
        &self.loads
    }

    #[inline]
    fn track(&mut self, command: &Command<'d>, walker: &mut Walker<'d>) {
        let Some(layout) = command.layout else { return };
        let (context, bytes) = (&mut self.contexts.running, &*command.bytes);
        match &self.rules.commands[layout.id] {
            Rule::None if command.header() >> 29 == 0 => context.streamer.run(
                command,
                walker.decoder().generation(),
                &mut self.overwritten,
                walker.memory(),
                &mut self.loads,
            ),
            Rule::Topology(field) => context.topology = field.read(bytes),
            Rule::Targets { change } if change.read(bytes) != Some(0) => {
                context.targets = Some(command.clone())
            }
            Rule::Descriptors => context.descriptors = Some(command.clone()),
            Rule::DepthBuffer(fields) => {
                context.depth_buffer = fields.size(bytes).filter(|_| !fields.is_null(bytes))
            }
            Rule::MeshShader(Stage::Task, fields) => context.task = fields.read(bytes),
            Rule::MeshShader(_, fields) => context.mesh = fields.read(bytes),
            Rule::TaskControl(enable) => context.has_task_shader = enable.is_set(bytes),
            Rule::PostSync { operation, address } if operation.is_set(bytes) => {
                if let Some(address) = address.wide(bytes) {
                    self.overwritten.expose(walker.memory().masked(address), 8);
                }
            }
            _ => {}
        }
    }

    fn describe(
        &mut self,
        command: &Command<'d>,
        kind: DrawKind,
        walker: &mut Walker<'d>,
    ) -> Draw<'d> {
        let mut draw = Draw {
            number: command.draws_before,
            submission: command.submission,
            engine: command.engine,
            kind,
            command: command.name().unwrap_or_default(),
            address: command.address,
            work: Work::Groups(Groups::default()),
            source: Source::Command,
            is_predicated: self.contexts.running.streamer.is_predicating,
            target: None,
        };
        let mut written = None;
        if let Some(Rule::Draw(fields)) =
            command.layout.map(|layout| &self.rules.commands[layout.id])
        {
            let bytes = &*command.bytes;
            draw.is_predicated |= fields.predicated.is_set(bytes);
            draw.source = match &fields.buffer {
                Some(buffer) => Source::Buffer {
                    sets: self.sets(buffer, bytes, walker),
                },
                None if fields.indirect.is_set(bytes) => Source::Registers,
                None => Source::Command,
            };
            draw.work = match kind {
                DrawKind::Draw => Work::Vertices(self.vertices(fields, bytes, walker)),
                DrawKind::Mesh | DrawKind::Dispatch => {
                    Work::Groups(self.groups(kind, fields, bytes, walker))
                }
                DrawKind::Blit => {
                    written = fields.blit.destination(bytes);
                    Work::Blit(fields.blit.area(bytes))
                }
            };
        }
        match kind {
            DrawKind::Draw | DrawKind::Mesh => draw.target = self.target(walker),
            DrawKind::Dispatch => self.expose_storage(command, walker),
            DrawKind::Blit => {
                if let Some((address, length)) = written {
                    self.overwritten
                        .expose(walker.memory().masked(address), length);
                }
            }
        }
        draw
    }

    fn sets(&self, buffer: &BufferFields, bytes: &[u8], walker: &mut Walker<'d>) -> Option<u32> {
        let most = buffer.most.read(bytes)?;
        if !buffer.has_count.is_set(bytes) {
            return Some(most);
        }
        let address = buffer.count_address.wide(bytes)?;
        Some(
            most.min(
                self.overwritten
                    .read(walker.memory(), Space::Ppgtt, address)?,
            ),
        )
    }

    fn arguments<const N: usize>(
        &self,
        buffer: &BufferFields,
        bytes: &[u8],
        walker: &mut Walker<'d>,
    ) -> [Option<u32>; N] {
        std::array::from_fn(|index| {
            let address = buffer.address.wide(bytes)?.wrapping_add(4 * index as u64);
            self.overwritten
                .read(walker.memory(), Space::Ppgtt, address)
        })
    }

    fn vertices(
        &self,
        fields: &DrawFields<'d>,
        bytes: &[u8],
        walker: &mut Walker<'d>,
    ) -> Vertices<'d> {
        let context = &self.contexts.running;
        let mut is_indexed = fields.indexed.is_set(bytes);
        let [count, first, instances, first_instance, base_vertex] = match &fields.buffer {
            Some(buffer) => {
                is_indexed = buffer.format.read(bytes) == Some(INDEXED_ARGUMENTS);
                let [count, instances, first, fourth, fifth] =
                    self.arguments(buffer, bytes, walker);
                if is_indexed {
                    [count, first, instances, fifth, fourth]
                } else {
                    [count, first, instances, fourth, Some(0)]
                }
            }
            None if fields.indirect.is_set(bytes) => {
                VERTEX_REGISTERS.map(|offset| context.streamer.register(offset))
            }
            None => fields
                .vertices
                .map(|field| Some(field.read(bytes).unwrap_or(0))),
        };
        Vertices {
            topology: if walker.decoder().generation() >= Generation::GEN8 {
                context.topology
            } else {
                fields.topology.read(bytes)
            },
            is_indexed,
            count: count.filter(|_| !fields.counts_itself.is_set(bytes)),
            first,
            instances,
            first_instance,
            base_vertex: base_vertex.map(u32::cast_signed),
        }
    }

    fn groups(
        &self,
        kind: DrawKind,
        fields: &DrawFields<'d>,
        bytes: &[u8],
        walker: &mut Walker<'d>,
    ) -> Groups {
        let context = &self.contexts.running;
        let (registers, local) = match kind {
            DrawKind::Mesh if context.has_task_shader => (MESH_REGISTERS, context.task),
            DrawKind::Mesh => (MESH_REGISTERS, context.mesh),
            _ => (DISPATCH_REGISTERS, fields.local.read(bytes)),
        };
        let inline = fields.groups.map(|field| field.read(bytes));
        let counts = match &fields.buffer {
            Some(buffer) => self.arguments(buffer, bytes, walker),
            None => std::array::from_fn(|axis| match inline[axis] {
                // 3DMESH_1D has only X.
                None => inline[0].map(|_| 1),
                Some(_) if fields.indirect.is_set(bytes) => {
                    context.streamer.register(registers[axis])
                }
                count => count,
            }),
        };
        Groups { counts, local }
    }

    fn target(&mut self, walker: &mut Walker<'d>) -> Option<Size> {
        let context = &self.contexts.running;
        let (Some(targets), Some(fields)) = (&context.targets, &self.rules.surface) else {
            return context.depth_buffer;
        };
        walker.referents_now(targets, &mut self.found);
        let first = self.found.iter().find_map(|referent| match referent {
            Referent::TableEntry(entry) if entry.stage == Stage::Fragment => {
                Some(entry.surface.as_ref())
            }
            _ => None,
        });
        let (size, rows) = match first.flatten() {
            Some(surface) if fields.is_null(&surface.bytes) => {
                (context.depth_buffer.or(fields.size(&surface.bytes)), None)
            }
            Some(surface) => (fields.size(&surface.bytes), fields.rows(&surface.bytes)),
            None => (context.depth_buffer, None),
        };
        self.found.clear();
        if let Some((address, length)) = rows.filter(|_| rows != self.target_rows) {
            self.overwritten
                .expose(walker.memory().masked(address), length);
            self.target_rows = rows;
        }
        size
    }

    /// A dispatch may write the arguments of later draws into any storage buffer that is bound to it.
    fn expose_storage(&mut self, dispatch: &Command<'d>, walker: &mut Walker<'d>) {
        let Some(fields) = &self.rules.surface else {
            return;
        };
        let descriptors = self.contexts.running.descriptors.as_ref();
        walker.referents_now(descriptors.unwrap_or(dispatch), &mut self.found);
        for referent in self.found.drain(..) {
            if let Referent::TableEntry(entry) = referent
                && let Some(surface) = entry.surface.filter(|_| !entry.is_guess)
                && let Some((address, length)) = fields.storage(&surface.bytes)
                && length != GROUP_COUNT_BYTES
            {
                self.overwritten
                    .expose(walker.memory().masked(address), length);
            }
        }
    }
}
