//! What each draw, mesh draw, dispatch and blit asks for.

use super::purpose::Purpose;
use super::special::Special;
use crate::device::Engine;
use crate::hw::surface::{Surface, SurfaceKind};
use crate::hw::{Area, DrawKind, LaunchFields, LocalSize, Request, Size, Stage, TargetFields};
use crate::machine::work::Counts;
use crate::machine::{Command, Dword, Known, Unknown, Walker, Work, Writer};

/// Sets of arguments that are read for one command.
pub(crate) const MAX_ARGUMENT_SETS: u32 = 1 << 16;

/// One draw. A count is `None` where the capture cannot tell it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draw<'d> {
    pub number: u64,
    pub submission: u64,
    pub engine: Engine,
    pub kind: DrawKind,
    pub command: &'d str,
    pub address: u64,
    pub shape: Shape<'d>,
    pub counted: Counted,
    /// Each set of a buffer of arguments that runs, if it is known how many do.
    pub arguments: Option<Vec<Shape<'d>>>,
    /// Why a count is unknown.
    pub unknown: Option<Unknown>,
    /// The work that wrote its counts.
    pub counts_from: Option<Writer>,
    /// A predicate decides whether it runs.
    pub is_predicated: bool,
    pub executes: Known<bool>,
    /// The draw whose shader wrote its command.
    pub generated_by: Option<u64>,
    /// `None` for the application's work.
    pub purpose: Option<Purpose>,
    /// Of the first render target that it writes, or else of the depth buffer.
    pub target: Option<Size>,
    pub special: Option<Box<Special>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape<'d> {
    Vertices(Vertices<'d>),
    /// A dispatch or a mesh draw.
    Groups(Groups),
    /// Also a video frame, with no area.
    Blit(Option<Area>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Vertices<'d> {
    pub topology: Option<Topology<'d>>,
    pub is_indexed: bool,
    /// Vertices or indices in each instance.
    pub count: Option<u32>,
    /// The first vertex, or the first index.
    pub first: Option<u32>,
    pub instances: Option<u32>,
    pub first_instance: Option<u32>,
    pub base_vertex: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topology<'d> {
    pub number: u8,
    pub name: Option<&'d str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Groups {
    pub counts: [Option<u32>; 3],
    pub local: LocalSize,
}

/// Where the counts come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Counted {
    Command,
    Registers,
    /// The command runs once for each set of arguments in a buffer. The draw's own counts are the first set's.
    Buffer {
        sets: Option<u32>,
    },
}

impl<'d> Walker<'d> {
    /// Describes `command`, the latest one, if it is a draw.
    pub(crate) fn draw(&mut self, command: &Command<'d>) -> Option<Draw<'d>> {
        command.draw_kind?;
        Draw::of(&mut self.work(command)?)
    }
}

impl<'d> Draw<'d> {
    /// `None` for an operation on the depth buffer.
    pub fn of(work: &mut Work<'_, 'd>) -> Option<Self> {
        let (command, fields) = (work.command, work.meaning.work.as_ref()?);
        let (number, kind) = command.draw()?;
        let counts = work.counts();
        let mut draw = Self {
            number,
            submission: command.submission,
            engine: command.engine,
            kind,
            command: command.name().unwrap_or_default(),
            address: command.address,
            shape: match &counts {
                Some(counts) => shape(counts, work),
                None => Shape::Blit(
                    fields
                        .blit
                        .as_ref()
                        .and_then(|blit| blit.area(&command.bytes)),
                ),
            },
            counted: if fields.is_indirect(&command.bytes) {
                Counted::Registers
            } else {
                Counted::Command
            },
            arguments: None,
            unknown: None,
            counts_from: None,
            is_predicated: fields.is_predicated(&command.bytes) || command.executes != Ok(true),
            executes: command.executes.clone(),
            generated_by: command.generated_by,
            purpose: Purpose::of(work),
            target: target(work),
            special: Special::of(work),
        };
        draw.read_arguments(work);
        if let Some(Special::Rays(size)) = draw.special.as_deref().cloned() {
            size.iter().for_each(|rays| draw.note_source(rays));
        }
        counts
            .iter()
            .flat_map(Counts::values)
            .for_each(|value| draw.note_source(value));
        Some(draw)
    }

