import { beforeEach, expect, test } from "vitest";
import "./support/browser";
import type { Reading } from "../src/advice/handText";
import { call } from "./support/server";

let afterTap: typeof import("../src/advice/handText").afterTap;
let tapsTurned: typeof import("../src/advice/handText").tapsTurned;

// These modules need the browser, which is set up before each test.
beforeEach(async () => {
  (await import("../src/shared/settings")).settings.update({ language: "fr" });
  ({ afterTap, tapsTurned } = await import("../src/advice/handText"));
});

function read(hand: string): Promise<Reading> {
  return call<Reading>("POST", "/page/cards", { hand, letter_c: "ask" });
}

test.each([
  ["valet de", "cœur", ["JH"]],
  ["V 9 As", "cœur", ["JH", "9H", "AH"]],
  ["♥ V 9", "As", ["JH", "9H", "AH"]],
  ["V♥ 9♥, As-10 de", "pique", ["JH", "9H", "AS", "10S"]],
  ["سرباز و آس", "دل", ["JH", "AH"]],
])("“%s” can be finished after a tap, and keeps its meaning", async (begun, end, cards) => {
  const text = afterTap(begun, "QC", await read(begun));
  expect(afterTap(begun, "QC", null)).toBe(text);
  const whole = await read(`${text} ${end}`);
  expect([[...whole.cards].sort(), whole.rest]).toEqual([[...cards, "QC"].sort(), ""]);
});

test("a second tap gives back what was typed", () => {
  expect(afterTap(afterTap("valet de", "7C", null), "7C", null)).toBe("valet de");
});

test("a tap takes a typed card out, and keeps the others and what cannot be read yet", async () => {
  const text = "V 9 cœur, As 10";
  expect(afterTap(text, "9H", await read(text))).toBe("V♥, As 10");
});

test("a tap fills the hand first, and then turns a card", () => {
  const four = ["AS", "KS", "QS", "JS"];
  const five = [...four, "7H"];
  expect(tapsTurned("7H", four, [], 5)).toBe(false);
  expect(tapsTurned("8H", five, [], 5)).toBe(true);
  expect(tapsTurned("7H", five, ["8H"], 5)).toBe(false);
  expect(tapsTurned("8H", four, ["8H"], 5)).toBe(true);
});
