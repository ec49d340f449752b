use crate::harness::{
    Client, POSTS, Site, eventually,
    smtp::{MAIL, Smtp, ready},
};
use jiff::SignedDuration as Duration;
use sea_orm::ConnectionTrait;
use serde_json::{Value, json};

async fn batch(admin: &Client) -> String {
    format!("{MAIL}/{}", admin.latest_mailing().await["unsent"]["batch"].as_str().unwrap())
}

async fn figures(admin: &Client) -> Value {
    let mailing = admin.latest_mailing().await;
    let unsent = &mailing["unsent"];
    json!([mailing["sent"], unsent["waiting"], unsent["put_off"], unsent["stopped"], unsent["refused"]])
}

/// Waits until the latest mailing has these many sent, waiting, put off, stopped and refused.
async fn reaches(admin: &Client, expected: [u32; 5]) {
    eventually(&format!("the figures are {expected:?}"), async || figures(admin).await == json!(expected)).await;
}

async fn problem_is(admin: &Client, words: &str) {
    let shows =
        async || admin.get(MAIL).await.json()["problem"].as_str().is_some_and(|problem| problem.contains(words));
    eventually(words, shows).await;
}

#[tokio::test]
async fn a_server_that_is_down_or_refuses_the_sender_costs_no_message() {
    let mut smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    smtp.stop();
    let mut readers = admin.mail_to_readers(3).await;
    assert_eq!(admin.sign_up("z@example.com", "").await, 202);
    problem_is(&admin, "Cannot connect to 127.0.0.1").await;

    smtp.set_rules(json!({"sender": "550 5.7.1 Verify your domain"}));
    smtp.resume();
    site.set_clock(Duration::from_mins(6));
    problem_is(&admin, "550 5.7.1 Verify your domain").await;
    reaches(&admin, [0, 3, 0, 0, 0]).await;

    smtp.set_rules(json!({}));
    site.set_clock(Duration::from_mins(12));
    admin.outbox_settles().await;
    // Someone is waiting for it, so it goes first.
    assert_eq!(smtp.message(1).await.to, ["z@example.com"]);
    readers.push("z@example.com".into());
    assert_eq!(smtp.recipients(), readers);
    assert!(admin.get(MAIL).await.json()["problem"].is_null());
}

#[tokio::test]
async fn a_temporary_refusal_is_tried_again_ever_later_and_a_permanent_one_is_shown() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    smtp.set_rules(json!({"reader000@example.com": "451 4.7.1 Greylisted", "reader001@example.com": "550 5.1.1 No reader001@example.com here"}));
    let readers = admin.mail_to_readers(4).await;
    reaches(&admin, [2, 0, 1, 0, 1]).await;
    let batch = batch(&admin).await;
    let failures = admin.get(&batch).await.json();
    assert_eq!(
        failures[1],
        json!({"email": readers[1], "problem": "The mail server said: 550 5.1.1 No reader001@example.com here", "next_try": null})
    );

    let next_try =
        async || admin.get(&batch).await.json()[0]["next_try"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    for minutes in [2, 4, 8] {
        let due = next_try().await;
        site.set_clock(due.duration_since(jiff::Timestamp::now()) + Duration::from_secs(1));
        eventually("it is put off again", async || {
            next_try().await.duration_since(due) >= Duration::from_mins(minutes)
        })
        .await;
        assert!(next_try().await.duration_since(due) < Duration::from_mins(minutes * 2));
    }
    let tries = |reader: &str| smtp.read("commands").matches(reader).count();
    assert_eq!([tries(&readers[0]), tries(&readers[1])], [4, 1]);

    site.database("site.sqlite").await.execute_unprepared("UPDATE outbox SET tries = 25").await.unwrap();
    site.set_clock(Duration::from_hours(1));
    reaches(&admin, [2, 0, 0, 0, 2]).await;
    assert!(admin.shows(&batch, "Given up after three days").await);
    smtp.set_rules(json!({}));
    admin.post(&batch, json!({"from": "refused"})).await;
    reaches(&admin, [4, 0, 0, 0, 0]).await;
    assert_eq!(smtp.recipients(), readers);
    assert!(!site.log().contains("reader0"));
}

#[tokio::test]
async fn a_message_refused_at_its_end_is_tried_again() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    smtp.set_rules(json!({"data": "454 Throttled"}));
    let readers = admin.mail_to_readers(2).await;
    reaches(&admin, [0, 0, 2, 0, 0]).await;
    smtp.set_rules(json!({}));
    site.set_clock(Duration::from_mins(2));
    reaches(&admin, [2, 0, 0, 0, 0]).await;
    assert_eq!(smtp.recipients(), readers);
}

#[tokio::test]
async fn a_slow_server_holds_up_no_page_and_is_given_ten_minutes() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    smtp.set_rules(json!({"hold": "reader000@example.com"}));
    admin.mail_to_readers(1).await;
    smtp.message(1).await;
    site.set_clock(Duration::from_mins(9));
    assert_eq!([admin.get("/ibs").await.status, admin.sign_up("new@example.com", "").await], [200, 202]);
    assert_eq!(figures(&admin).await, json!([0, 1, 0, 0, 0]));
    site.set_clock(Duration::from_mins(11));
    reaches(&admin, [0, 0, 1, 0, 0]).await;
    assert!(admin.shows(&batch(&admin).await, "No answer came").await);
    assert_eq!(smtp.message(2).await.to, ["new@example.com"]);
}

