//! The browser's state, and how what has been found out comes into it.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use super::errands::Errands;
use super::findings::Findings;
use super::frames::{Frames, Node};
use super::index::{self, Block, Direction, Index, Kind};
use super::job::{Goal, Job, Scan, Wanted};
use super::label::Labels;
use super::layout::Areas;
use super::link::Region;
use super::navigator::Navigator;
use super::outline::Outline;
use super::pages::{self, Detail, Subject, Tab};
use super::pane::{Pane, Viewpoint};
use super::preview::Preview;
use super::prompt::Prompt;
use super::rows::Rows;
use super::theme::{Styled, Theme};
use super::tree::Filter;
use crate::analysis::Selection;
use crate::analysis::passes::Passes;
use crate::machine::Decoder;
use crate::render::Look;

#[derive(Default)]
pub(crate) struct Options {
    pub is_coloured: bool,
    /// The tree starts with only the commands that this admits.
    pub filter: Option<Selection>,
    /// Where to open. With none of them, a hang dump opens at the command to blame.
    pub draw: Option<u64>,
    pub submission: Option<u64>,
    pub frame: Option<u64>,
}

/// Makes a selection of flags such as `--only=NAME`, or says what is wrong with them.
pub(crate) type Selector<'a> = Box<dyn FnMut(&[String]) -> Result<Selection, String> + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    Tree,
    Pane,
}

/// Somewhere to return to.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    node: Node,
    line: usize,
    focus: Focus,
    view: Viewpoint,
}

pub(super) struct Browser<'d> {
    pub rows: Rows<'d>,
    pub navigator: Navigator,
    pub labels: Labels,
    /// Use [`Browser::pane`] for its page.
    pub pane: Pane,
    pub preview: Preview,
    pub focus: Focus,
    pub detail: Detail,
    pub theme: Theme,
    /// As they were last drawn.
    pub areas: Areas,
    pub is_zoomed: bool,
    pub has_mouse: bool,
    /// While the keys are shown, how far they are scrolled.
    pub help: Option<usize>,
    pub prompt: Prompt,
    pub message: Option<Styled>,
    /// The latest search, in lower case.
    pub needle: Option<String>,
    pub is_highlighting: bool,
    pub job: Option<Job>,
    pub errands: Errands,
    /// The tree of frames takes the screen once it is ready, unless the user has begun to move.
    pub awaits_frames: bool,
    pub has_selection: bool,
    /// The filters that were typed, by name. They take the place of the command line's.
    pub filters: BTreeMap<&'static str, String>,
    pub selector: Selector<'d>,
    blocks: Receiver<Block>,
    passes: Receiver<Passes>,
    findings: Option<Receiver<Findings>>,
    revision: u64,
    history: Vec<Place>,
}

impl<'d> Browser<'d> {
    pub fn new(decoder: &'d Decoder, options: Options, selector: Selector<'d>) -> Self {
        let (rows, mut errands) = (Rows::new(decoder), Errands::default());
        let has_selection = options.filter.is_some();
        let is_dump = decoder.capture().dump().is_some();
        let is_lost = is_dump && rows.blamed.is_empty();
        let complaint = "this dump does not show where an engine hung; `aubscope hang` says why";
        Self {
            job: first_job(&options, &rows),
            awaits_frames: !is_dump && !has_selection && options.submission.is_none(),
            blocks: start_index(options.filter.unwrap_or_default(), &mut errands),
            // The index reports the faults.
            passes: errands.ask(|decoder| Passes::of(decoder, &mut |_| {})),
            findings: None,
            navigator: Navigator::new(if has_selection {
                Filter::Selection
            } else {
                Filter::Everything
            }),
            rows,
            labels: Labels::default(),
            pane: Pane::default(),
            preview: Preview::default(),
            focus: Focus::Tree,
            detail: Detail::default(),
            theme: Theme {
                is_coloured: options.is_coloured,
            },
            areas: Areas::default(),
            is_zoomed: false,
            has_mouse: true,
            help: None,
            prompt: Prompt::default(),
            message: is_lost.then(|| Styled::new(Look::Problem, complaint)),
            needle: None,
            is_highlighting: false,
            errands,
            has_selection,
            filters: BTreeMap::new(),
            selector,
            revision: 0,
            history: Vec::new(),
        }
    }

    /// Takes in what the errands have sent. True if there is more to show than a longer index.
    pub fn collect(&mut self) -> bool {
        let stage = |index: &Index| (index.rows() > 0, index.is_complete());
        let before = stage(&self.rows.index);
        while self.collect_block() {}
        let news = [
            self.collect_passes(),
            self.collect_findings(),
            self.preview.collect(),
        ];
        news.contains(&true) || stage(&self.rows.index) != before
    }

    /// False if none has arrived.
    pub fn collect_block(&mut self) -> bool {
        let Ok(block) = self.blocks.try_recv() else {
            return false;
        };
        let (index, tree) = (&mut self.rows.index, &mut self.navigator.tree);
        index.extend(block);
        if index
            .shape(tree.selected)
            .is_some_and(|shape| !tree.filter.passes(shape))
        {
            tree.settle(index);
        }
        if index.is_complete() && self.findings.is_none() {
            self.findings = Some(self.errands.ask(Findings::collect));
        }
        self.revision += 1;
        true
    }

