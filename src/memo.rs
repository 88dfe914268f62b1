//! Values that are worked out once and kept beside what they were derived from.

use std::any::Any;
use std::sync::{Arc, PoisonError, RwLock};

/// Holds at most one value of each type, so that its owner need not know what others derive from it.
#[derive(Default)]
pub(crate) struct Memo(RwLock<Vec<Arc<dyn Any + Send + Sync>>>);

impl Memo {
    pub fn get_or_make<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let values = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let known = values.iter().find(|value| value.is::<T>()).cloned();
        drop(values);
        known
            .and_then(|value| value.downcast().ok())
            .unwrap_or_else(|| {
                // No lock is held here, since making one value may ask for another.
                let value = Arc::new(make());
                let mut values = self.0.write().unwrap_or_else(PoisonError::into_inner);
                values.push(value.clone());
                value
            })
    }
}
