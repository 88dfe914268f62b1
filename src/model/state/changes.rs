//! Compares each draw of a range with the one before, looking only at what may have changed.

use std::sync::Arc;

use super::labels::Labels;
use super::part::{Content, Group, Name, Part, Snapshot};
use super::snapshot::Detail;
use super::succession::Succession;
use crate::machine::{Command, Walker};
use crate::model::draw::Draw;

pub(crate) struct History<'d> {
    latest: Option<Draw<'d>>,
    /// By group, the parts at that draw.
    held: Vec<Vec<(Name<'d>, Content<'d>)>>,
    succession: Succession,
    labels: Labels,
    /// It goes back to an earlier draw when that is not the latest one.
    behind: Walker<'d>,
}

impl<'d> History<'d> {
    pub fn new(behind: Walker<'d>) -> Self {
        Self {
            latest: None,
            held: vec![Vec::new(); Group::count(behind.decoder().hardware())],
            succession: Succession::default(),
            labels: Labels::default(),
            behind,
        }
    }

    /// The parts that may have changed at `command`, the latest of `walker`, each with what it held at the draw before on its context.
    ///
    /// Hand the snapshot to [`Self::remember`] afterwards.
    pub fn changes(
        &mut self,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        detail: Detail,
    ) -> Option<Snapshot<'d>> {
        let previous = walker.previous_draw();
        let is_previous = |latest: &Draw<'_>| {
            (Some(latest.number), Some(latest.kind)) == (previous, command.draw_kind)
        };
        let earlier = self.latest.take().filter(is_previous);
        if earlier.is_none() {
            self.succession.forget();
        }
        let mut snapshot = walker.next_snapshot(command, detail, &mut self.succession, None)?;
        let mut earlier_parts = Vec::new();
        let mut take = |held: &mut Vec<_>| earlier_parts.append(held);
        match &snapshot.renewed {
            Some(groups) => groups
                .iter()
                .for_each(|group| take(&mut self.held[group.index()])),
            None => self.held.iter_mut().for_each(take),
        }
        match (earlier, previous) {
            (Some(earlier), _) => snapshot.compare_with_parts(&earlier, earlier_parts),
            (None, Some(previous)) => snapshot.compare_with(previous, &mut self.behind, detail),
            (None, None) => {}
        }
        self.labels.learn(&snapshot.parts);
        Some(snapshot)
    }

    /// Those of the latest snapshot.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    pub fn remember(&mut self, snapshot: Snapshot<'d>) {
        self.latest = Some(snapshot.draw);
        for part in snapshot.parts {
            self.held[part.group.index()].push((part.name, part.content));
        }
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
