//! What a kernel's messages can reach, from its code alone.

use super::Isa;
use super::descriptors::Descriptors;
use super::message::{Action, Binding, Message, Request, Unit};

const MAX_RENDER_TARGETS: u8 = 8;

/// How many samplers and binding table entries a kernel names. Commands give these counts only as prefetch hints.
///
/// Each is one more than the highest index used. `None` where an index is computed at run time, or bypasses the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resources {
    pub(crate) samplers: Option<u32>,
    pub(crate) surfaces: Option<u32>,
    pub(crate) render_targets: u32,
}

/// A set of binding table indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entries([u64; 4]);

impl Entries {
    pub(crate) fn contains(self, entry: u32) -> bool {
        let word = self.0.get(entry as usize / 64);
        word.is_some_and(|word| word >> (entry % 64) & 1 != 0)
    }

    /// In rising order.
    pub(crate) fn iter(self) -> impl Iterator<Item = u32> {
        (0..).zip(self.0).flat_map(|(index, word): (u32, u64)| {
            let bits = word.trailing_zeros()..u64::BITS - word.leading_zeros();
            bits.filter(move |bit| word >> bit & 1 != 0)
                .map(move |bit| index * 64 + bit)
        })
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn insert(&mut self, entry: u8) {
        self.0[usize::from(entry / 64)] |= 1 << (entry % 64);
    }
}

/// The memory that a kernel may read and write. Scratch space and shared local memory do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Accesses {
    /// By loads, atomics, render target reads and the sampler.
    pub(crate) read_entries: Entries,
    /// By stores and atomics, but not by render target writes.
    pub(crate) written_entries: Entries,
    /// Those of `read_entries` that go through the sampler.
    pub(crate) sampled_entries: Entries,
    /// A bit for each entry that is written as a render target.
    pub(crate) render_targets: u8,
    /// An entry's index is computed at run time.
    pub(crate) reads_any_entry: bool,
    pub(crate) writes_any_entry: bool,
    pub(crate) reads_bindless: bool,
    pub(crate) writes_bindless: bool,
    pub(crate) reads_by_pointer: bool,
    pub(crate) writes_by_pointer: bool,
    pub(crate) traces_rays: bool,
    pub(crate) uses_scratch: bool,
}

impl Accesses {
    fn add(&mut self, request: Request) {
        match request {
            Request::Memory(memory) => {
                let is_spill =
                    memory.binding == Binding::InHeap(None) && memory.action == Action::Store;
                self.uses_scratch |= is_spill || memory.binding == Binding::Scratch;
                if memory.action != Action::Store {
                    self.read(memory.binding);
                }
                if memory.action != Action::Load {
                    self.write(memory.binding);
                }
            }
            Request::Sampler(sampler) => {
                self.read(sampler.binding);
                if let Binding::Entry(entry) = sampler.binding {
                    self.sampled_entries.insert(entry);
                }
            }
            Request::TargetRead(binding) => self.read(binding),
            Request::TargetWrite(write) => {
                if let Some(entry @ ..MAX_RENDER_TARGETS) = write.entry {
                    self.render_targets |= 1 << entry;
                }
            }
            Request::TraceRays => self.traces_rays = true,
            _ => {}
        }
    }

    /// Adds all that a message can do when its descriptor is computed at run time.
    fn add_computed(&mut self, message: &Message) {
        let (reads, writes) = match message.target.unit {
            Unit::Sampler | Unit::ReadOnlyCache => (true, false),
            Unit::DataCache0 | Unit::DataCache1 => (true, true),
            Unit::LoadStore(cache) if cache.reaches_memory() => (true, true),
            Unit::RenderCache => return self.render_targets = u8::MAX,
            Unit::RayTracing => return self.traces_rays = true,
            _ => return,
        };
        let may_be_bindless = message.has_computed_extended();
        self.reads_any_entry |= reads;
        self.writes_any_entry |= writes;
        self.reads_bindless |= reads && may_be_bindless;
        self.writes_bindless |= writes && may_be_bindless;
    }

    fn read(&mut self, binding: Binding) {
        match binding {
            Binding::Entry(entry) => self.read_entries.insert(entry),
            Binding::AnyEntry => self.reads_any_entry = true,
            Binding::Bindless(_) => self.reads_bindless = true,
            Binding::Stateless | Binding::StatelessOrScratch => self.reads_by_pointer = true,
            Binding::InHeap(_) | Binding::Shared | Binding::Scratch => {}
        }
    }

    fn write(&mut self, binding: Binding) {
        match binding {
            Binding::Entry(entry) => self.written_entries.insert(entry),
            Binding::AnyEntry => self.writes_any_entry = true,
            Binding::Bindless(_) => self.writes_bindless = true,
            Binding::Stateless => self.writes_by_pointer = true,
            // Kernels load their arguments in these ways, but store nothing with them except scratch space.
            Binding::StatelessOrScratch | Binding::InHeap(_) => {}
            Binding::Shared | Binding::Scratch => {}
        }
    }
}

