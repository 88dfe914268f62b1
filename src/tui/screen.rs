//! Drawing: the layout, and each part of it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::browser::{Browser, Focus};
use super::index::Kind;
use super::job::Job;
use super::keys::HELP;
use super::pane::Tab;
use super::prompt::Purpose;
use super::theme::{Look, Styled};
use super::tree::Filter;
use crate::text::counted;

/// Below this, a field's name and value would not fit beside the tree, so the pane goes under it.
const SIDE_BY_SIDE_COLUMNS: u16 = 120;
/// A wider pane would be mostly empty, while the tree has always more to show.
const MAX_PANE_COLUMNS: u16 = 100;
const MAX_LISTING_COLUMNS: u16 = 140;
const KEY_COLUMNS: usize = 23;

const TREE_HINTS: &str =
    "? keys  q quit  / search  : jump  [ ] draws  Enter follow  Tab pane  1-4 tabs";
const PANE_HINTS: &str =
    "? keys  q quit  / search  Enter follow →  Backspace return  Tab tree  z zoom";

/// The insides of the tree and the pane. When zoomed, they lie on top of each other.
#[derive(Default)]
pub(super) struct Areas {
    pub tree: Rect,
    pub pane: Rect,
    pub tabs: [Rect; Tab::ALL.len()],
}

impl Areas {
    pub fn tree_height(&self) -> usize {
        self.tree.height.into()
    }

    pub fn page_width(&self) -> usize {
        self.pane.width.into()
    }

    pub fn page_height(&self) -> usize {
        self.pane.height.into()
    }
}

