use gutguide_labs::{
    AnalysisError, CareLevel, CareLevel::*, ConditionId, ConditionId::*, NoteKind, Status, TestType, TestType::*,
    analyze,
};

use crate::{CATALOGUE, conditions, has_note, run};

#[track_caller]
pub(crate) fn check(test_type: TestType, rows: &[(&str, CareLevel, &[ConditionId])]) {
    for &(text, level, expected) in rows {
        let analysis = run(test_type, text);
        assert_eq!((analysis.care.level, &conditions(&analysis)[..]), (level, expected), "{text}");
        assert_eq!(analysis.care.reasons.is_empty(), level == None, "{text}");
    }
}

#[test]
fn stool_chemistry_on_both_sides_of_each_threshold() {
    check(
        GiStool,
        &[
            ("Calprotectin 49 ug/g <173", None, &[]),
            ("Calprotectin 50 ug/g <173", Routine, &[]),
            ("Calprotectin 120 ug/g <173", Routine, &[]),
            ("Calprotectin 121 ug/g <173", Prompt, &[Inflammation]),
            ("Calprotectin >800 mg/kg", Prompt, &[Inflammation]),
            ("Elastase 201 ug/g >200", None, &[]),
            ("Elastase 199 ug/g >200", Routine, &[PancreaticInsufficiency]),
            ("Elastase 100 ug/g >200", Routine, &[PancreaticInsufficiency]),
            ("Elastase 99 ug/g >200", Prompt, &[PancreaticInsufficiency]),
            ("Elastase <15 ug/g >200", Prompt, &[PancreaticInsufficiency]),
            ("Lactoferrin Negative", None, &[]),
            ("Lactoferrin Positive", Prompt, &[Inflammation]),
            ("FIT 9 ug/g <120", None, &[]),
            ("FIT 10 ug/g <120", Prompt, &[Bleeding]),
        ],
    );
}

#[test]
fn germs_by_how_dangerous_they_are() {
    check(
        GiStool,
        &[
            ("Shiga toxin 2 Detected", Urgent, &[BacterialInfection]),
            ("Vibrio cholerae Detected", Urgent, &[BacterialInfection]),
            ("Entamoeba histolytica Detected", Urgent, &[ParasiteInfection]),
            ("C. difficile toxin B Detected", Prompt, &[BacterialInfection]),
            ("Salmonella 9.9e3 <1.00e4", None, &[]),
            ("Salmonella 1.0e4 <1.00e4", Prompt, &[BacterialInfection]),
            ("Ascaris lumbricoides ova seen", Prompt, &[ParasiteInfection]),
            ("H. pylori antigen Positive", Routine, &[HPylori]),
            ("Blastocystis hominis Detected", None, &[]),
            ("Entamoeba coli Few", None, &[]),
            ("Klebsiella 6e4 <5e3", None, &[]),
            ("Klebsiella 6e4 <5e3\nProteus 9e4 <5e4\nRoseburia 1e5 5e7-2e10", None, &[Dysbiosis]),
        ],
    );
}

#[test]
fn celiac_and_mast_cell_results() {
    check(
        CeliacProfile,
        &[
            ("tTG IgA 3 U/mL 0-3", None, &[]),
            ("tTG IgA 6 U/mL 0-3 Weak positive", Routine, &[]),
            ("tTG IgA 40 U/mL 0-3", Prompt, &[CeliacDisease]),
            ("HLA-DQ2 Positive", None, &[]),
            ("Total IgA 86 mg/dL 87-352", Routine, &[IgaDeficiency]),
            ("Ferritin 11 ng/mL 15-150", Routine, &[IronDeficiency]),
            ("Hemoglobin 6.1 Critical g/dL 11.1-15.9", Urgent, &[Anemia]),
        ],
    );
    check(
        HistamineTest,
        &[
            ("Tryptase 11.4 ng/mL", None, &[]),
            ("Tryptase 20 ng/mL", Routine, &[MastCellActivation]),
            ("Tryptase 20.1 ng/mL", Prompt, &[MastCellActivation]),
            ("DAO 2 U/mL >10", None, &[HistamineIntolerance]),
        ],
    );
}

