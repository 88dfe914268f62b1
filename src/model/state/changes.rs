//! Compares each draw of a range with the one before, without taking any snapshot twice.

use std::sync::Arc;

use super::part::{Content, Name, Part, Snapshot};
use super::snapshot::Detail;
use crate::machine::Walker;

pub(crate) struct History<'d> {
    latest: Option<Snapshot<'d>>,
    /// It goes back to an earlier draw when that is not the latest one.
    behind: Walker<'d>,
}

impl<'d> History<'d> {
    pub fn new(behind: Walker<'d>) -> Self {
        Self {
            latest: None,
            behind,
        }
    }

    /// Gives each part of `snapshot` what it held at draw `previous`.
    pub fn compare(&mut self, snapshot: &mut Snapshot<'d>, previous: u64, detail: Detail) {
        let is_previous = |latest: &Snapshot<'_>| {
            (latest.draw.number, latest.draw.kind) == (previous, snapshot.draw.kind)
        };
        let Some(earlier) = self.latest.take().filter(is_previous) else {
            return snapshot.compare_with(previous, &mut self.behind, detail);
        };
        let mut earlier_parts = Vec::from_iter(earlier.parts.into_iter().map(Some));
        let mut next = 0;
        for part in &mut snapshot.parts {
            if part.name == Name::COUNTS {
                part.before = Some(Box::new(Content::Counts(
                    earlier.draw.shape,
                    earlier.draw.counted,
                )));
                continue;
            }
            // Parts keep their order, so the search nearly always ends where it starts.
            let is_it = |index: &usize| {
                earlier_parts[*index]
                    .as_ref()
                    .is_some_and(|old| old.name == part.name)
            };
            if let Some(index) = (next..earlier_parts.len()).chain(0..next).find(is_it) {
                part.before = earlier_parts[index].take().map(|old| match old.before {
                    // Using the old box again saves an allocation for each part of each draw.
                    Some(mut boxed) => {
                        *boxed = old.content;
                        boxed
                    }
                    None => Box::new(old.content),
                });
                next = index + 1;
            }
        }
        snapshot.previous = Some(previous);
    }

    pub fn remember(&mut self, snapshot: Snapshot<'d>) {
        self.latest = Some(snapshot);
    }
}

impl Part<'_> {
    /// Whether it is plainly what it was at the draw before. One that is not may still have the same values.
    pub fn is_unchanged(&self) -> bool {
        use Content::{Data, Record, Register, Shader};
        match (&self.content, self.before.as_deref()) {
            (
                Record { layout, bytes },
                Some(Record {
                    layout: old_layout,
                    bytes: old,
                }),
            ) => layout.id == old_layout.id && bytes == old,
            (Register { value, .. }, Some(Register { value: old, .. })) => value == old,
            (Data(bytes), Some(Data(old))) => bytes == old,
            (Shader(shader), Some(Shader(old))) => {
                let kernels = shader.kernel.as_ref().zip(old.kernel.as_ref());
                shader.width == old.width
                    && kernels.is_some_and(|(kernel, old)| Arc::ptr_eq(kernel, old))
            }
            _ => false,
        }
    }
}
