//! A ray tracing dispatch: its launch size, its shader tables and the shaders in them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::referent::Shader;
use crate::capture::Space;
use crate::hw::Stage;
use crate::hw::rays::{RECORD_BYTES, RayArguments, RayFields, RayStage, ShaderTable};
use crate::isa::KernelEnd;
use crate::isa::instruction::Value;
use crate::machine::{Dword, Kernel, Known, Unknown, Work};

const MAX_TABLE_ENTRIES: u64 = 1 << 16;
/// An entry may name no shader. So many of those in a row are taken for the end of the table.
const MOST_EMPTY_ENTRIES: u32 = 64;
/// The compiler puts a shader's resume shaders, its constants and then the table of the former within this distance.
const RESUME_TABLE_REACH: u32 = 1 << 20;

pub(crate) struct RayDispatch {
    fields: Arc<Option<RayFields>>,
    /// The address of the structure that all of its shaders read.
    pub globals: u64,
    generation_record: Known<u64>,
}

/// A table with the shaders that it names.
pub(crate) struct TableContents {
    pub table: ShaderTable,
    /// Through the last that names a shader.
    pub entries: u64,
    /// Each kernel once, with the first entry that names it.
    pub shaders: Vec<RayShader>,
    /// Why the entries from there on cannot be told.
    pub unknown: Option<Unknown>,
}

#[derive(Clone)]
pub(crate) struct RayShader {
    pub stage: RayStage,
    pub entry: u32,
    pub shader: Shader,
}

/// What the bytes of one record are.
enum Named {
    Nothing,
    Shader(Shader),
    /// Other data, which lies past the end of the table.
    NoRecord,
}

impl RayDispatch {
    /// `None` for other work, and where the dispatch does not lead to its globals as Mesa's do.
    pub fn of(work: &mut Work<'_, '_>) -> Option<Self> {
        if !work.traces_rays() {
            return None;
        }
        let arguments = RayArguments::of(work.inline_data(Stage::Compute));
        let record = arguments.generation_record;
        let generation_record = match arguments.is_indirect {
            true => pointer_at(record, work),
            false => Ok(record),
        };
        let dispatch = Self {
            fields: work.fields(RayFields::bind),
            globals: work.memory.masked(arguments.globals),
            generation_record,
        };
        dispatch.return_shader(work).map(|_| dispatch)
    }

    /// The rays to generate along each axis.
    pub fn launch_size(&self, work: &mut Work<'_, '_>) -> Option<[Dword; 3]> {
        let offsets = self.fields()?.launch_size;
        Some(offsets.map(|offset| {
            work.memory
                .value(Space::Ppgtt, self.globals + offset as u64)
        }))
    }

    /// The tables that it has, or why they cannot be found.
    pub fn tables(&self, work: &mut Work<'_, '_>) -> Known<Vec<TableContents>> {
        let fields = self.fields().ok_or(Unknown::NoField)?;
        let length = work.state.hardware.layout(fields.globals).byte_length();
        let globals = work.memory.contents(Space::Ppgtt, self.globals, length);
        // A launch size that is unknown takes nothing from the tables.
        let launch_size = fields.launch_size[0]..fields.launch_size[2] + 4;
        globals.source(0..launch_size.start)?;
        globals.source(launch_size.end..length)?;
        let mut tables = vec![ShaderTable::of_generation(self.generation_record.clone()?)];
        tables.extend(fields.tables(&globals.bytes));
        for table in &mut tables {
            table.address = work.memory.masked(table.address);
        }
        let read = |table: &ShaderTable| {
            let starts = tables.iter().map(|other| other.address);
            let end = starts.filter(|start| *start > table.address).min();
            read_table(*table, end.unwrap_or(u64::MAX), fields, work)
        };
        Ok(tables.iter().map(read).collect())
    }

    /// The shaders of `tables`, those that resume them, and the one that only returns.
    pub fn shaders(&self, tables: &[TableContents], work: &mut Work<'_, '_>) -> Vec<RayShader> {
        let (mut shaders, mut resumers) = (Vec::new(), Vec::new());
        let mut resumed = FxHashSet::default();
        for named in tables.iter().flat_map(|table| &table.shaders) {
            shaders.push(named.clone());
            if let Some(fields) = self
                .fields()
                .filter(|_| resumed.insert(named.shader.address))
            {
                resumers.extend(resume_shaders(&named.shader, fields, work));
            }
        }
        let numbered = |stage| {
            move |(entry, shader)| RayShader {
                stage,
                entry,
                shader,
            }
        };
        shaders.extend((0..).zip(resumers).map(numbered(RayStage::Resume)));
        shaders.extend(
            (0..)
                .zip(self.return_shader(work))
                .map(numbered(RayStage::Return)),
        );
        shaders
    }

