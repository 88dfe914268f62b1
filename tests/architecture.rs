//! The rules of `docs/architecture.md` that a compiler does not enforce.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module may import only those before it.
const LAYERS: [&str; 19] = [
    "text", "memo", "device", "fault", "spec", "capture", "isa", "hw", "eu", "reach", "machine",
    "model", "analysis", "render", "api", "record", "trim", "tui", "cli",
];

/// Where names may be spelled, and why.
const MAY_SPELL_NAMES: [(&str, &str); 3] = [
    ("hw", "that is its job"),
    (
        "spec",
        "it mends the definitions themselves, before `hw` reads them",
    ),
    ("capture/dump", "it reads the words that the kernel prints"),
];

type ModulePath = Vec<String>;

/// One source file, without its tests.
struct Module {
    path: ModulePath,
    /// Each item that it names through `crate`, `super` or a `use`, by its full path.
    imports: Vec<ModulePath>,
    /// The strings in its code, but for the examples in a command's help.
    strings: Vec<String>,
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| {
        if path.is_dir() {
            files_in(&path, extension)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect()
}

fn modules() -> Vec<Module> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let relative = file.strip_prefix(&source).unwrap().with_extension("");
        let names = relative
            .iter()
            .map(|name| name.to_str().unwrap().to_owned());
        let path: ModulePath = names.filter(|name| name != "mod").collect();
        let is_test = path
            .iter()
            .any(|name| name.ends_with("tests") || name == "testing" || name == "fuzzing");
        if is_test || path == ["lib"] || path == ["main"] {
            return None;
        }
        let mut module = Module {
            path,
            imports: Vec::new(),
            strings: Vec::new(),
        };
        module.scan(std::fs::read_to_string(&file).unwrap().parse().unwrap());
        Some(module)
    };
    files_in(&source, "rs")
        .into_iter()
        .filter_map(read)
        .collect()
}

impl Module {
    fn scan(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == '#' => {
                    tokens.next_if(|token| token.to_string() == "!");
                    if tokens.next().is_some_and(|attribute| {
                        attribute.to_string().replace(' ', "") == "[cfg(test)]"
                    }) {
                        tokens.find(ends_item);
                    }
                }
                TokenTree::Ident(word)
                    if word == "EXAMPLES"
                        && tokens.peek().is_some_and(|token| token.to_string() == ":") =>
                {
                    tokens.find(ends_item);
                }
                // The path in `pub(super)` or `pub(in …)` imports nothing.
                TokenTree::Ident(word) if word == "pub" => {
                    drop(tokens.next_if(|token| matches!(token, TokenTree::Group(_))))
                }
                TokenTree::Ident(word)
                    if word == "use"
                        && tokens.peek().is_some_and(|token| token.to_string() != "<") =>
                {
                    let tree: Vec<_> = tokens
                        .by_ref()
                        .take_while(|token| token.to_string() != ";")
                        .collect();
                    self.add_imports(self.path.clone(), &tree);
                }
                TokenTree::Ident(word) if word == "crate" || word == "super" => {
                    let mut tree = vec![TokenTree::Ident(word)];
                    while tokens.next_if(|token| token.to_string() == ":").is_some() {
                        tree.extend(tokens.next_if(|token| matches!(token, TokenTree::Ident(_))));
                    }
                    self.add_imports(self.path.clone(), &tree);
                }
                TokenTree::Literal(literal) => self
                    .strings
                    .push(literal.to_string().trim_matches('"').to_owned()),
                TokenTree::Group(group) => self.scan(group.stream()),
                _ => {}
            }
        }
    }

    fn add_imports(&mut self, mut path: ModulePath, tree: &[TokenTree]) {
        for token in tree {
            match (token, token.to_string().as_str()) {
                (_, "crate") => path.clear(),
                (_, "super") => drop(path.pop()),
                (_, "as") => break,
                (TokenTree::Ident(_), name) if name != "self" => path.push(name.into()),
                (TokenTree::Group(group), _) => {
                    let trees: Vec<_> = group.stream().into_iter().collect();
                    let trees = trees
                        .split(|token| token.to_string() == ",")
                        .filter(|tree| !tree.is_empty());
                    return trees.for_each(|tree| self.add_imports(path.clone(), tree));
                }
                _ => {}
            }
        }
        self.imports.push(path);
    }
}

