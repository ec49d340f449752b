//! The things that a field can name.

use crate::content::{
    Content,
    schema::{Choices, Control},
};
use serde::Serialize;
use std::collections::BTreeMap;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(crate) struct Named {
    pub id: String,
    pub name: String,
}

/// `None` for the lists that the browser has.
pub(crate) fn of(content: &Content, from: Choices) -> Option<Vec<Named>> {
    let named = |id: &dyn ToString, name: &str| Named { id: id.to_string(), name: name.to_owned() };
    let (catalog, foods) = (&content.supplements, &content.foods);
    Some(match from {
        Choices::Grade => {
            let grades = content.grades.iter();
            grades.map(|grade| named(&format!("{:?}", grade.id), &format!("{:?}: {}", grade.id, grade.label))).collect()
        }
        Choices::Guide => content.guides.iter().map(|guide| named(&guide.id, &guide.title)).collect(),
        Choices::Test => content.tests.iter().map(|test| named(&test.id, &test.name)).collect(),
        Choices::Supplement => catalog.supplement.iter().map(|one| named(&one.id, &one.name)).collect(),
        Choices::Factor => catalog.factor.iter().map(|factor| named(&factor.id, &factor.label)).collect(),
        Choices::Food => foods.items.iter().map(|food| named(&food.id, &food.name)).collect(),
        Choices::Recipe => foods.recipes.iter().map(|recipe| named(&recipe.id, &recipe.title)).collect(),
        Choices::Icon | Choices::Art => return None,
    })
}

/// The lists that a form needs.
pub(super) fn for_form(content: &Content, control: &Control) -> BTreeMap<Choices, Vec<Named>> {
    match control {
        Control::Choice { from } => of(content, *from).map(|options| (*from, options)).into_iter().collect(),
        Control::List { item, .. } => for_form(content, item),
        _ => control.fields().iter().flat_map(|field| for_form(content, &field.control)).collect(),
    }
}
