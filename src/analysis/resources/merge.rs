//! Takes the views of one image, or of one run of bytes, together.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Resource;
use super::survey::{Standing, View};
use crate::hw::surface::{AuxMode, SampleLayout, Surface, SurfaceKind, Tiling};
use crate::model::bindings::Object;

/// A driver's view of part of an image is looked for among this many images that start at or below it.
const MOST_HOSTS_TRIED: usize = 32;
/// Constants and vertices for single draws count as one buffer if no more than this lies between them.
const PASSING_GAP: u64 = 4096;

/// What all views of a whole image agree on: its address, pitch, tiling, size in blocks, and samples.
type Shape = (u64, u32, Tiling, [u32; 2], u32);

struct Merger {
    drafts: Vec<Draft>,
    owners: Vec<usize>,
    shapes: FxHashMap<Shape, usize>,
    /// Images by their address, and by the address of their compression data.
    by_address: BTreeSet<(u64, usize)>,
    by_aux_address: FxHashMap<u64, usize>,
}

struct Draft {
    resource: Resource,
    /// From the first step that uses it to the last.
    steps: Range<usize>,
    is_written: bool,
}

/// A view of bytes, with its index.
struct Bytes {
    address: u64,
    length: Option<u64>,
    view: usize,
}

/// Returns the resources in order of first use, and the index of each view's.
pub(super) fn merge(views: &[View]) -> (Vec<Resource>, Vec<usize>) {
    let mut merger = Merger {
        drafts: Vec::new(),
        owners: vec![0; views.len()],
        shapes: FxHashMap::default(),
        by_address: BTreeSet::new(),
        by_aux_address: FxHashMap::default(),
    };
    let (mut images, mut buffers) = (Vec::new(), Vec::new());
    for (view, View { object, .. }) in views.iter().enumerate() {
        match *object {
            Object::Image(ref surface) => images.push((view, surface, extent(surface))),
            Object::Buffer { address, bytes } => buffers.push(Bytes {
                address,
                length: bytes,
                view,
            }),
        }
    }
    // The best and largest views come first, so that the others find an image to join.
    images.sort_by_key(|(view, _, length)| (views[*view].standing, Reverse(*length)));
    for (view, surface, length) in images {
        if !merger.add_image(view, &views[view], surface, length) {
            buffers.push(Bytes {
                address: surface.address,
                length,
                view,
            });
        }
    }
    buffers.sort_unstable_by_key(|bytes| (bytes.address, bytes.view));
    // Drivers use memory again, so a staging buffer or one draw's constants may lie where something else once did.
    let (passing, others): (Vec<_>, Vec<_>) = buffers
        .iter()
        .partition(|bytes| views[bytes.view].standing == Standing::Passing);
    let is_staging = |bytes: &&Bytes| {
        views[bytes.view].standing == Standing::Copied && !views[bytes.view].is_written
    };
    let (staging, lasting): (Vec<_>, Vec<_>) = others.into_iter().partition(is_staging);
    let lasting = merger.add_buffers(lasting, views, false);
    for (buffers, is_passing) in [(staging, false), (passing, true)] {
        let apart = merger.join_buffers(buffers, lasting.clone(), views);
        merger.add_buffers(apart, views, is_passing);
    }
    merger.finish()
}

fn extent(surface: &Surface) -> Option<u64> {
    surface.byte_range().map(|range| range.end - range.start)
}

fn shape(surface: &Surface) -> Shape {
    let [across, down] = surface.format.block().map(|side| side.max(1));
    let blocks = [
        surface.width.div_ceil(across),
        surface.height.div_ceil(down),
    ];
    (
        surface.address,
        surface.pitch,
        surface.tiling,
        blocks,
        surface.samples,
    )
}

fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// Whether a driver could make `view` to copy or clear a part of `image`.
fn is_part_of(view: &Surface, image: &Surface, image_bytes: Option<u64>) -> bool {
    let starts_alike = view.address == image.address;
    // Stencil and interleaved samples cannot be drawn to as they are, so a driver redescribes them altogether.
    if image.tiling == Tiling::W
        || image.samples > 1 && image.sample_layout == SampleLayout::Interleaved
    {
        return view.address - image.address < image_bytes.unwrap_or(1)
            && view.tiling != Tiling::Linear;
    }
    let end = image.address.saturating_add(image_bytes.unwrap_or(0));
    let fits = view.byte_range().is_some_and(|range| range.end <= end);
    (view.pitch, view.tiling, view.samples) == (image.pitch, image.tiling, image.samples)
        && (fits || starts_alike && shape(view).3[1] == shape(image).3[1])
}

impl Merger {
    fn add(
        &mut self,
        address: u64,
        image: Option<Surface>,
        is_passing: bool,
        view: &View,
    ) -> usize {
        let resource = Resource {
            address,
            bytes: None,
            image,
            is_passing,
            is_drawn: false,
            writers: Vec::new(),
            readers: Vec::new(),
            usages: Vec::new(),
        };
        self.drafts.push(Draft {
            resource,
            steps: view.steps.clone(),
            is_written: false,
        });
        self.drafts.len() - 1
    }

    fn own(&mut self, owner: usize, index: usize, view: &View) -> &mut Resource {
        self.owners[index] = owner;
        let draft = &mut self.drafts[owner];
        draft.steps = hull(&draft.steps, &view.steps);
        draft.is_written |= view.is_written;
        &mut draft.resource
    }

