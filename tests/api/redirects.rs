use crate::harness::{Site, post};
use serde_json::json;

const REDIRECTS: &str = "/api/ui/admin/redirects";

#[tokio::test]
async fn a_redirect_is_added_listed_and_removed_and_can_neither_loop_nor_hide_a_page() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.put(&admin.create(post("old", json!({}))).await, post("new", json!({}))).await.json();
    let add =
        async |source: &str, target: &str| admin.post(REDIRECTS, json!({"source": source, "target": target})).await;
    assert_eq!(add("https://old.example/Gut/Crème/", &format!("{}/ibs#diet", site.url)).await.status, 204);
    assert_eq!(add("/shop", "https://shop.example/a b\r\nX: y").await.status, 204);
    assert_eq!(admin.get("/gut/cr%C3%A8me").await.header("location"), "/ibs#diet");
    assert_eq!(admin.get("/shop/").await.header("location"), "https://shop.example/a%20bX:%20y");
    for (source, target, field, cause) in [
        ("/", "/ibs", "source", "home page"),
        ("/sibo/", "/ibs", "source", "has a page"),
        ("/shop", "/ibs", "source", "already redirects"),
        ("/a", "/shop", "target", "no page"),
        ("/a", "javascript:alert(1)", "target", "Enter an address"),
    ] {
        assert!(add(source, target).await.refused(422, cause)["fields"][field].is_string());
    }
    let sources: Vec<_> = admin.get(REDIRECTS).await.list().iter().map(|row| row["source"].clone()).collect();
    assert_eq!(sources, ["/gut/crème", "/research/blog/old", "/shop"]);
    for source in ["/shop", "/research/blog/old"] {
        admin.delete(&format!("{REDIRECTS}?source={source}")).await;
        assert_eq!(admin.get(source).await.status, 404);
    }
}
