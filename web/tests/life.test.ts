// The bots' names, and what is said and heard at the table.
import { expect, test } from "vitest";
import { SEATS } from "../src/shared/seats";
import type { Names, Seat, View } from "../src/shared/types";
import { callOnShow } from "../src/table/speech";
import { type Frame, Stage } from "../src/table/stage";
import { elapse } from "./support/browser";
import { DECISIVE, record, TO_500 } from "./support/matches";

/** The modules under test, in one language. They need the browser, which is set up before each test. */
async function page(language = "fr") {
  (await import("../src/shared/settings")).settings.update({ language });
  return {
    ...(await import("../src/i18n/words")),
    ...(await import("../src/review/context")),
    ...(await import("../src/table/cues")),
  };
}

const BOT = { name: null, bot: "club" };
const BOTS: Names = { S: BOT, E: BOT, N: BOT, W: BOT };
// The first player bids a générale and leads. The second coinches, and the third surcoinches.
const views = (await record(TO_500, [DECISIVE])).steps.map(({ view }) => view).filter(({ dealer }) => dealer);

function after(actions: number, changes: Partial<View> = {}): View {
  return { ...(views[actions] as View), ...changes };
}

test.each([
  ["fr", ["Suzanne", "Edgar", "Nina", "Oscar"]],
  ["en", ["Suzanne", "Edgar", "Nina", "Oscar"]],
  ["fa", ["سوزان", "ادگار", "نینا", "اسکار"]],
])("in %s each seat's bot has its name", async (language, names) => {
  const { playerName, shortName } = await page(language);
  expect(SEATS.map((seat) => playerName(BOTS, seat))).toEqual(names);
  expect(SEATS.map((seat) => shortName(BOTS, seat))).toEqual(names);
});

test("a bot is told apart from its namesake, and a person with no name keeps the seat's", async () => {
  const { playerName } = await page();
  const seats = { ...BOTS, S: { name: "nina" }, W: { name: null } };
  expect(SEATS.map((seat) => playerName(seats, seat))).toEqual(["\u2068nina\u2069", "Edgar", "Robot Nina", "Ouest"]);
});

test("a record's bots get their names back in a review, and in the reasons given there", async () => {
  const { botReason, namesOf, playerName } = await page();
  const names = namesOf({ players: { S: "Bot (Ana", E: "Bot (expert)" } } as Parameters<typeof namesOf>[0]);
  expect(SEATS.map((seat) => playerName(names, seat))).toEqual(["\u2068Bot (Ana\u2069", "Edgar", "Nord", "Ouest"]);
  expect(botReason("try_trick", { seat: "E" }, names)).toContain("Edgar");
});

test("a coinche that ends the auction stays in its bubble until that seat plays", () => {
  const callers = after(3).calls.map(({ seat }) => seat);
  const shown = (actions: number) => callers.map((seat) => callOnShow(after(actions), seat));
  expect([2, 3, 5, 6, 7].map(shown)).toEqual([
    ["generaleH", "coinche", undefined],
    [undefined, "coinche", "surcoinche"],
    [undefined, undefined, "surcoinche"],
    [undefined, undefined, undefined],
    [undefined, undefined, undefined],
  ]);
});

test("a coinche that was outbid is not said again in the play", () => {
  const calls = [..."SENW"].map((seat, place) => ({ seat, action: ["80H", "coinche", "90S", "pass"][place] }));
  expect(callOnShow(after(3, { calls } as Partial<View>), "E")).toBeUndefined();
});

test("a deal is heard from its dealing to its result, each sound once", async () => {
  const { cues } = await page();
  const stage = new Stage();
  const heard: string[] = [];
  let before: Frame = { view: after(0, { page: { ...after(0).page, serial: 0 } }) };
  stage.subscribe(() => {
    heard.push(...cues(before, stage.get() as Frame));
    before = stage.get() as Frame;
  });
  for (const view of views) {
    stage.show(view);
    await elapse(5000);
  }
  const count = (cue: string) => heard.filter((each) => each === cue).length;
  expect(["deal", "coinche", "card", "gather"].map(count)).toEqual([1, 2, 32, 8]);
  expect(heard.at(-1)).toBe(views.at(-1)?.winner === "NS" ? "won" : "lost");
  expect(count("won") + count("lost")).toBe(1);
});

test("the turn is signalled as well as the card before it, and a chat line repeats neither", async () => {
  const { cues } = await page();
  const mine = { view: after(5, { turn: "S", legal: ["7H"], belotes: [] }) };
  expect(cues({ view: after(4, { turn: "W", belotes: [] }) }, mine)).toEqual(["card", "turn"]);
  expect(cues(mine, mine)).toEqual([]);
});

test.each<[Seat, string | undefined]>([
  ["S", undefined],
  ["E", "held"],
])("when %s is to lead, South's press on a card leaves the trick %s", async (turn, finished) => {
  const stage = new Stage();
  stage.show(after(6));
  stage.show(after(7, { turn }));
  await elapse(10);
  expect(stage.get()?.finished).toBe("held");
  stage.clearForLead();
  await elapse(10);
  expect(stage.get()?.finished).toBe(finished);
});
