import { beforeEach, describe, expect, test } from "vitest";
import { randomHex } from "../src/shared/api";
import type { Keeper } from "../src/sheet/keeper";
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
  type Route,
  setHidden,
  silent,
  slowBy,
  storage,
  watchToasts,
  writesSent,
} from "./support/browser";
import { call } from "./support/server";

let id: string;
let token: string;

beforeEach(async () => {
  ({ id, token } = await call<{ id: string; token: string }>("POST", "/page/sheets", {}));
  storage.set("coinche.sheets", JSON.stringify({ [id]: { token, visited: 0 } }));
});

/** A deal that the tests tell from the others by the takers' points. */
function took(points: number): Entry {
  return { takers: "NS", bid: "80", points: { NS: points } };
}

function pointsOn(sheet: Sheet | null) {
  return sheet?.lines.map(({ entry }) => entry.points?.NS);
}

async function pointsOnServer() {
  return pointsOn(await call("GET", `/page/sheets/${id}`));
}

function someoneElseWrites(entry: Entry | null, line?: string): Promise<Sheet> {
  const body = { key: randomHex(), writer: randomHex(), seen: 0, insist: true, entry, line };
  return call("POST", `/page/sheets/${id}/lines`, body, token);
}

async function startKeeper(): Promise<Keeper> {
  const keeper = new (await import("../src/sheet/keeper")).Keeper(id);
  await elapse();
  return keeper;
}

async function reload(hash = ""): Promise<Keeper> {
  await loadPage(`http://coinche.test/sheet/${id}${hash}`);
  return startKeeper();
}

function enter(keeper: Keeper, ...points: number[]): void {
  for (const each of points) keeper.submit(keeper.nextPlace(), took(each));
}

function setNetwork(route: Route): void {
  network.reads = network.writes = route;
}

function outbox(): Change[] {
  return JSON.parse(storage.get(`coinche.outbox.${id}`) ?? "{}").changes;
}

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
    keeper.submit({ seen: 2 }, took(90), keeper.unsent[0]?.key);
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
    keeper.submit({ seen: 2 }, took(95), keeper.unsent[0]?.key);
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

describe("a clash with another writer", () => {
  async function enterSecond(): Promise<Keeper> {
    const keeper = await startKeeper();
    await someoneElseWrites(took(105));
    enter(keeper, 115);
    await elapse();
    return keeper;
  }

  test("is reported with the other's entry already on the sheet, and survives a reload", async () => {
    const keeper = await enterSecond();
    const waiting = [{ entry: took(115), refused: { reason: "already_entered", params: { deal: 1 } } }];
    expect([keeper.unsent, pointsOn(keeper.sheet.get())]).toMatchObject([waiting, [105]]);
    expect(keeper.nextPlace()).toEqual({ seen: 3, ahead: 0 });
    expect((await reload()).unsent).toMatchObject(waiting);
    expect(writesSent()).toHaveLength(1);
  });

  test.each<[string, number[], (keeper: Keeper, key: string, line?: string) => void]>([
    ["dropping ours", [105], (keeper, key) => keeper.discard(key)],
    ["using ours", [115], (keeper, key, line) => keeper.submit({ seen: 3, line }, took(115), key)],
    ["adding ours", [105, 115], (keeper, key) => keeper.submit({ seen: 2, insist: true }, took(115), key)],
  ])("is settled by %s", async (_, points, settle) => {
    const keeper = await enterSecond();
    settle(keeper, keeper.unsent[0]?.key as string, keeper.sheet.get()?.lines[0]?.id);
    await elapse();
    expect([outbox(), await pointsOnServer()]).toEqual([[], points]);
  });

  test("is noticed even if their entry was shown while ours was being typed", async () => {
    const keeper = await startKeeper();
    const place = keeper.nextPlace();
    await someoneElseWrites(took(105));
    await elapse(1100);
    keeper.submit(place, took(115));
    await elapse();
    expect(keeper.unsent).toMatchObject([{ refused: { reason: "already_entered" } }]);
  });

  test.each([
    ["line_changed", took(100), [100]],
    ["line_removed", null, []],
  ])("over a correction is refused as %s", async (reason, theirs, points) => {
    const line = (await someoneElseWrites(took(90))).lines[0]?.id;
    const keeper = await startKeeper();
    await someoneElseWrites(theirs, line);
    keeper.submit({ seen: 3, line }, took(95));
    await elapse();
    expect([keeper.unsent, await pointsOnServer()]).toMatchObject([[{ refused: { reason } }], points]);
  });
});

test("new names are sent again if the answer is lost", async () => {
  const keeper = await startKeeper();
  network.reads = silent;
  network.writes = inTurn(losingAnswers);
  keeper.saveHeading({ names: { NS: "Aces" }, first_dealer: "E" });
  await elapse(500);
  expect(keeper.sheet.get()).toMatchObject({ names: { NS: "Aces" }, first_dealer: "E" });
});

describe("following", () => {
  test("asks each second for what is newer, except in a hidden tab", async () => {
    const keeper = await startKeeper();
    await someoneElseWrites(took(90));
    await elapse(2500);
    setHidden(true);
    await elapse(5000);
    expect(network.sent.map(({ path }) => path.split("?")[1])).toEqual(["seen=0", "seen=2", "seen=3"]);
    expect(pointsOn(keeper.sheet.get())).toEqual([90]);
  });

  test("a slow poll does not undo a newer answer", async () => {
    const keeper = await startKeeper();
    await someoneElseWrites(took(90));
    network.reads = inTurn(slowBy(500), silent);
    await elapse(1100);
    keeper.submit({ seen: 3 }, took(100));
    await elapse(1000);
    expect(pointsOn(keeper.sheet.get())).toEqual([90, 100]);
  });

  test("a server restored from a backup is believed", async () => {
    const backup = await someoneElseWrites(took(90));
    await someoneElseWrites(took(100));
    const keeper = await startKeeper();
    network.reads = () => answer(backup);
    await elapse(1100);
    expect(pointsOn(keeper.sheet.get())).toEqual([90]);
  });

  test("stops at a sheet that does not exist, but not at a proxy's 404", async () => {
    id = "0".repeat(24);
    network.reads = inTurn(() => ({ status: 404, text: "<html>" }));
    const keeper = await startKeeper();
    expect(keeper.status.get()).toBe("lost");
    await elapse(5000);
    expect([keeper.status.get(), network.sent.length]).toEqual(["missing", 2]);
  });
});

describe("a writer's link", () => {
  test("leaves its token in storage and not in the address, even if it is opened offline", async () => {
    storage.clear();
    setNetwork(offline);
    const keeper = await reload(`#write=${token}`);
    expect([keeper.token, location.hash]).toEqual([undefined, `#write=${token}`]);
    setNetwork(online);
    await elapse(1100);
    expect([location.href, (await reload()).token]).toEqual([`http://coinche.test/sheet/${id}`, token]);
  });

  test("with a wrong token says so, and does not replace the right one", async () => {
    await loadPage(`http://coinche.test/sheet/${id}#write=wrong`);
    const toasts = await watchToasts();
    const keeper = await startKeeper();
    expect([keeper.token, location.hash, toasts.length, keeper.status.get()]).toEqual([token, "", 1, "live"]);
  });
});
