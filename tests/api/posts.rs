use crate::harness::{POSTS, Site, eventually, post};
use futures_util::future::join_all;
use jiff::{SignedDuration as Duration, Timestamp};
use serde_json::json;

const PUBLIC: [&str; 7] = [
    "/api/blog-posts",
    "/api/blog-posts/slug/first",
    "/research",
    "/research/blog/first",
    "/blog/first",
    "/sitemap.xml",
    "/rss.xml",
];

/// How many public addresses show the post "first".
async fn showing(site: &Site) -> usize {
    let mut count = 0;
    for path in PUBLIC {
        let reply = site.visitor().get(path).await;
        count += usize::from(reply.text().contains("Title of first") || reply.text().contains("/blog/first<"));
    }
    count
}

#[tokio::test]
async fn a_post_shows_everywhere_or_nowhere_at_once() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let one = admin.create(post("first", json!({"published": false}))).await;
    assert_eq!(admin.get(&one).await.json()["authors"], "The Gut Guide Team");
    for published in [false, true, false, true] {
        admin.put(&one, post("first", json!({"published": published}))).await.json();
        assert_eq!(showing(&site).await, if published { PUBLIC.len() } else { 0 });
    }
    assert_eq!(admin.delete(&one).await.status, 204);
    assert_eq!(showing(&site).await, 0);
}

#[tokio::test]
async fn a_scheduled_post_appears_at_its_time() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let one = admin.create(post("first", json!({"publishAt": Timestamp::now() + Duration::from_hours(2)}))).await;
    admin.put(&one, post("first", json!({}))).await.json();
    assert_eq!(showing(&site).await, 0, "a save that leaves out the time keeps it");
    site.set_clock(Duration::from_hours(3));
    eventually("it appears", async || showing(&site).await == PUBLIC.len()).await;
}

#[tokio::test]
async fn bad_fields_are_each_named() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for (field, value) in [
        ("title", json!(" ")),
        ("title", json!(7)),
        ("slug", json!("a/b?c")),
        ("summary", json!("a\0b")),
        ("content", json!("x".repeat((1 << 20) + 1))),
        ("tags", json!(" , ")),
        ("contentType", json!("poem")),
        ("link", json!("javascript:alert(1)")),
        ("publishAt", json!("soon")),
        ("publishAt", json!("0001-01-01T00:00:00Z")),
    ] {
        let refusal = admin.post(POSTS, post("first", json!({field: value}))).await.refused(422, field);
        assert!(refusal["fields"][field].is_string(), "{refusal}");
    }
    let refusal = admin.post(POSTS, json!({})).await.refused(422, "At least one tag is required");
    assert_eq!(refusal["fields"].as_object().unwrap().len(), 5);
    admin.post(POSTS, post("sibo-vs-ibs", json!({}))).await.refused(409, "built-in");
    assert!(admin.get(POSTS).await.list().is_empty());
}

#[tokio::test]
async fn of_racing_saves_exactly_one_wins() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let creates = join_all((0..8).map(|_| admin.post(POSTS, post("race", json!({}))))).await;
    let made = creates.iter().find(|reply| reply.status == 201).unwrap().json();
    let one = format!("{POSTS}/{}", made["id"]);
    let edits = (0..8)
        .map(|n| admin.put(&one, post("race", json!({"content": n.to_string(), "updatedAt": made["updatedAt"]}))));
    let edits = join_all(edits).await;
    for replies in [&creates, &edits] {
        assert_eq!(replies.iter().filter(|reply| reply.status == 409).count(), 7);
    }
    assert_eq!(admin.get(&one).await.json(), edits.iter().find(|reply| reply.status == 200).unwrap().json());
}

#[tokio::test]
async fn every_old_slug_redirects_to_the_current_one() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let one = admin.create(post("first", json!({}))).await;
    for slug in ["second", "third"] {
        admin.put(&one, post(slug, json!({}))).await.json();
    }
    let moved = async |path| site.visitor().get(path).await.header("location").to_owned();
    assert_eq!(site.visitor().get("/research/blog/first").await.status, 308);
    assert_eq!(moved("/research/blog/first").await, "/research/blog/third");
    assert_eq!(moved("/blog/second").await, "/blog/third");

    admin.put(&one, post("first", json!({}))).await.json();
    assert_eq!(site.visitor().get("/research/blog/first").await.status, 200);
    admin.put(&one, post("secret", json!({"published": false}))).await.json();
    assert_eq!(site.visitor().get("/research/blog/first").await.status, 404);
}

#[tokio::test]
async fn each_save_keeps_the_version_it_replaces() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let one = admin.create(post("first", json!({"content": "one"}))).await;
    for content in ["two", "three"] {
        admin.put(&one, post("first", json!({"content": content}))).await.json();
    }
    let mut contents = Vec::new();
    for revision in admin.get("/api/ui/admin/posts/1/revisions").await.list() {
        contents.push(admin.get(&format!("/api/ui/admin/revisions/{}", revision["id"])).await.json()["content"].take());
    }
    assert_eq!(contents, ["two", "one"]);
}

#[tokio::test]
async fn a_deleted_post_frees_its_slug_and_can_come_back_for_thirty_days() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for content in ["old", "new"] {
        admin.delete(&admin.create(post("first", json!({"content": content}))).await).await;
    }
    admin.create(post("first", json!({}))).await;
    site.set_clock(Duration::from_hours(29 * 24));
    let back = site.admin().await.post("/api/ui/admin/trash/1/restore", json!({})).await.json();
    assert!(back["notes"]["slug"].as_str().unwrap().contains("has become first-2"));
    assert_eq!((&back["slug"], &back["content"]), (&json!("first-2"), &json!("old")));

    site.set_clock(Duration::from_hours(31 * 24));
    let admin = site.admin().await;
    assert!(admin.get("/api/ui/admin/trash").await.list().is_empty());
    admin.post("/api/ui/admin/trash/2/restore", json!({})).await.refused(404, "not in the trash");
    assert_eq!(admin.get(POSTS).await.list().len(), 2);
}
