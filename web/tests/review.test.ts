// A review's story, the moments that it takes a reader to, its addresses, and the better line on its table.
import { expect, test } from "vitest";
import "./support/browser";
import { cardOf } from "../src/cards/notation";
import type { BetterLine, Contents, Judgement, LaidOut, Review, Step } from "../src/coach/types";
import type { Reader } from "../src/review/reader";
import { withLine } from "../src/review/withLine";
import { teamOf } from "../src/shared/seats";
import type { Result, Seat } from "../src/shared/types";
import { PLAYED, record } from "./support/matches";
import { call } from "./support/server";

/** The modules under test, in one language. They need the browser, which is set up before each test. */
async function page(language = "en") {
  (await import("../src/shared/settings")).settings.update({ language });
  return {
    ...(await import("../src/review/address")),
    ...(await import("../src/review/sentences")),
    ...(await import("../src/review/standIns")),
    ...(await import("../src/review/verdicts")),
  };
}

const { id } = await record({ announcements: true }, [PLAYED]);
const deal = await call<LaidOut>("GET", `/page/reviews/${id}-1/deals/1`);
const BOT = { name: null, bot: "club" };
const names = { S: { name: null }, E: BOT, N: BOT, W: BOT };
const SOUTH: Reader = { names, own: "S", followed: "S" };
const STRANGER: Reader = { names, own: null, followed: "S" };

function ended(taker: Seat, bid: string, verdict: string, needed: number | null, count: number, coinched = false) {
  const counts = { NS: 162 - count, EW: 162 - count, [teamOf(taker)]: count };
  const [contract, lines] = [{ taker, bid, coinched }, [] as Result["count"]];
  return { contract, made: verdict === "made", verdict, needed, counts, count: lines } as Result;
}

const MADE = ended("S", "90H", "made", 90, 104);

function judged(seat: Seat, verdict: Judgement["verdict"], cost = 0, more: Partial<Judgement> = {}): Step {
  const better = verdict === "mistake" || verdict === "inaccuracy" ? "7C" : null;
  return { seat, action: "AS", prospect: null, judgement: { verdict, cost, better, ...more } as Judgement };
}

test.each([
  [
    ended("S", "90H", "made", 90, 104),
    "You took at 90 hearts, and the contract was made with 104 points for 90 needed.",
  ],
  [
    ended("E", "110S", "short", 110, 98, true),
    "Edgar took at 110 spades (coinched), and the contract went down with 98 points of the 110 needed.",
  ],
  [ended("N", "capotD", "trick_lost", null, 150), "Nina took at Capot diamonds, and the contract went down."],
  [ended("S", "takeC", "made", null, 90), "You took in clubs, and the contract was made, by 90 points to 72."],
  [
    ended("W", "takeC", "outscored", null, 70),
    "Oscar took in clubs, and the contract went down, with 70 points to the defenders' 92.",
  ],
  [ended("S", "takeH", "litige", null, 81), "You took in hearts, and it ended in a litige, with 81 points each."],
  [{ contract: null } as Result, "Everyone passed, so nobody scores."],
])("the story says who took what, and how it ended: %#", async (result, sentence) => {
  expect((await page()).howItEnded(result, SOUTH, [])).toBe(sentence);
});

/** The real deal's review, if the contract had been makeable after just those cards for which `made` holds. */
function reviewed(made: (cards: number) => boolean): Review {
  const steps = deal.actions.map((move, place) => {
    const cards = deal.actions.slice(0, place + 1).filter(({ action }) => cardOf(action)).length;
    const prospect = place + 1 < deal.calls ? null : { points: 100 - cards, made: made(cards) };
    return { ...move, judgement: null, prospect };
  });
  return { steps, strength: { NS: 70, EW: 95 } } as Review;
}

test("a deal turns on the last card that changed its outcome", async () => {
  const { whereItTurned } = await page();
  const { actionName } = await import("../src/i18n/words");
  const { seat, action } = deal.actions.filter((move) => cardOf(move.action))[11] as Step;
  const twice = reviewed((cards) => cards >= 3 && cards < 12);
  expect(whereItTurned(deal, twice, MADE, { ...SOUTH, own: seat })).toBe(
    `With all hands open, the contract could still be made until you played the ${actionName(action)} in trick 3.`,
  );
  const [safe, lost] = [true, false].map((made) => reviewed(() => made)) as [Review, Review];
  expect(whereItTurned(deal, safe, MADE, SOUTH)).toMatch(/safe.* 100 points in tricks, and they won 68/);
  expect(whereItTurned(deal, lost, MADE, SOUTH)).toContain("no chance");
});

