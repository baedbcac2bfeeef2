// What the table says of a take, of held points and of a match's length.
import { expect, test } from "vitest";
import type { Result, View } from "../src/shared/types";
import "./support/browser";
import { NOT_TAKEN, record, TAKEN } from "./support/matches";

const MATCH = await record({ game: "belote", deals: 12, redeal: "same" }, [NOT_TAKEN, TAKEN]);
const VIEWS = MATCH.steps.map(({ view }) => view);
const PASSED_OUT = VIEWS.find(({ result }) => result) as View;
const ENDED = VIEWS.at(-1) as View;
const plain = (text: string) => text.replace(/[\u2068\u2069]/g, "");

test("a screen reader hears the turned card, the second round, the take, and then the whole hand", async () => {
  const { news } = await import("../src/table/news");
  const heard = VIEWS.slice(1).flatMap((view, before) => news({ view: VIEWS[before] as View }, { view }).map(plain));
  const kinds = [
    /^Deal 1 of 12, dealt by/,
    /^Turned card: /,
    /^Your hand: ([^,]+, ){4}and/,
    /^Second round$/,
    /^(?!Contract).*: Take in /,
    /^Contract: Take in /,
    /gets? the turned card$/,
    /^Your hand: ([^,]+, ){7}and/,
  ];
  const order = heard.map((line) => kinds.findIndex((kind) => kind.test(line))).filter((kind) => kind >= 0);
  expect(order).toEqual([0, 1, 2, 3, 0, 1, 2, 4, 5, 6, 7]);
});

test("a passed-out deal has no number among so many deals, and a tie's deals come after the last", async () => {
  const { dealName, numberOf } = await import("../src/table/length");
  const numbers = MATCH.scoreboard.map(({ result }) => numberOf(ENDED, MATCH.scoreboard, result));
  expect([...numbers, 13].map((number) => dealName(ENDED, number))).toEqual([
    "Passed out",
    "Deal 1 of 12",
    "Deal 13, to break the tie",
  ]);
  const toTarget = { ...ENDED, rules: { ...ENDED.rules, deals: 0 } };
  expect(dealName(toTarget, numberOf(toTarget, MATCH.scoreboard, ENDED.result as Result))).toBe("Deal 2");
});

test("after eight passes, the table says that the deal does not count, and who deals again", async () => {
  const { matchNotes } = await import("../src/table/results/notes");
  expect(matchNotes({ ...PASSED_OUT, seat: PASSED_OUT.dealer })).toEqual([
    "This deal does not count as one of the 12.",
    "You deal again.",
  ]);
});

test.each([
  [81, 0, null, ["Whoever wins the next deal also gets the 81 held."]],
  [0, 0, null, ["The match is over, so nobody gets the held points."]],
  [0, 81, "tie", [expect.stringMatching(/go back to those who left them/), expect.stringMatching(/are level/)]],
  [81, 0, "no_trick", [expect.stringMatching(/81 held/), expect.stringMatching(/reached 2000, but won no trick/)]],
] as const)(
  "a litige that leaves %d held and %d given back, where the match goes on for %s",
  async (held, back, why, notes) => {
    const { matchNotes } = await import("../src/table/results/notes");
    const result = { ...(ENDED.result as Result), verdict: "litige", made: false, held: 81 };
    const page = { ...ENDED.page, released: { NS: back, EW: 0 }, plays_on: why };
    expect(matchNotes({ ...ENDED, result, held, page })).toEqual(notes);
  },
);

test("for a reader who plays clockwise, the seats and the words for right and left change places", async () => {
  const { settings } = await import("../src/shared/settings");
  const { placeOf } = await import("../src/shared/places");
  const { fill } = await import("../src/i18n");
  const seen = () => [placeOf("N", "E"), placeOf("W", "E"), fill("{right}, then {left}", {})];
  expect(seen()).toEqual(["right", "top", "right, then left"]);
  settings.update({ clockwise: true });
  expect(seen()).toEqual(["left", "top", "left, then right"]);
});
