import { describe, expect, test } from "vitest";
import type { Keeper } from "../src/sheet/keeper";
import type { Change, Sheet } from "../src/sheet/types";
import {
  answer,
  elapse,
  inTurn,
  loadPage,
  losingAnswers,
  network,
  offline,
  online,
  setHidden,
  silent,
  slowBy,
  storage,
  watchToasts,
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

  test.each<[string, number[], (keeper: Keeper, ours: Change, line: string) => void]>([
    ["dropping ours", [105], (keeper, ours) => keeper.discard(ours)],
    ["using ours", [115], (keeper, ours, line) => keeper.overrule(ours, line)],
    ["adding ours", [105, 115], (keeper, ours) => keeper.append(ours)],
  ])("is settled by %s", async (_, points, settle) => {
    const keeper = await enterSecond();
    settle(keeper, keeper.unsent[0] as Change, keeper.sheet.get()?.lines[0]?.id as string);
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

describe("another writer's rematch", () => {
  async function rematch(): Promise<string> {
    return (await call<Sheet>("POST", `/page/sheets/${id}/rematch`, {}, token)).rematch as string;
  }

  test("takes along a page that is following, once", async () => {
    storage.clear();
    await win();
    await startKeeper();
    const next = await rematch();
    await elapse(1100);
    await someoneElseWrites(took(90));
    await elapse(1100);
    expect(movedTo).toEqual([next]);
  });

  test("leaves alone a writer who comes to read the old sheet, and lets them write on the new", async () => {
    await win();
    const next = await rematch();
    await startKeeper();
    turnTo(next);
    expect([movedTo, (await reload()).token]).toEqual([[], token]);
  });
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
    turnTo("f".repeat(24));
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

  test("that is withdrawn here refuses no entry of this browser's, though the new token is late", async () => {
    const keeper = await startKeeper();
    network.writes = inTurn(losingAnswers);
    keeper.link.withdraw();
    await elapse(1100);
    enter(keeper, 90);
    await elapse(3000);
    expect([outbox(), await pointsOnServer()]).toEqual([[], [90]]);
  });

  test("with a wrong token says so, and does not replace the right one", async () => {
    await loadPage(`http://coinche.test/sheet/${id}#write=wrong`);
    const toasts = await watchToasts();
    const keeper = await startKeeper();
    expect([keeper.token, location.hash, toasts.length, keeper.status.get()]).toEqual([token, "", 1, "live"]);
  });
});
