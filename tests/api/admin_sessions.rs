use crate::harness::{PASSWORD, POSTS, Reply, Site, contains};
use jiff::SignedDuration as Duration;
use serde_json::json;

const NEW_PASSWORD: &str = "a different long password";

#[tokio::test]
async fn every_admin_route_needs_a_token() {
    let site = Site::start().await;
    let document = site.visitor().get("/api/openapi.json").await.json();
    let paths = document["paths"].as_object().unwrap().iter();
    let mut checked = 0;
    for (path, methods) in paths.filter(|(path, _)| path.contains("/admin/") && !path.ends_with("/login")) {
        for method in methods.as_object().unwrap().keys() {
            for client in [site.visitor(), site.visitor().with("authorization", "Bearer no")] {
                let request = client.request(method.to_uppercase().parse().unwrap(), &path.replace("{id}", "1"));
                Reply::of(request).await.refused(401, "log in");
                checked += 1;
            }
        }
    }
    assert!(checked > 30);
}

#[tokio::test]
async fn a_session_survives_a_restart_is_stored_hashed_and_ends_at_logout() {
    let mut site = Site::start().await;
    site.visitor().log_in("guess").await.refused(401, "not right");
    let token = site.visitor().log_in(PASSWORD).await.json()["token"].as_str().unwrap().to_owned();
    site.restart();
    let admin = site.visitor().with("authorization", &format!("Bearer {token}"));
    assert_eq!(admin.get(POSTS).await.status, 200);
    assert!(!contains(&site.written(), token.as_bytes()) && !contains(&site.written(), PASSWORD.as_bytes()));
    assert_eq!(admin.post("/api/admin/logout", json!({})).await.status, 204);
    assert_eq!(admin.get(POSTS).await.status, 401);
}

#[tokio::test]
async fn a_session_ends_after_eight_idle_hours_or_seven_days() {
    let site = Site::start().await;
    let (busy, idle) = (site.admin().await, site.admin().await);
    for hours in (7..168).step_by(7) {
        site.set_clock(Duration::from_hours(hours));
        assert_eq!(busy.get(POSTS).await.status, 200, "{hours}");
        if hours == 7 {
            site.set_clock(Duration::from_mins(8 * 60 + 1));
            assert_eq!(idle.get(POSTS).await.status, 401);
        }
    }
    site.set_clock(Duration::from_hours(168));
    assert_eq!(busy.get(POSTS).await.status, 401);
}

#[tokio::test]
async fn the_first_start_prints_a_password_once_and_each_change_ends_all_sessions() {
    let mut site = Site::new().await.with("GUTGUIDE_ADMIN_PASSWORD", "");
    let first =
        site.launch().lines().find_map(|line| line.strip_prefix("The admin password is ").map(String::from)).unwrap();
    site.kill();
    assert!(!site.launch().contains("password"));
    assert!(!site.log().contains(&first));

    let admin = site.visitor().logged_in(&first).await;
    let change = async |current: &str, new: &str| {
        admin.put("/api/ui/admin/password", json!({"current": current, "new": new})).await
    };
    change("wrong", NEW_PASSWORD).await.refused(422, "current password");
    change(&first, "short").await.refused(422, "12 characters");
    assert_eq!(change(&first, NEW_PASSWORD).await.status, 204);
    assert_eq!(admin.get(POSTS).await.status, 401);

    let admin = site.visitor().logged_in(NEW_PASSWORD).await;
    site.write("typed", format!("{PASSWORD}\n"));
    let typed = std::fs::File::open(site.path("typed")).unwrap();
    assert!(site.command(&["set-password"]).stdin(typed).output().unwrap().status.success());
    assert_eq!(admin.get(POSTS).await.status, 401);
    assert_eq!(site.visitor().log_in(NEW_PASSWORD).await.status, 401);
    assert_eq!(site.visitor().log_in(PASSWORD).await.status, 200);
}

#[tokio::test]
async fn the_environments_password_cannot_be_changed_elsewhere() {
    let mut site = Site::start().await;
    let mut admin = site.admin().await;
    assert!(site.refusal(&["set-password"]).contains("GUTGUIDE_ADMIN_PASSWORD"));
    admin
        .put("/api/ui/admin/password", json!({"current": PASSWORD, "new": NEW_PASSWORD}))
        .await
        .refused(409, "GUTGUIDE_ADMIN_PASSWORD");
    site = site.with("GUTGUIDE_ADMIN_PASSWORD", NEW_PASSWORD);
    site.restart();
    admin.url = site.url.clone();
    assert_eq!(admin.get(POSTS).await.status, 401);
}
