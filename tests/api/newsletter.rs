use crate::harness::{
    Site, contains, eventually,
    smtp::{MAIL, SIGN_UP, SUBSCRIBERS, Smtp, ready},
};
use jiff::SignedDuration as Duration;
use sea_orm::{ConnectionTrait, Statement};
use serde_json::json;

const LEAVE: &str = "/api/ui/newsletter/unsubscribe";
const CONFIRM: &str = "/api/ui/newsletter/confirm";
const PAGE: &str = "/confirm-subscription";

async fn tokens(site: &Site) -> Vec<String> {
    let db = site.database("site.sqlite").await;
    let query = Statement::from_string(db.get_database_backend(), "SELECT token FROM subscribers ORDER BY email");
    db.query_all_raw(query).await.unwrap().iter().map(|row| row.try_get_by_index(0).unwrap()).collect()
}

#[tokio::test]
async fn a_known_address_gets_the_same_answer_and_unsubscribing_removes_every_topic() {
    let site = Site::start().await;
    let visitor = site.visitor();
    for (email, topic) in
        [("a@example.com", ""), (" A@Example.com ", ""), ("a@example.com", "IBS"), ("b@example.com", "")]
    {
        let reply = visitor.post(SIGN_UP, json!({"email": email, "topic": topic})).await;
        assert_eq!((reply.status, reply.text()), (204, ""));
    }
    let before = tokens(&site).await;
    assert_eq!(before.len(), 3);
    for removed in [true, false] {
        assert_eq!(visitor.post(LEAVE, json!({"token": before[0]})).await.json()["removed"], removed);
    }
    assert_eq!(tokens(&site).await, before[2..]);
    visitor.post(LEAVE, json!({"token": &before[2][..9]})).await.refused(422, "incomplete");
    assert!(!site.log().contains("example.com"));
}

#[tokio::test]
async fn a_bad_address_or_topic_is_refused_at_its_field() {
    let site = Site::start().await;
    for email in [
        "",
        "pat",
        "pat@example",
        "a b@example.com",
        "a\0@example.com",
        "Pat <pat@example.com>",
        "a@example.com\r\nBcc: b@example.com",
        "a\u{200b}@example.com",
        "a@example.com;",
    ] {
        let refusal = site.visitor().post(SIGN_UP, json!({"email": email})).await.refused(422, "email address");
        assert!(refusal["fields"]["email"].is_string());
    }
    site.visitor().post(SIGN_UP, json!({"email": "a@example.com", "topic": "=1+1"})).await.refused(422, "topics");
    assert!(tokens(&site).await.is_empty());
}

#[tokio::test]
async fn an_old_link_works_after_a_new_sign_up_and_a_mistyped_one_says_that_nothing_happened() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.sign_up("pat@example.com", "").await;
    let old = json!({"token": tokens(&site).await[0]});
    for _ in 0..2 {
        assert_eq!(admin.post(LEAVE, old.clone()).await.json()["removed"], true);
        assert!(admin.subscribers().await.is_empty());
        admin.sign_up("Pat@example.com", "IBS").await;
    }
    admin.post(LEAVE, json!({"token": "A".repeat(24)})).await.refused(404, "no address was removed");
    assert_eq!(admin.subscribers().await, ["pat@example.com IBS unasked"]);
}

