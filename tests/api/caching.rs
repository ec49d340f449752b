//! A change made behind the server's back shows what it has read again, and what it has kept.

use crate::harness::{Site, post};
use sea_orm::ConnectionTrait;
use serde_json::json;

async fn change_unannounced(site: &Site, change: &str) {
    site.database("site.sqlite").await.execute_unprepared(&format!("UPDATE blog_posts SET {change}")).await.unwrap();
}

#[tokio::test]
async fn neither_a_query_nor_a_draft_makes_the_server_read_again() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.create(post("oats", json!({"content": "First words"}))).await;
    let kept = ["/blog/oats", "/api/ui/library/articles/oats", "/api/blog-posts"];
    for path in kept {
        assert!(admin.shows(path, "First words").await);
    }
    change_unannounced(&site, "content = 'Other words', summary = 'Another summary'").await;
    let draft = admin.create(post("draft", json!({"published": false}))).await;
    admin.put(&draft, post("draft", json!({"title": "Renamed", "published": false}))).await.json();
    admin.delete(&draft).await;
    for path in kept {
        assert!(admin.shows(&format!("{path}?utm=1"), "First words").await, "{path}");
    }
    assert!(admin.shows("/api/ui/library/articles/%6Fats", "First words").await);

    // A public change empties the cache, and reads only the summary that it changed.
    admin.create(post("rice", json!({}))).await;
    for path in kept {
        assert!(admin.shows(path, "Other words").await, "{path}");
    }
    assert!(admin.shows("/research", "Title of rice").await && !admin.shows("/research", "Another summary").await);
}

#[tokio::test]
async fn equal_filters_of_the_listing_give_one_answer() {
    let site = Site::start().await;
    let tag =
        async |query: &str| site.visitor().get(&format!("/api/ui/library?{query}")).await.header("etag").to_owned();
    let first = tag("tag=SIBO&type=blog-post").await;
    assert!(!first.is_empty());
    assert_eq!(tag("utm=1&type=blog-post&offset=0&tag=%53IBO").await, first);
    for other in ["tag=SIBO", "type=blog-post", "tag=SIBO&type=blog-post&offset=1"] {
        assert_ne!(tag(other).await, first, "{other}");
    }
    site.visitor().get("/api/ui/library?offset=9999").await.refused(404, "no more");
    site.visitor().get("/api/ui/library?offset=x").await.refused(400, "wrong form");
}

#[tokio::test]
async fn the_list_of_posts_is_whole_has_an_etag_and_is_limited_for_each_address() {
    let mut site = Site::new().await.with("GUTGUIDE_RATE_LIMITS", "on");
    site.launch();
    let (admin, text) = (site.admin().await, "Café ☕ ".repeat(2000));
    for number in 0..60 {
        admin.create(post(&format!("post-{number}"), json!({"content": text}))).await;
    }
    let reply = site.visitor().get("/api/blog-posts").await;
    let posts = reply.list();
    assert!(posts.iter().map(|post| post["id"].as_i64().unwrap()).eq((1..=60).rev()));
    assert!(posts.iter().all(|post| post["content"] == text));
    let returning = site.visitor().with("if-none-match", reply.header("etag"));
    let mut heard = 0;
    let refusal = loop {
        let reply = returning.get("/api/blog-posts").await;
        if reply.status != 304 {
            break reply;
        }
        heard += 1;
        assert!(heard < 1000, "it is not limited");
    };
    refusal.refused(429, "too many");
    assert!(heard >= 119);
    assert_eq!(admin.get("/api/blog-posts/slug/post-1").await.status, 200);
}
