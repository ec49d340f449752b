import { expect } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { adminOf, getOk, median, releaseSite, report, residentMegabytes, test, timed } from "./measure.ts";

const POSTS = "/api/admin/blog-posts";
const PARAGRAPH =
  "Soluble **fiber** forms a gel that softens hard stool and firms loose stool, so add it [slowly](/ibs). ".repeat(6);

const post = (n) => ({
  title: `Notes on fiber, part ${n}`,
  slug: `post-${n}`,
  summary: PARAGRAPH.slice(0, 160),
  tags: `Diet, Topic ${n % 50}`,
  content: `## Part ${n}\n\n${PARAGRAPH}\n\n`.repeat(10),
  published: true,
});

test("uncached pages with 10,000 posts", async ({ site }) => {
  const admin = await adminOf(site);
  const file = ({ content, ...fields }) => strToU8(`---\n${JSON.stringify(fields)}\n---\n${content}`);
  const files = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`${n}.md`, file(post(n))]));
  const archive = new File([zipSync(files, { level: 1 })], "posts.zip");
  expect((await admin("POST", "/api/ui/admin/import", archive)).posts).toBe(10_000);

  const times = { save: [], listing: [], "listing by topic": [], article: [] };
  for (let round = 0; round < 15; round++) {
    // A save empties the page cache.
    times.save.push(await timed(() => admin("POST", POSTS, post(10_000 + round))));
    times.listing.push(await timed(() => getOk(`${site.url}/research`)));
    times["listing by topic"].push(await timed(() => getOk(`${site.url}/research?tag=Topic+7`)));
    times.article.push(await timed(() => getOk(`${site.url}/research/blog/post-${round * 600}`)));
  }
  for (const [name, runs] of Object.entries(times))
    report(`${name}, ms`, median(runs), name === "save" ? {} : { atMost: 100 });
});

test("importing a WordPress export of 5,000 posts", async ({ site }) => {
  const admin = await adminOf(site);
  const text =
    "Soluble <strong>fiber</strong> forms a gel, so <a href='https://old.example/ibs/'>add it slowly</a>. ".repeat(6);
  const block = (name, html) => `<!-- wp:${name} -->\n${html}\n<!-- /wp:${name} -->\n\n`;
  const part = block("heading", "<h2>A part</h2>") + block("paragraph", `<p>${text}</p>`);
  const comment = `<wp:comment><wp:comment_content>${"Thank you. ".repeat(30)}</wp:comment_content></wp:comment>`;
  const item = (n) => `<item><title>Notes, part ${n}</title><link>https://old.example/2020/05/post-${n}/</link>
    <content:encoded><![CDATA[${part.repeat(10)}<figure><img src="/wp-content/uploads/${n}.jpg"></figure>]]></content:encoded>
    <wp:post_id>${n}</wp:post_id><wp:post_name>post-${n}</wp:post_name><wp:post_date_gmt>2020-05-01 10:00:00</wp:post_date_gmt>
    <wp:status>publish</wp:status><wp:post_type>post</wp:post_type><category domain="post_tag">Topic ${n % 50}</category>
    ${comment.repeat(3)}</item>`;
  const items = Array.from({ length: 5000 }, (_, n) => item(n));
  const start = "<rss><channel><link>https://old.example</link><wp:wxr_version>1.2</wp:wxr_version>";
  const file = new File([start, ...items, "</channel></rss>"], "blog.xml");
  report("export, MB", file.size / 2 ** 20);
  const ms = await timed(async () => expect((await admin("POST", "/api/ui/admin/import", file)).posts).toBe(5000));
  report("seconds", ms / 1000, { atMost: 30 });
  report("peak memory, MB", residentMegabytes(site, "VmHWM"), { atMost: 300 });
});

test("a change reaches a second instance on PostgreSQL", async () => {
  const env = { GUTGUIDE_DATABASE_URL: `${process.env.GUTGUIDE_TEST_POSTGRES}/postgres` };
  const [one, two] = await Promise.all([releaseSite(env).start(), releaseSite(env).start()]);
  try {
    const admin = await adminOf(one);
    const delays = [];
    for (let n = 0; n < 10; n++) {
      await admin("POST", POSTS, post(n));
      delays.push(
        await timed(() =>
          expect.poll(() => getOk(`${two.url}/research`), { intervals: [10] }).toContain(`/post-${n}"`),
        ),
      );
    }
    report("slowest of ten, ms", Math.max(...delays), { atMost: 2000 });
    const edits = [];
    for (let price = 100; price < 110; price++) {
      const { values: base } = await admin("GET", "/api/ui/admin/content/test/gi-stool");
      const edit = async () => {
        await admin("PUT", "/api/ui/admin/content/test", { id: "gi-stool", base, values: { ...base, price } });
        await expect.poll(() => getOk(`${two.url}/testing-options`), { intervals: [10] }).toContain(`$${price}`);
      };
      edits.push(await timed(edit));
    }
    report("slowest of ten content edits, with the save, ms", Math.max(...edits), { atMost: 2000 });
    report("memory after them, MB", residentMegabytes(one));
  } finally {
    await Promise.all([one.remove(), two.remove()]);
  }
});
