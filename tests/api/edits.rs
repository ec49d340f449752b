//! Editing content: what is stored, what shows, and what a later release does to it.

use crate::harness::{CONTENT, Site, assert_content_furnished, furnish_content, page, post, supplement};
use sea_orm::{ConnectionTrait, Statement};
use serde_json::{Value, json};

async fn stored_edits(site: &Site) -> Vec<String> {
    let db = site.database("site.sqlite").await;
    let rows = db
        .query_all_raw(Statement::from_string(db.get_database_backend(), "SELECT edit FROM content_edits ORDER BY id"));
    rows.await.unwrap().iter().map(|row| row.try_get_by_index(0).unwrap()).collect()
}

#[tokio::test]
async fn every_kind_opens_previews_and_saves_unchanged_without_storing_anything() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let kinds = admin.get(CONTENT).await.list();
    for kind in &kinds {
        let (name, items) = (kind["id"].as_str().unwrap(), kind["items"].as_array().unwrap());
        for (index, listed) in items.iter().enumerate() {
            let item = format!("{name}/{}", listed["id"].as_str().unwrap());
            let values = admin.item(&item).await["values"].take();
            assert_eq!(admin.save(&item, &values, &values).await.json()["status"]["state"], "original", "{item}");
            if index == 0 {
                let draft = json!({"id": listed["id"], "base": values, "values": values});
                let preview = admin.post(&format!("{CONTENT}-preview/{name}"), draft).await.json();
                assert!(preview["html"].as_str().unwrap().contains("<h1"), "{item}");
            }
        }
    }
    assert_eq!((kinds.len(), stored_edits(&site).await.len()), (15, 0));
}

#[tokio::test]
async fn a_price_with_cents_shows_everywhere_at_once_and_only_it_is_stored() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.create(post("costs", json!({"content": "It is {{price:gi-stool}}."}))).await;
    let paths = ["/testing-options", "/gut-condition-test", "/api/ui/quiz", "/blog/costs"];
    for (typed, shown) in [(" $1,399.5 ", "$1399.50"), ("429.00", "$429")] {
        admin.edit("test/gi-stool", |test| test["price"] = json!(typed)).await.json();
        for path in paths {
            assert!(admin.shows(path, shown).await, "{path}");
        }
    }
    let stored: Value = serde_json::from_str(&stored_edits(&site).await[0]).unwrap();
    assert_eq!((&stored["was"], &stored["now"]), (&json!({"price": 429}), &json!({"price": 1399.5})));
    let history = admin.item("test/gi-stool").await["history"].take();
    assert_eq!([&history[0]["note"], &history[1]["note"]], ["Back to the original", "Changed: Price"]);
}

#[tokio::test]
async fn a_preview_shows_the_draft_to_nobody_else() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let draft = json!({"id": "ginger", "values": supplement("Drafted <b>ginger")});
    let preview = admin.post(&format!("{CONTENT}-preview/supplement"), draft.clone()).await.json();
    assert!(preview["html"].as_str().unwrap().contains(">Drafted &lt;b&gt;ginger</h3>"));
    assert_eq!(preview["anchor"], "more-ginger");
    assert!(!admin.shows("/supplements", "Drafted").await);
    assert_eq!(site.visitor().post(&format!("{CONTENT}-preview/supplement"), draft).await.status, 401);
}

#[tokio::test]
async fn two_tabs_changes_merge_unless_they_touch_the_same_part() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let base = admin.item("supplement/nac").await["values"].take();
    let changed = |field: &str, text: &str| {
        let mut values = base.clone();
        values[field] = json!(text);
        values
    };
    admin.save("supplement/nac", &base, &changed("dose", "1 mg")).await.json();
    let merged = admin.save("supplement/nac", &base, &changed("name", "Cysteine")).await.json();
    assert_eq!([&merged["values"]["dose"], &merged["values"]["name"]], ["1 mg", "Cysteine"]);
    let refusal = admin.save("supplement/nac", &base, &changed("dose", "2 mg")).await.refused(409, "somewhere else");
    assert_eq!(refusal["fields"].as_object().unwrap().keys().collect::<Vec<_>>(), ["dose"]);
    assert_eq!(admin.item("supplement/nac").await["values"]["dose"], "1 mg");
}

