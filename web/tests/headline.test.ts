import { beforeEach, expect, test } from "vitest";
import "./support/browser";
import type { Result, Seat } from "../src/shared/types";

let headlineOf: typeof import("../src/table/results/headline").headlineOf;

// These modules need the browser, which is set up before each test.
beforeEach(async () => {
  (await import("../src/shared/settings")).settings.update({ language: "fr" });
  ({ headlineOf } = await import("../src/table/results/headline"));
});

/** A deal that East took. `doubled` is 1 for a coinche, and 2 for a surcoinche. */
function takenByEast(bid: string, doubled: number, verdict: string, lines: string[] = []): Result {
  const contract = { taker: "E", bid, coinched: doubled > 0, surcoinched: doubled > 1 };
  return { contract, verdict, made: verdict === "made", count: lines.map((code) => ({ code })) } as Result;
}

function said(result: Result, takersTricks: number | null, viewer: Seat | null): string {
  const tricks = takersTricks === null ? null : { EW: takersTricks, NS: 8 - takersTricks };
  return headlineOf(result, tricks, viewer).text.replace(/\s/g, " ");
}

test.each([
  ["110H", 0, "made", 6, "C’est fait !", "Ils l’ont fait", "E–O fait son contrat"],
  ["110H", 0, "short", 4, "On est dedans", "Ils sont dedans !", "E–O est dedans"],
  ["80H", 0, "outscored", 4, "On est dedans", "Ils sont dedans !", "E–O est dedans"],
  ["110H", 1, "made", 6, "Coinche gagnée !", "Coinche perdue", "E–O gagne la coinche"],
  ["110H", 1, "short", 4, "Coinche perdue", "Coinche gagnée !", "N–S gagne la coinche"],
  ["110H", 2, "made", 6, "Surcoinche gagnée !", "Surcoinche perdue", "E–O gagne la surcoinche"],
  ["110H", 2, "short", 4, "Surcoinche perdue", "Surcoinche gagnée !", "N–S gagne la surcoinche"],
  ["110H", 0, "made", 8, "Capot !", "On est capot", "Capot pour E–O !"],
  ["110H", 1, "made", 8, "Capot !", "On est capot", "Capot pour E–O !"],
  ["110H", 0, "no_trick", 0, "On est capot", "Capot !", "Capot pour N–S !"],
  ["capotH", 0, "made", 8, "Capot !", "On est capot", "Capot pour E–O !"],
  ["capotH", 0, "trick_lost", 7, "On est dedans", "Ils sont dedans !", "E–O est dedans"],
  ["generaleH", 0, "made", 8, "Générale !", "On prend une générale", "Générale pour E–O !"],
  ["takeH", 0, "made", 5, "C’est fait !", "Ils l’ont fait", "E–O fait son contrat"],
  ["takeH", 0, "outscored", 3, "On est dedans", "Ils sont dedans !", "E–O est dedans"],
  ["takeAT", 0, "made", 8, "Capot !", "On est capot", "Capot pour E–O !"],
  // Eight tricks are no capot to boast of, if the contract still fails.
  ["generaleH", 0, "trick_lost", 8, "On est dedans", "Ils sont dedans !", "E–O est dedans"],
  ["300H", 0, "short", 8, "On est dedans", "Ils sont dedans !", "E–O est dedans"],
])("%s, doubled %d times, %s with %d tricks", (bid, doubled, verdict, tricks, takers, defenders, spectator) => {
  const result = takenByEast(bid, doubled, verdict);
  const viewers = ["E", "W", "S", "N", null] as const;
  expect(viewers.map((seat) => said(result, tricks, seat))).toEqual([takers, takers, defenders, defenders, spectator]);
  const fortunes = verdict === "made" ? ["won", "lost", "neutral"] : ["lost", "won", "neutral"];
  expect((["W", "S", null] as const).map((seat) => headlineOf(result, null, seat).fortune)).toEqual(fortunes);
});

test("a deal that nobody bid is nobody's win", () => {
  const passed = { contract: null, made: null, verdict: "passed_out" } as Result;
  expect(headlineOf(passed, { NS: 0, EW: 0 }, "S")).toEqual({ text: "Donne passée", fortune: "neutral", feat: false });
});

test("a litige is nobody's win either", () => {
  const headline = headlineOf(takenByEast("takeH", 0, "litige"), { NS: 4, EW: 4 }, "S");
  expect(headline).toEqual({ text: "Litige\u00a0!", fortune: "neutral", feat: false });
});

test("while a deal's tricks are held back, a capot is read from its sum", () => {
  expect(said(takenByEast("110H", 0, "made", ["cards", "sweep_bonus"]), null, "S")).toBe("On est capot");
  expect(said(takenByEast("110H", 0, "no_trick"), null, "S")).toBe("Capot !");
  expect(said(takenByEast("110H", 0, "made", ["cards"]), null, "S")).toBe("Ils l’ont fait");
});
