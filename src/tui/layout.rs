//! Where each part of the screen lies.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Block;

use super::pages::Tab;

/// Below this, a field's name and value would not fit beside the tree, so the pane goes under it.
const SIDE_BY_SIDE_COLUMNS: u16 = 120;
/// A wider pane would be mostly empty, while the tree has always more to show.
const MAX_PANE_COLUMNS: u16 = 100;
/// Listings and pictures can use more.
const MAX_WIDE_PANE_COLUMNS: u16 = 140;
/// With its border, a tree above a picture shows the selection and a row on either side.
const LEAST_TREE_LINES: u16 = 5;
/// Text beside a picture needs this much.
const LEAST_PAGE_COLUMNS: u16 = 40;

/// When zoomed, the tree and the pane lie on top of each other.
#[derive(Default)]
pub(super) struct Areas {
    pub header: Rect,
    pub body: Rect,
    pub footer: Rect,
    /// With their borders.
    pub tree_frame: Rect,
    pub pane_frame: Rect,
    pub tree: Rect,
    /// The pane's text, and its picture, which most tabs lack.
    pub page: Rect,
    pub preview: Rect,
    /// Drawing fills these in.
    pub tabs: Vec<Rect>,
}

impl Areas {
    pub fn new(screen: Rect, tab: Tab, has_preview: bool, is_zoomed: bool) -> Self {
        let [header, body, footer] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(screen);
        let is_wide = matches!(tab, Tab::Shaders | Tab::Resources | Tab::Mesh);
        let [tree_frame, pane_frame] = if is_zoomed {
            [body; 2]
        } else if body.width >= SIDE_BY_SIDE_COLUMNS {
            let columns = if is_wide {
                (body.width / 3 * 2).min(MAX_WIDE_PANE_COLUMNS)
            } else {
                (body.width / 2).min(MAX_PANE_COLUMNS)
            };
            Layout::horizontal([Fill(1), Length(columns)]).areas(body)
        } else if is_wide {
            let lines = LEAST_TREE_LINES.max(body.height / 5);
            Layout::vertical([Length(lines), Fill(1)]).areas(body)
        } else {
            Layout::vertical([Fill(4), Fill(5)]).areas(body)
        };
        let pane = Block::bordered().inner(pane_frame);
        let [page, preview] = if has_preview {
            share(pane)
        } else {
            [pane, Rect::ZERO]
        };
        Self {
            header,
            body,
            footer,
            tree_frame,
            pane_frame,
            tree: Block::bordered().inner(tree_frame),
            page,
            preview,
            tabs: Vec::new(),
        }
    }

    /// The page's columns and lines.
    pub fn page_size(&self) -> [usize; 2] {
        [self.page.width, self.page.height].map(usize::from)
    }
}

/// The picture goes beside the text or under it, wherever a square one is larger. A cell is two pixels high.
fn share(pane: Rect) -> [Rect; 2] {
    let columns = pane
        .width
        .saturating_sub(LEAST_PAGE_COLUMNS)
        .min(pane.width / 2);
    let lines = pane.height - pane.height / 3;
    if columns > lines.saturating_mul(2) {
        Layout::horizontal([Fill(1), Length(columns)])
            .spacing(1)
            .areas(pane)
    } else {
        Layout::vertical([Fill(1), Length(lines)])
            .spacing(1)
            .areas(pane)
    }
}
