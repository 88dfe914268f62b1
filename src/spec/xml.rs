//! A cursor over one file's elements and attributes, whose errors give the line.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use smallvec::SmallVec;

use super::DefinitionsError;
use super::library::File;

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    has_children: bool,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.tag.name().0
    }
}

pub(super) struct Attributes<'a>(SmallVec<[(&'a str, Cow<'a, str>); 8]>);

impl Attributes<'_> {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| &**value)
    }
}

pub(super) struct Parser<'a> {
    file: &'a File,
    reader: Reader<&'a [u8]>,
}

pub(super) type Parsed<T> = Result<T, DefinitionsError>;

impl<'a> Parser<'a> {
    pub fn new(file: &'a File) -> Self {
        Self {
            file,
            reader: Reader::from_str(&file.text),
        }
    }

    pub fn leaves<T>(
        &mut self,
        parent: &Element<'_>,
        tag: &str,
        read: impl Fn(&Self, &Attributes<'_>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut leaves = Vec::new();
        while let Some(element) = self.child_of(parent)? {
            if element.name() != tag {
                return Err(self.misplaced(&element));
            }
            leaves.push(read(self, &self.attributes(&element)?)?);
            self.skip(&element)?;
        }
        Ok(leaves)
    }

    pub fn child_of(&mut self, parent: &Element<'_>) -> Parsed<Option<Element<'a>>> {
        if !parent.has_children {
            return Ok(None);
        }
        let child = self.child()?;
        if child.is_none()
            && self.reader.get_ref().is_empty()
            && !self.file.text.trim_end().ends_with("</genxml>")
        {
            return Err(self.error(format!("the file ends inside <{}>", parent.name())));
        }
        Ok(child)
    }

    /// The next element, or `None` where its parent or the file ends.
    pub fn child(&mut self) -> Parsed<Option<Element<'a>>> {
        loop {
            return Ok(
                match self
                    .reader
                    .read_event()
                    .map_err(|cause| self.error(cause))?
                {
                    Event::Start(tag) => Some(Element {
                        tag,
                        has_children: true,
                    }),
                    Event::Empty(tag) => Some(Element {
                        tag,
                        has_children: false,
                    }),
                    Event::End(_) | Event::Eof => None,
                    _ => continue,
                },
            );
        }
    }

    pub fn skip(&mut self, element: &Element<'_>) -> Parsed<()> {
        if element.has_children {
            self.reader
                .read_to_end(element.tag.name())
                .map_err(|cause| self.error(cause))?;
        }
        Ok(())
    }

    pub fn attributes<'e>(&self, element: &'e Element<'_>) -> Parsed<Attributes<'e>> {
        let mut attributes = SmallVec::new();
        for attribute in element.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|cause| self.error(cause))?;
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|cause| self.error(cause))?;
            attributes.push((attribute.key.0, value));
        }
        Ok(Attributes(attributes))
    }

    pub fn required<'e>(&self, attributes: &'e Attributes<'_>, key: &str) -> Parsed<&'e str> {
        attributes
            .get(key)
            .ok_or_else(|| self.error(format!("the attribute {key} is missing")))
    }

    pub fn name(&self, attributes: &Attributes<'_>) -> Parsed<String> {
        self.printable(self.required(attributes, "name")?)
    }

    /// Names reach the terminal unescaped, so they are checked here, once.
    pub fn printable(&self, name: &str) -> Parsed<String> {
        let printable = crate::text::printable(name.as_bytes());
        if printable != name {
            return Err(self.error(format!(
                "the name \"{name}\" holds a control or invisible character"
            )));
        }
        Ok(printable)
    }

    pub fn number(&self, attributes: &Attributes<'_>, key: &str) -> Parsed<Option<u32>> {
        attributes
            .get(key)
            .map(|text| self.narrow(key, text))
            .transpose()
    }

    pub fn required_number(&self, attributes: &Attributes<'_>, key: &str) -> Parsed<u32> {
        self.narrow(key, self.required(attributes, key)?)
    }

    pub fn narrow(&self, key: &str, text: &str) -> Parsed<u32> {
        u32::try_from(self.wide(key, text)?)
            .map_err(|_| self.error(format!("{key}=\"{text}\" is out of range")))
    }

    pub fn wide(&self, key: &str, text: &str) -> Parsed<u64> {
        crate::text::parse_integer(text)
            .ok_or_else(|| self.error(format!("{key}=\"{text}\" is not a number")))
    }

    pub fn misplaced(&self, element: &Element<'_>) -> DefinitionsError {
        self.error(format!("<{}> does not belong here", element.name()))
    }

    pub fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> DefinitionsError {
        self.file.error(self.offset(), cause)
    }
}