#[tokio::test]
async fn a_sign_up_is_confirmed_by_a_press_and_not_by_opening_its_link() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    let visitor = site.visitor();
    assert_eq!(visitor.sign_up("Pat@Example.com", "IBS").await, 202);
    let message = smtp.message(1).await;
    assert_eq!(message.header("to"), "pat@example.com");
    assert_eq!(message.header("subject"), "Confirm your subscription to Gut Guide");
    assert!(message.text.contains(&format!("{}{PAGE}#", site.url)) && !message.text.contains("IBS"));

    let link = message.link(PAGE);
    assert_eq!(visitor.get(PAGE).await.status, 200);
    let seen = visitor.post("/api/ui/newsletter/subscription", link.clone()).await.json();
    assert_eq!(seen, json!({"email": "pat@example.com", "topics": ["IBS"], "confirmed": false}));
    assert_eq!(admin.subscribers().await, ["pat@example.com IBS pending"]);
    assert!(!admin.shows("/api/ui/admin/subscribers.csv", "pat@").await);
    admin.mail(&admin.mailable("news", json!({})).await, "").await.refused(422, "No confirmed subscriber");
    visitor.post(CONFIRM, json!({"token": tokens(&site).await[0]})).await.refused(404, "changed nothing");

    for _ in 0..2 {
        assert_eq!(visitor.post(CONFIRM, link.clone()).await.json()["confirmed"], true);
    }
    assert_eq!(visitor.sign_up("pat@example.com", "IBS").await, 202);
    admin.outbox_settles().await;
    assert_eq!((admin.subscribers().await, smtp.messages().len()), (vec!["pat@example.com IBS confirmed".into()], 1));
    // Someone else may be adding the new topic.
    visitor.sign_up("pat@example.com", "SIBO").await;
    smtp.message(2).await;
    assert_eq!(admin.subscribers().await, ["pat@example.com IBS confirmed", "pat@example.com SIBO pending"]);
    assert!(!site.log().contains("example.com") && !site.log().contains(link["token"].as_str().unwrap()));
}

#[tokio::test]
async fn repeated_sign_ups_cannot_flood_an_inbox() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    let sent_after = async |sign_ups: &[(&str, &str)]| {
        futures_util::future::join_all(sign_ups.iter().map(|(email, topic)| admin.sign_up(email, topic))).await;
        admin.outbox_settles().await;
        smtp.messages().len()
    };
    assert_eq!(sent_after(&[("a@example.com", ""), ("a@example.com", ""), ("A@example.com", "IBS")]).await, 1);
    for (hours, total) in [(2, 2), (4, 3), (6, 3)] {
        site.set_clock(Duration::from_hours(hours));
        assert_eq!(sent_after(&[("a@example.com", "")]).await, total);
    }
    let tagged = ["ab+1@gmail.com", "ab+2@googlemail.com", "a.b+3@gmail.com", "ab+4@ｇmail.com", "ab+5@gmail.com"];
    assert_eq!(sent_after(&tagged.map(|email| (email, ""))).await, 6);
    assert_eq!(sent_after(&[("ab@gmail.com", ""), ("ab@gｍail.com", "")]).await, 7);
    assert_eq!(admin.post(CONFIRM, smtp.message(1).await.link(PAGE)).await.json()["topics"], json!(["", "IBS"]));
}

#[tokio::test]
async fn an_unconfirmed_address_is_erased_after_a_week_and_stored_ones_stay() {
    let mut site = Site::start().await;
    for email in ["silent@example.com", "yes@example.com", "again@example.com"] {
        site.visitor().sign_up(email, "").await;
    }
    site.admin().await.post(&format!("{SUBSCRIBERS}/unasked"), json!({"ask": true})).await.refused(409, "Mail is off");
    site.kill();
    let smtp = Smtp::start();
    let (mut site, admin) = ready(smtp.serving(site)).await;
    assert_eq!(admin.get(&admin.mailable("news", json!({})).await).await.json()["audiences"][0]["recipients"], 0);
    for _ in 0..2 {
        admin.post(&format!("{SUBSCRIBERS}/unasked"), json!({"ask": true})).await;
    }
    admin.outbox_settles().await;
    assert_eq!(smtp.recipients(), ["again@example.com", "silent@example.com", "yes@example.com"]);
    let answered = smtp.messages().into_iter().find(|message| message.to == ["yes@example.com"]).unwrap();
    admin.post(CONFIRM, answered.link(PAGE)).await.json();
    admin.sign_up("again@example.com", "").await;
    admin.sign_up("stranger@example.com", "IBS").await;
    let late = smtp.message(4).await.link(PAGE);

    site.set_clock(Duration::from_hours(7 * 24) - Duration::from_hours(1));
    assert_eq!(site.visitor().post("/api/ui/newsletter/subscription", late.clone()).await.status, 200);
    site.set_clock(Duration::from_hours(7 * 24) + Duration::from_hours(1));
    let admin = site.admin().await;
    admin.post(CONFIRM, late).await.refused(404, "over a week old");
    eventually("it is erased", async || admin.subscribers().await.len() == 3).await;
    assert_eq!(
        admin.subscribers().await,
        ["again@example.com  asked", "silent@example.com  asked", "yes@example.com  confirmed"]
    );
    site.terminate().wait().unwrap();
    assert!(!contains(&site.written(), b"stranger@"));
}

