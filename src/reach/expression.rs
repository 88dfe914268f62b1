//! Expressions of 32 bits. A 64-bit value is a pair of them, as on the GPUs that have no wider integers.

use rustc_hash::FxHashMap;

/// A node's place in its [`Graph`]. A node refers only to earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub const UNKNOWN: Self = Self(0);
    pub const INDEX: Self = Self(1);
    pub const ZERO: Self = Self(2);
    pub const ONES: Self = Self(3);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// It could be anything, a handle or a pointer too.
    Unknown,
    /// It is unknown, but was made in a way that no handle or pointer is.
    Index,
    Constant(u32),
    /// The dword at this byte offset of the first registers.
    Payload(u32),
    /// The dword at this byte offset from a message's address.
    Loaded {
        site: u32,
        offset: u32,
    },
    Binary(Operator, Id, Id),
    /// One or the other, by a branch or a predicate.
    Either([Choice; 2]),
    /// What a register holds at the top of the loop that starts at `head`.
    Carried {
        entry: Id,
        head: u32,
        change: Change,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Choice {
    pub value: Id,
    /// Zero if no thread makes this choice.
    pub is_possible: Id,
}

impl Choice {
    pub fn possible(value: Id) -> Self {
        Self {
            value,
            is_possible: Id::ONES,
        }
    }
}

/// What one round of a loop does to a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Change {
    Nothing,
    Adds,
    Replaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Multiply,
    MultiplyHigh,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    /// All ones if the first is less, without sign.
    Less,
    Minimum,
}

impl Operator {
    pub fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Multiply => a.wrapping_mul(b),
            Self::MultiplyHigh => ((u64::from(a) * u64::from(b)) >> 32) as u32,
            Self::ShiftLeft => a.wrapping_shl(b),
            Self::ShiftRight => a.wrapping_shr(b),
            Self::ShiftRightSigned => (a as i32).wrapping_shr(b) as u32,
            Self::Less => u32::from(a < b).wrapping_neg(),
            Self::Minimum => a.min(b),
        }
    }

    /// Whether a handle or pointer that goes in may still be one when it comes out.
    pub fn keeps_addresses(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::And | Self::Or)
    }
}

/// Equal expressions are one node, so that lanes which compute the same can be told by their ids.
#[derive(Debug)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// For each node, whether the first registers alone decide it. Memory may change while the kernel runs.
    is_settled: Vec<bool>,
    ids: FxHashMap<Node, Id>,
}

impl Default for Graph {
    fn default() -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            is_settled: Vec::new(),
            ids: FxHashMap::default(),
        };
        for node in [
            Node::Unknown,
            Node::Index,
            Node::Constant(0),
            Node::Constant(!0),
        ] {
            graph.intern(node);
        }
        graph
    }
}

impl Graph {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn node(&self, id: Id) -> Node {
        self.nodes[id.index()]
    }

    /// Adds a node that the caller knows to be new.
    pub fn push(&mut self, node: Node) -> Id {
        self.is_settled.push(match node {
            Node::Constant(_) | Node::Payload(_) => true,
            Node::Binary(_, a, b) => self.is_settled(a) && self.is_settled(b),
            _ => false,
        });
        self.nodes.push(node);
        Id(self.nodes.len() as u32 - 1)
    }

    pub fn intern(&mut self, node: Node) -> Id {
        let next = Id(self.nodes.len() as u32);
        let id = *self.ids.entry(node).or_insert(next);
        if id == next {
            self.push(node);
        }
        id
    }

    pub fn is_settled(&self, id: Id) -> bool {
        self.is_settled[id.index()]
    }

    pub fn constant(&mut self, value: u32) -> Id {
        self.intern(Node::Constant(value))
    }

