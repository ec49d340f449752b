use crate::harness::{POSTS, Site, post};
use reqwest::Method;
use serde_json::json;
use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};
use tokio::sync::mpsc;

#[tokio::test(flavor = "multi_thread")]
async fn no_acknowledged_post_is_lost_over_twenty_kills() {
    let mut site = Site::start().await;
    let mut admin = site.admin().await;
    let mut acknowledged = Vec::new();
    for round in 0..20 {
        let (sender, mut saved) = mpsc::unbounded_channel();
        for writer in 0..3 {
            let (admin, sender) = (admin.clone(), sender.clone());
            tokio::spawn(async move {
                for slug in (0..).map(|n| format!("post-{round}-{writer}-{n}")) {
                    let request =
                        admin.request(Method::POST, POSTS).json(&post(&slug, json!({"content": slug.repeat(500)})));
                    let Ok(response) = request.send().await else { return };
                    sender.send((slug, response.status())).unwrap();
                }
            });
        }
        drop(sender);
        for _ in 0..=round % 5 {
            acknowledged.push(saved.recv().await.unwrap());
        }
        site.kill();
        while let Some(answer) = saved.recv().await {
            acknowledged.push(answer);
        }
        site.launch();
        admin.url = site.url.clone();
    }
    let stored = admin.get("/api/blog-posts").await.list();
    for (slug, status) in acknowledged {
        assert_eq!(status, 201, "{slug}");
        assert!(stored.iter().any(|post| post["slug"] == slug && post["content"] == slug.repeat(500)), "{slug}");
    }
}

#[tokio::test]
async fn a_client_that_never_finishes_its_request_is_dropped() {
    let site = Site::start().await;
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nHost: x").unwrap();
    assert_eq!(site.visitor().get("/").await.status, 200);
    stream.read_to_end(&mut Vec::new()).expect("the server closes the connection");
}

#[tokio::test]
async fn a_flood_of_renders_is_shed_while_cached_pages_are_served() {
    let site = Site::start().await;
    let visitor = site.visitor();
    let tags: Vec<_> = (0..100).map(|n| format!("t{n}")).collect();
    site.admin().await.create(post("tagged", json!({"tags": tags.join(",")}))).await;
    visitor.get("/sibo").await;
    let listings = |tag| ["", "blog-post", "research-paper"].map(|kind| format!("/research?tag={tag}&type={kind}"));
    let paths: Vec<_> = tags.iter().flat_map(listings).collect();
    let (flood, cached) =
        tokio::join!(futures_util::future::join_all(paths.iter().map(|path| visitor.get(path))), visitor.get("/sibo"));
    assert_eq!(cached.status, 200);
    let shed: Vec<_> = flood.iter().filter(|reply| reply.status != 200).collect();
    assert!(!shed.is_empty() && shed.iter().all(|reply| reply.status == 503 && reply.header("retry-after") == "3"));
    assert!(shed[0].text().contains("<h1>This page cannot be loaded"));
    assert_eq!(visitor.get("/ibs").await.status, 200);
}

#[tokio::test]
#[ignore = "needs Linux user namespaces; scripts/test runs it where there are some"]
async fn a_full_disk_gives_a_clear_error_and_then_recovers() {
    let mut site = Site::on_sqlite();
    let mount = "mkdir data && mount -t tmpfs -o size=6m disk data && exec \"$0\"";
    site.launch_as(site.through(&["unshare", "--map-root-user", "--mount", "sh", "-c", mount]));
    let admin = site.admin().await;
    admin.create(post("before", json!({}))).await;
    admin.get("/research/blog/before").await;

    let filler = format!("/proc/{}/cwd/data/filler", site.pid());
    fs::write(&filler, vec![1; 6 << 20]).expect_err("the disk fills up");
    admin.post(POSTS, post("during", json!({}))).await.refused(503, "disk is full");
    site.visitor().analyze("Calprotectin 12 ug/g <50").await.refused(503, "disk is full");
    admin.get("/healthz").await.refused(503, "disk is full");
    site.admin().await;
    let admin = site.admin().await;
    for path in ["/research/blog/before", "/sibo", "/api/blog-posts", "/api/ui/admin/export"] {
        assert_eq!(admin.get(path).await.status, 200, "{path}");
    }

    fs::remove_file(filler).unwrap();
    assert_eq!(admin.get("/healthz").await.status, 200);
    admin.create(post("during", json!({}))).await;
    site.visitor().analyze("Calprotectin 12 ug/g <50").await.json();
    assert_eq!(admin.get(POSTS).await.list().len(), 2);
}

#[test]
#[ignore = "needs Linux user namespaces; scripts/test runs it where there are some"]
fn a_start_or_a_backup_on_a_full_disk_says_so() {
    for command in ["serve", "backup elsewhere.zip"] {
        let script = format!(
            "mkdir data && mount -t tmpfs -o size=2m disk data && \"$0\" check && ! cat /dev/zero > data/filler 2> /dev/null && exec \"$0\" {command}"
        );
        let site = Site::on_sqlite();
        let output = site.through(&["unshare", "--map-root-user", "--mount", "sh", "-c", &script]).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.starts_with("error: the disk that holds data is full"), "{command}: {error}");
    }
}