#[test]
fn a_negative_celiac_test_is_complete_only_with_total_iga() {
    let alone = run(CeliacProfile, "tTG IgA 1 U/mL 0-3");
    assert!(alone.care.incomplete && alone.overall_assessment.contains("cannot tell you that all is well"));
    let with_total = run(CeliacProfile, "tTG IgA 1 U/mL 0-3\nTotal IgA 200 mg/dL 87-352");
    assert!(!with_total.care.incomplete && has_note(&with_total, NoteKind::Caveat, "eating gluten"));
    let with_low = run(CeliacProfile, "tTG IgA 1 U/mL 0-3\nTotal IgA 5 mg/dL 87-352");
    assert!(has_note(&with_low, NoteKind::Warning, "do not rule out"));
    assert!(has_note(&run(CeliacProfile, "tTG IgA 40 U/mL 0-3"), NoteKind::Warning, "Keep eating gluten"));
}

#[test]
fn an_unread_pathogen_is_pointed_out() {
    let analysis = run(GiStool, "Calprotectin 20 ug/g <50\nSalmonella 3.4 x 10 <1.0e4");
    assert_eq!(analysis.unread_lines.iter().map(|unread| unread.line).collect::<Vec<_>>(), [2]);
    assert!(analysis.care.incomplete && has_note(&analysis, NoteKind::Warning, "Salmonella"));
}

#[test]
fn food_igg_never_says_allergy_and_ige_goes_to_an_allergist() {
    let igg = serde_json::to_string(&run(FoodSensitivityIgg, FoodSensitivityIgg.sample())).unwrap();
    assert!(!igg.to_lowercase().contains("allerg"));
    let ige = run(FoodSensitivityIgg, "Peanut IgE 12.4 kU/L");
    assert_eq!((ige.care.level, conditions(&ige)), (Routine, vec![]));
    assert!(has_note(&ige, NoteKind::Warning, "allergist"));
}

#[test]
fn reasoning_quotes_the_value_and_confidence_follows_the_formula() {
    let condition = |text| run(GiStool, text).identified_conditions.remove(0);
    let doubled = condition("Calprotectin 240 ug/g <120");
    assert!(doubled.reasoning.contains("240 ug/g"));
    assert_eq!(doubled.confidence, 0.65);
    assert_eq!(condition("Calprotectin 900 ug/g <120\nLactoferrin Positive").confidence, 0.85);
    assert_eq!(condition("Calprotectin 900 ug/g").confidence, 0.7);
}

#[test]
fn results_of_another_type_are_read_and_pointed_out() {
    let analysis = run(SiboTest, CeliacProfile.sample());
    assert_eq!(analysis.test_type, CeliacProfile);
    assert!(has_note(&analysis, NoteKind::TypeMismatch, "Celiac Profile"));
}

#[test]
fn a_refusal_says_what_was_expected_without_quoting_the_text() {
    let error = analyze(&CATALOGUE, SiboTest, "Dear diary", &[]).unwrap_err();
    assert_eq!(error, AnalysisError::NoResults { expected: SiboTest });
    assert!(error.to_string().contains("hydrogen") && !error.to_string().contains("diary"));
}

#[test]
fn a_very_long_report_is_cut_but_judged_in_full() {
    let name = |count: u32| count.to_string().bytes().map(|digit| char::from(digit - b'0' + b'k')).collect::<String>();
    let rows: String = (0..1200).map(|count| format!("Zq{} 1000 0-5000\nCalprotectin 1O5\n", name(count))).collect();
    let analysis = run(GiStool, &format!("{rows}Shiga toxin Detected"));
    assert_eq!((analysis.detected_markers.len(), analysis.omitted.markers), (1000, 201));
    assert_eq!((analysis.unread_lines.len(), analysis.omitted.unread_lines), (200, 1000));
    assert_eq!((analysis.care.level, analysis.care.incomplete), (Urgent, true));
    assert_eq!(analysis.detected_markers.last().unwrap().status, Status::High);
}

#[test]
fn a_harmless_protozoon_does_not_explain_a_positive_exam_beside_an_unread_worm() {
    let exam = "Ova and parasites  Detected\nEndolimax nana  Few";
    assert_eq!(run(ParasiteTest, exam).care.level, CareLevel::None);
    assert_eq!(run(ParasiteTest, &format!("{exam}\nAscaris  [unreadable]")).care.level, CareLevel::Prompt);
}

#[test]
fn the_words_fit_a_positive_exam_and_visible_blood() {
    let said = |text| {
        let analysis = gutguide_labs::analyze(&crate::CATALOGUE, gutguide_labs::TestType::GiStool, text, &[]).unwrap();
        serde_json::to_string(&analysis).unwrap()
    };
    assert!(said("Ova and parasites: Negative").contains("can miss a parasite"));
    assert!(!said("Ova and parasites: Positive").contains("can miss a parasite"));
    assert!(!said("Visible blood: Present").contains("Hidden blood"));
}
