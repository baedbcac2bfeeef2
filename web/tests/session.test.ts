import { describe, expect, test } from "vitest";
import { seatAfter } from "../src/shared/seats";
import type { Seat, View } from "../src/shared/types";
import {
  answer,
  elapse,
  fire,
  inTurn,
  lastSocket,
  loadPage,
  losingAnswers,
  network,
  offline,
  online,
  type Sent,
  silent,
  slowBy,
  storage,
  watchToasts,
  writesSent,
} from "./support/browser";
import { DECISIVE, PASSED, TO_500 } from "./support/matches";
import { call, Table } from "./support/server";

/** Opens the table's page, with a socket that has brought the current view. */
async function visit(table: Table, seat?: Seat, hostToken?: string) {
  const mine = { token: seat && table.tokens[seat], hostToken, visited: 0 };
  if (seat || hostToken) storage.set("coinche.tables", JSON.stringify({ [table.id]: mine }));
  const toasts = await watchToasts();
  const session = new (await import("../src/table/session")).Session(table.id);
  const shown: View[] = [];
  session.stage.subscribe(() => shown.push(session.stage.get()?.view as View));
  const view = await table.view(seat);
  lastSocket().accept().push(view);
  return { table, session, view, toasts, shown, versions: () => shown.map(({ version }) => version - view.version) };
}

async function onTurn() {
  const table = await Table.started();
  const seat = (await table.view()).turn as Seat;
  return { ...(await visit(table, seat)), seat };
}

function testimony(table: Table, serial: number) {
  return JSON.parse(storage.get(`coinche.witness.${table.id}`) ?? "{}")[serial];
}

describe("an action", () => {
  test("goes with the token and the version that was seen, and each has a key of its own", async () => {
    const { table, session, view, seat } = await onTurn();
    session.act(view, "pass");
    await elapse(1000);
    session.act(view, "80H");
    await elapse(1000);
    const [first, second] = writesSent();
    expect(first).toMatchObject({ token: table.tokens[seat], body: { action: "pass", version: view.version } });
    expect([network.sent.map(({ method }) => method), lastSocket().said.length]).toEqual([
      ["SOCKET", "SOCKET", "GET"],
      3,
    ]);
    expect(second?.body.key).not.toBe(first?.body.key);
  });

  test.each([
    ["the network is down", offline],
    ["its answer is lost", losingAnswers],
    ["no answer ever comes", silent],
    ["its answer is cut short", () => ({ status: 200, text: '{"id' })],
    ["a proxy answers 502", () => ({ status: 502, text: "<html>" })],
    ["the server is busy", () => answer({}, 503)],
  ])("is sent again with the same key when %s, and is made once", async (_, trouble) => {
    const { table, session, view, seat, toasts, shown } = await onTurn();
    network.writes = inTurn(trouble, trouble);
    session.act(view, "pass");
    await elapse(20_000);
    const bodies = writesSent().map(({ body }) => body);
    expect(bodies).toEqual([bodies[0], bodies[0], bodies[0]]);
    expect(writesSent().map(({ method }) => method)).toEqual(["SOCKET", "POST", "POST"]);
    expect((await table.view()).calls).toEqual([{ seat, action: "pass" }]);
    expect([shown.at(-1)?.calls.length, toasts, session.sending.get()]).toEqual([1, [], null]);
  });

  test.each([
    ["its answer is lost", (request: Sent) => request.deliver().then(() => silent(request))],
    ["it never arrives", silent],
  ])("is written down before it goes on the socket, and finished after a reload when %s", async (_, trouble) => {
    const { table, session, view, seat } = await onTurn();
    let written = "";
    network.writes = (request) => {
      written = storage.get("coinche.errands") ?? "";
      return trouble(request);
    };
    session.act(view, "pass");
    await loadPage();
    network.writes = online;
    const toasts = await watchToasts();
    (await import("../src/shared/errands")).resumeErrands();
    await elapse(1000);
    const [first, second] = writesSent();
    expect([first?.method, second?.method, second?.body]).toEqual(["SOCKET", "POST", first?.body]);
    expect(written).toContain(first?.body.key);
    expect([(await table.view()).calls, toasts]).toEqual([[{ seat, action: "pass" }], []]);
    expect(storage.get("coinche.errands")).toBe('{"errands":[]}');
  });

  test("is posted at once while there is no socket", async () => {
    const { session, view, versions } = await onTurn();
    lastSocket().end(1006);
    session.act(view, "pass");
    await elapse(1000);
    expect([writesSent().map(({ method }) => method), versions()]).toEqual([["POST"], [0, 1]]);
  });

  test("waits longer before each retry", async () => {
    const { session, view } = await onTurn();
    network.writes = inTurn(offline, offline, offline, offline, offline);
    const began = Date.now();
    session.act(view, "pass");
    await elapse(6000);
    expect(writesSent().map(({ at }) => at - began)).toEqual([0, 0, 300, 1000, 2500, 5500]);
  });

  test.each([
    [false, ["A pass is not allowed"]],
    [true, []],
  ])("that is refused is not retried, and says why unless it was automatic (%s)", async (automatic, told) => {
    const { table, session, view, toasts } = await onTurn();
    await table.actInTurn("90S");
    network.writes = () => answer({ reason: "unheard_of", message: "A pass is not allowed" }, 422);
    session.act(view, "pass", automatic);
    await elapse(6000);
    expect([writesSent().length, toasts, session.sending.get()]).toEqual([1, told, null]);
  });

  test.each([
    ["a double tap is over", 0, 400],
    ["it is answered", 2000, 2000],
  ])("blocks any other until %s", async (_, delay, blocked) => {
    const { session, view } = await onTurn();
    network.writes = slowBy(delay);
    session.act(view, "pass");
    await elapse(blocked - 1);
    session.act(view, "80H");
    expect([session.sending.get(), writesSent().length]).toEqual(["pass", 1]);
    await elapse(2);
    expect(session.sending.get()).toBeNull();
  });

  test("that loses a race names the call that came first, rather than a pass", async () => {
    const { table, session, view, seat, toasts } = await onTurn();
    await table.actInTurn("pass", "90S", "pass");
    session.act(view, "80H");
    await elapse(1000);
    expect(toasts).toEqual([`Too late: ${view.seats[seatAfter(seat)]?.name} spoke first (90 spades).`]);
  });

  test("from an earlier deal is not blamed on a call of this one", async () => {
    const { table, session, view, toasts } = await onTurn();
    await table.actInTurn(...PASSED);
    for (const seat of ["S", "E", "N", "W"] as const) await table.act(seat, "ready");
    await table.actInTurn("90S");
    session.act(view, "80H");
    await elapse(1000);
    expect(toasts).toEqual([expect.not.stringContaining("spoke first")]);
  });
});

