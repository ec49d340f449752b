//! Importing Markdown files.

use crate::harness::{Client, POSTS, Site, eventually, png, post, zipped};
use serde_json::{Value, json};

/// The report, and the posts in the order they were made.
async fn import(admin: &Client, files: &[(&str, &str)], query: &str) -> (Value, Vec<Value>) {
    let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    let report = admin.import(&[("blog.zip", &zipped(&files))], query).await.json();
    let mut posts = Vec::new();
    for listed in admin.get(POSTS).await.list() {
        posts.push(admin.get(&format!("{POSTS}/{}", listed["id"])).await.json());
    }
    posts.sort_by_key(|post| post["id"].as_i64());
    (report, posts)
}

#[tokio::test]
async fn each_tools_files_are_read_and_what_they_lack_is_derived() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let files = [
        (
            "site/posts/Toml Post.md",
            "+++\ntitle = 'Toml'\ndate = 2024-01-14T07:07:07+01:00\ndraft = false\ntags = [2024, 'IBS']\n+++\nOne.\n<!--more-->\n\nTwo.",
        ),
        (
            "_posts/2024-03-02-on-rice.markdown",
            "---\r\nTitle: 1.10\r\ncategories: food\r\ntags: sibo 1.10\r\nauthor:\r\n  name: The Writer\r\n---\r\nA {% include x.html %}[link]({% post_url 2024-03-03-next %})\r\n",
        ),
        (
            "_posts/2024-03-03-next.md",
            "\u{feff}---\nexcerpt: '*Next*'\nredirect_from: /older/\n---\n`{% kept %}` {{ site.x }}{{price:gi-stool}}",
        ),
        (
            "vault/Crème notes.md",
            "# Crème brûlée\n\nSee [[2024-03-03-next|this]], [[Secret]]. %%private%% #diet\n\n> [!warning]\n> ==Care==",
        ),
    ];
    let (report, posts) = import(&admin, &files, "").await;
    let table = |name: &str| posts.iter().map(|post| post[name].as_str().unwrap_or("").to_owned()).collect::<Vec<_>>();
    assert_eq!(table("title"), ["Toml", "1.10", "Next", "Crème brûlée"]);
    assert_eq!(table("slug"), ["toml-post", "on-rice", "next", "creme-notes"]);
    assert_eq!(table("tags"), ["2024, IBS", "sibo, 1.10, food", "General", "diet"]);
    assert_eq!(table("summary")[..3], ["One.", "A link", "Next"]);
    assert_eq!(table("authors")[1], "The Writer");
    assert_eq!(table("publishAt"), ["2024-01-14T06:07:07Z", "2024-03-02T00:00:00Z", "2024-03-03T00:00:00Z", ""]);
    assert_eq!(
        table("content")[1..],
        [
            "A  [link](/research/blog/next)\n",
            "`{% kept %}`  {{price:gi-stool}}",
            "See [this](/research/blog/next), Secret.  #diet\n\n> **Warning**\n> \n> <mark>Care</mark>"
        ]
    );
    assert!(report["items"][1]["notes"].to_string().contains("{% include x.html %}"));
    for (old, slug) in
        [("/posts/toml-post/", "toml-post"), ("/food/2024/03/02/on-rice.html", "on-rice"), ("/older", "next")]
    {
        assert_eq!(admin.get(old).await.header("location"), format!("/research/blog/{slug}"));
    }
    assert_eq!(import(&admin, &files, "").await.1.len(), 4);
}

