//! Patterns for names.

/// `*`, `?`, `[A-C]` and `{A,B}` as in a shell, in any letter case.
pub(crate) struct Glob(String);

impl Glob {
    pub fn new(pattern: &str) -> Self {
        Self(pattern.to_ascii_uppercase())
    }

    pub fn is_match(&self, name: &str) -> bool {
        // The matcher is made for paths, but a slash in a field's name parts nothing.
        let flat = |text: &str| text.replace('/', "\0");
        fast_glob::glob_match(flat(&self.0), flat(&name.to_ascii_uppercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_pattern_matches() {
        for pattern in [
            "3dstate_?s",
            "*_VS",
            "**vs",
            "3D**",
            "*_[pv]S",
            "*_[!P]S",
            "*_[^P]S",
            "*_[t-w]s",
            "*_{PS,VS}",
            "3DSTATE\\_VS",
        ] {
            assert!(Glob::new(pattern).is_match("3DSTATE_VS"), "{pattern}");
        }
        for pattern in ["3DSTATE_V", "*_[!V]S", "*_{PS,GS}", "*_[V", ""] {
            assert!(!Glob::new(pattern).is_match("3DSTATE_VS"), "{pattern}");
        }
        assert!(Glob::new("state*invalidate").is_match("State/Instruction Cache Invalidate"));
    }
}
