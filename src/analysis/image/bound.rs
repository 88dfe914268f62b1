//! The images that a piece of work binds.

use std::fmt;

use rustc_hash::FxHashSet;

use super::texels::Part;
use crate::eu::SurfaceName;
use crate::hw::surface::{Surface, SurfaceKind};
use crate::hw::{BlitSource, DrawKind, Stage, TargetFields};
use crate::machine::work::{StageWork, Work};
use crate::model::bindings::{Binding, Usage, bindings};

const TABLE_ENTRIES: u32 = 240;
const SURFACE_STATE_BYTES: usize = 64;
/// An array's length is not in the capture, so it is searched this far.
const MAX_ARRAY_STATES: usize = 1 << 20;

/// What work does with an image. Those that it reads come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Texture,
    Source,
    /// It is in a table, and nothing says how it is used.
    Bound,
    Storage,
    Target,
    Destination,
    Depth,
    Stencil,
}

impl Role {
    fn of(binding: &Binding) -> Self {
        match binding.usage {
            Usage::RenderTarget(_) => Self::Target,
            Usage::Depth => Self::Depth,
            Usage::Stencil => Self::Stencil,
            Usage::Texture(_) => Self::Texture,
            _ => Self::Storage,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Texture => "texture",
            Self::Source => "source",
            Self::Bound => "bound",
            Self::Storage => "storage",
            Self::Target => "target",
            Self::Destination => "destination",
            Self::Depth => "depth",
            Self::Stencil => "stencil",
        }
    }

    fn is_written(self) -> bool {
        self >= Self::Storage
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoundImage {
    pub role: Role,
    pub surface: Surface,
}

/// What a user says of the part that they want. The rest is the first that the work sees.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub level: Option<u32>,
    pub layer: Option<u32>,
    pub sample: Option<u32>,
}

impl BoundImage {
    /// Those that it uses, and its depth and stencil buffers. Each comes once, ordered by role.
    pub fn all_of(work: &mut Work<'_, '_>) -> Vec<Self> {
        let used = bindings(work).list.into_iter();
        let mut found =
            Vec::from_iter(used.filter_map(|used| Some((Role::of(&used), *used.object.image()?))));
        if let Some(blit) = work.blit() {
            found = vec![(Role::Destination, blit.destination.surface)];
            if let BlitSource::Copy(source) = blit.source {
                found.push((Role::Source, source.surface));
            }
        }
        if matches!(work.kind(), Some(DrawKind::Draw | DrawKind::Mesh)) {
            let buffers = work.depth_buffers(&work.fields(TargetFields::bind));
            let roles = [Role::Depth, Role::Stencil].into_iter().zip(buffers);
            found.extend(roles.filter_map(|(role, buffer)| Some((role, buffer?))));
        }
        // A hang dump may lack the code that tells which entries are used.
        for stage in work.stages().iter().filter(|stage| stage.kernel.is_none()) {
            let entries = table(stage, stage.state.table_entries.into(), work);
            let is_new =
                |surface: &Surface| found.iter().all(|(_, own)| own.address != surface.address);
            found.extend(Vec::from_iter(
                entries
                    .into_iter()
                    .filter(is_new)
                    .map(|surface| (Role::Bound, surface)),
            ));
        }
        Self::distinct(found)
    }

    /// Whether it may use images that [`Self::all_of`] lacks, as the capture lacks their state or a shader picks them.
    pub fn may_be_more(work: &mut Work<'_, '_>) -> bool {
        let lacks_target = work.stage(Stage::Fragment).is_some_and(|stage| {
            let has_targets =
                (stage.kernel.as_ref()).is_none_or(|kernel| kernel.accesses().render_targets != 0);
            has_targets && table(&stage, 1, work).is_empty()
        });
        work.topology().is_some() && lacks_target || bindings(work).untold.is_any()
    }

    /// All in its binding tables and its arrays of bindless surfaces. Some may be left from other work.
    pub fn within_reach_of(work: &mut Work<'_, '_>) -> Vec<Self> {
        let mut surfaces = Vec::new();
        for stage in work.stages() {
            surfaces.extend(table(&stage, TABLE_ENTRIES, work));
        }
        for array in bindings(work)
            .list
            .iter()
            .filter(|binding| binding.is_array)
        {
            let (Usage::Texture(SurfaceName::Bindless(first))
            | Usage::Storage(SurfaceName::Bindless(first))) = array.usage
            else {
                continue;
            };
            let offsets = (first..u32::MAX)
                .step_by(SURFACE_STATE_BYTES)
                .take(MAX_ARRAY_STATES);
            surfaces.extend(
                offsets
                    .map_while(|offset| work.memory.bindless_surface(offset, work.state.pipeline)),
            );
        }
        Self::distinct(surfaces.into_iter().map(|surface| (Role::Bound, surface)))
    }

    fn distinct(found: impl IntoIterator<Item = (Role, Surface)>) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let images = found
            .into_iter()
            .map(|(role, surface)| Self { role, surface });
        let is_image =
            |image: &Self| !image.surface.is_buffer() && image.surface.kind != SurfaceKind::Null;
        let mut images =
            Vec::from_iter(images.filter(is_image).filter(|image| seen.insert(*image)));
        images.sort_by_key(|image| image.role);
        images
    }

    /// The one that starts at `address`, or else one that holds it.
    ///
    /// Work may bind an image twice, as when it makes one level from another. Then `choice` and `prefers_written` decide.
    pub fn find(
        images: &[Self],
        address: u64,
        choice: Choice,
        prefers_written: bool,
    ) -> Option<Self> {
        let holds = |image: &&Self| {
            let range = image.surface.byte_range();
            image.surface.address == address || range.is_some_and(|range| range.contains(&address))
        };
        let distance = |image: &&Self| {
            (
                address - image.surface.address,
                !image.sees(image.part(choice)),
                image.role.is_written() != prefers_written,
            )
        };
        images.iter().filter(holds).min_by_key(distance).copied()
    }

    pub fn part(&self, choice: Choice) -> Part {
        Part {
            level: choice.level.unwrap_or(self.surface.first_level),
            layer: choice.layer.unwrap_or(self.surface.first_layer),
            sample: choice.sample.unwrap_or(0),
        }
    }

    fn sees(&self, part: Part) -> bool {
        let surface = &self.surface;
        surface.view_levels().contains(&part.level)
            && surface.view_layers(part.level).contains(&part.layer)
    }
}

/// The surfaces of the first entries of a stage's binding table.
fn table(stage: &StageWork, entries: u32, work: &mut Work<'_, '_>) -> Vec<Surface> {
    let surface = |index| {
        work.memory
            .table_surface(stage.table?, index, work.state.pipeline)
    };
    (0..entries).filter_map(surface).collect()
}
