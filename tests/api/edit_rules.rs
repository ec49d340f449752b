//! What the content editor refuses, and what hiding does.

use crate::harness::{CONTENT, POSTS, Site, page, post, supplement};
use serde_json::{Value, json};

const ON_THE_MENU: &str = "recipe/cod-and-potato-chowder";

#[tokio::test]
async fn an_invalid_edit_is_refused_at_its_field() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let prices = ["399,95", "1.299", "1.200", "399.999", "-5", "0", "1e3", "NaN", "free", "1 299", "100001"];
    let prices = prices.map(|price| ("test/gi-stool", "price", json!(price), "dollars and cents"));
    for (item, path, value, cause) in prices.into_iter().chain([
        ("test/gi-stool", "name", json!("  "), "required"),
        ("test/gi-stool", "name", json!("a\0b"), "NUL"),
        ("test/gi-stool", "grade", json!("E"), "from the list"),
        ("home/home", "hero.title", json!("x".repeat(301)), "at most 300"),
        ("home/home", "hero.body", json!("{{price:x-ray}}"), "{{price:x-ray}} refers to nothing"),
        ("home/home", "description", json!("See [@lacy-2021-acg-ibs]"), "citation"),
        ("guide/sibo", "first_steps_md.1", json!("See [@made-up]."), "[@made-up] refers to nothing"),
        ("guide/sibo", "see_doctor_if", json!([""]), "at least one"),
        ("guide/sibo", "supplements.1.id", json!("serrapeptase"), "twice"),
        ("guide/sibo", "protocol_pages.0.path", json!("//other.example"), "on this site"),
        ("guide/sibo", "protocol.phases.2.end_week", json!("13"), "week 12"),
        ("guide/sibo", "protocol.total_weeks", json!("12.5"), "whole number"),
        ("supplement/nac", "dose", json!("{{dose:nac}}"), "does not work"),
        ("supplement/nac", "ruled_out_by.0", json!("pregnnat"), "from the list"),
        ("supplement/nac", "warnings", json!(vec!["Take care."; 201]), "room for 200"),
        (ON_THE_MENU, "ingredients.1.food", json!("garlic"), "Garlic is not a low-FODMAP food"),
        (ON_THE_MENU, "ingredients.0.grams", json!("1,250"), "Enter a number"),
        (ON_THE_MENU, "low_fodmap", json!(false), "menu serves"),
        ("menu/1", "snack", json!("garlic"), "low-FODMAP food"),
        ("article/gut-brain-axis", "date", json!("2026-02-30"), "date"),
        ("paper/lacy-2021-acg-ibs", "doi", json!("https://doi.org/10.1/x"), "only the DOI"),
    ]) {
        let reply = admin
            .edit(item, |values| *values.pointer_mut(&format!("/{}", path.replace('.', "/"))).unwrap() = value)
            .await;
        let fields = reply.refused(422, cause)["fields"].take();
        assert_eq!(fields.as_object().unwrap().keys().collect::<Vec<_>>(), [path], "{item}");
    }
    for id in ["", "new", "Our Page", "../site", "a\0"] {
        assert!(
            admin.save(&format!("own-page/{id}"), &Value::Null, &page("T", "B")).await.refused(422, "")["fields"]["id"]
                .is_string()
        );
    }
    admin.save("guide/reflux", &Value::Null, &json!({})).await.refused(404, "no such item");
    let items = admin.get(CONTENT).await.list().into_iter().flat_map(|kind| kind["items"].as_array().unwrap().clone());
    assert_eq!(items.filter(|item| item["state"] != "original").count(), 0);
}

#[tokio::test]
async fn a_hidden_page_leaves_the_site_with_every_link_to_it() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for (item, path, linked_from) in [
        ("condition/celiac-disease", "/conditions/celiac-disease", "/sibo"),
        ("symptom/bloating", "/symptoms/bloating", "/"),
        ("protocol/sibo", "/sibo-protocols", "/resources"),
        ("protocol/candida-budget", "/protocols/candida/budget", "/protocols/candida"),
        ("article/sibo-vs-ibs", "/research/blog/sibo-vs-ibs", "/research"),
    ] {
        for hidden in [true, false] {
            admin.hide(item, hidden).await.json();
            assert_eq!(admin.get(path).await.status == 404, hidden, "{path}");
            assert_eq!(admin.shows(linked_from, &format!("href=\"{path}")).await, !hidden, "{path}");
            for list in ["/sitemap.xml", "/api/ui/search-index"] {
                assert_eq!(admin.shows(list, path).await, !hidden, "{path} in {list}");
            }
        }
    }
    admin.hide("article/sibo-vs-ibs", true).await.json();
    admin.post(POSTS, post("sibo-vs-ibs", json!({}))).await.refused(409, "built-in article");
    admin.hide("page/find-care", true).await.refused(409, "cannot be hidden");
    admin.hide(ON_THE_MENU, true).await.refused(409, "day 8");
}

#[tokio::test]
async fn a_hidden_product_is_not_sold_and_its_cautions_still_count() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for item in ["supplement/berberine", "supplement/grapefruit-seed-extract", "test/gi-stool"] {
        admin.hide(item, true).await.json();
    }
    for path in ["/supplements", "/sibo", "/sibo-protocols", "/resources"] {
        assert!(!admin.shows(path, "data-supplement=\"berberine\"").await, "{path}");
    }
    assert!(admin.shows("/sibo", "Leave out what we advise against: Grapefruit").await);
    assert!(admin.shows("/sibo-protocols", "Warnings for Berberine").await);
    assert!(!admin.shows("/testing-options", "GI Stool Analysis").await);
}

#[tokio::test]
async fn what_was_added_can_be_deleted_once_nothing_uses_it_and_brought_back() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let ginger = format!("{CONTENT}/supplement/ginger");
    admin.save("supplement/ginger", &Value::Null, &supplement("Ginger root")).await.json();
    assert!(admin.shows("/supplements", "More supplements").await);
    admin.edit("section/ibs", |section| section["supplements"][2] = json!("ginger")).await.json();
    assert!(!admin.shows("/supplements", "More supplements").await && admin.shows("/supplements", "ibs-ginger").await);
    admin.delete(&ginger).await.refused(409, "The section \"IBS\" still uses it");
    admin.edit("section/ibs", |section| section["supplements"][2] = json!("probiotics")).await.json();
    let dosed = admin.create(post("dosed", json!({"content": "{{dose:ginger}}"}))).await;
    admin.delete(&ginger).await.refused(409, "The post \"Title of dosed\"");
    admin.delete(&dosed).await;

    let history = admin.delete(&ginger).await.json()["history"].take();
    assert!(!admin.shows("/supplements", "Ginger root").await);
    let earlier = admin.get(&format!("{CONTENT}-versions/{}", history[1]["id"])).await.json();
    admin.save("supplement/ginger", &Value::Null, &earlier).await.json();
    assert!(admin.shows("/supplements", "Ginger root").await);
    admin.delete(&format!("{CONTENT}/supplement/nac")).await.refused(409, "Only what was added");
}

#[test]
fn a_misspelled_id_in_a_files_safety_list_is_reported() {
    let site = Site::on_sqlite();
    site.write("data/content/supplements.toml", "[[supplement]]\nid = 'nac'\nruled_out_by = ['pregnnat']");
    site.write("data/content/guides/ibs.toml", "advised_against = ['nacc']");
    let report = String::from_utf8(site.run(&["check"]).stdout).unwrap();
    assert!(report.contains("\"pregnnat\"") && report.contains("\"nacc\""), "{report}");
}
