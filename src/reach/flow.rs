//! Goes through a kernel once, from first instruction to last, as one lane would on every path.

use std::collections::BTreeMap;
use std::ops::Range;

use super::expression::{Change, Graph, Id, Node, Operator};
use super::registers::{FLAGS, Registers};
use super::site::Site;
use crate::isa::Isa;
use crate::isa::instruction::Instruction;
use crate::isa::opcode::Operation;

/// The limits on a kernel that is followed. They leave room for 50,000 branches, of which 1,000 may be open at once.
const MOST_BYTES_TOUCHED: usize = 1 << 30;
const MOST_OPEN_BRANCHES: usize = 1000;
const MOST_NODES: usize = 1 << 22;

/// The expressions so far, and the registers before the next instruction.
pub(super) struct Tracer {
    pub isa: Isa,
    pub graph: Graph,
    pub registers: Registers,
    pub sites: Vec<Site>,
}

/// A loop that has been entered, with each place that it may write and what stood there at its top.
struct OpenLoop {
    end: usize,
    carried: Vec<(usize, Id)>,
}

struct Flow {
    tracer: Tracer,
    /// Whether the last instruction can fall through to the next.
    falls_through: bool,
    /// The registers that jumps bring to later instructions, by offset.
    arrivals: BTreeMap<usize, Registers>,
    loops: Vec<OpenLoop>,
    bytes_touched: usize,
}

/// Returns `None` if the kernel passes the limits.
pub(super) fn trace(isa: Isa, code: &[u8]) -> Option<(Graph, Vec<Site>)> {
    let mut graph = Graph::default();
    let registers = Registers::at_start(isa, &mut graph);
    let mut flow = Flow {
        tracer: Tracer {
            isa,
            graph,
            registers,
            sites: Vec::new(),
        },
        falls_through: true,
        arrivals: BTreeMap::new(),
        loops: Vec::new(),
        bytes_touched: 0,
    };
    let instructions: Vec<(usize, Instruction)> = isa
        .instructions(code)
        .filter_map(|item| Some((item.offset, item.instruction?)))
        .collect();
    let loop_ends = loop_ends(&instructions);
    for (index, (offset, instruction)) in instructions.iter().enumerate() {
        flow.arrive(*offset);
        if let Some(&end) = loop_ends.get(offset) {
            let body = instructions[index..].iter();
            flow.open_loop(*offset, end, body.take_while(|(at, _)| *at <= end));
        }
        flow.step(*offset, instruction);
        if flow.is_past_limits() {
            return None;
        }
    }
    Some((flow.tracer.graph, flow.tracer.sites))
}

/// The offset of the last jump back to each loop's top.
fn loop_ends(instructions: &[(usize, Instruction)]) -> BTreeMap<usize, usize> {
    let jumps = instructions
        .iter()
        .filter_map(|(offset, instruction)| Some((target(*offset, instruction)?, *offset)));
    jumps.filter(|(top, end)| top <= end).collect()
}

/// Where a lane goes on if it takes the jump.
fn target(offset: usize, instruction: &Instruction) -> Option<usize> {
    let jump = instruction.jump?;
    let distance = match instruction.opcode.operation {
        // These jump only when no lane is left to run.
        Operation::EndIf | Operation::Join | Operation::Call => return None,
        Operation::If | Operation::Else => jump.jip,
        _ => jump.uip.unwrap_or(jump.jip),
    };
    offset.checked_add_signed(distance.try_into().ok()?)
}

fn falls_through(instruction: &Instruction) -> bool {
    use Operation::{Break, Continue, Else, Goto, Halt};
    let leaves = instruction.ends_thread()
        || matches!(
            instruction.opcode.operation,
            Else | Break | Continue | Goto | Halt
        );
    !(instruction.always_jumps() || leaves && instruction.predicate.is_none())
}

impl Flow {
    fn is_past_limits(&self) -> bool {
        self.bytes_touched > MOST_BYTES_TOUCHED
            || self.arrivals.len() + self.loops.len() > MOST_OPEN_BRANCHES
            || self.tracer.graph.nodes().len() > MOST_NODES
    }

    fn arrive(&mut self, offset: usize) {
        let Tracer {
            isa,
            graph,
            registers,
            ..
        } = &mut self.tracer;
        match (self.arrivals.remove(&offset), self.falls_through) {
            (Some(other), true) => registers.join(&other, graph),
            (Some(other), false) => *registers = other,
            // This is a function, or the target of a computed jump.
            (None, false) => *registers = Registers::unknown(*isa),
            (None, true) => return,
        }
        self.bytes_touched += registers.bytes();
    }

    fn open_loop<'a>(
        &mut self,
        top: usize,
        end: usize,
        body: impl Iterator<Item = &'a (usize, Instruction)>,
    ) {
        let mut is_written = vec![false; self.tracer.registers.bytes() / 4];
        for (_, instruction) in body {
            let Range { start, end } = self.tracer.may_write(instruction);
            let dwords = is_written.iter_mut().take(end.div_ceil(4)).skip(start / 4);
            dwords.for_each(|dword| *dword = true);
            self.bytes_touched += 64 + end - start;
        }
        let Tracer {
            graph, registers, ..
        } = &mut self.tracer;
        registers.fill(FLAGS, Id::UNKNOWN);
        let mut carried = Vec::new();
        for place in (0..registers.bytes()).step_by(4) {
            let entry = registers.get(place);
            if is_written[place / 4] && entry != Id::UNKNOWN {
                let id = graph.intern(Node::Carried {
                    entry,
                    head: top as u32,
                    change: Change::Nothing,
                });
                registers.set(place, id);
                carried.push((place, id));
            }
        }
        self.bytes_touched += registers.bytes();
        self.loops.push(OpenLoop { end, carried });
    }

    fn step(&mut self, offset: usize, instruction: &Instruction) {
        self.tracer.run(instruction);
        self.falls_through = falls_through(instruction);
        let Some(target) = target(offset, instruction) else {
            return;
        };
        let predicate = self.tracer.predicate(instruction);
        let Tracer {
            graph, registers, ..
        } = &mut self.tracer;
        self.bytes_touched += registers.bytes();
        if target > offset {
            let mut taken = registers.clone();
            if let Some(holds) = predicate {
                let (holding, failing) = match instruction.opcode.operation {
                    Operation::If => (registers, &mut taken),
                    _ => (&mut taken, registers),
                };
                let fails = graph.not(holds);
                holding.is_reached = graph.binary(Operator::And, holding.is_reached, holds);
                failing.is_reached = graph.binary(Operator::And, failing.is_reached, fails);
            }
            self.arrivals
                .entry(target)
                .and_modify(|waiting| waiting.join(&taken, graph))
                .or_insert(taken);
        } else if let Some(index) = self.loops.iter().rposition(|open| open.end == offset) {
            for (place, carried) in self.loops.remove(index).carried {
                graph.close_loop(carried, registers.get(place));
            }
        }
    }
}

impl Tracer {
    fn run(&mut self, instruction: &Instruction) {
        match instruction.opcode.operation {
            _ if instruction.message.is_some() => self.send(instruction),
            Operation::Call | Operation::CallAbsolute => {
                self.registers = Registers::unknown(self.isa);
            }
            _ => self.compute(instruction),
        }
    }

    /// A span of places that holds all that `instruction` can write.
    fn may_write(&self, instruction: &Instruction) -> Range<usize> {
        match instruction.opcode.operation {
            _ if instruction.message.is_some() => self.largest_response(instruction),
            Operation::Call | Operation::CallAbsolute => 0..self.registers.bytes(),
            _ => self.destination_span(instruction),
        }
    }
}
