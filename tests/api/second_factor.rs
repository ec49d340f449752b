use crate::harness::{Client, PASSWORD, POSTS, Reply, Site, contains};
use jiff::{SignedDuration as Duration, Timestamp};
use serde_json::{Value, json};

const FACTOR: &str = "/api/ui/admin/second-factor";

/// An authenticator app, on the same clock as its site.
pub(crate) struct Phone {
    pub secret: String,
    pub ahead: Duration,
}

impl Phone {
    pub(crate) fn code(&self) -> String {
        let secret = totp_rs::Secret::try_from_base32(&self.secret).unwrap();
        let app = totp_rs::Builder::new().with_secret(secret).build().unwrap();
        app.generate((Timestamp::now() + self.ahead).as_second() as u64).to_string()
    }

    fn code_after(&mut self, site: &Site, minutes: i64) -> String {
        self.ahead += Duration::from_mins(minutes);
        site.set_clock(self.ahead);
        self.code()
    }
}

async fn new_phone(admin: &Client, ahead: Duration) -> Phone {
    let proposal = admin.post(&format!("{FACTOR}/proposal"), json!({})).await.json();
    Phone { secret: proposal["secret"].as_str().unwrap().into(), ahead }
}

async fn enroll(admin: &Client, phone: &Phone, password: &str, code: &str) -> Reply {
    admin
        .put(FACTOR, json!({"password": password, "code": code, "secret": phone.secret, "new_code": phone.code()}))
        .await
}

pub(crate) async fn turn_on(admin: &Client) -> (Phone, Vec<String>) {
    let phone = new_phone(admin, Duration::ZERO).await;
    let codes = enroll(admin, &phone, PASSWORD, "").await.json()["codes"].take();
    (phone, serde_json::from_value(codes).unwrap())
}

pub(crate) async fn log_in(site: &Site, code: impl Into<Value>) -> Reply {
    site.visitor().post("/api/admin/login", json!({"password": PASSWORD, "code": code.into()})).await
}

#[tokio::test]
async fn while_it_is_off_any_code_is_ignored() {
    let site = Site::start().await;
    for code in [json!("123456"), json!(1), json!(null), json!({"a": []})] {
        assert_eq!(log_in(&site, code).await.json().as_object().unwrap().keys().collect::<Vec<_>>(), ["token"]);
    }
    assert!(site.visitor().log_in("wrong").await.refused(401, "password is not right")["fields"].is_null());
}

#[tokio::test]
async fn turning_it_on_takes_the_password_and_a_code_and_ends_other_sessions() {
    let site = Site::start().await;
    let (admin, other) = (site.admin().await, site.admin().await);
    let late = new_phone(&admin, Duration::from_mins(5)).await;
    enroll(&admin, &late, PASSWORD, "").await.refused(422, "clock");
    enroll(&admin, &Phone { ahead: Duration::ZERO, ..late }, "wrong", "").await.refused(422, "current password");
    assert_eq!(admin.get(FACTOR).await.json()["is_on"], false);

    let (phone, recovery) = turn_on(&admin).await;
    assert_eq!([admin.get(POSTS).await.status, other.get(POSTS).await.status], [200, 401]);
    assert!(site.visitor().log_in(PASSWORD).await.refused(401, "Enter the code")["fields"]["code"].is_string());
    let mut backup = zip::ZipArchive::new(std::io::Cursor::new(admin.get("/api/ui/admin/backup").await.bytes)).unwrap();
    for index in 0..backup.len() {
        assert!(!std::io::read_to_string(backup.by_index(index).unwrap()).unwrap().contains(&phone.secret));
    }
    assert!(!site.log().contains(&phone.secret) && !contains(&site.written(), recovery[0].replace('-', "").as_bytes()));
}

