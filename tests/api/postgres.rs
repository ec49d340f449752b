//! These need a PostgreSQL to themselves, so `scripts/test` runs them apart, one at a time.

use crate::harness::{POSTS, Site, eventually, png, post, smtp::Smtp};
use futures_util::future::join_all;
use jiff::{SignedDuration as Duration, Timestamp};
use sea_orm::{ConnectionTrait, DbBackend, Statement, TransactionTrait};
use serde_json::json;

fn control_database(action: &str) {
    assert!(
        std::process::Command::new(std::env::var("GUTGUIDE_TEST_PG_CTL").unwrap())
            .arg(action)
            .status()
            .unwrap()
            .success()
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_instances_started_together_are_one_site() {
    let mut one = Site::new().await.with("GUTGUIDE_ADMIN_PASSWORD", "");
    let mut two = Site::on_sqlite().with("GUTGUIDE_ADMIN_PASSWORD", "");
    two.postgres = one.postgres.clone();
    let printed = std::thread::scope(|threads| {
        [&mut one, &mut two].map(|site| threads.spawn(|| site.launch())).map(|start| start.join().unwrap()).concat()
    });
    let passwords: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("The admin password is ")).collect();
    assert_eq!(passwords.len(), 1);

    let here = one.visitor().logged_in(passwords[0]).await;
    let mut there = here.clone();
    there.url = two.url.clone();
    let shows = async |path, words| there.get(path).await.text().contains(words);
    assert!(!shows("/research", "Title of first").await);
    let first = here.create(post("first", json!({}))).await;
    eventually("the post shows", async || shows("/research", "Title of first").await).await;
    assert!(shows("/blog/first", "Title of first").await);
    here.put(&first, post("first", json!({"published": false}))).await.json();
    eventually("the post goes", async || !shows("/blog/first", "Title of first").await).await;

    let mut settings = there.get("/api/ui/admin/site").await.json()["settings"].take();
    settings["name"] = json!("Belly Book");
    here.put("/api/ui/admin/site", settings).await.json();
    eventually("the name shows", async || shows("/research", "Belly Book").await).await;
    here.edit("home/home", |home| home["hero"]["title"] = json!("Our own headline")).await.json();
    eventually("the headline shows", async || shows("/", "Our own headline").await).await;
    let picture = there.post_bytes("/api/ui/admin/images", "image/png", png(2, 2)).await.json()["url"].take();
    assert_eq!(here.get(picture.as_str().unwrap()).await.status, 200);

    let mut visitor = one.visitor();
    let report = visitor.analyze("Calprotectin 12 ug/g <50").await.json();
    visitor.url = two.url.clone();
    assert_eq!(visitor.reports().await, [report]);

    there.create(post("later", json!({"publishAt": Timestamp::now() + Duration::from_hours(1)}))).await;
    for site in [&one, &two] {
        assert_eq!(site.visitor().get("/blog/later").await.status, 404);
        site.set_clock(Duration::from_hours(2));
        eventually("its time comes", async || site.visitor().get("/research").await.text().contains("Title of later"))
            .await;
    }
    here.post("/api/admin/logout", json!({})).await;
    assert_eq!(there.get(POSTS).await.status, 401);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_restart_gives_clear_errors_and_then_recovers() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.create(post("before", json!({}))).await;
    let picture = admin.post_bytes("/api/ui/admin/images", "image/png", png(2, 2)).await.json()["url"].take();
    let seen = ["/blog/before", "/api/ui/library/articles/before", picture.as_str().unwrap()];
    for path in seen {
        admin.get(path).await;
    }

    control_database("stop");
    let mut visitor = site.visitor();
    let (save, analysis, health, cached, guide) = tokio::join!(
        admin.post(POSTS, post("during", json!({}))),
        visitor.analyze("Calprotectin 12 ug/g <50"),
        admin.get("/healthz"),
        join_all(seen.map(|path| admin.get(path))),
        admin.get("/sibo"),
    );
    control_database("start");
    for reply in [save, analysis, health] {
        reply.refused(503, "database is not available");
    }
    assert_eq!(cached.iter().chain([&guide]).map(|reply| reply.status).collect::<Vec<_>>(), [200; 4]);

    eventually("it recovers", async || admin.get("/healthz").await.status == 200).await;
    admin.create(post("during", json!({}))).await;
    assert!(admin.get("/research").await.text().contains("Title of during"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_instances_share_a_mailing_and_leave_each_others_slow_message_alone() {
    let smtp = Smtp::start();
    let (one, admin) = smtp.site().await;
    let mut two = smtp.serving(Site::on_sqlite());
    two.postgres = one.postgres.clone();
    two.launch();
    smtp.set_rules(json!({"hold": "reader150@example.com"}));
    let readers = admin.mail_to_readers(300).await;
    eventually("the other instance sends the rest", async || admin.latest_mailing().await["sent"] == 299).await;

    // Well past the time after which a dead instance's message would be taken over.
    let db = one.database("").await;
    let due = async || {
        let row = db.query_one_raw(Statement::from_string(DbBackend::Postgres, "SELECT due_at FROM outbox")).await;
        row.unwrap().unwrap().try_get_by_index::<sea_orm::prelude::DateTimeUtc>(0).unwrap()
    };
    for seconds in (11..70).step_by(11) {
        let before = due().await;
        for site in [&one, &two] {
            site.set_clock(Duration::from_secs(seconds));
        }
        eventually("the claim is renewed", async || due().await > before).await;
    }
    smtp.set_rules(json!({}));
    admin.outbox_settles().await;
    assert_eq!(smtp.recipients(), readers);
    let sent_by = |site: &Site| {
        smtp.messages().iter().any(|message| message.header("list-unsubscribe").contains(&format!("{}/", site.url)))
    };
    assert!(sent_by(&one) && sent_by(&two));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_restart_in_a_mailing_repeats_no_message() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    smtp.set_rules(json!({"hold": "reader002@example.com"}));
    let readers = admin.mail_to_readers(5).await;
    eventually("it is on its way", async || smtp.recipients().contains(&readers[2])).await;
    control_database("stop");
    smtp.set_rules(json!({}));
    let health = admin.get("/healthz").await;
    site.set_clock(Duration::from_mins(1));
    control_database("start");
    assert_eq!(health.status, 503);
    eventually("it recovers", async || admin.get("/healthz").await.status == 200).await;
    admin.outbox_settles().await;
    assert_eq!(smtp.recipients(), readers);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_lock_that_is_never_released_ends_in_a_clear_error() {
    let site = Site::start().await;
    let (admin, db) = (site.admin().await, site.database("").await);
    let holder = db.begin().await.unwrap();
    holder.execute_unprepared("LOCK TABLE blog_posts").await.unwrap();
    admin.post(POSTS, post("during", json!({}))).await.refused(503, "database is not available");
    holder.rollback().await.unwrap();
    admin.create(post("during", json!({}))).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn reports_left_in_sqlite_are_still_erased_on_time() {
    let mut site = Site::new().await;
    let postgres = site.postgres.take();
    site.launch();
    site.visitor().analyze("Calprotectin 12 ug/g <50").await.json();
    let left_behind = site.database("reports.sqlite").await;
    let is_there = async || {
        left_behind
            .query_one_raw(Statement::from_string(DbBackend::Sqlite, "SELECT id FROM reports"))
            .await
            .unwrap()
            .is_some()
    };
    site.postgres = postgres;
    site.restart();
    assert!(is_there().await);
    site.set_clock(Duration::from_hours(25));
    eventually("it is erased", async || !is_there().await).await;
}
