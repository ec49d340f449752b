//! Checks what the types cannot: that every id refers to something.

use super::{
    ANY_COUNTRY, Content, GUIDES,
    model::{Phase, Protocol},
};
use anyhow::{Context, ensure};
use gutguide_labs::TestType;
use std::fmt;

/// A broken rule that a form can show at one field of the entry.
#[derive(Debug)]
pub(crate) struct Fault {
    pub field: String,
    message: String,
}

impl Fault {
    pub(super) fn unless(holds: bool, field: impl Into<String>, message: impl Into<String>) -> anyhow::Result<()> {
        if holds { Ok(()) } else { Err(Self { field: field.into(), message: message.into() }.into()) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

pub(super) fn references(content: &Content) -> anyhow::Result<()> {
    // Blood work is ordered by a doctor, so it is not for sale.
    for test in TestType::ALL.into_iter().filter(|&test| test != TestType::BloodTest) {
        ensure!(content.tests.iter().any(|entry| entry.id == test), "content/tests.toml must keep the test {test}");
    }
    ensure!(content.grades.len() == 4, "content/evidence.toml must keep the four grades");
    catalog(content).context("content/supplements.toml")?;
    content.foods.validate(content)?;
    quiz(content).context("content/quiz.toml")?;
    for (id, guide) in GUIDES.iter().zip(&content.guides) {
        ensure!(guide.id == *id, "content/guides/{id}.toml must keep its id");
        supplements(content, guide.supplements.iter().map(|used| &used.id))
            .and_then(|()| timeline("protocol.phases", &guide.protocol.phases, guide.protocol.total_weeks))
            .with_context(|| format!("content/guides/{id}.toml"))?;
    }
    for (id, protocol) in &content.protocols {
        let plans = protocol.plans.iter().flatten().map(|plan| &plan.id);
        supplements(content, protocol.supplements.iter().map(|used| &used.id))
            .and_then(|()| schedule(protocol))
            .and_then(|()| known("protocol", plans, |id| content.protocols.contains_key(id)))
            .and_then(|()| timeline("phases", &protocol.phases, protocol.total_weeks))
            .with_context(|| format!("content/protocols/{id}.toml"))?;
    }
    for (folder, pages) in [
        ("own-pages", &content.own_pages),
        ("explainers", &content.explainers),
        ("symptoms", &content.symptoms),
        ("conditions", &content.conditions),
    ] {
        for (id, page) in pages {
            guides(content, &page.guide).with_context(|| format!("content/{folder}/{id}.md"))?;
        }
    }
    ensure!(
        content.countries.iter().any(|country| country.id == ANY_COUNTRY),
        "content/countries.toml must keep the country {ANY_COUNTRY}"
    );
    match content.site_problems(&content.site).0.pop_first() {
        Some((field, problem)) => anyhow::bail!("content/site.toml, {field}: {problem}"),
        None => Ok(()),
    }
}

fn catalog(content: &Content) -> anyhow::Result<()> {
    let all = &content.supplements;
    guides(content, all.group.iter().map(|group| &group.id))?;
    supplements(content, all.group.iter().flat_map(|group| group.supplements.iter().chain(&group.primary)))?;
    let factors = all.supplement.iter().flat_map(|supplement| &supplement.cautions).map(|caution| &caution.factor);
    known("factor", factors, |id| all.factor.iter().any(|factor| factor.id == *id))
}

fn quiz(content: &Content) -> anyhow::Result<()> {
    let quiz = &content.quiz;
    ensure!(quiz.question.iter().map(|question| question.id).eq(1..=12), "scoring needs questions 1 to 12, in order");
    ensure!(quiz.options.len() == 4, "scoring needs four options");
    ensure!(quiz.condition.len() == GUIDES.len(), "scoring needs one condition for each guide");
    let mut asked = quiz.first_test.iter().flat_map(|test| &test.questions);
    ensure!(asked.all(|id| (1..=12).contains(id)), "a first test names a question that is not 1 to 12");
    guides(content, quiz.condition.iter().map(|condition| &condition.id))
}

fn timeline(field: &str, phases: &[Phase], total_weeks: u32) -> anyhow::Result<()> {
    for (index, Phase { start_week, end_week, .. }) in phases.iter().enumerate() {
        Fault::unless(*start_week >= 1, format!("{field}.{index}.start_week"), "A phase starts in week 1 or later.")?;
        Fault::unless(
            end_week.is_none_or(|end| (*start_week..=total_weeks).contains(&end)),
            format!("{field}.{index}.end_week"),
            format!(
                "Phase {} starts in week {start_week}, and must end between then and week {total_weeks}, where the timeline ends.",
                index + 1
            ),
        )?;
    }
    Ok(())
}

fn schedule(protocol: &Protocol) -> anyhow::Result<()> {
    for (index, time) in protocol.schedule.iter().flatten().enumerate() {
        for id in &time.supplements {
            Fault::unless(
                protocol.supplements.iter().any(|used| used.id == *id),
                format!("schedule.{index}.supplements"),
                format!("The schedule has {id}, which is not among this protocol's supplements."),
            )?;
        }
    }
    Ok(())
}

/// Ids in safety lists that refer to nothing. Override files with these have always started, so they are only reported.
pub(super) fn loose_ends(content: &Content) -> Vec<String> {
    let all = &content.supplements;
    let ticks = all.supplement.iter().flat_map(|one| one.ruled_out_by.iter().map(move |id| (&one.name, id)));
    let ticks = ticks.filter(|(_, id)| !all.factor.iter().any(|factor| factor.id == **id));
    let advice = content.guides.iter().flat_map(|guide| guide.advised_against.iter().map(move |id| (&guide.title, id)));
    let advice = advice.filter(|(_, id)| content.supplement(id).is_none());
    ticks
        .map(|(name, id)| format!("{name} is ruled out by \"{id}\", which is not a box in the safety check."))
        .chain(
            advice.map(|(title, id)| format!("The {title} guide advises against \"{id}\", which is not a supplement.")),
        )
        .collect()
}

fn supplements<'a>(content: &Content, ids: impl IntoIterator<Item = &'a String>) -> anyhow::Result<()> {
    known("supplement", ids, |id| content.supplement(id).is_some())
}

pub(super) fn guides<'a>(content: &Content, ids: impl IntoIterator<Item = &'a String>) -> anyhow::Result<()> {
    known("guide", ids, |id| content.guide(id).is_some())
}

pub(super) fn known<'a>(
    kind: &str,
    ids: impl IntoIterator<Item = &'a String>,
    exists: impl Fn(&String) -> bool,
) -> anyhow::Result<()> {
    match ids.into_iter().find(|id| !exists(id)) {
        Some(id) => anyhow::bail!("there is no {kind} with the id {id}"),
        None => Ok(()),
    }
}
