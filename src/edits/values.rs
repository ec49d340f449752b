//! Reads a form's values by its schema: into one spelling, so that they can be compared, with each problem at its field.

use super::{Values, choices};
use crate::{
    content::{
        Content,
        schema::{Choices, Control, Field, TextRule},
    },
    http::{ApiResult, Problems},
};
use jiff::civil::Date;
use regex::Regex;
use serde_json::{Value, json};
use std::{collections::HashSet, sync::LazyLock};

const LINE: usize = 300;
const PARAGRAPH: usize = 5000;
pub(crate) const MARKDOWN: usize = 100_000;
const ENTRIES: usize = 200;
const MAX_PRICE: f64 = 100_000.0;

/// For values that are known to be sound, or that are only compared.
pub(super) fn tidy(form: &Control, values: &Value) -> Values {
    Reader { content: None, found: Problems::default() }.group(form.fields(), values, "")
}

/// For what the operator typed. `content` has the things that it may refer to.
pub(super) fn check(form: &Control, values: &Value, content: &Content, found: Problems) -> ApiResult<Values> {
    let mut reader = Reader { content: Some(content), found };
    let values = reader.group(form.fields(), values, "");
    reader.found.into_result().map(|()| values)
}

/// Whether any field chooses this.
pub(super) fn chooses(control: &Control, value: &Value, source: Choices, id: &str) -> bool {
    match control {
        Control::Choice { from } => *from == source && value == id,
        Control::List { item, .. } => {
            value.as_array().into_iter().flatten().any(|entry| chooses(item, entry, source, id))
        }
        _ => control.fields().iter().any(|field| chooses(&field.control, &value[field.name], source, id)),
    }
}

struct Reader<'a> {
    content: Option<&'a Content>,
    found: Problems,
}

impl Reader<'_> {
    fn group(&mut self, fields: &[Field], values: &Value, path: &str) -> Values {
        let read = fields.iter().filter_map(|field| {
            let path = format!("{path}{}", field.name);
            let value = self.value(&field.control, &values[field.name], &path);
            let is_list = value.is_array();
            let is_empty = value == "" || value.as_array().is_some_and(Vec::is_empty);
            self.found.check(
                &path,
                !(is_empty && field.required),
                if is_list { "Add at least one." } else { "This is required." },
            );
            (!(is_empty && field.nullable)).then(|| (field.name.to_owned(), value))
        });
        read.collect()
    }

    fn value(&mut self, control: &Control, value: &Value, path: &str) -> Value {
        let text = match value {
            Value::String(text) => text.replace("\r\n", "\n").trim().to_owned(),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        };
        match control {
            Control::Group { fields } => return self.group(fields, value, &format!("{path}.")).into(),
            Control::List { item, .. } => return self.list(item, value.as_array().map_or(&[], Vec::as_slice), path),
            Control::Flag => return (*value == true).into(),
            _ if text.is_empty() => {}
            Control::Number { min, max, decimals } => {
                let kind = match decimals {
                    0 => format!("Enter a whole number from {min} to {max}."),
                    _ => {
                        format!("Enter a number from {min} to {max}, with at most {decimals} after the decimal point.")
                    }
                };
                return self.number(&text, (*min, *max, *decimals), path, &kind);
            }
            Control::Money => {
                let otherwise =
                    "Enter dollars and cents with a decimal point, such as 399 or 399.95, from 0.01 to 100,000.";
                return self.number(text.trim_start_matches('$').trim(), (0.01, MAX_PRICE, 2), path, otherwise);
            }
            Control::Day => {
                let is_day = text.len() == 10 && text.parse::<Date>().is_ok() && text.as_str() >= "1900";
                self.found.check(path, is_day, "Enter a date from 1900 to 9999.");
            }
            Control::Key => self.found.text(path, &text, LINE),
            Control::Choice { from } => {
                let options = self.content.and_then(|content| choices::of(content, *from));
                self.found.check(
                    path,
                    options.is_none_or(|all| all.iter().any(|one| one.id == text)),
                    "Choose one from the list.",
                );
                self.found.text(path, &text, LINE);
            }
            Control::Text { long, rule } => {
                self.found.text(path, &text, if *long { PARAGRAPH } else { LINE });
                self.plain_text(&text, *rule, path);
            }
            Control::Markdown => {
                self.found.text(path, &text, MARKDOWN);
                if let Some(Err(excess)) = self.content.map(|_| crate::markdown::check(&text)) {
                    self.found.check(path, false, excess);
                }
                self.refer(path, |content| content.facts.in_markdown(&text).unknown);
            }
        }
        text.into()
    }

    /// Empty lines are dropped.
    fn list(&mut self, item: &Control, entries: &[Value], path: &str) -> Value {
        let fits = entries.len() <= ENTRIES;
        self.found.check(path, fits, &format!("There is room for {ENTRIES}."));
        if !fits && self.content.is_some() {
            return entries.into();
        }
        let (mut list, mut seen) = (Vec::new(), HashSet::new());
        for (index, entry) in entries.iter().enumerate() {
            let path = format!("{path}.{index}");
            let entry = self.value(item, entry, &path);
            if entry == "" {
                continue;
            }
            match (entry.get("id"), item) {
                (Some(id), _) => {
                    self.found.check(&format!("{path}.id"), seen.insert(id.to_string()), "This is in the list twice.")
                }
                (_, Control::Choice { .. }) => {
                    self.found.check(&path, seen.insert(entry.to_string()), "This is in the list twice.")
                }
                _ => {}
            }
            list.push(entry);
        }
        list.into()
    }

    fn number(&mut self, text: &str, (min, max, decimals): (f64, f64, usize), path: &str, otherwise: &str) -> Value {
        // A comma is taken only where it can only group thousands. "1,250" could be a decimal too, if three places are.
        static NUMBER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$").expect("a valid pattern"));
        let is_clear = NUMBER.is_match(text) && (decimals < 3 || !text.contains(','));
        let places = text.split_once('.').map_or(0, |(_, places)| places.trim_end_matches('0').len());
        let number = text.replace(',', "").parse::<f64>().ok().filter(|_| is_clear);
        let is_thousands = decimals == 2 && text.split_once('.').is_some_and(|(_, places)| places.len() > 2);
        self.found.check(
            path,
            number.is_some_and(|number| (min..=max).contains(&number)) && places <= decimals && !is_thousands,
            otherwise,
        );
        match number {
            Some(number) if number.fract() == 0.0 => json!(number as i64),
            Some(number) => json!(number),
            None => text.into(),
        }
    }

    fn plain_text(&mut self, text: &str, rule: TextRule, path: &str) {
        self.found.check(path, !text.contains("[@"), "A citation works only in a field with a toolbar.");
        match rule {
            TextRule::Filled => self.refer(path, |content| content.facts.in_plain_text(text).unknown),
            TextRule::Literal => {
                self.found.check(path, !text.contains("{{"), "A {{placeholder}} does not work in this field.")
            }
            TextRule::Matches(pattern, otherwise) if self.content.is_some() => {
                self.found.check(path, Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text)), otherwise);
            }
            TextRule::Matches(..) => {}
        }
    }

    fn refer(&mut self, path: &str, unknown: impl FnOnce(&Content) -> Vec<String>) {
        if let Some(placeholder) = self.content.map(unknown).unwrap_or_default().first() {
            self.found.check(
                path,
                false,
                &format!("{placeholder} refers to nothing. Insert it from the list to get its spelling."),
            );
        }
    }
}