impl Browser<'_> {
    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        let rows = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [header, body, footer] = Layout::vertical(rows).areas(frame.area());
        let [tree, pane] = if self.is_zoomed {
            [body; 2]
        } else if body.width >= SIDE_BY_SIDE_COLUMNS {
            let pane = Constraint::Length(match self.pane.view.tab {
                Tab::Shaders => (body.width / 3 * 2).min(MAX_LISTING_COLUMNS),
                _ => (body.width / 2).min(MAX_PANE_COLUMNS),
            });
            Layout::horizontal([Constraint::Fill(1), pane]).areas(body)
        } else {
            Layout::vertical([Constraint::Fill(4), Constraint::Fill(5)]).areas(body)
        };
        self.areas = Areas {
            tree: Block::bordered().inner(tree),
            pane: Block::bordered().inner(pane),
            tabs: Default::default(),
        };
        self.draw_header(frame, header);
        if self.help.is_some() {
            self.draw_help(frame, body);
        } else {
            if !self.is_zoomed || self.focus == Focus::Tree {
                self.draw_tree(frame, tree);
            }
            if !self.is_zoomed || self.focus == Focus::Pane {
                self.draw_pane(frame, pane);
            }
        }
        self.draw_footer(frame, footer);
    }

    fn draw_header(&self, frame: &mut Frame<'_>, area: Rect) {
        let (capture, index) = (self.decoder.capture(), &self.index);
        let mut totals = Styled::new(Look::Plain, "  ");
        if !index.is_complete() {
            // How much is left of the last submission cannot be known, so there the rows are counted.
            let progress = match (capture.indexed_share() * 100.0) as u32 {
                percent @ ..99 => format!("indexing {percent}%  "),
                _ => format!("indexing row {}  ", index.rows()),
            };
            totals.push(Look::Draw, progress);
        }
        let [submissions, draws] = [Kind::Submission, Kind::Draw]
            .map(|kind| counted(index.total(kind) as u64, kind.name()));
        totals.push(Look::Plain, format!("{submissions}, {draws}"));
        let problems = index.total(Kind::Problem);
        if problems > 0 {
            totals
                .push(Look::Plain, ", ")
                .push(Look::Problem, counted(problems as u64, "problem"));
        }
        match &index.findings {
            None if index.is_complete() => _ = totals.push(Look::Faint, ", checking"),
            Some(findings) if findings.count() > 0 => {
                let bound = if findings.is_cut() { "the first " } else { "" };
                let count = counted(findings.count() as u64, "finding");
                totals
                    .push(Look::Plain, ", ")
                    .push(Look::Problem, format!("{bound}{count}"));
            }
            _ => {}
        }
        let name = capture.name().rsplit('/').find(|part| !part.is_empty());
        let mut title = Styled::new(Look::Heading, name.unwrap_or_default());
        title.push(Look::Plain, format!("  {}", capture.device().name()));
        title.push(Look::Faint, format!("  {}", capture.format()));
        let totals = self.theme.line(&totals).right_aligned();
        let room = usize::from(area.width).saturating_sub(totals.width());
        frame.render_widget(self.theme.line(&title.cut(0, room)), area);
        frame.render_widget(totals, area);
    }

    fn frame_for(&self, focus: Focus) -> Block<'static> {
        if self.focus == focus {
            Block::bordered().border_type(BorderType::Thick)
        } else {
            Block::bordered().border_style(self.theme.style(Look::Faint))
        }
    }

    /// Titles would take on the faintness of the border that they lie on.
    fn title(&self, styled: &Styled) -> Line<'static> {
        self.theme.line(styled).style(Style::new().not_dim())
    }

    fn draw_tree(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let rows = self.tree.window(&self.index, self.areas.tree_height());
        let label = |row: &usize| {
            let is_folded = self.tree.is_folded(&self.index, *row);
            self.labels
                .row(&self.index, &mut self.reader, *row, is_folded)
        };
        let lines: Vec<Styled> = rows.iter().map(label).collect();

        let mut frame_block = self.frame_for(Focus::Tree);
        self.selected_event();
        if let Some(submission) = self.reader.walker.submission() {
            let title = format!(
                " Submission {} on {} ",
                submission.number, submission.engine
            );
            frame_block = frame_block.title(self.title(&Styled::new(Look::Heading, title)));
        }
        let filter = match self.tree.filter {
            Filter::Everything => "",
            Filter::Draws => " only draws (d) ",
            Filter::Selection => " only the selection (o) ",
        };
        frame_block = frame_block
            .title(self.title(&Styled::new(Look::Draw, filter)).right_aligned())
            .title_bottom(position(self.tree.selected, self.index.rows()));
        frame.render_widget(frame_block, area);
        self.draw_lines(frame, self.areas.tree, lines, 0);
        if !rows.is_empty() {
            self.mark(frame, Focus::Tree, self.areas.tree, self.tree.line);
        }
    }

    fn draw_pane(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let inner = self.areas.pane;
        let pane = self.pane();
        let (view, length) = (pane.view, pane.page.len());
        let numbers = (view.top..).take(inner.height.into());
        let lines = numbers.map_while(|line| pane.page.styled(line)).collect();

        let scrolled_away = (view.top > 0).then(|| format!(" {} ", pane.name(0)));

        let mut title = Line::default();
        for (position, tab) in Tab::ALL.into_iter().enumerate() {
            let text = format!(" {} {} ", position + 1, tab.name());
            let x = inner.x.saturating_add(title.width() as u16);
            self.areas.tabs[position] = Rect::new(x, area.y, text.len() as u16, 1);
            let style = Style::new().not_dim();
            let style = if tab == view.tab {
                style.bold().reversed()
            } else {
                style
            };
            title.push_span(ratatui::text::Span::styled(text, style));
        }
        let mut frame_block = self.frame_for(Focus::Pane).title(title);
        if let Some(name) = scrolled_away {
            frame_block = frame_block.title_bottom(self.title(&Styled::new(Look::Heading, name)));
        }
        if length > inner.height.into() {
            frame_block = frame_block.title_bottom(position(view.cursor, length));
        }
        frame.render_widget(frame_block, area);
        self.draw_lines(frame, inner, lines, view.left);
        if self.focus == Focus::Pane && view.tab != Tab::Memory {
            self.mark(frame, Focus::Pane, inner, view.cursor - view.top);
        }
    }

    fn draw_lines(&self, frame: &mut Frame<'_>, area: Rect, lines: Vec<Styled>, left: usize) {
        let needle = self.needle.as_ref().filter(|_| self.is_highlighting);
        let finish = |mut styled: Styled| {
            needle.inspect(|needle| styled.highlight(needle));
            self.theme.line(&styled.cut(left, area.width.into()))
        };
        let lines: Vec<Line<'_>> = lines.into_iter().map(finish).collect();
        frame.render_widget(Paragraph::new(lines), area);
    }

    /// A bar in the terminal's own two colours where the keys act, and a mark on the border either way.
    fn mark(&self, frame: &mut Frame<'_>, focus: Focus, area: Rect, line: usize) {
        let Some(row) = area.rows().nth(line) else {
            return;
        };
        let buffer = frame.buffer_mut();
        if self.focus == focus {
            for position in row.positions() {
                let cell = &mut buffer[position];
                if cell.bg == ratatui::style::Color::Reset {
                    cell.fg = ratatui::style::Color::Reset;
                    cell.modifier.remove(Modifier::DIM);
                    cell.modifier.toggle(Modifier::REVERSED);
                }
            }
        }
        buffer.set_string(row.x.saturating_sub(1), row.y, "▶", Style::new().not_dim());
    }

    fn draw_help(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let mut lines = Vec::new();
        for (title, keys) in HELP {
            lines.push(Styled::new(Look::Heading, title));
            for (keys, meaning) in keys {
                let mut line = Styled::new(Look::Value, format!(" {keys:KEY_COLUMNS$}"));
                line.push(Look::Plain, meaning);
                lines.push(line);
            }
        }
        let mut frame_block = Block::bordered()
            .border_type(BorderType::Thick)
            .title(" Keys ");
        let hidden = lines
            .len()
            .saturating_sub(frame_block.inner(area).height.into());
        let top = self.help.unwrap_or(0).min(hidden);
        self.help = Some(top);
        if top < hidden {
            frame_block = frame_block.title_bottom(Line::from(" ↓ more ").right_aligned());
        }
        let lines: Vec<Line<'_>> = lines[top..]
            .iter()
            .map(|line| self.theme.line(line))
            .collect();
        frame.render_widget(Paragraph::new(lines).block(frame_block), area);
    }

    fn draw_footer(&self, frame: &mut Frame<'_>, area: Rect) {
        if let Some(purpose) = self.prompt.purpose {
            let input = &self.prompt.input;
            let scroll = input.visual_scroll(usize::from(area.width).saturating_sub(2));
            let sign = if purpose == Purpose::Search { '/' } else { ':' };
            let line = Paragraph::new(format!("{sign}{}", input.value()));
            frame.render_widget(line.scroll((0, scroll as u16)), area);
            let column = (1 + input.visual_cursor()).saturating_sub(scroll) as u16;
            return frame.set_cursor_position((area.x.saturating_add(column), area.y));
        }
        let working = |what: String| Styled::new(Look::Draw, format!("{what}; Esc cancels"));
        let line = match (&self.job, &self.message) {
            _ if self.help.is_some() => {
                Styled::new(Look::Faint, "↓ ↑ scroll; any other key closes this")
            }
            (Some(Job::Scan(scan)), _) => {
                working(format!("searching {}%", scan.share(&self.index)))
            }
            (Some(Job::Go(_)), _) => working("waiting for the index".into()),
            (None, Some(message)) => message.clone(),
            (None, None) if self.focus == Focus::Tree => Styled::new(Look::Faint, TREE_HINTS),
            (None, None) => Styled::new(Look::Faint, PANE_HINTS),
        };
        frame.render_widget(self.theme.line(&line), area);
    }
}

fn position(line: usize, lines: usize) -> Line<'static> {
    Line::from(format!(" {}/{lines} ", lines.min(line + 1))).right_aligned()
}
