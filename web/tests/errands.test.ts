// Requests whose answers are lost, until the quick retries have run out and the page has been reloaded.
import { describe, expect, test, vi } from "vitest";
import type { MyTable } from "../src/shared/myTables";
import type { Seat, Sent, View } from "../src/shared/types";
import {
  answer,
  elapse,
  inTurn,
  lastSocket,
  loadPage,
  losingAnswers,
  network,
  offline,
  online,
  storage,
  watchToasts,
  writesSent,
} from "./support/browser";
import { call, Table } from "./support/server";

const OUTAGE_MS = 7000;

function mine(): Record<string, MyTable> {
  return JSON.parse(storage.get("coinche.tables") ?? "{}");
}

function hold(table: Table, held: Partial<MyTable>): void {
  storage.set("coinche.tables", JSON.stringify({ [table.id]: { ...held, visited: 0 } }));
}

function viewHere(id: string): Promise<View> {
  return call("GET", `/api/tables/${id}`, undefined, mine()[id]?.token);
}

function people({ seats }: View): string[] {
  return Object.entries(seats).flatMap(([seat, sitter]) => (sitter ? [`${seat} ${sitter.name ?? sitter.bot}`] : []));
}

/** A match of three people and a beginner, whose level any other bot then takes. */
async function threeAndABot(): Promise<Table> {
  const table = await Table.open();
  await call("POST", `/api/tables/${table.id}/seats/W`, { bot: "beginner" }, table.hostToken);
  for (const seat of ["S", "E", "N"] as const) await table.sit(seat);
  return table;
}

async function visit(table: Table) {
  const session = new (await import("../src/table/session")).Session(table.id);
  lastSocket()
    .accept()
    .push(await viewHere(table.id));
  return session;
}

/** Lets the outage last, and then loads the page again with the network back. Returns the addresses it goes to. */
async function reloadAfterOutage(): Promise<string[]> {
  await elapse(OUTAGE_MS);
  await loadPage();
  network.writes = online;
  return watchAddresses();
}

function watchAddresses(): string[] {
  const addresses: string[] = [];
  Object.assign(location, { assign: (address: string) => addresses.push(address) });
  return addresses;
}

describe.each([
  ["its answers are lost", losingAnswers],
  ["it never arrives", offline],
])("when %s", (_, trouble) => {
  test.each([false, true])("a guest gets the first chair she tapped, and no other (reload: %s)", async (reload) => {
    const table = await Table.open();
    const { sitDown } = await import("../src/shared/claims");
    network.writes = trouble;
    sitDown(await table.view(), "E", "Zoé");
    await elapse(OUTAGE_MS);
    sitDown(await table.view(), "N", "Zoé");
    if (reload) await reloadAfterOutage().then(() => visit(table));
    network.writes = online;
    await elapse(3000);
    const view = await viewHere(table.id);
    expect([view.seat, people(view), mine()[table.id]?.claim]).toEqual(["E", ["E Zoé"], undefined]);
  });

  test("Play opens one table, takes the seat and goes there", async () => {
    const { openTable } = await import("../src/shared/opening");
    network.writes = trouble;
    openTable({ path: "/page/tables", body: { start: "host" }, seat: "S" });
    const addresses = await reloadAfterOutage();
    await (await import("../src/shared/opening")).resumeOpening();
    const [id, ...others] = Object.keys(mine()) as [string];
    expect([addresses, others, await viewHere(id)]).toMatchObject([[`/t/${id}`], [], { seat: "S", host: true }]);
    expect(new Set(writesSent().flatMap(({ path, key }) => (path === "/page/tables" ? key : []))).size).toBe(1);
  });

  test("a seat's code moves the seat", async () => {
    const table = await Table.started();
    const code = await codeFor(table, "E");
    network.writes = (request) => (request.path === "/page/codes" ? trouble : online)(request);
    (await import("../src/home/codes")).follow(code, vi.fn());
    const addresses = await reloadAfterOutage();
    const { follow, unfinishedCode } = await import("../src/home/codes");
    await follow(unfinishedCode() as string, vi.fn());
    expect([addresses, (await viewHere(table.id)).seat, unfinishedCode()]).toEqual([[`/t/${table.id}`], "E", null]);
  });

  test("a swap, a setting and the start are each made once, in order", async () => {
    const table = await Table.open({}, "host");
    await table.sit("S");
    hold(table, { hostToken: table.hostToken });
    const session = await visit(table);
    network.writes = trouble;
    const accepted = Promise.all([session.swap("S", "E"), session.ask("settings", { pace: "slow" })]);
    await elapse(100);
    expect(await accepted).toEqual([true, true]);
    session.start(["S", "N", "W"], "beginner");
    await reloadAfterOutage();
    const toasts = await watchToasts();
    (await import("../src/shared/errands")).resumeErrands();
    await elapse(1000);
    const view = await table.view();
    expect(people(view)).toEqual(["S beginner", "E Ana", "N beginner", "W beginner"]);
    expect([view.deal, view.settings.pace, toasts]).toEqual([1, "slow", []]);
    expect(storage.get("coinche.errands")).toBe('{"errands":[]}');
  });

  test("someone who leaves is not warned, and can take the seat back", async () => {
    const table = await threeAndABot();
    hold(table, { token: table.tokens.E });
    const session = await visit(table);
    network.writes = trouble;
    session.ask("chat", { text: "À tout de suite" });
    session.free("E");
    await reloadAfterOutage();
    const toasts = await watchToasts();
    new (await import("../src/table/session")).Session(table.id);
    (await import("../src/shared/errands")).resumeErrands();
    await elapse(1000);
    lastSocket().end(4401);
    const { seats, page } = await table.view();
    expect([seats.E?.bot, page.chat.map(({ text }) => text), toasts]).toEqual(["beginner", ["À tout de suite"], []]);

    network.writes = trouble;
    (await import("../src/shared/claims")).takeSeatBack(table.id);
    await reloadAfterOutage().then(() => visit(table));
    await elapse(1000);
    expect(await viewHere(table.id)).toMatchObject({ seat: "E", seats: { E: { name: "Bruno" } } });
  });
});