#[tokio::test]
async fn anything_unclear_about_visibility_makes_a_draft() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for (path, fields, plainly, when_told_to_publish) in [
        ("a.md", "draft: false", "public", "public"),
        ("a.md", "publish: yes", "public", "public"),
        ("a.md", "date: 2024-01-14", "draft", "public"),
        ("2024-01-14-diary.md", "tags: a", "draft", "public"),
        ("a.md", "private: false", "draft", "public"),
        ("_posts/2024-01-14-a.md", "tags: a", "public", "public"),
        ("a.md", "draft: false\ndate: 2024-01-14\npublishDate: 2099-06-01", "scheduled", "scheduled"),
        ("a.md", "draft: false\npublished: 2099-06-01", "scheduled", "scheduled"),
        ("_posts/2099-01-14-a.md", "tags: a", "scheduled", "scheduled"),
        ("_drafts/a.md", "published: true", "draft", "draft"),
        ("a.md", "draft: true\npublished: true", "draft", "draft"),
        ("a.md", "Draft: maybe", "draft", "draft"),
        ("a.md", "draft:", "draft", "draft"),
        ("a.md", "status: in review", "draft", "draft"),
        ("a.md", "draft: false\npassword: x", "draft", "draft"),
        ("a.md", "draft: false\nexpiryDate: 2020-01-01", "draft", "draft"),
        ("a.md", "draft: false\npublish_date: 01/06/2099", "draft", "draft"),
    ] {
        let zip = zipped(&[(path, format!("---\n{fields}\n---\nWords").as_bytes())]);
        for (query, outcome) in
            [("dry_run=true", plainly), ("dry_run=true&publish_unmarked=true", when_told_to_publish)]
        {
            assert_eq!(
                admin.import(&[("a.zip", &zip)], query).await.json()["items"][0]["outcome"],
                outcome,
                "{path}: {fields}"
            );
        }
    }
    let hugo = [
        ("hugo.toml", "baseURL = '/'"),
        ("content/notes/a.md", "---\ntitle: A\n---\nWords"),
        ("themes/x/b.md", "Words"),
        ("README.md", "Words"),
    ];
    let (_, posts) = import(&admin, &hugo, "").await;
    assert_eq!((posts.len(), admin.get("/notes/a/").await.header("location")), (1, "/research/blog/a"));
}

#[tokio::test]
async fn what_the_old_sites_settings_kept_back_is_a_draft() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let plain = "---\ntitle: T\n---\nWords";
    let files = [
        ("hugo/hugo.toml", "baseURL = '/'\nignoreFiles = ['secret-.*']"),
        ("hugo/content/embargo/_index.md", "---\ncascade: {draft: true}\n---"),
        ("hugo/content/embargo/a.md", plain),
        ("hugo/content/secret-b.md", plain),
        ("hugo/content/shown/index.md", plain),
        ("hugo/content/shown/c.md", plain),
        ("j/_config.yml", "exclude: [_posts/old]\ndefaults: [{scope: {path: _posts/wip}, values: {published: false}}]"),
        ("j/_posts/old/2024-01-01-d.md", plain),
        ("j/_posts/wip/2024-01-01-e.md", plain),
        ("j/_posts/f.md", plain),
        ("j/_posts/2024-01-01-g.md", "---\ntitle: T\n---\n{% if false %}Words{% endif %}"),
        (
            "j/_posts/2024-01-01-html.html",
            "---\ntitle: T\n---\n<div>\n    <h2>Words</h2>\n</div>{::comment}Not{:/comment}",
        ),
    ];
    let (_, posts) = import(&admin, &files, "").await;
    let shown: Vec<_> =
        posts.iter().filter(|post| post["published"] == true).map(|post| [&post["slug"], &post["content"]]).collect();
    assert_eq!(json!([posts.len(), shown]), json!([9, [["shown", "Words"], ["html", "## Words\n"]]]));
}

#[tokio::test]
async fn figures_on_two_lines_stay_apart_and_a_new_title_makes_no_copy() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let note = |title| format!("---\ntitle: {title}\n---\nDose 5\n10^[2 trials] g is too much ^abc123");
    import(&admin, &[("a.md", &note("One"))], "").await;
    let (_, posts) = import(&admin, &[("a.md", &note("Two"))], "").await;
    assert_eq!(
        posts.iter().map(|post| &post["content"]).collect::<Vec<_>>(),
        ["Dose 5  \n10 (2 trials) g is too much"]
    );
}