#[tokio::test]
async fn later_corrections_arrive_beside_an_edit_and_a_clash_is_pointed_out() {
    let mut site = Site::new().await;
    let release = |site: &Site, dose: &str, second: &str| {
        site.write(
            "data/content/supplements.toml",
            format!("[[supplement]]\nid = 'nac'\ndose = '{dose}'\nwarnings = ['First.', '{second}']"),
        );
        site.write("data/content/guides/ibs.toml", format!("intro = \"One.\\n\\n{second}\""));
    };
    release(&site, "1 g", "Old.");
    site.launch();
    let admin = site.admin().await;
    admin.edit("guide/ibs", |guide| guide["intro"] = json!("Mine.\n\nOld.")).await.json();
    let own = |nac: &mut Value| (nac["dose"], nac["warnings"]) = (json!("2 g"), json!(["First.", "Old.", "Mine."]));
    admin.edit("supplement/nac", own).await.json();

    release(&site, "3 g", "Mended.");
    site.restart();
    let admin = site.admin().await;
    assert!(admin.shows("/ibs", "<p>Mine.</p>\n<p>Mended.</p>").await);
    let nac = admin.item("supplement/nac").await;
    assert_eq!(
        (&nac["values"]["warnings"], &nac["values"]["dose"]),
        (&json!(["First.", "Mended.", "Mine."]), &json!("2 g"))
    );
    assert_eq!(nac["status"]["outdated"], json!(["dose"]));
    assert_eq!(admin.edit("supplement/nac", |_| {}).await.json()["status"]["outdated"], json!([]));
}

#[tokio::test]
async fn edits_that_no_longer_fit_are_set_aside_and_the_rest_stay() {
    let mut site = Site::new().await;
    let paper = "[[paper]]\nid = 'gone'\ntitle = 'T'\nauthors = 'A'\njournal = 'J'\nyear = 2020\ndoi = '10.0/x'\ntags = []\nsummary = 'S'\nin_library = false";
    site.write("data/content/papers.toml", paper);
    site.launch();
    furnish_content(&site).await;
    site.admin().await.edit("guide/ibs", |guide| guide["intro"] = json!("Mine [@gone].")).await.json();
    site.kill();
    site.write("data/content/papers.toml", "");
    let db = site.database("site.sqlite").await;
    for (item, edit) in [
        ("test/gi-stool", "{not JSON"),
        ("quiz/quiz", r#"{"now": {"a": 1}}"#),
        ("protocol/gone", r#"{"now": {"title": "T"}}"#),
        ("guide/sibo", r#"{"now": {"diet": null, "protocol": 5}}"#),
    ] {
        let columns = "item, saved_at, note, edit";
        let sql = format!(
            "INSERT INTO content_edits ({columns}) SELECT '{item}', saved_at, '', '{edit}' FROM content_edits LIMIT 1"
        );
        db.execute_unprepared(&sql).await.unwrap();
    }
    let report = String::from_utf8(site.run(&["check"]).stdout).unwrap();
    assert_eq!(report.matches("is not in use").count(), 4, "{report}");

    site.launch();
    assert_content_furnished(&site).await;
    let admin = site.admin().await;
    let guide = admin.item("guide/ibs").await;
    assert_eq!(
        [&guide["status"]["set_aside"], &guide["values"]["intro"]],
        ["[@gone] refers to nothing", "Mine [@gone]."]
    );
    assert!(!admin.shows("/ibs", "Mine").await);
    admin.edit("guide/ibs", |guide| guide["intro"] = json!("Mine.")).await.json();
    assert!(admin.shows("/ibs", "<p>Mine.</p>").await);
}

#[tokio::test]
async fn an_added_page_is_linked_found_and_dated_and_its_paid_links_are_marked() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let values = page("Our clinic", "Buy [tea](https://www.amazon.com/s?k=tea).<script>alert(1)</script>");
    for _ in ["saved", "sent again after a lost answer"] {
        admin.save("own-page/clinic", &Value::Null, &values).await.json();
    }
    admin.save("own-page/clinic", &Value::Null, &page("Other", "Words")).await.refused(422, "already has");
    for path in ["/quiz", "/sitemap.xml", "/api/ui/search-index"] {
        assert!(admin.shows(path, "/pages/clinic").await, "{path}");
    }
    let shown = admin.get("/api/ui/own-pages/clinic").await.json()["page"].take();
    assert!(
        shown["body"]
            .as_str()
            .unwrap()
            .ends_with("rel=\"sponsored noopener\">tea</a> <small>(paid link)</small>.</p>\n"),
        "{shown}"
    );
    assert!(shown["updated"].as_str() >= Some("2026"));
}

#[tokio::test]
async fn a_backup_holds_the_edits_and_a_running_site_shows_them_once_restored() {
    let (site, other) = (Site::start().await, Site::start().await);
    furnish_content(&site).await;
    other.write("backup.zip", site.admin().await.get("/api/ui/admin/backup").await.bytes);
    assert!(other.run(&["restore", "backup.zip"]).status.success());
    crate::harness::eventually("the page shows", async || other.visitor().get("/pages/clinic").await.status == 200)
        .await;
    assert_content_furnished(&other).await;
}
