//! The shape of each content file. A field's label and hint, or the comment at the top of its file, explains it.
//! Fields named `body`, `intro` or `*_md` hold HTML once loaded.

/// Declares structs that are read from a file, refusing unknown keys, and sent to pages as they are.
macro_rules! records {
    ($($(#[$meta:meta])* struct $name:ident $fields:tt)*) => {$(
        #[derive(Clone, serde::Deserialize, serde::Serialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub(crate) struct $name $fields
    )*};
}

/// Declares records that the admin area edits. A field with `=> "Label"` is in the form, and the calls after the label
/// are those of `schema::Field`.
macro_rules! editable {
    ($($(#[$meta:meta])* struct $name:ident {$(
        $(#[$attribute:meta])* $vis:vis $field:ident: $type:ty $(=> $label:literal $(.$call:ident $arguments:tt)*)?,
    )*})*) => {$(
        records! { $(#[$meta])* struct $name { $($(#[$attribute])* $vis $field: $type,)* } }

        impl crate::content::schema::Shaped for $name {
            fn control() -> crate::content::schema::Control {
                use crate::content::schema::{Control, Field};
                Control::Group { fields: vec![$($(Field::of::<$type>(stringify!($field), $label)$(.$call $arguments)*,)?)*] }
            }
        }
    )*};
}

const GRADE: &str = "How good the evidence is. The page How We Grade Evidence gives the method.";
const FOR_SEARCH: &str = "A sentence or two that search engines show.";

mod catalog;
mod country;
mod diary;
mod food;
mod guide;
mod home;
mod price;
mod quiz;
mod search;
mod text;

pub(crate) use {catalog::*, country::*, diary::*, food::*, guide::*, home::*, price::*, quiz::*, search::*, text::*};

/// A calendar day, written "2026-12-25".
#[derive(Clone, Copy, serde::Serialize, utoipa::ToSchema)]
#[schema(value_type = String, format = Date)]
pub(crate) struct Day(pub jiff::civil::Date);

impl<'de> serde::Deserialize<'de> for Day {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let day = crate::clock::read_day(&String::deserialize(deserializer)?);
        day.map(Self).ok_or_else(|| serde::de::Error::custom("write the day like 2026-12-25"))
    }
}

#[cfg(test)]
mod tests {
    use super::Day;

    #[test]
    fn a_day_may_have_single_digits_or_no_quotes() {
        for written in ["'2026-03-05'", "'2026-3-5'", "2026-03-05"] {
            let mut table: toml::Table = format!("day = {written}").parse().unwrap();
            assert_eq!(table.remove("day").unwrap().try_into::<Day>().unwrap().0.to_string(), "2026-03-05");
        }
    }
}
