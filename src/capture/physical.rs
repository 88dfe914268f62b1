//! Pages by their physical address, which is how the machine keeps what the GPU wrote.

use super::Capture;
use super::index::{Space, View};
use super::mapping::Moment;
use super::pages::{Epoch, Page, Physical};

impl Capture {
    /// Where `address` leads, whether or not the capture holds the bytes there.
    pub(crate) fn translate(&self, view: &View, space: Space, address: u64) -> Option<Physical> {
        let moment = Moment {
            pages: &self.indexed().index.pages,
            file: self.source(),
            epoch: view.epoch,
        };
        moment.translate(view.mapping(space), address)
    }

    /// What a trace had written of the page that holds `at` by `epoch`.
    pub(crate) fn physical_page(&self, at: Physical, epoch: Epoch) -> Option<Page<'_>> {
        self.indexed().index.pages.page(self.source(), at, epoch)
    }

    /// The epochs after `since`, up to and with `until`, at which a trace wrote to the page that holds `at`.
    pub(crate) fn epochs_written(&self, at: Physical, since: Epoch, until: Epoch) -> Vec<Epoch> {
        self.indexed().index.pages.epochs_written(at, since, until)
    }
}