#[tokio::test]
async fn a_kill_repeats_only_the_message_on_its_way_and_a_stop_repeats_none() {
    for is_killed in [true, false] {
        let smtp = Smtp::start();
        let (mut site, admin) = smtp.site().await;
        let held = "reader010@example.com";
        smtp.set_rules(json!({"hold": held}));
        let mut readers = admin.mail_to_readers(60).await;
        eventually("it is on its way", async || smtp.recipients().contains(&held.into())).await;
        if is_killed {
            site.kill();
            smtp.set_rules(json!({}));
            readers.insert(10, held.into());
        } else {
            let mut server = site.terminate();
            let address = site.url.replace("http://", "");
            eventually("it stops listening", async || std::net::TcpStream::connect(&address).is_err()).await;
            smtp.set_rules(json!({}));
            assert!(server.wait().unwrap().success());
        }
        site.set_clock(Duration::from_mins(1));
        site.launch();
        reaches(&site.admin().await, [60, 0, 0, 0, 0]).await;
        assert_eq!(smtp.recipients(), readers);
        let copies: Vec<_> = smtp.messages().into_iter().filter(|message| message.to == [held]).collect();
        assert!(copies.iter().all(|copy| copy.header("message-id") == copies[0].header("message-id")));
    }
}

#[tokio::test]
async fn a_mailing_keeps_its_pace_can_be_stopped_and_skips_whoever_leaves() {
    let smtp = Smtp::start();
    let (site, admin) = ready(smtp.serving(Site::new().await).with("GUTGUIDE_MAIL_PER_MINUTE", "1")).await;
    admin.mail_to_readers(4).await;
    reaches(&admin, [1, 3, 0, 0, 0]).await;
    site.set_clock(Duration::from_secs(61));
    reaches(&admin, [2, 2, 0, 0, 0]).await;
    let sent = |number: usize| jiff::fmt::rfc2822::parse(smtp.messages()[number].header("date")).unwrap();
    assert!(sent(1).duration_since(&sent(0)) >= Duration::from_secs(59));

    admin.post(&batch(&admin).await, json!({"from": "waiting"})).await;
    site.set_clock(Duration::from_mins(5));
    admin.sign_up("z@example.com", "").await;
    assert_eq!(smtp.message(3).await.to, ["z@example.com"]);
    reaches(&admin, [2, 0, 0, 2, 0]).await;
    let (everyone, mailed) = (admin.get("/api/ui/admin/subscribers").await.list(), smtp.recipients());
    let leaver = everyone.iter().find(|row| !mailed.iter().any(|email| row["email"] == **email)).unwrap();
    admin.post("/api/ui/newsletter/unsubscribe", json!({"token": leaver["token"]})).await.json();
    admin.post(&batch(&admin).await, json!({"from": "stopped"})).await;
    site.set_clock(Duration::from_mins(10));
    reaches(&admin, [3, 0, 0, 0, 0]).await;
    assert!(!smtp.recipients().iter().any(|email| leaver["email"] == **email));
}

#[tokio::test]
async fn a_quota_holds_the_mailing_and_does_not_burn_through_its_readers() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    smtp.set_rules(json!({"data": "550 5.4.5 Daily quota exceeded"}));
    admin.mail_to_readers(40).await;
    problem_is(&admin, "Daily quota exceeded").await;
    assert_eq!(admin.latest_mailing().await["unsent"]["refused"], 5);
    smtp.set_rules(json!({}));
    site.set_clock(Duration::from_mins(10));
    reaches(&admin, [35, 0, 0, 0, 5]).await;
}

#[tokio::test]
async fn neither_dead_addresses_nor_a_limit_on_each_connection_slow_a_mailing() {
    let smtp = Smtp::start();
    let (site, admin) = smtp.site().await;
    let mut rules = json!({"each_connection": 2});
    (0..10).for_each(|number| rules[format!("reader{number:03}@example.com")] = json!("550 5.1.1 No such user"));
    smtp.set_rules(rules);
    admin.mail_to_readers(30).await;
    reaches(&admin, [20, 0, 0, 0, 10]).await;
    assert!(!site.log().contains("cannot send mail"));
}

#[tokio::test]
async fn taking_a_post_off_the_site_stops_its_mail() {
    let smtp = Smtp::start();
    let (site, admin) = ready(smtp.serving(Site::new().await).with("GUTGUIDE_MAIL_PER_MINUTE", "1")).await;
    admin.mail_to_readers(3).await;
    reaches(&admin, [1, 2, 0, 0, 0]).await;
    admin.delete(&format!("{POSTS}/1")).await;
    site.set_clock(Duration::from_mins(2));
    reaches(&admin, [1, 0, 0, 2, 0]).await;
    admin.post(&batch(&admin).await, json!({"from": "stopped"})).await.refused(409, "no longer public");
}
