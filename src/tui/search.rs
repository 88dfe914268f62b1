//! Searches and jumps: starting a job, and what happens when it ends.

use memchr::memmem::Finder;

use super::browser::{Browser, Focus};
use super::frames::Node;
use super::index::{Direction, Kind};
use super::job::{Goal, Job, Progress, Scan, Wanted};
use super::link::Region;
use super::pages::Tab;
use super::tree::Filter;
use crate::render::Look;

impl Browser<'_> {
    pub fn start(&mut self, job: Job) {
        self.job = Some(job);
        // What is near is found before the next key is read.
        self.work();
    }

    /// Whether there was a job to cancel.
    pub fn cancel(&mut self) -> bool {
        let was_working = self.job.take().is_some();
        if was_working {
            self.say(Look::Plain, "cancelled");
        }
        was_working
    }

    /// Takes a short step of the job, if there is one. True if another can follow at once.
    pub fn work(&mut self) -> bool {
        let Some(mut job) = self.job.take() else {
            return false;
        };
        let progress = match &mut job {
            Job::Go(goal) => goal.progress(&self.rows),
            Job::Scan(scan) => scan.step(&mut self.rows),
        };
        match (progress, job) {
            (Progress::Found(node), Job::Go(goal)) => self.reach(goal, node),
            (Progress::Found(node), Job::Scan(scan)) => self.show_hit(&scan, node),
            (Progress::Missing, Job::Go(goal)) => self.say(Look::Problem, goal.absence(&self.rows)),
            (Progress::Missing, Job::Scan(scan)) => self.report_miss(&scan),
            (progress, job) => {
                self.job = Some(job);
                return matches!(progress, Progress::Working);
            }
        }
        false
    }

    /// With no text, it repeats the latest search.
    pub fn begin_search(&mut self, text: &str) {
        if !text.is_empty() {
            self.needle = Some(text.to_ascii_lowercase());
        }
        self.search_from(Direction::Forward, !text.is_empty());
    }

    pub fn search(&mut self, direction: Direction) {
        self.search_from(direction, false);
    }

    pub fn find_same_command(&mut self, direction: Direction) {
        let command = self.rows.command(self.row());
        let Some(layout) = command.and_then(|command| command.layout) else {
            return self.say(Look::Problem, "select a command first");
        };
        let wanted = Wanted::Layout(layout.id, self.navigator.tree.filter);
        self.scan(wanted, direction, false);
    }

    /// Drivers use a batch's memory again, so the selected submission has the first claim to an address.
    pub fn find_address(&mut self, address: u64) {
        let row = self.row();
        let submission = self.rows.index.ancestors(row).last().unwrap_or(row);
        let scan = Scan::new(Wanted::Address(address), submission, Direction::Forward);
        self.start(Job::Scan(scan));
    }

    /// State can have been set millions of rows ago, so the scan starts no later than its submission's end.
    pub fn find_earlier(&mut self, submission: u64, address: u64, row: usize) {
        let next = usize::try_from(submission + 1)
            .ok()
            .and_then(|next| self.rows.index.nth(Kind::Submission, next));
        let split = next.unwrap_or(usize::MAX).min(row + 1);
        let wanted = Wanted::Command {
            submission,
            address,
        };
        self.start(Job::Scan(Scan::new(wanted, split, Direction::Backward)));
    }

    pub fn show_memory_at(&mut self, address: u64) {
        self.remember();
        self.show_memory(Region::at(address));
    }

    pub fn go_to_neighbour(&mut self, kind: Kind, direction: Direction) {
        let split = self.split(direction, false);
        self.start(Job::Go(Goal::Neighbour(kind, split, direction)));
    }

    pub fn find_blamed(&mut self) {
        if self.rows.blamed.is_empty() {
            let complaint = match self.rows.decoder().capture().dump() {
                Some(_) => "this dump does not show where an engine hung; `aubscope hang` says why",
                None => "this is no hang dump",
            };
            return self.say(Look::Problem, complaint);
        }
        self.scan(Wanted::Blamed, Direction::Forward, false);
    }

    /// In a pane, its own lines come first. Only the fields go on into other rows.
    fn search_from(&mut self, direction: Direction, is_new: bool) {
        let Some(needle) = self.needle.clone() else {
            return self.say(
                Look::Problem,
                "nothing has been searched for; / starts a search",
            );
        };
        self.is_highlighting = true;
        let finder = Finder::new(&needle).into_owned();
        let (tab, in_pane) = (self.pane.view.tab, self.focus == Focus::Pane);
        if in_pane && tab != Tab::Memory {
            let pane = self.pane();
            let split = pane.view.cursor + usize::from(direction == Direction::Forward && !is_new);
            let (before, after) = (0..split, split..pane.page.len());
            let (ahead, behind) = match direction {
                Direction::Forward => (after, before),
                Direction::Backward => (before, after),
            };
            let find = |lines| pane.page.find(&finder, lines, direction);
            match find(ahead).or_else(|| find(behind).filter(|_| is_new || tab != Tab::Fields)) {
                Some(line) => return pane.show_match(line, &needle),
                None if tab == Tab::Fields => {}
                None => {
                    let complaint = format!(
                        "\"{needle}\" is not in this pane; Tab, then n, searches the capture"
                    );
                    return self.say(Look::Problem, complaint);
                }
            }
        }
        let wanted = Wanted::Text(Box::new(finder), self.navigator.tree.filter, self.detail);
        self.scan(wanted, direction, is_new);
    }

    fn scan(&mut self, wanted: Wanted, direction: Direction, includes_selected: bool) {
        let split = self.split(direction, includes_selected);
        self.start(Job::Scan(Scan::new(wanted, split, direction)));
    }

    /// The first row to be tried going forward, or the one after the first going backward.
    fn split(&self, direction: Direction, includes_selected: bool) -> usize {
        let includes_selected = includes_selected || direction == Direction::Backward;
        self.navigator.next_row(&self.rows, includes_selected)
    }

    fn reach(&mut self, goal: Goal, node: Node) {
        match (goal, node) {
            (Goal::Frames, _) => return self.navigator.switch(&self.rows, true),
            (Goal::Start | Goal::Near(_), Node::Row(row)) => self.select_near(row),
            (Goal::End, Node::Row(row)) => {
                self.remember();
                self.select_near(row);
            }
            (Goal::Neighbour(kind, ..), _) => {
                self.reveal(node);
                if kind == Kind::Problem {
                    self.show_tab(Tab::Fields);
                }
            }
            _ => {
                self.remember();
                self.reveal(node);
                self.focus = Focus::Tree;
            }
        }
        // A submission's commands lie below it, and only the end of another above.
        let selected = self.rows.index.shape(self.row());
        if selected.is_some_and(|shape| shape.kind == Kind::Submission) {
            self.navigator.tree.line = 0;
        }
    }

    fn show_hit(&mut self, scan: &Scan, node: Node) {
        self.remember();
        self.reveal(node);
        if let (Some(turn), Wanted::Text(..) | Wanted::Layout(..)) = (scan.turn(), &scan.wanted) {
            self.say(Look::Plain, turn);
        }
        match &scan.wanted {
            // A match in the command's name shows in the tree, whichever tab is open.
            Wanted::Text(..) if scan.has_matched_title() && self.pane.view.tab != Tab::Fields => {}
            Wanted::Text(needle, ..) => {
                self.show_tab(Tab::Fields);
                let pane = self.pane();
                let line = pane.page.find(needle, 0..usize::MAX, Direction::Forward);
                pane.show_match(line.unwrap_or(0), &String::from_utf8_lossy(needle.needle()));
            }
            Wanted::Address(_) | Wanted::Blamed | Wanted::Command { .. } => {
                self.show_tab(Tab::Fields);
                self.focus = Focus::Tree;
            }
            Wanted::Layout(..) => {}
        }
    }

    fn report_miss(&mut self, scan: &Scan) {
        match &scan.wanted {
            Wanted::Address(address) => {
                self.show_memory_at(*address);
                self.say(
                    Look::Plain,
                    format!("no command lies at {address:#x}, so this is memory"),
                );
            }
            Wanted::Text(needle, filter, _) => {
                let needle = String::from_utf8_lossy(needle.needle());
                let scope = match filter {
                    Filter::Everything => "",
                    Filter::Draws | Filter::Selection => " in the rows that show",
                };
                self.say(Look::Problem, format!("\"{needle}\" is not found{scope}"));
            }
            Wanted::Blamed => self.say(
                Look::Problem,
                "no walk from a known start gets to the blamed command; `aubscope hang` shows it",
            ),
            Wanted::Layout(..) | Wanted::Command { .. } => {
                self.say(Look::Problem, "that command is not found")
            }
        }
    }
}