test("trick points are followed by whatever else the takers count", async () => {
  const { whereItTurned, howTheLineEnds } = await page();
  const count = [
    { code: "announcements", NS: 0, EW: 50 },
    { code: "belote", NS: 20, EW: 0 },
  ];
  const [safe, line] = [reviewed(() => true), { ends: { points: 77, made: true } } as BetterLine];
  expect(whereItTurned(deal, safe, { ...MADE, count }, SOUTH)).toMatch(/they won 68\. Their belote adds 20\.$/);
  const byEast = { ...ended("E", "120H", "made", 120, 131), count };
  expect(howTheLineEnds(line, deal, byEast)).toMatch(/77 points .*\d\. Their announcements add 50\.$/);
});

test("a deal that nobody took is told by what the followed side's cards were worth", async () => {
  const { whereItTurned } = await page();
  const passed = { ...reviewed(() => true), steps: [] };
  expect(whereItTurned(deal, passed, MADE, SOUTH)).toMatch(/your side could have counted 70 .* 95/);
  expect(whereItTurned(deal, passed, MADE, { ...SOUTH, followed: "W" })).toMatch(/Oscar and Edgar .* 95 .* 70/);
});

test.each([
  ["en", /\byour?\b/i],
  ["fr", /\b(vous|votre|vos)\b/i],
  ["fa", /شما/],
])("in %s the story says “you” of the reader, and of nobody else", async (language, you) => {
  const { howItEnded, whereItTurned, howTheyDid, choicesOf } = await page(language);
  const turned = reviewed((cards) => cards < 1);
  const leader = deal.actions.find(({ action }) => cardOf(action))?.seat as Seat;
  const told = (reader: Reader) => [
    howItEnded(ended(leader, "90H", "made", 90, 104), reader, []),
    howItEnded(ended(leader, "takeH", "litige", null, 81), reader, []),
    whereItTurned(deal, turned, MADE, reader),
    howTheyDid(leader, choicesOf([judged(leader, "sound")], leader), reader, []),
    howTheyDid(leader, choicesOf([judged(leader, "mistake")], leader), reader, []),
  ];
  const other = leader === "S" ? "N" : "S";
  expect(told({ names, own: leader, followed: leader }).filter((text) => !you.test(text))).toEqual([]);
  expect(told({ names, own: other, followed: leader }).filter((text) => you.test(text))).toEqual([]);
  expect(told(STRANGER).filter((text) => you.test(text))).toEqual([]);
});

const STEPS = [
  judged("S", "inaccuracy", 8),
  judged("E", "mistake", 200),
  judged("S", "bad_luck", 0, { open_cost: 300 }),
  null,
  judged("S", "mistake", 40),
  judged("N", "bad_luck", 0, { open_cost: 10 }),
  judged("N", "bad_luck", 0, { open_cost: 30 }),
  judged("W", "bad_luck", 0, { open_cost: 30 }),
  judged("W", "sound", 0, { remark: { code: "any", params: {} } }),
];

test("the moment shown is the seat's own worst, or else a remark, or else its worst luck", async () => {
  const { keyMoment, choicesOf, howTheyDid } = await page();
  expect(keyMoment(choicesOf(STEPS, "S"))).toEqual({ step: 5, kind: "worst" });
  expect(keyMoment(choicesOf(STEPS, "W"))).toEqual({ step: 9, kind: "remark" });
  expect(keyMoment(choicesOf(STEPS, "N"))).toEqual({ step: 7, kind: "unlucky" });
  expect(keyMoment(choicesOf([judged("S", "sound")], "S"))).toBeNull();
  expect(howTheyDid("S", choicesOf(STEPS, "S"), SOUTH, [])).toBe("You made 1 mistake and 1 inaccuracy in 3 choices.");
  expect(howTheyDid("N", choicesOf(STEPS, "N"), SOUTH, [])).toBe("Nina had 2 choices to make, and made no mistake.");
});

