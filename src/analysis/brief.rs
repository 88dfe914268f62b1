//! A draw on one screen: what it uses, who wrote that, and the fixed-function state that is on.

use std::ops::Range;

use crate::capture::Space;
use crate::hw::rays::RayStage;
use crate::hw::switches::Switches;
use crate::hw::{DrawKind, PixelFields, Stage};
use crate::machine::{Command, Known, Walker, Work, Writer};
use crate::model::Shader;
use crate::model::bindings::{self, Access, Binding, Object, bindings};
use crate::model::draw::Draw;
use crate::model::purpose::Purpose;
use crate::model::rays::{RayDispatch, TableContents};
use crate::model::shaders::Shaders;
use crate::model::state::{Content, Detail, Name, Snapshot, Usage};
use crate::spec::{Record, dword};

/// Of a dispatch's arguments, which may end in a long table of local ids.
const MAX_ARGUMENT_BYTES: usize = 256;
/// No driver puts a buffer below this, so a smaller number is no pointer.
const LOWEST_POINTER: u64 = 1 << 16;

pub(crate) struct Brief<'d> {
    pub draw: Draw<'d>,
    pub shaders: Vec<(Option<RayStage>, Shader)>,
    /// `None` unless it traces rays.
    pub shader_tables: Option<Known<Vec<TableContents>>>,
    pub uses: Vec<Use>,
    /// What else its shaders may do.
    pub untold: Access,
    /// A dispatch's inline data, and its push constants.
    pub arguments: [Option<Known<Vec<Argument>>>; 2],
    /// Each topic in which something is switched on, with that in words.
    pub switches: Vec<(Topic, Vec<String>)>,
}

pub(crate) struct Use {
    pub binding: Binding,
    /// The earlier work whose results it holds, the earliest first.
    pub writers: Vec<(Writer, Option<Purpose>)>,
}

/// Nothing in a trace gives the types of a kernel's arguments, so a pointer is any number that leads to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Pointer(u64),
    Dword(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Viewport,
    Raster,
    Depth,
    Stencil,
    Coverage,
    /// Of one render target.
    Blend(u8),
}

impl<'d> Brief<'d> {
    /// Describes `command`, the latest one of `walker`, if it is a draw. `behind` is moved to the work that wrote its inputs.
    pub fn of(
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        behind: &mut Walker<'d>,
    ) -> Option<Self> {
        let snapshot = walker.snapshot(command, Detail::default())?;
        let mut work = walker.work(command)?;
        let found = bindings(&mut work);
        let own_shaders = Shaders::of(&mut work).shaders.into_iter();
        let mut brief = Self {
            draw: snapshot.draw.clone(),
            shaders: own_shaders.map(|shader| (None, shader)).collect(),
            shader_tables: None,
            uses: Vec::new(),
            untold: found.untold,
            arguments: [None, None],
            switches: switches(&snapshot, &found.list, &work),
        };
        for binding in found.list {
            let writers = work.memory.writers(range_of(&binding.object)).into_iter();
            let writers = writers
                .map(|writer| (writer, purpose_of(writer, behind)))
                .collect();
            brief.uses.push(Use { binding, writers });
        }
        match RayDispatch::of(&mut work) {
            Some(dispatch) => brief.add_rays(&dispatch, &mut work),
            None if work.kind() == Some(DrawKind::Dispatch) => {
                brief.arguments = arguments(&mut work)
            }
            None => {}
        }
        Some(brief)
    }

    fn add_rays(&mut self, dispatch: &RayDispatch, work: &mut Work<'_, 'd>) {
        let tables = dispatch.tables(work);
        let shaders = dispatch.shaders(tables.as_deref().unwrap_or_default(), work);
        self.shaders.extend(
            shaders
                .into_iter()
                .map(|found| (Some(found.stage), found.shader)),
        );
        self.shader_tables = Some(tables);
    }
}

