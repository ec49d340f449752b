import { expect, test } from "vitest";
import { fieldsOf, savedMessage, withTitle } from "./fields";

test("the slug follows a new post's title until it is edited", () => {
  const typed = withTitle(fieldsOf({}), "  SIBO & IBS: What's New?! ", true);
  expect(typed.slug).toBe("sibo-ibs-what-s-new");
  expect(withTitle(typed, "Other", true).slug).toBe("other");
  expect(withTitle({ ...typed, slug: "mine" }, "Other", true).slug).toBe("mine");
  expect(withTitle(typed, "Other", false).slug).toBe(typed.slug);
});

test.each([
  ["Crème brûlée", "creme-brulee"],
  ["Cre\u0300me", "creme"],
  ["Weißkohl & smørrebrød, łatwy phở", "weisskohl-smorrebrod-latwy-pho"],
  ["Vitamin B₁₂", "vitamin-b12"],
  ["Кефир", "kefir"],
])("the slug of %s is %s", (title, slug) => {
  expect(withTitle(fieldsOf({}), title, true).slug).toBe(slug);
});

test.each([
  [undefined, true, false, "Post published successfully!"],
  [undefined, false, false, "Post saved as draft successfully!"],
  [undefined, true, true, "Post created successfully!"],
  [{ published: false }, true, false, "Post published successfully!"],
  [{ published: true }, false, false, "Post saved as draft successfully!"],
  [{ published: true }, true, false, "Post updated successfully!"],
  [{ published: false }, false, false, "Post updated successfully!"],
])("saving %o as published=%s, scheduled=%s says: %s", (before, published, scheduled, message) => {
  expect(savedMessage(before, { published }, scheduled)).toBe(message);
});