    pub fn binary(&mut self, operator: Operator, a: Id, b: Id) -> Id {
        use Node::{Constant, Index, Unknown};
        use Operator::{Add, And, Or, ShiftLeft, ShiftRight, Subtract};
        match (operator, self.node(a), self.node(b)) {
            (_, Constant(a), Constant(b)) => self.constant(operator.apply(a, b)),
            (Add | Subtract | Or | ShiftLeft | ShiftRight, _, Constant(0)) => a,
            (Add | Or, Constant(0), _) | (And, Constant(u32::MAX), _) => b,
            (And | Or, ..) if a == b => a,
            (_, Unknown | Index, _) | (_, _, Unknown | Index) if !operator.keeps_addresses() => {
                Id::INDEX
            }
            (_, Unknown | Index, Unknown | Index) => a.min(b),
            _ => self.intern(Node::Binary(operator, a, b)),
        }
    }

    pub fn with_constant(&mut self, operator: Operator, a: Id, b: u32) -> Id {
        let b = self.constant(b);
        self.binary(operator, a, b)
    }

    pub fn either(&mut self, a: Id, b: Id) -> Id {
        self.choose([a, b].map(Choice::possible))
    }

    pub fn choose(&mut self, choices: [Choice; 2]) -> Id {
        match choices.map(|choice| choice.value) {
            [a, b] if a == b => a,
            [Id::UNKNOWN, _] | [_, Id::UNKNOWN] => Id::UNKNOWN,
            _ => self.intern(Node::Either(choices)),
        }
    }

    pub fn not(&mut self, id: Id) -> Id {
        self.binary(Operator::Xor, id, Id::ONES)
    }

    /// All ones if `a` and `b` differ.
    pub fn differs(&mut self, a: Id, b: Id) -> Id {
        let difference = self.binary(Operator::Xor, a, b);
        self.binary(Operator::Less, Id::ZERO, difference)
    }

    /// The bits that the code itself gives a value, such as all of a descriptor but its binding table index.
    pub fn constant_part(&self, id: Id) -> u32 {
        let constant = |id| match self.node(id) {
            Node::Constant(value) => value,
            _ => 0,
        };
        match self.node(id) {
            Node::Binary(Operator::Add | Operator::Or, a, b) => constant(a) | constant(b),
            _ => constant(id),
        }
    }

    /// Records that a register which held `carried` at the top of a loop holds `next` at its end.
    pub fn close_loop(&mut self, carried: Id, next: Id) {
        const MOST_STEPS: u32 = 64;
        let found = match next == carried {
            true => Change::Nothing,
            false if self.adds_to(next, carried, &mut { MOST_STEPS }) => Change::Adds,
            false => Change::Replaces,
        };
        if let Node::Carried { change, .. } = &mut self.nodes[carried.index()] {
            *change = found.max(*change);
        }
    }

    fn adds_to(&self, sum: Id, base: Id, steps: &mut u32) -> bool {
        if sum <= base || *steps == 0 {
            return sum == base;
        }
        *steps -= 1;
        match self.node(sum) {
            Node::Binary(Operator::Add, a, b) => {
                self.adds_to(a, base, steps) || self.adds_to(b, base, steps)
            }
            Node::Binary(Operator::Subtract, a, _) => self.adds_to(a, base, steps),
            Node::Either(choices) => choices
                .iter()
                .all(|choice| self.adds_to(choice.value, base, steps)),
            Node::Carried { entry, change, .. } => {
                change != Change::Replaces && self.adds_to(entry, base, steps)
            }
            _ => false,
        }
    }
}

impl Node {
    /// The same node with each one that it refers to replaced.
    pub fn map(self, mut replace: impl FnMut(Id) -> Id) -> Self {
        match self {
            Self::Binary(operator, a, b) => Self::Binary(operator, replace(a), replace(b)),
            Self::Either(choices) => Self::Either(choices.map(|choice| Choice {
                value: replace(choice.value),
                is_possible: replace(choice.is_possible),
            })),
            Self::Carried {
                entry,
                head,
                change,
            } => Self::Carried {
                entry: replace(entry),
                head,
                change,
            },
            leaf => leaf,
        }
    }
}
