//! Works out a kernel's expressions for one piece of work, and names what its messages reach.

use super::expression::{Id, Node};
use super::site::Site;
use super::value::{Certainty, Origin, Place, Value};
use super::{Action, Inputs, Reach, Target, Use};
use crate::eu::SurfaceName;
use crate::hw::surface::{Format, SurfaceKind};
use crate::isa::message::{self, Binding, MemoryRequest, Request, Shape};

/// Bytes at a fixed distance from a pointer count as part of what it points to, up to this distance.
const FARTHEST_MEMBER: u64 = 1 << 16;

pub(super) struct Evaluation<'a, I> {
    reach: &'a Reach,
    inputs: &'a I,
    /// One for each node.
    values: Vec<Value>,
}

fn joined(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn surface_name(binding: Binding) -> Option<SurfaceName> {
    match binding {
        Binding::Entry(entry) => Some(SurfaceName::Entry(entry)),
        Binding::Bindless(offset) => offset.map(SurfaceName::Bindless),
        Binding::InHeap(offset) => offset.map(SurfaceName::InHeap),
        _ => None,
    }
}

/// The bytes from a message's address to the end of what it moves.
fn span(request: &MemoryRequest) -> Option<u64> {
    let elements = match request.shape {
        Shape::Lanes { elements } => u64::BITS - elements.leading_zeros(),
        Shape::Block { elements } => elements.into(),
        Shape::Texels { .. } | Shape::Other => return None,
    };
    Some(u64::from(elements) * u64::from(request.memory_bytes))
}

impl<'a, I: Inputs> Evaluation<'a, I> {
    pub fn new(reach: &'a Reach, inputs: &'a I) -> Self {
        let nodes = reach.graph.nodes();
        let mut evaluation = Self {
            reach,
            inputs,
            values: Vec::with_capacity(nodes.len()),
        };
        for node in nodes {
            evaluation.values.push(evaluation.evaluate(*node));
        }
        evaluation
    }

    fn value(&self, id: Id) -> Value {
        self.values[id.index()]
    }

    fn is_zero(&self, id: Id) -> bool {
        self.value(id).is_zero()
    }

    fn evaluate(&self, node: Node) -> Value {
        match node {
            Node::Unknown => Value::UNKNOWN,
            Node::Index => Value::INDEX,
            Node::Constant(bits) => Value::made(bits, Certainty::Exact),
            Node::Payload(offset) => self.read(Place::Payload(offset as usize)),
            Node::Loaded { site, offset } => {
                let site = &self.reach.sites[site as usize];
                self.load(site, offset.into()).unwrap_or(Value::UNKNOWN)
            }
            Node::Binary(operator, a, b) => Value::apply(operator, self.value(a), self.value(b)),
            Node::Either([a, b]) if self.is_zero(a.is_possible) => self.value(b.value),
            Node::Either([a, b]) if self.is_zero(b.is_possible) => self.value(a.value),
            Node::Either([a, b]) => Value::either(self.value(a.value), self.value(b.value)),
            Node::Carried { entry, change, .. } => self.value(entry).carried(change),
        }
    }

    fn read(&self, place: Place) -> Value {
        let bits = match place {
            Place::Payload(offset) => self.inputs.payload(offset),
            Place::Bound(address) | Place::Pointed(address) => self.inputs.dword(address),
        };
        bits.map_or(Value::UNKNOWN, |bits| Value::read(bits, place))
    }

    fn request(&self, site: &Site) -> (Request, Certainty) {
        let [descriptor, extended] = site.descriptors.map(|id| self.value(id));
        let request = site.request(self.reach.isa, [descriptor.bits, extended.bits]);
        let certainty = match request {
            // The descriptor may then compute only which sampler to use.
            Request::Sampler(sampler) if matches!(sampler.binding, Binding::Bindless(_)) => {
                extended.certainty
            }
            _ => descriptor.certainty.max(extended.certainty),
        };
        (request, certainty)
    }

    /// A message's address in bytes, with everything unknown taken as zero.
    fn address(&self, site: &Site, request: &MemoryRequest) -> u64 {
        let [low, high] = site.address.map(|id| self.value(id).bits);
        joined(low, high)
            .wrapping_mul(request.address_unit.into())
            .wrapping_add_signed(request.offset.into())
    }

    fn load(&self, site: &Site, offset: u64) -> Option<Value> {
        let (request, certainty) = self.request(site);
        let [low, high] = site.address.map(|id| self.value(id));
        let certainty = certainty.max(low.certainty).max(high.certainty);
        if certainty == Certainty::Unknown {
            return None;
        }
        let place = match request {
            Request::Memory(memory) => self.place(site, &memory, offset)?,
            Request::Sampler(sampler) => {
                let surface = self.inputs.surface(surface_name(sampler.binding)?)?;
                let is_dwords = [Format::R32G32B32A32_FLOAT, Format::R32G32B32A32_UINT]
                    .contains(&surface.format);
                let offset = u64::from(low.bits) * u64::from(surface.pitch) + offset;
                let is_within = is_dwords && offset < surface.buffer_bytes();
                is_within.then_some(Place::Bound(surface.address.wrapping_add(offset)))?
            }
            _ => return None,
        };
        let value = self.read(place);
        Some(match certainty {
            Certainty::Exact => value,
            _ => value.as_first_of_several(),
        })
    }

    fn place(&self, site: &Site, request: &MemoryRequest, offset: u64) -> Option<Place> {
        let address = self.address(site, request).wrapping_add(offset);
        let Some(name) = surface_name(request.binding) else {
            let base = match site.has_pointer {
                true => 0,
                false => self.inputs.general_state_base()?,
            };
            return Some(Place::Pointed(base.wrapping_add(address)));
        };
        let surface = self.inputs.surface(name)?;
        let is_within = surface.kind == SurfaceKind::Buffer && address < surface.buffer_bytes();
        is_within.then_some(Place::Bound(surface.address.wrapping_add(address)))
    }

    pub fn add_uses(&self, uses: &mut Vec<Use>) {
        let sites = self.reach.sites.iter();
        for site in sites.filter(|site| site.is_reported && !self.is_zero(site.is_reached)) {
            let (request, certainty) = self.request(site);
            let (actions, targets): (&[Action], _) = match request {
                Request::Sampler(sampler) => (
                    &[Action::Sample],
                    [surface(sampler.binding, certainty), None],
                ),
                Request::Memory(memory) => (
                    match memory.action {
                        message::Action::Load => &[Action::Load],
                        message::Action::Store => &[Action::Store],
                        message::Action::Atomic(_) => &[Action::Load, Action::Store],
                    },
                    self.targets(site, &memory, certainty),
                ),
                _ => continue,
            };
            for target in targets.into_iter().flatten() {
                uses.extend(actions.iter().map(|&action| Use { action, target }));
            }
        }
    }

    fn targets(
        &self,
        site: &Site,
        request: &MemoryRequest,
        certainty: Certainty,
    ) -> [Option<Target>; 2] {
        match request.binding {
            Binding::Stateless if site.has_pointer => self.pointed(site, request),
            Binding::Stateless => [Some(Target::UntoldPointer), None],
            binding => [surface(binding, certainty), None],
        }
    }

    /// The buffer that a 64-bit address lies in, and whether there may be others.
    fn pointed(&self, site: &Site, request: &MemoryRequest) -> [Option<Target>; 2] {
        let [low, high] = site.address.map(|id| self.value(id));
        let address = self.address(site, request);
        let fixed_bytes = span(request).filter(|_| low.is_exact() && high.is_exact());
        let buffer = |address, bytes| Some(Target::Buffer { address, bytes });
        let Some((origin, pointer)) = high.origin.and_then(|origin| self.pointer(origin)) else {
            // The driver has patched the address into the code, as it does for tables of constants.
            let is_given =
                fixed_bytes.is_some() || high.certainty < Certainty::First && high.bits != 0;
            return match is_given {
                true => [buffer(address, fixed_bytes), None],
                false => [Some(Target::UntoldPointer), None],
            };
        };
        let others = origin.has_others.then_some(Target::UntoldPointer);
        // A dynamic offset moves the whole range that a descriptor gives.
        let moved = low.read_part.wrapping_sub(pointer as u32) as i32;
        let described = self.described_bytes(origin.place, pointer);
        let distance = address.wrapping_sub(pointer);
        let found = match (described, fixed_bytes) {
            _ if pointer == 0 => None,
            (Some(bytes), None) => buffer(pointer, Some(bytes + moved.max(0) as u64)),
            (Some(bytes), Some(own)) if distance.saturating_add(own) <= bytes => {
                buffer(pointer, Some(bytes))
            }
            (_, Some(own)) if distance < FARTHEST_MEMBER => buffer(pointer, Some(distance + own)),
            (_, Some(own)) => buffer(address, Some(own)),
            (None, None) => buffer(pointer, None),
        };
        [found, others]
    }

    /// The pointer whose high dword was read at `high`, with the place of its low dword.
    fn pointer(&self, high: Origin) -> Option<(Origin, u64)> {
        let place = match high.place {
            Place::Payload(offset) => Place::Payload(offset.checked_sub(4)?),
            Place::Bound(address) => Place::Bound(address.checked_sub(4)?),
            Place::Pointed(address) => Place::Pointed(address.checked_sub(4)?),
        };
        let low = self.read(place);
        (low.is_exact()).then_some((Origin { place, ..high }, joined(low.bits, high.bits)))
    }

    /// The size in the descriptor of which the pointer at `place` is a part, if it looks like a part of one.
    fn described_bytes(&self, place: Place, pointer: u64) -> Option<u64> {
        const ADDRESS_IN_SURFACE_STATE: u64 = 32;
        let (Place::Bound(at) | Place::Pointed(at)) = place else {
            return None;
        };
        if at % 64 == ADDRESS_IN_SURFACE_STATE
            && let Some(surface) = self.inputs.surface_at(at - ADDRESS_IN_SURFACE_STATE)
            && surface.kind == SurfaceKind::Buffer
            && surface.address as u32 == pointer as u32
        {
            return Some(surface.buffer_bytes());
        }
        // anv's indirect descriptors are a pointer, a size and a zero.
        let is_aligned =
            matches!(place, Place::Bound(_)) && at.is_multiple_of(16) && pointer.is_multiple_of(4);
        let dword = |offset| self.inputs.dword(at + offset);
        let bytes = (is_aligned && dword(12)? == 0).then(|| dword(8))??;
        (bytes != 0).then_some(bytes.into())
    }
}

fn surface(binding: Binding, certainty: Certainty) -> Option<Target> {
    Some(match (surface_name(binding)?, certainty) {
        (name, Certainty::Exact) => Target::Surface(name),
        // The hardware tells each thread which state describes its scratch space.
        (SurfaceName::InHeap(_), _) => return None,
        (SurfaceName::Entry(_), Certainty::First) => Target::Surfaces(SurfaceName::Entry(0)),
        (SurfaceName::Bindless(0), _) | (SurfaceName::Bindless(_), Certainty::Unknown) => {
            Target::UntoldSurface
        }
        (name, _) => Target::Surfaces(name),
    })
}