    fn collect_passes(&mut self) -> bool {
        if !self.rows.index.is_complete() {
            return false;
        }
        let Ok(passes) = self.passes.try_recv() else {
            return false;
        };
        let frames = Frames::new(passes, &self.rows.index);
        let takes_over = self.awaits_frames && !frames.passes.frames.is_empty();
        self.navigator.outline = Outline::new(&frames);
        self.rows.frames = Some(frames);
        self.revision += 1;
        if takes_over {
            if matches!(self.job, Some(Job::Go(Goal::Start))) {
                self.job = None;
            }
            let selected = self.rows.index.shape(self.row());
            if selected.is_some_and(|shape| shape.is_work()) {
                self.navigator.switch(&self.rows, true);
            }
            self.navigator.shows_frames = true;
        }
        true
    }

    fn collect_findings(&mut self) -> bool {
        let Some(findings) = self.findings.as_ref().and_then(|own| own.try_recv().ok()) else {
            return false;
        };
        (self.rows.findings, self.labels) = (Some(findings), Labels::default());
        self.revision += 1;
        true
    }

    /// Indexes the capture again, since the index is what holds which rows a selection admits.
    pub fn select(&mut self, selection: Selection) {
        let row = self.row();
        self.blocks = start_index(selection, &mut self.errands);
        (self.rows.index, self.labels) = (Index::default(), Labels::default());
        self.navigator.shows_frames = false;
        (self.navigator.tree.selected, self.navigator.tree.filter) = (0, Filter::Selection);
        (self.job, self.has_selection) = (Some(Job::Go(Goal::Near(row))), true);
        self.revision += 1;
    }

    pub fn say(&mut self, look: Look, message: impl AsRef<str>) {
        self.message = Some(Styled::new(look, message));
    }

    /// The row that stands for the selection.
    pub fn row(&self) -> usize {
        self.navigator.row(&self.rows)
    }

    pub fn tabs(&self) -> &'static [Tab] {
        Tab::all(self.rows.decoder().capture().dump().is_some())
    }

    /// The pane, with the page for what is selected now.
    pub fn pane(&mut self) -> &mut Pane {
        let subject = Subject {
            node: self.navigator.selected(),
            row: self.row(),
            tab: self.pane.view.tab,
            detail: self.detail,
            memory: self.pane.view.memory,
            history: self.pane.view.history,
            size: self.areas.page_size(),
            revision: self.revision,
        };
        if self.pane.subject != Some(subject) {
            let rows = &mut self.rows;
            self.pane
                .refill(subject, |page| pages::write(&subject, rows, page));
        }
        &mut self.pane
    }

    /// Points the preview at what the pane's cursor is on.
    pub fn aim_preview(&mut self) {
        let (row, view) = (self.row(), self.pane().view);
        let binding = view.history.or(self.pane.binding());
        let aimed = match view.tab {
            Tab::Mesh => self
                .rows
                .draw_for(row)
                .map(|draw| self.preview.aim_at_mesh(draw)),
            Tab::Resources => self.rows.work_for(row).and_then(|work| {
                let bindings = pages::bindings_of(work, &mut self.rows)?;
                self.preview.aim_at_binding(work, bindings.get(binding?)?);
                Some(())
            }),
            _ => None,
        };
        if aimed.is_none() {
            self.preview.aim_at_nothing();
        }
    }

    /// In the tree of submissions, selects the row that shows at or near `row`, and leaves folds and filter as they are.
    pub fn select_near(&mut self, row: usize) {
        (self.job, self.navigator.tree.selected) = (None, row);
        self.navigator.tree.settle(&self.rows.index);
    }

    pub fn reveal(&mut self, node: Node) {
        (self.job, self.pane.view.history) = (None, None);
        self.navigator.reveal(&self.rows, node);
    }

    pub fn show_tab(&mut self, tab: Tab) {
        if self.pane.view.tab != tab || self.pane.view.history.is_some() {
            self.pane.view.memory.release();
            let memory = self.pane.view.memory;
            self.pane.view = Viewpoint {
                tab,
                memory,
                ..Viewpoint::default()
            };
        }
        if self.is_zoomed {
            self.focus = Focus::Pane;
        }
    }

    pub fn show_memory(&mut self, region: Region) {
        self.show_tab(Tab::Memory);
        self.focus = Focus::Pane;
        self.pane.view.memory.open(region);
    }

    pub fn remember(&mut self) {
        let place = Place {
            node: self.navigator.selected(),
            line: self.navigator.tree.line,
            focus: self.focus,
            view: self.pane().view,
        };
        if self.history.last() != Some(&place) {
            self.history.push(place);
        }
    }

    pub fn go_back(&mut self) {
        let Some(place) = self.history.pop() else {
            return self.say(Look::Plain, "nothing to return to");
        };
        self.reveal(place.node);
        (self.navigator.tree.line, self.focus) = (place.line, place.focus);
        (self.pane.view, self.pane.subject) = (place.view, None);
    }
}

fn start_index(selection: Selection, errands: &mut Errands) -> Receiver<Block> {
    errands.stream(move |decoder, deliver| index::build(decoder, &selection, deliver))
}

/// The way to where the browser opens.
fn first_job(options: &Options, rows: &Rows<'_>) -> Option<Job> {
    let number = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
    let goal = match (options.draw, options.submission, options.frame) {
        (Some(draw), ..) => Goal::Numbered(Kind::Draw, number(draw)),
        (_, Some(submission), _) => Goal::Numbered(Kind::Submission, number(submission)),
        (.., Some(frame)) => Goal::Frame(Some(number(frame))),
        _ if !rows.blamed.is_empty() => {
            return Some(Job::Scan(Scan::new(Wanted::Blamed, 0, Direction::Forward)));
        }
        _ if options.filter.is_some() || rows.decoder().capture().dump().is_some() => return None,
        _ => Goal::Start,
    };
    Some(Job::Go(goal))
}
