//! `aubscope spec`

use std::io::Write;

use crate::analysis::catalog::{Catalog, Category, Item};
use crate::cli::{Failure, Session};
use crate::render::columns;
use crate::render::spec::{json, text};

const EXAMPLES: &str = "\
Examples:
  aubscope spec list --gen tgl '3DSTATE_*BUFFER*'
  aubscope spec show --gen tgl 3dprimitive
  aubscope spec show --gen lnl 0x2338        A register, by its offset
  aubscope spec show --gen skl 0x78100007    A command, by its first dword";

/// List or show the definitions of commands, structs, registers and enums; needs --gen
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    #[command(subcommand)]
    action: Action,

    /// Only commands, structs, registers or enums
    #[arg(long, global = true, value_delimiter = ',', value_parser = category)]
    kind: Vec<Category>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// A line for each definition
    #[command(after_help = "Example:\n  aubscope spec list --gen tgl --kind register '*COUNT'")]
    List {
        /// Only these names, in any letter case; * and ? are wildcards
        #[arg(value_name = "GLOB")]
        names: Vec<String>,
    },
    /// The bit layout of a definition
    #[command(after_help = "Example:\n  aubscope spec show --gen tgl 3DPRIMITIVE")]
    Show {
        /// A name or glob in any letter case, a register's offset, or a command's first dword
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
}

fn category(text: &str) -> Result<Category, String> {
    let typed = text.trim().to_ascii_lowercase();
    let found = Category::NAMED
        .iter()
        .find(|(name, _)| *name == typed.trim_end_matches('s'));
    found
        .map(|(_, category)| *category)
        .ok_or_else(|| "expected command, struct, register or enum".into())
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let definitions = session.definitions(session.required_device()?.generation())?;
        let catalog = Catalog::new(&definitions);
        let (Action::List { names } | Action::Show { names }) = &self.action;
        let mut items: Vec<&Item<'_>> = Vec::new();
        if names.is_empty() && session.flags.only.is_empty() {
            items.extend(catalog.items());
        }
        for name in names.iter().chain(&session.flags.only) {
            for item in catalog.find(name).map_err(Failure::Refused)? {
                if !items.iter().any(|listed| std::ptr::eq(*listed, item)) {
                    items.push(item);
                }
            }
        }
        items.retain(|item| self.kind.is_empty() || self.kind.contains(&item.category));
        if items.is_empty() {
            return Err(Failure::refused(
                "--kind: none of these definitions is of that kind",
            ));
        }

        let (is_full, palette, mut out) = (
            matches!(self.action, Action::Show { .. }),
            session.palette(),
            Vec::new(),
        );
        if session.is_json() {
            items
                .iter()
                .for_each(|item| json::write(item, is_full, &mut out));
            return Ok(session.out.write_all(&out)?);
        } else if is_full {
            for item in items {
                if !out.is_empty() {
                    out.push(b'\n');
                }
                text::write_item(item, &definitions, &palette, &mut out);
            }
        } else {
            text::write_list(&items, &palette, &mut out);
        }
        let mut table = columns(&mut session.out);
        table.write_all(&out)?;
        Ok(table.flush()?)
    }
}