describe("views that cross", () => {
  test("one that is older or repeated is dropped", async () => {
    const { view, versions } = await onTurn();
    for (const ahead of [2, 1, 2, 3]) lastSocket().push({ ...view, version: view.version + ahead });
    await elapse(1000);
    expect(versions()).toEqual([0, 2, 3]);
  });

  test("an answer waits for the pushes that it has overtaken", async () => {
    const { session, view, versions } = await onTurn();
    const later = (ahead: number) => ({ ...view, version: view.version + ahead });
    network.writes = inTurn(
      () => answer({}, 503),
      () => answer(later(2)),
    );
    session.act(view, "pass");
    await elapse(150);
    lastSocket().push(later(1));
    lastSocket().push(later(2));
    await elapse(1000);
    expect(versions()).toEqual([0, 1, 2]);
  });

  test("an answer is shown at once when the socket is known to be lost", async () => {
    const { session, view, versions } = await onTurn();
    fire("offline");
    fire("offline");
    session.act(view, "pass");
    await elapse();
    expect(versions()).toEqual([0, 1]);
  });

  test("a new seat or new rights are shown at the same version, but not at an older one", async () => {
    const { view, shown } = await visit(await Table.started());
    lastSocket().push({ ...view, seat: "E" });
    lastSocket().push({ ...view, seat: "E", host: true });
    lastSocket().push({ ...view, seat: "N", version: view.version - 1 });
    await elapse(1000);
    expect(shown.map(({ seat, host }) => `${seat} ${host}`)).toEqual(["null false", "E false", "E true"]);
  });

  test("the answer for a seat that has since been lost is not shown", async () => {
    const { session, view, versions } = await onTurn();
    network.writes = slowBy(500);
    session.act(view, "pass");
    lastSocket().end(4401);
    await elapse(2000);
    expect(versions()).toEqual([0]);
  });
});

describe("the token", () => {
  test("is followed when another tab sits down, and other changes leave the socket alone", async () => {
    const { table } = await visit(await Table.open());
    for (const visited of [1, 2]) {
      storage.set("coinche.tables", JSON.stringify({ [table.id]: { token: "from another tab", visited } }));
      fire("storage", { key: "coinche.tables" });
    }
    lastSocket().accept();
    expect(network.sockets.map(({ said }) => said)).toMatchObject([[{ token: null }], [{ token: "from another tab" }]]);
  });

  test.each([
    ["a guest goes on as a spectator", undefined, null],
    ["a host keeps the host's token", "host", "host"],
  ])("when it ends, %s and is told", async (_, hostToken, next) => {
    const { toasts } = await visit(await Table.started(), "S", hostToken);
    lastSocket().end(4401);
    expect(lastSocket().accept().said).toMatchObject([{ token: next }]);
    expect(toasts).toEqual([expect.stringContaining("Your seat was freed")]);
  });

  test.each([
    ["ends with no warning for someone who leaves", inTurn(), false],
    ["still ends with a warning if their leaving had been refused", () => answer({}, 429), true],
  ])("%s", async (_, route, warned) => {
    const { session, toasts } = await visit(await Table.started(), "S");
    network.writes = route;
    await session.free("S");
    lastSocket().end(4401);
    expect(toasts.some((text) => text.includes("Your seat was freed"))).toBe(warned);
  });

  test("of someone who once left ends with a warning the next time", async () => {
    const { session, toasts } = await visit(await Table.started(), "S", "host");
    await session.free("S");
    lastSocket().end(4401);
    lastSocket().end(4401);
    expect(toasts).toEqual([expect.stringContaining("Your seat was freed")]);
  });
});

