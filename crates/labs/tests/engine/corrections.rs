use gutguide_labs::{
    Analysis, AnalysisError, CareLevel, ConditionId, Correction, MarkerValue, RangeOrigin, Status, TestType, analyze,
};
use serde_json::{Value, json};

use crate::{CATALOGUE, conditions, marker};

const STOOL: &str = "Calprotectin 310 H ug/g <50\nZonulin 90\nSalmonella 3.4 x 10 <1.0e4";

fn corrected(test_type: TestType, text: &str, corrections: Value) -> Result<Analysis, AnalysisError> {
    analyze(&CATALOGUE, test_type, text, &serde_json::from_value::<Vec<Correction>>(corrections).unwrap())
}

#[test]
fn corrections_redo_the_analysis_and_are_shown_as_the_visitors() {
    let corrections = json!([
        {"action": "replace", "key": "calprotectin", "value": "31,0"},
        {"action": "replace", "key": "zonulin", "unit": "ng/g", "range": "< 175"},
        {"action": "add", "name": "salmonella", "value": "not detected"},
        {"action": "dismissLine", "line": 3},
    ]);
    let analysis = corrected(TestType::GiStool, STOOL, corrections).unwrap();
    assert_eq!((analysis.care.level, analysis.care.incomplete), (CareLevel::None, false));
    assert!(analysis.detected_markers.iter().all(|marker| marker.corrected && marker.status == Status::Normal));
    assert_eq!(marker(&analysis, "calprotectin").value, MarkerValue::Number(31.0));
    assert_eq!(marker(&analysis, "zonulin").range_source.as_ref().unwrap().kind, RangeOrigin::Visitor);
    assert_eq!(marker(&analysis, "salmonella").key, "added-1");
}

#[test]
fn a_dropped_row_no_longer_counts() {
    let analysis = corrected(TestType::GiStool, STOOL, json!([{"action": "drop", "key": "calprotectin"}])).unwrap();
    assert_eq!((analysis.detected_markers.len(), analysis.care.level), (1, CareLevel::None));
}

#[test]
fn a_correction_to_a_row_that_is_no_longer_read_is_ignored_or_adds_it() {
    let stale = json!([
        {"action": "drop", "key": "tryptase"},
        {"action": "dismissLine", "line": 40},
        {"action": "dropSample", "minutes": 15},
        {"action": "replace", "key": "lysozyme", "range": "<500"},
        {"action": "replace", "key": "pancreatic_elastase", "value": "80", "unit": "ug/g"},
    ]);
    let analysis = corrected(TestType::GiStool, "Calprotectin 20 ug/g <50", stale).unwrap();
    let rows: Vec<_> = analysis.detected_markers.iter().map(|row| (&*row.key, &*row.printed, row.corrected)).collect();
    assert_eq!(rows, [("calprotectin", "20", false), ("pancreatic_elastase", "80", true)]);
    assert_eq!(marker(&analysis, "pancreatic_elastase").status, Status::Low);
}

#[test]
fn a_dismissed_line_keeps_a_result_that_is_now_sure_and_loses_one_in_doubt() {
    let dismissed = json!([{"action": "dismissLine", "line": 1}, {"action": "dismissLine", "line": 2}]);
    let analysis =
        corrected(TestType::GiStool, "Calprotectin 20 ug/g <50\nMy lactoferrin was 3 or 9.", dismissed).unwrap();
    assert_eq!(analysis.detected_markers.iter().map(|row| &*row.name).collect::<Vec<_>>(), ["calprotectin"]);
}

