import { expect, test } from "vitest";
import type { Change, Names, Sheet } from "../src/sheet/types";
import { storage } from "./support/browser";
import { sheetWith } from "./support/sheets";

const MADE = { takers: "NS", bid: "90", points: { NS: 105 } } as const;

function sheetOfTwoDeals(names: Names = {}): Promise<Sheet> {
  return sheetWith({ names }, [MADE, MADE]);
}

async function linesOf(language: string, sheet: Sheet, unsent: Change[] = []): Promise<string[]> {
  storage.set("coinche.settings", JSON.stringify({ language }));
  return (await import("../src/sheet/csv")).csvOf(sheet, unsent).slice(1).split("\r\n").slice(0, -1);
}

test.each([
  ["fr", ";"],
  ["en", ","],
  ["fa", ","],
])("in %s, cells are split by %s", async (language, separator) => {
  const lines = await linesOf(language, await sheetOfTwoDeals());
  expect(lines.map((line) => line.split(separator).length)).toEqual([16, 16, 16]);
  expect(lines[2]?.split(separator).slice(-4)).toEqual(["200", "60", "400", "120"]);
});

test.each(["Nous,=1+1,x", "Nous;=1+1;x", 'a, "@b;-2,+3', ",=1+1", "a,007;vrai"])(
  "the name %s stays text wherever the file is split",
  async (name) => {
    const sheet = await sheetOfTwoDeals({ NS: name, S: name });
    for (const language of ["fr", "en"]) {
      const text = (await linesOf(language, sheet)).join("\n");
      expect(text.replaceAll("\u200e", "")).toContain(`"${name.replaceAll('"', '""')}"`);
      expect(text.split(/[,;\n]/).filter((cell) => /^[\s"]*([=+@-]|007|vrai)/.test(cell))).toEqual([]);
    }
  },
);

test("changes that are not sent are in their places, marked, and with no total that they would change", async () => {
  const sheet = await sheetOfTwoDeals();
  const clash = { reason: "already_entered", params: { deal: 2 } };
  const lines = await linesOf("en", sheet, [
    { key: "a", seen: 4, line: sheet.lines[0]?.id, entry: { ...MADE, points: { NS: 70 } } },
    { key: "b", seen: 3, entry: { ...MADE, bid: "100" }, refused: clash },
    { key: "c", seen: 4, entry: {} },
  ]);
  expect(lines.slice(1).map((line) => line.replaceAll('"', ""))).toEqual([
    "1,South,N–S,90,,Not sent yet,70,92,,,,,,,,",
    "2,East,N–S,90,,Made,105,57,,,,,200,60,,",
    "3,North,,,,Not sent yet,,,,,,,,,,",
    ",,N–S,100,,Not saved,105,57,,,,,,,,",
  ]);
});

test("held points and penalties have columns, so that every total adds up, and a reason stays text", async () => {
  const sheet = await sheetWith({ rules: { preset: "belote", deals: 12 } }, [
    { takers: "NS", bid: "takeH", points: { NS: 81 } },
    {},
    { penalty: { at_fault: "NS", points: 162, as_deal: true, reason: "=1+1" } },
  ]);
  const waiting = { penalty: { at_fault: "EW", points: 20, as_deal: false } } as const;
  const lines = (await linesOf("en", sheet, [{ key: "a", seen: 5, entry: waiting }])).map((line) =>
    line.replaceAll('"', ""),
  );
  expect(lines[0]).toContain(
    "Score E–W,Held,From held N–S,From held E–W,Total N–S,Total E–W,Side at fault,Penalty,Reason",
  );
  expect(lines.slice(1)).toEqual([
    "1,South,N–S,Take,hearts,Litige,81,81,,,,,0,81,81,,,0,81,,,",
    ",East,,,,Passed out,,,,,,,0,0,,,,0,81,,,",
    "2,North,,Penalty,,Counts as a deal,,,,,,,0,162,,,81,0,324,N–S,162,\u200e=1+1",
    ",West,,Penalty,,Not sent yet,,,,,,,,,,,,,,E–W,20,",
  ]);
});
