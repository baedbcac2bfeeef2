import { expect, test } from "vitest";
import { nextTurn, rowsOf } from "../src/sheet/rows";
import type { Entry } from "../src/sheet/types";
import "./support/browser";
import { sheetWith } from "./support/sheets";

const TAKE: Entry = { takers: "NS", bid: "takeD", points: { NS: 100 }, belotes: { EW: 20 } };

function penalty(as_deal: boolean): Entry {
  return { penalty: { at_fault: "NS", points: 10, as_deal } };
}

test.each([
  [{}, false],
  [{ deals: 12 }, true],
  [{ redeal: "same" }, true],
  [{ deals: 12, redeal: "same" }, false],
])("under %o, waiting lines have the numbers and dealers that the server will give them", async (more, clockwise) => {
  const entries = [TAKE, {}, penalty(false), penalty(true), {}, TAKE];
  const sheet = await sheetWith({ rules: { preset: "belote", ...more }, clockwise, first_dealer: "E" }, entries);
  const rows = rowsOf(
    { ...sheet, lines: [] },
    entries.map((entry, at) => ({ key: String(at), seen: 2, entry })),
  );
  expect(rows.map(({ deal, dealer }) => [deal, dealer])).toEqual(sheet.lines.map(({ deal, dealer }) => [deal, dealer]));
  expect(nextTurn(sheet, rows).dealer).toBe(sheet.dealer);
});

test("the form keeps the points of the other game's deal, and asks for what this game needs", async () => {
  const { draftOf, entryOf, tidied } = await import("../src/sheet/draft");
  const belote = (await sheetWith({ rules: { preset: "belote" } }, [])).rules;
  const coinche = (await sheetWith({}, [])).rules;
  const bid: Entry = { takers: "EW", bid: "100", points: { NS: 70 }, coinched: true };
  expect(entryOf(tidied(draftOf(bid), belote))).toMatchObject({ bid: "take", points: { NS: 70 }, coinched: false });
  expect(entryOf(tidied(draftOf(TAKE), belote))).toMatchObject(TAKE);
  expect(tidied(draftOf(TAKE), coinche)).toMatchObject({ height: "", strain: "", points: "100" });
});

test("a générale that partner helped to win is corrected as it was entered", async () => {
  const { draftOf, entryOf } = await import("../src/sheet/draft");
  const entry: Entry = { takers: "NS", bid: "generale", swept: "NS", alone: false };
  expect(entryOf(draftOf(entry))).toMatchObject(entry);
});
