//! Names as users type them.

/// Below this likeness a suggestion is more puzzling than helpful.
const MIN_LIKENESS: f64 = 0.5;
const MAX_SUGGESTIONS: usize = 3;

/// `; did you mean …?` with the `known` names most like `typed`, or nothing if none is close.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let spelling = strsim::normalized_damerau_levenshtein(&typed, &name);
        // Leaving out a prefix such as 3DSTATE_ is a smaller slip than its length suggests.
        if name.contains(&typed) {
            0.75 + spelling / 4.0
        } else {
            spelling
        }
    };
    let mut close: Vec<(f64, &str)> = known
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|(likeness, _)| *likeness >= MIN_LIKENESS)
        .collect();
    close.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    close.dedup();
    let Some(&(best, _)) = close.first() else {
        return String::new();
    };
    let names: Vec<&str> = close
        .iter()
        .take(MAX_SUGGESTIONS)
        .filter(|(likeness, _)| best - likeness < 0.1)
        .map(|(_, name)| *name)
        .collect();
    format!("; did you mean {}?", names.join(" or "))
}
