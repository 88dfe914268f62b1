//! `aubscope spec`

use std::collections::BTreeSet;
use std::io::Write;

use crate::analysis::catalog::{self, Catalog, Category, Item};
use crate::cli::{Failure, Session};
use crate::device::Device;
use crate::render::columns;
use crate::render::spec::{diff, json, text};
use crate::spec::Definitions;

const NONE_OF_THAT_KIND: &str = "--kind: none of these definitions is of that kind";
const EXAMPLES: &str = "\
Examples:
  aubscope spec list --gen tgl '3DSTATE_*BUFFER*'
  aubscope spec list --gen tgl --field '*flush*'
  aubscope spec show --gen tgl 3dprimitive
  aubscope spec show --gen lnl 0x2338        A register, by its offset
  aubscope spec show --gen skl 0x78100007    A command, by its first dword
  aubscope spec diff tgl dg2 PIPE_CONTROL";

/// List, show or compare the definitions of commands, structs, registers and enums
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
    /// A line for each definition, or for each field of a name; needs --gen
    #[command(after_help = "Example:\n  aubscope spec list --gen tgl --kind register '*COUNT'")]
    List {
        /// Only these names, in any letter case; * and ? are wildcards
        #[arg(value_name = "GLOB")]
        names: Vec<String>,

        /// List the fields of this name instead, and where each lies; * and ? are wildcards
        #[arg(long = "field", value_name = "GLOB")]
        fields: Vec<String>,
    },
    /// The bit layout of a definition; needs --gen
    #[command(after_help = "Example:\n  aubscope spec show --gen tgl 3DPRIMITIVE")]
    Show {
        /// A name or glob in any letter case, a register's offset, or a command's first dword
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
    /// What changed from one generation to another; exits 1 if anything did
    #[command(after_help = "Example:\n  aubscope spec diff tgl dg2 '3DSTATE_*_BUFFER'")]
    Diff {
        /// A platform, generation or PCI id, as for --gen
        #[arg(value_name = "OLD")]
        old: Device,
        /// The one to compare it with
        #[arg(value_name = "NEW")]
        new: Device,
        /// Only these definitions, named as for `show`
        #[arg(value_name = "NAME")]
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
        let (Action::List { names, .. } | Action::Show { names } | Action::Diff { names, .. }) =
            &self.action;
        let names = [names.as_slice(), &session.flags.only].concat();
        let out = match &self.action {
            Action::List { fields, .. } => self.list(&names, fields, session)?,
            Action::Show { .. } => self.show(&names, session)?,
            Action::Diff { old, new, .. } => self.diff([*old, *new], &names, session)?,
        };
        if session.is_json() {
            return Ok(session.out.write_all(&out)?);
        }
        let mut table = columns(&mut session.out);
        table.write_all(&out)?;
        Ok(table.flush()?)
    }

    fn list(
        &self,
        names: &[String],
        fields: &[String],
        session: &mut Session,
    ) -> Result<Vec<u8>, Failure> {
        let definitions = session.definitions(session.required_device()?.generation())?;
        let catalog = Catalog::new(&definitions);
        let matches = match self.select(&catalog, names) {
            Ok(items) if fields.is_empty() => {
                let mut out = Vec::new();
                if session.is_json() {
                    items
                        .iter()
                        .for_each(|item| json::write(item, &definitions, false, &mut out));
                } else {
                    text::write_list(&items, &session.palette(), &mut out);
                }
                return Ok(out);
            }
            Ok(items) => catalog::with_fields(&items, fields).map_err(Failure::Refused)?,
            // Names that no definition has may be those of fields.
            Err(refusal) if fields.is_empty() => {
                catalog::with_fields(&self.select(&catalog, &[])?, names).map_err(|_| refusal)?
            }
            Err(refusal) => return Err(refusal),
        };
        let mut out = Vec::new();
        if session.is_json() {
            matches
                .iter()
                .for_each(|found| json::write_field_match(found, &mut out));
        } else {
            text::write_field_list(&matches, &session.palette(), &mut out);
        }
        Ok(out)
    }

    fn show(&self, names: &[String], session: &mut Session) -> Result<Vec<u8>, Failure> {
        let definitions = session.definitions(session.required_device()?.generation())?;
        let catalog = Catalog::new(&definitions);
        let mut out = Vec::new();
        for item in self.select(&catalog, names)? {
            if session.is_json() {
                json::write(item, &definitions, true, &mut out);
                continue;
            }
            if !out.is_empty() {
                out.push(b'\n');
            }
            text::write_item(
                item,
                &definitions,
                &session.definitions_advice,
                &session.palette(),
                &mut out,
            );
        }
        Ok(out)
    }

    fn diff(
        &self,
        [old, new]: [Device; 2],
        names: &[String],
        session: &mut Session,
    ) -> Result<Vec<u8>, Failure> {
        if session.flags.device.is_some() {
            session.warn("--gen has no effect on spec diff");
        }
        let [old, new] = comparable_definitions([old, new], session)?;
        let catalogs = [Catalog::new(&old), Catalog::new(&new)];
        let [old_items, new_items] = self.select_in_both(&catalogs, names)?;
        let differences = catalog::differences(&old_items, &new_items);
        if !differences.is_empty() {
            session.answer_no();
        }
        let mut out = Vec::new();
        if session.is_json() {
            differences
                .iter()
                .for_each(|difference| diff::write_json(difference, &mut out));
        } else {
            diff::write_text(&differences, [&old, &new], &session.palette(), &mut out);
        }
        Ok(out)
    }

    /// The items that `names` stand for, in their order; everything if there are no names.
    fn select<'a>(
        &self,
        catalog: &'a Catalog<'a>,
        names: &[String],
    ) -> Result<Vec<&'a Item<'a>>, Failure> {
        let mut items: Vec<&Item<'_>> = Vec::new();
        if names.is_empty() {
            items.extend(catalog.items());
        }
        for name in names {
            for item in catalog.find(name).map_err(Failure::Refused)? {
                if !items.iter().any(|listed| std::ptr::eq(*listed, item)) {
                    items.push(item);
                }
            }
        }
        items.retain(|item| self.is_wanted(item));
        if items.is_empty() {
            return Err(Failure::refused(NONE_OF_THAT_KIND));
        }
        Ok(items)
    }

    /// As [`select`](Self::select), where a name needs to be in only one catalog.
    fn select_in_both<'a>(
        &self,
        catalogs: &'a [Catalog<'a>; 2],
        names: &[String],
    ) -> Result<[Vec<&'a Item<'a>>; 2], Failure> {
        let mut named = BTreeSet::new();
        for name in names {
            let found = match catalogs.each_ref().map(|catalog| catalog.find(name)) {
                [Err(_), Err(refusal)] => return Err(Failure::Refused(refusal)),
                found => found.into_iter().flatten().flatten(),
            };
            named.extend(found.map(|item| (item.category, &item.name)));
        }
        let is_named =
            |item: &Item<'_>| names.is_empty() || named.contains(&(item.category, &item.name));
        let items = catalogs.each_ref().map(|catalog| {
            let items = catalog.items().iter();
            Vec::from_iter(items.filter(|item| is_named(item) && self.is_wanted(item)))
        });
        if items.iter().all(Vec::is_empty) {
            return Err(Failure::refused(NONE_OF_THAT_KIND));
        }
        Ok(items)
    }

    fn is_wanted(&self, item: &Item<'_>) -> bool {
        self.kind.is_empty() || self.kind.contains(&item.category)
    }
}

/// Sources name and split fields differently, so both sides should come from one.
fn comparable_definitions(
    devices: [Device; 2],
    session: &mut Session,
) -> Result<[Definitions; 2], Failure> {
    let generations = devices.map(Device::generation);
    let [old, new] = generations.map(|generation| session.definitions(generation));
    let (old, new) = (old?, new?);
    if old.source() == new.source() {
        return Ok([old, new]);
    }
    if session.named_sources().is_empty() {
        let built_in = |generation| Definitions::load(generation, &[]).map_err(Failure::refused);
        return Ok([built_in(generations[0])?, built_in(generations[1])?]);
    }
    session.warn(
        "the two sides come from different sources, so some differences are not the hardware's; \
         give --xml one source that has both",
    );
    Ok([old, new])
}
