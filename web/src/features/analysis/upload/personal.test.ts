import { beforeEach, expect, test } from "vitest";
import { Names } from "../maskNames";
import { maskParts, withoutWords } from "./personal";

let names: Names;
beforeEach(() => {
  names = new Names();
});

function masked(...pages: string[]): string[] {
  const parts = pages.map((text, at) => ({
    page: at + 1,
    rows: text.split("\n").map((line) => line.split("\t").map((cell) => ({ text: cell }))),
  }));
  return maskParts(parts, names).map(({ rows }) =>
    rows.map((row) => row.map(({ text }) => text).join("\t")).join("\n"),
  );
}

test("a labeled detail is also removed where another page repeats it", () => {
  expect(masked("Patient: Pat Example\tDOB: 05/06/1984", "EXAMPLE, Pat\t05/06/1984\tPage 2")).toEqual([
    "Patient: [removed]\tDOB: [removed]",
    "[removed]\t[removed]\tPage 2",
  ]);
});

test("a food that shares the patient's surname stays", () => {
  expect(masked("Patient: Pat Rice\nRice\t2.3\tNormal")).toEqual(["Patient: [removed]\nRice\t2.3\tNormal"]);
});

test("the line under a label that has its value beside it stays", () => {
  expect(masked("Patient Name\tPat Example\nFerritin\t11")).toEqual(["Patient Name\t[removed]\nFerritin\t11"]);
});

test("a visitor's own words are removed whole, and are not read as patterns", () => {
  expect(withoutWords("Elm (east) wing, Elmwood", ["elm (east)", "Elm"])).toBe("[removed] wing, Elmwood");
  expect(withoutWords("Jane Example", ["Jane", "Jane Example"])).toBe("[removed]");
});

test("a name under its heading is removed from every page, and from the next file", () => {
  expect(masked("Patient Information\tSpecimen\nRICE, JANE\tStool", "Jane Rice\tPage 2\nRice\t4")).toEqual([
    "Patient Information\tSpecimen\n[removed]\tStool",
    "[removed]\tPage 2\nRice\t4",
  ]);
  expect(masked("JANE RICE\nRice, Brown\t1")).toEqual(["[removed]\nRice, Brown\t1"]);
});

test("names under separate labels are known together", () => {
  expect(masked("First Name: Jane\nSurname\nExample", "Example, Jane")).toEqual([
    "First Name: [removed]\nSurname\n[removed]",
    "[removed]",
  ]);
});

test("a masked cell keeps its place in its picture", () => {
  const box = { x: 1, y: 2, width: 3, height: 4, angle: 0 };
  const [{ rows }] = maskParts([{ rows: [[{ text: "Mrs Jane Example", box }, { text: "Page 1" }]] }], names);
  expect(rows).toEqual([[{ text: "[removed]", box }, { text: "Page 1" }]]);
});