#[tokio::test]
async fn a_file_that_cannot_be_read_is_named_and_the_others_come_in() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let utf16: Vec<u8> = "\u{feff}---\rtitle: ½ tsp\r---\rWords".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let large = vec![b'a'; 2 << 20];
    let files: [(&str, &[u8], &str); 7] = [
        ("a.md", b"---\ntitle: [\n---\nx", "front matter cannot be read"),
        ("b.md", b"+++\n\ntitle = \n+++\nx", "at line 3"),
        ("c.md", b"---\ntitle: T\nWords", "no closing ---"),
        ("d.md", b"My post\n---\ndraft: true\n---\nx", "must come first"),
        ("e.md", b"\xbd tsp", "UTF-8"),
        ("f.md", b" \n", "empty"),
        ("g.md", &large, "1 MB"),
    ];
    let mut sent = files.map(|(name, bytes, _)| (name, bytes)).to_vec();
    sent.push(("h.txt", &utf16));
    let report = admin.import(&sent, "").await.json();
    for (index, (name, _, cause)) in files.iter().enumerate() {
        let line = &report["items"][index];
        assert!(
            line["file"] == *name && line["outcome"] == "refused" && line["notes"][0].as_str().unwrap().contains(cause),
            "{line}"
        );
    }
    assert_eq!(admin.get(POSTS).await.list().iter().map(|post| &post["title"]).collect::<Vec<_>>(), ["½ tsp"]);
}

#[tokio::test]
async fn the_command_imports_a_folder_of_bundles_into_a_running_site() {
    let site = Site::start().await;
    for (name, width) in [("one", 3), ("two", 5), ("three", 0)] {
        site.write(
            &format!("blog/{name}/index.md"),
            "---\ndraft: false\ncover: {image: pic.png}\n---\n![A](./pic.png \"B\")",
        );
        if width > 0 {
            site.write(&format!("blog/{name}/pic.png"), png(width, 2));
        }
    }
    let run = |args: &[&str]| String::from_utf8(site.run(args).stdout).unwrap();
    assert!(run(&["import", "--dry-run", "blog"]).contains("Would add"));
    let printed = run(&["import", "blog"]);
    assert!(
        printed.contains("posts 3, pages 0, pictures 2") && printed.contains("Missing picture: blog/three/pic.png"),
        "{printed}"
    );
    let visitor = site.visitor();
    eventually("the covers show", async || visitor.shows("/research", "/media/").await).await;
    for (slug, width) in [("one", 3), ("two", 5)] {
        let post = visitor.get(&format!("/api/blog-posts/slug/{slug}")).await.json();
        let cover = post["cover"].as_str().unwrap();
        assert_eq!(post["content"], format!("![A]({cover} \"B\")"));
        assert_eq!(image::load_from_memory(&visitor.get(cover).await.bytes).unwrap().width(), width);
    }
    assert!(run(&["import", "blog/one/index.md"]).contains("Already here"));
    site.write("bad.md", "---\ntitle: [\n---\n");
    assert!(site.refusal(&["import", "bad.md"]).contains("bad.md: Its front matter"));
}

#[tokio::test]
async fn an_export_imports_whole_with_its_pictures_and_only_once() {
    let (from, to) = (Site::start().await, Site::start().await);
    let (from, to) = (from.admin().await, to.admin().await);
    let picture = from.post_bytes("/api/ui/admin/images", "image/png", png(3, 2)).await.json()["url"].take();
    let awkward = json!({"title": "No: \"yes\" # 1", "summary": "Two\n---\nlines", "content": "---\r\n  Café [[a]] %% b\n\n", "published": false});
    let paper = json!({"contentType": "research-paper", "link": "https://example.org/paper", "publishAt": "2031-01-02T03:04:05Z", "cover": picture, "coverAlt": "A bowl"});
    let paths = [from.create(post("awkward", awkward)).await, from.create(post("paper", paper)).await];
    let archive = from.get("/api/ui/admin/export").await.bytes;

    for (site, posts) in [(&to, 2), (&to, 0), (&from, 0)] {
        assert_eq!(site.import(&[("posts.zip", &archive)], "").await.json()["posts"], posts);
    }
    for path in paths {
        let (mut before, mut after) = (from.get(&path).await.json(), to.get(&path).await.json());
        (before["updatedAt"], after["updatedAt"]) = (json!(null), json!(null));
        assert_eq!(before, after);
    }
    assert_eq!(to.get(picture.as_str().unwrap()).await.status, 200);
}
