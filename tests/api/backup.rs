use crate::harness::{POSTS, Site, assert_furnished, eventually, furnish, post};
use serde_json::json;
use std::{fs, io::Cursor};

/// A furnished site on SQLite, still running, and its backup.
async fn backed_up() -> (Site, Vec<u8>) {
    let mut site = Site::on_sqlite();
    site.launch();
    furnish(&site).await;
    assert!(site.run(&["backup", "backup.zip"]).status.success());
    let bytes = fs::read(site.path("backup.zip")).unwrap();
    (site, bytes)
}

/// On PostgreSQL this moves a site there from SQLite, and back again.
#[tokio::test]
async fn a_backup_restores_everything_on_either_database() {
    let (_source, backup) = backed_up().await;
    let mut second = Site::new().await;
    second.write("backup.zip", backup);
    assert!(second.run(&["restore", "backup.zip"]).status.success());
    second.launch();
    second.visitor().analyze("Calprotectin 12 ug/g <50").await.json();
    let download = second.admin().await.get("/api/ui/admin/backup").await.bytes;
    assert_furnished(&second).await;
    let archive = zip::ZipArchive::new(Cursor::new(&download)).unwrap();
    assert_eq!(archive.len(), 15, "13 tables, one override and the manifest: no reports or sessions");

    let mut third = Site::on_sqlite();
    third.write("backup.zip", &download);
    assert!(third.run(&["restore", "backup.zip"]).status.success());
    third.launch();
    assert_furnished(&third).await;
}

#[tokio::test]
async fn a_restore_overwrites_only_when_asked_and_never_from_a_damaged_file() {
    let (_source, backup) = backed_up().await;
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.create(post("mine", json!({}))).await;
    let before = admin.get(POSTS).await.json();
    site.write("backup.zip", &backup);
    assert!(site.refusal(&["restore", "backup.zip"]).contains("--force"));

    // It is restored after the posts and pictures, so they have been written by then.
    let at =
        zip::ZipArchive::new(Cursor::new(&backup)).unwrap().by_name("subscribers.jsonl").unwrap().data_start().unwrap();
    let mut flipped = backup.clone();
    flipped[at as usize + 40] ^= 0x10;
    for damaged in
        [flipped, backup[..backup.len() / 2].to_vec(), admin.get("/api/ui/admin/export").await.bytes, Vec::new()]
    {
        site.write("damaged.zip", damaged);
        assert!(site.refusal(&["restore", "--force", "damaged.zip"]).contains("nothing was changed"));
        assert_eq!(admin.get(POSTS).await.json(), before);
        assert!(!site.path("data/content").exists());
    }

    site.write("data/content/notes.txt", "Quillfeather");
    assert!(site.run(&["restore", "--force", "backup.zip"]).status.success());
    assert!(crate::harness::contains(&site.written(), b"Quillfeather"), "the old folder is set aside");
    eventually("the running site shows it", async || admin.get("/").await.text().contains("Belly Book")).await;
    assert_eq!(admin.get("/research/blog/mine").await.status, 404);
}

#[test]
fn a_backup_from_a_newer_version_is_refused() {
    let site = Site::on_sqlite();
    let mut archive = zip::ZipWriter::new(fs::File::create(site.path("future.zip")).unwrap());
    archive.start_file("manifest.json", zip::write::SimpleFileOptions::default()).unwrap();
    serde_json::to_writer(&mut archive, &json!({"format": "gutguide-backup", "version": 99})).unwrap();
    archive.finish().unwrap();
    assert!(site.refusal(&["restore", "future.zip"]).contains("newer version"));
}

#[tokio::test]
async fn a_backup_replaces_only_an_earlier_backup_and_only_from_a_real_site() {
    let (site, _) = backed_up().await;
    assert!(site.run(&["backup", "backup.zip"]).status.success());
    assert!(site.refusal(&["backup", "log"]).contains("not a backup"));
    assert!(site.refusal(&["backup", "backup.zip", "--data-dir", "typo"]).contains("no site in typo"));
}

#[tokio::test]
async fn the_admin_restores_a_backup_but_none_that_is_damaged_or_would_stop_the_next_start() {
    let (from, to) = (Site::start().await, Site::start().await);
    crate::harness::furnish_imports(&from).await;
    let (source, admin) = (from.admin().await, to.admin().await);
    let sound = source.get("/api/ui/admin/backup").await.bytes;
    from.write("data/content/tests.toml", "colour = 1");
    let unsound = source.get("/api/ui/admin/backup").await.bytes;
    admin.create(post("before", json!({}))).await;
    let restore = async |bytes: &[u8]| admin.send_files("/api/ui/admin/restore", &[("a.zip", bytes)]).await;
    restore(&sound[..200]).await.refused(422, "damaged");
    restore(&unsound).await.refused(422, "need mending");
    assert_eq!(admin.get("/blog/before").await.status, 200);
    assert_eq!(restore(&sound).await.json()["needs_restart"], false);
    assert_eq!(admin.get("/blog/before").await.status, 404);
    crate::harness::assert_imports_furnished(&to).await;
}

#[tokio::test]
async fn a_backup_holds_the_newsletter_and_its_links_but_not_the_outbox() {
    let smtp = crate::harness::smtp::Smtp::start();
    smtp.set_rules(json!({"gone@example.com": "550 No such user", "later@example.com": "451 Later"}));
    let (site, admin) = smtp.site().await;
    let links = crate::harness::furnish_mail(&site, &smtp).await;
    let backup = admin.get("/api/ui/admin/backup").await.bytes;
    let other = Site::start().await;
    for admin in [admin, other.admin().await] {
        admin.send_files("/api/ui/admin/restore", &[("a.zip", &backup)]).await.json();
        crate::harness::assert_mail_furnished(&admin, &links).await;
        assert_eq!(admin.latest_mailing().await["unsent"]["put_off"], 0);
    }
}
