//! All that a page depends on.

use super::memory::MemoryView;
use crate::tui::frames::Node;

pub(super) const NO_DRAW: &str = "This submission has no draw; ] and [ go to one.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::tui) enum Tab {
    /// For a draw, its brief state comes before its fields.
    #[default]
    Fields,
    State,
    Shaders,
    Memory,
    Resources,
    Mesh,
    /// Only a hang dump has it.
    Registers,
}

impl Tab {
    pub fn all(is_dump: bool) -> &'static [Self] {
        use Tab::{Fields, Memory, Mesh, Registers, Resources, Shaders, State};
        if is_dump {
            &[Fields, State, Shaders, Memory, Resources, Mesh, Registers]
        } else {
            &[Fields, State, Shaders, Memory, Resources, Mesh]
        }
    }

    /// `is_about_work` holds for a draw, a pass and a frame.
    pub fn name(self, is_about_work: bool) -> &'static str {
        match self {
            Self::Fields if is_about_work => "Brief",
            Self::Fields => "Fields",
            Self::State => "State",
            Self::Shaders => "Shaders",
            Self::Memory => "Memory",
            Self::Resources => "Resources",
            Self::Mesh => "Mesh",
            Self::Registers => "Registers",
        }
    }
}

/// How much the pages show.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::tui) struct Detail {
    pub hides_zeros: bool,
    pub shows_dwords: bool,
    pub only_changes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::tui) struct Subject {
    pub node: Node,
    /// The row that stands for the node.
    pub row: usize,
    pub tab: Tab,
    pub detail: Detail,
    pub memory: MemoryView,
    /// The binding whose history takes the place of the list of resources.
    pub history: Option<usize>,
    /// The page's columns and lines.
    pub size: [usize; 2],
    /// Goes up whenever more has been found out about the capture.
    pub revision: u64,
}