    /// Returns false for a view that only gives a buffer the shape of an image.
    fn add_image(
        &mut self,
        index: usize,
        view: &View,
        surface: &Surface,
        length: Option<u64>,
    ) -> bool {
        let is_drivers = view.standing != Standing::Application;
        let same = self.shapes.get(&shape(surface)).copied();
        if let Some(host) = (is_drivers && same.is_none())
            .then(|| self.host(view, surface))
            .flatten()
        {
            self.own(host, index, view);
            return true;
        }
        let owner = match same {
            Some(owner) => owner,
            None if is_drivers && surface.tiling == Tiling::Linear => return false,
            None => {
                let whole = Surface {
                    first_level: 0,
                    first_layer: 0,
                    ..*surface
                };
                let owner = self.add(surface.address, Some(whole), false, view);
                self.shapes.insert(shape(surface), owner);
                self.by_address.insert((surface.address, owner));
                owner
            }
        };
        if surface.aux.address != 0 {
            self.by_aux_address.insert(surface.aux.address, owner);
        }
        let resource = self.own(owner, index, view);
        resource.bytes = resource.bytes.max(length);
        resource.image = resource.image.map(|image| widened(image, surface));
        true
    }

    /// The image that a driver's view is a part of. Where memory is used again, it is the one nearest in time.
    fn host(&self, view: &View, surface: &Surface) -> Option<usize> {
        let below = self
            .by_address
            .range(..=(surface.address, usize::MAX))
            .rev()
            .take(MOST_HOSTS_TRIED);
        let hosts = below.map(|(_, owner)| *owner).filter(|owner| {
            let resource = &self.drafts[*owner].resource;
            resource
                .image
                .is_some_and(|image| is_part_of(surface, &image, resource.bytes))
        });
        let distance = |owner: &usize| {
            let steps = &self.drafts[*owner].steps;
            steps
                .start
                .max(view.steps.start)
                .saturating_sub(steps.end.min(view.steps.end))
        };
        hosts
            .min_by_key(distance)
            .or_else(|| self.by_aux_address.get(&surface.address).copied())
    }

    /// `buffers` are in order of address, and so are the resources that this adds, whose indices it returns.
    fn add_buffers(
        &mut self,
        buffers: Vec<&Bytes>,
        views: &[View],
        is_passing: bool,
    ) -> Range<usize> {
        let first = self.drafts.len();
        let gap = if is_passing { PASSING_GAP } else { 0 };
        let mut open: Option<(usize, u64)> = None;
        for bytes in buffers {
            let view = &views[bytes.view];
            let (owner, end) = open
                .filter(|(_, end)| bytes.address < end.saturating_add(gap))
                .unwrap_or_else(|| (self.add(bytes.address, None, is_passing, view), 0));
            let own_end = bytes.address.saturating_add(bytes.length.unwrap_or(1));
            let resource = self.own(owner, bytes.view, view);
            resource.bytes = resource
                .bytes
                .max(bytes.length.map(|_| own_end - resource.address));
            open = Some((owner, end.max(own_end)));
        }
        first..self.drafts.len()
    }

    /// Gives each of `buffers` to the one among `hosts` that it lies in, if that is in use at the time or holds what
    /// the GPU wrote. Returns the others.
    fn join_buffers<'a>(
        &mut self,
        mut buffers: Vec<&'a Bytes>,
        hosts: Range<usize>,
        views: &[View],
    ) -> Vec<&'a Bytes> {
        buffers.retain(|bytes| {
            let (view, candidates) = (&views[bytes.view], &self.drafts[hosts.clone()]);
            let below = candidates.partition_point(|draft| draft.resource.address <= bytes.address);
            let host = below.checked_sub(1).filter(|host| {
                let Draft {
                    resource,
                    steps,
                    is_written,
                } = &candidates[*host];
                let is_live =
                    steps.start < view.steps.end && (*is_written || view.steps.start < steps.end);
                is_live && resource.range().contains(&bytes.address)
            });
            let Some(host) = host else { return true };
            self.owners[bytes.view] = hosts.start + host;
            let resource = &mut self.drafts[hosts.start + host].resource;
            let end = bytes
                .length
                .map(|length| (bytes.address - resource.address).saturating_add(length));
            resource.bytes = resource.bytes.map(|own| own.max(end.unwrap_or(0)));
            false
        });
        buffers
    }

    fn finish(self) -> (Vec<Resource>, Vec<usize>) {
        // Views are in order of first use.
        let mut numbers = vec![None; self.drafts.len()];
        let mut list = Vec::new();
        let owners = self.owners.iter().map(|owner| {
            *numbers[*owner].get_or_insert_with(|| {
                list.push(self.drafts[*owner].resource.clone());
                list.len() - 1
            })
        });
        let owners = owners.collect();
        (list, owners)
    }
}

/// `image` with the levels, layers and compression that another view of it shows.
fn widened(image: Surface, view: &Surface) -> Surface {
    Surface {
        kind: match view.kind {
            SurfaceKind::Cube | SurfaceKind::ThreeD => view.kind,
            _ => image.kind,
        },
        levels: image.levels.max(view.view_levels().end),
        layers: image
            .layers
            .max(view.first_layer.saturating_add(view.layers)),
        depth: image.depth.max(view.depth),
        aux: if image.aux.mode == AuxMode::None {
            view.aux
        } else {
            image.aux
        },
        ..image
    }
}
