import { hexToBytes } from "@noble/hashes/utils.js";
import { describe, expect, test, vi } from "vitest";
import { commitTo, dealFrom } from "../src/fairness/dealing";
import type { OpenDeal, Proof, ScoreboardLine, Trick, View } from "../src/shared/types";
import { answer, elapse, inTurn, loadPage, network, offline, storage, watchToasts } from "./support/browser";
import { DECISIVE, NOT_TAKEN, PASSED, PLAYED, type Recording, record, TAKEN, TO_500 } from "./support/matches";

const EVERY_ENDING = [PASSED, PLAYED, PASSED, DECISIVE];
const MATCHES = {
  standard: await record({}, [PASSED, PLAYED]),
  "packets of 3-3-2": await record({ packets: "3-3-2" }, [PASSED, PASSED]),
  "packets of 2-3-3": await record({ packets: "2-3-3" }, [PASSED, PASSED]),
  "no shuffling": await record({ ...TO_500, shuffle: "never" }, EVERY_ENDING),
  "two stages, no shuffling": await record({ ...TO_500, shuffle: "never", two_stage: true }, EVERY_ENDING),
  "optional shuffling": await record(
    { ...TO_500, shuffle: "optional" },
    [PASSED, PASSED, DECISIVE],
    ["keep", "shuffle"],
  ),
  "the same dealer after four passes": await record({ redeal: "same" }, [PASSED, PASSED]),
  Belote: await record({ game: "belote", two_stage: true }, [NOT_TAKEN, TAKEN]),
  "Belote in twos then threes, never shuffled, and dealt again by the same dealer": await record(
    { game: "belote", packets: "2-3-3", shuffle: "never", redeal: "same", deals: 2 },
    [NOT_TAKEN, TAKEN, TAKEN],
  ),
};
const OTHER_SECRET = "ab".repeat(32);

/** A copy of a match to tamper with. `deal`, `proof` and `views` are those of its second deal. */
function copyOf(name: keyof typeof MATCHES = "standard") {
  const match = structuredClone(MATCHES[name]);
  const [first, line] = match.scoreboard as [ScoreboardLine, ScoreboardLine];
  const deal = line.open as OpenDeal;
  const views = match.steps.map(({ view }) => view).filter(({ page }) => page.serial === 2);
  return { ...match, first, line, deal, proof: deal.proof as Proof, views };
}
type Copy = ReturnType<typeof copyOf>;

/** Shows the browser what South saw, and has it draw the values that South sent. */
async function witness({ id, steps }: Recording, acknowledged = true): Promise<void> {
  const seen = (await import("../src/fairness/witness")).witnessOf(id);
  for (const { view, value } of steps) {
    seen.see(view);
    if (!value) continue;
    vi.spyOn(crypto, "getRandomValues").mockReturnValueOnce(hexToBytes(value));
    seen.valueFor(view);
    if (acknowledged) seen.noteReceived(view);
  }
}

async function openScoreboard(id: string) {
  return new (await import("../src/table/scoreboard")).Scoreboard(id);
}

/** The scoreboard's verdict on each deal, when the server answers with the recording's lines. */
async function verdicts({ id, steps, scoreboard }: Recording) {
  const board = await openScoreboard(id);
  network.reads = () => answer(scoreboard);
  board.follow(steps.at(-1)?.view as View);
  await elapse();
  return board.get().map(({ verdict }) => verdict);
}

/** Deals the second deal again from its altered proof, as a server that cheats consistently would. */
function redeal({ deal, proof, rules, first }: Copy): void {
  deal.dealt = dealFrom(proof.secret as string, proof, rules, first.open).hands;
}

function trickOf({ deal }: Copy, place: number): Trick {
  return deal.tricks[place] as Trick;
}

function swapTricks({ deal: { tricks } }: Copy): void {
  tricks.unshift(...tricks.splice(1, 1));
}

describe.each(Object.entries(MATCHES))("an honest match with %s", (_, match) => {
  const each = (verdict: string) => match.steps.filter(({ value }) => value).map(() => verdict);

  test("is fair to a player, even after a reload", async () => {
    await witness(match);
    await loadPage();
    const toasts = await watchToasts();
    expect([await verdicts(match), toasts]).toEqual([each("fair"), []]);
  });

  test("matches its proofs for someone who came too late to see it", async () => {
    expect(await verdicts(match)).toEqual(each("unwitnessed"));
  });
});