describe("this browser's random value", () => {
  async function betweenDeals() {
    const table = await Table.started();
    await table.actInTurn(...PASSED);
    return visit(table, "S");
  }

  test("goes with Ready, and is noted as received only once that is answered", async () => {
    const { table, session, view } = await betweenDeals();
    network.writes = inTurn(losingAnswers, losingAnswers);
    session.act(view, "ready");
    await elapse(100);
    const value = writesSent()[0]?.body.entropy;
    expect(value).toMatch(/^[0-9a-f]{32}$/);
    expect(testimony(table, 2)).toEqual({ commitment: view.commitment, given: false, value });
    await elapse(1000);
    expect(testimony(table, 2)).toMatchObject({ value, received: true });
  });

  test("is forgotten with the seat", async () => {
    const { table, session, view } = await betweenDeals();
    session.act(view, "ready");
    await elapse(1000);
    lastSocket().end(4401);
    expect(testimony(table, 2)).toEqual({ commitment: view.commitment });
  });

  test.each([
    ["is received while the others have yet to agree", [], true],
    ["is not held against a rematch that had already begun", ["S", "E", "N", "W"], undefined],
  ] as const)("%s", async (_, agreed, received) => {
    const table = await Table.started(TO_500);
    let { turn } = await table.actInTurn(...DECISIVE);
    while (turn) ({ turn } = await table.act(turn));
    const { session, view } = await visit(table, "S");
    for (const seat of agreed) await call("POST", `/page/tables/${table.id}/rematch`, { match: 1 }, table.tokens[seat]);
    session.rematch(view);
    await elapse(1000);
    expect(writesSent().map(({ body }) => body)).toEqual([{ match: 1, entropy: testimony(table, 2).value }]);
    expect(testimony(table, 2).received).toBe(received);
  });
});

test("a take-back and a chat line are each retried with the same key", async () => {
  const { session, view } = await onTurn();
  network.writes = inTurn(offline, () => answer(view), offline);
  session.takeBack(view);
  await elapse(1000);
  const said = session.ask("chat", { text: "Bravo" });
  await elapse(6000);
  const [first, ...rest] = writesSent().map(({ body }) => body);
  expect(first).toEqual({ version: view.version, key: expect.any(String) });
  expect([rest, await said]).toEqual([[first, { text: "Bravo" }, { text: "Bravo" }], true]);
  expect(writesSent()[3]?.key).toBe(writesSent()[2]?.key);
});

test("Start seats the bots, and survives a lost answer", async () => {
  const table = await Table.open({}, "host");
  await table.sit("S");
  const { session, toasts } = await visit(table, undefined, table.hostToken);
  network.writes = inTurn(online, online, online, losingAnswers);
  session.start(["E", "N", "W"], "beginner");
  await elapse(1000);
  expect(writesSent().map(({ path }) => path.split("/").at(-1))).toEqual(["E", "N", "W", "start", "start"]);
  expect([(await table.view()).deal, toasts]).toEqual([1, []]);
});

test("a visit is dated, and the scoreboard follows the views", async () => {
  const { table, session } = await visit(await Table.started(), "S");
  await table.actInTurn(...PASSED);
  lastSocket().push(await table.view("S"));
  await elapse();
  expect(session.scoreboard.get()).toMatchObject([{ serial: 1, verdict: "unwitnessed" }]);
  expect(JSON.parse(storage.get("coinche.tables") as string)[table.id].visited).toBe(Date.now());
});

test.each([
  ["needs no request", 1, 0],
  ["is fetched with any earlier one that the page lacks", 2, 1],
])("a deal's line that comes with its last patch %s", async (_, deals, requests) => {
  const { table, session } = await visit(await Table.started(), "S");
  for (let deal = 1; deal <= deals; deal++) {
    if (deal > 1) for (const seat of ["S", "E", "N", "W"] as const) await table.act(seat, "ready");
    await table.actInTurn(...PASSED);
  }
  const lines = await table.scoreboard();
  lastSocket().tell({ changed: await table.view("S"), line: lines.at(-1) });
  await elapse();
  expect([session.scoreboard.get(), network.sent.length]).toMatchObject([lines, requests]);
});

test("what was seen at old tables does not fill the browser", async () => {
  storage.set("coinche.witnessed", JSON.stringify({ tables: Array.from({ length: 40 }, (_, age) => String(age)) }));
  storage.set("coinche.witness.38", "{}").set("coinche.witness.39", "{}");
  const { table } = await visit(await Table.started(), "S");
  const kept = [...storage.keys()].filter((key) => key.startsWith("coinche.witness."));
  expect(kept).toEqual(["coinche.witness.38", `coinche.witness.${table.id}`]);
});
