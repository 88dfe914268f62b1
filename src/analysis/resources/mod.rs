//! The surfaces and buffers of a capture, each with the work that reads and writes it.

mod frame_id;
mod locate;
mod merge;
mod survey;

use std::ops::Range;

pub(crate) use locate::{Mention, Neighbour, Thing, ThingKind, Whereabouts};
pub(crate) use survey::{Step, Survey, Touch};

use crate::hw::surface::Surface;
use crate::model::bindings::Usage;

/// All the views of one image, or a run of bytes whose views overlap.
#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub address: u64,
    /// As far as work uses it. `None` if only a pointer with no size leads there, or the surface's state is damaged.
    pub bytes: Option<u64>,
    /// With as many levels and layers as any view shows. `None` for a buffer.
    pub image: Option<Surface>,
    /// It holds only constants and vertices that are laid down for one draw each.
    pub is_passing: bool,
    /// The application's own work writes it.
    pub is_drawn: bool,
    /// Indices into [`Survey::steps`], in order.
    pub writers: Vec<u32>,
    pub readers: Vec<u32>,
    /// The first of each kind of use.
    pub usages: Vec<Usage>,
}

pub(crate) struct Resources {
    pub survey: Survey,
    /// In order of first use.
    pub list: Vec<Resource>,
    /// For each of the survey's views, an index into `list`.
    owners: Vec<usize>,
}

impl Resource {
    /// One whose size is unknown covers its first byte.
    pub fn range(&self) -> Range<u64> {
        self.address..self.address.saturating_add(self.bytes.unwrap_or(1))
    }

    fn note(&mut self, step: u32, touch: &Touch) {
        for (steps, does) in [
            (&mut self.writers, touch.access.writes),
            (&mut self.readers, touch.access.reads),
        ] {
            if does && steps.last() != Some(&step) {
                steps.push(step);
            }
        }
        let kind = std::mem::discriminant(&touch.usage);
        if !self
            .usages
            .iter()
            .any(|usage| std::mem::discriminant(usage) == kind)
        {
            self.usages.push(touch.usage);
        }
    }
}

impl Resources {
    pub fn of(survey: Survey) -> Self {
        let (mut list, owners) = merge::merge(&survey.views);
        for (index, step) in (0..).zip(&survey.steps) {
            for touch in survey.touches(step) {
                let resource = &mut list[owners[touch.view as usize]];
                resource.note(index, touch);
                resource.is_drawn |= touch.access.writes && step.purpose.is_none();
            }
        }
        Self {
            survey,
            list,
            owners,
        }
    }

    /// The index in [`Self::list`] of what `touch` touches.
    pub fn owner(&self, touch: &Touch) -> usize {
        self.owners[touch.view as usize]
    }

    pub fn steps<'a>(&'a self, indices: &'a [u32]) -> impl Iterator<Item = &'a Step> + Clone {
        indices
            .iter()
            .map(|index| &self.survey.steps[*index as usize])
    }
}