    /// Its one set of counts, or each set of its buffer that runs. `None` if it is unknown how many do, or they are too many.
    pub fn sets(&self) -> Option<&[Shape<'d>]> {
        match self.counted {
            _ if self.has_too_many_sets() => None,
            Counted::Buffer { .. } => self.arguments.as_deref(),
            _ => Some(std::slice::from_ref(&self.shape)),
        }
    }

    /// For a draw with a count that is unknown.
    pub fn why_unknown(&self) -> Unknown {
        self.unknown.clone().unwrap_or(Unknown::NoField)
    }

    fn has_too_many_sets(&self) -> bool {
        let runs = self.executes != Ok(false);
        runs && matches!(self.counted, Counted::Buffer { sets: Some(sets) } if sets > MAX_ARGUMENT_SETS)
    }

    fn read_arguments(&mut self, work: &mut Work<'_, 'd>) {
        let Some(Request::FromBuffer(buffer)) = work.request() else {
            return;
        };
        let count = work.set_count(&buffer);
        self.note_source(&count);
        self.counted = Counted::Buffer {
            sets: count.known(),
        };
        match count.value() {
            Ok(0) => self.executes = Ok(false),
            Err(cause) if self.executes == Ok(true) => self.executes = Err(cause),
            _ => {}
        }
        if self.has_too_many_sets() {
            self.unknown = Some(Unknown::TooManySets(MAX_ARGUMENT_SETS));
        }
        let running = if self.executes == Ok(false) {
            Some(0)
        } else {
            count.known()
        };
        self.arguments = running.map(|running| {
            let set = |index: u32| {
                let counts = work.argument_set(&buffer, index).counts;
                counts
                    .values()
                    .iter()
                    .for_each(|value| self.note_source(value));
                shape(&counts, work)
            };
            (0..running.min(MAX_ARGUMENT_SETS)).map(set).collect()
        });
    }

    fn note_source(&mut self, value: &Dword) {
        match &value.source {
            Ok(source) => self.counts_from = self.counts_from.max(source.writer()),
            Err(cause) => _ = self.unknown.get_or_insert_with(|| cause.clone()),
        }
    }
}

fn shape<'d>(counts: &Counts, work: &Work<'_, 'd>) -> Shape<'d> {
    match counts {
        Counts::Vertices { is_indexed, values } => {
            let [count, first, instances, first_instance, base_vertex] =
                values.each_ref().map(Dword::known);
            let named = |number: u8| Topology {
                number,
                name: work.state.hardware.topology_name(number),
            };
            Shape::Vertices(Vertices {
                topology: work.topology().map(named),
                is_indexed: *is_indexed,
                count,
                first,
                instances,
                first_instance,
                base_vertex: base_vertex.map(u32::cast_signed),
            })
        }
        Counts::Groups(values) => Shape::Groups(Groups {
            counts: values.each_ref().map(Dword::known),
            local: local_size(work),
        }),
    }
}

fn local_size(work: &Work<'_, '_>) -> LocalSize {
    match &work.meaning.work {
        Some(fields) if work.kind() == Some(DrawKind::Dispatch) => {
            fields.local.read(&work.command.bytes)
        }
        _ => {
            let has_task_shader = work.state.pipeline.is_switched_on(Stage::Task);
            let stage = if has_task_shader {
                Stage::Task
            } else {
                Stage::Mesh
            };
            work.fields(LaunchFields::bind)
                .local_size(stage, &work.state)
        }
    }
}

fn target(work: &mut Work<'_, '_>) -> Option<Size> {
    if !matches!(work.kind()?, DrawKind::Draw | DrawKind::Mesh) {
        return None;
    }
    let fragment = work.stage(Stage::Fragment);
    let colour = fragment
        .as_ref()
        .and_then(|fragment| work.render_targets(fragment).next());
    let surface: Surface = colour.map(|(_, surface)| surface).or_else(|| {
        let [depth, stencil] = work.depth_buffers(&work.fields(TargetFields::bind));
        // A draw with no attachment at all has a null target, which gives its size.
        depth.or(stencil).or_else(|| {
            let first = work
                .memory
                .table_surface(fragment?.table?, 0, work.state.pipeline);
            first.filter(|surface| surface.kind == SurfaceKind::Null)
        })
    })?;
    let [width, height, _] = surface.level_size(surface.first_level);
    Some(Size { width, height })
}