    /// The id of the layout of the globals.
    pub fn globals_layout(&self) -> Option<usize> {
        Some(self.fields()?.globals)
    }

    fn fields(&self) -> Option<&RayFields> {
        self.fields.as_ref().as_ref()
    }

    fn return_shader(&self, work: &mut Work<'_, '_>) -> Option<Shader> {
        let fields = self.fields()?;
        match named_at(self.globals + fields.return_record as u64, fields, work) {
            Ok(Named::Shader(shader)) => Some(shader),
            _ => None,
        }
    }
}

fn pointer_at(address: u64, work: &mut Work<'_, '_>) -> Known<u64> {
    let contents = work.memory.contents(Space::Ppgtt, address, 8);
    Ok(u64::from(contents.dword(0).value()?) | u64::from(contents.dword(1).value()?) << 32)
}

/// Reads entries up to `end`, or up to the first that is something else.
fn read_table(
    table: ShaderTable,
    end: u64,
    fields: &RayFields,
    work: &mut Work<'_, '_>,
) -> TableContents {
    let mut contents = TableContents {
        table,
        entries: 0,
        shaders: Vec::new(),
        unknown: None,
    };
    let most = (end - table.address).checked_div(table.stride).unwrap_or(1);
    let mut met = FxHashSet::default();
    for entry in 0..most.clamp(1, MAX_TABLE_ENTRIES) {
        if entry - contents.entries > MOST_EMPTY_ENTRIES.into() {
            break;
        }
        let records = (table.address + entry * table.stride..).step_by(RECORD_BYTES);
        for (address, &stage) in records.zip(table.stages) {
            match named_at(address, fields, work) {
                Ok(Named::Nothing) => {}
                Ok(Named::Shader(shader)) => {
                    contents.entries = entry + 1;
                    if met.insert((stage, shader.address)) {
                        let entry = entry as u32;
                        contents.shaders.push(RayShader {
                            stage,
                            entry,
                            shader,
                        });
                    }
                }
                Ok(Named::NoRecord) => return contents,
                Err(Unknown::NotCaptured(_)) if entry > 0 => return contents,
                Err(cause) => {
                    contents.unknown = Some(cause);
                    return contents;
                }
            }
        }
    }
    contents
}

fn named_at(address: u64, fields: &RayFields, work: &mut Work<'_, '_>) -> Known<Named> {
    let contents = work.memory.contents(Space::Ppgtt, address, RECORD_BYTES);
    let record = contents.known()?;
    if record.iter().all(|byte| *byte == 0) {
        return Ok(Named::Nothing);
    }
    let Some(start) = fields.kernel(record) else {
        return Ok(Named::NoRecord);
    };
    let address = work
        .state
        .pipeline
        .kernel_address(start.offset, work.generation());
    let address = work.memory.masked(address);
    let kernel = work.memory.kernel(address);
    Ok(
        match kernel.filter(|kernel| kernel.extent.end == KernelEnd::EndOfThread) {
            None => Named::NoRecord,
            kernel => Named::Shader(Shader {
                stage: Stage::Compute,
                width: start.width,
                address,
                kernel,
            }),
        },
    )
}

/// The 32-bit numbers in a kernel's instructions.
struct Immediates(Vec<u32>);

impl Immediates {
    fn of(kernel: &Kernel) -> Self {
        let instructions = kernel.isa.instructions(kernel.code());
        let sources = instructions
            .filter_map(|item| item.instruction)
            .flat_map(|instruction| instruction.sources);
        let mut numbers = Vec::from_iter(sources.filter_map(|source| match source?.value {
            Value::Immediate(bits) => Some(bits as u32),
            _ => None,
        }));
        numbers.sort_unstable();
        numbers.dedup();
        Self(numbers)
    }
}

/// Only the shader's code holds the address of their table, so each number that points just behind it is tried.
fn resume_shaders(shader: &Shader, fields: &RayFields, work: &mut Work<'_, '_>) -> Vec<Shader> {
    let Some(kernel) = &shader.kernel else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for number in &kernel.derived(Immediates::of).0 {
        let distance = number.wrapping_sub(shader.address as u32);
        if distance > RESUME_TABLE_REACH || !(distance as usize).is_multiple_of(RECORD_BYTES) {
            continue;
        }
        let table = shader.address + u64::from(distance);
        let mut previous = shader.address + kernel.code().len() as u64;
        for record in (table..).step_by(RECORD_BYTES) {
            match named_at(record, fields, work) {
                Ok(Named::Shader(next)) if (previous..table).contains(&next.address) => {
                    previous = next.address + 1;
                    found.push(next);
                }
                _ => break,
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    found
}
