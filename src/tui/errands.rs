//! Work that would keep the screen waiting. The browser asks for it, and the terminal's loop gives each a thread.

use std::sync::mpsc::{self, Receiver};

use crate::machine::Decoder;

/// It calls its second argument whenever it has sent something.
pub(super) type Errand = Box<dyn FnOnce(&Decoder, &dyn Fn()) + Send>;

/// Those that have yet to be started.
#[derive(Default)]
pub(super) struct Errands(Vec<Errand>);

impl Errands {
    /// Asks for one result.
    pub fn ask<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Decoder) -> T + Send + 'static,
    ) -> Receiver<T> {
        self.stream(|decoder, deliver| _ = deliver(work(decoder)))
    }

    /// Asks for several. Delivering one returns false once the receiver has been dropped.
    pub fn stream<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Decoder, &dyn Fn(T) -> bool) + Send + 'static,
    ) -> Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        self.0.push(Box::new(move |decoder, wake| {
            work(decoder, &|result| {
                let is_wanted = sender.send(result).is_ok();
                wake();
                is_wanted
            });
        }));
        receiver
    }

    pub fn take(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.0)
    }
}
