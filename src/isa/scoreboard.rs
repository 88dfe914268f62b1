//! The software scoreboard (SWSB), with which code from Gen12 on states its own dependencies.

use super::bits::{ABSENT, Field, bits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scoreboard {
    /// Waits for the instruction this many places back in a pipe.
    pub(crate) distance: Option<(Pipe, u8)>,
    pub(crate) token: Option<(TokenUse, u8)>,
    /// The hardware does not track this instruction's write to the accumulator.
    pub(crate) accumulator_untracked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pipe {
    /// The pipe that the instruction's own types imply.
    Implied,
    All,
    Float,
    Integer,
    Long,
    Math,
    Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenUse {
    Set,
    AwaitSources,
    AwaitDestination,
}

/// The same bits mean different things on these kinds of instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Send,
    Systolic,
    /// Extended math, and doubles where the math unit runs them.
    Math,
    Other,
}

/// One row of a generation's SWSB table. The first row that matches applies.
#[derive(Debug)]
pub(super) struct Pattern {
    selector: Field,
    value: u32,
    /// `None` matches every unit.
    unit: Option<Unit>,
    distance: (Pipe, Field),
    token: Option<(TokenUse, Field)>,
    accumulator_untracked: bool,
}

use Pipe::*;
use TokenUse::*;

const fn distance(selector: Field, value: u32, pipe: Pipe) -> Pattern {
    Pattern {
        selector,
        value,
        unit: None,
        distance: (pipe, bits(2, 0)),
        token: None,
        accumulator_untracked: false,
    }
}

const fn token(selector: Field, value: u32, usage: TokenUse, token: Field) -> Pattern {
    Pattern {
        selector,
        value,
        unit: None,
        distance: (Implied, ABSENT),
        token: Some((usage, token)),
        accumulator_untracked: false,
    }
}

/// A distance and one of 16 tokens.
const fn both_of_16(unit: Option<Unit>, usage: TokenUse) -> Pattern {
    Pattern {
        selector: bits(7, 7),
        value: 1,
        unit,
        distance: (Implied, bits(6, 4)),
        token: Some((usage, bits(3, 0))),
        accumulator_untracked: false,
    }
}

/// A distance and one of 32 tokens.
const fn both_of_32(value: u32, unit: Option<Unit>, pipe: Pipe, usage: TokenUse) -> Pattern {
    Pattern {
        selector: bits(9, 8),
        value,
        unit,
        distance: (pipe, bits(7, 5)),
        token: Some((usage, bits(4, 0))),
        accumulator_untracked: false,
    }
}

const UNTRACKED_ACCUMULATOR: Pattern = Pattern {
    selector: bits(9, 0),
    value: 0xf0,
    unit: None,
    distance: (Implied, ABSENT),
    token: None,
    accumulator_untracked: true,
};

/// Gen12 and Gen12.5.
pub(super) const SIXTEEN_TOKENS: &[Pattern] = &[
    distance(bits(7, 3), 0b00000, Implied),
    distance(bits(7, 3), 0b00001, All),
    distance(bits(7, 3), 0b00010, Float),
    distance(bits(7, 3), 0b00011, Integer),
    distance(bits(7, 3), 0b01010, Long),
    token(bits(7, 4), 0b0010, AwaitDestination, bits(3, 0)),
    token(bits(7, 4), 0b0011, AwaitSources, bits(3, 0)),
    token(bits(7, 4), 0b0100, Set, bits(3, 0)),
    both_of_16(Some(Unit::Other), AwaitDestination),
    both_of_16(None, Set),
];

/// Xe-HPC, Xe2 and Xe3.
pub(super) const THIRTY_TWO_TOKENS: &[Pattern] = &[
    distance(bits(9, 3), 0b000, Implied),
    distance(bits(9, 3), 0b001, All),
    distance(bits(9, 3), 0b010, Float),
    distance(bits(9, 3), 0b011, Integer),
    distance(bits(9, 3), 0b100, Long),
    distance(bits(9, 3), 0b101, Math),
    distance(bits(9, 3), 0b110, Scalar),
    token(bits(9, 5), 0b100, AwaitDestination, bits(4, 0)),
    token(bits(9, 5), 0b101, AwaitSources, bits(4, 0)),
    token(bits(9, 5), 0b110, Set, bits(4, 0)),
    UNTRACKED_ACCUMULATOR,
    both_of_32(1, Some(Unit::Send), All, Set),
    both_of_32(2, Some(Unit::Send), Float, Set),
    both_of_32(3, Some(Unit::Send), Integer, Set),
    both_of_32(1, Some(Unit::Systolic), Implied, Set),
    both_of_32(3, Some(Unit::Systolic), Implied, AwaitDestination),
    both_of_32(1, None, Implied, AwaitDestination),
    both_of_32(2, None, Implied, AwaitSources),
    both_of_32(3, None, All, AwaitDestination),
];

impl Pattern {
    fn matches(&self, swsb: u128, unit: Unit) -> bool {
        self.selector.read(swsb) == self.value && self.unit.is_none_or(|wanted| wanted == unit)
    }
}

impl Scoreboard {
    /// Returns `None` for a reserved value.
    pub(super) fn decode(patterns: &[Pattern], swsb: u32, unit: Unit) -> Option<Self> {
        let swsb = u128::from(swsb);
        let pattern = patterns
            .iter()
            .find(|pattern| pattern.matches(swsb, unit))?;
        let (pipe, distance) = pattern.distance;
        Some(Self {
            distance: distance.is_set(swsb).then(|| (pipe, distance.byte(swsb))),
            token: pattern
                .token
                .map(|(usage, token)| (usage, token.byte(swsb))),
            accumulator_untracked: pattern.accumulator_untracked,
        })
    }
}
