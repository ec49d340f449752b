use crate::harness::{
    Client, POSTS, Site, png, post,
    wordpress::{export, item, meta},
    zipped,
};
use serde_json::{Value, json};

async fn import(admin: &Client, items: &[String]) -> Value {
    admin.import(&[("blog.xml", export(items).as_bytes())], "").await.json()
}

async fn public(admin: &Client, slug: &str) -> Value {
    admin.get(&format!("/api/blog-posts/slug/{slug}")).await.json()
}

#[tokio::test]
async fn posts_and_pages_arrive_with_their_state_and_their_old_addresses() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.create(post("taken", json!({}))).await;
    let details = [
        ("title", "<![CDATA[Oats &amp; <em>10<sup>9</sup></em> bugs]]>"),
        ("excerpt:encoded", "<![CDATA[<p>On 1<sup>1</sup>/<sub>2</sub> oats.</p>]]>"),
        ("category domain=\"category\"", "Uncategorized"),
        ("category domain=\"post_tag\"", "Oats, rolled"),
        ("category domain=\"post_format\"", "Aside"),
        ("wp:postmeta", &meta("_wp_old_slug", "porridge")),
    ];
    let items = [
        item(1, "oats", "Words", &details),
        item(2, "later", "Words", &[("wp:status", "future"), ("wp:post_date_gmt", "2099-01-01 00:00:00")]),
        item(3, "private", "Words", &[("wp:status", "private")]),
        item(4, "locked", "Words", &[("wp:post_password", "secret")]),
        item(5, "", "Words", &[("wp:status", "draft"), ("wp:post_date_gmt", "0000-00-00 00:00:00")]),
        item(6, "undated", "Words", &[("wp:post_date_gmt", "01/02/2020")]),
        item(7, "empty", "", &[]),
        item(8, "binned", "Words", &[("wp:status", "trash")]),
        item(9, "taken", "Words", &[]),
        item(10, "about", "Us {{not ours}}", &[("wp:post_type", "page"), ("link", "https://old.example/us/about/")]),
        item(
            11,
            "ibs",
            "Ours",
            &[("wp:post_type", "page"), ("link", "https://old.example/ibs/"), ("wp:status", "draft")],
        ),
        item(12, "soup", "Words", &[("wp:post_type", "recipe")]),
    ];
    let preview = admin.import(&[("blog.xml", export(&items).as_bytes())], "dry_run=true").await.json();
    assert_eq!((admin.get(POSTS).await.list().len(), admin.get("/pages/about").await.status), (1, 404));
    let report = import(&admin, &items).await;
    assert_eq!(report, preview);
    let outcomes: Vec<_> =
        report["items"].as_array().unwrap().iter().map(|line| line["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes.join(" "), "skipped public scheduled draft draft draft draft draft public public draft");
    for words in ["recipe (1)", "so it has taken-2", "/ibs, leads to something else"] {
        assert!(report.to_string().contains(words), "{words}");
    }

    let oats = public(&admin, "oats").await;
    let fields = ["title", "summary", "authors", "tags", "publishAt"].map(|name| oats[name].as_str().unwrap());
    assert_eq!(fields, ["Oats & 10^9 bugs", "On 1 1/2 oats.", "The Writer", "Oats rolled", "2020-05-01T10:00:00Z"]);
    assert!(admin.shows("/pages/about", "Us {{not ours}}").await);
    admin.put(&format!("{POSTS}/{}", oats["id"]), post("renamed", json!({}))).await.json();
    for (old, new) in [
        ("/2020/05/oats/", "/research/blog/renamed"),
        ("/2020/05/Porridge?utm=1", "/research/blog/renamed"),
        ("/?p=9", "/research/blog/taken-2"),
        ("/us/about/", "/pages/about"),
        ("/2020/05/private/", ""),
        ("/2020/05/later/", ""),
        ("/ibs", ""),
    ] {
        assert_eq!(admin.get(old).await.header("location"), new, "{old}");
    }
    let again = import(&admin, &items).await;
    assert_eq!([&again["posts"], &again["pages"]], [0, 0]);
}

#[tokio::test]
async fn html_becomes_markdown_that_says_the_same() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let cases = [
        (
            "One\nTwo for $5\n\n<h1>Three<br></h1>\n<ul>\n<li>Four</li>\n</ul>",
            "One  \nTwo for $5\n\n## Three\n\n- Four",
        ),
        ("<!-- wp:paragraph -->\n<p>One\ntwo<br></p>\n<!-- /wp:paragraph --><!-- wp:search /--><!--more-->", "One two"),
        ("10<sup>9</sup> CFU, <s>500</s> 250 mg", "10<sup>9</sup> CFU, <del>500</del> 250 mg"),
        (
            "<table><tr><td>Oats</td><td>40 g</td></tr><tr><th>Rice</th><td>1 | 2</td></tr></table>",
            "|   |   |\n| - | - |\n| Oats | 40 g |\n| Rice | 1 \\| 2 |",
        ),
        (
            "<table><tr><td colspan=2 onclick=x>Both</td></tr></table>",
            "<table><tbody><tr><td colspan=\"2\">Both</td></tr></tbody></table>",
        ),
        (
            "[su_box title=\"A\"]Kept[/su_box] [contact-form-7 id=\"1\"] [sic] [mean n=30]",
            "**A**\n\nKept \\[sic\\] \\[mean n=30\\]",
        ),
        (
            "<iframe src='//video.example/a'></iframe><script>alert(1)</script>",
            "[https://video.example/a](https://video.example/a)",
        ),
        (
            "<a href='https://www.old.example/2020/05/case-0/#top'>Ours</a> <a href='#x'>here</a>",
            "[Ours](/2020/05/case-0/) here",
        ),
        ("<!-- wp:block {\"ref\":99} /-->", "Ask a doctor."),
        (
            "<span style='text-decoration: line-through'>50</span> 10<span style='vertical-align: super'>9</span> 1<small>1/2</small>",
            "<del>50</del> 10<sup>9</sup> 1 1/2",
        ),
        ("Shown<div style='display: none'>50 g</div><!-- wp:block {\"ref\":97} /-->", "Shown"),
        ("20[mfn]5 trials[/mfn] mg [one_half]5[/one_half][one_half]10[/one_half]", "20 (5 trials) mg 5 10"),
        (
            "[tab title=\"Kids\"]1 g[/tab][tab title=\"Adults\"]5 g[/tab]\n\n[ratings]",
            "**Kids**\n\n1 g\n\n**Adults**\n\n5 g",
        ),
        ("<b>Dose:</b>5 mg<!--nextpage-->Next", "<strong>Dose:</strong>5 mg\n\nNext"),
        ("<a href='/2020/05/go/'>Buy</a>", "<a href=\"https://shop.example/a\" rel=\"sponsored\">Buy</a>"),
        ("<pre>a<br>  [gallery]</pre>", "```\na\n  [gallery]\n```"),
    ];
    let mut items: Vec<_> = (0..).zip(cases).map(|(n, (html, _))| item(n, &format!("case-{n}"), html, &[])).collect();
    items.push(item(97, "unfinished", "Secret", &[("wp:post_type", "wp_block"), ("wp:status", "draft")]));
    let shop = meta("_ta_destination_url", "https://shop.example/a");
    items.push(item(96, "go", "", &[("wp:post_type", "thirstylink"), ("wp:postmeta", &shop)]));
    items.push(item(99, "reused", "<p>Ask a doctor.</p>", &[("wp:post_type", "wp_block")]));
    items.push(item(
        98,
        "signs",
        "5~10 g or 2~3, 2*5 or 3*5\n\n&gt; 5 g &lt;RDA or &gt;2 <a href='javascript:alert(1)'>x</a>",
        &[],
    ));
    import(&admin, &items).await;
    for (n, (_, markdown)) in cases.iter().enumerate() {
        assert_eq!(public(&admin, &format!("case-{n}")).await["content"].as_str().unwrap().trim(), *markdown);
    }
    assert!(admin.shows(&format!("/blog/case-{}", cases.len() - 2), "(paid link)").await);
    let html = admin.get("/api/ui/library/articles/signs").await.json()["body"]["html"].take();
    assert_eq!(html, "<p>5~10 g or 2~3, 2*5 or 3*5</p>\n<p>&gt; 5 g &lt;RDA or &gt;2 <a>x</a></p>\n");
}

