//! Labelled rows, wrapped to fit a terminal.

use crate::render::Palette;

const LABEL_WIDTH: usize = 11;
const TEXT_WIDTH: usize = 100 - LABEL_WIDTH;

pub(super) struct Sheet<'a> {
    pub palette: &'a Palette,
    pub text: Vec<u8>,
}

impl<'a> Sheet<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self {
            palette,
            text: Vec::new(),
        }
    }

    /// An empty `value` gives no row.
    pub fn row(&mut self, label: &str, value: &str) {
        self.lines(label, wrapped(value));
    }

    /// Each sentence starts on a line of its own.
    pub fn sentences(&mut self, label: &str, sentences: &[String]) {
        self.lines(label, sentences.iter().flat_map(|text| wrapped(text)));
    }

    pub fn lines(&mut self, mut label: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.palette
                .emphasis
                .write(&format!("{label:LABEL_WIDTH$}"), &mut self.text);
            self.text.extend(line.as_ref().bytes().chain([b'\n']));
            label = "";
        }
    }
}

pub(super) fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < TEXT_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
