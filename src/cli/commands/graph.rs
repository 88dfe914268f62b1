//! `aubscope graph`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::analysis::graph::{Flow, Graph, Options, Weight};
use crate::analysis::passes::Passes;
use crate::cli::{Failure, Session};
use crate::machine::Decoder;
use crate::render::flow;
use crate::render::graph::{write_dot, write_json};

const DEFAULT_NODE_THRESHOLD: f64 = 0.5;
const DEFAULT_MAX_BATCHES: usize = 4;
const DEFAULT_MAX_COMMANDS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  aubscope graph trace.aub | dot -Tpng -o graph.png
  aubscope graph --weight draws trace.aub     Which batches hold the draws
  aubscope graph -n 0 -e 0 trace.aub          Every node and edge
  aubscope graph --passes --frame 2 trace.aub | dot -Tsvg -o frame.svg";

/// Draw the call graph of batches, or a frame's passes, as DOT for Graphviz
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// Draw the selected passes and the resources between them [default: the frame with the most]
    #[arg(long, conflicts_with_all = ["weight", "node_thres", "edge_thres", "max_batches", "max_commands", "only", "conditions"])]
    passes: bool,

    /// What to count; a capture holds no times
    #[arg(long, default_value = "commands", ignore_case = true)]
    weight: Weight,

    /// Give no node to what is below this share; a lower one than the default lifts --max-batches and --max-commands
    #[arg(short, long, value_name = "PERCENT", value_parser = percent, default_value_t = DEFAULT_NODE_THRESHOLD)]
    node_thres: f64,

    /// Leave out edges below this share
    #[arg(short, long, value_name = "PERCENT", value_parser = percent, default_value = "0.1")]
    edge_thres: f64,

    /// Group all but the N heaviest batches of each level [default: 4]
    #[arg(long, value_name = "N")]
    max_batches: Option<usize>,

    /// Group all but the draws and the N heaviest other kinds of command [default: 8]
    #[arg(long, value_name = "N")]
    max_commands: Option<usize>,
}

impl ValueEnum for Weight {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("expected a percentage from 0 to 100, such as 0.5")
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        if self.passes {
            return draw_passes(&decoder, session);
        }
        let (capture, selection) = (decoder.capture(), session.selection(&decoder)?);
        let wants_more = self.node_thres < DEFAULT_NODE_THRESHOLD;
        let limit = |default: usize| if wants_more { usize::MAX } else { default };
        let options = Options {
            weight: self.weight,
            node_threshold: self.node_thres,
            edge_threshold: self.edge_thres,
            max_batches: self.max_batches.unwrap_or(limit(DEFAULT_MAX_BATCHES)),
            max_commands: self.max_commands.unwrap_or(limit(DEFAULT_MAX_COMMANDS)),
        };
        let graph = Graph::of(&decoder, &selection, options, &mut |fault| {
            session.fault(capture, fault);
        });
        if graph.whole == 0 {
            let (name, weight) = (capture.name(), self.weight.name());
            session.warn(format_args!("{name}: there are no {weight} to count"));
        }
        if session.is_json() {
            let mut text = Vec::new();
            write_json(&graph, &mut text);
            return Ok(session.out.write_all(&text)?);
        }
        Ok(write_dot(&graph, capture.name(), &mut session.out)?)
    }
}

fn draw_passes(decoder: &Decoder, session: &mut Session) -> Result<(), Failure> {
    let capture = decoder.capture();
    let passes = Passes::of(decoder, &mut |fault| session.fault(capture, fault));
    let selection = session.selection_among(&passes, decoder)?;
    let is_narrowed = selection.draws.is_some() || selection.submissions.is_some();
    let (numbers, what) = match (passes.fullest_frame(), session.flags.frame) {
        (None, _) => (0..0, "no passes".into()),
        (Some(frame), _) if !is_narrowed => {
            (frame.passes.clone(), format!("frame {}", frame.number))
        }
        (_, Some(frames)) => (0..passes.list.len(), format!("frame {frames}")),
        _ => (0..passes.list.len(), "the selected passes".into()),
    };
    let selected = numbers.filter(|number| passes.is_selected(&passes.list[*number], &selection));
    let flow = Flow::of(&passes, selected);
    if session.is_json() {
        let mut text = Vec::new();
        flow::write_json(&flow, &passes, &mut text);
        return Ok(session.out.write_all(&text)?);
    }
    let title = format!("{}: {what}", capture.name());
    Ok(flow::write_dot(&flow, &passes, &title, &mut session.out)?)
}