#[tokio::test]
async fn a_post_with_a_part_for_members_is_a_draft_and_a_moved_blog_makes_no_copies() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let access = |who| meta("_jetpack_newsletter_access", who);
    let items = [
        item(1, "a", "Free<!-- wp:jetpack/paywall /-->Paid", &[]),
        item(2, "b", "[mepr-active rules=\"1\"]Paid[/mepr-active]", &[]),
        item(3, "c", "[et_pb_text disabled=\"on\"]Old[/et_pb_text]", &[]),
        item(4, "d", "Paid", &[("wp:postmeta", &access("paid_subscribers"))]),
        item(
            5,
            "e",
            "A private matter [member]s",
            &[("wp:postmeta", &access("everybody")), ("guid", "https://old.example/?p=5")],
        ),
        item(6, "f", "<!-- wp:block {\"ref\":7} /-->", &[]),
        item(7, "reused", "[mepr-active]Paid[/mepr-active]", &[("wp:post_type", "wp_block")]),
    ];
    import(&admin, &items).await;
    assert_eq!(admin.get("/api/blog-posts").await.list().iter().map(|post| &post["slug"]).collect::<Vec<_>>(), ["e"]);
    let moved = export(&items).replace("https://old", "http://www.old").replace("matter", "affair");
    let again = admin.import(&[("blog.xml", moved.as_bytes())], "").await.json();
    assert!(again["posts"] == 0 && again["items"][4]["notes"][0].as_str().unwrap().contains("not the text"), "{again}");
}

