use crate::harness::{Site, contains, eventually, post};
use jiff::SignedDuration as Duration;
use serde_json::json;

const COUNT: &str = "/api/ui/count";

#[tokio::test]
async fn only_public_pages_and_their_own_paid_links_are_counted_and_nothing_of_a_visitor() {
    let mut site = Site::start().await;
    let admin = site.admin().await;
    let link = "https://www.amazon.com/s?k=tea&i=a";
    admin.create(post("tea", json!({"content": format!("[Tea]({link}) [Free](https://other.example/)")}))).await;
    let visitor = site.visitor().with("user-agent", "Quillfeather").with("cookie", "a=Quillfeather");
    for page in [
        "/ibs",
        "/ibs?q=Quillfeather",
        "/research/blog/tea",
        "/quiz",
        "/results/sibo",
        "/diary",
        "/food-database",
        "/admin",
        "/Quillfeather",
        "/protocols/Quillfeather",
    ] {
        let reply = visitor.post(COUNT, json!({"page": page})).await;
        assert_eq!((reply.status, reply.header("set-cookie")), (204, ""));
    }
    for (page, link) in [("/research/blog/tea", link), ("/ibs", link), ("/research/blog/tea", "https://other.example/")]
    {
        visitor.post(COUNT, json!({"page": page, "click": {"link": link, "words": "Quillfeather"}})).await;
    }
    site.terminate().wait().unwrap();
    assert!(!contains(&site.written(), b"Quillfeather"));

    site.set_clock(Duration::from_hours(24));
    site.launch();
    let admin = site.admin().await;
    admin.post(COUNT, json!({"page": "/ibs"})).await;
    admin.set("count_visits", json!(false)).await.json();
    admin.post(COUNT, json!({"page": "/ibs"})).await;
    let totals = admin.get("/api/ui/admin/counts?days=7").await.json();
    assert_eq!(
        totals["pages"],
        json!([{"name": "/ibs", "views": 3, "clicks": 0}, {"name": "/research/blog/tea", "views": 1, "clicks": 1}])
    );
    assert_eq!(totals["links"], json!([{"page": "/research/blog/tea", "link": link, "words": "Tea", "clicks": 1}]));
    let today = &totals["days"][0];
    let only_today =
        admin.get(&format!("/api/ui/admin/counts?days=7&day={}", today["name"].as_str().unwrap())).await.json();
    assert_eq!([&today["views"], &only_today["pages"][0]["views"]], [1, 1]);
}

#[tokio::test]
async fn totals_are_erased_after_two_years_though_nothing_more_is_counted() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.post(COUNT, json!({"page": "/ibs"})).await;
    let day = admin.get("/api/ui/admin/counts?days=1").await.json()["days"][0]["name"].as_str().unwrap().to_owned();
    let address = format!("/api/ui/admin/counts?days=1&day={day}");
    assert_eq!(admin.get(&address).await.json()["pages"][0]["views"], 1);
    site.set_clock(Duration::from_hours(733 * 24));
    let admin = site.admin().await;
    eventually("it is erased", async || admin.get(&address).await.json()["pages"] == json!([])).await;
}