#[tokio::test]
async fn each_code_works_once_even_when_sent_twice_at_a_time() {
    let mut site = Site::start().await;
    let (mut phone, recovery) = turn_on(&site.admin().await).await;
    let code = phone.code_after(&site, 2);
    // A wrong password must not use it up.
    site.visitor().post("/api/admin/login", json!({"password": "wrong", "code": code})).await.refused(401, "password");
    for code in [format!("{} {}", &code[..3], &code[3..]), recovery[0].to_lowercase()] {
        let (one, other) = tokio::join!(log_in(&site, code.clone()), log_in(&site, code));
        assert_eq!([one.status.min(other.status), one.status.max(other.status)], [200, 401]);
    }
    site.restart();
    log_in(&site, code).await.refused(401, "has been used");
    let unused = phone.code_after(&site, 2);
    let token = log_in(&site, phone.code_after(&site, 2).parse::<u32>().unwrap()).await.json()["token"].take();
    log_in(&site, unused).await.refused(401, "not right");
    let admin = site.visitor().with("authorization", &format!("Bearer {}", token.as_str().unwrap()));
    assert_eq!(admin.get(FACTOR).await.json(), json!({"is_on": true, "recovery_codes_left": 9}));
}

#[tokio::test]
async fn wrong_codes_bring_ever_longer_waits_that_a_recovery_code_skips() {
    let mut site = Site::start().await;
    let (mut phone, recovery) = turn_on(&site.admin().await).await;
    for _ in 0..5 {
        log_in(&site, "guess").await.refused(401, "not right");
    }
    for minutes in [1, 2, 3, 5] {
        phone.code_after(&site, minutes);
        log_in(&site, "guess").await.refused(401, "not right");
    }
    site.restart();
    let reply = log_in(&site, phone.code_after(&site, 5)).await;
    reply.refused(429, "too many wrong codes");
    assert!((100..=181).contains(&reply.header("retry-after").parse::<u32>().unwrap()));
    log_in(&site, recovery[0].clone()).await.json();
    log_in(&site, phone.code()).await.json();
}

#[tokio::test]
async fn changing_the_password_or_the_factor_asks_for_the_current_ones() {
    let mut site = Site::start().await;
    site.env.push(("GUTGUIDE_ADMIN_PASSWORD", String::new()));
    site.restart();
    let admin = site.admin().await;
    let (mut old, recovery) = turn_on(&admin).await;
    let change = |code: &str| json!({"current": PASSWORD, "new": "another long password", "code": code});
    admin.put("/api/ui/admin/password", change("")).await.refused(422, "Enter the code");
    for action in ["off", "recovery-codes"] {
        let path = format!("{FACTOR}/{action}");
        admin.post(&path, json!({"password": PASSWORD, "code": ""})).await.refused(422, "Enter the code");
        admin.post(&path, json!({"password": "wrong", "code": recovery[0]})).await.refused(422, "current password");
    }
    let code = old.code_after(&site, 1);
    let mut new = new_phone(&admin, old.ahead).await;
    enroll(&admin, &new, PASSWORD, &new.code()).await.refused(422, "not right");
    let second = enroll(&admin, &new, PASSWORD, &code).await.json()["codes"].take();
    let current = json!({"password": PASSWORD, "code": new.code_after(&site, 1)});
    let third = admin.post(&format!("{FACTOR}/recovery-codes"), current).await.json()["codes"].take();
    for outdated in [json!(old.code_after(&site, 1)), json!(recovery[1]), second[0].clone()] {
        log_in(&site, outdated).await.refused(401, "not right");
    }

    assert_eq!(admin.put("/api/ui/admin/password", change(third[0].as_str().unwrap())).await.status, 204);
    let login = json!({"password": "another long password", "code": third[1]});
    let token = site.visitor().post("/api/admin/login", login).await.json()["token"].take();
    let admin = site.visitor().with("authorization", &format!("Bearer {}", token.as_str().unwrap()));
    admin.post(&format!("{FACTOR}/off"), json!({"password": "another long password", "code": third[2]})).await;
    site.visitor().log_in("another long password").await.json();
}

#[tokio::test]
async fn a_command_turns_it_off_while_the_site_runs() {
    let site = Site::start().await;
    turn_on(&site.admin().await).await;
    for words in ["is now off", "was already off"] {
        assert!(contains(&site.run(&["disable-second-factor"]).stdout, words.as_bytes()));
    }
    site.visitor().log_in(PASSWORD).await.json();
    assert!(Site::on_sqlite().refusal(&["disable-second-factor"]).contains("there is no site"));
}
