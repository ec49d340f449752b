//! One thing that can be edited: where it is in the files, and what it says with its edit.

use super::{
    Edit, Edits, Values,
    kinds::{Kind, PAPER, Place, SUPPLEMENT},
    merge::{self, Merged},
    values,
};
use crate::{
    content::{Changes, Content, Sources, stem},
    http::{ApiError, ApiResult},
};
use std::{
    collections::{HashMap, hash_map::Entry},
    fmt,
};
use toml::{Table, Value};

#[derive(Clone)]
pub(super) struct Item {
    pub kind: &'static Kind,
    pub id: String,
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.kind.id, self.id)
    }
}

impl Item {
    pub(super) fn parse(key: &str) -> Option<Self> {
        let (kind, id) = key.split_once('/')?;
        Some(Self { kind: Kind::named(kind)?, id: id.to_owned() })
    }

    pub(super) fn find(kind: &str, id: String) -> ApiResult<Self> {
        Ok(Self { kind: Kind::named(kind).ok_or_else(missing)?, id })
    }

    pub(super) fn path(&self) -> String {
        (self.kind.path)(&self.id)
    }

    /// The address at which a visitor sees it, if there is one.
    pub(super) fn shown_at(&self, content: &Content) -> Option<String> {
        match self.kind.id {
            SUPPLEMENT => content.supplement_card(&self.id),
            PAPER if !content.has_slug(&self.id) => None,
            _ => Some(self.path()),
        }
    }

    /// What it says with this edit, and where the files have since changed what the edit changes.
    pub(super) fn with(&self, edit: &Edit, original: Option<&Values>) -> Merged {
        merge::merge(&self.kind.form, &edit.was, &edit.now, original.unwrap_or(&Values::new()))
    }

    pub(super) fn title(&self, values: &Values) -> String {
        let named = ["name", "title"].iter().find_map(|key| values.get(*key)?.as_str());
        named.map(str::to_owned).unwrap_or_else(|| match self.kind.place {
            Place::File(_) => self.kind.title.to_owned(),
            _ => format!("{}{} {}", self.kind.noun[..1].to_uppercase(), &self.kind.noun[1..], self.id),
        })
    }

    pub(super) fn apply(&self, edit: &Edit, originals: &mut Originals, changes: &mut Changes) -> anyhow::Result<()> {
        if edit.hidden && self.kind.can_hide {
            changes.hidden.insert(self.path());
        }
        if !edit.changes_text() {
            return Ok(());
        }
        let original = originals.table(self)?.cloned();
        anyhow::ensure!(original.is_some() || self.kind.can_add, "The site no longer has this {}.", self.kind.noun);
        if original.is_none() && self.kind.id == SUPPLEMENT {
            changes.added_supplements.push(self.id.clone());
        }
        let values = self.with(edit, originals.values(self)?.as_ref()).values;
        let mut table = original.unwrap_or_default();
        table.retain(|key, _| !self.kind.form.fields().iter().any(|field| field.name == key));
        table.extend(Table::try_from(values)?);
        if self.kind.is_dated {
            let before = table.get("updated").and_then(Value::as_str).and_then(crate::clock::read_day);
            table.extend(edit.day.max(before).map(|day| ("updated".to_owned(), day.to_string().into())));
        }
        let Place::List(name, list) = self.kind.place else {
            changes.files.insert(originals.file_name(self), table);
            return Ok(());
        };
        table.insert("id".into(), self.id.clone().into());
        changes.entries.insert((name.to_owned(), self.id.clone()));
        let whole = originals.file(name)?;
        let file = changes.files.entry(name.to_owned()).or_insert_with(|| whole.clone());
        if let Some(entries) = file.get_mut(list).and_then(Value::as_array_mut) {
            match entries.iter_mut().find(|entry| id_of(entry) == Some(&self.id)) {
                Some(entry) => *entry = table.into(),
                None => entries.push(table.into()),
            }
        }
        Ok(())
    }
}

pub(super) fn missing() -> ApiError {
    ApiError::not_found("There is no such item.")
}

fn id_of(entry: &Value) -> Option<&str> {
    entry.get("id")?.as_str()
}

/// Items as the files have them. Each file is parsed once.
pub(super) struct Originals<'a> {
    sources: &'a Sources,
    files: HashMap<String, Table>,
}

impl<'a> Originals<'a> {
    pub(super) fn of(sources: &'a Sources) -> Self {
        Self { sources, files: HashMap::new() }
    }

    /// Those in the files, then those that only an edit has.
    pub(super) fn items(&mut self, kind: &'static Kind, edits: &Edits) -> anyhow::Result<Vec<Item>> {
        let mut ids = self.ids(kind)?;
        let edited = edits.keys().filter_map(|key| Item::parse(key)).filter(|item| item.kind.id == kind.id);
        let added: Vec<_> = edited.map(|item| item.id).filter(|id| !ids.contains(id)).collect();
        ids.extend(added);
        Ok(ids.into_iter().map(|id| Item { kind, id }).collect())
    }

    pub(super) fn values(&mut self, item: &Item) -> anyhow::Result<Option<Values>> {
        Ok(self.table(item)?.map(|table| values::tidy(&item.kind.form, &serde_json::json!(table))))
    }

    fn ids(&mut self, kind: &Kind) -> anyhow::Result<Vec<String>> {
        Ok(match kind.place {
            Place::List(file, list) => self.entries(file, list)?.filter_map(id_of).map(String::from).collect(),
            Place::Folder(folder, _) => self.sources.list(folder).iter().map(|name| stem(name).to_owned()).collect(),
            Place::File(name) => vec![stem(name).to_owned()],
        })
    }

    fn table(&mut self, item: &Item) -> anyhow::Result<Option<&Table>> {
        Ok(match item.kind.place {
            Place::List(file, list) => {
                self.entries(file, list)?.find(|entry| id_of(entry) == Some(&item.id)).and_then(Value::as_table)
            }
            _ if self.ids(item.kind)?.contains(&item.id) => Some(self.file(&self.file_name(item))?),
            _ => None,
        })
    }

    fn file_name(&self, item: &Item) -> String {
        match item.kind.place {
            Place::List(name, _) | Place::File(name) => name.to_owned(),
            // The operator's own file for a page may have either extension.
            Place::Folder(folder, extension) => {
                let existing = self.sources.list(folder).into_iter().rfind(|name| stem(name) == item.id);
                existing.unwrap_or_else(|| format!("{folder}/{}.{extension}", item.id))
            }
        }
    }

    fn entries(&mut self, file: &str, list: &str) -> anyhow::Result<impl Iterator<Item = &Value> + use<'_>> {
        Ok(self.file(file)?.get(list).and_then(Value::as_array).into_iter().flatten())
    }

    fn file(&mut self, name: &str) -> anyhow::Result<&Table> {
        Ok(match self.files.entry(name.to_owned()) {
            Entry::Occupied(read) => read.into_mut(),
            Entry::Vacant(unread) => unread.insert(self.sources.file(name)?),
        })
    }
}
