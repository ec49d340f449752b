//! What users stored with a release must open in every later one. The files in `tests/fixtures/`
//! are never made again; a new format gets a new folder.

use crate::{
    harness::{Site, assert_content_furnished, assert_furnished, assert_imports_furnished, assert_mail_furnished},
    second_factor::{Phone, log_in},
};
use jiff::Timestamp;
use serde_json::Value;
use std::fs;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{FORMAT_1}/{name}")).unwrap()
}

/// So that its report has not expired, and its trash not been emptied.
fn go_back_to_when_it_was_made(site: &Site) -> Value {
    let about: Value = serde_json::from_slice(&fixture("about.json")).unwrap();
    site.set_clock(about["madeAt"].as_str().unwrap().parse::<Timestamp>().unwrap().duration_since(Timestamp::now()));
    about
}

#[tokio::test]
async fn a_format_1_data_folder_opens_whole() {
    let mut site = Site::on_sqlite().with("GUTGUIDE_ADMIN_PASSWORD", "");
    for name in ["site.sqlite", "reports.sqlite", "content/tests.toml"] {
        site.write(&format!("data/{name}"), fixture(name));
    }
    let about = go_back_to_when_it_was_made(&site);
    site.launch();
    assert_furnished(&site).await;
    let reports = site.visitor().with("cookie", about["cookie"].as_str().unwrap()).reports().await;
    assert_eq!(reports[0]["analysisResults"]["detectedMarkers"][0]["value"].as_f64(), Some(412.0));
}

#[tokio::test]
async fn a_format_1_backup_restores_whole() {
    let mut site = Site::new().await;
    go_back_to_when_it_was_made(&site);
    assert!(site.run(&["restore", &format!("{FORMAT_1}/backup.zip")]).status.success());
    site.launch();
    assert_furnished(&site).await;
}

/// Formats 3 to 5 were made in the week before.
fn day_after() -> Timestamp {
    "2027-01-01T00:00:00Z".parse().unwrap()
}

/// A site on a format's database, and one restored from its backup.
async fn sites_of(format: u8) -> [Site; 2] {
    let folder = FORMAT_1.replace("format-1", &format!("format-{format}"));
    let mut sites = [Site::on_sqlite(), Site::new().await];
    sites[0].write("data/site.sqlite", fs::read(format!("{folder}/site.sqlite")).unwrap());
    assert!(sites[1].run(&["restore", &format!("{folder}/backup.zip")]).status.success());
    for site in &mut sites {
        site.set_clock(day_after().duration_since(Timestamp::now()));
        site.launch();
    }
    sites
}

#[tokio::test]
async fn a_format_3_database_and_backup_open_whole() {
    for site in sites_of(3).await {
        assert_content_furnished(&site).await;
    }
}

#[tokio::test]
async fn a_format_4_database_and_backup_open_whole() {
    for site in sites_of(4).await {
        assert_imports_furnished(&site).await;
    }
}

#[tokio::test]
async fn a_format_5_database_and_backup_open_whole() {
    let about: Value =
        serde_json::from_slice(&fs::read(FORMAT_1.replace("format-1", "format-5/about.json")).unwrap()).unwrap();
    let [opened, restored] = sites_of(5).await;
    assert_mail_furnished(&restored.admin().await, &about).await;

    // Only the database has the second factor and the outbox.
    log_in(&opened, "").await.refused(401, "Enter the code");
    let phone =
        Phone { secret: about["secret"].as_str().unwrap().into(), ahead: day_after().duration_since(Timestamp::now()) };
    opened.set_clock(phone.ahead);
    log_in(&opened, phone.code()).await.json();
    let token = log_in(&opened, about["recovery"].clone()).await.json()["token"].take();
    let admin = opened.visitor().with("authorization", &format!("Bearer {}", token.as_str().unwrap()));
    assert_mail_furnished(&admin, &about).await;
    let unsent = admin.latest_mailing().await["unsent"].take();
    assert_eq!([&unsent["put_off"], &unsent["refused"]], [1, 1]);
}
