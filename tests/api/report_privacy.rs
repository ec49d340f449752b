use crate::harness::{Site, contains, eventually};
use jiff::SignedDuration as Duration;
use sea_orm::{ConnectionTrait, Statement};

const REPORT: &str =
    "Patient: Pat Example\nDOB: 05/06/1984  Collected: 01/02/2026\nQuillfeather\nCalprotectin 412 ug/g <50";

async fn ciphertexts(site: &Site) -> Vec<Vec<u8>> {
    let db = site.database("reports.sqlite").await;
    let rows = db.query_all_raw(Statement::from_string(db.get_database_backend(), "SELECT sealed FROM reports")).await;
    db.close().await.unwrap();
    rows.unwrap().iter().map(|row| row.try_get_by_index(0).unwrap()).collect()
}

#[tokio::test]
async fn only_the_visitors_cookie_opens_a_report() {
    let site = Site::start().await;
    let (mut owner, mut stranger) = (site.visitor(), site.visitor());
    assert_eq!(owner.get("/api/test-reports").await.header("set-cookie"), "");
    let made = owner.analyze(REPORT).await;
    for attribute in ["HttpOnly", "SameSite=Strict", "Max-Age=86400"] {
        assert!(made.header("set-cookie").contains(attribute), "{attribute}");
    }
    let path = format!("/api/test-reports/{}", made.json()["id"].as_str().unwrap());
    stranger.analyze("Calprotectin 12 ug/g <50").await.json();
    assert_eq!(stranger.reports().await.len(), 1);
    stranger.delete(&path).await.refused(404, "not here");
    assert!(site.visitor().with("cookie", "gutguide_reports=damaged").reports().await.is_empty());
    assert_eq!(owner.reports().await.len(), 1);
    assert_eq!(owner.get("/api/test-reports").await.header("cache-control"), "no-store");
}

#[tokio::test]
async fn personal_details_are_masked_and_the_collection_date_stays() {
    let site = Site::start().await;
    let report = site.visitor().analyze(REPORT).await.json().to_string();
    assert!(!report.contains("Pat Example") && !report.contains("05/06/1984"), "{report}");
    assert!(report.contains("01/02/2026"));
}

#[tokio::test]
async fn nothing_readable_reaches_the_disk_or_the_log() {
    let site = Site::start().await;
    let mut visitor = site.visitor();
    let made = visitor.analyze(REPORT).await;
    visitor.analyze("Quillfeather alone").await.refused(422, "");
    visitor
        .post_bytes("/api/test-reports/analyze", "application/json", r#"{"testData": ["Quillfeather"]}"#)
        .await
        .refused(422, "");
    visitor.get("/Quillfeather?Quillfeather").await;
    assert!(site.log().contains("/api/test-reports/analyze"));

    let cookie = made.header("set-cookie").split(['=', ';']).nth(1).unwrap();
    let stored = [site.written(), ciphertexts(&site).await.concat()].concat();
    for secret in ["Quillfeather", "alprotectin", "winter panel", "gi-stool", cookie] {
        assert!(!contains(&stored, secret.as_bytes()), "{secret}");
    }
}

#[tokio::test]
async fn an_expired_report_is_unreadable_at_once_and_erased_by_the_sweep() {
    let site = Site::start().await;
    let sweeps = || site.log().matches("swept reports").count();
    eventually("the first sweep", async || sweeps() == 1).await;
    let mut visitor = site.visitor();
    let report = visitor.analyze(REPORT).await.json();
    let sealed = ciphertexts(&site).await.remove(0);
    let on_disk = || {
        let written = site.written();
        sealed.chunks_exact(32).any(|piece| contains(&written, piece))
    };

    // A sweep just before the expiry keeps the next one until after it.
    let expires: jiff::Timestamp = report["expiresAt"].as_str().unwrap().parse().unwrap();
    site.set_clock(expires.duration_since(jiff::Timestamp::now()) - Duration::from_secs(20));
    eventually("the second sweep", async || sweeps() == 2).await;
    assert_eq!(visitor.reports().await.len(), 1);

    site.set_clock(expires.duration_since(jiff::Timestamp::now()) + Duration::from_secs(2));
    assert!(visitor.reports().await.is_empty());
    visitor.delete(&format!("/api/test-reports/{}", report["id"].as_str().unwrap())).await.refused(404, "");
    assert_eq!(ciphertexts(&site).await.len(), 1, "not swept yet");
    assert!(site.postgres.is_some() || on_disk());

    site.set_clock(Duration::from_hours(25));
    eventually("the third sweep", async || sweeps() == 3).await;
    assert!(!on_disk());
    assert!(ciphertexts(&site).await.is_empty());
}
