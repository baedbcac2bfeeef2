import { describe, expect, test } from "vitest";
import type { Keeper } from "../src/sheet/keeper";
import { rowsOf } from "../src/sheet/rows";
import type { Change, Entry, Sheet } from "../src/sheet/types";
import {
  answer,
  elapse,
  inTurn,
  loadPage,
  losingAnswers,
  network,
  offline,
  online,
  silent,
  slowBy,
  storage,
  writesSent,
} from "./support/browser";
import {
  enter,
  id,
  movedTo,
  outbox,
  pointsOn,
  pointsOnServer,
  reload,
  setNetwork,
  someoneElseWrites,
  startKeeper,
  token,
  took,
  turnTo,
  win,
} from "./support/keeping";
import { call } from "./support/server";

describe("an entry", () => {
  test("is stored in the browser before it is sent, and until the server has it", async () => {
    const keeper = await startKeeper();
    let storedWhenSent: Change[] = [];
    network.writes = (request) => {
      storedWhenSent = outbox();
      return online(request);
    };
    enter(keeper, 90);
    await elapse();
    expect(storedWhenSent).toEqual([{ key: writesSent()[0]?.body.key, seen: 2, ahead: 0, entry: took(90) }]);
    expect([outbox(), pointsOn(keeper.sheet.get()), await pointsOnServer()]).toEqual([[], [90], [90]]);
  });

  test.each([
    ["the network is down", offline],
    ["its answer is lost", losingAnswers],
    ["no answer ever comes", silent],
    ["a captive portal answers", () => ({ status: 403, text: "<html>" })],
    ["the database is down", () => answer({ reason: "database_unavailable" }, 503)],
    ["it is told to slow down", () => answer({ reason: "too_many_entries" }, 429)],
  ])("is sent again with the same key when %s, and is written once", async (_, trouble) => {
    const keeper = await startKeeper();
    network.writes = inTurn(trouble, trouble);
    enter(keeper, 90);
    await elapse(20_000);
    const bodies = writesSent().map(({ body }) => body);
    expect(bodies).toEqual([bodies[0], bodies[0], bodies[0]]);
    expect([outbox(), await pointsOnServer()]).toEqual([[], [90]]);
  });

  test("whose answer is lost is not shown twice once a poll has brought its line", async () => {
    const keeper = await startKeeper();
    network.writes = losingAnswers;
    enter(keeper, 90);
    expect(keeper.unsent).toHaveLength(1);
    await elapse(1500);
    expect([pointsOn(keeper.sheet.get()), keeper.unsent, keeper.nextPlace().ahead]).toEqual([[90], [], 0]);
  });

  test("that is impossible is kept with the reason, is not sent again, and can be replaced", async () => {
    const keeper = await startKeeper();
    enter(keeper, 190);
    await elapse(5000);
    expect(writesSent()).toHaveLength(1);
    expect(keeper.unsent).toMatchObject([{ entry: took(190), refused: { reason: expect.stringContaining("points") } }]);
    keeper.submit({ seen: 2, line: keeper.unsent[0]?.key }, took(90));
    await elapse();
    expect([outbox(), await pointsOnServer()]).toEqual([[], [90]]);
  });
});

describe("several entries", () => {
  test("made offline wait as long as it takes, then arrive in order", async () => {
    const keeper = await startKeeper();
    setNetwork(offline);
    enter(keeper, 90, 100, 110);
    await elapse(120_000);
    expect([keeper.status.get(), keeper.unsent.length, keeper.nextPlace().ahead]).toEqual(["lost", 3, 3]);
    setNetwork(online);
    await elapse(1100);
    expect([keeper.status.get(), outbox(), await pointsOnServer()]).toEqual(["live", [], [90, 100, 110]]);
  });

  test("are sent one at a time", async () => {
    const keeper = await startKeeper();
    network.writes = slowBy(2500);
    const began = Date.now();
    enter(keeper, 90, 100);
    await elapse(6000);
    expect(writesSent().map(({ at }) => at - began)).toEqual([0, 2500]);
  });

  test("do not count a waiting correction as a new deal", async () => {
    const line = (await someoneElseWrites(took(90))).lines[0]?.id;
    const keeper = await startKeeper();
    setNetwork(offline);
    keeper.submit({ seen: 3, line }, took(95));
    enter(keeper, 100);
    expect(keeper.nextPlace()).toEqual({ seen: 3, ahead: 1 });
  });

  test("keep their order when one that waits is replaced", async () => {
    const keeper = await startKeeper();
    setNetwork(offline);
    enter(keeper, 90, 100);
    keeper.submit({ seen: 2, line: keeper.unsent[0]?.key }, took(95));
    setNetwork(online);
    await elapse(1100);
    expect(await pointsOnServer()).toEqual([95, 100]);
  });

  test.each([
    ["were never sent", offline],
    ["lost their answer", losingAnswers],
    ["were on their way", slowBy(5000)],
  ])("that %s survive a reload, and are written once and in order", async (_, trouble) => {
    const keeper = await startKeeper();
    network.writes = trouble;
    enter(keeper, 90, 100);
    await elapse(100);
    network.writes = online;
    await reload();
    expect([outbox(), await pointsOnServer()]).toEqual([[], [90, 100]]);
    expect(new Set(writesSent().map(({ body }) => body.writer)).size).toBe(1);
  });
});

