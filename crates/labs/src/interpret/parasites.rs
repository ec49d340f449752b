//! Protozoa and worms.

use super::{Gaps, findings::Findings};
use crate::{
    CareLevel::{Prompt, Urgent},
    ConditionId,
    NoteKind::Caveat,
    catalogue::MarkerKind::{DisputedProtozoon, HarmlessProtozoon, PathogenicProtozoon, Worm},
    judge::Judged,
};

pub(super) fn interpret(findings: &mut Findings, gaps: &Gaps) {
    let found = findings.select(|marker| (marker.is(PathogenicProtozoon) || marker.is(Worm)) && marker.is_high());
    let (invasive, others): (Vec<&Judged>, Vec<&Judged>) =
        found.iter().partition(|marker| marker.id() == "entamoeba_histolytica");
    findings.condition(ConditionId::ParasiteInfection, if invasive.is_empty() { Prompt } else { Urgent }, &found);
    findings.care(Urgent, &invasive, "This parasite can invade the gut wall and the liver.");
    findings.care(Prompt, &others, "This parasite needs a doctor's treatment.");
    let is_unresolved = others.iter().any(|marker| marker.id() == "entamoeba_histolytica_dispar");
    findings.note_if(
        is_unresolved,
        Caveat,
        "A microscope cannot tell harmful Entamoeba histolytica from harmless E. dispar. An antigen or PCR test can.",
    );

    let has_harmless = findings.any(|marker| marker.is(HarmlessProtozoon) && marker.is_high());
    let has_disputed = findings.any(|marker| marker.is(DisputedProtozoon) && marker.is_high());
    findings.note_if(has_harmless, Caveat, "A harmless protozoon was found. It needs no treatment, though it shows contact with contaminated food or water.");
    findings.note_if(has_disputed, Caveat, "Blastocystis and Dientamoeba live in many healthy people, and doctors disagree about whether they cause symptoms. Look for other causes first.");
    if has_disputed {
        findings
            .questions
            .push("Could something else explain my symptoms before we treat Blastocystis or Dientamoeba?");
    }

    let exams = findings.select(|marker| marker.id() == "ova_and_parasites");
    let is_explained = (has_harmless || has_disputed) && gaps.unread_pathogens.is_empty();
    let is_unnamed = exams.iter().any(|exam| exam.is_high()) && found.is_empty() && !is_explained;
    if is_unnamed {
        findings.care(Prompt, &exams, "The lab saw a parasite, and we could not read which one.");
    }
    let is_negative = !exams.is_empty() && found.is_empty() && !is_unnamed;
    findings.note_if(is_negative, Caveat, "One stool sample can miss a parasite, so three are often collected. A routine exam can also miss Cryptosporidium and Cyclospora.");
}