#[test]
fn results_can_be_typed_from_scratch() {
    let food =
        corrected(TestType::FoodSensitivityIgg, "", json!([{"action": "add", "name": "Egg white", "value": "3+"}]))
            .unwrap();
    assert_eq!(marker(&food, "egg_white").status, Status::High);
    let mut samples = json!([
        {"action": "setSample", "minutes": 120, "hydrogen": "44", "methane": "<2"},
        {"action": "setSample", "minutes": 0, "hydrogen": "4", "methane": "1"},
        {"action": "setSample", "minutes": 60, "hydrogen": "30"},
    ]);
    assert_eq!(conditions(&corrected(TestType::SiboTest, "", samples.clone()).unwrap()), [ConditionId::Sibo]);
    samples.as_array_mut().unwrap().extend([
        json!({"action": "dropSample", "minutes": 60}),
        json!({"action": "setSubstrate", "substrate": "fructose"}),
    ]);
    let fructose = corrected(TestType::SiboTest, "", samples).unwrap();
    assert_eq!(conditions(&fructose), [ConditionId::SugarMalabsorption]);
    assert_eq!(
        fructose.breath.unwrap().samples.iter().map(|sample| (sample.minutes, sample.corrected)).collect::<Vec<_>>(),
        [(0, true), (120, true)]
    );
}

#[test]
fn a_bad_correction_names_its_place_and_field() {
    for (bad, expected) in [
        (json!({"action": "replace", "key": "calprotectin", "value": "lots"}), "value"),
        (json!({"action": "replace", "key": "calprotectin", "value": "31 45"}), "value"),
        (json!({"action": "replace", "key": "calprotectin", "range": "50-0"}), "range"),
        (json!({"action": "replace", "key": "calprotectin", "unit": "g".repeat(101)}), "unit"),
        (json!({"action": "add", "name": " ", "value": "1"}), "name"),
        (json!({"action": "setSample", "minutes": 15, "hydrogenSulfide": "high"}), "hydrogenSulfide"),
        (json!({"action": "setSample", "minutes": 601, "hydrogen": "1"}), "minutes"),
    ] {
        let error =
            corrected(TestType::GiStool, STOOL, json!([{"action": "dismissLine", "line": 3}, bad])).unwrap_err();
        assert!(
            matches!(error, AnalysisError::BadCorrection { index: 1, field, .. } if field == expected),
            "{error:?}"
        );
    }
}

#[test]
fn a_line_that_was_typed_in_is_not_called_removed_and_returns_if_its_result_is_dropped() {
    let text = "Zonulin 60 ng/g <175\nCalprotectin 4O0 ug/g <50";
    let add = serde_json::json!({"action": "add", "name": "Calprotectin", "value": "400"});
    let typed = serde_json::json!({"action": "typedLine", "line": 2});
    let found = corrected(TestType::GiStool, text, serde_json::json!([add, typed])).unwrap();
    assert_eq!(
        (found.removed.len(), found.unread_lines.len(), &found.detected_markers[1].source_lines[..]),
        (0, 0, &[2][..])
    );
    let found =
        corrected(TestType::GiStool, text, serde_json::json!([add, typed, {"action": "drop", "key": "added-1"}]))
            .unwrap();
    assert_eq!((found.removed.len(), found.unread_lines.len()), (0, 1));
}

#[test]
fn what_was_removed_is_named_in_words_and_the_last_result_stays() {
    let drop = serde_json::json!([{"action": "drop", "key": "pancreatic_elastase"}]);
    let found = corrected(TestType::GiStool, "Zonulin 60 ng/g <175\nElastase 90 ug/g >200", drop.clone()).unwrap();
    assert_eq!(found.removed, ["Pancreatic elastase 90 ug/g"]);
    assert!(
        corrected(TestType::GiStool, "Elastase 90 ug/g >200", drop)
            .unwrap_err()
            .to_string()
            .contains("Delete the report")
    );
}

#[test]
fn a_sugar_that_is_not_known_takes_the_verdict_back() {
    let text = "Substrate: lactose\nMinutes H2 CH4\n0 4 1\n60 6 1\n90 8 1\n120 50 1";
    assert_eq!(corrected(TestType::GiStool, text, serde_json::json!([])).unwrap().identified_conditions.len(), 1);
    let found = corrected(TestType::GiStool, text, serde_json::json!([{"action": "clearSubstrate"}])).unwrap();
    assert!(found.identified_conditions.is_empty() && found.breath.unwrap().substrate.is_none());
}
