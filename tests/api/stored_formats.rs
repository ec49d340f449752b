//! What users stored with a release must open in every later one. The files in `tests/fixtures/`
//! are never made again; a new format gets a new folder.

use crate::harness::{Site, assert_content_furnished, assert_furnished, assert_imports_furnished};
use chrono::{DateTime, Utc};
use std::fs;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{FORMAT_1}/{name}")).unwrap()
}

/// So that its report has not expired, and its trash not been emptied.
fn go_back_to_when_it_was_made(site: &Site) -> serde_json::Value {
    let about: serde_json::Value = serde_json::from_slice(&fixture("about.json")).unwrap();
    site.set_clock(about["madeAt"].as_str().unwrap().parse::<DateTime<Utc>>().unwrap() - Utc::now());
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

/// A site on a format's database, and one restored from its backup.
async fn sites_of(format: u8) -> [Site; 2] {
    let folder = FORMAT_1.replace("format-1", &format!("format-{format}"));
    let mut sites = [Site::on_sqlite(), Site::new().await];
    sites[0].write("data/site.sqlite", fs::read(format!("{folder}/site.sqlite")).unwrap());
    assert!(sites[1].run(&["restore", &format!("{folder}/backup.zip")]).status.success());
    for site in &mut sites {
        site.set_clock("2027-01-01T00:00:00Z".parse::<DateTime<Utc>>().unwrap() - Utc::now());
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
