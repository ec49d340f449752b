//! The day on which the sample was taken.

use gutguide_labs::{AnalysisError, Correction, TestType::GiStool, analyze};

use crate::{CATALOGUE, marker, run};

const ROW: &str = "Calprotectin 85 ug/g <50";

#[test]
fn the_collection_date_is_told_from_the_other_dates() {
    for (heading, expected) in [
        ("Collected: 14 Mar 2026", "2026-03-14"),
        ("Collected on March 14, 2026 10:05 AM", "2026-03-14"),
        ("Date collected: 03/14/2026   Date received: 03/15/2026\nDate reported: 03/17/2026", "2026-03-14"),
        ("Report date: 17/03/2026\nSample taken: 14/03/26", "2026-03-14"),
        ("Collected\n2026-03-14", "2026-03-14"),
        ("Test results\n14 March 2026", "2026-03-14"),
        ("Collected: 14 Mar 2026\n20 Apr 2026", "2026-03-14"),
        ("Collected: 03/04/2026", "2026-03-04 2026-04-03"),
        ("Collected: 03/04/2026\nReported: 03/15/2026", "2026-03-04"),
        ("Collected: 03/04/2026\nReported: 15/04/2026", "2026-04-03"),
        ("Collected: 03.04.2026", "2026-04-03"),
        ("Collected: 04/04/2026", "2026-04-04"),
        ("Date of Birth   Date Collected\n03/14/1970   05/20/2026", "2026-05-20"),
        ("Date Collected   Date of Birth\n05/20/2026   03/14/1970", "2026-05-20"),
        ("Date of Service: 30-Jan-2026 08:17   Reported on: 31-Jan-2026", "2026-01-30"),
        ("Pat Example 03/14/1970 F", ""),
        ("12/20/26, 3:14 PM MyChart - Test Details", ""),
        ("Generated 12/20/2026", ""),
        ("Date of issue: 20/12/2026", ""),
        ("Next appointment: 15 March 2027", ""),
        ("LMP: 01/15/2026", ""),
        ("Collected: March 2026", ""),
        ("Collected: 31 Feb 2026", ""),
        ("Date of birth: 14 Mar 1980\nPrinted 20 Apr 2026", ""),
        ("Previous result date: 14 Mar 2025", ""),
    ] {
        assert_eq!(run(GiStool, &format!("{heading}\n{ROW}")).sample_dates.join(" "), expected, "{heading}");
    }
}

#[test]
fn the_date_of_a_previous_result_is_not_the_samples() {
    let table = "Test\tCurrent Result\tPrevious Result and Date\tUnits\tReference\nHemoglobin\t9.3\t12.4 09/19/2025\tg/dL\t11.7-15.5";
    assert_eq!(run(GiStool, &format!("Date Collected: 04/18/2026\n{table}")).sample_dates, ["2026-04-18"]);
    assert!(run(GiStool, table).sample_dates.is_empty());
}

#[test]
fn a_result_from_an_earlier_day_keeps_its_own_date() {
    let analysis = run(GiStool, "21-Jan-2026  Ferritin  80  ug/L  15-150\n21-Jun-2026  Haemoglobin  130  g/L  115-165");
    assert_eq!(analysis.sample_dates, ["2026-06-21"]);
    assert_eq!(marker(&analysis, "ferritin").sample_dates, ["2026-01-21"]);
    assert!(marker(&analysis, "hemoglobin").sample_dates.is_empty());
}

#[test]
fn the_visitor_can_set_or_clear_the_date() {
    let set = |date: &str| {
        let corrections = [Correction::SetDate { date: date.to_owned() }];
        analyze(&CATALOGUE, GiStool, &format!("Collected: 03/04/2026\n{ROW}"), &corrections)
            .map(|found| found.sample_dates)
    };
    assert_eq!(set("2026-04-03").unwrap(), ["2026-04-03"]);
    assert!(set("").unwrap().is_empty());
    for bad in ["2026-02-30", "03/04/2026", "0026-03-04", "soon"] {
        assert!(matches!(set(bad), Err(AnalysisError::BadCorrection { field: "date", .. })), "{bad}");
    }
}

#[test]
fn a_negative_within_two_weeks_does_not_undo_a_positive_across_the_end_of_a_month() {
    let is_found = |first: &str, second: &str| {
        let text = format!("Collected: {first}\nGiardia: Detected\nCollected: {second}\nGiardia: Not Detected");
        let analysis =
            gutguide_labs::analyze(&crate::CATALOGUE, gutguide_labs::TestType::ParasiteTest, &text, &[]).unwrap();
        analysis.detected_markers[0].printed == "Detected"
    };
    assert!(
        is_found("2026-03-05", "2026-03-19")
            && is_found("2026-02-25", "2026-03-11")
            && is_found("2025-12-25", "2026-01-08")
    );
    assert!(!is_found("2026-03-05", "2026-03-20") && !is_found("2026-02-25", "2026-03-12"));
}
