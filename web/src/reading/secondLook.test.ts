import { expect, test } from "vitest";
import { isSettled, prefersTight } from "./secondLook";

const letters = (text, chance) => [...text].map((text) => ({ text, at: 0, chance }));

test.each([
  ["<2", 0.7, "2", 0.99, "<2"],
  ["<1", 0.99, "1", 1, "<1"],
  ["[1", 0.95, "1", 0.6, "1"],
  ["[9", 0.95, "", 0, ""],
  ["17", 0.99, "7", 0.95, "7"],
  ["17", 0.99, "7", 0.5, "17"],
  ["D", 0.5, "<2", 0.8, "<2"],
  ["4.8", 0.95, "48", 1, "4.8"],
])("wide %s at %d and tight %s at %d give %s", (wide, wideChance, tight, tightChance, expected) => {
  const first = letters(wide, wideChance);
  expect(!isSettled(first) && prefersTight(first, letters(tight, tightChance)) ? tight : wide).toBe(expected);
});