fn range_of(object: &Object) -> Range<u64> {
    match *object {
        Object::Image(image) => image.view_range().unwrap_or_default(),
        Object::Buffer { address, bytes } => address..address.saturating_add(bytes.unwrap_or(1)),
    }
}

fn purpose_of(writer: Writer, walker: &mut Walker<'_>) -> Option<Purpose> {
    let command = walker.seek_draw(writer.draw()?)?;
    Purpose::of(&mut walker.work(&command)?)
}

fn switches(
    snapshot: &Snapshot<'_>,
    bindings: &[Binding],
    work: &Work<'_, '_>,
) -> Vec<(Topic, Vec<String>)> {
    if !matches!(snapshot.draw.kind, DrawKind::Draw | DrawKind::Mesh) {
        return Vec::new();
    } else if work.fields(PixelFields::bind).drops_primitives(&work.state) {
        return vec![(Topic::Raster, vec!["every primitive is discarded".into()])];
    }
    let used = snapshot
        .parts
        .iter()
        .filter(|part| part.usage != Usage::Unused);
    let records = used.filter_map(|part| match (&part.content, part.name) {
        (Content::Record { layout, bytes }, Name::Plain { index, .. }) => {
            Some((Record::new(layout, bytes), index.unwrap_or(0)))
        }
        _ => None,
    });
    let state = Switches(records.collect());
    let mut topics = vec![
        (Topic::Viewport, state.window()),
        (Topic::Raster, state.raster()),
        (Topic::Depth, state.depth()),
        (Topic::Stencil, state.stencil()),
        (Topic::Coverage, state.coverage()),
    ];
    for binding in bindings {
        if let bindings::Usage::RenderTarget(index) = binding.usage {
            topics.push((Topic::Blend(index), state.blend(index.into())));
        }
    }
    topics.retain(|(_, words)| !words.is_empty());
    topics
}

fn arguments(dispatch: &mut Work<'_, '_>) -> [Option<Known<Vec<Argument>>>; 2] {
    let inline = dispatch.inline_data(Stage::Compute).to_vec();
    let stage = dispatch.stage(Stage::Compute);
    let constants = stage.and_then(|stage| dispatch.constants(&stage).into_iter().next());
    let pushed = constants.map(|range| {
        let length = MAX_ARGUMENT_BYTES
            .min(shared_bytes(dispatch).unwrap_or(range.end - range.start) as usize);
        let contents = dispatch.memory.contents(Space::Ppgtt, range.start, length);
        Ok(split_arguments(contents.known()?, dispatch))
    });
    let inline = Some(Ok(split_arguments(&inline, dispatch)));
    [inline, pushed].map(|list| list.filter(|list| !list.as_ref().is_ok_and(Vec::is_empty)))
}

/// Before Gen12.5, how much of the push constants all threads share.
fn shared_bytes(dispatch: &mut Work<'_, '_>) -> Option<u64> {
    let descriptor = dispatch.descriptor()?;
    let needs = descriptor
        .meaning
        .descriptor
        .as_ref()?
        .read(&descriptor.bytes);
    Some(needs.shared_constant_bytes).filter(|bytes| *bytes > 0)
}

/// The zeros at the end are left out.
fn split_arguments(bytes: &[u8], dispatch: &mut Work<'_, '_>) -> Vec<Argument> {
    let mut arguments = Vec::new();
    for pair in bytes.chunks(8) {
        let [low, high] = [dword(pair, 0), dword(pair, 1)];
        let address = dispatch
            .memory
            .masked(u64::from(high) << 32 | u64::from(low));
        match address >= LOWEST_POINTER && dispatch.memory.may_hold(Space::Ppgtt, address) {
            true => arguments.push(Argument::Pointer(address)),
            false => arguments.extend([low, high].map(Argument::Dword)),
        }
    }
    while arguments
        .pop_if(|last| *last == Argument::Dword(0))
        .is_some()
    {}
    arguments
}
