import slugify from "slugify";

/** Letters are spelled in ASCII where that can be done, and every run of anything else becomes one hyphen. */
export function slugFrom(title: string): string {
  return title
    .normalize("NFKC")
    .replace(/\p{L}/gu, (letter) => slugify(letter) || letter)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

/** A slug follows its title until the admin makes it something else. */
export function slugAfter(slug: string, oldTitle: string, newTitle: string): string {
  return slug === "" || slug === slugFrom(oldTitle) ? slugFrom(newTitle) : slug;
}
