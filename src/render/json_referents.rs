//! What a command points to and what the machine did for it, as JSON.

use serde_json::{Value, json};

use super::json::{Fields, Hex, Names};
use crate::capture::Space;
use crate::machine::{Command, Effect, JumpKind, Known, Memory};
use crate::model::{Buffer, Direction, Referent, RegisterAccess, Role, StateBlock};

/// Of each buffer of constants. The hardware's lengths end below this.
const MAX_CONSTANT_BYTES: u64 = 1 << 17;

/// An object for each thing that a command points to. With `surfaces`, each surface comes with its fields.
pub(super) fn pointed(
    referents: &[Referent<'_>],
    surfaces: bool,
    memory: &mut Memory<'_>,
) -> Vec<Value> {
    let object = |referent: &Referent<'_>| {
        Some(match referent {
            Referent::Table { stage, address } => {
                json!({"kind": "binding table", "stage": stage.name(), "address": Hex(*address)})
            }
            Referent::TableEntry(entry) => {
                let state = entry.surface.as_ref();
                let mut object = json!({
                    "kind": "surface", "stage": entry.stage.name(), "index": entry.index,
                    "address": state.map(|state| Hex(state.address)), "guess": entry.is_guess,
                });
                state
                    .filter(|_| surfaces)
                    .inspect(|state| add_fields(state, &mut object));
                object
            }
            Referent::State(block) => state(block),
            Referent::Shader(shader) => json!({
                "kind": "shader", "stage": shader.stage.name(), "simd": shader.width.simd(),
                "address": Hex(shader.address), "sha1": shader.kernel.as_ref().map(|kernel| kernel.sha1()),
            }),
            Referent::Buffer(own) => buffer(own, memory),
            Referent::Arguments(arguments) => {
                let values = arguments
                    .values
                    .iter()
                    .map(|(name, value)| ((*name).to_owned(), json!(value.as_ref().ok())));
                json!({
                    "kind": "arguments", "index": arguments.index, "address": Hex(arguments.address),
                    "fields": Value::Object(values.collect()), "unknown": cause(&arguments.source),
                })
            }
            Referent::Unavailable { what, address } => {
                json!({"kind": "missing", "name": what.name(), "address": Hex(*address)})
            }
            Referent::Register(_) | Referent::Unbound(_) => return None,
        })
    };
    referents.iter().filter_map(object).collect()
}

fn state(block: &StateBlock<'_>) -> Value {
    let index = match block.role {
        Role::Element(index) | Role::Sampler { index, .. } | Role::Descriptor { index, .. } => {
            Some(index)
        }
        Role::Header | Role::Surface | Role::Unit(_) => None,
    };
    let mut object = json!({"kind": "state", "index": index, "address": Hex(block.address), "guess": block.is_guess});
    add_fields(block, &mut object);
    object
}

fn add_fields(block: &StateBlock<'_>, object: &mut Value) {
    object["name"] = json!(block.layout.name);
    object["fields"] = json!(Fields(block.record()));
    object["names"] = json!(Names(block.record()));
}

fn buffer(buffer: &Buffer, memory: &mut Memory<'_>) -> Value {
    let mut object = json!({
        "kind": "buffer", "name": buffer.kind.name(), "index": buffer.kind.index(),
        "address": Hex(buffer.address), "bytes": buffer.size, "captured": buffer.is_available,
    });
    if buffer.kind.is_pushed() {
        let contents = memory.contents(
            Space::Ppgtt,
            buffer.address,
            buffer.size.min(MAX_CONSTANT_BYTES) as usize,
        );
        object["dwords"] = (0..contents.held() / 4)
            .map(|index| contents.dword(index).known())
            .collect();
    }
    object
}

pub(super) fn registers(referents: &[Referent<'_>]) -> Vec<Value> {
    let object = |access: &RegisterAccess<'_>| {
        let value = access.value.as_ref().ok();
        json!({
            "access": if access.direction == Direction::Load { "write" } else { "read" },
            "name": access.name.map(|name| name.to_string()),
            "offset": Hex(access.offset.into()),
            "value": value.map(|(value, _)| Hex(*value)),
            "from": value.and_then(|(_, source)| source.draw()),
            "unknown": cause(&access.value),
        })
    };
    let accesses = referents.iter().filter_map(|referent| match referent {
        Referent::Register(access) => Some(access),
        _ => None,
    });
    accesses.map(object).collect()
}

/// An object for each thing that the command streamer worked out.
pub(super) fn effects(command: &Command<'_>, effects: &[Effect]) -> Vec<Value> {
    let condition = |kind: &str, result: &Known<bool>| json!({"kind": kind, "value": result.as_ref().ok(), "unknown": cause(result)});
    let object = |effect: &Effect| {
        Some(match effect {
            Effect::Load(..) | Effect::Read(..) => return None,
            Effect::Store(to, value) => json!({
                "kind": "store", "address": Hex(to.address),
                "value": value.known().map(|bits| Hex(bits.into())), "unknown": cause(&value.source),
            }),
            Effect::Alu(instruction, result) => json!({
                "kind": "alu", "instruction": instruction.to_string(),
                "value": result.clone().and_then(Result::ok).map(Hex), "unknown": result.as_ref().and_then(cause),
            }),
            Effect::Predicate(result) => condition("predicate", result),
            Effect::Skipping(skips) => condition("skipping", skips),
            Effect::End(ends) => condition("end", ends),
            Effect::Wait(holds) => condition("wait over", holds),
        })
    };
    let jump = command.jump.map(|jump| json!({"kind": "jump", "address": Hex(jump.target), "value": jump.kind != JumpKind::NotTaken || command.executes == Ok(true)}));
    effects.iter().filter_map(object).chain(jump).collect()
}

pub(super) fn cause<T>(known: &Known<T>) -> Option<String> {
    known.as_ref().err().map(ToString::to_string)
}
