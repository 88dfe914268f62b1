//! The messages that reach memory: where their descriptors and addresses come from, and what they load.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::expression::{Graph, Id, Node};
use super::flow::Tracer;
use super::registers::{self, ADDRESS, GENERAL, SCALAR};
use super::site::{Site, descriptors};
use crate::isa::Isa;
use crate::isa::instruction::{Instruction, Location, Operand, Value};
use crate::isa::message::{
    Action, Binding, Descriptor, Layout, MemoryRequest, Message, Payloads, Request,
    SamplerOperation, SamplerRequest, Shape,
};

/// The most registers that a message can return.
const LONGEST_RESPONSE: usize = 31;
/// The byte of a header at which a block message has its offset.
const HEADER_OFFSET: usize = 8;

/// Whether any message could reach memory that its instruction does not name.
pub(super) fn any_is_indirect(isa: Isa, code: &[u8]) -> bool {
    let accesses = isa.accesses(code);
    let reads = accesses.reads_any_entry || accesses.reads_bindless || accesses.reads_by_pointer;
    reads || accesses.writes_any_entry || accesses.writes_bindless || accesses.writes_by_pointer
}

fn is_indirect(message: &Message, request: Request) -> bool {
    let binding = match request {
        Request::Memory(memory) => memory.binding,
        Request::Sampler(sampler) => sampler.binding,
        _ => return false,
    };
    match binding {
        Binding::Entry(_) => {
            message.known_descriptor().is_none() || message.has_computed_extended()
        }
        Binding::AnyEntry | Binding::Bindless(_) | Binding::InHeap(_) => true,
        // A kernel loads its push constants through a 32-bit pointer.
        Binding::Stateless => {
            !matches!(request, Request::Memory(memory) if memory.address_bytes < 8 && memory.action == Action::Load)
        }
        Binding::StatelessOrScratch | Binding::Shared | Binding::Scratch => false,
    }
}

impl Tracer {
    pub(super) fn largest_response(&self, instruction: &Instruction) -> Range<usize> {
        let known = instruction.message.as_ref().and_then(|message| {
            let values = [message.known_descriptor()?, 0];
            let lengths = descriptors(self.isa, instruction, message, values).lengths();
            Some(usize::from(lengths.response))
        });
        self.response(instruction, known.unwrap_or(LONGEST_RESPONSE))
    }

    fn response(&self, instruction: &Instruction, registers: usize) -> Range<usize> {
        let start = self.start_of(instruction.destination);
        start.map_or(0..0, |start| {
            start..start + registers * self.isa.register_bytes()
        })
    }

    /// Where the first register of a payload or response lies.
    fn start_of(&self, operand: Option<Operand>) -> Option<usize> {
        let Value::Register(register) = operand?.value else {
            return None;
        };
        let Location::Gathered { offset, .. } = register.location else {
            return registers::locate(self.isa, register.location);
        };
        let place = SCALAR + usize::from(offset);
        let Node::Constant(numbers) = self.graph.node(self.registers.get(place)) else {
            return None;
        };
        let number = numbers.to_le_bytes()[place % 4];
        Some(GENERAL + usize::from(number) * self.isa.register_bytes())
    }

    pub(super) fn send(&mut self, instruction: &Instruction) {
        let Some(message) = instruction.message else {
            return;
        };
        let extended = match message.payloads {
            Payloads::One { .. } => Descriptor::Immediate(0),
            Payloads::Two { extended, .. } => extended,
        };
        let ids = [message.descriptor, extended].map(|descriptor| match descriptor {
            Descriptor::Immediate(value) => self.graph.constant(value),
            Descriptor::Register(dword) => self.registers.get(ADDRESS + 4 * usize::from(dword)),
        });
        // Compilers compute only the surface and the sampler, so the rest tells what kind of message this is.
        let fixed = ids.map(|id| self.graph.constant_part(id));
        let fixed = descriptors(self.isa, instruction, &message, fixed);
        let (request, lengths) = (fixed.request(), fixed.lengths());
        let site = Site {
            instruction: *instruction,
            message,
            descriptors: ids,
            address: self.address(instruction, request),
            is_reached: self.registers.is_reached,
            has_pointer: matches!(request, Request::Memory(memory) if memory.address_bytes == 8),
            is_reported: is_indirect(&message, request),
        };
        let response = self.response(instruction, lengths.response.into());
        self.registers.fill(response.clone(), Id::UNKNOWN);
        match request {
            Request::Memory(memory) => self.load(&memory, instruction.channels.into(), response),
            Request::Sampler(sampler) => self.fetch(sampler, response),
            _ => return,
        }
        self.sites.push(site);
    }

    fn address(&self, instruction: &Instruction, request: Request) -> [Id; 2] {
        let header = self.isa.register_bytes();
        let (offset, bytes, lanes) = match request {
            Request::Sampler(sampler) => (0, 4, sampler.lanes.unwrap_or(1)),
            Request::Memory(memory) => match (memory.shape, memory.layout, memory.address_bytes) {
                (Shape::Block { .. }, Layout::Joined { .. }, 4) => (HEADER_OFFSET, 4, 1),
                (Shape::Block { .. }, _, bytes) => (0, bytes, 1),
                (_, Layout::Joined { header: true, .. }, 4) => (header, 4, instruction.channels),
                (_, _, bytes) => (0, bytes, instruction.channels),
            },
            _ => return [Id::UNKNOWN; 2],
        };
        let Some(start) = self.start_of(instruction.sources[0]) else {
            return [Id::UNKNOWN; 2];
        };
        // Only the first register is sure to belong to a gathered payload.
        let lanes = usize::from(lanes).min(header / usize::from(bytes.max(1)));
        let last = lanes.saturating_sub(1) * usize::from(bytes);
        let common = |place: usize| match self.registers.get(place) {
            id if id == self.registers.get(place + last) => id,
            _ => Id::UNKNOWN,
        };
        match bytes {
            4 => [common(start + offset), Id::ZERO],
            8 => [common(start + offset), common(start + offset + 4)],
            _ => [Id::UNKNOWN; 2],
        }
    }

