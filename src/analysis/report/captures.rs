//! The kernels of captures as the sides of a report.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::programs::{BYTES, INSTRUCTIONS, LOOPS, Programs, SENDS, Title};
use crate::analysis::shaders::Program;

/// Indices of programs, by the draw that runs them.
type ByDraw = FxHashMap<u64, SmallVec<[usize; 4]>>;

impl Programs {
    /// Under the names that `shaders --shader-db` gives them.
    pub fn named(programs: &[Program]) -> Self {
        let mut side = Self::default();
        for program in programs {
            side.add_kernel(program.name.clone(), program);
        }
        side
    }

    /// Gives the same title to kernels that have the same stage and width in a pair of aligned draws.
    ///
    /// A kernel that becomes two is in two pairs, as two shaders would be that had compiled alike.
    pub fn paired(
        old: &[Program],
        new: &[Program],
        aligned: impl IntoIterator<Item = (u64, u64)>,
    ) -> [Self; 2] {
        let mut pairing = Pairing {
            programs: [old, new],
            sides: Default::default(),
            is_paired: [old, new].map(|side| vec![false; side.len()]),
            pairs: FxHashSet::default(),
        };
        let (in_old, in_new) = (by_draw(old), by_draw(new));
        for (a, b) in aligned {
            let mut unclaimed = in_new.get(&b).cloned().unwrap_or_default();
            for &index in in_old.get(&a).into_iter().flatten() {
                let role = |program: &Program| (program.stage, program.width);
                let is_alike = |&other: &usize| role(&new[other]) == role(&old[index]);
                if let Some(at) = unclaimed.iter().position(is_alike) {
                    pairing.pair([index, unclaimed.remove(at)], [a, b]);
                }
            }
        }
        pairing.pair_same_code();
        pairing.finish()
    }

    fn add_kernel(&mut self, name: String, program: &Program) {
        let Some(kernel) = &program.kernel else {
            return;
        };
        let (counts, stage) = (kernel.statistics(), program.db_stage());
        let figures = [
            (INSTRUCTIONS, counts.instructions),
            (LOOPS, counts.loops),
            (SENDS, counts.sends),
            (BYTES, kernel.padded_code().len()),
        ];
        let figures = figures.map(|(measure, count)| (measure, count as f64));
        self.add(Title { name, stage }, &figures, None);
    }
}

fn by_draw(programs: &[Program]) -> ByDraw {
    let mut by_draw = ByDraw::default();
    for (index, program) in programs.iter().enumerate() {
        for draw in program.draws.iter() {
            by_draw.entry(draw).or_default().push(index);
        }
    }
    by_draw
}

/// Each array has the old side first.
struct Pairing<'a> {
    programs: [&'a [Program]; 2],
    sides: [Programs; 2],
    is_paired: [Vec<bool>; 2],
    pairs: FxHashSet<[usize; 2]>,
}

impl Pairing<'_> {
    fn pair(&mut self, indices: [usize; 2], [a, b]: [u64; 2]) {
        if !self.pairs.insert(indices) {
            return;
        }
        let programs = [0, 1].map(|side| &self.programs[side][indices[side]]);
        for (is_paired, index) in self.is_paired.iter_mut().zip(indices) {
            is_paired[index] = true;
        }
        // A kernel that one capture lacks was neither lost nor gained; it just cannot be compared.
        if programs.iter().any(|program| program.kernel.is_none()) {
            return;
        }
        let name = if a == b {
            format!("draw{a}")
        } else {
            format!("draw{a}:{b}")
        };
        let mut title = Title {
            name: name.clone(),
            stage: programs[0].db_stage(),
        };
        for turn in 2.. {
            if self.sides[0].get(&title).is_none() {
                break;
            }
            title.name = format!("{name}.{turn}");
        }
        for (side, program) in self.sides.iter_mut().zip(programs) {
            side.add_kernel(title.name.clone(), program);
        }
    }

    /// Code that both captures have is neither lost nor gained, even where its draws did not align.
    fn pair_same_code(&mut self) {
        let identity = |program: &Program| {
            Some((
                program.kernel.as_ref()?.sha1(),
                program.stage,
                program.width,
            ))
        };
        let [old, new] = self.programs;
        let in_new: FxHashMap<_, usize> = (new.iter().enumerate())
            .filter_map(|(index, program)| Some((identity(program)?, index)))
            .collect();
        for (index, program) in old.iter().enumerate() {
            if let Some(&other) = identity(program).and_then(|identity| in_new.get(&identity))
                && !(self.is_paired[0][index] && self.is_paired[1][other])
                && let Some((a, b)) = program.draws.iter().zip(new[other].draws.iter()).next()
            {
                self.pair([index, other], [a, b]);
            }
        }
    }

    /// The two captures count their draws apart, so what is left says whose number it has.
    fn finish(mut self) -> [Programs; 2] {
        for (side, label) in ["old", "new"].into_iter().enumerate() {
            for (program, is_paired) in self.programs[side].iter().zip(&self.is_paired[side]) {
                if !is_paired {
                    self.sides[side].add_kernel(format!("{label}/{}", program.name), program);
                }
            }
        }
        self.sides
    }
}