fn ends_item(token: &TokenTree) -> bool {
    token.to_string() == ";"
        || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The file that defines `item`, behind any re-exports.
fn home<'m>(item: &[String], modules: &'m [Module]) -> Option<&'m Module> {
    let holders = modules
        .iter()
        .filter(|module| item.starts_with(&module.path));
    let holder = holders.max_by_key(|module| module.path.len())?;
    let name = item.get(holder.path.len());
    let export = holder.imports.iter().find(|import| {
        import.last() == name && *import != item && import.starts_with(&holder.path)
    });
    export
        .and_then(|export| home(export, modules))
        .or(Some(holder))
}

#[test]
fn imports_point_only_up_the_layers() {
    let layer = |path: &[String]| {
        LAYERS
            .iter()
            .position(|layer| path.first().is_some_and(|first| first == layer))
    };
    let mut wrong = Vec::new();
    for module in modules() {
        let own = layer(&module.path).unwrap_or_else(|| panic!("{:?} is in no layer", module.path));
        let downward = module
            .imports
            .iter()
            .filter(|import| layer(import) > Some(own));
        wrong.extend(
            downward
                .map(|import| format!("{} imports {}", module.path.join("::"), import.join("::"))),
        );
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let modules = modules();
    // An import joins the two siblings at which the paths of its ends part.
    let mut edges = BTreeSet::new();
    for from in &modules {
        for to in from
            .imports
            .iter()
            .filter_map(|import| home(import, &modules))
        {
            if let Some(fork) = from.path.iter().zip(&to.path).position(|(a, b)| a != b) {
                edges.insert((from.path[..=fork].join("::"), to.path[..=fork].join("::")));
            }
        }
    }
    assert!(edges.contains(&("model".into(), "machine".into())));
    let circles: BTreeSet<_> = edges
        .iter()
        .filter_map(|edge| circle_through(edge, &edges))
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

/// The modules on the shortest way from the end of an import back to its start, if there is one.
fn circle_through(
    (from, to): &(String, String),
    edges: &BTreeSet<(String, String)>,
) -> Option<String> {
    let (mut ways, mut seen) = (VecDeque::from([vec![to.as_str()]]), BTreeSet::new());
    while let Some(mut way) = ways.pop_front() {
        let end = *way.last()?;
        if end == from {
            way.sort_unstable();
            return Some(way.join(", "));
        }
        let onward = edges
            .iter()
            .filter(|(start, next)| start == end && seen.insert(next));
        ways.extend(onward.map(|(_, next)| [&way[..], &[next]].concat()));
    }
    None
}

/// The names in the built-in definitions, by the tag that has them.
fn defined_names() -> BTreeMap<String, BTreeSet<String>> {
    let mut names: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("genxml"), "xml") {
        for element in std::fs::read_to_string(file).unwrap().split('<') {
            if let Some((tag, attributes)) = element.split_once(' ')
                && let Some(name) = attributes
                    .split("name=\"")
                    .nth(1)
                    .and_then(|rest| rest.split('"').next())
            {
                names.entry(tag.into()).or_default().insert(name.into());
            }
        }
    }
    names
}

#[test]
fn only_hw_spells_the_name_of_a_command_field_or_register() {
    let names = defined_names();
    // A name of one word, such as Width, is also plain English.
    let is_layout = |word: &str| {
        ["instruction", "struct", "register"]
            .iter()
            .any(|tag| names[*tag].contains(word))
    };
    let spells_name = |text: &str| {
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.any(is_layout) || text.contains(' ') && names["field"].contains(text)
    };
    assert!(
        spells_name("a 3DPRIMITIVE here")
            && spells_name("Instance Count")
            && !spells_name("a draw")
    );
    let mut wrong = Vec::new();
    for module in modules() {
        let path = module.path.join("/");
        if !MAY_SPELL_NAMES
            .iter()
            .any(|(folder, _)| path.starts_with(folder))
        {
            wrong.extend(
                module
                    .strings
                    .iter()
                    .filter(|text| spells_name(text))
                    .map(|text| format!("{path}: {text}")),
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
