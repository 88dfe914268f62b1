//! `aubscope dump`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::analysis::dump::{Moment, Query, Row};
use crate::capture::{Entry, Space};
use crate::cli::args::address;
use crate::cli::{Failure, Session};
use crate::render::dump::RowWriter;
use crate::text::parse_integer;

const DEFAULT_BYTES: u64 = 256;
/// Crossing a hole takes time for each page of it.
const MAX_BYTES: u64 = 64 << 30;

const EXAMPLES: &str = "\
Examples:
  aubscope dump trace.aub 0xfffeffddd200
  aubscope dump trace.aub 0xfffeffe30000 --bytes 96 --as float --submission 2
  aubscope dump trace.aub 0x300000000 --draw 4 --after --bytes 1M --as bytes > result.bin";

/// Print GPU memory, by default as the last submission that holds the address saw it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// A GPU address, in hex
    #[arg(value_parser = address)]
    address: u64,

    /// How much to print, such as 96, 0x1000 or 4M [default: 256]
    #[arg(long, value_name = "N", value_parser = size)]
    bytes: Option<u64>,

    /// Memory once the draw or submission has run, and not as it finds it
    #[arg(long)]
    after: bool,

    /// How to print each dword; bytes writes the memory itself
    #[arg(
        long = "as",
        value_name = "TYPE",
        default_value = "hex",
        ignore_case = true
    )]
    cells: Cells,

    /// The address space [default: ppgtt, or ggtt if only that holds the address]
    #[arg(long, ignore_case = true)]
    space: Option<SpaceName>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Cells {
    Hex,
    Float,
    Bytes,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SpaceName {
    Ppgtt,
    Ggtt,
}

fn size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let mut units = [("k", 10), ("m", 20), ("g", 30), ("", 0)].into_iter();
    let bytes = units
        .find_map(|(unit, shift)| parse_integer(text.strip_suffix(unit)?)?.checked_mul(1 << shift));
    bytes
        .filter(|bytes| (1..=MAX_BYTES).contains(bytes))
        .ok_or_else(|| {
            format!(
                "expected a size from 1 to {}G, such as 96, 0x1000 or 4M",
                MAX_BYTES >> 30
            )
        })
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let (selection, capture) = (session.selection(&decoder)?, decoder.capture());
        let spaces: &[Space] = match self.space {
            Some(SpaceName::Ppgtt) => &[Space::Ppgtt],
            Some(SpaceName::Ggtt) => &[Space::Ggtt],
            None => &[Space::Ppgtt, Space::Ggtt],
        };
        let query = Query {
            spaces,
            address: self.address,
            is_after: self.after,
        };
        let found = Moment::find(&decoder, &selection, query);
        // Damage up to the end of the search may have lost writes, or the submission that was sought.
        let last = selection.submissions.map(|span| span.last).or(selection
            .draws
            .and(found.as_ref())
            .map(|(moment, _)| moment.submission.number));
        for entry in (0..).map_while(|position| capture.entry(position)) {
            match entry {
                Entry::Submission(submission) if Some(submission.number) == last => break,
                Entry::Fault(fault) if fault.submission.is_none() => session.fault(capture, &fault),
                _ => {}
            }
        }
        let name = capture.name();
        let Some((moment, memory)) = found else {
            session.incomplete(format_args!(
                "{name}: no submission is selected, so there is no memory to show"
            ));
            return Ok(());
        };

        let writer = RowWriter {
            moment: &moment,
            palette: session.palette(),
            as_floats: self.cells == Cells::Float,
            offsets: !session.flags.no_offsets,
        };
        let length = self.bytes.unwrap_or(DEFAULT_BYTES);
        let (mut text, mut missing, mut first_hole) = (Vec::new(), 0, None);
        let (as_bytes, mut unknown) = (self.cells == Cells::Bytes, None);
        if !session.is_json() && !as_bytes {
            writer.heading(&mut text);
        }
        for (index, row) in moment.rows(memory, self.address, length).enumerate() {
            if let Row::Hole {
                address,
                length: hole,
            } = row
            {
                if index == 0 && hole >= length {
                    let which = if selection.submissions.is_some()
                        || selection.draws.is_some()
                        || selection.engine.is_some()
                    {
                        "selected "
                    } else {
                        ""
                    };
                    session.incomplete(format_args!(
                        "{name}: no {which}submission holds memory at {address:#010x}"
                    ));
                    return Ok(());
                }
                // The default length is only a guess at how much there is.
                if self.bytes.is_some() || index == 0 {
                    missing += hole;
                    first_hole.get_or_insert(address);
                }
            }
            if let Row::Unknown { address, cause, .. } = &row {
                unknown.get_or_insert_with(|| {
                    format!("the bytes at {address:#010x} are unknown: {cause}")
                });
            }
            if as_bytes {
                // Bytes cannot say that they are missing, so they end at the first gap.
                let Row::Data { address, bytes, .. } = &row else {
                    break;
                };
                let left = length
                    - address.wrapping_sub(self.address & moment.submission.view.address_mask());
                text.extend(bytes.iter().take(left as usize));
            } else if session.is_json() {
                writer.json(&row, &mut text);
            } else {
                writer.text(&row, &mut text);
            }
            session.out.write_all(&text)?;
            text.clear();
        }
        if let Some(unknown) = unknown {
            session.incomplete(format_args!("{name}: {unknown}"));
        }
        if let Some(first) = first_hole {
            session.incomplete(format_args!("{name}: submission {}: {missing} of these bytes are not in the capture, the first at {first:#010x}", moment.submission.number));
        }
        Ok(())
    }
}