describe("a waiting entry", () => {
  function rows(keeper: Keeper) {
    return rowsOf(keeper.headed as Sheet, keeper.unsent);
  }

  function edit(keeper: Keeper, deal: number, entry: Entry | null): void {
    keeper.submit({ seen: keeper.nextPlace().seen, line: rows(keeper)[deal - 1]?.id }, entry);
  }

  test("shows in its place, with its number and its dealer", async () => {
    for (const points of [90, 100]) await someoneElseWrites(took(points));
    const keeper = await startKeeper();
    setNetwork(offline);
    enter(keeper, 110);
    edit(keeper, 2, took(105));
    edit(keeper, 1, null);
    expect(
      rows(keeper).map(({ deal, dealer, entry, waiting }) => [deal, dealer, entry.points?.NS, waiting?.entry]),
    ).toEqual([
      [1, "S", 90, null],
      [1, "S", 105, took(105)],
      [2, "E", 110, took(110)],
    ]);
  });

  test("that is refused holds back the deals after it until it is mended, but no correction", async () => {
    await someoneElseWrites(took(85));
    const keeper = await startKeeper();
    setNetwork(offline);
    enter(keeper, 190, 100);
    edit(keeper, 1, took(86));
    setNetwork(online);
    await elapse(3000);
    expect([await pointsOnServer(), rows(keeper).map(({ entry }) => entry.points?.NS)]).toEqual([[86], [86, 190, 100]]);
    edit(await reload(), 2, took(90));
    await elapse();
    expect([outbox(), await pointsOnServer()]).toEqual([[], [86, 90, 100]]);
  });

  describe.each([
    ["was never sent", offline],
    ["lost its answer", losingAnswers],
    ["is on its way", slowBy(500)],
  ])("that %s", (_, trouble) => {
    test.each([
      ["edited", took(95), [95, 100]],
      ["removed", null, [100]],
    ])("can be %s", async (_, entry, points) => {
      const keeper = await startKeeper();
      network.writes = trouble;
      enter(keeper, 90, 100);
      await elapse(100);
      edit(keeper, 1, entry);
      network.writes = online;
      await elapse(1500);
      expect([outbox(), await pointsOnServer()]).toEqual([[], points]);
    });

    test("can be a correction that is corrected again", async () => {
      await someoneElseWrites(took(110));
      const keeper = await startKeeper();
      network.writes = trouble;
      edit(keeper, 1, took(70));
      await elapse(100);
      edit(keeper, 1, { ...rows(keeper)[0]?.entry, coinched: true });
      network.writes = online;
      await elapse(1500);
      expect(keeper.sheet.get()?.lines).toMatchObject([{ entry: { points: { NS: 70 }, coinched: true } }]);
      expect(outbox()).toEqual([]);
    });
  });

  test("that is removed no longer hides another writer's deal from the next", async () => {
    const keeper = await startKeeper();
    setNetwork(offline);
    enter(keeper, 90, 100);
    edit(keeper, 1, null);
    await someoneElseWrites(took(105));
    setNetwork(online);
    await elapse(1100);
    expect(keeper.unsent).toMatchObject([{ entry: took(100), refused: { reason: "already_entered" } }]);
  });

  test.each<[string, number[], (keeper: Keeper, ours: Change) => void]>([
    ["dropped", [105, 100], (keeper, ours) => keeper.discard(ours)],
    ["added", [105, 90, 100], (keeper, ours) => keeper.append(ours)],
  ])("behind a clash follows once ours is %s", async (_, points, settle) => {
    const keeper = await startKeeper();
    setNetwork(offline);
    enter(keeper, 90, 100);
    await someoneElseWrites(took(105));
    setNetwork(online);
    await elapse(1100);
    settle(keeper, keeper.unsent[0] as Change);
    await elapse();
    expect([outbox(), await pointsOnServer()]).toEqual([[], points]);
  });
});