test("the next mistake stays with its seat, and comes round to the first", async () => {
  const { nextFault, choicesOf } = await page();
  expect([0, 1, 5].map((step) => nextFault(choicesOf(STEPS, "S"), step))).toEqual([1, 5, 1]);
  expect(nextFault(choicesOf(STEPS, null), 1)).toBe(2);
  expect(nextFault(choicesOf(STEPS, "N"), 0)).toBeUndefined();
});

test("a stand-in's actions are not the reader's, even once they have left the seat to a bot", async () => {
  const { standInsOf, marked, choicesOf, keyMoment, howTheyDid } = await page();
  const by_bots = [[1, 4].map((place) => ({ ...(STEPS[place] as Step), place }))];
  const leaver = { ...SOUTH, names: { ...names, S: BOT }, contents: { by_bots } as unknown as Contents };
  const steps = marked(STEPS, standInsOf(leaver, 1));
  const moves = steps.flatMap((step) => step ?? []);
  expect(keyMoment(choicesOf(steps, "S"))).toEqual({ step: 1, kind: "worst" });
  expect(keyMoment(choicesOf(steps, "E"))).toEqual({ step: 2, kind: "worst" });
  expect(howTheyDid("S", choicesOf(steps, "S"), leaver, moves)).toMatch(/^You made 1 inaccuracy in 2 .* not counted/);
  expect(howTheyDid("S", [], leaver, moves.slice(3))).toBe("A bot played this deal in your seat.");
});

test("a seat is judged once its last step is in, and no later poll takes a step away", async () => {
  const { isFullyJudged, merged } = await page();
  const souths = reviewed(() => true).steps.map((step) => (step.seat === "S" ? step : null));
  const last = souths.map(Boolean).lastIndexOf(true);
  expect(isFullyJudged(deal, souths.slice(0, last), "S")).toBe(false);
  expect(isFullyJudged(deal, souths, "E")).toBe(false);
  expect(isFullyJudged(deal, merged(souths, [null, null]), "S")).toBe(true);
});

test("a better card that happened to gain nothing is not said to have gained", async () => {
  const { thisTime } = await page();
  const said = (gain: number) => thisTime({ line: { gain } as BetterLine });
  expect(said(20)).toContain("with best play from there, the difference was 20 points");
  expect(said(0)).toMatch(/by luck.*the same/);
  expect(said(-1)).toMatch(/by luck, the card played did 1 point better/);
});

test("an address names a summary, a story, a step or a move of a line", async () => {
  const { hashOf, spotOf } = await page();
  const spots = [{ deal: 0 }, { deal: 2 }, { deal: 2, step: 0 }, { deal: 2, step: 17, line: 3 }];
  expect(spots.map(hashOf)).toEqual(["#summary", "#2", "#2.0", "#2.17/3"]);
  expect(spots.map(hashOf).map(spotOf)).toEqual(spots);
  expect(["", "#2.x", "#2/3"].map(spotOf)).toEqual([{ deal: 0 }, { deal: 0 }, { deal: 0 }]);
});

test("from any card, a line of the moves that were really made lays the table as the server does", () => {
  const shown = ({ positions }: LaidOut) =>
    positions.map(({ trick, hands, ...rest }) => ({
      ...rest,
      // The server sorts a hand again when a suit runs out, and a line leaves its cards where they are.
      hands: Object.entries(hands).map(([seat, cards]) => [seat, [...cards].sort()]),
      trick: trick && { ...trick, winner: trick.cards.length === 4 && trick.winner },
    }));
  for (let step = deal.calls + 1; step <= deal.actions.length; step++) {
    const tricks = deal.positions.flatMap(({ trick, points }, place) => {
      if (place < step || trick?.cards.length !== 4 || !trick.winner) return [];
      const team = teamOf(trick.winner);
      return { winner: trick.winner, points: (points?.[team] ?? 0) - (deal.positions[place - 1]?.points?.[team] ?? 0) };
    });
    const imagined = withLine(deal, step, { moves: deal.actions.slice(step - 1), tricks } as BetterLine);
    expect(imagined.actions).toEqual(deal.actions);
    expect(shown(imagined)).toEqual(shown(deal));
  }
});
