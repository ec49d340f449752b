//! Joins two sets of changes to one item: the operator's and a later release's, or those of two tabs.
//!
//! A field merges by its parts, a list by its entries and a text by its paragraphs. Where both sides change the same
//! part, mine stands. In a guarded list, theirs is kept as well.

use super::Values;
use crate::content::schema::{Control, Field};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

pub(super) struct Merged {
    pub values: Values,
    /// The paths of the fields in which both sides changed the same part.
    pub conflicts: Vec<String>,
}

/// `base` and `mine` may leave out the fields in which they agree.
pub(super) fn merge(form: &Control, base: &Values, mine: &Values, theirs: &Values) -> Merged {
    let mut merger = Merger(Vec::new());
    let values = merger.group(form.fields(), [base, mine, theirs], "");
    Merged { values, conflicts: merger.0 }
}

/// The fields in which two versions differ, as each has them.
pub(super) fn difference(was: &Values, now: &Values) -> (Values, Values) {
    let only_in = |one: &Values, other: &Values| {
        let differing = one.iter().filter(|(name, value)| other.get(*name) != Some(value));
        let part = |(name, value): (&String, &Value)| match (value, other.get(name)) {
            (Value::Object(one), Some(Value::Object(other))) => (name.clone(), difference(one, other).0.into()),
            _ => (name.clone(), value.clone()),
        };
        differing.map(part).collect()
    };
    (only_in(was, now), only_in(now, was))
}

/// Holds the conflicts so far.
struct Merger(Vec<String>);

impl Merger {
    fn group(&mut self, fields: &[Field], sides: [&Values; 3], path: &str) -> Values {
        let merged = fields.iter().filter_map(|field| {
            let sides = sides.map(|values| values.get(field.name));
            Some((
                field.name.to_owned(),
                self.value(&field.control, field.guarded, sides, &format!("{path}{}", field.name))?,
            ))
        });
        merged.collect()
    }

    fn value(&mut self, control: &Control, guarded: bool, sides: [Option<&Value>; 3], path: &str) -> Option<Value> {
        use Value::{Array, Object, String};
        let [base, mine, theirs] = sides;
        if mine == base || mine == theirs {
            return theirs.cloned();
        }
        match (control, sides) {
            _ if theirs == base => mine.cloned(),
            (Control::Group { fields }, [Some(Object(base)), Some(Object(mine)), Some(Object(theirs))]) => {
                Some(self.group(fields, [base, mine, theirs], &format!("{path}.")).into())
            }
            (Control::List { item, .. }, [Some(Array(base)), Some(Array(mine)), Some(Array(theirs))]) => {
                Some(self.list(item, guarded, [base, mine, theirs], path).into())
            }
            (Control::List { item, .. }, [None, Some(Array(mine)), Some(Array(theirs))]) if guarded => {
                Some(self.list(item, guarded, [&[], mine, theirs], path).into())
            }
            (
                Control::Markdown | Control::Text { .. },
                [Some(String(base)), Some(String(mine)), Some(String(theirs))],
            ) => {
                let between = if matches!(control, Control::Markdown) { "\n\n" } else { "\n" };
                let [base, mine, theirs] =
                    [base, mine, theirs].map(|text| text.split(between).map(Value::from).collect::<Vec<_>>());
                let parts = self.list(&Control::Key, false, [&base, &mine, &theirs], path);
                Some(parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(between).into())
            }
            _ => {
                self.0.push(path.to_owned());
                mine.cloned()
            }
        }
    }

    /// Mine, in my order, with each of their changes made to it.
    fn list(&mut self, item: &Control, keep_both: bool, sides: [&[Value]; 3], path: &str) -> Vec<Value> {
        let [base, mine, theirs] = sides.map(Entries::of);
        let (mut dropped, mut inserted) = (HashSet::new(), HashMap::<usize, Vec<&Value>>::new());
        for Change { after, removed, added } in changes(&base, &theirs) {
            let new: Vec<_> =
                added.iter().filter(|key| mine.get(key).is_none()).filter_map(|key| theirs.get(key)).collect();
            let is_touched = |key: &&Key| mine.get(key).map_or(!new.is_empty(), |entry| Some(entry) != base.get(key));
            if removed.iter().any(is_touched) {
                self.0.push(path.to_owned());
                if !keep_both {
                    continue;
                }
            }
            let in_place = removed.iter().find_map(|key| mine.place(key));
            let behind = || after.map_or(Some(0), |after| Some(mine.place(after)? + 1));
            let ahead = || base.keys[base.place(after?)?..].iter().find_map(|key| mine.place(key));
            inserted.entry(in_place.or_else(behind).or_else(ahead).unwrap_or(mine.keys.len())).or_default().extend(new);
            dropped.extend(removed);
        }
        let mut merged = Vec::new();
        for place in 0..=mine.keys.len() {
            merged.extend(inserted.remove(&place).into_iter().flatten().cloned());
            if let Some(key) = mine.keys.get(place).filter(|key| !dropped.contains(key)) {
                let sides = [base.get(key), mine.get(key), theirs.get(key).or(base.get(key))];
                merged.extend(self.value(item, false, sides, &format!("{path}.{place}")));
            }
        }
        merged
    }
}