async function codeFor(table: Table, seat: Seat): Promise<string> {
  const offer = await call<Sent["TransferCode"]>("POST", `/page/tables/${table.id}/transfer`, {}, table.tokens[seat]);
  return offer.code;
}

test("a limit on the rate does not end a request that may have been carried out", async () => {
  const table = await Table.open();
  network.writes = inTurn(losingAnswers, () => answer({}, 429));
  (await import("../src/shared/claims")).sitDown(await table.view(), "E", "Zoé");
  await elapse(2000);
  expect((await viewHere(table.id)).seat).toBe("E");
});

test("a request from long ago is dropped, but not one for a seat", async () => {
  const table = await Table.open({}, "host");
  hold(table, { hostToken: table.hostToken });
  const session = await visit(table);
  network.writes = offline;
  session.seatBot("N", "club");
  (await import("../src/shared/claims")).sitDown(await table.view(), "S", "Ana");
  await reloadAfterOutage();
  vi.setSystemTime(Date.now() + 3600_000);
  (await import("../src/shared/errands")).resumeErrands();
  await visit(table);
  await elapse(1000);
  expect(people(await viewHere(table.id))).toEqual(["S Ana"]);
});

test("a join that an earlier release left unanswered is finished", async () => {
  const [table, joinKey] = [await Table.open(), "0123456789abcdef"];
  await call("POST", `/api/tables/${table.id}/seats/W`, { name: "Zoé", key: joinKey });
  storage.set("coinche.settings", JSON.stringify({ name: "Zoé " }));
  hold(table, { joinKey });
  await visit(table);
  await elapse(1000);
  expect((await viewHere(table.id)).seat).toBe("W");
});

test.each([
  [false, "S", null],
  [true, "E", "beginner"],
])("a seat's code asks before it costs this device its own seat (agreed: %s)", async (agreed, seat, bot) => {
  const table = await threeAndABot();
  hold(table, { token: table.tokens.S });
  watchAddresses();
  const ask = vi.fn(async () => agreed);
  await (await import("../src/home/codes")).follow(await codeFor(table, "E"), ask);
  expect(ask.mock.calls).toMatchObject([[{ held: "S", offered: "E", names: { S: "Ana", E: "Bruno" } }]]);
  expect(await viewHere(table.id)).toMatchObject({ seat, seats: { S: { bot } } });
});

const ID = "0123456789abcdef01234567";

test.each([
  [" cdf 346 ", { code: "cdf 346" }],
  ["http://192.168.1.20:8162/#code=CDFHJKMNP", { code: "CDFHJKMNP" }],
  [`https://elsewhere.example/t/${ID}`, { address: `/t/${ID}` }],
  [`Viens jouer : http://localhost:8162/T/${ID.toUpperCase()}.`, { address: `/t/${ID}` }],
  [`http://coinche.test/sheet/${ID}#secret`, { address: `/sheet/${ID}#secret` }],
  [`http://coinche.test/deal/${ID}`, { address: `/deal/${ID}` }],
  ["cdf 34۶7", { address: "/quick#with=cdf34۶7" }],
  ["Viens : http://coinche.test/quick#with=CDF3467.", { address: "/quick#with=CDF3467" }],
  ["//elsewhere.example/", { code: "//elsewhere.example/" }],
])("the code box reads %s", async (typed, read) => {
  expect((await import("../src/home/codes")).readTyped(typed)).toEqual(read);
});

test("removing a table from the list leaves the seat to a bot, and the last person's abandons the match", async () => {
  const table = await threeAndABot();
  const { remove, summarise } = await import("../src/home/matches");
  const phases = [];
  for (const seat of ["S", "E", "N"] as const) {
    hold(table, { token: table.tokens[seat] });
    await remove(table.id, await summarise(table.id));
    phases.push((await table.view()).page.abandoned);
  }
  expect([phases, mine()]).toEqual([[false, false, true], {}]);
  expect(people(await table.view())).toEqual(["S beginner", "E beginner", "N Chloé", "W beginner"]);
});
