//! A context's registers.

use std::hash::BuildHasher;

use rpds::RedBlackTreeMapSync;
use rustc_hash::FxBuildHasher;

use super::settings::Site;
use super::value::{Dword, Unknown};
use crate::device::Generation;
use crate::hw::registers::is_counter;

/// The registers that commands have loaded, by [`Register::key`](crate::hw::Register). Cloning is free.
#[derive(Clone, Default)]
pub(crate) struct Registers {
    loaded: RedBlackTreeMapSync<u32, (Dword, Site)>,
    /// Equal whenever the values are, however they came about.
    fingerprint: u64,
}

impl Registers {
    /// What a command that reads the register gets.
    pub fn get(&self, key: u32, generation: Generation) -> Dword {
        match self.loaded(key) {
            _ if is_counter(key, generation) => Dword::unknown(Unknown::Counter(key)),
            Some(value) => value.clone(),
            None => Dword::unknown(Unknown::NeverSet(key)),
        }
    }

    /// The value that was last loaded, which a counter may have left behind.
    pub fn loaded(&self, key: u32) -> Option<&Dword> {
        self.loaded.get(&key).map(|(value, _)| value)
    }

    /// Each loaded register with the command that loaded it, by rising key.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &Dword, &Site)> {
        let loaded = self.loaded.iter();
        loaded.map(|(key, (value, site))| (*key, value, site))
    }

    /// Whether one is a clone of the other, and neither has been loaded since.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.loaded.ptr_eq(&other.loaded)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(super) fn set(&mut self, key: u32, value: Dword, site: Site) {
        let hash = |value: &Dword| FxBuildHasher.hash_one((key, value.known(), key));
        self.fingerprint ^= hash(&value);
        match self.loaded.get_mut(&key) {
            Some(old) => {
                self.fingerprint ^= hash(&old.0);
                *old = (value, site);
            }
            None => self.loaded.insert_mut(key, (value, site)),
        }
    }
}