#[tokio::test]
async fn pictures_are_listed_as_missing_until_the_uploads_folder_comes() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let uploads = "https://old.example/wp-content/uploads";
    let html = format!(
        "[caption id=\"a\"]<a href='{uploads}/2020/05/bowl.png'><img alt='A bowl' src='{uploads}/2020/05/bowl-300x200.png?w=9'></a> Breakfast[/caption]
        [gallery] <img src='{uploads}/2019/01/bowl.png'> <img src='https://other.example/a.png'>"
    );
    let address = format!("{uploads}/2020/05/cr%C3%A8me.png");
    let attachment = [("wp:post_type", "attachment"), ("wp:post_parent", "1"), ("wp:attachment_url", &address)];
    let report = import(
        &admin,
        &[item(1, "oats", &html, &[("wp:postmeta", &meta("_thumbnail_id", "2"))]), item(2, "cover", "", &attachment)],
    )
    .await;
    let names = |report: &Value| {
        report["missing_pictures"].as_array().unwrap().iter().map(|one| one["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&report), ["2019/01/bowl.png", "2020/05/bowl-300x200.png", "2020/05/crème.png"]);
    assert!(admin.shows("/blog/oats", "[Picture missing: A bowl]").await && !admin.shows("/research", "/media/").await);

    let zip = zipped(&[
        ("site/uploads/2020/05/bowl.png", &png(7, 2)),
        ("site/uploads/2020/05/crème.png", &png(3, 2)),
        ("site/uploads/sites/2/2019/01/bowl.png", &png(1, 1)),
    ]);
    assert_eq!(names(&admin.import(&[("uploads.zip", &zip)], "").await.json()), ["2019/01/bowl.png"]);
    let oats = public(&admin, "oats").await;
    let first =
        oats["content"].as_str().unwrap().strip_prefix("![A bowl](").unwrap().split_once(")\n\n*Breakfast*").unwrap().0;
    for (address, width) in [(first, 7), (oats["cover"].as_str().unwrap(), 3)] {
        assert_eq!(image::load_from_memory(&admin.get(address).await.bytes).unwrap().width(), width);
        assert!(admin.shows("/blog/oats", &format!("src=\"{address}\"")).await);
    }
}

#[tokio::test]
async fn a_damaged_or_unsafe_file_is_refused_and_changes_nothing() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let sound = export(&[item(1, "oats", "Crème", &[])]);
    let entities = sound.replace("<rss>", "<!DOCTYPE rss [<!ENTITY a \"b\">]><rss>");
    let mut spoiled = zipped(&[("a.png", b"picture bytes")]);
    let at = spoiled.windows(7).position(|word| word == b"picture").unwrap();
    spoiled[at] = b'x';
    for (name, bytes, cause) in [
        ("cut.xml", sound.as_bytes()[..sound.len() - 6].to_vec(), "cut off"),
        ("bad.xml", sound.replace("</title>", "</tittle>").into_bytes(), "damaged at line 4"),
        ("own.xml", entities.into_bytes(), "its own entities"),
        ("old.xml", encoding_rs::WINDOWS_1252.encode(&sound).0.into_owned(), "UTF-8"),
        ("feed.xml", b"<rss><channel/></rss>".to_vec(), "not a WordPress export"),
        ("up.zip", zipped(&[("a/../../b.md", b"Words")]), "outside the zip"),
        ("root.zip", zipped(&[("/etc/b.md", b"Words")]), "outside the zip"),
        ("cut.zip", zipped(&[("a.md", b"Words")])[..40].to_vec(), "damaged"),
        ("spoiled.zip", spoiled, "damaged"),
        ("backup.zip", admin.get("/api/ui/admin/backup").await.bytes, "Restore it"),
        ("report.pdf", b"%PDF-".to_vec(), "not a WordPress export"),
    ] {
        admin.import(&[("sound.xml", sound.as_bytes()), (name, &bytes)], "").await.refused(422, cause);
    }
    assert!(admin.get(POSTS).await.list().is_empty());
    assert_eq!(site.visitor().import(&[("sound.xml", sound.as_bytes())], "").await.status, 401);
    let declared = sound.replace("UTF-8", "ISO-8859-1");
    admin.import(&[("old.xml", &encoding_rs::WINDOWS_1252.encode(&declared).0)], "").await.json();
    assert_eq!(public(&admin, "oats").await["content"], "Crème\n");
}
