//! The fields at the top of a Markdown file, in YAML, TOML or JSON.

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_norway::Value as Yaml;

/// Every value is text as it was written, or a list or map of such. Keys are in lowercase, without `_`, `-` or spaces.
#[derive(Default)]
pub(super) struct FrontMatter {
    fields: Map<String, Value>,
    pub is_toml: bool,
}

impl FrontMatter {
    /// Returns the text that follows too.
    pub(super) fn split(text: &str) -> Result<(Self, &str), String> {
        let mut lines =
            text.split_inclusive('\n').scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)));
        let (_, first) = lines.find(|(_, line)| !line.trim().is_empty()).unwrap_or_default();
        let closers: &[&str] = match first.trim() {
            "---" => &["---", "..."],
            "+++" => &["+++"],
            "{" => &["}"],
            _ => return Ok((Self::default(), text)),
        };
        let last = lines.find(|(_, line)| closers.contains(&line.trim_end()));
        let (end, last) = last.ok_or_else(|| format!("Its front matter has no closing {}.", closers[0]))?;
        // The opening lines are kept or blanked, so that an error's line number is the file's.
        let fields = match first.trim() {
            "+++" => {
                text[..end].replacen("+++", "", 1).parse::<toml::Table>().map(|table| from_toml(table.into())).map_err(
                    |error| {
                        let line = error.span().map_or(1, |span| {
                            text.as_bytes()[..span.start + 3].iter().filter(|byte| **byte == b'\n').count() + 1
                        });
                        format!("{} at line {line}", error.message())
                    },
                )
            }
            "{" => from_yaml(&text[..end + last.len()]),
            _ => from_yaml(&text[..end]),
        };
        let fields = match fields.map_err(|why| format!("Its front matter cannot be read: {why}."))? {
            Value::Object(fields) => fields,
            Value::Null => Map::new(),
            _ => return Err("Its front matter is not a list of fields, such as \"title: Oats\".".into()),
        };
        Ok((Self { fields, is_toml: first.trim() == "+++" }, &text[end + last.len()..]))
    }

    /// Whether fields stand below the text's first line, where they would be shown and not obeyed.
    pub(super) fn is_buried_in(text: &str) -> bool {
        let lines: Vec<_> = text.lines().take(12).map(str::trim).collect();
        let is_field = |line: &str| {
            line.split_once([':', '='])
                .is_some_and(|(key, _)| ["title", "date", "draft", "layout", "tags"].contains(&plain_key(key).as_str()))
        };
        lines.windows(2).any(|pair| ["---", "+++"].contains(&pair[0]) && is_field(pair[1]))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.fields.contains_key(key)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &String> {
        self.fields.keys()
    }

    /// The first of these fields that holds text. A dot goes into a map.
    pub(super) fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.get(key)?.as_str().map(str::trim).filter(|text| !text.is_empty()))
    }

    /// A list's texts, or the `name` of each of its maps. Anything else is a list of one.
    pub(super) fn list(&self, key: &str) -> Vec<&str> {
        let entries =
            self.get(key).map_or(&[][..], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        entries.iter().filter_map(|entry| entry.get("name").unwrap_or(entry).as_str()).collect()
    }

    fn get(&self, key: &str) -> Option<&Value> {
        match key.split_once('.') {
            Some((outer, inner)) => self.fields.get(outer)?.get(inner),
            None => self.fields.get(key),
        }
    }
}

fn plain_key(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' ', '\u{a0}'], "")
}

fn from_toml(value: toml::Value) -> Value {
    match value {
        toml::Value::Table(table) => {
            table.into_iter().map(|(key, value)| (plain_key(&key), from_toml(value))).collect()
        }
        toml::Value::Array(items) => items.into_iter().map(from_toml).collect(),
        toml::Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// Read twice: once for its shape, and once for its text, so that a tag of 1.10 does not become 1.1.
fn from_yaml(text: &str) -> Result<Value, String> {
    let shape: Yaml = serde_norway::from_str(text).map_err(|error| error.to_string())?;
    AsWritten(&shape).deserialize(serde_norway::Deserializer::from_str(text)).map_err(|error| error.to_string())
}

struct AsWritten<'a>(&'a Yaml);

impl<'de> DeserializeSeed<'de> for AsWritten<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        match self.0 {
            Yaml::Sequence(_) => source.deserialize_seq(self),
            Yaml::Mapping(fields) if fields.keys().all(|key| !key.is_mapping() && !key.is_sequence()) => {
                source.deserialize_map(self)
            }
            Yaml::Null | Yaml::Mapping(_) | Yaml::Tagged(_) => IgnoredAny::deserialize(source).map(|_| Value::Null),
            _ => String::deserialize(source).map(Value::from),
        }
    }
}

impl<'de> Visitor<'de> for AsWritten<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let shapes = self.0.as_sequence().into_iter().flatten();
        shapes.filter_map(|shape| items.next_element_seed(AsWritten(shape)).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        for (_, shape) in self.0.as_mapping().into_iter().flatten() {
            let key: String = entries.next_key()?.unwrap_or_default();
            if fields.insert(plain_key(&key), entries.next_value_seed(AsWritten(shape))?).is_some() {
                return Err(serde::de::Error::custom(format!("{key} is given twice")));
            }
        }
        Ok(fields.into())
    }
}