impl Isa {
    pub(crate) fn accesses(self, code: &[u8]) -> Accesses {
        let mut accesses = Accesses::default();
        for (message, request) in self.messages(code) {
            match request {
                Some(request) => accesses.add(request),
                None => accesses.add_computed(&message),
            }
        }
        accesses
    }

    pub(crate) fn resources(self, code: &[u8]) -> Resources {
        let mut accesses = Accesses::default();
        let mut samplers = Some(0);
        for (message, request) in self.messages(code) {
            match request {
                Some(request) => accesses.add(request),
                None if message.target.unit == Unit::RenderCache => accesses.reads_any_entry = true,
                None => accesses.add_computed(&message),
            }
            if message.target.unit == Unit::Sampler {
                samplers = samplers
                    .zip(samplers_needed(request))
                    .map(|(a, b)| a.max(b));
            }
        }
        let render_targets = u8::BITS - accesses.render_targets.leading_zeros();
        let entries = accesses
            .read_entries
            .iter()
            .chain(accesses.written_entries.iter());
        let surfaces = entries
            .map(|entry| entry + 1)
            .fold(render_targets, u32::max);
        Resources {
            samplers,
            surfaces: (!accesses.reads_any_entry && !accesses.writes_any_entry).then_some(surfaces),
            render_targets,
        }
    }

    /// Each message with its request, which is `None` if the descriptor is computed at run time.
    fn messages(self, code: &[u8]) -> impl Iterator<Item = (Message, Option<Request>)> {
        let sends = self
            .slots(code)
            .filter(|slot| slot.form().is_some_and(|form| form.is_send()));
        sends.filter_map(move |slot| {
            let instruction = self.decode(&slot)?;
            let message = instruction.message?;
            let descriptors = message.known_descriptor().map(|descriptor| Descriptors {
                isa: self,
                instruction: &instruction,
                message: &message,
                descriptor,
                extended: message.known_extended(),
            });
            Some((message, descriptors.map(Descriptors::request)))
        })
    }
}

fn samplers_needed(request: Option<Request>) -> Option<u32> {
    match request? {
        // A bindless surface comes with a sampler that the message's header points to.
        Request::Sampler(request) if matches!(request.binding, Binding::Entry(_)) => {
            Some(u32::from(request.sampler) + 1)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A SIMD16 `send` of Gen12 or later, with immediate descriptors.
    fn send(function: u128, descriptor: u128, extended: u128) -> [u8; 16] {
        let part = |value: u128, high: u32, low: u32, to: u32| {
            (value >> low & ((1 << (high - low + 1)) - 1)) << to
        };
        let word = 0x31
            | 4 << 16
            | function << 92
            | part(descriptor, 10, 0, 81)
            | part(descriptor, 19, 11, 113)
            | part(descriptor, 24, 20, 51)
            | part(descriptor, 29, 25, 67)
            | part(descriptor, 31, 30, 122)
            | part(extended, 25, 24, 64)
            | part(extended, 27, 26, 96);
        word.to_le_bytes()
    }

    fn dg2() -> Isa {
        Isa::for_device("dg2".parse().unwrap()).unwrap()
    }

    #[test]
    fn loads_stores_and_targets_are_told_apart() {
        let code = [
            send(2, 0x0484_7003, 0),        // ld from entry 3
            send(15, 0x6420_0500, 4 << 24), // load from entry 4
            send(15, 0x6400_0504, 5 << 24), // store to entry 5
            send(15, 0x6420_050c, 6 << 24), // atomic add to entry 6
            send(14, 0x0400_0504, 0),       // store to shared memory
            send(5, 0x1003_1001, 0),        // write to render target 1
        ];
        let accesses = dg2().accesses(code.as_flattened());
        assert_eq!(Vec::from_iter(accesses.read_entries.iter()), [3, 4, 6]);
        assert_eq!(Vec::from_iter(accesses.written_entries.iter()), [5, 6]);
        assert_eq!(Vec::from_iter(accesses.sampled_entries.iter()), [3]);
        assert_eq!(accesses.render_targets, 0b10);
        assert!(!accesses.writes_by_pointer);
        assert_eq!(dg2().resources(code.as_flattened()).surfaces, Some(7));
    }

    #[test]
    fn a_store_to_a_64_bit_address_writes_by_pointer() {
        let accesses = dg2().accesses(&send(15, 0x0800_0584, 0));
        assert!(accesses.writes_by_pointer && !accesses.reads_by_pointer);
    }
}
