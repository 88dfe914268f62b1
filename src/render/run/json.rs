//! A run as JSON Lines, each with a `type`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Heading, RunWriter, binding, lane_text};
use crate::analysis::run::{Buffer, Line, Totals, Written};
use crate::eu::{self, Cause, Incident, LaneValue, Step};
use crate::render::json::Hex;

pub(crate) struct JsonRun;

fn line(value: Value, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(format!("{value}\n").as_bytes())
}

fn register(written: &eu::Written) -> Value {
    let bits = |value: &LaneValue| match value {
        LaneValue::Bits(bits) => Some(Hex(*bits)),
        _ => None,
    };
    let text = |value: &LaneValue| lane_text(*value, written.data_type);
    json!({
        "register": written.register,
        "values": Vec::from_iter(written.values.iter().map(text)),
        "bits": Vec::from_iter(written.values.iter().map(bits)),
    })
}

impl RunWriter for JsonRun {
    fn heading(&self, heading: &Heading<'_>, out: &mut dyn Write) -> io::Result<()> {
        let dispatch = &heading.ready.dispatch;
        let value = json!({
            "type": "dispatch",
            "draw": heading.draw,
            "groups": heading.ready.groups,
            "local_size": heading.ready.local.dimensions,
            "invocations": heading.ready.local.invocations,
            "threads": dispatch.threads,
            "simd": dispatch.simd,
            "shared_bytes": dispatch.shared_bytes,
        });
        line(value, out)
    }

    fn step(&self, step: &Step, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let value = json!({
            "type": "step",
            "offset": step.offset,
            "text": text,
            "lanes": step.lanes,
            "written": Vec::from_iter(step.written.iter().map(register)),
        });
        line(value, out)
    }

    fn listing(&self, lines: &[Line], out: &mut dyn Write) -> io::Result<()> {
        lines.iter().try_for_each(|instruction| {
            let value = json!({
                "type": "instruction",
                "offset": instruction.offset,
                "text": instruction.text,
                "runs": instruction.runs,
                "lanes_active": instruction.active_share,
            });
            line(value, out)
        })
    }

    fn buffer(
        &self,
        index: usize,
        buffer: &Buffer,
        written: &Written<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let addresses = &buffer.addresses;
        let value = json!({
            "type": if buffer.image().is_some() { "image" } else { "buffer" },
            "buffer": index,
            "address": Hex(addresses.start),
            "bytes": addresses.end - addresses.start,
            "bytes_written": written.bytes_within(addresses),
            "binding": binding(buffer),
        });
        line(value, out)?;
        if buffer.image().is_some() {
            return Ok(());
        }
        written.rows(addresses).try_for_each(|row| {
            let value = json!({ "type": "row", "buffer": index, "address": Hex(row.address), "dwords": row.dwords[..] });
            line(value, out)
        })
    }

    fn totals(&self, totals: &Totals, out: &mut dyn Write) -> io::Result<()> {
        let by_name = |counts: &[(&str, u64)]| {
            Map::from_iter(
                counts
                    .iter()
                    .map(|&(name, count)| (name.into(), count.into())),
            )
        };
        let value = json!({
            "type": "counters",
            "groups": totals.groups,
            "threads": totals.threads,
            "instructions": totals.instructions,
            "lane_operations": totals.lane_operations,
            "bytes_read": totals.bytes_read,
            "bytes_written": totals.bytes_written,
            "lanes_active": totals.active_share,
            "opcodes": by_name(&totals.opcodes),
            "messages": by_name(&totals.messages),
        });
        line(value, out)
    }

    fn incident(&self, kind: &str, incident: &Incident, out: &mut dyn Write) -> io::Result<()> {
        let address = match incident.cause {
            Cause::UnmappedRead(address)
            | Cause::UnmappedWrite(address)
            | Cause::UnknownMemory(address) => Some(Hex(address)),
            _ => None,
        };
        let value = json!({
            "type": kind,
            "offset": incident.offset,
            "group": incident.group,
            "thread": incident.thread,
            "address": address,
            "message": incident.to_string(),
        });
        line(value, out)
    }
}
