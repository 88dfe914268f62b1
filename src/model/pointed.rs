//! All that one command points to, loads or reads.

use super::follow::{Follower, depends_on_draw};
use super::referent::{Arguments, Referent};
use super::registers;
use crate::hw::{GROUP_FIELDS, Meaning, Request, VERTEX_FIELDS};
use crate::machine::work::Counts;
use crate::machine::{Command, Dword, Walker, Work};
use crate::spec::Record;

/// Sets of arguments that are listed under one command.
const MAX_LISTED_SETS: u32 = 4096;
/// The position in [`VERTEX_FIELDS`] of the one count that is signed.
const BASE_VERTEX: usize = 4;

impl<'d> Walker<'d> {
    /// Appends what `command`, the latest one, points to. Counts come from the state in force at the next draw.
    #[inline]
    pub(crate) fn referents(&mut self, command: &Command<'d>, found: &mut Vec<Referent<'d>>) {
        if !self.effects().is_empty() {
            registers::add_accesses(self.effects(), self.decoder().definitions(), found);
        }
        let Some(layout) = command.layout else { return };
        let meaning = self.decoder().hardware().meaning(layout);
        if meaning
            .work
            .as_ref()
            .is_some_and(|work| !work.has_own_counts(&command.bytes))
            && let Some(mut work) = self.work(command)
        {
            add_arguments(&mut work, found);
        }
        if meaning.has_pointers() {
            self.follow(meaning, &command.bytes, true, found);
        }
    }

    /// Appends what an earlier command or struct of this context points to now: at a draw, that is what the draw uses.
    pub(crate) fn referents_now(&mut self, record: Record<'_>, found: &mut Vec<Referent<'d>>) {
        let hardware = self.decoder().hardware();
        let meaning = hardware.meaning(record.layout);
        self.follow(meaning, record.bytes, false, found);
    }

    fn follow(
        &mut self,
        meaning: &'d Meaning,
        bytes: &[u8],
        may_look_ahead: bool,
        found: &mut Vec<Referent<'d>>,
    ) {
        let hardware = self.decoder().hardware();
        if let Some(missing) = meaning.unbound() {
            found.push(Referent::Unbound(missing));
        }
        meaning.pointers(bytes, &mut |pointer| {
            let ([pipeline, at_draw], memory) =
                self.pipelines(may_look_ahead && depends_on_draw(&pointer));
            let mut follower = Follower {
                hardware,
                memory,
                pipeline,
                at_draw,
                found,
            };
            follower.follow(pointer);
        });
    }
}

fn add_arguments(work: &mut Work<'_, '_>, found: &mut Vec<Referent<'_>>) {
    let Some(Request::FromBuffer(buffer)) = work.request() else {
        return;
    };
    let count = work.set_count(&buffer);
    // If it is unknown how many run, all that may are listed.
    for index in 0..count
        .known()
        .unwrap_or(buffer.most_sets)
        .min(MAX_LISTED_SETS)
    {
        let set = work.argument_set(&buffer, index);
        let (names, values) = match &set.counts {
            Counts::Vertices { values, .. } => (&VERTEX_FIELDS[..], &values[..]),
            Counts::Groups(values) => (&GROUP_FIELDS[..], &values[..]),
        };
        let named = |&position: &usize| {
            let number = |bits: u32| {
                if position == BASE_VERTEX {
                    bits.cast_signed().into()
                } else {
                    bits.into()
                }
            };
            (names[position], values[position].value().map(number))
        };
        found.push(Referent::Arguments(Arguments {
            index,
            count: count.clone(),
            address: set.address,
            values: buffer.format.positions().iter().map(named).collect(),
            source: Dword::derived(0, values).source,
        }));
    }
}
