//! The running context, as views read it.

use super::registers::Registers;
use super::settings::{Setting, Settings};
use super::value::Dword;
use crate::hw::{BufferKind, Hardware, InForce, Pipeline, Pointer, Stage, StateCommand};
use crate::spec::Record;

/// All that is in force on a context after one command.
#[derive(Clone, Copy)]
pub(crate) struct State<'s, 'd> {
    pub hardware: &'d Hardware,
    pub pipeline: &'s Pipeline,
    pub registers: &'s Registers,
    pub settings: &'s Settings,
    /// The capture's bytes, which most settings lie in.
    pub file: &'d [u8],
}

impl<'s, 'd: 's> State<'s, 'd> {
    pub fn register(&self, key: u32) -> Dword {
        self.registers.get(key, self.hardware.generation())
    }

    /// The latest `command` on the context.
    pub fn setting(&self, command: StateCommand) -> Option<&'s Setting> {
        self.settings.get(command.place()?.first)
    }

    pub fn record(&self, setting: &'s Setting) -> Record<'s> {
        Record::new(
            self.hardware.layout(setting.layout),
            setting.bytes(self.file),
        )
    }

    /// Hands over each pointer of `setting` that is in use.
    pub fn pointers(&self, setting: &Setting, found: &mut dyn FnMut(Pointer)) {
        let meaning = self.hardware.meaning(self.hardware.layout(setting.layout));
        meaning.pointers(setting.bytes(self.file), found);
    }

    /// The settings that make up a 3D stage's push constants. One that updates a single buffer comes with its number.
    pub fn constant_settings(
        &self,
        stage: Stage,
    ) -> impl Iterator<Item = (Option<u32>, &'s Setting)> + use<'s> {
        let (settings, place) = (self.settings, self.hardware.constants(stage));
        let whole = place.and_then(|place| settings.get(place.first));
        let updates = (0..4).filter_map(move |buffer| {
            let update = settings.get(place?.at(1 + u64::from(buffer)))?;
            let is_current = whole.is_none_or(|whole| whole.time < update.time);
            is_current.then_some((Some(buffer), update))
        });
        whole.map(|whole| (None, whole)).into_iter().chain(updates)
    }

    /// The pointer to each of a 3D stage's four constant buffers, with the setting that holds it.
    pub fn constant_buffers(&self, stage: Stage) -> [Option<(Pointer, &'s Setting)>; 4] {
        let mut buffers = [None; 4];
        for (only, setting) in self.constant_settings(stage) {
            if let Some(only) = only {
                buffers[only as usize] = None;
            }
            self.pointers(setting, &mut |pointer| {
                let index = match pointer {
                    Pointer::Buffer {
                        kind: BufferKind::Constants { index },
                        ..
                    } => index,
                    _ => 0,
                };
                if only.is_none_or(|only| only == index) {
                    buffers[index as usize % 4] = Some((pointer, setting));
                }
            });
        }
        buffers
    }
}

impl InForce for State<'_, '_> {
    #[inline]
    fn bytes_at(&self, position: usize) -> Option<&[u8]> {
        Some(self.settings.get(position)?.bytes(self.file))
    }
}