const CHEATS: [string, string, (copy: Copy) => unknown, (keyof typeof MATCHES)?][] = [
  ["reveals another secret", "wrong_hash", ({ proof }) => Object.assign(proof, { secret: OTHER_SECRET })],
  ["reveals a secret that is not hexadecimal", "wrong_hash", ({ proof }) => Object.assign(proof, { secret: "?" })],
  [
    "changes its secret and its hash after it has our value",
    "wrong_hash",
    (copy) => {
      Object.assign(copy.proof, { secret: OTHER_SECRET, commitment: commitTo(OTHER_SECRET) });
      const { view } = copy.steps.filter(({ value }) => value)[1] as { view: View };
      copy.steps.push({ view: { ...view, commitment: copy.proof.commitment } });
      redeal(copy);
    },
  ],
  ["gives no proof", "wrong_hash", ({ deal }) => Object.assign(deal, { proof: null })],
  [
    "gives no proof, and says only afterwards that the hands were given",
    "wrong_hash",
    ({ deal, views }) => {
      deal.proof = null;
      for (const { page } of views) page.given = true;
    },
  ],
  ["leaves out our value", "wrong_value", (copy) => delete copy.proof.entropy.S && redeal(copy)],
  ["replaces our value", "wrong_value", (copy) => Object.assign(copy.proof.entropy, { S: "x" }) && redeal(copy)],
  ["misreports another's value", "wrong_cards", ({ proof }) => Object.assign(proof.entropy, { E: "x" })],
  ["swaps two hands", "wrong_cards", ({ deal: { dealt } }) => Object.assign(dealt, { E: dealt.W, W: dealt.E })],
  ["changes the order of a hand", "wrong_cards", ({ deal }) => deal.dealt.W.reverse()],
  ["skips a dealer", "wrong_cards", ({ deal, first }) => Object.assign(deal, { dealer: first.open?.dealer })],
  ["does not shuffle", "wrong_cards", (copy) => Object.assign(copy.proof, { shuffled: false }) && redeal(copy)],
  [
    "shuffles against the rules",
    "wrong_cards",
    (copy) => Object.assign(copy.proof, { shuffled: true }) && redeal(copy),
    "no shuffling",
  ],
  [
    "shows us another hand in the auction",
    "wrong_hand",
    ({ views, deal }) => views[0]?.hand.splice(0, 1, ...deal.dealt.E.slice(0, 1)),
  ],
  [
    "shows us another hand in the play",
    "wrong_hand",
    ({ views, deal }) => Object.assign(views.find(({ phase }) => phase === "play") as View, { hand: deal.dealt.E }),
  ],
  [
    "shows us our last two cards before the auction is over",
    "wrong_hand",
    ({ views, deal }) => Object.assign(views[0] as View, { hand: deal.dealt.S.slice(2) }),
    "two stages, no shuffling",
  ],
  [
    "changes the order of the stock",
    "wrong_cards",
    ({ deal }) => deal.stock.push(...deal.stock.splice(1, 1)),
    "Belote",
  ],
  [
    "turns up another card",
    "wrong_hand",
    ({ views, deal }) => Object.assign(views[0] as View, { turned: deal.stock[1] }),
    "Belote",
  ],
  [
    "shows us a card of the stock before anyone has taken",
    "wrong_hand",
    ({ views, deal }) => Object.assign(views[0] as View, { hand: deal.hands.S }),
    "Belote",
  ],
  [
    "shares the stock out as if another seat had taken",
    "wrong_hand",
    ({ views, line, deal }) => {
      for (const { contract } of [...views, line.result]) Object.assign(contract ?? {}, { taker: deal.dealer });
    },
    "Belote",
  ],
  [
    "shows us another taker",
    "wrong_hand",
    ({ views, deal }) =>
      Object.assign(views.find(({ phase }) => phase === "play")?.contract ?? {}, { taker: deal.dealer }),
    "Belote",
  ],
  [
    "lets a seat play a card that it was not dealt",
    "wrong_hand",
    (copy) => {
      trickOf(copy, 7).cards.reverse();
      copy.views.at(-1)?.last_trick?.cards.reverse();
    },
  ],
  ["changes the order of the tricks", "wrong_hand", swapTricks],
  ["leaves out a trick", "wrong_hand", ({ deal }) => deal.tricks.pop()],
  [
    "changes who won a trick",
    "wrong_hand",
    (copy) => Object.assign(trickOf(copy, 7), { winner: trickOf(copy, 7).winner === "S" ? "E" : "S" }),
  ],
];

describe("a server is caught when it", () => {
  test.for(CHEATS)("%s", async ([, fault, cheat, name]) => {
    const copy = copyOf(name);
    cheat(copy);
    copy.scoreboard.splice(2);
    const toasts = await watchToasts();
    await witness(copy);
    expect(await verdicts(copy)).toEqual(["fair", fault]);
    expect(toasts).toEqual([expect.stringMatching(/^Deal 2: Check failed/)]);
  });

  test("reveals a secret that does not match its own hash, even to a latecomer", async () => {
    const copy = copyOf();
    copy.proof.secret = OTHER_SECRET;
    expect(await verdicts(copy)).toEqual(["unwitnessed", "wrong_hash"]);
  });
});

