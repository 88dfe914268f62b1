//! The decode as JSON Lines.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::json::{Fields, Hex, Names, write_line};
use super::json_referents::{self, cause};
use super::stream::{EventWriter, Notice, Output};
use crate::machine::{Command, Event, Walker};

pub(crate) struct JsonLines {
    /// Each surface that a binding table leads to comes with its fields.
    pub surfaces: bool,
}

struct Line<'a> {
    command: &'a Command<'a>,
    is_at_acthd: bool,
    /// Lists by their keys. Empty ones are left out.
    lists: [(&'static str, Vec<Value>); 3],
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let command = self.command;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("submission", &command.submission)?;
        map.serialize_entry("engine", &format_args!("{}", command.engine))?;
        map.serialize_entry("address", &Hex(command.address))?;
        map.serialize_entry("command", &command.name())?;
        if let Some((number, _)) = command.draw() {
            map.serialize_entry("draw", &number)?;
        }
        if self.is_at_acthd {
            map.serialize_entry("acthd", &true)?;
        }
        if let Some(draw) = command.generated_by {
            map.serialize_entry("generated_by", &draw)?;
        }
        if command.executes != Ok(true) {
            map.serialize_entry("executes", &command.executes.as_ref().ok())?;
            map.serialize_entry("unknown", &cause(&command.executes))?;
        }
        match command.record() {
            Some(record) => map.serialize_entry("fields", &Fields(record))?,
            None => map.serialize_entry("fields", &serde_json::Map::new())?,
        }
        if let Some(names) = command
            .record()
            .map(|record| Names(record).to_map())
            .filter(|names| !names.is_empty())
        {
            map.serialize_entry("names", &names)?;
        }
        if command.layout.is_none_or(|layout| layout.partial) {
            map.serialize_entry("dwords", &command.dwords().collect::<Vec<_>>())?;
        }
        for (key, list) in self.lists.iter().filter(|(_, list)| !list.is_empty()) {
            map.serialize_entry(key, list)?;
        }
        map.end()
    }
}

/// It has the keys of a line of the decode, but for those that tell what it points to and does.
impl Serialize for Command<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = Line {
            command: self,
            is_at_acthd: false,
            lists: Default::default(),
        };
        line.serialize(serializer)
    }
}

impl<'d> EventWriter<'d> for JsonLines {
    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        let Event::Command(command) = event else {
            return;
        };
        let mut referents = Vec::new();
        walker.referents(command, &mut referents);
        let line = Line {
            command,
            is_at_acthd: walker.is_at_acthd(command),
            lists: [
                ("registers", json_referents::registers(&referents)),
                (
                    "effects",
                    json_referents::effects(command, walker.effects()),
                ),
                (
                    "points_to",
                    json_referents::pointed(&referents, self.surfaces, walker.memory()),
                ),
            ],
        };
        write_line(&line, &mut out.text);
        if command.layout.is_some_and(|layout| layout.partial) {
            out.notices.push(Notice::PartialDefinition);
        }
    }
}