    /// The dword at `offset` from the address of the message at hand.
    fn loaded(&mut self, offset: usize) -> Id {
        self.graph.push(Node::Loaded {
            site: self.sites.len() as u32,
            offset: offset as u32,
        })
    }

    fn load(&mut self, request: &MemoryRequest, channels: usize, response: Range<usize>) {
        let size = usize::from(request.memory_bytes);
        let is_private = matches!(request.binding, Binding::Shared | Binding::Scratch);
        if request.action != Action::Load || size < 4 || is_private {
            return;
        }
        match (request.shape, request.layout) {
            (Shape::Block { elements }, _) => {
                let places = response.step_by(4).take(usize::from(elements) * size / 4);
                for (index, place) in places.enumerate() {
                    let value = self.loaded(4 * index);
                    self.registers.set(place, value);
                }
            }
            (Shape::Lanes { elements }, Layout::Joined { lanes, .. }) => {
                self.load_rows(elements, size, lanes.into(), response);
            }
            (Shape::Lanes { elements }, Layout::Split) => {
                self.load_rows(elements, size, channels, response);
            }
            (Shape::Texels { .. } | Shape::Other, _) => {}
        }
    }

    /// Before Gen12, compilers read descriptors and constants through the sampler, four dwords at a time.
    fn fetch(&mut self, request: SamplerRequest, response: Range<usize>) {
        use SamplerOperation::{Load, LoadLevelZero};
        let is_plain = !request.header && request.parameter_bytes == 4 && request.result_bytes == 4;
        if let (Load | LoadLevelZero, Some(lanes), true) =
            (request.operation, request.lanes, is_plain)
        {
            self.load_rows(0b1111, 4, lanes.into(), response);
        }
    }

    /// Each element that is loaded takes a row of registers, with a value for each lane.
    fn load_rows(&mut self, elements: u64, size: usize, lanes: usize, response: Range<usize>) {
        let row_bytes = (lanes * size)
            .max(1)
            .next_multiple_of(self.isa.register_bytes());
        let elements = (0..u64::BITS as usize).filter(|element| elements >> element & 1 != 0);
        for (element, row) in elements.zip(response.clone().step_by(row_bytes)) {
            for half in (0..size).step_by(4) {
                let value = self.loaded(element * size + half);
                let end = response.end.min(row + lanes * size);
                for place in (row + half..end).step_by(size) {
                    self.registers.set(place, value);
                }
            }
        }
    }
}

/// Returns the nodes that the reported sites depend on, and leaves in `sites` only those and the loads that feed them.
pub(super) fn keep_needed(graph: &Graph, sites: &mut Vec<Site>) -> Graph {
    let mut seen = FxHashSet::default();
    for site in sites.iter_mut().filter(|site| site.is_reported) {
        let unit = site.message.target.name;
        let offset = site.instruction.extended_descriptor_bits;
        let pointer = site.has_pointer.then_some(site.address);
        site.is_reported = seen.insert((unit, offset, site.descriptors, pointer, site.is_reached));
    }
    let (is_needed, is_loading) = mark_needed(graph, sites);
    let mut kept_sites = Vec::new();
    let mut numbers = Vec::new();
    for (site, is_loading) in sites.drain(..).zip(is_loading) {
        numbers.push(kept_sites.len() as u32);
        if site.is_reported || is_loading {
            kept_sites.push(site);
        }
    }
    let mut kept = Graph::default();
    let mut ids = vec![Id::UNKNOWN, Id::INDEX, Id::ZERO, Id::ONES];
    for (node, is_needed) in graph.nodes().iter().zip(is_needed).skip(ids.len()) {
        ids.push(match *node {
            _ if !is_needed => Id::UNKNOWN,
            Node::Loaded { site, offset } => {
                let site = numbers[site as usize];
                kept.push(Node::Loaded { site, offset })
            }
            node => kept.push(node.map(|id| ids[id.index()])),
        });
    }
    for site in &mut kept_sites {
        site.descriptors = site.descriptors.map(|id| ids[id.index()]);
        site.address = site.address.map(|id| ids[id.index()]);
        site.is_reached = ids[site.is_reached.index()];
    }
    *sites = kept_sites;
    kept
}

/// For each node whether it is needed, and for each site whether what it loads is.
fn mark_needed(graph: &Graph, sites: &[Site]) -> (Vec<bool>, Vec<bool>) {
    let mut is_needed = vec![false; graph.nodes().len()];
    let mut is_loading = vec![false; sites.len()];
    for site in sites.iter().filter(|site| site.is_reported) {
        // An offset within a surface does not change which surface is used.
        let address = site.address.into_iter().filter(|_| site.has_pointer);
        for id in site
            .descriptors
            .into_iter()
            .chain(address)
            .chain([site.is_reached])
        {
            is_needed[id.index()] = true;
        }
    }
    for (index, node) in graph.nodes().iter().enumerate().rev() {
        if !is_needed[index] {
            continue;
        }
        let mut need = |id: Id| {
            is_needed[id.index()] = true;
            id
        };
        if let Node::Loaded { site, .. } = *node {
            is_loading[site as usize] = true;
            let site = &sites[site as usize];
            for id in site.descriptors.into_iter().chain(site.address) {
                need(id);
            }
        }
        node.map(need);
    }
    (is_needed, is_loading)
}