describe.each([
  ["was never sent", offline],
  ["lost its answer", losingAnswers],
])("a request that %s finishes after a reload:", (_, trouble) => {
  async function reloadAfter(ask: (keeper: Keeper) => void): Promise<Keeper> {
    const keeper = await startKeeper();
    network.reads = offline;
    network.writes = inTurn(trouble, ...Array(20).fill(offline));
    ask(keeper);
    await elapse(10_000);
    setNetwork(online);
    return reload();
  }

  test("new names, which keep another writer's", async () => {
    const keeper = await reloadAfter((keeper) => {
      keeper.changeHeading({ names: { NS: "Aces" }, first_dealer: "E" });
      keeper.changeHeading({ names: { S: "Ana" } });
      expect(keeper.headed).toMatchObject({ names: { NS: "Aces", S: "Ana" }, first_dealer: "E" });
    });
    await call("POST", `/page/sheets/${id}/heading`, { names: { EW: "Kings" } }, token);
    await elapse(1100);
    expect(keeper.sheet.get()).toMatchObject({ names: { NS: "Aces", S: "Ana", EW: "Kings" }, first_dealer: "E" });
    expect(keeper.outbox.get()).toEqual({ changes: [] });
  });

  test("new rules, before the entry that needs them", async () => {
    const keeper = await reloadAfter((keeper) => {
      keeper.changeRules({ rules: { no_trumps: true }, rules_name: "Chez Mamie" });
      keeper.submit(keeper.nextPlace(), { ...took(90), bid: "80NT" });
    });
    expect(keeper.sheet.get()).toMatchObject({ version: 4, rules_name: "Chez Mamie", totals: { NS: 170, EW: 70 } });
  });

  test("a rematch, which is then where the writer goes", async () => {
    await win();
    const keeper = await reloadAfter((keeper) => keeper.askForRematch());
    const rematch = keeper.sheet.get()?.rematch as string;
    expect([movedTo, keeper.outbox.get()]).toEqual([[rematch], { changes: [] }]);
    expect(JSON.parse(storage.get("coinche.sheets") as string)[rematch].token).toBe(token);
  });

  test("opening a sheet", async () => {
    storage.clear();
    network.writes = trouble;
    const { askForSheet, finishOpening } = await import("../src/sheet/opening");
    askForSheet({ names: { NS: "Aces" }, first_dealer: "W", clockwise: true, rules: {}, rules_name: "" });
    finishOpening();
    await elapse(10_000);
    network.writes = online;
    await loadPage();
    const opened = (await import("../src/sheet/opening")).finishOpening();
    await elapse();
    turnTo((await opened) as string);
    const keeper = await startKeeper();
    expect(new Set(writesSent().map(({ body }) => body.key)).size).toBe(1);
    enter(keeper, 90);
    await elapse();
    expect(keeper.sheet.get()).toMatchObject({ names: { NS: "Aces" }, lines: [{ dealer: "W" }] });
  });
});

test("names that are refused are kept with the reason, and hold up no entry", async () => {
  const keeper = await startKeeper();
  keeper.changeHeading({ names: { NS: "x".repeat(41) } });
  enter(keeper, 90);
  await elapse();
  expect([keeper.outbox.get().heading?.refused?.reason, keeper.headed?.names]).toEqual(["name_too_long", {}]);
  expect(await pointsOnServer()).toEqual([90]);
});

test("a penalty and a change of direction outlast lost answers and a reload, and take effect once", async () => {
  const keeper = await startKeeper();
  const penalty = { at_fault: "NS", points: 160, as_deal: true, reason: " Fausse  donne" } as const;
  network.writes = offline;
  keeper.changeHeading({ clockwise: true });
  keeper.changeHeading({ names: { S: "Ana" } });
  await elapse(3000);
  network.writes = online;
  await elapse(3000);
  network.writes = losingAnswers;
  keeper.submit(keeper.nextPlace(), { penalty });
  await elapse(3000);
  network.writes = online;
  const again = await reload();
  await elapse(3000);
  expect(again.outbox.get().changes).toEqual([]);
  expect(await call("GET", `/page/sheets/${id}`)).toMatchObject({ totals: { NS: 0, EW: 160 }, dealer: "W" });
});
