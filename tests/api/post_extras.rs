//! What a post draws on besides its text: facts, its cover and the site's time zone. And what a save points out.

use crate::harness::{POSTS, Site, png, post};
use serde_json::json;

#[tokio::test]
async fn a_post_gets_doses_with_their_warnings_and_citations_with_their_sources() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let content = "Take {{dose:berberine}} [@lacy-2021-acg-ibs] at {{site.name}}.\n\n{{ other }} [@us](/ibs)";
    assert!(
        admin
            .post(POSTS, post("facts", json!({"content": content, "askFirst": true})))
            .await
            .json()
            .get("notes")
            .is_none()
    );
    let view = admin.get("/api/ui/library/articles/facts").await.json();
    for words in
        ["500 mg 2-3 times daily", "Warnings for Berberine", "at Gut Guide.", "{{ other }} <a href=\"/ibs\">@us</a>"]
    {
        assert!(view["body"]["html"].as_str().unwrap().contains(words), "{words}: {view}");
    }
    assert_eq!(view["references"][0]["id"], "lacy-2021-acg-ibs");
    assert_eq!(admin.get("/api/blog-posts/slug/facts").await.json()["content"], content);
}

#[tokio::test]
async fn a_dose_and_its_warnings_are_never_read_as_markdown() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let own = |nac: &mut serde_json::Value| {
        (nac["dose"], nac["limit"]) = (json!("5 g | *3* times"), json!("> 20 g is unsafe."))
    };
    admin.edit("supplement/nac", own).await.json();
    admin.create(post("table", json!({"content": "| Dose |\n|-|\n| {{dose:nac}} |"}))).await;
    assert!(
        admin.shows("/blog/table", ">5 g | *3* times</td>").await
            && admin.shows("/blog/table", "<li>&gt; 20 g is unsafe.").await
    );
}

#[tokio::test]
async fn a_save_with_a_surprise_says_so_and_can_ask_first() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let first = admin.create(post("old", json!({}))).await;
    admin.put(&first, post("new", json!({}))).await.json();
    let import = admin.import(&[("old.md", b"Words")], "").await.json();
    assert_eq!(import["items"][0]["path"], "/research/blog/old-2");
    let second = admin.create(post("second", json!({}))).await;
    for (address, slug, mut changes, field, cause) in [
        (&second, "second", json!({"content": "{{price:gi-stol}}"}), "content", "refers to nothing"),
        (&second, "second", json!({"summary": "{{price:gi-stool}}"}), "summary", "only in a post's text"),
        (&second, "old", json!({}), "slug", "old address of \"Title of new\""),
        (&first, "new", json!({"publishAt": "2099-01-01T00:00:00Z"}), "publishAt", "off the site until then"),
    ] {
        let before = admin.get(address).await.json();
        changes["askFirst"] = json!(true);
        assert!(admin.put(address, post(slug, changes.clone())).await.refused(428, cause)["fields"][field].is_string());
        assert_eq!(admin.get(address).await.json(), before);
        changes["askFirst"] = json!(false);
        assert!(admin.put(address, post(slug, changes)).await.json()["notes"][field].as_str().unwrap().contains(cause));
    }
}

#[tokio::test]
async fn dates_are_days_in_the_sites_time_zone() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.create(post("evening", json!({"publishAt": "2026-07-02T03:30:00Z"}))).await;
    admin.set("time_zone", json!("Mars/Olympus")).await.refused(422, "time zone");
    for (zone, day) in [("Asia/Tokyo", "July 2, 2026"), ("America/New_York", "July 1, 2026")] {
        admin.set("time_zone", json!(zone)).await.json();
        assert!(admin.shows("/blog/evening", day).await && admin.shows("/research?tag=Diet", day).await, "{zone}");
    }
    let file = "---\ntitle: T\nsummary: S\ntags: A\npublished: true\ndate: 2026-03-01\n---\nWords";
    admin.import(&[("dated.md", file.as_bytes())], "").await.json();
    assert!(admin.shows("/blog/dated", "March 1, 2026").await);
}

#[tokio::test]
async fn the_cover_and_the_logo_stand_in_for_our_pictures() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let upload = async || {
        admin.post_bytes("/api/ui/admin/images", "image/png", png(2, 2)).await.json()["url"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let (cover, logo) = (upload().await, upload().await);
    admin.post(POSTS, post("outside", json!({"cover": "https://other.example/a.png"}))).await.refused(422, "Upload");
    let address = admin.create(post("covered", json!({"cover": cover}))).await;
    assert_eq!(admin.put(&address, post("covered", json!({}))).await.json()["cover"], cover);
    assert!(admin.shows("/blog/covered", &format!("property=\"og:image\" content=\"{}{cover}\"", site.url)).await);
    assert!(admin.shows("/research", &format!("src=\"{cover}\"")).await);
    admin.set("logo", json!(logo)).await.json();
    assert!(
        admin.shows("/", &format!("rel=\"icon\" href=\"{logo}\"")).await
            && admin.shows("/diary.webmanifest", &logo).await
    );
    for ours in ["favicon.svg", "apple-touch-icon.png", "og.png"] {
        assert!(!admin.shows("/", ours).await, "{ours}");
    }
}

#[tokio::test]
async fn only_amazons_shops_are_paid_links() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let mut links = admin.get("/api/ui/admin/site").await.json()["settings"]["links"].take();
    links["supplements"]["nac"] = json!("https://www.amazon.com/s?k=nac");
    admin.set("links", links).await.json();
    let paid = ["amazon.com", "www.amazon.co.uk", "smile.amazon.de", "amzn.to"];
    for host in paid.iter().chain(&[
        "aws.amazon.com",
        "docs.aws.amazon.com",
        "www.amazon.jobs",
        "notamazon.com",
        "amazon.com.example",
    ]) {
        let text =
            admin.post("/api/ui/admin/render", json!({"content": format!("[a](https://{host}/x)")})).await.json();
        assert_eq!(text["body"]["has_paid_links"], paid.contains(host), "{host}");
    }
}
