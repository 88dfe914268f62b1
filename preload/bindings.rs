//! Which buffer lies where in a GPU address space.

use std::collections::BTreeMap;
use std::sync::Arc;

/// A range of a buffer, at a GPU address.
pub struct Binding<B> {
    pub address: u64,
    pub length: u64,
    pub buffer: Arc<B>,
    pub offset: u64,
}

impl<B> Binding<B> {
    fn end(&self) -> u64 {
        self.address.saturating_add(self.length)
    }

    /// The part from `start` to `end`, if there is one.
    fn part(&self, start: u64, end: u64) -> Option<Self> {
        (start < end).then(|| Self {
            address: start,
            length: end - start,
            buffer: Arc::clone(&self.buffer),
            offset: self.offset.saturating_add(start - self.address),
        })
    }
}

/// Bindings that do not overlap, by address.
pub struct Bindings<B>(BTreeMap<u64, Binding<B>>);

impl<B> Default for Bindings<B> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<B> Bindings<B> {
    /// Adds a binding in place of whatever it covers.
    pub fn bind(&mut self, binding: Binding<B>) {
        self.unbind(binding.address, binding.length);
        self.0.insert(binding.address, binding);
    }

    /// Empties a range. What reaches beyond it stays.
    pub fn unbind(&mut self, start: u64, length: u64) {
        let end = start.saturating_add(length);
        let overlapping = self
            .0
            .range(..end)
            .rev()
            .take_while(|(_, binding)| binding.end() > start);
        let addresses: Vec<u64> = overlapping.map(|(address, _)| *address).collect();
        for address in addresses {
            if let Some(old) = self.0.remove(&address) {
                let remains = [old.part(old.address, start), old.part(end, old.end())];
                self.0.extend(
                    remains
                        .into_iter()
                        .flatten()
                        .map(|part| (part.address, part)),
                );
            }
        }
    }

    pub fn unbind_buffer(&mut self, buffer: &Arc<B>) {
        self.0
            .retain(|_, binding| !Arc::ptr_eq(&binding.buffer, buffer));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Binding<B>> {
        self.0.values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binding_cuts_those_that_it_covers() {
        let mut bindings = Bindings::default();
        for (name, address, length) in [('a', 0, 10), ('b', 10, 10), ('c', 8, 4), ('d', 14, 2)] {
            bindings.bind(Binding {
                address,
                length,
                buffer: Arc::new(name),
                offset: 100,
            });
        }
        bindings.unbind(0, 1);
        let found: Vec<_> = bindings
            .iter()
            .map(|b| (*b.buffer, b.address, b.length, b.offset))
            .collect();
        let expected = [
            ('a', 1, 7, 101),
            ('c', 8, 4, 100),
            ('b', 12, 2, 102),
            ('d', 14, 2, 100),
            ('b', 16, 4, 106),
        ];
        assert_eq!(found, expected);
    }
}