describe("a server is not accused", () => {
  test("by a player who sent no value", async () => {
    const copy = copyOf();
    await witness({ ...copy, steps: copy.steps.map(({ view }) => ({ view })) });
    expect(await verdicts(copy)).toEqual(["without_value", "without_value"]);
  });

  test.each([
    ["leaving out", {}],
    ["replacing", { S: "x" }],
  ])("of %s a value that it never acknowledged, but the deal is not called fair", async (_, instead) => {
    const copy = copyOf("packets of 3-3-2");
    delete copy.proof.entropy.S;
    Object.assign(copy.proof.entropy, instead);
    redeal(copy);
    for (const view of copy.views) view.hand = copy.deal.dealt.S;
    await witness(copy, false);
    expect(await verdicts(copy)).toEqual(["fair", "without_value"]);
  });

  test("by a player who moved to another seat during the deal", async () => {
    const copy = copyOf();
    for (const view of copy.views.slice(2)) Object.assign(view, { seat: "E", hand: copy.deal.dealt.E });
    await witness(copy);
    expect(await verdicts(copy)).toEqual(["fair", "fair"]);
  });

  test("of giving no proof, at a table whose first view said that its hands were given", async () => {
    const copy = copyOf();
    copy.deal.proof = null;
    for (const view of copy.views) view.page.given = true;
    await witness({ ...copy, steps: copy.views.map((view) => ({ view })) });
    expect((await verdicts(copy))[1]).toBe("given");
  });
});

describe("a take-back", () => {
  /** South sees a first trick that is then taken back and played differently. */
  function takenBack(): Copy {
    const copy = copyOf();
    const undone = copy.views.findIndex(({ last_trick }) => last_trick);
    (copy.views[undone] as View).last_trick = trickOf(copy, 5);
    for (const { page } of copy.views.slice(undone + 1)) page.take_backs = 1;
    copy.deal.take_backs = 1;
    return copy;
  }

  test.each([
    ["seen", 1],
    ["missed", 0],
  ])("that was %s excuses the tricks before it", async (_, seen) => {
    const copy = takenBack();
    for (const { page } of copy.views) page.take_backs *= seen;
    await witness(copy);
    expect(await verdicts(copy)).toEqual(["fair", "fair"]);
  });

  test.each([
    ["seen", 1],
    ["missed", 0],
  ])("of a take that was %s excuses the cards that the take brought", async (_, seen) => {
    const copy = copyOf("Belote");
    const taken = copy.views.findIndex(({ phase }) => phase === "play");
    const view = copy.views[taken] as View;
    Object.assign(view, { hand: copy.deal.stock.slice(0, 8), contract: { ...view.contract, taker: copy.deal.dealer } });
    for (const { page } of copy.views.slice(taken + 1)) page.take_backs = seen;
    copy.deal.take_backs = 1;
    await witness(copy);
    expect(await verdicts(copy)).toEqual(["fair", "fair"]);
  });

  test("does not excuse the tricks after it", async () => {
    const copy = takenBack();
    swapTricks(copy);
    await witness(copy);
    expect(await verdicts(copy)).toEqual(["fair", "wrong_hand"]);
  });
});

describe("the scoreboard", () => {
  const match = MATCHES["no shuffling"];
  const endOf = (deal: number) => match.steps.find(({ view }) => view.result?.deal === deal)?.view as View;

  test("leaves deals pending while their secrets are held back, and checks them at the match's end", async () => {
    const { first, line } = copyOf("no shuffling");
    Object.assign(first.open?.proof as Proof, { secret: null });
    network.reads = inTurn(() => answer([first, { ...line, open: null }]));
    await witness(match);
    const board = await openScoreboard(match.id);
    board.follow(endOf(2));
    await elapse();
    expect(board.get().map(({ verdict }) => verdict)).toEqual(["pending", "pending"]);
    board.follow(endOf(4));
    await elapse();
    expect(board.get().map(({ verdict }) => verdict)).toEqual(["fair", "fair", "fair", "fair"]);
  });

  test("asks once for each new deal, asks again if that fails, and is emptied by a rematch", async () => {
    const { id, steps, first } = copyOf();
    network.reads = inTurn(() => answer([first]), offline);
    const board = await openScoreboard(id);
    for (const { view } of steps) {
      board.follow(view);
      await elapse();
    }
    await elapse(2100);
    expect(network.sent.map(({ path }) => path.match(/first=(\d)/)?.[1])).toEqual(["1", "2", "2"]);
    expect(board.get().map(({ serial }) => serial)).toEqual([1, 2]);
    board.follow({ ...(steps[1]?.view as View), match: 2 });
    expect(board.get()).toEqual([]);
  });
});

test("only the last 300 deals of a table are kept", async () => {
  const { id, views } = copyOf();
  const view = views[0] as View;
  const seen = (await import("../src/fairness/witness")).witnessOf(id);
  for (let serial = 1; serial <= 305; serial++) seen.see({ ...view, page: { ...view.page, serial } });
  const serials = Object.keys(JSON.parse(storage.get(`coinche.witness.${id}`) as string));
  expect([serials.length, serials.at(-1)]).toEqual([300, "306"]);
});
