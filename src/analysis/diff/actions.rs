//! What happens between draws: barriers, and clears and resolves of the depth buffer.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::alignment::{self, Digest, Step, hash};
use super::canonical::Canonicalizer;
use super::findings::{Difference, Topic, Value};
use super::values::unequal;
use crate::hw::StateCommand;
use crate::machine::{Command, State};
use crate::model::state::{Content, Datum, Name};
use crate::spec::{Layout, Record};

/// The actions of one capture, in order.
#[derive(Default)]
pub(super) struct ActionLog<'d> {
    hashes: Vec<u64>,
    addresses: Vec<u64>,
    /// Drivers repeat a few dozen, so each is kept once.
    by_hash: FxHashMap<u64, Action<'d>>,
}

struct Action<'d> {
    topic: Topic,
    /// Its own command, and then the state that it uses.
    commands: Vec<Masked<'d>>,
}

/// A command with only the bits that count.
struct Masked<'d> {
    layout: &'d Layout,
    bytes: Vec<u8>,
}

impl<'d> Masked<'d> {
    fn new(layout: &'d Layout, original: &[u8], canonicalizer: &mut Canonicalizer) -> Self {
        let mut bytes = Vec::new();
        canonicalizer.write_record(Record::new(layout, original), false, &mut bytes);
        Self { layout, bytes }
    }

    fn content(&self) -> Content<'d> {
        let (layout, bytes) = (self.layout, self.bytes.clone().into());
        Content::Record { layout, bytes }
    }

    /// The flags and modes that it sets.
    fn summary(&self) -> Value<'d> {
        let is_set = |value: &Datum<'_>| matches!(value, Datum::Field(flag) if flag.field.width <= 2 && !flag.is_zero());
        let content = self.content();
        let flags = content
            .values()
            .into_iter()
            .filter(|(_, value)| is_set(value));
        match flags.map(|(label, _)| label).collect::<Vec<_>>() {
            flags if flags.is_empty() => Value::Present,
            flags => Value::Flags(flags.join(", ")),
        }
    }
}

impl<'d> ActionLog<'d> {
    pub fn len(&self) -> usize {
        self.hashes.len()
    }

    /// Equal for equal runs of actions, in any capture.
    pub fn hash_of(&self, range: Range<usize>) -> u64 {
        hash(&self.hashes[range])
    }

    pub fn add_barrier(&mut self, command: &Command<'d>, canonicalizer: &mut Canonicalizer) {
        let own = command
            .layout
            .map(|layout| Masked::new(layout, &command.bytes, canonicalizer));
        self.add(Topic::Barrier, command, Vec::from_iter(own));
    }

    pub fn add_depth_operation(
        &mut self,
        command: &Command<'d>,
        used: &[StateCommand],
        state: State<'_, 'd>,
        canonicalizer: &mut Canonicalizer,
    ) {
        let own = command.layout.map(|layout| (layout, &*command.bytes));
        let settings = used.iter().filter_map(|used| state.setting(*used));
        let settings = settings.map(|setting| {
            (
                state.hardware.layout(setting.layout),
                setting.bytes(state.file),
            )
        });
        let commands = own.into_iter().chain(settings);
        let commands = commands.map(|(layout, bytes)| Masked::new(layout, bytes, canonicalizer));
        self.add(Topic::DepthOperation, command, commands.collect());
    }

    fn add(&mut self, topic: Topic, command: &Command<'_>, commands: Vec<Masked<'d>>) {
        let hashes = commands
            .iter()
            .map(|command| hash((&command.layout.name, &command.bytes)));
        let hash = hashes.fold(0, u64::wrapping_add);
        self.by_hash
            .entry(hash)
            .or_insert(Action { topic, commands });
        self.hashes.push(hash);
        self.addresses.push(command.address);
    }

    fn get(&self, index: usize) -> &Action<'d> {
        &self.by_hash[&self.hashes[index]]
    }

    fn digests(&self, range: Range<usize>) -> Vec<Digest> {
        let digest = |index: usize| Digest {
            kind: hash(&self.get(index).commands[0].layout.name),
            news: hash(&self.hashes[index.saturating_sub(1)..=index]),
            whole: self.hashes[index],
            ..Digest::default()
        };
        range.map(digest).collect()
    }
}

/// The differences between two runs of actions, each with a hash of its values.
pub(super) fn compare<'d>(
    logs: [&ActionLog<'d>; 2],
    ranges: &[Range<usize>; 2],
    is_across_generations: bool,
) -> Vec<(u64, Difference<'d>)> {
    let [a, b] = [0, 1].map(|side| logs[side].digests(ranges[side].clone()));
    let differs = |step: &Step| {
        step.0
            .zip(step.1)
            .is_none_or(|(in_a, in_b)| a[in_a].whole != b[in_b].whole)
    };
    let steps = alignment::align(&a, &b).into_iter().filter(differs);
    let differences = steps.flat_map(|(in_a, in_b)| {
        let indices = [0, 1].map(|side| Some(ranges[side].start + [in_a, in_b][side]?));
        compare_one(logs, indices, is_across_generations)
    });
    differences.collect()
}

fn compare_one<'d>(
    logs: [&ActionLog<'d>; 2],
    indices: [Option<usize>; 2],
    is_across_generations: bool,
) -> Vec<(u64, Difference<'d>)> {
    let actions = [0, 1].map(|side| Some(logs[side].get(indices[side]?)));
    let Some(action) = actions[0].or(actions[1]) else {
        return Vec::new();
    };
    let difference = |command: &Masked<'d>, field, values| Difference {
        topic: action.topic,
        name: Name::plain(&command.layout.name, None),
        field,
        values,
        addresses: [0, 1].map(|side| Some(logs[side].addresses[indices[side]?])),
        pairs: 0,
    };
    let [Some(a), Some(b)] = actions else {
        let own = &action.commands[0];
        let values = actions.map(|action| action.map_or(Value::Absent, |_| own.summary()));
        return vec![(
            hash((actions[0].is_some(), &own.bytes)),
            difference(own, None, values),
        )];
    };
    let mut found = Vec::new();
    for in_a in &a.commands {
        let Some(in_b) = b
            .commands
            .iter()
            .find(|in_b| in_b.layout.name == in_a.layout.name)
        else {
            continue;
        };
        let contents = [in_a.content(), in_b.content()];
        let fields = unequal(
            contents.each_ref().map(Some),
            [&in_a.bytes, &in_b.bytes],
            is_across_generations,
        );
        found.extend(
            fields
                .into_iter()
                .map(|(field, hash, values)| (hash, difference(in_a, field, values))),
        );
    }
    found
}
