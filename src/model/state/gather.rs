//! A snapshot in the making, and the rules for which state a draw uses.

use std::sync::Arc;

use super::part::{Content, Group, Name, Origin, Part, Snapshot, Usage};
use crate::hw::{DrawKind, FetchFields, Meaning, Need, Pointer, Section, Stage, TargetFields};
use crate::machine::Work;
use crate::model::draw::{Draw, Shape};
use crate::model::follow::{Follower, pointers_in};
use crate::model::referent::Referent;

pub(super) struct Gatherer<'w, 'd> {
    pub work: Work<'w, 'd>,
    pub snapshot: Snapshot<'d>,
    /// What the latest pointers led to.
    pub found: Vec<Referent<'d>>,
    pub fetch: Arc<Option<FetchFields>>,
    pub needs: Needs,
    /// That of the parts which are being added.
    pub group: Group,
}

/// All that a draw itself decides about the parts behind other commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Needs {
    kind: DrawKind,
    is_indexed: bool,
    streams_out: bool,
    fetched: Option<Fetched>,
    /// Which of the loaded interface descriptors a dispatch runs.
    pub descriptor: Option<u32>,
}

/// What the vertex elements in force read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Fetched {
    /// A bit for each vertex buffer.
    buffers: u64,
    elements: u32,
}

/// What the parts behind one command have in common.
#[derive(Clone, Copy)]
pub(super) struct Site<'d> {
    pub section: Section,
    pub stage: Option<Stage>,
    pub origin: Origin<'d>,
}

impl<'w, 'd> Gatherer<'w, 'd> {
    pub fn new(work: Work<'w, 'd>, draw: Draw<'d>) -> Self {
        let fetch = work.fields(FetchFields::bind);
        let elements = fetch
            .as_ref()
            .as_ref()
            .and_then(|fields| fields.elements(&work.state));
        let fetched = elements.map(|elements| {
            elements.fold(Fetched::default(), |fetched, element| Fetched {
                buffers: fetched.buffers
                    | u64::from(element.reads_memory()) << (element.buffer % 64),
                elements: fetched.elements + 1,
            })
        });
        let needs = Needs {
            kind: draw.kind,
            is_indexed: matches!(draw.shape, Shape::Vertices(vertices) if vertices.is_indexed),
            streams_out: work.fields(TargetFields::bind).streams_out(&work.state),
            fetched,
            descriptor: work
                .meaning
                .work
                .as_ref()
                .map(|fields| fields.descriptor_index(&work.command.bytes)),
        };
        let snapshot = Snapshot {
            idle_stages: idle_stages(draw.kind, &work),
            draw,
            parts: Vec::with_capacity(128),
            renewed: None,
            previous: None,
            unbound: Vec::new(),
            lacks_registers: false,
        };
        Self {
            work,
            snapshot,
            found: Vec::new(),
            fetch,
            needs,
            group: Group::DRAW,
        }
    }

    pub fn is_idle(&self, stage: Option<Stage>) -> bool {
        stage.is_some_and(|stage| self.snapshot.idle_stages.contains(&stage))
    }

    /// `index` says which it is of several such settings.
    pub fn is_needed(&self, need: Need, index: u32) -> bool {
        let fetched = self.needs.fetched;
        match need {
            Need::Always => true,
            Need::Stage(stage) => !self.is_idle(Some(stage)),
            Need::Indices => self.needs.is_indexed,
            Need::VertexBuffer => {
                fetched.is_none_or(|fetched| fetched.buffers & 1 << (index % 64) != 0)
            }
            Need::VertexElement => fetched.is_none_or(|fetched| index < fetched.elements),
            Need::StreamOutput => self.needs.streams_out,
        }
    }

    pub fn usage_at(&self, site: Site<'d>) -> Usage {
        let is_bypassed = self.snapshot.draw.kind == DrawKind::Mesh
            && matches!(
                site.section,
                Section::VertexFetch | Section::Vertex | Section::StreamOutput
            );
        if is_bypassed || self.is_idle(site.stage) {
            Usage::Unused
        } else {
            Usage::Used
        }
    }

    #[inline]
    pub fn add(
        &mut self,
        site: Site<'d>,
        name: Name<'d>,
        address: Option<u64>,
        content: Content<'d>,
    ) -> &mut Part<'d> {
        let usage = self.usage_at(site);
        let (last, parts) = (self.snapshot.parts.len(), &mut self.snapshot.parts);
        parts.push(Part {
            section: site.section,
            group: self.group,
            name,
            set_by: site.origin,
            kept: Vec::new(),
            address,
            written_by: None,
            element: None,
            usage,
            content,
            before: None,
        });
        &mut parts[last]
    }

    /// Puts what a command or struct points to in [`Self::found`].
    pub fn follow(&mut self, meaning: &'d Meaning, bytes: &[u8]) {
        self.found.extend(meaning.unbound().map(Referent::Unbound));
        pointers_in(meaning, bytes)
            .into_iter()
            .for_each(|pointer| self.follow_pointer(pointer));
    }

    pub fn follow_pointer(&mut self, pointer: Pointer) {
        Follower::at(&mut self.work, &mut self.found).follow(pointer);
    }
}

/// The 3D stages that are known to run nothing for a draw of `kind`.
fn idle_stages(kind: DrawKind, work: &Work<'_, '_>) -> Vec<Stage> {
    let (own, other): (&[Stage], &[Stage]) = match kind {
        DrawKind::Draw => (&Stage::OF_VERTEX_DRAW, &Stage::OF_MESH_DRAW),
        DrawKind::Mesh => (&Stage::OF_MESH_DRAW, &Stage::OF_VERTEX_DRAW),
        _ => return Vec::new(),
    };
    let bypassed = other.iter().filter(|stage| !own.contains(stage));
    let off = own
        .iter()
        .filter(|stage| work.state.pipeline.is_off(**stage));
    bypassed.chain(off).copied().collect()
}
