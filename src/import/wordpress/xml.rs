//! Reads an export into a small tree. Entities are never defined, and nothing is fetched.

use crate::import::words;
use encoding_rs::{Encoding, UTF_8};
use quick_xml::{Reader, events::Event};

const MAX_DEPTH: usize = 20;

#[derive(Default)]
pub(super) struct Element {
    /// With its prefix, as in `wp:post_id`.
    pub name: String,
    /// Its `domain`, the one attribute that is of use.
    pub domain: String,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// A child's text, or nothing.
    pub(super) fn get(&self, name: &str) -> &str {
        self.children.iter().find(|child| child.name == name).map_or("", |child| child.text.trim())
    }

    pub(super) fn meta<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.all("wp:postmeta").filter(move |meta| meta.get("wp:meta_key") == key).map(|meta| meta.get("wp:meta_value"))
    }
}

/// The root element.
pub(super) fn parse(bytes: &[u8]) -> Result<Element, String> {
    let declared = match Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(|label| Encoding::for_label(&label.ok()?)),
        _ => None,
    };
    // A declaration that could be read is not in UTF-16, whatever it says.
    let text = words::decode(bytes, declared.map_or(UTF_8, Encoding::output_encoding))?;
    let (mut reader, mut open) = (Reader::from_str(&text), vec![Element::default()]);
    reader.config_mut().expand_empty_elements = true;
    let damaged = |at: u64, why: &dyn std::fmt::Display| {
        let line = text.as_bytes()[..(at as usize).min(text.len())].iter().filter(|byte| **byte == b'\n').count() + 1;
        format!("The XML is damaged at line {line}: {:.200}.", why.to_string())
    };
    loop {
        let event = reader.read_event().map_err(|error| damaged(reader.error_position(), &error))?;
        let more = match event {
            Event::DocType(definitions)
                if definitions.contains(&b'[') || definitions.windows(6).any(|word| word == b"SYSTEM") =>
            {
                return Err("This XML defines its own entities, which no WordPress export does.".into());
            }
            Event::Start(_) if open.len() > MAX_DEPTH => {
                return Err(damaged(reader.buffer_position(), &"it is nested too deeply"));
            }
            Event::Start(tag) => {
                let domain = tag
                    .try_get_attribute("domain")
                    .ok()
                    .flatten()
                    .map(|domain| String::from_utf8_lossy(&domain.value).into_owned());
                let name = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
                open.push(Element { name, domain: domain.unwrap_or_default(), ..Element::default() });
                continue;
            }
            Event::End(_) => {
                if let (Some(mut done), Some(parent)) = (open.pop(), open.last_mut()) {
                    // Readers' comments are counted, and not kept.
                    if done.name == "wp:comment" {
                        (done.children, done.text) = Default::default();
                    }
                    parent.children.push(done);
                }
                continue;
            }
            Event::Text(text) => String::from_utf8_lossy(&text).into_owned(),
            Event::CData(text) => String::from_utf8_lossy(&text).into_owned(),
            Event::GeneralRef(name) => {
                let written = format!("&{};", String::from_utf8_lossy(&name));
                let meant = html_escape::decode_html_entities(&written);
                if meant == written && !written.starts_with("&#") {
                    return Err(damaged(reader.buffer_position(), &format!("{written} stands for nothing")));
                }
                meant.into_owned()
            }
            Event::Eof if open.len() > 1 => return Err("The file is cut off before its end. Export it again.".into()),
            Event::Eof => {
                return open.pop().and_then(|mut file| file.children.pop()).ok_or_else(|| "This is not XML.".into());
            }
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text +=
                &more.replace("\r\n", "\n").replace('\r', "\n").replace(|c: char| c < ' ' && !c.is_whitespace(), "");
        }
    }
}
