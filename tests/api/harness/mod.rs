mod client;
mod site;
pub(crate) mod smtp;
pub(crate) mod wordpress;

pub(crate) use client::{Client, Reply};
pub(crate) use site::{PASSWORD, Site};

use serde_json::{Value, json};

pub(crate) const POSTS: &str = "/api/admin/blog-posts";
pub(crate) const CONTENT: &str = "/api/ui/admin/content";

/// A published post, with these fields changed.
pub(crate) fn post(slug: &str, changes: Value) -> Value {
    let mut post = json!({"title": format!("Title of {slug}"), "slug": slug, "content": "## Heading\n\nSome **fiber** words.",
        "summary": "A summary.", "tags": "SIBO, Diet", "published": true});
    post.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    post
}

pub(crate) fn supplement(name: &str) -> Value {
    json!({"name": name, "description": "A root.", "dose": "1~2 g or 3~4 slices", "limit": "No more than 4 g a day.",
        "warnings": ["Ask first if you take a blood thinner."], "benefits": ["Nausea"], "grade": "C",
        "grade_reason_md": "Small trials.", "amazon_search": name})
}

pub(crate) fn page(title: &str, body: &str) -> Value {
    json!({"title": title, "description": "About it.", "body": body})
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(
                *name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        std::io::Write::write_all(&mut archive, bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Waits for something that the server does in its own time.
pub(crate) async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..600 {
        if holds().await {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    panic!("gave up waiting until {what}");
}

pub(crate) fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|window| window == needle)
}

/// Stores one of each thing that format 1 holds.
pub(crate) async fn furnish(site: &Site) {
    let admin = site.admin().await;
    let picture = admin.post_bytes("/api/ui/admin/images", "image/png", png(3, 2)).await.json()["url"].take();
    let renamed = admin.create(post("old-name", json!({"content": "First words"}))).await;
    admin.put(&renamed, post("new-name", json!({"content": "Café ☕"}))).await.json();
    admin.create(post("draft", json!({"published": false}))).await;
    admin.delete(&admin.create(post("deleted", json!({}))).await).await;
    admin.post("/api/ui/newsletter", json!({"email": "pat@example.com", "topic": "IBS"})).await;
    let mut settings = admin.get("/api/ui/admin/site").await.json()["settings"].take();
    (settings["name"], settings["logo"]) = (json!("Belly Book"), picture);
    admin.put("/api/ui/admin/site", settings).await.json();
    site.write("data/content/tests.toml", "[[test]]\nid = 'gi-stool'\nprice = 401\n");
}

/// Asserts that all of [`furnish`] is there, and that the site takes new posts.
pub(crate) async fn assert_furnished(site: &Site) {
    let admin = site.admin().await;
    let about = admin.get("/api/ui/site").await.json();
    assert_eq!(about["name"], "Belly Book");
    assert_eq!(image::load_from_memory(&admin.get(about["logo"].as_str().unwrap()).await.bytes).unwrap().width(), 3);
    assert_eq!(
        admin.get(POSTS).await.list().iter().map(|post| &post["slug"]).collect::<Vec<_>>(),
        ["draft", "new-name"]
    );
    assert!(admin.get("/research/blog/new-name").await.text().contains("Café ☕"));
    assert_eq!(admin.get("/research/blog/draft").await.status, 404);
    assert_eq!(admin.get("/blog/old-name").await.header("location"), "/blog/new-name");
    assert_eq!(admin.get("/api/ui/admin/revisions/1").await.json()["content"], "First words");
    assert_eq!(admin.get("/api/ui/admin/trash").await.json()[0]["title"], "Title of deleted");
    assert_eq!(admin.get("/api/ui/admin/subscribers").await.json()[0]["email"], "pat@example.com");
    assert!(admin.get("/testing-options").await.text().contains("$401"));
    admin.put(&admin.create(post("another", json!({}))).await, post("another", json!({}))).await.json();
}

/// Stores one of each thing that format 3 brought.
pub(crate) async fn furnish_content(site: &Site) {
    let admin = site.admin().await;
    for price in ["300", "349.90"] {
        admin.edit("test/sibo-test", |test| test["price"] = json!(price)).await.json();
    }
    admin
        .edit("supplement/nac", |nac| nac["warnings"].as_array_mut().unwrap().push(json!("Our own warning.")))
        .await
        .json();
    admin.edit("home/home", |home| home["hero"]["title"] = json!("Our own headline")).await.json();
    admin.save("supplement/our-ginger", &Value::Null, &supplement("Our ginger")).await.json();
    admin.save("own-page/clinic", &Value::Null, &page("Our clinic", "Take {{dose:our-ginger}}.")).await.json();
    let recipe = json!({"title": "Our rice", "description": "Plain.", "condition": "IBS", "guide": "ibs", "difficulty": "Easy",
        "servings": 2, "prep_minutes": 1, "cook_minutes": 20, "ingredients": [{"text": "Some carrots", "food": "carrots"}],
        "instructions": ["Boil."], "benefits": ["Simple"], "nutrition": "Starch."});
    admin.save("recipe/our-rice", &Value::Null, &recipe).await.json();
    admin.hide("article/gut-brain-axis", true).await.json();
    admin.set("time_zone", json!("America/Denver")).await.json();
    let cover = admin.post_bytes("/api/ui/admin/images", "image/png", png(4, 2)).await.json()["url"].take();
    let changes = json!({"cover": cover, "coverAlt": "A bowl", "publishAt": "2026-03-02T03:00:00Z"});
    admin.create(post("covered", changes)).await;
}

/// Asserts that all of [`furnish_content`] is there, and that the site takes new edits.
pub(crate) async fn assert_content_furnished(site: &Site) {
    let admin = site.admin().await;
    for (path, words) in [
        ("/testing-options", "$349.90"),
        ("/supplements", "Our own warning."),
        ("/", "Our own headline"),
        ("/pages/clinic", "Take 1~2 g or 3~4 slices."),
        ("/recipes/our-rice", "Some carrots"),
        ("/blog/covered", "alt=\"A bowl\""),
        ("/blog/covered", "March 1, 2026"),
    ] {
        assert!(admin.shows(path, words).await, "{path}: {words}");
    }
    assert_eq!(admin.get("/blog/gut-brain-axis").await.status, 404);
    let test = admin.edit("test/sibo-test", |test| test["price"] = json!(1)).await.json();
    let first = admin.get(&format!("{CONTENT}-versions/{}", test["history"][2]["id"])).await.json();
    assert_eq!(first["price"], 300);
}

fn moved_in() -> String {
    wordpress::export(&[wordpress::item(1, "oats", "<img src='/wp-content/uploads/bowl.png' alt='A bowl'>Words", &[])])
}

/// Stores one of each thing that format 4 brought.
pub(crate) async fn furnish_imports(site: &Site) {
    let admin = site.admin().await;
    admin.import(&[("blog.xml", moved_in().as_bytes())], "").await.json();
    admin.post("/api/ui/count", json!({"page": "/ibs"})).await;
    admin.get("/api/ui/admin/counts?days=1").await.json();
    admin.set("count_visits", json!(false)).await.json();
}

/// Asserts that all of [`furnish_imports`] is there.
pub(crate) async fn assert_imports_furnished(site: &Site) {
    let admin = site.admin().await;
    assert_eq!(admin.get("/2020/05/oats/").await.header("location"), "/research/blog/oats");
    let again = admin.import(&[("blog.xml", moved_in().as_bytes()), ("bowl.png", &png(2, 2))], "").await.json();
    assert_eq!([&again["posts"], &again["pictures"]], [0, 1]);
    assert_eq!(
        admin.get("/api/ui/admin/counts?days=700").await.json()["pages"],
        json!([{"name": "/ibs", "views": 1, "clicks": 0}])
    );
    assert_eq!(admin.get("/api/ui/site").await.json()["count_visits"], false);
}

/// Stores one of each thing that format 5 brought, but for the second factor. The site's mail server must refuse
/// gone@example.com for good, and later@example.com for now.
pub(crate) async fn furnish_mail(site: &Site, smtp: &smtp::Smtp) -> Value {
    let admin = site.admin().await;
    admin.import_subscribers("kept@example.com\nleft@example.com\ngone@example.com\nlater@example.com").await.json();
    admin.mail(&admin.mailable("mailed", json!({})).await, "").await;
    admin.outbox_settles().await;
    let left =
        smtp.messages().into_iter().find(|message| message.to == ["left@example.com"]).unwrap().link("/unsubscribe");
    admin.post("/api/ui/newsletter/unsubscribe", left.clone()).await.json();
    admin.sign_up("new@example.com", "IBS").await;
    json!({"left": left, "confirm": smtp.message(3).await.link("/confirm-subscription")})
}

/// Asserts that all of [`furnish_mail`] that a backup holds is there, and that the links it returned work.
pub(crate) async fn assert_mail_furnished(admin: &Client, links: &Value) {
    let mailing = admin.latest_mailing().await;
    assert_eq!((&mailing["subject"], &mailing["recipients"]), (&json!("Title of mailed"), &json!(4)));
    assert_eq!(admin.get("/api/ui/admin/site").await.json()["settings"]["postal_address"], "PO Box 1\nSample Town");
    assert_eq!(admin.post("/api/ui/newsletter/unsubscribe", links["left"].clone()).await.json()["removed"], false);
    assert_eq!(admin.import_subscribers("left@example.com").await.json()["added"], 0);
    admin.post("/api/ui/newsletter/confirm", links["confirm"].clone()).await.json();
    assert_eq!(
        admin.subscribers().await,
        [
            "gone@example.com  accepted",
            "kept@example.com  accepted",
            "later@example.com  accepted",
            "new@example.com IBS confirmed"
        ]
    );
}
