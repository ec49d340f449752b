import { expect, test } from "vitest";
import { ApiError } from "@/api/client";
import { draftResults, draftSamples, EMPTY_RESULT, errorsByRow, sampleRows, unmended } from "./rows";

const sample = (minutes, hydrogen, methane = "") => ({ minutes, hydrogen, methane, hydrogenSulfide: "" });
const corrections = (draft) => draft.entries.map(({ correction }) => correction);

test("only changed readings and removed samples become corrections", () => {
  const before = [sample("0", "4", "2"), sample("20", "9", "2"), sample("40", "12"), sample("60", "")];
  const after = [sample("0", "4", "2"), sample("20", "29", "2"), sample("40", ""), sample("60", ""), sample("80", "")];
  expect(corrections(draftSamples(after, before))).toEqual([
    { action: "setSample", minutes: 20, hydrogen: "29" },
    { action: "dropSample", minutes: 40 },
  ]);
});

test("an error goes when its own row is changed", () => {
  const sent = draftSamples([sample("", "4"), sample("x", "5")]);
  expect(Object.keys(unmended(sent.errors, sent, draftSamples([sample("0", "4"), sample("x", "5")])))).toEqual(["1"]);
});

test("a reading without a usable time of its own is an error, not dropped", () => {
  const { errors } = draftSamples([sample("0", "4"), sample("", "5"), sample("0", "6"), sample("1:30", "7")]);
  expect(Object.keys(errors)).toEqual(["1", "2", "3"]);
});

test("the server's refusal lands on the row it came from, past blank rows and earlier corrections", () => {
  const draft = draftResults([EMPTY_RESULT, { ...EMPTY_RESULT, name: "DAO", value: "lots" }]);
  const refusal = new ApiError(422, JSON.stringify({ fields: { "corrections[2].value": "No value." } }));
  expect(errorsByRow(refusal, draft, 2)).toEqual({ 1: { value: "No value." } });
  const ofWhole = new ApiError(422, JSON.stringify({ fields: { "corrections[2].key": "Not in the report." } }));
  expect(errorsByRow(ofWhole, draft, 2)).toEqual({});
});

test("a reading printed as a bound keeps its sign in the form", () => {
  const read = { minutes: 0, hydrogen: 4, methane: 2, bounds: { methane: "<2" }, valid: true };
  expect(sampleRows([read])).toEqual([sample("0", "4", "<2")]);
});
