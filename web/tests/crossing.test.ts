// Requests that cross: with a later one, with another tab's, or with those of the player's other device.
import { h, render } from "preact";
import { describe, expect, test, vi } from "vitest";
import type { Seat } from "../src/shared/types";
import {
  answer,
  elapse,
  fire,
  inTurn,
  lastSocket,
  network,
  offline,
  type Route,
  setHidden,
  silent,
  storage,
} from "./support/browser";
import { PASSED } from "./support/matches";
import { call, Table } from "./support/server";

function kept(name: string) {
  return JSON.parse(storage.get(`coinche.${name}`) ?? "{}");
}

function fromAnotherTab(name: string, value: object): void {
  storage.set(`coinche.${name}`, JSON.stringify(value));
  fire("storage", { key: `coinche.${name}` });
}

async function visit(table: Table, seat?: Seat) {
  if (seat) fromAnotherTab("tables", { [table.id]: { token: table.tokens[seat], visited: 0 } });
  const session = new (await import("../src/table/session")).Session(table.id);
  const view = await table.view(seat);
  lastSocket().accept().push(view);
  return { session, view };
}

describe("a late answer about the player", () => {
  const [ANA, RENAMED] = ["Ana", "Anaïs"].map((name) => ({ id: "p1", name }));
  const LOCAL = "0".repeat(24);
  const late =
    (body: unknown): Route =>
    () =>
      new Promise((resolve) => setTimeout(resolve, 2000, answer(body)));

  test.each([
    ["loadMe", "this tab"],
    ["loadMe", "another tab"],
    ["startLoadingMe", "this tab"],
  ] as const)("to %s does not sign out one whom %s has made, nor set their matches apart", async (load, maker) => {
    const players = await import("../src/players/me");
    fromAnotherTab("tables", { [LOCAL]: { visited: 0 } });
    Object.assign(network, { reads: inTurn(late(null), () => answer(ANA)), writes: () => answer(ANA) });
    players[load]();
    if (maker === "this tab") await players.becomePlayer();
    else fromAnotherTab("joined", { player: "p1", apart: [] });
    await elapse(3000);
    expect([players.me.get(), kept("joined").apart]).toEqual([ANA, []]);
  });

  test.each(["loadMe", "becomePlayer"] as const)("to %s does not undo a change of name", async (ask) => {
    const players = await import("../src/players/me");
    const routes = [late(ANA), () => answer(ANA)];
    network.reads = network.writes = (request) => (routes.shift() ?? (() => answer(RENAMED)))(request);
    players[ask]();
    await players.changeProfile({ name: "Anaïs" });
    await elapse(3000);
    expect([players.me.get(), kept("settings").name]).toEqual([RENAMED, "Anaïs"]);
  });
});

test("the home page lists the tables of whoever the browser has become while it was asking", async () => {
  const [{ usePlaces }, { knowMe }] = [await import("../src/players/places"), await import("../src/players/me")];
  const become = (id: string) => knowMe({ id, name: id } as Parameters<typeof knowMe>[0]);
  const shown = vi.fn();
  const slow: Route = () => new Promise((resolve) => setTimeout(resolve, 2000, answer({ tables: { first: 1 } })));
  network.reads = inTurn(slow, () => answer({ tables: { second: 1 } }));
  become("first");
  render(
    h(() => shown(usePlaces()?.tables), {}),
    {} as HTMLElement,
  );
  await elapse(1000);
  become("second");
  await elapse(3000);
  expect(shown).toHaveBeenLastCalledWith({ second: 1 });
});

describe("a request for a chair", () => {
  test("is sent though this tab still waits for one that another tab has seen refused", async () => {
    const table = await Table.open();
    const { sitDown } = await import("../src/shared/claims");
    network.writes = inTurn(silent);
    sitDown(await table.view(), "E", "Zoé");
    fromAnotherTab("tables", { [table.id]: { visited: 0 } });
    sitDown(await table.view(), "N", "Zoé");
    await elapse(20_000);
    expect(kept("tables")[table.id]).toEqual({ token: expect.any(String), visited: expect.any(Number) });
  });

  test("that a closed tab left unanswered is finished by the tab that comes into view", async () => {
    const table = await Table.open();
    await visit(table);
    const claim = { seat: "E", path: `/page/tables/${table.id}/seats/E`, body: { key: "0123456789abcdef" } };
    fromAnotherTab("tables", { [table.id]: { claim, visited: 0 } });
    setHidden(false);
    await elapse(1000);
    expect(kept("tables")[table.id]).toEqual({ token: expect.any(String), visited: expect.any(Number) });
  });
});

describe("the server is not accused of replacing a random value, if the player's other device sent one", () => {
  test("as it sat down", async () => {
    const table = await Table.open();
    const { session, view } = await visit(table);
    await table.sit("S", "the-other-device");
    network.writes = inTurn(
      () => answer({ reason: "already_seated" }, 409),
      () => answer({ token: table.tokens.S }),
    );
    await (await import("../src/shared/claims")).sitDown(view, "E", "Ana");
    for (const seat of ["E", "N", "W"] as const) await table.sit(seat);
    expect(await verdictOn(table, session.scoreboard)).toBe("without_value");
  });

  test("as it said Ready", async () => {
    const table = await Table.started();
    await table.actInTurn(...PASSED);
    const { session, view } = await visit(table, "S");
    await table.act("S", "ready", "the-other-device");
    session.act(view, "ready");
    await elapse(1000);
    for (const seat of ["E", "N", "W"] as const) await table.act(seat, "ready");
    expect(await verdictOn(table, session.scoreboard)).toBe("without_value");
  });

  test("after this one had sat down in the middle of the match", async () => {
    const table = await Table.started();
    await table.actInTurn(...PASSED);
    await call("DELETE", `/api/tables/${table.id}/seats/S`, undefined, table.hostToken);
    const { session, view } = await visit(table);
    await (await import("../src/shared/claims")).sitDown(view, "S", "Ana");
    table.tokens.S = kept("tables")[table.id].token;
    lastSocket().accept();
    for (const seat of ["S", "E", "N", "W"] as const) await table.act(seat, "ready", "the-other-device");
    expect(await verdictOn(table, session.scoreboard)).toBe("without_value");
  });

  async function verdictOn(table: Table, scoreboard: { get(): { verdict: string }[] }) {
    lastSocket().push(await table.view("S"));
    await table.actInTurn(...PASSED);
    lastSocket().push(await table.view("S"));
    await elapse();
    return scoreboard.get().at(-1)?.verdict;
  }
});

test("an answer that is being worked out is still asked for after an outage", async () => {
  const { useAwaited } = await import("../src/shared/fetched");
  const shown = vi.fn();
  const Waiting = () => shown(useAwaited<{ done: boolean }>("/page/work", 2000, ({ done }) => !done)[0]);
  network.reads = () => answer({ done: false });
  // Preact needs no document to draw nothing.
  render(h(Waiting, {}), {} as HTMLElement);
  await elapse(1000);
  network.reads = offline;
  await elapse(10_000);
  network.reads = () => answer({ done: true });
  await elapse(10_000);
  expect(shown).toHaveBeenLastCalledWith({ done: true });
});