#[tokio::test]
async fn the_operator_may_mail_stored_addresses_without_asking_them() {
    let mut site = Site::start().await;
    site.visitor().sign_up("old@example.com", "").await;
    assert!(site.admin().await.get(MAIL).await.json()["setup"].is_null());
    site.kill();
    let smtp = Smtp::start();
    let (_site, admin) = ready(smtp.serving(site)).await;
    admin.post(&format!("{SUBSCRIBERS}/unasked"), json!({"ask": false})).await;
    admin.mail(&admin.mailable("news", json!({})).await, "").await;
    admin.outbox_settles().await;
    assert_eq!(smtp.messages().iter().map(|message| message.header("subject")).collect::<Vec<_>>(), ["Title of news"]);
}

#[tokio::test]
async fn restoring_an_older_backup_brings_back_nobody_who_has_left() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.import_subscribers("a@example.com\nb@example.com").await.json();
    let backup = admin.get("/api/ui/admin/backup").await.bytes;
    admin.post(LEAVE, json!({"token": tokens(&site).await[0]})).await.json();
    admin.send_files("/api/ui/admin/restore", &[("backup.zip", &backup)]).await.json();
    assert_eq!(admin.subscribers().await, ["b@example.com  accepted"]);
    assert_eq!(admin.import_subscribers("a@example.com").await.json()["added"], 0);
}

#[tokio::test]
async fn a_request_that_never_arrived_is_not_counted_and_its_week_starts_when_it_is_sent() {
    let mut site = Site::start().await;
    site.visitor().sign_up("old@example.com", "").await;
    site.kill();
    let smtp = Smtp::start();
    smtp.set_rules(json!({"pat@example.com": "550 5.1.1 Not yet", "old@example.com": "550 5.1.1 Not yet"}));
    let (site, admin) = ready(smtp.serving(site)).await;
    admin.post(&format!("{SUBSCRIBERS}/unasked"), json!({"ask": true})).await;
    for hours in [0, 2, 4, 6] {
        site.set_clock(Duration::from_hours(hours));
        admin.sign_up("pat@example.com", "").await;
        admin.outbox_settles().await;
    }
    assert_eq!(smtp.read("commands").matches("pat@").count(), 4);
    assert_eq!(admin.get(MAIL).await.json()["confirmations"]["refused"], 2);

    smtp.set_rules(json!({"old@example.com": "550 5.1.1 Not yet"}));
    site.set_clock(Duration::from_hours(6 * 24));
    let admin = site.admin().await;
    admin.post(&format!("{MAIL}/confirmations"), json!({"from": "refused"})).await;
    admin.outbox_settles().await;
    site.set_clock(Duration::from_hours(12 * 24));
    let admin = site.admin().await;
    eventually("it can be asked again", async || admin.subscribers().await[0] == "old@example.com  unasked").await;
    admin.post(CONFIRM, smtp.message(1).await.link(PAGE)).await.json();
    assert_eq!(smtp.recipients(), ["pat@example.com"]);
}
