//! Whose work an engine's registers describe. A kernel may read them after the engine has moved on.

use super::{Driver, EngineState, HangDump, MovedOn, QueueContext};
use crate::capture::PAGE_MASK;

impl HangDump {
    fn queue_contexts(&self) -> &[QueueContext] {
        self.queue.as_ref().map_or(&[], |queue| &queue.contexts)
    }

    /// Where the rings of the failed work lie, by all but the engine's registers.
    pub(super) fn ring_addresses(&self, state: &EngineState) -> impl Iterator<Item = u64> {
        let saved = self.ring_of(state).and_then(|ring| ring.address);
        let queued = self.queue_contexts().iter();
        saved
            .into_iter()
            .chain(queued.filter_map(|context| context.ring_address))
    }

    /// Which of the failed queue's contexts the engine runs. A parallel job has several.
    pub(super) fn context_run_by(&self, state: &EngineState) -> Option<usize> {
        self.queue_contexts()
            .iter()
            .position(|context| runs(state, context) == Some(true))
    }

    /// Whether the registers are of the failed work, if the dump has anything to compare.
    pub(super) fn is_own(&self, state: &EngineState) -> Option<bool> {
        match self.driver {
            Driver::I915 => Some(state.ring_start()? == self.ring_of(state)?.address?),
            Driver::Xe => {
                let contexts = self.queue_contexts().iter();
                contexts.filter_map(|context| runs(state, context)).max()
            }
        }
    }

    /// Why the engine's registers do not describe the work that the dump is about, if they do not.
    pub(crate) fn moved_on(&self, state: &EngineState) -> Option<MovedOn> {
        if state.is_switched_off() {
            return Some(MovedOn::Idle);
        }
        (self.is_own(state) == Some(false)).then_some(MovedOn::OtherContext)
    }

    /// Whether the registers could be another context's for all that the dump shows. Xe reads them
    /// only after it has taken the queue off the engine, unless the GuC saved them at the reset.
    pub(crate) fn is_owner_unproven(&self, state: &EngineState) -> bool {
        self.driver == Driver::Xe && !state.is_saved_by_guc && self.is_own(state).is_none()
    }

    /// Where the failed queue was in a batch when it was last switched out, if it was in one.
    pub(crate) fn saved_batch_pointer(&self) -> Option<u64> {
        let pointer = self.queue_contexts().first()?.batch_pointer?;
        Some(self.masked(pointer))
    }
}

/// Compares the rings or, failing that, the context's descriptor with the one that was submitted.
fn runs(state: &EngineState, context: &QueueContext) -> Option<bool> {
    if let Some((running, own)) = state.ring_start().zip(context.ring_address) {
        return Some(running == own);
    }
    let descriptor = [
        "CURRENT_LRCA",
        "EXECLIST_SQ_CONTENTS",
        "EXECLIST_SQ_CONTENTS_LO",
    ]
    .into_iter()
    .filter_map(|name| state.register(name))
    .find(|descriptor| *descriptor != 0)?;
    Some(u64::from(descriptor as u32) & !PAGE_MASK == context.address? & !PAGE_MASK)
}
