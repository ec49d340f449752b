//! Tests and supplements together with the operator's links for them.

use super::{
    Content,
    model::{LabTest, Protocol, Supplement, SupplementGroup},
};
use crate::site::SiteSettings;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(crate) struct TestOffer {
    #[serde(flatten)]
    pub test: LabTest,
    pub order_url: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SupplementOffer {
    #[serde(flatten)]
    supplement: Supplement,
    buy_url: String,
    /// Absent once an Amazon tag is set: Amazon's terms forbid fixed prices and ratings.
    example: Option<Example>,
    /// It has no card, but a bundle may still hold it, so its cautions count there.
    hidden: bool,
}

#[derive(Serialize, ToSchema)]
struct Example {
    price: f64,
    rating: f64,
}

impl Content {
    pub(crate) fn shown_tests(&self) -> impl Iterator<Item = &LabTest> {
        self.tests.iter().filter(|test| !self.hidden.contains(&LabTest::path(test.id)))
    }

    /// Those that were added in the admin area get a section of their own, until another takes them.
    pub(super) fn list_added_supplements(&mut self, added: &[String]) {
        let groups = &mut self.supplements.group;
        let loose = added.iter().filter(|id| !groups.iter().any(|group| group.supplements.contains(id)));
        let supplements = loose.cloned().collect();
        let (id, title) = ("more".into(), "More supplements".into());
        groups.push(SupplementGroup { id, title, intro: String::new(), supplements, primary: Vec::new() });
    }

    /// Its card in the overview, or else in the first guide or protocol that has it.
    pub(crate) fn supplement_card(&self, id: &str) -> Option<String> {
        if self.hidden.contains(&Supplement::path(id)) {
            return None;
        }
        if let Some(group) = self.supplements.group.iter().find(|group| group.supplements.iter().any(|one| one == id)) {
            return Some(format!("/supplements#{}-{id}", group.id));
        }
        let guides = self.guides.iter().map(|guide| (format!("/{}", guide.id), &guide.supplements));
        let protocols = self.protocols.iter().map(|(id, protocol)| (Protocol::path(id), &protocol.supplements));
        let (page, _) = guides.chain(protocols).find(|(_, uses)| uses.iter().any(|used| used.id == id))?;
        Some(format!("{page}#supplement-{id}"))
    }

    pub(crate) fn test_offers(&self, site: &SiteSettings) -> impl Iterator<Item = TestOffer> {
        self.shown_tests().map(|test| TestOffer { test: test.clone(), order_url: site.test_url(test.id).to_owned() })
    }

    pub(crate) fn supplement_offers<'a>(
        &self,
        site: &SiteSettings,
        ids: impl IntoIterator<Item = &'a String>,
    ) -> Vec<SupplementOffer> {
        let offer = |supplement: &Supplement| SupplementOffer {
            buy_url: site.supplement_url(&supplement.id, &supplement.amazon_search),
            example: (supplement.example_price.zip(supplement.example_rating))
                .filter(|_| site.amazon_tag.is_empty())
                .map(|(price, rating)| Example { price, rating }),
            hidden: self.hidden.contains(&Supplement::path(&supplement.id)),
            supplement: supplement.clone(),
        };
        ids.into_iter().filter_map(|id| self.supplement(id)).map(offer).collect()
    }
}