/// An entry's id, or else its whole value, and how many like it come before it.
type Key = (String, usize);

struct Entries<'a> {
    values: &'a [Value],
    keys: Vec<Key>,
    places: HashMap<Key, usize>,
}

impl<'a> Entries<'a> {
    fn of(values: &'a [Value]) -> Self {
        let mut seen = HashMap::<String, usize>::new();
        let key = |value: &Value| {
            let name = value.get("id").unwrap_or(value).to_string();
            (name.clone(), *seen.entry(name).and_modify(|count| *count += 1).or_default())
        };
        let keys: Vec<_> = values.iter().map(key).collect();
        Self { values, places: keys.iter().cloned().zip(0..).collect(), keys }
    }

    fn place(&self, key: &Key) -> Option<usize> {
        self.places.get(key).copied()
    }

    fn get(&self, key: &Key) -> Option<&'a Value> {
        Some(&self.values[self.place(key)?])
    }
}

/// What went and what came between two entries that stayed.
#[derive(Default)]
struct Change<'a> {
    after: Option<&'a Key>,
    removed: Vec<&'a Key>,
    added: Vec<&'a Key>,
}

fn changes<'a>(old: &'a Entries, new: &'a Entries) -> Vec<Change<'a>> {
    let mut changes = std::collections::BTreeMap::<_, Change>::new();
    for (one, other, is_old) in [(old, new, true), (new, old, false)] {
        let mut after = None;
        for key in &one.keys {
            if other.get(key).is_some() {
                after = Some(key);
                continue;
            }
            let change = changes
                .entry(after.and_then(|after| old.place(after)))
                .or_insert(Change { after, ..Change::default() });
            if is_old { &mut change.removed } else { &mut change.added }.push(key);
        }
    }
    changes.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edits::kinds::Kind;
    use serde_json::json;

    /// Merges one field of a guide, the way a stored edit is.
    fn merged(field: &str, sides: [Value; 3]) -> (Value, Vec<String>) {
        let [base, mine, theirs] = sides.map(|value| Values::from_iter([(field.to_owned(), value)]));
        let (was, now) = difference(&base, &mine);
        let Merged { mut values, conflicts } = merge(&Kind::named("guide").unwrap().form, &was, &now, &theirs);
        (values[field].take(), conflicts)
    }

    #[test]
    fn lists_take_both_sides_changes() {
        let list = |letters: &str| json!(letters.chars().collect::<Vec<_>>());
        for (base, mine, theirs, result, is_conflict) in [
            ("abc", "abcx", "abC", "abCx", false),
            ("abc", "xabc", "Abc", "xAbc", false),
            ("abc", "ac", "abcd", "acd", false),
            ("abc", "aBc", "ab", "aB", false),
            ("abc", "aBc", "abxc", "aBxc", false),
            ("abc", "cba", "aBc", "cBa", false),
            ("abc", "aBcx", "aBcy", "aBcyx", false),
            ("aba", "abaa", "aBa", "aBaa", false),
            ("abcd", "aXcd", "aYcD", "aXcD", true),
            ("abc", "ac", "aBc", "ac", true),
        ] {
            let (value, conflicts) = merged("symptoms", [base, mine, theirs].map(list));
            assert_eq!((value, !conflicts.is_empty()), (list(result), is_conflict), "{base} {mine} {theirs}");
        }
        assert_eq!(
            merged("see_doctor_if", ["abc", "aXc", "aYc"].map(list)),
            (list("aYXc"), vec!["see_doctor_if".into()])
        );
    }

    #[test]
    fn a_text_merges_by_paragraph_and_never_within_one() {
        let texts = |texts: [&str; 3]| merged("intro", texts.map(Value::from));
        assert_eq!(texts(["One.\n\nTwo.", "Mine.\n\nTwo.", "One.\n\nMended."]), (json!("Mine.\n\nMended."), vec![]));
        assert_eq!(texts(["5 g daily", "5 g hourly", "50 g daily"]), (json!("5 g hourly"), vec!["intro".into()]));
    }

    #[test]
    fn entries_with_ids_merge_field_by_field() {
        let protocol = |weeks, title, summary| json!({"total_weeks": weeks, "phases": [{"id": "a", "title": title, "summary": summary}]});
        let sides = [protocol(4, "Old", "Old"), protocol(4, "Mine", "Old"), protocol(6, "Old", "Mended")];
        assert_eq!(merged("protocol", sides), (protocol(6, "Mine", "Mended"), vec![]));
        let sides = [protocol(4, "Old", "Old"), protocol(4, "Mine", "Old"), protocol(4, "Theirs", "Old")];
        assert_eq!(merged("protocol", sides).1, ["protocol.phases.0.title"]);
    }
}
