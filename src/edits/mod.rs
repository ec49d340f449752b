//! The content editor. An edit is stored as a difference from the files, and merged into whatever they say at each
//! start, so a later release's corrections still arrive.

pub(crate) mod choices;
mod item;
mod kinds;
mod merge;
pub(crate) mod pages;
pub(crate) mod reading;
pub(crate) mod store;
mod values;
pub(crate) mod writing;

use crate::{
    content::{Changes, Content, Sources},
    http::{ApiError, ApiResult},
    pool::Pool,
};
use item::{Item, Originals};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// An item's fields, by their keys in its content file.
type Values = serde_json::Map<String, serde_json::Value>;

/// A stored format: any field added needs a default.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Edit {
    /// The fields that differ, as the files had them at the time.
    was: Values,
    /// Those fields as the operator wrote them.
    now: Values,
    hidden: bool,
    /// When the text last changed, for pages that say so.
    day: Option<Date>,
}

impl Edit {
    fn changes_text(&self) -> bool {
        !(self.was.is_empty() && self.now.is_empty())
    }

    fn without_text(&self) -> Self {
        Self { hidden: self.hidden, ..Self::default() }
    }
}

/// The edit in force for each item, by its kind and id, as in `supplement/nac`.
pub(crate) type Edits = BTreeMap<String, Edit>;

/// The content with the stored edits in it.
pub(crate) struct Edited {
    pub content: Arc<Content>,
    stored: Edits,
    /// The items whose edits no longer fit the files, and why. They show as the files have them.
    pub set_aside: BTreeMap<String, String>,
}

impl Edited {
    pub(crate) fn none(sources: &Sources) -> anyhow::Result<Self> {
        Self::with(sources, Edits::new())
    }

    /// Loads the content again if the stored edits are not those that this has.
    pub(crate) async fn brought_to(
        self: Arc<Self>,
        stored: Edits,
        sources: &Arc<Sources>,
        pool: &Pool,
    ) -> ApiResult<Arc<Self>> {
        if stored == self.stored {
            return Ok(self);
        }
        let sources = sources.clone();
        let edited = pool.run(move || Self::with(&sources, stored)).await?.map_err(ApiError::internal)?;
        for item in edited.set_aside.keys().filter(|item| !self.set_aside.contains_key(*item)) {
            tracing::warn!(item, "an edit no longer fits the content and is not in use; open it at /admin/content");
        }
        Ok(Arc::new(edited))
    }

    /// Fails only if the files do by themselves. Edits that do not load are found by halving.
    fn with(sources: &Sources, stored: Edits) -> anyhow::Result<Self> {
        if let Ok(content) = load(sources, &stored) {
            return Ok(Self { content: Arc::new(content), stored, set_aside: BTreeMap::new() });
        }
        let mut sound: Edits = stored.iter().map(|(item, edit)| (item.clone(), edit.without_text())).collect();
        let (mut content, mut set_aside) = (load(sources, &sound)?, BTreeMap::new());
        let mut waiting: Vec<_> = stored.keys().filter(|item| stored[*item].changes_text()).cloned().collect();
        // One edit may need another, so those that fail are tried again for as long as others get in.
        while waiting.len() != set_aside.len() {
            if !set_aside.is_empty() {
                waiting = std::mem::take(&mut set_aside).into_keys().collect();
            }
            let mut batches = vec![&waiting[..]];
            while let Some(batch) = batches.pop() {
                let mut trial = sound.clone();
                trial.extend(batch.iter().map(|item| (item.clone(), stored[item].clone())));
                match (load(sources, &trial), batch) {
                    (Ok(loaded), _) => (content, sound) = (loaded, trial),
                    (Err(why), [item]) => drop(set_aside.insert(item.clone(), why.root_cause().to_string())),
                    (Err(_), _) => batches.extend(batch.chunks(batch.len().div_ceil(2))),
                }
            }
            if set_aside.is_empty() {
                break;
            }
        }
        Ok(Self { content: Arc::new(content), stored, set_aside })
    }

    /// The content as it would be with this edit in place of the item's own.
    fn trying(&self, sources: &Sources, item: &Item, edit: Edit) -> anyhow::Result<Content> {
        let in_use = |(item, edit): (&String, &Edit)| {
            (item.clone(), if self.set_aside.contains_key(item) { edit.without_text() } else { edit.clone() })
        };
        let mut edits: Edits = self.stored.iter().map(in_use).collect();
        edits.insert(item.to_string(), edit);
        load(sources, &edits)
    }

    fn edit_of(&self, item: &Item) -> Edit {
        self.stored.get(&item.to_string()).cloned().unwrap_or_default()
    }
}

fn load(sources: &Sources, edits: &Edits) -> anyhow::Result<Content> {
    let (mut changes, mut originals) = (Changes::default(), Originals::of(sources));
    for (key, edit) in edits {
        match Item::parse(key) {
            Some(item) => item.apply(edit, &mut originals, &mut changes)?,
            None => anyhow::ensure!(!edit.changes_text(), "There is no such kind of content."),
        }
    }
    let content = Content::load(sources, &changes);
    // The allocator would hold on to what parsing took.
    mimalloc::collect(true);
    content
}
