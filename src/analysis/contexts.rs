//! A value for each hardware context.

use rpds::HashTrieMapSync;

/// Cloning it copies only the running context's value.
#[derive(Clone, Default)]
pub(super) struct Contexts<T> {
    pub running: T,
    id: Option<u64>,
    others: HashTrieMapSync<u64, T>,
}

impl<T: Clone + Default> Contexts<T> {
    pub fn switch_to(&mut self, id: u64) {
        if let Some(previous) = self.id.replace(id).filter(|previous| *previous != id) {
            let resumed = self.others.get(&id).cloned().unwrap_or_default();
            self.others.remove_mut(&id);
            self.others
                .insert_mut(previous, std::mem::replace(&mut self.running, resumed));
        }
    }
}
